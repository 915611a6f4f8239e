//! Units of angle.

use std::f64::consts::{PI, TAU};
use std::fmt;

/// How angles are counted.
///
/// Pass angles in the unit that you have. Whole turns come off before any rounding, so 90 degrees
/// is an exact quarter turn, which no number of radians is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum AngleUnit {
    /// 2π to the turn.
    Radians,
    /// 360 to the turn.
    Degrees,
    /// 4096 to the turn, as in the PlayStation's geometry library.
    Fixed4096,
}

impl AngleUnit {
    /// One whole turn in this unit.
    #[must_use]
    #[inline(always)]
    pub const fn turn(self) -> f64 {
        match self {
            Self::Radians => TAU,
            Self::Degrees => 360.0,
            Self::Fixed4096 => 4096.0,
        }
    }

    /// Half a turn in this unit.
    #[must_use]
    #[inline(always)]
    pub const fn half_turn(self) -> f64 {
        0.5 * self.turn()
    }

    /// The size of this unit in radians.
    #[must_use]
    #[inline(always)]
    pub const fn radians(self) -> f64 {
        match self {
            Self::Radians => 1.0,
            Self::Degrees => PI / 180.0,
            Self::Fixed4096 => PI / 2048.0,
        }
    }

    /// Restates an angle given in this unit.
    #[must_use]
    #[inline]
    pub fn convert(self, angle: f64, to: Self) -> f64 {
        if self == to { angle } else { angle / self.turn() * to.turn() }
    }

    /// Whether an angle is clearly further than one turn from zero, where no wrapping would put it.
    #[must_use]
    #[inline]
    pub fn is_beyond_a_turn(self, angle: f64) -> bool {
        angle.abs() > 1.01 * self.turn()
    }

    /// `angle` moved by whole turns to within a half turn of `reference`.
    #[must_use]
    #[inline]
    pub fn nearest(self, angle: f64, reference: f64) -> f64 {
        crate::formula::euler::nearest_turn(angle, reference, self)
    }

    /// The word for this unit in a form: `rad`, `deg` or `fixed4096`.
    #[must_use]
    pub const fn word(self) -> &'static str {
        match self {
            Self::Radians => "rad",
            Self::Degrees => "deg",
            Self::Fixed4096 => "fixed4096",
        }
    }
}

impl fmt::Display for AngleUnit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Radians => "radians",
            Self::Degrees => "degrees",
            Self::Fixed4096 => "4096ths of a turn",
        })
    }
}
