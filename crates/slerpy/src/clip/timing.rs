//! A clip's times: evenly spaced ones, its dropouts, and how many there may be.

use super::{Clip, ClipError, ClipFault, Clock, Curve, Gaps, Keying, Player};
use crate::{Stamp, Time};

/// The most numbers in a result: 3.2 GB, or 50 million rows of a pose log.
const MOST_NUMBERS: usize = 400_000_000;

/// Refuses a result that is past the limit.
pub(super) fn check_limit(keys: f64, numbers_per_key: usize) -> Result<(), ClipFault> {
    let limit = MOST_NUMBERS / numbers_per_key.max(8);
    if keys <= limit as f64 { Ok(()) } else { Err(ClipFault::TooManyKeys { count: keys, limit }) }
}

/// Also refuses one that the system has no memory for. Asking costs a system call, so this is not
/// for a loop over keys.
pub(crate) fn check_size(keys: f64, numbers_per_key: usize) -> Result<(), ClipFault> {
    check_limit(keys, numbers_per_key)?;
    // The work needs up to half as much again as its result.
    let bytes = (keys as usize * numbers_per_key).saturating_mul(size_of::<f64>());
    if !crate::has_memory_for(bytes.saturating_add(bytes / 2)) {
        return Err(ClipFault::OutOfMemory { keys: keys as usize, bytes });
    }
    Ok(())
}

pub(crate) fn sort_distinct(times: &mut Vec<Time>) {
    times.sort();
    times.dedup();
}

impl Clip {
    pub(crate) fn require_seconds(&self) -> Result<(), ClipFault> {
        match self.clock {
            Clock::Seconds => Ok(()),
            Clock::UnknownUnit => Err(ClipFault::UnknownTimeUnit),
            Clock::Rows => Err(ClipFault::NoTimes),
        }
    }

    pub(crate) fn numbers_per_key(&self) -> usize {
        1 + self.curves().map(Curve::width).sum::<usize>()
    }

    /// Evenly spaced times from its first key to its last, each rounded on its own so that no
    /// error builds up.
    ///
    /// # Errors
    /// If it has no real times, the rate is not positive, or the result would be too large.
    pub fn times_at_rate(&self, per_second: f64) -> Result<Vec<Time>, ClipError> {
        self.times_over(self.span(), per_second)
    }

    /// As [`times_at_rate`](Self::times_at_rate), over another span than its own.
    ///
    /// # Errors
    /// As [`times_at_rate`](Self::times_at_rate).
    pub fn times_over(
        &self,
        span: Option<[Time; 2]>,
        per_second: f64,
    ) -> Result<Vec<Time>, ClipError> {
        self.require_seconds()?;
        if !(per_second > 0.0 && per_second <= 1e9) {
            return Err(ClipFault::BadRate.into());
        }
        let Some([first, last]) = span else { return Ok(Vec::new()) };
        let span = last.ticks_since(first);
        // An animation's times were rounded to f32 or to a few decimals, and it holds its last pose.
        let slack =
            if self.keying == Keying::Rows { 0.5 } else { 1000.0 + span * f64::from(f32::EPSILON) };
        let count = ((span + slack) * per_second / 1e9).floor() + 1.0;
        check_size(count, self.numbers_per_key())?;
        let at = |index: usize| {
            first.nanos().saturating_add((index as f64 * 1e9 / per_second).round() as i64)
        };
        Ok((0..count as usize).map(|index| Time::from_nanos(at(index))).collect())
    }

    /// Refuses times that all lie on one side of the clip. An animation would answer with the pose
    /// that it holds there, but they are surely on another clock.
    pub(crate) fn require_overlap(&self, other: Option<[Time; 2]>) -> Result<(), ClipFault> {
        match self.played_span().zip(other) {
            Some((own, other)) if own[1] < other[0] || other[1] < own[0] => {
                Err(ClipFault::NoOverlap(own, other))
            }
            _ => Ok(()),
        }
    }

    /// The most gaps that any one track has.
    #[must_use]
    pub fn dropouts(&self, gaps: Gaps) -> usize {
        let players = self.tracks().filter_map(|(_, track)| Player::new(track));
        players.map(|player| player.coverage(self, gaps).gaps.len()).max().unwrap_or(0)
    }
}
