//! Choosing the times of keys so that another kind of playback stays within a bound.
//!
//! The motion is first sampled so densely that the output follows it to an eighth of the bound.
//! Those samples are then thinned (Douglas and Peucker) to three quarters of it.

use bytemuck::cast_slice;

use super::keys::Coverage;
use super::sample::spell;
use super::timing::{check_limit, check_size, sort_distinct};
use super::{Clip, ClipError, Curve, Gaps, Playback, Player, RotationCurve, VectorPlayer};
use crate::formula::Vec3;
use crate::{Conversion, Method, Rotation, Stamp, Time, batch};

/// The most that one dense step may turn, so that no whole turn can hide inside it.
const DENSE_STEP: f64 = 20_f64.to_radians();

/// The most that one kept step may turn, well short of where its direction becomes ambiguous.
/// It is no multiple of the dense step, which would leave the choice of keys to rounding.
const LONGEST_STEP: f64 = 121_f64.to_radians();

/// In radians. Beyond it, `f64` resolves an angle too coarsely for the finest bounds.
const LARGEST_ANGLE: f64 = 1e9;

/// About how many numbers are held for each dense key of each track.
const NUMBERS_PER_DENSE_KEY: usize = 32;

/// How long before a held value changes that it gets a last key, in nanoseconds.
const HOLD_UNTIL: i64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub tolerance: f64,
    pub drops_keys: bool,
    pub gaps: Gaps,
}

/// One track as it is played, and as its output will be.
pub(super) struct Motion<'a> {
    source: &'a RotationCurve,
    pub player: Player,
    conversion: &'a Conversion,
    coverage: Coverage,
    pub output: Playback,
}

impl<'a> Motion<'a> {
    pub fn new(
        clip: &Clip,
        source: &'a RotationCurve,
        player: Player,
        conversion: &'a Conversion,
        as_keys: bool,
        gaps: Gaps,
    ) -> Self {
        let is_keys =
            conversion.to.encoding.as_euler().is_some() && (as_keys || source.is_euler_keys());
        let coverage = player.coverage(clip, gaps);
        Self {
            source,
            player,
            conversion,
            coverage,
            output: if is_keys { Playback::Keys } else { Playback::Samples },
        }
    }

    /// Its keys, and enough times between them that no step turns by more than [`DENSE_STEP`].
    fn starting_times(&self, out: &mut Vec<Time>) -> Result<(), ClipError> {
        let (keys, poses) = (self.player.keys(), self.player.key_poses());
        for (key, pair) in
            keys.times().windows(2).enumerate().filter(|(key, _)| !self.coverage.is_gap(*key))
        {
            let pieces = match (self.player.playback(), self.source.encoding.unit()) {
                (Playback::Keys, Some(unit)) => {
                    let [from, to] = keys.ends(key).map(|index| self.source.curve.key(index));
                    let swept = |(from, to): (&f64, &f64)| {
                        // Mixing so large an angle rounds it to noise, as if it spun all the way.
                        let size = from.abs().max(to.abs()) * unit.radians();
                        if size > LARGEST_ANGLE { size } else { (to - from).abs() * unit.radians() }
                    };
                    from.iter().zip(to).map(swept).sum::<f64>() / DENSE_STEP
                }
                (Playback::Cubic, _) => 16.0,
                (Playback::Step, _) => 0.0,
                _ => poses[key].angle_to(poses[key + 1]) / DENSE_STEP,
            };
            check_limit(out.len() as f64 + pieces, NUMBERS_PER_DENSE_KEY)?;
            let pieces = pieces.ceil();
            out.extend(
                (1..pieces as usize).map(|piece| pair[0].toward(pair[1], piece as f64 / pieces)),
            );
        }
        Ok(())
    }

    fn truth(&self, times: &[Time]) -> Vec<Rotation> {
        self.conversion.rotations(self.player.poses(times))
    }
}

/// One track at the dense times.
struct Dense<'a> {
    motion: &'a Motion<'a>,
    poses: Vec<Rotation>,
    /// The angles that would be written, if the output mixes them.
    angles: Vec<[f64; 3]>,
}

impl<'a> Dense<'a> {
    fn new(motion: &'a Motion<'a>, times: &[Time]) -> Result<Self, ClipError> {
        let mut angles = Vec::new();
        if let Some(layout) =
            motion.conversion.to.encoding.as_euler().filter(|_| motion.output == Playback::Keys)
        {
            let numbers = spell(motion.source, &motion.player, None, motion.conversion, times)?;
            angles =
                cast_slice(&numbers).iter().map(|&listed| layout.read(listed).angles).collect();
        }
        Ok(Self { motion, poses: motion.truth(times), angles })
    }

