//! Mending a clip.

use std::sync::Arc;

use super::check::unit_error;
use super::spikes;
use crate::clip::check_size;
use crate::{
    Clip, ClipError, ClipFault, Continuity, Curve, Encoding, Gaps, Keying, Keys, Node, Playback,
    Player, RotationCurve, Stamp, Time, VectorPlayer,
};

/// The repairs that alter motion or keys, none of which is made by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RepairOptions {
    /// Interpolate missing keys, and add keys across gaps at the usual spacing.
    pub fill_gaps: bool,
    /// Interpolate over runs of up to five stray keys.
    pub remove_spikes: bool,
    /// Sort the keys by time, and keep the last of those with the same stamp.
    pub fix_times: bool,
    /// Which steps are gaps.
    pub gaps: Gaps,
}

/// How many keys of one track each repair touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Spelled differently, to be continuous.
    pub respelled: usize,
    /// Brought to unit length, or made orthonormal.
    pub normalised: usize,
    /// Missing, and given a value.
    pub filled: usize,
    /// Stray, and given a new value.
    pub despiked: usize,
    /// Added across gaps.
    pub added: usize,
    /// Dropped for repeating a stamp.
    pub dropped: usize,
    /// Out of order in time.
    pub reordered: usize,
}

/// The most keys that are added across gaps.
const MOST_ADDED: usize = 10_000_000;

impl Clip {
    /// Makes Euler curves and quaternion signs continuous, and normalises, without moving any pose.
    ///
    /// Keys that need nothing keep their bits, so a second repair changes nothing. Authored Euler
    /// keys are never unwrapped. Returns what was done to each node.
    ///
    /// # Errors
    /// If filling the gaps would add over ten million keys.
    pub fn repair(&mut self, options: &RepairOptions) -> Result<Vec<Repairs>, ClipError> {
        let mut done = vec![Repairs::default(); self.nodes.len()];
        if options.fix_times {
            self.nodes.iter_mut().zip(&mut done).for_each(|(node, done)| fix_times(node, done));
        }
        let added = if options.fill_gaps { self.add_rows_in_gaps(options.gaps)? } else { 0 };
        for (node, done) in self.nodes.iter_mut().zip(&mut done) {
            if options.fill_gaps {
                node.vectors_mut().for_each(|(_, curve)| fill_vectors(curve));
            }
            let Some(track) = &mut node.rotation else { continue };
            if options.remove_spikes {
                done.despiked = remove_spikes(track, self.clock);
            }
            if options.fill_gaps {
                let poses = track.poses();
                let missing: Vec<usize> =
                    (0..poses.len()).filter(|&key| poses[key].is_nan()).collect();
                (done.added, done.filled) =
                    (added, interpolate_over(track, &missing).saturating_sub(added));
            }
            done.normalised = normalise(track);
            done.respelled = make_continuous(track);
        }
        Ok(done)
    }

    /// Gives every curve an empty key at each time that a dropout skipped.
    fn add_rows_in_gaps(&mut self, gaps: Gaps) -> Result<usize, ClipError> {
        let Some(times) = self.shared_times().filter(|_| self.keying == Keying::Rows).cloned()
        else {
            return Ok(0);
        };
        let keys = Keys::new(&times, |_| true);
        let playback =
            self.tracks().next().map_or(Playback::Samples, |(_, track)| track.curve.playback);
        let (longest, usual) = (
            gaps.longest_step(self, &keys, times.len(), playback),
            keys.median_step().unwrap_or(f64::INFINITY),
        );
        let pieces = |row: usize| match times.get(row + 1).map(|next| next.ticks_since(times[row]))
        {
            Some(step) if step > longest * 1e9 && keys.backward.is_none() => {
                (step / usual.min(longest * 1e9)).ceil()
            }
            _ => 1.0,
        };
        let count: f64 = (0..times.len()).map(|row| pieces(row) - 1.0).sum();
        if count > MOST_ADDED as f64 {
            return Err(ClipFault::TooManyKeys { count, limit: MOST_ADDED }.into());
        }
        // Each new key is held empty, as a pose, and filled in.
        check_size(count, 3 * self.numbers_per_key())?;
        let rows: Vec<(usize, usize)> = (0..times.len())
            .flat_map(|row| (0..pieces(row) as usize).map(move |piece| (row, piece)))
            .collect();
        let time_of = |&(row, piece): &(usize, usize)| {
            if piece == 0 {
                times[row]
            } else {
                times[row].toward(times[row + 1], piece as f64 / pieces(row))
            }
        };
        let new_times: Arc<[Time]> = rows.iter().map(time_of).collect();
        for curve in self.nodes.iter_mut().flat_map(Node::curves_mut) {
            let numbers = rows.iter().flat_map(|&(row, piece)| {
                curve.key(row).iter().map(move |&number| if piece == 0 { number } else { f64::NAN })
            });
            *curve = Curve {
                playback: curve.playback,
                ..Curve::samples(Arc::clone(&new_times), numbers.collect())
            };
        }
        Ok(count as usize)
    }
}

