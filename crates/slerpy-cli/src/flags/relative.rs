//! The flags that ask for poses as seen from another object.

use std::path::Path;

use clap::Args;
use slerpy::{ConvertOptions, Target};
use slerpy_io::{Document, Result};

use super::InputFlags;

/// Poses as seen from another moving object.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct RelativeFlags {
    /// Give poses as seen from another track of the file, or from another file, time-aligned
    #[arg(long, value_name = "TRACK|FILE")]
    pub relative_to: Option<String>,
    /// The track of that file, if it has several
    #[arg(long, value_name = "NAME", requires = "relative_to")]
    reference_track: Option<String>,
}

impl RelativeFlags {
    /// Restates the document if that was asked. Any inversion is then done, and is taken out of `options`.
    pub fn apply(
        &self,
        document: Document,
        input: &InputFlags,

        options: &mut ConvertOptions,
    ) -> Result<Document> {
        let Some(name) = &self.relative_to else { return Ok(document) };
        let inversion = ConvertOptions {
            target: Target { invert: true, ..Target::default() },
            ..ConvertOptions::default()
        };
        let is_inverted = std::mem::take(&mut options.target.invert);
        let upright = |document: Document| {
            let layout = document.layout();
            if is_inverted { document.convert(&inversion, layout) } else { Ok(document) }
        };
        let document = upright(document)?;
        let (own_file, track) = (Path::new(document.name()), self.reference_track.as_deref());
        let (path, track) = match document.find_track(Some(name)) {
            Ok(_) => return document.relative_to(None, Some(name), options.gaps),
            Err(_) if Path::new(name).exists() => (Path::new(name), track),
            // It may be among the tracks or rows that --track has passed over.
            Err(_) if !input.track.is_empty() && own_file.is_file() => {
                (own_file, Some(name.as_str()))
            }
            Err(error) => {
                return Err(
                    error.with_remedy("--relative-to takes a track of the file, or another file")
                );
            }
        };
        let flags =
            InputFlags { track: track.into_iter().map(str::to_owned).collect(), ..input.clone() };
        let reference = if path == own_file {
            flags.read_numbers(path)
        } else {
            flags.open_second(&document, path, None)
        };
        let reference = upright(reference?)?;
        document.relative_to(Some(&reference), track, options.gaps)
    }
}
