//! A table's times: which column has them, and how it spells them.

use slerpy::{Time, TimeError, TimeUnit};

use super::dates::{date_pattern, looks_like_date, parse_date, write_date};
use super::dialect::{Cell, Dialect};
use super::head::Head;
use super::names::Name;
use super::records::content;
use crate::{Error, ReadOptions, Result};

/// How a column spells its stamps.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Spelling {
    /// A number of units, with at least this many decimals.
    Number(TimeUnit, u32),
    /// By a `strftime` pattern. With no offset it is read as UTC, and with no date as 1970-01-01.
    Pattern(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TimeColumn {
    pub column: usize,
    pub spelling: Spelling,
    /// A second column that holds the nanoseconds, as in ROS headers.
    pub nanoseconds: Option<usize>,
    /// Whether the unit is known. If not, `spelling` has one that merely keeps the stamps apart.
    pub is_certain: bool,
    /// Whether the name and the numbers alone tell the unit.
    pub is_evident: bool,
}

const TIME_WORDS: &[&str] = &[
    "time",
    "timestamp",
    "timestamps",
    "stamp",
    "datetime",
    "elapsed",
    "epoch",
    "utc",
    "times",
    "zeit",
    "temps",
    "tiempo",
];
const TIME_NAMES: &[&str] = &["t", "ts", "date"];
const STEP_WORDS: &[&str] = &["delta", "step", "diff", "interval", "duration"];
/// What a time can be counted in, though none of our units is.
const OTHER_UNITS: &[&str] =
    &["min", "mins", "minutes", "h", "hr", "hours", "d", "days", "ticks", "frames", "samples"];

fn named_unit(name: &Name) -> Option<TimeUnit> {
    std::iter::once(&name.annotation)
        .chain(name.words.iter().rev())
        .find_map(|word| word.parse().ok())
}

/// Whether a column holds whole stamps, and not one half of a stamp that is split as ROS splits them.
pub(super) fn is_stamp(name: &Name) -> bool {
    name.has_any(TIME_WORDS) && !name.has_any(&["sec", "secs", "nsec", "nsecs", "nanosec"])
}

/// The column that is likeliest to hold the times.
pub(super) fn find_column(head: &Head, is_free: impl Fn(usize) -> bool) -> Option<usize> {
    let rank = |column: usize| {
        let name = &head.names[column];
        let is_short = name.words.split_first().is_some_and(|(first, rest)| {
            let is_unit = |word: &String| word.parse::<TimeUnit>().is_ok();
            (TIME_NAMES.contains(&first.as_str()) || (first.len() > 2 && is_unit(first)))
                && rest.iter().all(is_unit)
        });
        // ROS's own stamp says when a pose was true, and the bag's only when it was recorded.
        let best_first = [
            name.has_any(&["header"]) && name.has_any(&["stamp"]),
            name.has_any(TIME_WORDS),
            name.words.last().is_some_and(|word| word.ends_with("time")),
            is_short && !name.has_any(&["date"]),
            is_short,
        ];
        let rank = best_first.into_iter().position(|holds| holds)?;
        let numbers: Vec<f64> = head.numbers(&[column]).flatten().collect();
        let steps = |holds: fn(&f64, &f64) -> bool| {
            numbers.windows(2).filter(|pair| holds(&pair[0], &pair[1])).count()
        };
        let (rises, falls) = (steps(f64::lt), steps(f64::gt));
        let stalls = numbers.len() > 2 && rises <= 2 * falls;
        // A `T` is as often a temperature.
        let is_temperature = is_short
            && (name.annotation.contains(['°', '℃', '\u{fffd}'])
                || (numbers.len() > 2 && rises + falls == 0));
        (!name.has_any(STEP_WORDS) && !is_temperature).then_some((stalls, rank, column))
    };
    (0..head.names.len())
        .filter(|&column| is_free(column))
        .filter_map(rank)
        .min()
        .map(|(.., column)| column)
}

impl TimeColumn {
    /// Works out the spelling from the first rows. `layout_unit` is what the file's format fixes.
    pub fn new(
        head: &Head,
        column: usize,
        layout_unit: Option<TimeUnit>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let name = head.names.get(column).cloned().unwrap_or_default();
        let cells = head.column(column);
        let found = |spelling, is_certain, is_evident| Self {
            column,
            spelling,
            nanoseconds: None,
            is_certain,
            is_evident,
        };
        let is_dated = cells.clone().next().is_some_and(|cell| {
            looks_like_date(cell.as_bytes())
                && !matches!(head.dialect.cell(cell.as_bytes()), Cell::Number(_))
        });
        if is_dated || options.time_format.is_some() {
            let pattern = options.time_format.clone().map_or_else(|| date_pattern(cells), Ok)?;
            return Ok(found(Spelling::Pattern(pattern), true, true));
        }

        if let (Some(stated), Some(named), None) =
            (options.time_unit, named_unit(&name), &options.time_column)
            && stated != named
        {
            return Err(Error::new(format!("the column `{}` is in {named}, but --time-unit says {stated}", name.text))
                .with_remedy("leave --time-unit out, or overrule the header by naming the column with --time-column"));
        }

        let last_words = [Some(&name.annotation), name.words.last()];
        if let Some(unit) = last_words
            .into_iter()
            .flatten()
            .find(|word| OTHER_UNITS.contains(&word.as_str()))
            .filter(|_| options.time_unit.is_none())
        {
            return Err(Error::new(format!(
                "the column `{}` counts in {unit}, and times are read in s, ms, us or ns",
                name.text
            ))
            .with_remedy("convert it to seconds, or give --input-rate HZ"));
        }

        let plain: Vec<Vec<u8>> = cells
            .filter_map(|cell| head.dialect.plain_number(cell.as_bytes()))
            .filter(|cell| fast_float2::parse::<f64, _>(cell).is_ok())
            .collect();
        let numbers: Vec<f64> = plain
            .iter()
            .filter_map(|cell| fast_float2::parse(cell).ok())
            .filter(|number: &f64| number.is_finite())
            .collect();
        let decimals = |cell: &Vec<u8>| {
            cell.iter()
                .skip_while(|&&byte| byte != b'.')
                .skip(1)
                .take_while(|byte| byte.is_ascii_digit())
                .count()
        };
        let decimals = plain.iter().map(decimals).min().unwrap_or(0) as u32;
        let evident = named_unit(&name)
            .or_else(|| evident_unit(&numbers, plain.iter().any(|cell| cell.contains(&b'.'))));
        if options.time_unit.or(named_unit(&name)).or(layout_unit).is_none()
            && are_day_serials(&numbers)
        {
            let error = Error::new(format!(
                "stamps such as {} look like a spreadsheet's count of days",
                numbers[0]
            ));
            return Err(error.with_remedy(
                "format the column as a date and time before saving, or give --time-unit s",
            ));
        }
        let fits = |unit: &TimeUnit| {
            plain
                .first()
                .is_none_or(|first| Time::parse(first, *unit) != Err(TimeError::OutOfRange))
        };
        let unit = options.time_unit.or(named_unit(&name)).or(layout_unit.filter(fits)).or(evident);
        let stand_in = [TimeUnit::Milliseconds, TimeUnit::Microseconds]
            .into_iter()
            .find(fits)
            .unwrap_or(TimeUnit::Nanoseconds);
        let spelling = Spelling::Number(
            unit.unwrap_or(stand_in),
            decimals.min(unit.unwrap_or(stand_in).decimals()),
        );

        let stem = |name: &Name| name.words.split_last().map(|(_, stem)| stem.to_vec());
        let is_remainder = |other: &Name| {
            named_unit(other) == Some(TimeUnit::Nanoseconds) && stem(other) == stem(&name)
        };
        let is_whole_seconds = named_unit(&name) == Some(TimeUnit::Seconds)
            && numbers.iter().all(|number| number.fract() == 0.0);
        let nanoseconds = head.names.iter().position(is_remainder).filter(|_| is_whole_seconds);
        Ok(Self {
            nanoseconds,
            ..found(spelling, unit.is_some(), unit.is_some() && unit == evident)
        })
    }

    /// A count of samples, read as a clock that ticks once for each.
    pub fn counter(column: usize) -> Self {
        Self {
            column,
            spelling: Spelling::Number(TimeUnit::Nanoseconds, 0),
            nanoseconds: None,
            is_certain: true,
            is_evident: false,
        }
    }

    pub fn unit(&self) -> Option<TimeUnit> {
        if let Spelling::Number(unit, _) = self.spelling {
            Some(unit).filter(|_| self.is_certain)
        } else {
            None
        }
    }
}

/// Days since 1900 between 1982 and 2064, with steps that as seconds would mean over 1,000 rows a second.
fn are_day_serials(numbers: &[f64]) -> bool {
    let is_serial =
        |pair: &[f64]| (30_000.0..60_000.0).contains(&pair[0]) && (pair[1] - pair[0]).abs() < 9e-4;
    numbers.len() > 1 && numbers.windows(2).all(is_serial)
}

/// The unit that the numbers leave no real doubt about.
fn evident_unit(numbers: &[f64], has_fractions: bool) -> Option<TimeUnit> {
    let largest = numbers.iter().fold(0.0, |largest: f64, number| largest.max(number.abs()));
    let least_step = numbers
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).abs())
        .filter(|&step| step > 0.0)
        .reduce(f64::min);
    // A few whole numbers are keys typed by hand. Many, or wide steps, are as likely milliseconds.
    let is_typed = numbers.len() < 100 && largest < 1000.0;
    match largest {
        1e17.. => Some(TimeUnit::Nanoseconds),
        ..1e10 if (has_fractions || is_typed) && least_step.is_none_or(|step| step < 5.0) => {
            Some(TimeUnit::Seconds)
        }
        _ => None,
    }
}

