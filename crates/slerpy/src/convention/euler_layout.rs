//! Euler angles in a program's own slots, signs and ranges.

use crate::{AngleUnit, Euler, EulerOrder};

/// Which of the many triples for one pose a program returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AngleRange {
    /// As [`Rotation::to_euler`](crate::Rotation::to_euler).
    Usual,
    /// The usual triple in 0..360, but for values within 1e-4 radians below zero (Unity).
    Positive,
    /// The triple with the smaller sum of magnitudes (Blender).
    Smallest,
    /// The triple whose first angle lies in 0..180 (Eigen 3.4).
    FirstPositive,
    /// The usual triple, but a pure turn about the middle axis is given as such (Godot).
    PureMiddle,
}

/// Euler angles as a program lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EulerLayout {
    /// The turns.
    pub order: EulerOrder,
    /// Their unit.
    pub unit: AngleUnit,
    /// For each number listed, which of the order's turns it is.
    pub(super) turns: [usize; 3],
    /// For each number listed, whether it counts the other way round.
    pub(super) negated: [bool; 3],
    pub(super) names: [&'static str; 3],
    pub(super) range: AngleRange,
}

impl EulerLayout {
    /// The angles listed as the order names them.
    #[must_use]
    pub const fn plain(order: EulerOrder, unit: AngleUnit) -> Self {
        let [first, second, third] = order.axes();
        let names = if order.repeats_axis() {
            [["x1", "y1", "z1"][first.index()], second.name(), ["x2", "y2", "z2"][third.index()]]
        } else {
            [first.name(), second.name(), third.name()]
        };
        Self { order, unit, turns: [0, 1, 2], negated: [false; 3], names, range: AngleRange::Usual }
    }

    /// The angles listed as x, y, z, whichever of three different axes turns first.
    pub(super) const fn by_axis(order: EulerOrder, unit: AngleUnit) -> Self {
        let (axes, mut turns) = (order.axes(), [0; 3]);
        (turns[axes[1].index()], turns[axes[2].index()]) = (1, 2);
        Self { turns, names: ["x", "y", "z"], ..Self::plain(order, unit) }
    }

    /// Which triple is returned for a pose.
    #[must_use]
    pub fn range(&self) -> AngleRange {
        self.range
    }

    /// Listed numbers as angles in the order's own sequence.
    #[must_use]
    #[inline]
    pub fn read(&self, numbers: [f64; 3]) -> Euler {
        let mut angles = [0.0; 3];
        for slot in 0..3 {
            angles[self.turns[slot]] =
                if self.negated[slot] { -numbers[slot] } else { numbers[slot] };
        }
        Euler::new(angles, self.order, self.unit)
    }

    /// Angles in the order's own sequence and unit, as listed numbers.
    #[must_use]
    #[inline]
    pub fn write(&self, angles: [f64; 3]) -> [f64; 3] {
        let listed = |slot: usize| {
            if self.negated[slot] { -angles[self.turns[slot]] } else { angles[self.turns[slot]] }
        };
        [listed(0), listed(1), listed(2)]
    }

    /// The numbers that the program would return, from the principal angles.
    pub(super) fn returned(&self, principal: [f64; 3]) -> [f64; 3] {
        let twin =
            || Euler::new(principal, self.order, self.unit).twin().unwrapped([0.0; 3]).angles;
        let size = |angles: [f64; 3]| angles.iter().map(|angle| angle.abs()).sum::<f64>();
        let is_half_turn =
            |angle: f64| (angle.abs() - self.unit.half_turn()).abs() * self.unit.radians() < 1e-14;
        self.write(match self.range {
            AngleRange::Positive => principal.map(|angle| {
                if angle * self.unit.radians() < -1e-4 { angle + self.unit.turn() } else { angle }
            }),
            AngleRange::Smallest if size(twin()) < size(principal) => twin(),
            AngleRange::FirstPositive if principal[0] < 0.0 => twin(),
            AngleRange::PureMiddle if is_half_turn(principal[0]) && is_half_turn(principal[2]) => {
                twin()
            }
            _ => principal,
        })
    }

    pub(crate) fn is_relisted(&self) -> bool {
        self.turns != [0, 1, 2] || self.negated != [false; 3]
    }

    /// The product of turns, such as `Rz(yaw) Ry(-pitch) Rx(-roll)`. The rightmost acts first.
    #[must_use]
    pub fn product(&self) -> String {
        let mut factors = [const { String::new() }; 3];
        for slot in 0..3 {
            let (turn, sign) = (self.turns[slot], if self.negated[slot] { "-" } else { "" });
            factors[turn] = format!("R{}({sign}{})", self.order.axes()[turn], self.names[slot]);
        }
        if self.order.is_extrinsic() {
            factors.reverse();
        }
        factors.join(" ")
    }
}
