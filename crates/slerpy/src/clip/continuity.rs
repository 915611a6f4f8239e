//! Spelling a sequence of poses so that the numbers do not jump where the pose does not.

use bytemuck::cast_slice_mut;

use crate::formula::euler::nearest_turn;
use crate::formula::{Quat, Vec3};
use crate::{AngleUnit, Encoding, Euler};

/// Following a larger angle by whole turns would round away the poses after it.
const LARGEST_ANGLE: f64 = 1e9;

/// Respells successive keys to follow on from one another, without moving any pose.
///
/// It remembers the last key, so a long sequence can be given in pieces.
///
/// ```
/// use slerpy::{AngleUnit::Degrees, Continuity, Encoding, EulerOrder::IntrinsicZyx};
///
/// let mut angles = [179.0, 0.0, 0.0, -179.0, 0.0, 0.0];
/// Continuity::new(Encoding::euler(IntrinsicZyx, Degrees)).extend(&mut angles);
/// assert_eq!(angles, [179.0, 0.0, 0.0, 181.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Continuity {
    encoding: Encoding,
    /// Whether a person or a program chose these numbers, so that only true flips may be changed.
    respects_source: bool,
    /// The last key written. Euler angles are in their order's own sequence.
    last: Option<[f64; 4]>,
    /// Whether the last Euler key was written as the twin of the one given.
    on_twin: bool,
    /// The whole turns last added to each Euler angle, which nearly always suit the next key too.
    wound: [f64; 3],
}

impl Continuity {
    /// For numbers fresh from [`Encoding::encode_all`], where any equivalent spelling is as good.
    #[must_use]
    pub fn new(encoding: Encoding) -> Self {
        // Adding -0 changes no number's bits.
        Self { encoding, respects_source: false, last: None, on_twin: false, wound: [-0.0; 3] }
    }

    /// For a file's own numbers, which stay bit for bit unless they jump.
    #[must_use]
    pub fn repairing(encoding: Encoding) -> Self {
        Self { respects_source: true, ..Self::new(encoding) }
    }

    /// Respells keys listed end to end. Those that hold NaN, or angles of 1e9 or more, are
    /// passed over.
    pub fn extend(&mut self, numbers: &mut [f64]) {
        match self.encoding {
            Encoding::Euler(layout) => {
                // Reordering is done apart, so that it is not in the chain from each key to the next.
                let is_reordered = layout.write([1.0, 2.0, 3.0]) != [1.0, 2.0, 3.0];
                for run in cast_slice_mut::<_, [f64; 3]>(numbers).chunks_mut(256) {
                    if is_reordered {
                        run.iter_mut().for_each(|key| *key = layout.read(*key).angles);
                    }
                    self.each(run.as_flattened_mut(), |state, angles| {
                        state.follow_euler(Euler::new(angles, layout.order, layout.unit))
                    });
                    if is_reordered {
                        run.iter_mut().for_each(|key| *key = layout.write(*key));
                    }
                }
            }
            Encoding::Quaternion(_) => self.each(numbers, Self::follow_quaternion),
            Encoding::Rotvec(unit) => {
                self.each(numbers, |state, key| state.follow_rotvec(unit, key))
            }
            Encoding::AxisAngle(unit) => {
                self.each(numbers, |state, key| state.follow_axis_angle(unit, key))
            }
            Encoding::Matrix(_) => {}
        }
    }

    #[inline]
    fn each<const N: usize>(
        &mut self,
        numbers: &mut [f64],
        follow: impl Fn(&mut Self, [f64; N]) -> [f64; N],
    ) {
        let limit = if self.encoding.unit().is_some() { LARGEST_ANGLE } else { f64::INFINITY };
        for key in cast_slice_mut::<_, [f64; N]>(numbers) {
            if key.iter().map(|number| number.abs()).sum::<f64>() < limit {
                *key = follow(self, *key);
            }
        }
    }

    #[inline]
    fn follow_quaternion(&mut self, key: [f64; 4]) -> [f64; 4] {
        if key == [0.0; 4] {
            return key;
        }
        let opposed = self.last.is_some_and(|last| Quat::from(key).dot(last.into()) < 0.0);
        *self.last.insert(if opposed { key.map(|part| -part) } else { key })
    }

    fn follow_rotvec(&mut self, unit: AngleUnit, key: [f64; 3]) -> [f64; 3] {
        let mut vector = Vec3::from(key);
        if let Some(last) = self.last.map(|last| Quat::from(last).vector())
            && (vector - last).length() > unit.half_turn()
        {
            let (axis, angle) = vector.direction_and_length();
            let axis = if angle == 0.0 { last.direction_and_length().0 } else { axis };
            let nearest = nearest_turn(angle, last.dot(axis), unit);
            vector = if nearest == angle { vector } else { axis * nearest };
        }
        self.last = Some(Quat::new(vector, 0.0).into());
        vector.into()
    }

