//! Numbers at times.

use std::sync::Arc;

use crate::{Encoding, Rotation, Time};

/// How a curve is played between its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Playback {
    /// Samples of a motion: rotations by slerp, so 179 then -179 is a step of 2, and vectors by mixing.
    #[default]
    Samples,
    /// Authored Euler curves, mixed as typed, so 0 then 720 is two turns.
    Keys,
    /// Each key holds until the next.
    Step,
    /// A cubic Hermite spline on the numbers, as in glTF. Rotations must be quaternions.
    Cubic,
}

/// Numbers at times, exactly as a file holds them, faults and all.
///
/// Times may repeat or run backward, and a key with no value is NaN.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    /// The time of each key.
    pub times: Arc<[Time]>,
    /// The keys' values, end to end: three for a vector, or the width of a rotation's encoding.
    pub numbers: Vec<f64>,
    /// For [`Playback::Cubic`], each key's incoming and then outgoing rate of change, per second.
    pub tangents: Vec<f64>,
    /// How it is played.
    pub playback: Playback,
}

impl Curve {
    /// Samples of a motion.
    #[must_use]
    pub fn samples(times: impl Into<Arc<[Time]>>, numbers: Vec<f64>) -> Self {
        Self { times: times.into(), numbers, tangents: Vec::new(), playback: Playback::Samples }
    }

    /// How many numbers each key has.
    #[must_use]
    #[inline]
    pub fn width(&self) -> usize {
        self.numbers.len() / self.times.len().max(1)
    }

    /// The numbers of one key.
    #[must_use]
    pub fn key(&self, index: usize) -> &[f64] {
        let width = self.width();
        &self.numbers[index * width..][..width]
    }

    /// Whether its keys would play the same as samples. Exporters often step a constant.
    pub(super) fn is_linear(&self) -> bool {
        let is_constant = || (1..self.times.len()).all(|key| self.key(key) == self.key(0));
        self.playback == Playback::Samples || (self.playback == Playback::Step && is_constant())
    }

    /// The same curve with only these keys, in this order.
    #[must_use]
    pub fn select(&self, indices: &[usize]) -> Self {
        let pick = |values: &[f64]| {
            let width = values.len() / self.times.len().max(1);
            indices.iter().flat_map(|index| &values[index * width..][..width]).copied().collect()
        };
        let times = indices.iter().map(|&index| self.times[index]).collect();
        Self {
            times,
            numbers: pick(&self.numbers),
            tangents: pick(&self.tangents),
            playback: self.playback,
        }
    }

    /// The value of a cubic curve between two keys, by the glTF 2.0 specification's appendix C.
    pub(super) fn hermite<const N: usize>(&self, [from, to]: [usize; 2], p: f64) -> [f64; N] {
        let seconds = crate::Stamp::seconds_since(self.times[to], self.times[from]);
        let rest = 1.0 - p;
        std::array::from_fn(|at| {
            let (start, end) = (self.numbers[from * N + at], self.numbers[to * N + at]);
            let (leaving, arriving) =
                (self.tangents[(2 * from + 1) * N + at], self.tangents[2 * to * N + at]);
            let values = rest * rest * (1.0 + 2.0 * p) * start + p * p * (3.0 - 2.0 * p) * end;
            values + seconds * p * rest * (rest * leaving - p * arriving)
        })
    }
}

/// A curve whose numbers spell rotations.
#[derive(Clone, Debug, PartialEq)]
pub struct RotationCurve {
    /// How they spell them.
    pub encoding: Encoding,
    /// The numbers.
    pub curve: Curve,
}

impl RotationCurve {
    /// Samples of a motion.
    #[must_use]
    pub fn samples(times: impl Into<Arc<[Time]>>, encoding: Encoding, numbers: Vec<f64>) -> Self {
        Self { encoding, curve: Curve::samples(times, numbers) }
    }

    /// The pose at every key, with NaN components where a key is no rotation.
    pub(crate) fn poses(&self) -> Vec<Rotation> {
        let mut poses = vec![Rotation::identity(); self.curve.times.len()];
        // Callers find the keys that failed by their NaN.
        self.encoding.decode_all(&self.curve.numbers, &mut poses).ok();
        poses
    }

    /// Whether it holds Euler angles that are mixed as typed.
    #[must_use]
    pub fn is_euler_keys(&self) -> bool {
        self.curve.playback == Playback::Keys && self.encoding.as_euler().is_some()
    }
}
