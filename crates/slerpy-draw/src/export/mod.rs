//! Scenes as picture files.

mod animation;
mod backdrop;
mod raster;
mod svg;
mod typeset;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use glam::{DAffine3, DVec3};
use thiserror::Error;

use crate::stage::{Frame, models};
use crate::{Drawing, Point, Rect, Scene, Viewpoint};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Pixels.
    Png,
    /// Shapes and text.
    Svg,
    /// The scene's motion, as a loop.
    Gif,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Gif];

    /// The extension, without its dot.
    #[must_use]
    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif"][self as usize]
    }

    /// The format that a file's extension names, in any letter case.
    ///
    /// # Errors
    /// If it names none.
    pub fn of_path(path: &Path) -> Result<Self, ExportError> {
        let named = |format: &Self| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(format.extension()))
        };
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or_else(|| ExportError::Extension(path.display().to_string()))
    }

    /// The longest side allowed, in pixels. It holds a picture's memory to about 300 MB.
    #[must_use]
    pub fn longest_side(self) -> u32 {
        if self == Self::Gif { 2048 } else { 8192 }
    }

    /// Checks a size against its limits.
    ///
    /// # Errors
    /// If a side is too short or too long.
    pub fn allows(self, size: PictureSize) -> Result<(), ExportError> {
        let sides = PictureSize::SHORTEST_SIDE..=self.longest_side();
        let is_allowed = sides.contains(&size.width) && sides.contains(&size.height);
        is_allowed.then_some(()).ok_or(ExportError::Size { size, format: self })
    }
}

/// A picture's width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct PictureSize {
    pub width: u32,
    pub height: u32,
}

impl PictureSize {
    /// The shortest side allowed.
    pub const SHORTEST_SIDE: u32 = 64;
}

impl Default for PictureSize {
    fn default() -> Self {
        Self { width: 1200, height: 720 }
    }
}

impl fmt::Display for PictureSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for PictureSize {
    type Err = ExportError;

    fn from_str(text: &str) -> Result<Self, ExportError> {
        let sides = text.split_once(['x', 'X', '×', ',']);
        let size = sides.and_then(|(width, height)| {
            Some(Self { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
        });
        size.ok_or(ExportError::NotASize)
    }
}

/// Why a picture cannot be made.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ExportError {
    #[error("`{0}` names no kind of picture; end it in .png, .svg or .gif")]
    Extension(String),
    #[error("give the width and the height in pixels, as in 1200x720")]
    NotASize,
    #[error(
        "{size} is refused: each side of a .{} must be from {} to {} pixels",
        format.extension(), PictureSize::SHORTEST_SIDE, format.longest_side()
    )]
    Size { size: PictureSize, format: Format },
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// The bytes of a picture file.
///
/// # Errors
/// If the size is beyond the format's limits.
pub fn export(
    scene: &dyn Scene,
    format: Format,
    size: PictureSize,
) -> Result<Vec<u8>, ExportError> {
    export_magnified(scene, format, size, 1.0)
}

/// As [`export`], laid out for `size` but with `density` times as many pixels each way.
///
/// # Errors
/// If the magnified size is beyond the format's limits.
pub fn export_magnified(
    scene: &dyn Scene,
    format: Format,
    size: PictureSize,
    density: f32,
) -> Result<Vec<u8>, ExportError> {
    let page = Point::new(size.width as f32, size.height as f32);
    let [width, height] = (page * density).round().to_array().map(|side| side as u32);
    format.allows(PictureSize { width, height })?;
    let magnified = |drawing: Drawing| Drawing { zoom: drawing.zoom * density, ..drawing };
    Ok(match format {
        Format::Png => raster::png(&magnified(scene.draw(page)))?,
        Format::Svg => svg::Svg(&magnified(scene.draw(page))).to_string().into_bytes(),
        Format::Gif => {
            animation::gif(scene, |progress| magnified(scene.draw_moment(page, progress)))?
        }
    })
}

/// The program's icon: the length of its side, and its pixels as red, green, blue and opacity.
#[must_use]
pub fn icon() -> (u32, Vec<u8>) {
    let mut drawing = Drawing::new(Point::splat(128.0), 1.0);
    let rect = Rect { min: Point::ZERO, max: drawing.size };
    let mut stage =
        Viewpoint { azimuth: 36.0, elevation: 28.0 }.stage(rect, Frame::DEFAULT, DVec3::ZERO, 1.8);
    stage.solid(&models::CUBE, DAffine3::IDENTITY);
    stage.finish(&mut drawing);
    let pixels = raster::paint(&drawing, &mut typeset::Typesetter::default());
    (pixels.width(), pixels.take())
}