    fn follow_axis_angle(&mut self, unit: AngleUnit, mut key: [f64; 4]) -> [f64; 4] {
        if let Some(last) = self.last.map(Quat::from) {
            let given = Quat::from(key);
            // No turn has any axis, so it keeps the one before.
            let axis = if given.w == 0.0 && !self.respects_source {
                last.vector()
            } else {
                given.vector()
            };
            let sign = if axis.dot(last.vector()) < 0.0 { -1.0 } else { 1.0 };
            key = Quat::new(axis * sign, nearest_turn(given.w * sign, last.w, unit)).into();
        }
        *self.last.insert(key)
    }

    #[inline(always)]
    fn follow_euler(&mut self, given: Euler) -> [f64; 3] {
        let mut chosen = given;
        if let Some([first, second, third, _]) = self.last {
            let last = Euler { angles: [first, second, third], ..given };
            let unwound = Vec3::from(if self.on_twin { given.twin() } else { given }.angles);
            chosen.angles = (unwound + self.wound.into()).into();
            if largest_step(last, chosen) > 0.25 * given.unit.turn() || is_locked(chosen) {
                chosen = self.after_jump(last, unwound);
            }
            if self.respects_source {
                for at in 0..3 {
                    chosen.angles[at] = tidied(chosen.angles[at], given.angles[at], given.unit);
                }
            }
        }
        self.last = Some([chosen.angles[0], chosen.angles[1], chosen.angles[2], 0.0]);
        chosen.angles
    }

    /// The triple that follows `last` at a wrap, a flip or lock.
    #[cold]
    fn after_jump(&mut self, last: Euler, unwound: Vec3<f64>) -> Euler {
        let behind: [f64; 3] = (Vec3::from(last.angles) - unwound).into();
        let unit = last.unit;
        self.wound = behind
            .map(|by| if by.abs() > unit.half_turn() { nearest_turn(0.0, by, unit) } else { -0.0 });
        let next = Euler { angles: (unwound + self.wound.into()).into(), ..last };
        if is_locked(next) && !self.respects_source {
            return shared_at_lock(last, next);
        }
        let better = better_triple(last, next, self.respects_source);
        self.on_twin ^= better.is_some() && !is_locked(next);
        better.unwrap_or(next)
    }
}

#[inline]
fn largest_step(from: Euler, to: Euler) -> f64 {
    (Vec3::from(to.angles) - from.angles.into()).largest_magnitude()
}

#[inline]
fn is_locked(euler: Euler) -> bool {
    let quarter = 0.25 * euler.unit.turn();
    let from_lock = (euler.angles[1] - if euler.order.repeats_axis() { 0.0 } else { quarter })
        * (0.5 / quarter);
    crate::formula::trig::round(from_lock).0 == from_lock
}

/// At lock only the sum or the difference of the outer angles counts, so its change is shared.
fn shared_at_lock(last: Euler, locked: Euler) -> Euler {
    let ([first, middle, third], unit) = (locked.angles, locked.unit);
    // The inner axis lies along the outer one or against it, which a small turn of each tells.
    let pose = |angles| Euler { angles, ..locked }.rotation().unwrap_or_default();
    let nudge = 0.125 * unit.turn();
    let sign = if pose([nudge, middle, 0.0]).angle_to(pose([0.0, middle, nudge])) < 0.5 {
        1.0
    } else {
        -1.0
    };
    let before = last.angles[0] + sign * last.angles[2];
    let half = 0.5 * (nearest_turn(first + sign * third, before, unit) - before);
    Euler { angles: [last.angles[0] + half, middle, last.angles[2] + sign * half], ..locked }
}

/// A triple for the pose of `next` that steps less from `last`, if an angle steps by over 90
/// degrees. With `only_flips`, the pose must also move by under 45.
#[inline]
pub(crate) fn better_triple(last: Euler, next: Euler, only_flips: bool) -> Option<Euler> {
    let step = largest_step(last, next);
    if step <= 0.25 * next.unit.turn() {
        return None;
    }
    if only_flips
        && last.rotation().ok()?.angle_to(next.rotation().ok()?) >= std::f64::consts::FRAC_PI_4
    {
        return None;
    }
    let unwrapped = next.unwrapped(last.angles);
    let other = if is_locked(next) {
        shared_at_lock(last, unwrapped)
    } else {
        next.twin().unwrapped(last.angles)
    };
    let best =
        if largest_step(last, other) < largest_step(last, unwrapped) { other } else { unwrapped };
    // The slack keeps rounding from choosing between equals, as when two angles step by 90 each way.
    (largest_step(last, best) < step * (1.0 - 1e-12)).then_some(best)
}

/// Removes the binary rounding that adding half turns leaves on a short decimal: 180.877, and not
/// 180.87700000000001.
#[inline]
fn tidied(angle: f64, given: f64, unit: AngleUnit) -> f64 {
    if angle == given || unit == AngleUnit::Radians {
        return angle;
    }
    let short = crate::formula::trig::round(angle * 1e9).0 / 1e9;
    if (short - angle).abs() <= f64::EPSILON * angle.abs().max(unit.turn()) { short } else { angle }
}
