//! Carrying rotations, positions and transforms from one space to another.

use std::fmt;

use super::{AxisMap, FormError};
use crate::batch::{quats, quats_mut};
use crate::formula::Quat;
use crate::lanes::{Lanes, lanewise};
use crate::{Real, Rotation, Transform};

/// A change of space: `R' = W R Bᵀ` and `p' = k W p`, for a map W of the world's axes, a map B of
/// the object's own, and a factor k on lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpaceChange {
    world: AxisMap,
    body: AxisMap,
    scale: f64,
    /// W Bᵀ: what the identity becomes.
    offset: Rotation,
}

/// What three numbers measure, which decides how they follow a change of space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorKind {
    /// A place in the world, such as a marker's.
    Point,
    /// A velocity or acceleration along the world's axes.
    WorldLength,
    /// The same along the object's own axes.
    BodyLength,
    /// A direction or field along the world's axes, whose unit is not a length.
    WorldDirection,
    /// The same along the object's own axes.
    BodyDirection,
    /// An angular rate about the world's axes.
    WorldTurn,
    /// An angular rate about the object's own axes.
    BodyTurn,
    /// A scale, or any other size with no sign, along the object's own axes.
    Scale,
    /// A size with no sign along the world's axes, such as a standard deviation.
    WorldScale,
}

impl VectorKind {
    /// Whether it is rescaled when the unit of length changes.
    #[must_use]
    pub fn is_length(self) -> bool {
        matches!(self, Self::Point | Self::WorldLength | Self::BodyLength)
    }
}

impl SpaceChange {
    /// Changes nothing.
    pub const NONE: Self = Self {
        world: AxisMap::IDENTITY,
        body: AxisMap::IDENTITY,
        scale: 1.0,
        offset: Rotation::<f64>::IDENTITY,
    };

    /// From the two maps, with lengths unchanged.
    ///
    /// # Errors
    /// If only one of them changes handedness.
    pub fn new(world: AxisMap, body: AxisMap) -> Result<Self, FormError> {
        let offset = Rotation::from_matrix_rows(body.inverse().then(world).to_matrix_rows())
            .map_err(|_| {
                FormError::Mirrored("only one of the world and body maps changes handedness")
            })?;
        Ok(Self { world, body, scale: 1.0, offset })
    }

    /// The same, with lengths multiplied by `scale`.
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The map of the world's axes.
    #[must_use]
    pub fn world(&self) -> AxisMap {
        self.world
    }

    /// The map of the object's own axes.
    #[must_use]
    pub fn body(&self) -> AxisMap {
        self.body
    }

    /// The factor on lengths.
    #[must_use]
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Whether every axis keeps its name.
    #[must_use]
    pub fn keeps_axes(&self) -> bool {
        self.world == AxisMap::IDENTITY && self.body == AxisMap::IDENTITY
    }

    /// The change for a child, whose parent's axes are an object's and not the world's.
    pub(super) fn for_child(&self) -> Self {
        Self { world: self.body, offset: Self::NONE.offset, ..*self }
    }

    /// Carries a rotation. With one map for world and body this is exact.
    #[must_use]
    pub fn rotation<T: Real>(&self, rotation: Rotation<T>) -> Rotation<T> {
        Rotation::from_unit(carry(rotation.quat(), self.world.for_turns(), self.turned_offset()))
    }

    /// Carries many rotations, as the functions of [`batch`](crate::batch) do.
    pub fn rotations<T: Real>(&self, rotations: &[Rotation<T>], out: &mut [Rotation<T>]) {
        let (map, offset) = (self.world.for_turns(), self.turned_offset());
        lanewise!([map: AxisMap, offset: Option<[f64; 4]>] (q: 4 = quats(rotations)) -> (4 = quats_mut(out)) {
            carry(q.into(), map, offset)
        });
    }

    fn turned_offset(&self) -> Option<[f64; 4]> {
        (self.world != self.body).then(|| self.offset.to_xyzw())
    }

