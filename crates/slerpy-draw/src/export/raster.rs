//! Drawings as pixels.

use tiny_skia::{Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Transform};

use super::typeset::Typesetter;
use crate::{Colour, Drawing, Point, Rect, Shape, Stroke, palette};

pub(super) fn png(drawing: &Drawing) -> Result<Vec<u8>, png::EncodingError> {
    let pixels = paint(drawing, &mut Typesetter::default());
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    // Flat colour packs better unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.data())?;
    writer.finish()?;
    Ok(file)
}

pub(super) fn paint(drawing: &Drawing, typesetter: &mut Typesetter) -> Pixmap {
    let size = (drawing.size * drawing.zoom).round();
    let mut pixels = Pixmap::new(size.x as u32, size.y as u32).expect("the size has been checked");
    pixels.fill(colour(palette::BACKGROUND));
    paint_over(&mut pixels, &drawing.shapes, drawing.zoom, typesetter);
    pixels
}

pub(super) fn paint_over<'a>(
    pixels: &mut Pixmap,
    shapes: impl IntoIterator<Item = &'a Shape>,
    scale: f32,
    typesetter: &mut Typesetter,
) {
    let zoom = Transform::from_scale(scale, scale);
    for shape in shapes {
        let (path, fill, stroke) = match shape {
            Shape::Polygon { points, fill, edge } => {
                (polyline(points, true), Some(*fill), Some(*edge))
            }
            Shape::Line { points, stroke } => (polyline(points, false), None, Some(*stroke)),
            Shape::Box { rect, radius, fill } => (rounded(*rect, *radius), Some(*fill), None),
            Shape::Text { anchor, text, style } => {
                // A baseline on a pixel's edge keeps small text sharp.
                let anchor = anchor.with_y((anchor.y * scale).round() / scale);
                (typesetter.outline(anchor, text, *style), Some(style.colour), None)
            }
        };
        let Some(path) = path else { continue };
        if let Some(fill) = fill {
            pixels.fill_path(&path, &solid(fill), FillRule::Winding, zoom, None);
        }
        if let Some(Stroke { width, colour }) = stroke {
            let pen = tiny_skia::Stroke { width, line_join: LineJoin::Round, ..Default::default() };
            pixels.stroke_path(&path, &solid(colour), &pen, zoom, None);
        }
    }
}

fn colour(Colour([red, green, blue, opacity]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, opacity)
}

fn solid(fill: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(fill));
    paint
}

fn polyline(points: &[Point], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path.finish()
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    // How far a cubic's handles reach toward the corner when it stands for a quarter circle.
    const REACH: f32 = 0.5523;
    let mut path = PathBuilder::new();
    let mut heading = Point::X;
    path.move_to(rect.min.x + radius, rect.min.y);
    for corner in [rect.at(1.0, 0.0), rect.max, rect.at(0.0, 1.0), rect.min] {
        let (start, end) = (corner - radius * heading, corner + radius * heading.perp());
        let [first, second] = [start, end].map(|point| point.lerp(corner, REACH));
        path.line_to(start.x, start.y);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        heading = heading.perp();
    }
    path.close();
    path.finish()
}
