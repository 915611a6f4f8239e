//! What a check can find.

use std::fmt;
use std::str::FromStr;

use super::GimbalPass;
use crate::{EulerOrder, Time, UnknownWord};

/// A kind of trouble.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingKind {
    /// The pose passes within the margin of gimbal lock.
    GimbalLock,
    /// An angle steps by over 90 degrees while the pose moves by under 45, and an equivalent
    /// triple would step less.
    EulerFlip,
    /// Neighbouring quaternions have a negative dot product.
    SignFlip,
    /// Neighbouring keys are within a degree of a half turn apart, so the direction is ambiguous.
    HalfTurn,
    /// The pose itself jumps, as in a tracking error.
    Spike,
    /// A quaternion is not of unit length, or a matrix is not orthonormal.
    NotUnit,
    /// A key is empty, or is no rotation.
    Missing,
    /// A stamp repeats or runs backward.
    Time,
    /// The log drops out.
    Gap,
}

impl FindingKind {
    /// Every kind.
    pub const ALL: [Self; 9] = [
        Self::GimbalLock,
        Self::EulerFlip,
        Self::SignFlip,
        Self::HalfTurn,
        Self::Spike,
        Self::NotUnit,
        Self::Missing,
        Self::Time,
        Self::Gap,
    ];

    /// Whether the file would play or compute wrongly. The other kinds are advice.
    #[must_use]
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::GimbalLock | Self::Spike | Self::Gap)
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "gimbal-lock",
            "euler-flip",
            "sign-flip",
            "half-turn",
            "spike",
            "not-unit",
            "missing",
            "time",
            "gap",
        ];
        formatter.pad(names[*self as usize])
    }
}

impl FromStr for FindingKind {
    type Err = UnknownWord;

    fn from_str(name: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find("kind of finding", name, Self::ALL)
    }
}

/// What removes a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// A plain repair.
    Repair,
    /// A repair that fills gaps.
    FillGaps,
    /// A repair that removes spikes.
    RemoveSpikes,
    /// A repair that sorts the keys by time.
    FixTimes,
    /// Converting to this order.
    Reorder(EulerOrder),
    /// Only whoever made the file can tell what was meant.
    AtSource,
}

/// One piece of trouble in one track. A run of keys with the same standing fault is one finding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The index of the track's node.
    pub node: usize,
    /// The index of the key at which it shows: the later key of a step, or the first of a run.
    pub key: usize,
    /// How many keys the run has.
    pub count: usize,
    /// When it happens. For gimbal lock this is the closest approach.
    pub time: Time,
    /// How bad it is, to pick the worst of a kind: radians, seconds, or a relative error.
    pub size: f64,
    /// It, in words.
    pub detail: String,
    /// The pass, for gimbal lock.
    pub pass: Option<GimbalPass>,
    /// What removes it.
    pub remedy: Remedy,
}

impl Finding {
    /// Of one key, and as yet with no words.
    pub(super) fn at(
        kind: FindingKind,
        node: usize,
        key: usize,
        time: Time,
        size: f64,
        remedy: Remedy,
    ) -> Self {
        Self { kind, node, key, count: 1, time, size, detail: String::new(), pass: None, remedy }
    }
}
