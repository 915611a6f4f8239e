//! What there is to see.

mod any;
mod camera;
mod clip;
mod compare;
mod convert;
mod gimbal;
mod settings;
mod value;

pub use any::AnyScene;
pub use camera::CameraScene;
pub use clip::{ClipScene, Opening};
pub use compare::{ComparePreset, CompareScene};
pub use convert::ConvertScene;
pub use gimbal::{GimbalPreset, GimbalScene};
pub use settings::{Adjustable, Problem, SettingError, numbers_within};

use crate::page::NARROW;
pub use crate::stage::Viewpoint;
use crate::{Drawing, Point};

/// Something that lays itself out on a page of any size.
pub trait Scene: Send {
    /// Adds its shapes to an empty drawing.
    fn lay_out(&self, drawing: &mut Drawing);

    /// As [`lay_out`](Self::lay_out), at a fraction of the way through its motion.
    fn lay_out_moment(&self, drawing: &mut Drawing, progress: f64);

    /// The numbers that it shows, at full precision: on each line a name, a tab and its values.
    fn figures(&self) -> String;

    /// How long its motion lasts.
    fn seconds(&self) -> f64;

    /// Whether its motion ends where it began.
    fn is_cyclic(&self) -> bool {
        false
    }

    /// The height that it needs on a page as narrow as a phone.
    fn narrow_height(&self) -> f32;

    /// The least height that it needs on a wide page.
    fn wide_height(&self) -> f32 {
        480.0
    }

    /// The picture, for `size` pixels or window points.
    fn draw(&self, size: Point) -> Drawing {
        let mut drawing = page(self, size);
        self.lay_out(&mut drawing);
        drawing
    }

    /// The picture at a fraction of the way through its motion.
    fn draw_moment(&self, size: Point, progress: f64) -> Drawing {
        let mut drawing = page(self, size);
        self.lay_out_moment(&mut drawing, progress);
        drawing
    }

    /// The height at which a picture this wide need not shrink.
    fn least_height(&self, width: f32) -> f32 {
        if width < NARROW { self.narrow_height() } else { self.wide_height() }
    }
}

/// Type keeps its size over the usual range of pages, and scales with those beyond it.
fn page(scene: &(impl Scene + ?Sized), size: Point) -> Drawing {
    let size = size.max(Point::ONE);
    let enlarged = (size / Point::new(1200.0, 720.0)).min_element().max(1.0);
    let wide = (size / Point::new(NARROW + 1.0, scene.wide_height())).min_element().min(enlarged);
    let narrow = (size / Point::new(340.0, scene.narrow_height())).min_element().min(enlarged);
    let zoom = if size.x / narrow < NARROW { narrow } else { wide };
    Drawing::new(size / zoom, zoom)
}

/// One line of [`Scene::figures`].
fn figure(name: &str, values: &[f64]) -> String {
    format!("{name}\t{}\n", settings::list(values))
}
