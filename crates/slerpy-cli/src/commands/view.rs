//! `slerpy view`

use clap::Args;
use slerpy_io::{Error, Result};

use crate::flags::InputFlags;
use crate::pictures::{Shown, Subject};

/// Open a scene or a file in a window
#[derive(Args)]
#[command(after_help = "\
The keys are listed in the window. Drop a file on it to open that.

Examples:
  slerpy view
  slerpy view gimbal --preset lock
  slerpy view examples/flight.txt")]
pub struct View {
    #[command(flatten)]
    subject: Subject,
}

impl View {
    pub fn run(self) -> Result<()> {
        open_window(self.subject.resolve(InputFlags::open)?)
    }
}

const USE_RENDER: &str = "`slerpy render` writes the same picture to a file, as in `slerpy render compare -o compare.png`";

#[cfg(feature = "viewer")]
fn open_window(shown: Shown) -> Result<()> {
    use slerpy_view::{Desktop, Viewer};

    let mut viewer = Viewer::new(Desktop);
    match shown {
        Shown::Scene(scene) => viewer.show_scene(scene),
        Shown::File(document, opening) => viewer.show_document(document, &opening)?,
    }
    slerpy_view::run(viewer).map_err(|error| Error::new(error).with_remedy(USE_RENDER))
}

#[cfg(not(feature = "viewer"))]
fn open_window(_: Shown) -> Result<()> {
    Err(Error::new("this build has no window, since it was made without the feature `viewer`")
        .with_remedy(USE_RENDER))
}