    /// The map and the factor for one kind of vector.
    fn for_kind(&self, kind: VectorKind) -> (AxisMap, f64) {
        match kind {
            VectorKind::Point | VectorKind::WorldLength => (self.world, self.scale),
            VectorKind::BodyLength => (self.body, self.scale),
            VectorKind::WorldDirection => (self.world, 1.0),
            VectorKind::BodyDirection => (self.body, 1.0),
            VectorKind::WorldTurn => (self.world.for_turns(), 1.0),
            VectorKind::BodyTurn => (self.body.for_turns(), 1.0),
            VectorKind::Scale => (self.body.for_sizes(), 1.0),
            VectorKind::WorldScale => (self.world.for_sizes(), 1.0),
        }
    }

    /// Carries a vector.
    #[must_use]
    pub fn vector<T: Real>(&self, kind: VectorKind, vector: [T; 3]) -> [T; 3] {
        let (map, scale) = self.for_kind(kind);
        scaled(map.apply(vector), scale)
    }

    /// Carries many vectors, as the functions of [`batch`](crate::batch) do.
    pub fn vectors<T: Real>(&self, kind: VectorKind, vectors: &[[T; 3]], out: &mut [[T; 3]]) {
        let (map, scale) = self.for_kind(kind);
        lanewise!([map: AxisMap, scale: f64] (vector: 3 = vectors) -> (3 = out) {
            scaled(map.apply_to_lanes(vector), scale)
        });
    }

    /// How to carry the covariance of some vectors that are listed end to end: for each new entry,
    /// by rows, the index of an old one and a factor on it.
    ///
    /// ```
    /// use slerpy::{SpaceChange, VectorKind};
    ///
    /// let map = "y,x,-z".parse()?;
    /// let entries = SpaceChange::new(map, map)?.covariance(&[VectorKind::WorldLength]);
    /// // The new xx, xy and xz are the old yy, yx and -yz.
    /// assert_eq!(entries[..3], [(4, 1.0), (3, 1.0), (5, -1.0)]);
    /// # Ok::<(), slerpy::FormError>(())
    /// ```
    #[must_use]
    pub fn covariance(&self, kinds: &[VectorKind]) -> Vec<(usize, f64)> {
        let of_vector = |(index, &kind): (usize, &VectorKind)| {
            let (map, scale) = self.for_kind(kind);
            map.0.map(|source| (3 * index + source.axis.index(), source.sign() * scale))
        };
        let parts: Vec<(usize, f64)> = kinds.iter().enumerate().flat_map(of_vector).collect();
        let row = |&(row, first): &(usize, f64)| {
            parts
                .iter()
                .map(move |&(column, second)| (row * 3 * kinds.len() + column, first * second))
        };
        parts.iter().flat_map(row).collect()
    }

    /// Carries a whole transform.
    #[must_use]
    pub fn transform<T: Real>(&self, transform: Transform<T>) -> Transform<T> {
        Transform {
            translation: self.vector(VectorKind::Point, transform.translation),
            rotation: self.rotation(transform.rotation),
            scale: self.vector(VectorKind::Scale, transform.scale),
        }
    }
}

#[inline(always)]
fn carry<L: Lanes>(q: Quat<L>, map: AxisMap, offset: Option<[f64; 4]>) -> Quat<L> {
    // W R Bᵀ = (W R Wᵀ)(W Bᵀ), and the first factor only relabels the quaternion's vector part.
    let relabelled = Quat::new(map.apply_to_lanes(q.vector().into()).into(), q.w);
    let Some([x, y, z, w]) = offset else { return relabelled };
    relabelled.compose([q.w.constant(x), q.w.constant(y), q.w.constant(z), q.w.constant(w)].into())
}

#[inline(always)]
fn scaled<L: Lanes>([x, y, z]: [L; 3], scale: f64) -> [L; 3] {
    // 0.01 is not exact and 100 is, so dividing gives 35 cm as 0.35 m where multiplying does not.
    let divisor = scale.recip();
    if divisor > 1.0 && divisor == divisor.round() {
        return [x / x.constant(divisor), y / x.constant(divisor), z / x.constant(divisor)];
    }
    [x * x.constant(scale), y * x.constant(scale), z * x.constant(scale)]
}

/// The maps, in words.
impl fmt::Display for SpaceChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.world, self.body) {
            _ if self.keeps_axes() => write!(formatter, "unchanged (x,y,z)"),
            (world, body) if world == body => write!(formatter, "(x,y,z) becomes ({world})"),
            (world, body) => write!(
                formatter,
                "(x,y,z) becomes ({world}) for the world and ({body}) for the body"
            ),
        }
    }
}
