//! The flags that describe the output.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use slerpy::{ConvertOptions, Form, FormError, Route, Target};
use slerpy_io::{Document, Layout, Result};

use super::InputFlags;
use crate::terminal;

/// A form, in which the word `best` may stand for the Euler order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub form: Form,
    pub best_order: bool,
}

impl FromStr for Wanted {
    type Err = FormError;

    fn from_str(text: &str) -> std::result::Result<Self, FormError> {
        let (best, rest): (Vec<&str>, Vec<&str>) =
            text.split(':').partition(|word| word.trim().eq_ignore_ascii_case("best"));
        Ok(Self { form: rest.join(":").parse()?, best_order: !best.is_empty() })
    }
}

/// The form and axes wanted.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct TargetFlags {
    /// The form wanted. A program alone means its own angles, and `ros:quat` its quaternion. For a
    /// file, `best` gives each track the Euler order furthest from lock
    #[arg(long, value_name = "FORM")]
    pub to: Option<Wanted>,
    /// The objects are cameras, whose own axes follow other rules
    #[arg(long)]
    pub camera: bool,
    /// An importer's axis maps by name, or your own as `x,z,-y` or `WORLD/BODY`
    #[arg(long, value_name = "ROUTE", alias = "axes", allow_hyphen_values = true)]
    pub route: Option<Route>,
}

impl TargetFlags {
    pub fn options(&self, input: &InputFlags) -> ConvertOptions {
        let Wanted { form, best_order } = self.to.unwrap_or_default();
        let target = Target { form, camera: self.camera, route: self.route, invert: input.invert };
        ConvertOptions { target, best_order, ..ConvertOptions::default() }
    }
}

/// Where the result goes.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct FileFlags {
    /// The file to write, which is replaced whole or not at all. Without it, stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// csv, tum, kitti, euroc, bvh, gltf or glb. By default the extension's, or else the input's
    #[arg(long, value_name = "LAYOUT", alias = "format")]
    pub layout: Option<Layout>,
}

impl FileFlags {
    pub fn path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn layout_of(&self, document: &Document, options: &ConvertOptions) -> Layout {
        self.layout.unwrap_or_else(|| document.layout_for(Some(self.path()), options))
    }

    /// Writes a document, and says what was done to it.
    pub fn save(&self, mut document: Document, layout: Layout) -> Result<()> {
        terminal::notes(document.notes.drain(..));
        document.write(layout, slerpy_io::Output::create(self.path())?).map(terminal::notes)
    }
}