impl Spelling {
    #[inline]
    pub fn parse(&self, cell: &[u8], dialect: Dialect) -> std::result::Result<Time, TimeError> {
        match self {
            Self::Number(unit, _) => match Time::parse(cell, *unit) {
                Ok(time) if dialect.mark != Some(b',') => Ok(time),
                _ => Time::parse(
                    &dialect.plain_number(&content(cell)).ok_or(TimeError::NotANumber)?,
                    *unit,
                ),
            },
            Self::Pattern(pattern) => {
                parse_date(pattern, &content(cell)).ok_or(TimeError::NotANumber)
            }
        }
    }

    #[inline]
    pub fn write(&self, time: Time, out: &mut Vec<u8>) {
        match self {
            Self::Number(unit, decimals) => time.write(*unit, *decimals, out),
            Self::Pattern(pattern) => write_date(pattern, time, out),
        }
    }
}

/// A rate that a title or comment states, as in `// Sample rate: 50.0Hz`.
pub(super) fn stated_rate(remarks: &[String]) -> Option<f64> {
    remarks.iter().map(|remark| remark.to_lowercase()).find_map(|remark| {
        let (label, _) = remark
            .split_once("hz")
            .filter(|(label, _)| label.contains("rate") || label.contains("frequency"))?;
        let number = label
            .trim_end()
            .rsplit(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',')
            .next()?;
        number
            .trim_start_matches(',')
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|rate: &f64| rate.is_normal())
    })
}
