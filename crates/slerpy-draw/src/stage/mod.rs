//! Solids and wires in space, flattened onto the page.
//!
//! Solids are painted from the back to the front, which is exact for the way that the models are
//! cut up. Wires are painted last, less the stretches that any face hides.

mod cut;
pub(crate) mod models;
mod solid;
mod viewpoint;

use glam::{DAffine3, DMat3, DMat4, DVec3, dvec3};
use slerpy::{Axis, DepthRange, Handedness, Matrix4, Projection, Rotation};

use self::cut::{HalfSpace, Occluder};
pub(crate) use self::solid::{Face, Solid};
pub use self::viewpoint::Viewpoint;
pub(crate) use self::viewpoint::{Frame, bounds};
use crate::{Colour, Drawing, Point, Rect, Shape, Stroke, TextStyle, palette};

/// Toward the light, in view space: above the viewer's left shoulder.
const LIGHT: DVec3 = dvec3(-0.36, 0.72, 0.593);

/// The placement that only turns.
pub(crate) fn turned(rotation: Rotation) -> DAffine3 {
    DAffine3::from_mat3(DMat3::from_cols_array_2d(&rotation.to_matrix_cols()))
}

pub(crate) fn affine(matrix: &Matrix4) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array_2d(&matrix.to_cols()))
}

pub(crate) fn scaled(factor: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(factor))
}

/// How a line in space is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Wire {
    stroke: Stroke,
    /// The opacity of what lies behind a solid.
    hidden: f32,
    is_cased: bool,
}

impl Wire {
    pub fn new(width: f32, colour: Colour) -> Self {
        Self { stroke: Stroke::new(width, colour), hidden: 0.0, is_cased: false }
    }

    /// The same, with a dark edge to stand out against any face, and faintly seen through solids.
    pub fn prominent(self) -> Self {
        Self { hidden: 0.22, is_cased: true, ..self }
    }
}

/// A view of space, within a rectangle that nothing leaves.
pub(crate) struct Stage {
    rect: Rect,
    /// Into right-handed view space, which looks along -z.
    view: DAffine3,
    /// From view space to the page, with a depth that grows away from the viewer.
    projection: DMat4,
    near: HalfSpace,
    is_perspective: bool,
    /// Each solid's distance, and its shapes in order.
    layers: Vec<(f64, Vec<Shape>)>,
    occluders: Vec<Occluder>,
    floor: Vec<[DVec3; 2]>,
    wires: Vec<(Vec<DVec3>, Wire)>,
    overlay: Drawing,
}

impl Stage {
    pub fn new(rect: Rect, view: DAffine3, projection: Projection) -> Self {
        let (Projection::Orthographic { near, .. } | Projection::Perspective { near, .. }) =
            projection;
        let to_cube = projection.matrix(Handedness::Right, DepthRange::ZeroToOne);
        let to_cube =
            to_cube.map_or(DMat4::IDENTITY, |matrix| DMat4::from_cols_array_2d(&matrix.to_cols()));
        let half = 0.5 * rect.size().as_dvec2();
        let to_page = DMat4::from_translation(rect.centre().as_dvec2().extend(0.0))
            * DMat4::from_scale(dvec3(half.x, -half.y, 1000.0));
        Self {
            rect,
            view,
            projection: to_page * to_cube,
            near: HalfSpace { normal: DVec3::NEG_Z, offset: near },
            is_perspective: matches!(projection, Projection::Perspective { .. }),
            layers: Vec::new(),
            occluders: Vec::new(),
            floor: Vec::new(),
            wires: Vec::new(),
            overlay: Drawing::new(Point::ZERO, 1.0),
        }
    }

    /// Where a point of the world lies on the page, if it is in view.
    pub fn place(&self, point: DVec3) -> Option<Point> {
        let seen = self.view.transform_point3(point);
        let place = self.projection.project_point3(seen);
        let is_within = self.sides().iter().all(|side| side.height(place) >= 0.0);
        (self.near.height(seen) >= 0.0 && is_within).then(|| flat(place))
    }

    fn sides(&self) -> [HalfSpace; 4] {
        let (min, max) = (self.rect.min.as_dvec2(), self.rect.max.as_dvec2());
        [(DVec3::X, min.x), (DVec3::NEG_X, -max.x), (DVec3::Y, min.y), (DVec3::NEG_Y, -max.y)]
            .map(|(normal, offset)| HalfSpace { normal, offset })
    }