    /// How far the output, played between the dense keys `from` and `to`, is from `truth` at `p`.
    fn errors(
        &self,
        from: std::ops::Range<usize>,
        to: std::ops::Range<usize>,
        p: &[f64],
        truth: &[Rotation],
        worst: &mut [f64],
    ) {
        let (mut played, mut errors) = (truth.to_vec(), vec![0.0; truth.len()]);
        match self.motion.conversion.to.encoding.as_euler().filter(|_| !self.angles.is_empty()) {
            Some(layout) => batch::mix_euler(
                &self.angles[from],
                &self.angles[to],
                p,
                layout.order,
                layout.unit,
                &mut played,
            ),
            None => batch::slerp(&self.poses[from], &self.poses[to], p, &mut played),
        }
        batch::angle_between(&played, truth, &mut errors);
        worst.iter_mut().zip(errors).for_each(|(worst, error)| *worst = worst.max(error));
    }

    /// Whether a single step between two dense keys would be misread, however well it fits.
    fn is_too_long(&self, from: usize, to: usize) -> bool {
        match self.motion.conversion.to.encoding.unit().filter(|_| !self.angles.is_empty()) {
            Some(_)
                if self.motion.conversion.only_relabels() && self.motion.source.is_euler_keys() =>
            {
                false
            }
            // Steps of at most a quarter turn keep the choice among equivalent triples as it was.
            Some(unit) => {
                (Vec3::from(self.angles[to]) - self.angles[from].into()).largest_magnitude()
                    > 0.25 * unit.turn()
            }
            None => self.poses[from].angle_to(self.poses[to]) > LONGEST_STEP,
        }
    }
}

/// The times at which to key `motions` and `vectors` together.
pub(super) fn choose_times(
    motions: &[Motion],
    vectors: &[&Curve],
    bound: Bound,
) -> Result<Vec<Time>, ClipError> {
    let mut required = Vec::new();
    let mut times = Vec::new();
    for motion in motions {
        let keys = motion.player.keys().times();
        times.extend(keys.iter());
        required.extend(motion.coverage.gaps.iter().flat_map(|&gap| [keys[gap], keys[gap + 1]]));
        required.extend([keys[0], keys[keys.len() - 1]]);
        motion.starting_times(&mut times)?;
    }
    for curve in motions.iter().map(|motion| &motion.source.curve).chain(vectors.iter().copied()) {
        if !bound.drops_keys {
            required.extend(curve.times.iter());
        }
        if curve.playback == Playback::Step {
            let changes = curve
                .times
                .windows(2)
                .filter(|pair| pair[1].ticks_since(pair[0]) > HOLD_UNTIL as f64);
            required.extend(
                changes.flat_map(|pair| [Time::from_nanos(pair[1].nanos() - HOLD_UNTIL), pair[1]]),
            );
        }
    }
    for &curve in vectors {
        required.extend(times_of_vectors(curve, bound));
    }
    sort_distinct(&mut required);
    times.extend(&required);
    sort_distinct(&mut times);

    let dense = densify(motions, &mut times, bound.tolerance / 8.0)?;
    let mut kept: Vec<usize> =
        required.iter().filter_map(|time| times.binary_search(time).ok()).collect();
    let fixed = kept.clone();
    let worst_between =
        |from: usize, to: usize| worst_between(&dense, &times, from, to, 0.75 * bound.tolerance);
    let mut open: Vec<[usize; 2]> = kept.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    while let Some([from, to]) = open.pop() {
        if let Some(worst) = worst_between(from, to) {
            kept.push(worst);
            open.extend([[from, worst], [worst, to]]);
        }
    }
    kept.sort_unstable();

    // A key that an early split needed may have been made needless by later ones.
    let mut needed: Vec<usize> = Vec::with_capacity(kept.len());
    for (at, &key) in kept.iter().enumerate() {
        let neighbours =
            needed.last().zip(kept.get(at + 1)).filter(|_| fixed.binary_search(&key).is_err());
        if neighbours.is_none_or(|(&before, &after)| worst_between(before, after).is_some()) {
            needed.push(key);
        }
    }
    Ok(needed.into_iter().map(|key| times[key]).collect())
}