fn fix_times(node: &mut Node, done: &mut Repairs) {
    for curve in node
        .curves_mut()
        .filter(|curve| !curve.times.is_sorted_by(|earlier, later| earlier < later))
    {
        let (times, keys) = (&curve.times, Keys::sorted(&curve.times));
        let order: Vec<usize> = (0..keys.times().len()).map(|key| keys.index(key)).collect();
        done.dropped = done.dropped.max(keys.repeated);
        done.reordered =
            done.reordered.max(times.windows(2).filter(|pair| pair[1] < pair[0]).count());
        *curve = curve.select(&order);
    }
}

fn fill_vectors(curve: &mut Curve) {
    if curve.numbers.iter().any(|number| !number.is_finite())
        && let Some(player) = VectorPlayer::new(curve.clone())
    {
        let filled = player.values(&curve.times).into_flattened();
        curve
            .numbers
            .iter_mut()
            .zip(filled)
            .filter(|(number, _)| !number.is_finite())
            .for_each(|(number, value)| *number = value);
    }
}

fn remove_spikes(track: &mut RotationCurve, clock: crate::Clock) -> usize {
    let Some(player) = Player::new(track) else { return 0 };
    let jumps = spikes::jumps(&player, &spikes::step_angles(&player), clock);
    let mut strays: Vec<usize> = jumps
        .into_iter()
        .filter_map(|jump| jump.strays)
        .flatten()
        .map(|key| player.keys().index(key))
        .collect();
    strays.sort_unstable();
    strays.dedup();
    interpolate_over(track, &strays)
}

/// Gives `keys` the poses that the other keys imply, spelled like their neighbours. Returns how many.
fn interpolate_over(track: &mut RotationCurve, keys: &[usize]) -> usize {
    let (width, mut others) = (track.encoding.width(), track.clone());
    keys.iter().for_each(|key| others.curve.numbers[key * width..][..width].fill(f64::NAN));
    let Some(player) = Player::new(&others).filter(|_| !keys.is_empty()) else { return 0 };
    let times: Vec<Time> = keys.iter().map(|&key| track.curve.times[key]).collect();
    let mixed = track
        .is_euler_keys()
        .then(|| VectorPlayer::new(others.curve))
        .flatten()
        .map(|angles| angles.values(&times));
    let first_good = player.keys().index(0);
    for (at, (&key, pose)) in keys.iter().zip(player.poses(&times)).enumerate() {
        let neighbour = if key < first_good { first_good } else { key - 1 };
        let mut pair = [track.curve.key(neighbour), &track.encoding.encode(pose)].concat();
        Continuity::new(track.encoding).extend(&mut pair);
        let numbers = mixed.as_ref().map_or(&pair[width..], |mixed| &mixed[at]);
        track.curve.numbers[key * width..][..width].copy_from_slice(numbers);
    }
    keys.len()
}

fn normalise(track: &mut RotationCurve) -> usize {
    let (encoding, width) = (track.encoding, track.encoding.width());
    let mut count = 0;
    for (key, numbers) in track.curve.numbers.chunks_mut(width).enumerate() {
        if let Some(Ok(pose)) = unit_error(&encoding, numbers).map(|_| encoding.decode(numbers)) {
            let unit = encoding.encode(pose);
            let length: f64 = numbers.iter().zip(&unit).map(|(given, unit)| given * unit).sum();
            scale_tangents(&mut track.curve.tangents, key, length.recip());
            numbers.copy_from_slice(&unit);
            count += 1;
        }
    }
    count
}

fn make_continuous(track: &mut RotationCurve) -> usize {
    if track.is_euler_keys() || track.curve.playback == Playback::Step {
        return 0;
    }
    let (before, width) = (track.curve.numbers.clone(), track.encoding.width());
    Continuity::repairing(track.encoding).extend(&mut track.curve.numbers);
    let mut count = 0;
    for (key, (old, new)) in before.chunks(width).zip(track.curve.numbers.chunks(width)).enumerate()
    {
        if old.iter().zip(new).any(|(old, new)| old != new && !old.is_nan()) {
            if matches!(track.encoding, Encoding::Quaternion(_)) {
                scale_tangents(&mut track.curve.tangents, key, -1.0);
            }
            count += 1;
        }
    }
    count
}

/// Keeps a cubic curve's tangents consistent with a quaternion that was multiplied by `factor`.
fn scale_tangents(tangents: &mut [f64], key: usize, factor: f64) {
    tangents.get_mut(8 * key..8 * key + 8).into_iter().flatten().for_each(|part| *part *= factor);
}