    /// The part of a polygon in view space that is in view, on the page.
    fn flatten(&self, corners: Vec<DVec3>) -> Option<Vec<DVec3>> {
        let mut corners = self.near.clip_polygon(corners);
        corners.iter_mut().for_each(|corner| *corner = self.projection.project_point3(*corner));
        let corners = self.sides().iter().fold(corners, |corners, side| side.clip_polygon(corners));
        (corners.len() > 2 && corners.iter().all(|corner| corner.is_finite())).then_some(corners)
    }

    /// Adds a solid. It must not enclose another or pass through one.
    pub fn solid(&mut self, solid: &Solid, placement: DAffine3) {
        let to_view = self.view * placement;
        let is_mirrored = to_view.matrix3.determinant() < 0.0;
        let seen = |points: &[DVec3]| {
            points.iter().map(|&point| to_view.transform_point3(point)).collect::<Vec<_>>()
        };
        let eye = if self.is_perspective { DVec3::ZERO } else { dvec3(0.0, 0.0, 1e12) };

        let mut shapes = Vec::new();
        solid.back_to_front(to_view.inverse().transform_point3(eye), &mut |face| {
            let corners = seen(&face.corners);
            let outward = solid::normal(&corners) * if is_mirrored { -1.0 } else { 1.0 };
            if outward.dot(eye - corners[0]) <= 0.0 {
                return;
            }
            let Some(corners) = self.flatten(corners) else { return };
            let shade = 0.21 * (1.0 - outward.normalize_or_zero().dot(LIGHT)).min(1.6) as f32;
            let mut paint = |corners: &[DVec3], colour: Colour, outline: Option<Stroke>| {
                let fill = colour.mixed(palette::BACKGROUND, shade * face.shading);
                let points = corners.iter().copied().map(flat).collect();
                shapes.push(Shape::Polygon {
                    points,
                    fill,
                    edge: outline.unwrap_or(Stroke::new(0.8, fill)),
                });
            };
            paint(&corners, face.colour, face.outline);
            // Lettering reads the right way round even on a mirrored solid.
            for mark in &face.lettering[usize::from(is_mirrored)] {
                if let Some(mark) = self.flatten(seen(mark)) {
                    paint(&mark, face.ink, None);
                }
            }
            self.occluders.extend(Occluder::new(corners));
        });
        self.layers.push((-to_view.transform_point3(solid.centre()).z, shapes));
    }

    pub fn wire(&mut self, points: impl IntoIterator<Item = DVec3>, wire: Wire) {
        self.wires.push((
            points.into_iter().map(|point| self.view.transform_point3(point)).collect(),
            wire,
        ));
    }

    /// Whether a solid lies between the viewer and a point.
    fn hides(&self, point: DVec3) -> bool {
        let point = self.projection.project_point3(self.view.transform_point3(point));
        self.occluders.iter().any(|face| face.hidden_part(point, point).is_some())
    }

    /// A dot, unless a solid added earlier hides it.
    pub fn dot(&mut self, point: DVec3, radius: f32, colour: Colour) {
        if let Some(place) = self.place(point).filter(|_| !self.hides(point)) {
            self.overlay.disc(place, radius, colour);
        }
    }

    /// Text centred `shift` away from a point, kept within the view.
    pub fn label(&mut self, point: DVec3, shift: Point, text: &str, style: TextStyle) {
        if let Some(place) = self.place(point) {
            let room = self.rect.inset(0.5 * style.width(text), 0.5 * style.size);
            let centre = (place + shift).max(room.min).min(room.max);
            // The backing keeps it legible over whatever lies behind.
            let backing =
                Rect::around(centre, Point::new(style.width(text) + 6.0, style.size + 3.0));
            self.overlay.fill(backing, 4.0, palette::CARD.faded(0.7));
            self.overlay.text(centre, text, style.centred());
        }
    }

    /// A wire with a head, and a name beyond the head. Add it after the solids.
    pub fn arrow(&mut self, [tail, tip]: [DVec3; 2], wire: Wire, name: &str) {
        let Stroke { width, colour } = wire.stroke;
        let (Some(start), Some(end)) = (self.place(tail), self.place(tip)) else {
            return self.wire([tail, tip], wire);
        };
        let (along, length) = (end - start).normalize_and_length();
        let head = (4.0 + 2.2 * width).min(0.6 * length);
        self.wire([tail, tail.lerp(tip, f64::from(1.0 - 0.8 * head / length.max(1.0)))], wire);
        if !self.hides(tip) {
            let (base, across) = (end - head * along, (1.2 + width) * along.perp());
            self.overlay.polygon([end, base + across, base - across], colour);
            let style = TextStyle::HEADING.sized(12.0).coloured(colour);
            if !name.is_empty() {
                self.label(
                    tip,
                    along * Point::new(5.0 + 0.5 * style.width(name), 10.0),
                    name,
                    style,
                );
            }
        }
    }

