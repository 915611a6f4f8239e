//! Looking at a space from outside, the same way up whatever its axes mean.

use std::str::FromStr;

use glam::{DAffine3, DMat3, DVec3};
use slerpy::{
    AngleUnit::Degrees, AxisMap, EulerOrder, Facing, Handedness, Projection, Rotation, SignedAxis,
    Space,
};

use super::{Stage, turned};
use crate::{Point, Problem, Rect, numbers, numbers_within};

/// The directions that mean left, up and forward in a space: x, y and z of the default space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub handedness: Handedness,
    pub facing: Facing,
}

impl Frame {
    pub const DEFAULT: Self = Self { handedness: Handedness::Right, facing: Facing::DEFAULT };

    /// What a space leaves open is filled in to suit what it states. One that tells only of
    /// cameras is seen as an unturned camera has it.
    pub fn of(space: &Space) -> Self {
        let camera = space.camera.filter(|_| space.is_camera_only());
        let choices =
            |stated: Option<SignedAxis>, usual| stated.map_or(usual, |stated| [stated; 2]);
        let ups = choices(space.up, [SignedAxis::Y, SignedAxis::Z]);
        let facing = choices(space.forward, [SignedAxis::Z, SignedAxis::X])
            .into_iter()
            .find_map(|forward| ups.into_iter().find_map(|up| Facing::new(forward, up)));
        Self {
            handedness: space.handedness.unwrap_or(Handedness::Right),
            facing: camera.or(facing).unwrap_or(Facing::DEFAULT),
        }
    }

    /// The relabelling that keeps left, up and forward what they are.
    pub fn map_to(self, other: Self) -> AxisMap {
        let [from, to] =
            [self, other].map(|frame| frame.facing.to_right_up_forward(frame.handedness));
        from.then(to.inverse())
    }

    /// From the default space, in which the models are built, to this one.
    pub fn placement(self) -> DAffine3 {
        let rows = Self::DEFAULT.map_to(self).to_matrix_rows();
        DAffine3::from_mat3(DMat3::from_cols_array_2d(&rows).transpose())
    }

    /// A turn that is given as a rotation vector of the default space, in degrees.
    pub fn turn(self, degrees: DVec3) -> Rotation {
        let own = Self::DEFAULT.map_to(self).for_turns().apply(degrees.to_array());
        Rotation::from_rotvec(own, Degrees).unwrap_or_default()
    }

    /// The point above or below `point` at a height along the up axis.
    pub fn at_height(self, point: DVec3, height: f64) -> DVec3 {
        let up = self.placement().matrix3.y_axis;
        point + up * (height - point.dot(up))
    }

    /// Such as "right-handed, +Y up, +Z forward", with no line break after an axis.
    pub fn describe(self) -> String {
        format!(
            "{}, {}\u{a0}up, {}\u{a0}forward",
            self.handedness,
            self.up_name(),
            name(self.facing.forward())
        )
    }

    pub fn up_name(self) -> String {
        name(self.facing.up())
    }
}

fn name(direction: SignedAxis) -> String {
    direction.to_string().to_uppercase().replace('-', "−")
}

/// Where a scene is seen from, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// Round the up axis, from straight ahead of the object toward its left.
    pub azimuth: f64,
    /// Above the level.
    pub elevation: f64,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { azimuth: 24.0, elevation: 26.0 }
    }
}

impl FromStr for Viewpoint {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let [azimuth, elevation] = numbers_within(text, 360.0)?;
        Ok(Self { azimuth, elevation })
    }
}

/// How far the eye is, in radii of what it looks at.
const DISTANCE: f64 = 6.0;

/// The slope of a line from the eye that grazes what it looks at.
fn edge_slope() -> f64 {
    (DISTANCE * DISTANCE - 1.0).sqrt().recip()
}

/// The lowest and highest corners of the box around some points.
pub(crate) fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| {
        [low.min(point), high.max(point)]
    })
}

impl Viewpoint {
    /// Moves round as if the scene had been dragged by this many degrees, right and down.
    pub fn orbit(&mut self, drag: Point) {
        self.azimuth = numbers::rounded((self.azimuth - f64::from(drag.x)) % 360.0, 1);
        self.elevation =
            numbers::rounded((self.elevation + f64::from(drag.y)).clamp(-89.0, 89.0), 1);
    }

    /// From the default space to view space, about the origin.
    fn orientation(self) -> DMat3 {
        let angles = [self.elevation, -self.azimuth, 0.0];
        turned(Rotation::from_euler(angles, EulerOrder::IntrinsicXyz, Degrees).unwrap_or_default())
            .matrix3
    }

    /// The turn, for [`Frame::turn`], of an object that is dragged right and down by these degrees.
    pub(crate) fn dragged(self, drag: Point) -> DVec3 {
        self.orientation().transpose() * DVec3::new(drag.y.into(), drag.x.into(), 0.0)
    }

    /// A stage that looks at the middle of some points, from as near as keeps them all in `rect`.
    pub(crate) fn stage_around(self, rect: Rect, frame: Frame, points: &[DVec3]) -> Stage {
        let to_view = self.orientation() * frame.placement().matrix3.transpose();
        let [low, high] = bounds(points.iter().map(|&point| to_view * point));
        let middle = low.midpoint(high);
        let size = rect.size().max(Point::ONE).as_dvec2();
        let slopes = size / size.min_element() * edge_slope();
        let distance = |&point: &DVec3| {
            let seen = to_view * point - middle;
            (seen.truncate().abs() / slopes).max_element() + seen.z
        };
        // The second term keeps the nearest point clear of the eye when all lie along the line of sight.
        let radius = (points.iter().map(distance).fold(0.0, f64::max) / DISTANCE)
            .max(0.15 * (high.z - low.z));
        self.stage(
            rect,
            frame,
            to_view.transpose() * middle,
            if radius.is_normal() { radius } else { 1.0 },
        )
    }

    /// A stage in which the ball of `radius` about `centre` just fits `rect`.
    pub(crate) fn stage(self, rect: Rect, frame: Frame, centre: DVec3, radius: f64) -> Stage {
        let view = DAffine3::from_translation(DVec3::NEG_Z * DISTANCE)
            * DAffine3::from_mat3(self.orientation() / radius)
            * frame.placement().inverse()
            * DAffine3::from_translation(-centre);
        let aspect = f64::from(rect.width().max(1.0) / rect.height().max(1.0));
        let slope = edge_slope() / aspect.min(1.0);
        let projection = Projection::Perspective {
            vertical_fov_radians: 2.0 * slope.atan(),
            aspect,
            near: 0.5,
            far: f64::INFINITY,
        };
        Stage::new(rect, view, projection)
    }
}
