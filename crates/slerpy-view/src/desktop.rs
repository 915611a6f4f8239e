//! The viewer in a window of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{FallbackRequest, FontData, FontInsert, IconData, ViewportBuilder};
use rfd::FileDialog;
use slerpy_draw::font;

use crate::{Destination, Host, Message, Origin, Remote, Viewer};

/// The desktop's own file dialogs, and threads.
#[derive(Clone, Copy, Debug)]
pub struct Desktop;

/// A dialog that comes back empty sooner than this was never shown. On Linux that happens when
/// neither a desktop portal nor `zenity` is installed.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

impl Host for Desktop {
    fn pick_file(&mut self, remote: &Remote) {
        let asked = Instant::now();
        if let Some(path) =
            FileDialog::new().set_title("Open a pose log, BVH or glTF file").pick_file()
        {
            remote.send(Message::Open(Origin::Path(path)));
        } else if asked.elapsed() < NEVER_SHOWN {
            let remedy = "Drop a file on the window, or run `slerpy view FILE`.";
            remote
                .send(Message::Finished(Err(format!("This desktop has no file dialog. {remedy}"))));
        }
    }

    fn destination(&mut self, name: &str) -> Option<Destination> {
        let (folder, asked) = (std::env::current_dir().unwrap_or_default(), Instant::now());
        let chosen = FileDialog::new().set_directory(&folder).set_file_name(name).save_file();
        let unasked = || unused(&folder, name).filter(|_| asked.elapsed() < NEVER_SHOWN);
        chosen.or_else(unasked).map(Destination::File)
    }

    fn spawn(&mut self, work: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(work);
    }
}

/// A path in `folder` like `name`, numbered if need be so that it replaces nothing.
fn unused(folder: &Path, name: &str) -> Option<PathBuf> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = (2..10_000).map(|number| format!("{stem}-{number}{extension}"));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    paths.find(|path| path.symlink_metadata().is_err())
}

/// The font that a saved picture would use for letters that the embedded typeface lacks.
fn installed_font(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let face = font::installed_with(request.cluster.chars().next()?)?;
    let data = FontData::from_blob(Arc::new(face.file), face.index);
    Some(FontInsert::new(face.name, data, Vec::new()))
}

/// Opens a window, and returns when it is closed.
///
/// # Errors
/// If there is no display, or it has no OpenGL.
pub fn run(viewer: Viewer) -> Result<(), String> {
    let (side, rgba) = slerpy_draw::icon();
    let viewport = ViewportBuilder::default()
        .with_app_id("slerpy")
        .with_icon(IconData { rgba, width: side, height: side })
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([340.0, 360.0]);
    let create = |creation: &eframe::CreationContext<'_>| {
        Viewer::prepare(&creation.egui_ctx);
        creation.egui_ctx.add_font_provider(Arc::new(installed_font));
        #[cfg(feature = "gamepad")]
        crate::gamepad::listen(viewer.remote(&creation.egui_ctx));
        Ok(Box::new(viewer) as _)
    };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Slerpy", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
        error => format!("the window cannot be opened: {error}"),
    })
}
