//! How good a path is.

use crate::{Method, Path, Real, Rotation, batch};

/// What a path does between its ends. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathMeasures {
    /// The length of the path.
    pub travel: f64,
    /// The largest angle to the axis method at the same `p`.
    pub deviation: f64,
    /// Peak speed over mean speed: 1 if steady or still, and infinite if the pose jumps.
    pub speed_ratio: f64,
    /// The least gimbal margin on the way, in the path's Euler order.
    pub least_margin: f64,
    /// The `p` at which the margin is least.
    pub least_margin_at: f64,
}

/// The longest chord, in radians, that stands for its arc. The length is then good to 1e-7 of itself.
const CHORD: f64 = 2e-3;

/// A chord that stays long over so little of `p` is a jump.
const INSTANT: f64 = 1e-12;

/// Enough for 40 whole turns at [`CHORD`]. Beyond 10,000 or so, whole turns hide between samples.
const MOST_STEPS: usize = 1 << 17;

impl<T: Real> Path<T> {
    /// Measures the path, in `f64`, by dense sampling refined around each extreme.
    #[must_use]
    pub fn measure(&self) -> PathMeasures {
        measure(&self.widened())
    }

    /// Angular speed in radians per unit of `p`, averaged over each of `count` equal steps.
    #[must_use]
    pub fn speeds(&self, count: usize) -> Vec<f64> {
        let poses = self.widened().sample_evenly(count + 1);
        let chords = chords(&poses[..count], &poses[1..]);
        chords.into_iter().map(|chord| chord * count as f64).collect()
    }

    fn widened(&self) -> Path {
        let Self { method, poses, angles, order, unit, is_typed } = *self;
        Path {
            method,
            poses: poses.map(Rotation::cast),
            angles: angles.map(|end| end.map(T::to_f64)),
            order,
            unit,
            is_typed,
        }
    }
}

fn chords(from: &[Rotation], to: &[Rotation]) -> Vec<f64> {
    let mut chords = vec![0.0; from.len()];
    batch::angle_between(from, to, &mut chords);
    chords
}

fn measure(path: &Path) -> PathMeasures {
    let steps = step_count(path);
    let poses = path.sample_evenly(steps + 1);
    let (travel, peak_speed) = travel_and_peak_speed(path, &poses);

    let axis = path.with_method(Method::Axis);
    let mut values = vec![0.0; poses.len()];
    let mut deviation = 0.0;
    if path.method != Method::Axis {
        batch::angle_between(&poses, &axis.sample_evenly(steps + 1), &mut values);
        (_, deviation) = peak(&values, |p| path.at(p).angle_to(axis.at(p)));
    }

    batch::gimbal_margin(&poses, path.order, &mut values);
    values.iter_mut().for_each(|margin| *margin = -*margin);
    let (least_margin_at, negated) = peak(&values, |p| -path.at(p).gimbal_margin(path.order));

    // Rounding alone moves a pose by about 1e-16 a step, which is no motion.
    let still = travel < 1e-11;
    PathMeasures {
        travel: if still { poses[0].angle_to(poses[steps]) } else { travel },
        deviation,
        speed_ratio: if still { 1.0 } else { (peak_speed / travel).max(1.0) },
        least_margin: -negated,
        least_margin_at,
    }
}

fn step_count(path: &Path) -> usize {
    let [from, to] = path.angles;
    let swept: f64 = (0..3).map(|at| (to[at] - from[at]).abs() * path.unit.radians()).sum();
    let needed = if path.method == Method::Euler { (swept / CHORD) as usize } else { 0 };
    needed.clamp(2048, MOST_STEPS).next_power_of_two()
}

/// Adds up the steps between even `poses`, each halved until its chord can stand for its arc.
fn travel_and_peak_speed(path: &Path, poses: &[Rotation]) -> (f64, f64) {
    let steps = poses.len() - 1;
    let (mut from, mut to) = (poses[..steps].to_vec(), poses[1..].to_vec());
    let mut width = 1.0 / steps as f64;
    let mut starts: Vec<f64> = (0..steps).map(|step| step as f64 * width).collect();
    // Angles too large to round well give a path that jumps everywhere, so halving has a limit.
    let (mut travel, mut peak_speed, mut halvings) = (0.0, 0.0_f64, 0);
    while !starts.is_empty() {
        let (mut long, mut longest_kept) = (0, 0.0);
        for (step, chord) in chords(&from, &to).into_iter().enumerate() {
            let is_long = chord > CHORD && steps < MOST_STEPS;
            if is_long && width > INSTANT && halvings + long < MOST_STEPS {
                (starts[long], from[long], to[long]) = (starts[step], from[step], to[step]);
                long += 1;
            } else {
                travel += chord;
                if chord > longest_kept {
                    longest_kept = if is_long { f64::INFINITY } else { chord };
                }
            }
        }
        peak_speed = peak_speed.max(longest_kept / width);
        (width, halvings) = (0.5 * width, halvings + long);
        let middles: Vec<f64> = starts[..long].iter().map(|start| start + width).collect();
        let mut between = from[..long].to_vec();
        path.sample_into(&middles, &mut between);
        starts = [&starts[..long], &middles].concat();
        (from, to) = ([&from[..long], &between].concat(), [&between, &to[..long]].concat());
    }
    (travel, peak_speed)
}

/// Where on 0..1 a function is largest, and its value there, given even samples of it.
fn peak(samples: &[f64], function: impl Fn(f64) -> f64) -> (f64, f64) {
    let width = 1.0 / (samples.len() - 1) as f64;
    // The first of equals, beyond rounding, so that a flat function peaks at the start.
    let mut best = (0, samples[0]);
    for (at, &sample) in samples.iter().enumerate() {
        if sample > best.1 + 1e-14 {
            best = (at, sample);
        }
    }
    let sampled = (best.0 as f64 * width, best.1);
    let (mut low, mut high) = ((sampled.0 - width).max(0.0), (sampled.0 + width).min(1.0));
    while high - low > 1e-15 {
        let (left, right) = (low + 0.45 * (high - low), high - 0.45 * (high - low));
        if function(left) < function(right) {
            low = left;
        } else {
            high = right;
        }
    }
    let refined = (low, function(low));
    if refined.1 > sampled.1 + 1e-14 { refined } else { sampled }
}
