//! Curves that cost the same to draw however many keys they have.

use std::ops::Range;
use std::sync::Arc;

/// How many points of one level become two of the next.
const BLOCK: usize = 16;

/// Values at one or more increasing times, with ever coarser outlines that keep every peak.
#[derive(Clone, Debug)]
pub(super) struct Series {
    /// The first is every key.
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    times: Arc<[f64]>,
    values: Vec<f64>,
}

impl Level {
    fn within(&self, window: &Range<f64>) -> Range<usize> {
        self.times.partition_point(|&key| key < window.start)
            ..self.times.partition_point(|&key| key <= window.end)
    }

    /// The lowest and the highest point of each block, in order of time. Blocks start at multiples
    /// of their size, so that a curve keeps its shape as it slides by.
    fn extremes(&self, points: Range<usize>, size: usize) -> impl Iterator<Item = (f64, f64)> {
        let blocks = (points.start / size..points.end.div_ceil(size)).map(move |block| {
            (block * size).max(points.start)..((block + 1) * size).min(points.end)
        });
        let of_block = |block: Range<usize>| {
            let (mut low, mut high) = (block.start, block.start);
            for at in block {
                low = if self.values[at] < self.values[low] { at } else { low };
                high = if self.values[at] > self.values[high] { at } else { high };
            }
            [Some(low.min(high)), (low != high).then_some(low.max(high))]
        };
        let blocks = blocks.filter(|block| !block.is_empty());
        blocks.flat_map(of_block).flatten().map(|at| (self.times[at], self.values[at]))
    }
}

impl Series {
    pub fn new(times: Arc<[f64]>, values: Vec<f64>) -> Self {
        let coarser = |finer: &Level| {
            (finer.values.len() > 256).then(|| {
                let (times, values): (Vec<_>, _) =
                    finer.extremes(0..finer.values.len(), BLOCK).unzip();
                Level { times: times.into(), values }
            })
        };
        Self { levels: std::iter::successors(Some(Level { times, values }), coarser).collect() }
    }

    /// About `most` points at most, from one edge of `window` to the other.
    pub fn outline(&self, window: &Range<f64>, most: usize) -> Vec<(f64, f64)> {
        let is_short = |level: &&Level| level.within(window).len() <= most * BLOCK / 2;
        let level =
            self.levels.iter().find(is_short).unwrap_or(&self.levels[self.levels.len() - 1]);
        let points = level.within(window);
        let size = if points.len() <= most { 1 } else { (2 * points.len()).div_ceil(most.max(1)) };
        let [start, end] = [window.start, window.end].map(|time| [(time, self.at(time))]);
        start.into_iter().chain(level.extremes(points, size)).chain(end).collect()
    }

    /// The time and value of the last key that is not after `time`, or else of the first.
    pub fn key_before(&self, time: f64) -> (f64, f64) {
        let Level { times, values } = &self.levels[0];
        let key = times.partition_point(|&key| key <= time).saturating_sub(1);
        (times[key], values[key])
    }

    /// The value on the straight line between keys, or else at the nearest key.
    pub fn at(&self, time: f64) -> f64 {
        let Level { times, values } = &self.levels[0];
        let next = times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(times.len() - 1));
        let share = if from == to { 0.0 } else { (time - times[from]) / (times[to] - times[from]) };
        slerpy::mix(values[from], values[to], share)
    }
}