    /// The three axes of a placement, in their colours, named by their letters if `named`.
    pub fn axes(&mut self, placement: DAffine3, length: f64, named: bool) {
        for axis in Axis::ALL {
            let tip = placement.transform_point3(DVec3::AXES[axis.index()] * length);
            let name = if named { axis.name().to_uppercase() } else { String::new() };
            self.arrow([placement.translation, tip], Wire::new(1.8, palette::axis(axis)), &name);
        }
    }

    /// A level disc of grid lines, which keep to multiples of `spacing`. It lies behind everything.
    pub fn floor(&mut self, frame: Frame, centre: DVec3, radius: f64, spacing: f64) {
        let DMat3 { x_axis, z_axis, .. } = frame.placement().matrix3;
        for (across, along) in [(x_axis, z_axis), (z_axis, x_axis)] {
            let first = (radius - centre.dot(across)).rem_euclid(spacing) - radius;
            for offset in (0..64)
                .map(|line| first + f64::from(line) * spacing)
                .take_while(|&offset| offset < radius)
            {
                let (middle, half) =
                    (centre + across * offset, along * (radius * radius - offset * offset).sqrt());
                self.floor.push(
                    [middle - half, middle + half].map(|end| self.view.transform_point3(end)),
                );
            }
        }
    }

    pub fn finish(mut self, drawing: &mut Drawing) {
        for ends in self.floor.iter().filter_map(|&ends| self.flatten_segment(ends)) {
            drawing.line(ends.map(flat), Stroke::new(1.0, palette::RULE));
        }
        self.layers.sort_by(|a, b| b.0.total_cmp(&a.0));
        drawing.shapes.extend(self.layers.drain(..).flat_map(|(_, shapes)| shapes));
        for (points, wire) in &self.wires {
            self.draw_wire(points, *wire, drawing);
        }
        drawing.shapes.append(&mut self.overlay.shapes);
    }

    fn flatten_segment(&self, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let ends = cut::segment(ends, &[self.near])?;
        cut::segment(ends.map(|end| self.projection.project_point3(end)), &self.sides())
    }

    fn draw_wire(&self, points: &[DVec3], wire: Wire, drawing: &mut Drawing) {
        let faint = Stroke::new(0.8 * wire.stroke.width, wire.stroke.colour.faded(wire.hidden));
        let mut runs: Vec<(bool, Vec<Point>)> = Vec::new();
        let mut extend = |is_hidden: bool, from: Point, to: Point| match runs.last_mut() {
            _ if from == to || (is_hidden && wire.hidden == 0.0) => {}
            Some((was_hidden, run))
                if *was_hidden == is_hidden && run[run.len() - 1].abs_diff_eq(from, 0.05) =>
            {
                run.push(to)
            }
            _ => runs.push((is_hidden, vec![from, to])),
        };
        let mut hidden = Vec::new();
        for [from, to] in
            points.windows(2).filter_map(|piece| self.flatten_segment([piece[0], piece[1]]))
        {
            hidden.clear();
            hidden.extend(self.occluders.iter().filter_map(|face| face.hidden_part(from, to)));
            hidden.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (at, mut done) = (|share: f64| flat(from.lerp(to, share)), 0.0);
            for &(start, end) in hidden.iter().chain(&[(1.0, 1.0)]) {
                if start > done + 1e-6 {
                    extend(false, at(done), at(start));
                }
                if end > done {
                    extend(true, at(start.max(done)), at(end));
                    done = end;
                }
            }
        }
        for (is_hidden, run) in runs {
            if wire.is_cased && !is_hidden {
                drawing.line(
                    run.clone(),
                    Stroke::new(wire.stroke.width + 1.8, palette::CARD.faded(0.75)),
                );
            }
            drawing.line(run, if is_hidden { faint } else { wire.stroke });
        }
    }
}

fn flat(point: DVec3) -> Point {
    point.truncate().as_vec2()
}
