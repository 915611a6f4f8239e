//! What stands still in an animation, painted once. A file's curves take most of a frame's time.

use tiny_skia::Pixmap;

use super::raster;
use super::typeset::Typesetter;
use crate::{Drawing, Point, Rect, Shape};

/// Matching shapes takes the square of their count, which past this costs more than it saves.
const MOST_SHAPES: usize = 4000;

pub(super) struct Backdrop {
    shapes: Vec<Shape>,
    pixels: Pixmap,
    typesetter: Typesetter,
}

impl Backdrop {
    /// From the shapes that all these frames have, and that nothing moves behind.
    pub fn new(samples: &[Drawing]) -> Self {
        let first = &samples[0].shapes;
        let mut shapes = if first.len() <= MOST_SHAPES { first.clone() } else { Vec::new() };
        loop {
            let count = shapes.len();
            for sample in samples {
                shapes = split(sample, &shapes).0.into_iter().cloned().collect();
            }
            if shapes.len() == count {
                break;
            }
        }
        let mut typesetter = Typesetter::default();
        let still = Drawing { shapes, ..Drawing::new(samples[0].size, samples[0].zoom) };
        Self { pixels: raster::paint(&still, &mut typesetter), shapes: still.shapes, typesetter }
    }

    /// The same pixels as [`raster::paint`] gives.
    pub fn paint(&mut self, frame: &Drawing) -> Pixmap {
        let (still, moving) = split(frame, &self.shapes);
        if !still.into_iter().eq(&self.shapes) {
            return raster::paint(frame, &mut self.typesetter);
        }
        let mut pixels = self.pixels.clone();
        raster::paint_over(&mut pixels, moving, frame.zoom, &mut self.typesetter);
        pixels
    }
}

/// The shapes among `known` that can be painted ahead of all the others, and the others.
fn split<'a>(frame: &'a Drawing, known: &[Shape]) -> (Vec<&'a Shape>, Vec<&'a Shape>) {
    let mut covered: Vec<Rect> = Vec::new();
    frame.shapes.iter().partition(|shape| {
        let reach = reach(shape, frame.zoom);
        let overlaps =
            |other: &Rect| other.min.cmplt(reach.max).all() && reach.min.cmplt(other.max).all();
        let is_still = known.contains(shape) && !covered.iter().any(overlaps);
        if !is_still {
            covered.push(reach);
        }
        is_still
    })
}

/// A box around every pixel that a shape touches.
fn reach(shape: &Shape, zoom: f32) -> Rect {
    let (corners, margin) = match shape {
        Shape::Polygon { points, edge: stroke, .. } | Shape::Line { points, stroke } => {
            (points.as_slice(), 0.5 * stroke.width)
        }
        Shape::Box { rect, .. } => (&[rect.min, rect.max][..], 0.0),
        Shape::Text { anchor, text, style } => {
            let extent = Point::new(style.width(text), 0.7 * style.size);
            let min = *anchor - extent * Point::new(style.align.share(), 1.0);
            (&[min, min + extent][..], 0.35 * style.size)
        }
    };
    let (corners, margin) = (corners.iter().copied(), margin + zoom.recip());
    Rect {
        min: corners.clone().fold(Point::INFINITY, Point::min) - margin,
        max: corners.fold(Point::NEG_INFINITY, Point::max) + margin,
    }
}
