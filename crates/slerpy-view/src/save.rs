//! Saving the picture and the repaired file.

use eframe::egui::{Context, Vec2};
use slerpy_draw::{AnyScene, Format, PictureSize, Problem, Scene};

use crate::{Destination, Message, Viewer};

impl Viewer {
    pub(crate) fn save_repaired(&mut self) {
        let Some(name) = self.file.open.as_ref().map(|open| open.repaired_name()) else { return };
        if let (Some(destination), Some(open)) = (self.ask_where(&name), &self.file.open) {
            self.notice = Some(open.save_repaired(&destination).map_err(|error| error.to_string()));
        }
    }

    pub(crate) fn save_picture(&mut self, context: &Context, format: Format) {
        let Some(scene) = self.tab().snapshot() else { return };
        let stem = match AnyScene::NAMES.get(self.tab) {
            Some(&name) => name.to_owned(),
            None => self.file.open.as_ref().map(|open| open.stem()).unwrap_or_default(),
        };
        let Some(destination) = self.ask_where(&format!("{stem}.{}", format.extension())) else {
            return;
        };
        self.notice = Some(Ok(format!("Saving {}…", destination.name().display())));
        let (size, density) = (self.picture_size, context.pixels_per_point());
        let remote = self.remote(context);
        self.host.spawn(Box::new(move || {
            let saved = write_picture(&*scene, size, density, &destination);
            remote.send(Message::Finished(saved.map_err(|error| error.to_string())));
        }));
    }

    fn ask_where(&mut self, name: &str) -> Option<Destination> {
        let destination = self.host.destination(name);
        if destination.is_none() {
            self.notice = Some(Ok("Nothing was saved.".to_owned()));
        }
        destination
    }
}

/// Laid out as in the window, in the format of the name that the user settled on.
fn write_picture(
    scene: &dyn Scene,
    points: Vec2,
    density: f32,
    destination: &Destination,
) -> Result<String, Problem> {
    let format = Format::of_path(&destination.name())?;
    let [width, height] =
        [points.x, points.y].map(|side| (side as u32).max(PictureSize::SHORTEST_SIDE));
    let wanted = if format == Format::Png { density.max(2.0) } else { 1.0 };
    let density = wanted.min(format.longest_side() as f32 / width.max(height) as f32);
    let size = PictureSize { width, height };
    destination.write(&slerpy_draw::export_magnified(scene, format, size, density)?)?;
    Ok(destination.done())
}
