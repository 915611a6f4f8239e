//! Signs that Euler angles are not what they are being read as.

use std::f64::consts::{PI, TAU};

use crate::AngleUnit;

/// What some Euler angles look like instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AngleDoubt {
    /// Authored keys: an angle steps by over a half turn, to or from well outside one turn, where no
    /// wrapping would have put it.
    Keys,
    /// Degrees: read as radians, they start outside one turn, or two of the three leave it.
    Degrees,
    /// Radians: read as degrees, none has passed 2π, and one creeps up to where radians wrap and
    /// then jumps by about 2π.
    Radians,
}

/// How near to its wrap, in radians, an angle must be on both sides of it.
const NEAR_WRAP: f64 = 0.3;

/// Watches the rows of a log go by, in as many pieces as they come in.
///
/// ```
/// use slerpy::{AngleDoubt, AngleUnit::Degrees, AngleWatch};
///
/// let mut watch = AngleWatch::new(Degrees, &[AngleDoubt::Keys]);
/// assert_eq!(watch.see(&[[0.0, 0.0, 179.0], [0.0, 0.0, -179.0]]), None);
/// assert_eq!(watch.see(&[[0.0, 0.0, 720.0]]), Some((0, AngleDoubt::Keys)));
/// ```
#[derive(Clone, Debug)]
pub struct AngleWatch {
    unit: AngleUnit,
    wanted: Vec<AngleDoubt>,
    /// The last two rows that had values, the later last. NaN stands for none.
    recent: [[f64; 3]; 2],
    largest: [f64; 3],
}

impl AngleWatch {
    /// For angles that are being read in `unit`, and of which only these doubts are open.
    #[must_use]
    pub fn new(unit: AngleUnit, doubts: &[AngleDoubt]) -> Self {
        let applies = |doubt: &AngleDoubt| match doubt {
            AngleDoubt::Keys => true,
            AngleDoubt::Degrees => unit == AngleUnit::Radians,
            AngleDoubt::Radians => unit == AngleUnit::Degrees,
        };
        let wanted = doubts.iter().copied().filter(applies).collect();
        Self { unit, wanted, recent: [[f64::NAN; 3]; 2], largest: [0.0; 3] }
    }

    /// The first of the next rows that raises a doubt, and the first of the doubts that it raises.
    pub fn see(&mut self, rows: &[[f64; 3]]) -> Option<(usize, AngleDoubt)> {
        for (index, row) in
            rows.iter().enumerate().filter(|(_, row)| row.iter().all(|angle| angle.is_finite()))
        {
            self.largest = [0, 1, 2].map(|slot| self.largest[slot].max(row[slot].abs()));
            if let Some(&doubt) = self.wanted.iter().find(|&&doubt| self.raises(doubt, row)) {
                return Some((index, doubt));
            }
            self.recent = [self.recent[1], *row];
        }
        None
    }

    #[inline]
    fn raises(&self, doubt: AngleDoubt, row: &[f64; 3]) -> bool {
        let [earlier, last] = self.recent;
        let outside = || {
            self.largest.iter().filter(|&&size| AngleUnit::Radians.is_beyond_a_turn(size)).count()
        };
        match doubt {
            AngleDoubt::Keys => last.iter().zip(row).any(|(before, after)| {
                (after - before).abs() > 0.501 * self.unit.turn()
                    && self.unit.is_beyond_a_turn(before.abs().max(after.abs()))
            }),
            AngleDoubt::Degrees => outside() >= if last[0].is_nan() { 1 } else { 2 },
            AngleDoubt::Radians => {
                outside() == 0
                    && (0..3).any(|slot| wraps_as_radians([earlier[slot], last[slot], row[slot]]))
            }
        }
    }
}

fn wraps_as_radians([earlier, before, after]: [f64; 3]) -> bool {
    let (creep, low, high) = ((before - earlier).abs(), before.min(after), before.max(after));
    let spans = |start: f64| {
        (-0.01..NEAR_WRAP).contains(&(low - start))
            && (-0.01..NEAR_WRAP).contains(&(start + TAU - high))
    };
    creep > 0.0 && creep < NEAR_WRAP && (spans(-PI) || spans(0.0))
}
