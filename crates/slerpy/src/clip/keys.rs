//! Which keys of a curve can be played, and where it has dropouts.

use std::sync::Arc;

use super::{Clip, Clock, Keying, Playback};
use crate::{Stamp, Time};

/// The keys that have a value and advance in time. Of those with the same stamp, the last wins.
#[derive(Clone, Debug)]
pub struct Keys {
    times: Arc<[Time]>,
    /// Their indices in the curve, unless they are all of it.
    indices: Option<Vec<usize>>,
    /// How many keys lost to a later one with the same stamp.
    pub repeated: usize,
    /// The first key that is earlier than one before it, and the time that it falls back from.
    pub backward: Option<(usize, Time)>,
}

impl Keys {
    /// Picks among keys at `times`.
    #[must_use]
    pub fn new(times: &Arc<[Time]>, has_value: impl Fn(usize) -> bool) -> Self {
        let mut keys =
            Self { times: Arc::clone(times), indices: None, repeated: 0, backward: None };
        if times.is_sorted_by(|earlier, later| earlier < later) && (0..times.len()).all(&has_value)
        {
            return keys;
        }
        let mut indices: Vec<usize> = Vec::with_capacity(times.len());
        for index in (0..times.len()).filter(|&index| has_value(index)) {
            match indices.last_mut() {
                Some(last) if times[index] < times[*last] => {
                    keys.backward.get_or_insert((index, times[*last]));
                }
                Some(last) if times[index] == times[*last] => {
                    *last = index;
                    keys.repeated += 1;
                }
                _ => indices.push(index),
            }
        }
        Self {
            times: indices.iter().map(|&index| times[index]).collect(),
            indices: Some(indices),
            ..keys
        }
    }

    /// Picks among keys at `times` after putting them in order, so that none is backward.
    #[must_use]
    pub fn sorted(times: &Arc<[Time]>) -> Self {
        let keys = Self::new(times, |_| true);
        if keys.backward.is_none() {
            return keys;
        }
        let mut order: Vec<usize> = (0..times.len()).rev().collect();
        order.sort_by_key(|&key| times[key]);
        order.dedup_by_key(|key| times[*key]);
        Self {
            times: order.iter().map(|&key| times[key]).collect(),
            repeated: times.len() - order.len(),
            indices: Some(order),
            backward: None,
        }
    }

    /// Their times, which increase.
    #[must_use]
    pub fn times(&self) -> &Arc<[Time]> {
        &self.times
    }

    /// The index in the curve of one of these keys.
    #[must_use]
    #[inline]
    pub fn index(&self, key: usize) -> usize {
        self.indices.as_ref().map_or(key, |indices| indices[key])
    }

    /// The indices in the curve of both ends of a step. A lone key is both ends.
    #[must_use]
    #[inline]
    pub fn ends(&self, key: usize) -> [usize; 2] {
        [self.index(key), self.index((key + 1).min(self.times.len() - 1))]
    }

    /// Of one value per key of the curve, those of these keys.
    pub(crate) fn keep<V: Copy>(&self, values: Vec<V>) -> Vec<V> {
        match &self.indices {
            Some(indices) => indices.iter().map(|&index| values[index]).collect(),
            None => values,
        }
    }

    /// The median step in nanoseconds. Long curves are judged by an even sample of their steps.
    pub(crate) fn median_step(&self) -> Option<f64> {
        let stride = (self.times.len() / 100_000) | 1;
        let mut steps: Vec<f64> = self
            .times
            .windows(2)
            .step_by(stride)
            .map(|pair| pair[1].ticks_since(pair[0]))
            .collect();
        let middle = steps.len() / 2;
        (!steps.is_empty()).then(|| *steps.select_nth_unstable_by(middle, f64::total_cmp).1)
    }
}

/// Which steps are too long to interpolate across, because bridging them would invent motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gaps {
    /// In a log of at least 100 rows, those over both 0.25 s and 10 times the median step.
    #[default]
    Dropouts,
    /// Those over this many seconds, which may be infinite.
    Over(f64),
}

impl Gaps {
    /// The longest step, in seconds, that is not a gap in a curve of `clip` with this many rows.
    pub(crate) fn longest_step(
        self,
        clip: &Clip,
        keys: &Keys,
        rows: usize,
        playback: Playback,
    ) -> f64 {
        let is_log = clip.keying == Keying::Rows
            && clip.clock == Clock::Seconds
            && playback == Playback::Samples;
        match self {
            Self::Over(seconds) => seconds,
            Self::Dropouts if is_log && rows >= 100 => {
                keys.median_step().map_or(0.25, |median| (1e-8 * median).max(0.25))
            }
            Self::Dropouts => f64::INFINITY,
        }
    }
}

/// The times at which a curve's value is known.
#[derive(Clone, Debug)]
pub(crate) struct Coverage {
    /// The first and last keys, unless the curve holds them for ever.
    span: Option<[Time; 2]>,
    /// The keys that start a gap.
    pub gaps: Vec<usize>,
    times: Arc<[Time]>,
}

/// Why a curve has no value at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unknown {
    Outside,
    InGap,
}

impl Coverage {
    /// `keys` must not be empty.
    pub fn new(clip: &Clip, keys: &Keys, longest_step: f64) -> Self {
        let times = Arc::clone(keys.times());
        let longest = (longest_step * 1e9).round();
        let gaps = (1..times.len())
            .filter(|&end| times[end].ticks_since(times[end - 1]) > longest)
            .map(|end| end - 1)
            .collect();
        let span = (clip.keying == Keying::Rows).then(|| [times[0], times[times.len() - 1]]);
        Self { span, gaps, times }
    }

    /// Whether every curve of `clip` is known at every time, whatever its keys.
    pub fn is_total(clip: &Clip, gaps: Gaps) -> bool {
        clip.keying != Keying::Rows && gaps == Gaps::Dropouts
    }

    #[inline]
    pub fn unknown(&self, time: Time) -> Option<Unknown> {
        if self.span.is_some_and(|[first, last]| time < first || time > last) {
            return Some(Unknown::Outside);
        }
        let started = self.gaps.partition_point(|&gap| self.times[gap] < time);
        self.gaps[..started]
            .last()
            .is_some_and(|&gap| time < self.times[gap + 1])
            .then_some(Unknown::InGap)
    }

    pub fn is_gap(&self, key: usize) -> bool {
        self.gaps.binary_search(&key).is_ok()
    }
}
