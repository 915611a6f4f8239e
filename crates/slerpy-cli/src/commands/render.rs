//! `slerpy render`

use clap::Args;
use slerpy::{RepairOptions, Time};
use slerpy_draw::{ClipScene, Opening};
use slerpy_io::{Document, Error, Result};

use crate::flags::InputFlags;
use crate::pictures::{PictureFlags, Shown, Subject};
use crate::terminal;

/// Draw a scene, or a file's motion and curves, as PNG, SVG or GIF. This needs no display
#[derive(Args)]
#[command(mut_arg("output", |output| output.required(true)), after_help = "\
A file is drawn at its first fault, with the curves of that track.

Examples:
  slerpy render compare --preset wrap -o wrap.svg
  slerpy render gimbal --angles 30,-90,0 --size 800x600 -o lock.png
  slerpy render convert --from unity --value 10,20,30 --to unreal -o axes.png
  slerpy render examples/flight.txt --repaired -o flight.png")]
pub struct Render {
    /// A file: the time of the pose, in seconds on its own clock
    #[arg(long, value_name = "SECONDS")]
    at: Option<Time>,
    /// A file: draw the repaired curves over the original ones
    #[arg(long)]
    repaired: bool,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    subject: Subject,
}

impl Render {
    pub fn run(self) -> Result<()> {
        self.picture.save(|| match self.subject.resolve(InputFlags::open_numbers)? {
            Shown::Scene(_) if self.at.is_some() || self.repaired => {
                Err(Error::new("--at and --repaired are for a file, and not a scene"))
            }
            Shown::Scene(scene) => Ok(scene.into_scene()),
            Shown::File(document, opening) => Ok(Box::new(self.clip_scene(document, &opening)?)),
        })
    }

    fn clip_scene(&self, mut document: Document, opening: &Opening) -> Result<ClipScene> {
        let index = opening.clip(&document.clips);
        let clip = document.clips.get_mut(index).map(std::mem::take).unwrap_or_default();
        if document.clips.len() > 1 {
            terminal::notes([format!(
                "drawing `{}`, one of {} clips; choose another with --clip",
                clip.name,
                document.clips.len()
            )]);
        }
        let in_file = |problem| Error::new(problem).in_file(document.name());
        let mut scene = opening.scene(document.name(), clip).map_err(in_file)?;
        let repair = self.repaired.then(RepairOptions::default);
        scene.show_repair(repair.as_ref()).map_err(|error| document.explain(&error))?;
        if let Some(time) = self.at {
            scene.go_to_stamp(time).map_err(in_file)?;
        }
        Ok(scene)
    }
}
