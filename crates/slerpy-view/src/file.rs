//! The file on show, and its repair.

use std::path::{Path, PathBuf};

use slerpy::RepairOptions;
use slerpy_draw::{ClipScene, Opening};
use slerpy_io::{Document, Error, Input, Layout, Output, ReadOptions, Result};

use crate::Destination;

/// Where a file's bytes are.
#[derive(Clone, Debug)]
pub enum Origin {
    /// On this machine, with any files that it refers to beside it.
    Path(PathBuf),
    /// In memory, with its name, among any files that it refers to.
    Bytes(Vec<(String, Vec<u8>)>),
}

/// Whether a file that is given with others is likely there for their sake, as a `.bin` is.
pub(crate) fn is_companion(path: &Path) -> bool {
    Layout::of_path(path).is_none()
}

/// The file tab, which may hold a file, or the reason that one could not be read.
#[derive(Default)]
pub(crate) struct FileTab {
    /// Kept so that it can be read again when the user says what its numbers mean.
    pub origin: Option<Origin>,
    pub options: ReadOptions,
    pub open: Option<OpenFile>,
    pub error: Option<Error>,
}

impl FileTab {
    pub fn read(&mut self) {
        let input = match &self.origin {
            Some(Origin::Path(path)) => Input::open(path),
            Some(Origin::Bytes(files)) => {
                let main = files.iter().min_by_key(|(name, _)| is_companion(name.as_ref()));
                let Some((name, bytes)) = main else { return };
                Input::from_bytes_among(name, bytes, files)
            }
            None => return,
        };
        let document = input.and_then(|input| Document::read(input, &self.options));
        (self.open, self.error) =
            match document.and_then(|document| OpenFile::new(document, &Opening::default())) {
                Ok(open) => (Some(open), None),
                Err(error) => (None, Some(error)),
            };
    }
}

pub(crate) struct OpenFile {
    /// As it was read.
    pub document: Document,
    pub clip: usize,
    pub scene: ClipScene,
    pub repair: RepairOptions,
}

impl OpenFile {
    pub fn new(document: Document, opening: &Opening) -> Result<Self> {
        let clip = opening.clip(&document.clips);
        let scene = Self::scene_of(&document, clip, opening)?;
        Ok(Self { document, clip, scene, repair: RepairOptions::default() })
    }

    fn scene_of(document: &Document, clip: usize, opening: &Opening) -> Result<ClipScene> {
        let clip = document.clips.get(clip).cloned().unwrap_or_default();
        opening
            .scene(document.name(), clip)
            .map_err(|problem| Error::new(problem).in_file(document.name()))
    }

    /// Shows another clip, from the same side and with the same repairs.
    pub fn choose_clip(&mut self, clip: usize) -> Result<()> {
        let opening = Opening { eye: Some(self.scene.viewpoint), ..Opening::default() };
        let shows_repair = self.scene.shows_repair();
        (self.scene, self.clip) = (Self::scene_of(&self.document, clip, &opening)?, clip);
        self.show_repair(shows_repair)
    }

    pub fn show_repair(&mut self, is_shown: bool) -> Result<()> {
        let shown = self.scene.show_repair(is_shown.then_some(&self.repair));
        shown.map_err(|error| self.document.explain(&error))
    }

    /// The file's name without its folder or extension.
    pub fn stem(&self) -> String {
        Path::new(self.document.name())
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// Never the file's own name, so that saving does not replace the original by default.
    pub fn repaired_name(&self) -> String {
        let extension = Path::new(self.document.name())
            .extension()
            .map(|extension| format!(".{}", extension.display()));
        format!("{}-repaired{}", self.stem(), extension.unwrap_or_default())
    }

    /// Writes every clip, repaired, and returns what to tell the user.
    pub fn save_repaired(&self, destination: &Destination) -> Result<String> {
        let mut document = self.document.clone();
        document.repair(&self.repair)?;
        let notes = match destination {
            Destination::File(path) => document.save(path)?,
            Destination::Download(..) => {
                let mut bytes = Vec::new();
                let notes = document.write(document.layout(), Output::stream(&mut bytes))?;
                destination.write(&bytes)?;
                notes
            }
        };
        Ok([vec![destination.done()], notes].concat().join("; "))
    }
}