/// Halves every step whose middle the output would miss by more than `tolerance`.
fn densify<'a>(
    motions: &'a [Motion<'a>],
    times: &mut Vec<Time>,
    tolerance: f64,
) -> Result<Vec<Dense<'a>>, ClipError> {
    loop {
        check_size(times.len() as f64, NUMBERS_PER_DENSE_KEY * motions.len())?;
        let dense = motions
            .iter()
            .map(|motion| Dense::new(motion, times))
            .collect::<Result<Vec<_>, _>>()?;
        let steps = times.len().saturating_sub(1);
        let mut worst = vec![0.0; steps];
        // Off centre too, because an S-shaped error is zero in the middle.
        for p in [0.5, 0.25, 0.75] {
            let probes: Vec<Time> =
                times.windows(2).map(|pair| pair[0].toward(pair[1], p)).collect();
            // A probe is rounded to a nanosecond, in which a fast spin moves by over the tolerance.
            let rounded = |(pair, probe): (&[Time], &Time)| {
                probe.ticks_since(pair[0]) / pair[1].ticks_since(pair[0])
            };
            let p: Vec<f64> = times.windows(2).zip(&probes).map(rounded).collect();
            for track in dense
                .iter()
                .filter(|track| track.motion.player.method() != Method::Step && steps > 0)
            {
                track.errors(0..steps, 1..steps + 1, &p, &track.motion.truth(&probes), &mut worst);
            }
        }
        let is_known = |time| motions.iter().any(|motion| motion.coverage.unknown(time).is_none());
        let middles: Vec<Time> = (times.windows(2).zip(worst))
            .filter(|(pair, error)| *error > tolerance && pair[1].ticks_since(pair[0]) >= 8.0)
            .map(|(pair, _)| pair[0].toward(pair[1], 0.5))
            .filter(|&middle| is_known(middle))
            .collect();
        if middles.is_empty() {
            return Ok(dense);
        }
        times.extend(middles);
        times.sort();
    }
}

/// The dense key at which to split a step from `from` to `to`, unless the step is good as it is.
fn worst_between(
    dense: &[Dense],
    times: &[Time],
    from: usize,
    to: usize,
    tolerance: f64,
) -> Option<usize> {
    if to - from < 2 {
        return None;
    }
    let middle = Some(from + (to - from) / 2);
    if dense.iter().any(|track| track.is_too_long(from, to)) {
        return middle;
    }
    let errors_at = |probes: &[Time], truth: &dyn Fn(&Dense) -> Vec<Rotation>| {
        let length = times[to].ticks_since(times[from]);
        let p: Vec<f64> =
            probes.iter().map(|time| time.ticks_since(times[from]) / length).collect();
        let mut errors = vec![0.0; p.len()];
        dense.iter().for_each(|track| {
            track.errors(from..from + 1, to..to + 1, &p, &truth(track), &mut errors)
        });
        errors
    };
    let errors = errors_at(&times[from + 1..to], &|track| track.poses[from + 1..to].to_vec());
    // Counted coarsely, so that rounding, which differs between CPUs, does not choose among equals.
    let per_radian = 1000.0 / tolerance;
    let worst = (0..errors.len()).max_by_key(|&at| (errors[at] * per_radian + 0.5) as i64)?;
    if errors.iter().all(|&error| error <= tolerance) {
        // The step has a curve of its own, which the dense keys may be too few to show.
        let probes: Vec<Time> =
            (1..16).map(|at| times[from].toward(times[to], f64::from(at) / 16.0)).collect();
        let errors = errors_at(&probes, &|track| track.motion.truth(&probes));
        return middle.filter(|_| errors.iter().any(|&error| error > tolerance));
    }
    // Always splitting near an end would take quadratic time.
    let is_lopsided = errors.len() > 1024 && worst.min(errors.len() - worst) < errors.len() / 16;
    // A step that is off by a radian has gone round the wrong way, and its worst key means nothing.
    if is_lopsided || errors[worst] > 1.0 { middle } else { Some(from + 1 + worst) }
}

/// The times that a curve of vectors needs. A bound in degrees says nothing of how far a position
/// may move, so only keys in the middle of a straight, steady run can go.
fn times_of_vectors(curve: &Curve, bound: Bound) -> Vec<Time> {
    let times = &curve.times;
    if curve.playback == Playback::Cubic {
        // The chord of a curve that bends through an angle θ is off by about θ/8 of its length.
        let pieces = (0.5 / bound.tolerance).sqrt().ceil().min(256.0);
        let between = |pair: &[Time]| {
            let (start, end) = (pair[0], pair[1]);
            (1..pieces as usize).map(move |piece| start.toward(end, piece as f64 / pieces))
        };
        return times.windows(2).flat_map(between).chain(times.iter().copied()).collect();
    }
    let values: &[[f64; 3]] = cast_slice(&curve.numbers);
    let is_steady = |at: usize| {
        let chord = Curve::samples(
            [times[at - 1], times[at + 1]],
            [values[at - 1], values[at + 1]].concat(),
        );
        VectorPlayer::new(chord).is_some_and(|chord| chord.value(times[at]) == values[at])
    };
    (0..times.len())
        .filter(|&at| at == 0 || at + 1 == times.len() || !is_steady(at))
        .map(|at| times[at])
        .collect()
}
