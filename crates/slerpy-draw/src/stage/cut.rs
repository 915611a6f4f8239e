//! Cutting polygons and segments with planes.

use glam::{DVec2, DVec3};

use super::solid;

/// The points whose height along `normal` is at least `offset`.
#[derive(Clone, Copy)]
pub(super) struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

impl HalfSpace {
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The part of a convex polygon that lies within.
    pub fn clip_polygon(&self, corners: Vec<DVec3>) -> Vec<DVec3> {
        if corners.iter().all(|&corner| self.height(corner) >= 0.0) {
            return corners;
        }
        let mut kept = Vec::new();
        for (from, to) in solid::edges(&corners) {
            let (start, end) = (self.height(from), self.height(to));
            if start >= 0.0 {
                kept.push(from);
            }
            if (start >= 0.0) != (end >= 0.0) {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
        kept
    }
}

/// The shares of a segment's length between which it lies within all the half-spaces.
fn part_within(
    [from, to]: [DVec3; 2],
    spaces: impl IntoIterator<Item = HalfSpace>,
) -> Option<(f64, f64)> {
    spaces.into_iter().try_fold((0.0f64, 1.0f64), |(first, last), space| {
        let (start, end) = (space.height(from), space.height(to));
        let part = match (start >= 0.0, end >= 0.0) {
            (true, true) => (first, last),
            (false, true) => (first.max(start / (start - end)), last),
            (true, false) => (first, last.min(start / (start - end))),
            (false, false) => return None,
        };
        (part.0 < part.1).then_some(part)
    })
}

/// The part of a segment that lies within all the half-spaces.
pub(super) fn segment([from, to]: [DVec3; 2], spaces: &[HalfSpace]) -> Option<[DVec3; 2]> {
    let (first, last) = part_within([from, to], spaces.iter().copied())?;
    Some([from.lerp(to, first), from.lerp(to, last)])
        .filter(|ends| ends.iter().all(|end| end.is_finite()))
}

/// A face on the page, as something that hides what lies behind it.
pub(super) struct Occluder {
    corners: Vec<DVec3>,
    min: DVec2,
    max: DVec2,
    behind: HalfSpace,
    /// 1 or -1, by which way round the corners run.
    winding: f64,
}

impl Occluder {
    /// `None` if it is seen edge on.
    pub fn new(corners: Vec<DVec3>) -> Option<Self> {
        let normal = solid::normal(&corners);
        let (winding, away) = (normal.z.signum(), normal / normal.z);
        // The margin keeps a wire that lies on the face in sight.
        let behind = HalfSpace { normal: away, offset: away.dot(corners[0]) + 1e-3 };
        let places = corners.iter().map(|corner| corner.truncate());
        let (min, max) = (places.clone().reduce(DVec2::min)?, places.reduce(DVec2::max)?);
        (normal.z.abs() > 1e-6).then_some(Self { corners, min, max, behind, winding })
    }

    /// The shares of a segment's length between which this hides it.
    pub fn hidden_part(&self, from: DVec3, to: DVec3) -> Option<(f64, f64)> {
        if from.min(to).truncate().cmpgt(self.max).any()
            || from.max(to).truncate().cmplt(self.min).any()
        {
            return None;
        }
        let sides = solid::edges(&self.corners).map(|(start, end)| {
            let normal = ((end - start).truncate().perp() * self.winding).extend(0.0);
            HalfSpace { normal, offset: normal.dot(start) - 1e-9 }
        });
        part_within([from, to], [self.behind].into_iter().chain(sides))
    }
}
