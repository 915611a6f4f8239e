//! Times for rows that have no stamps of their own.

use slerpy::Time;

use super::clock::{Spelling, TimeColumn};
use super::dates::has_date;
use super::rows::Rows;
use super::schema::Times;
use crate::{Error, Result, counted};

/// Packet counters have 16 bits, and start again from zero.
const COUNTS: i64 = 1 << 16;

fn at_rate(rate: f64, sample: f64) -> Time {
    Time::from_nanos((sample * 1e9 / rate).round() as i64)
}

/// How many samples lie from one value of a counter to a later one.
fn counted_step(from: i64, to: i64) -> i64 {
    let step = to.saturating_sub(from);
    if (1 - COUNTS..-COUNTS / 2).contains(&step) { step + COUNTS } else { step }
}

/// The clock of a table that is timed by a counter, whose first row is at time zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counter {
    rate: f64,
    first: i64,
}

impl Counter {
    /// What takes this table's times to those that the same counts have in `other`, unless they
    /// are the same already or the two count at different rates.
    pub fn shift_to(self, other: Self) -> Option<impl Fn(Time) -> Time> {
        let ahead = if self.first < other.first {
            counted_step(other.first, self.first)
        } else {
            counted_step(self.first, other.first).saturating_neg()
        };
        (ahead != 0 && self.rate == other.rate).then_some(move |time: Time| {
            // A row's time was rounded to a nanosecond, and must land on the other's exactly.
            let sample = time.seconds() * self.rate;
            let is_row = at_rate(self.rate, sample.round()) == time;
            at_rate(self.rate, if is_row { sample.round() } else { sample } + ahead as f64)
        })
    }
}

/// Gives consecutive rows their times, where those do not come from the rows' own stamps.
#[derive(Default)]
pub(super) struct Timer {
    pub rows: usize,
    pub counter: Option<Counter>,
    /// The counter's last value, and the samples since its first.
    counted: Option<(i64, i64)>,
    /// The last time of day, with the days before it.
    latest: Time,
}

impl Timer {
    pub fn times(&mut self, times: &Times, rows: &mut Rows) -> Result<Vec<Time>> {
        let range = self.rows..self.rows + rows.starts.len();
        self.rows = range.end;

        Ok(match times {
            Times::Column(column) => self.stamps(column, std::mem::take(&mut rows.stamps)),
            Times::None => range.map(|row| at_rate(1.0, row as f64)).collect(),
            Times::Rate(rate, None) => range.map(|row| at_rate(*rate, row as f64)).collect(),
            &Times::Rate(rate, Some(_)) => {
                let first = rows.stamps.first().map(|count| Counter { rate, first: count.nanos() });
                self.counter = self.counter.or(first);
                rows.stamps
                    .iter()
                    .map(|count| at_rate(rate, self.sample(count.nanos()) as f64))
                    .collect()
            }
            Times::Given(given) => {
                given.get(range).ok_or_else(|| self.mismatch(given.len(), "at least "))?.to_vec()
            }
        })
    }

    /// The next stamps of a column. A time of day that falls back by over twelve hours is on the next day.
    pub fn stamps(&mut self, column: &TimeColumn, mut stamps: Vec<Time>) -> Vec<Time> {
        const DAY: i64 = 86_400_000_000_000;
        if matches!(&column.spelling, Spelling::Pattern(pattern) if !has_date(pattern)) {
            for time in &mut stamps {
                let behind = self.latest.nanos().saturating_sub(time.nanos());
                let days = behind.saturating_add(DAY / 2).max(0) / DAY;
                self.latest = Time::from_nanos(time.nanos().saturating_add(days * DAY));
                *time = self.latest;
            }
        }
        stamps
    }

    fn sample(&mut self, count: i64) -> i64 {
        let (last, total) = self.counted.unwrap_or((count, 0));
        self.counted.insert((count, total.saturating_add(counted_step(last, count)))).1
    }

    pub fn finish(&self, times: &Times) -> Result<()> {
        match times {
            Times::Given(given) if given.len() != self.rows => Err(self.mismatch(given.len(), "")),
            _ => Ok(()),
        }
    }

    fn mismatch(&self, given: usize, bound: &str) -> Error {
        Error::new(format!(
            "it has {bound}{}, and the list has {}",
            counted(self.rows, "row"),
            counted(given, "time")
        ))
        .with_remedy("give one time for each row")
    }
}
