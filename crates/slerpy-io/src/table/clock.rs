//! A table's times: how its column spells them, and in what unit.

use slerpy::{Time, TimeError, TimeUnit};

use super::dates::{date_pattern, looks_like_date, parse_date, write_date};
use super::dialect::{Cell, Dialect};
use super::head::Head;
use super::names::Name;
use super::records::content;
use super::time_names::{named_unit, other_unit, remainder_of};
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

impl TimeColumn {
    /// Works out the spelling from the first rows. `layout_unit` is what the file's format fixes.
    pub fn new(
        head: &Head,
        column: usize,
        layout_unit: Option<TimeUnit>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let cells = head.column(column);
        let is_dated = cells.clone().next().is_some_and(|cell| {
            looks_like_date(cell.as_bytes())
                && !matches!(head.dialect.cell(cell.as_bytes()), Cell::Number(_))
        });
        if is_dated || options.time_format.is_some() {
            let spelling = Spelling::Pattern(
                options.time_format.clone().map_or_else(|| date_pattern(cells), Ok)?,
            );
            return Ok(Self {
                column,
                spelling,
                nanoseconds: None,
                is_certain: true,
                is_evident: true,
            });
        }

        let name = head.names.get(column).cloned().unwrap_or_default();
        let (stated, stamps) = (stated_unit(&name, options)?, Stamps::new(head, column));
        if stated.or(layout_unit).is_none() && stamps.are_day_serials() {
            let cause = format!(
                "stamps such as {} look like a spreadsheet's count of days",
                stamps.numbers[0]
            );
            return Err(Error::new(cause).with_remedy(
                "format the column as a date and time before saving, or give --time-unit s",
            ));
        }
        let fits = |unit: &TimeUnit| stamps.fit(*unit);
        let evident = named_unit(&name).or_else(|| stamps.evident_unit());
        let unit = stated.or(layout_unit.filter(fits)).or(evident);
        let stand_in = [TimeUnit::Milliseconds, TimeUnit::Microseconds].into_iter().find(fits);
        let read_as = unit.or(stand_in).unwrap_or(TimeUnit::Nanoseconds);
        let are_whole = stamps.numbers.iter().all(|number| number.fract() == 0.0);
        Ok(Self {
            column,
            spelling: Spelling::Number(read_as, stamps.decimals().min(read_as.decimals())),
            nanoseconds: remainder_of(&head.names, column).filter(|_| are_whole),
            is_certain: unit.is_some(),
            is_evident: unit.is_some() && unit == evident,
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

/// The unit that the user or the column's name states.
fn stated_unit(name: &Name, options: &ReadOptions) -> Result<Option<TimeUnit>> {
    let column = &name.text;
    match (options.time_unit, named_unit(name), other_unit(name)) {
        (Some(given), Some(named), _) if given != named && options.time_column.is_none() => {
            Err(Error::new(format!("the column `{column}` is in {named}, but --time-unit says {given}"))
                .with_remedy("leave --time-unit out, or overrule the header by naming the column with --time-column"))
        }
        (None, _, Some(unit)) => {
            Err(Error::new(format!("the column `{column}` counts in {unit}, and times are read in s, ms, us or ns"))
                .with_remedy("convert it to seconds, or give --input-rate HZ"))
        }
        (given, named, _) => Ok(given.or(named)),
    }
}

/// The first stamps of a column of numbers.
struct Stamps {
    /// With decimal points and no digit groups.
    texts: Vec<Vec<u8>>,
    numbers: Vec<f64>,
}

impl Stamps {
    fn new(head: &Head, column: usize) -> Self {
        let read = |cell: &str| {
            let text = head.dialect.plain_number(cell.as_bytes())?;
            let number =
                fast_float2::parse(&text).ok().filter(|number: &f64| number.is_finite())?;
            Some((text, number))
        };
        let (texts, numbers) = head.column(column).filter_map(read).unzip();
        Self { texts, numbers }
    }

    fn fit(&self, unit: TimeUnit) -> bool {
        self.texts
            .first()
            .is_none_or(|first| Time::parse(first, unit) != Err(TimeError::OutOfRange))
    }

    /// The fewest decimals that any has.
    fn decimals(&self) -> u32 {
        let decimals = |text: &Vec<u8>| {
            let fraction = text.iter().skip_while(|&&byte| byte != b'.').skip(1);
            fraction.take_while(|byte| byte.is_ascii_digit()).count() as u32
        };
        self.texts.iter().map(decimals).min().unwrap_or(0)
    }

    /// Days since 1900 between 1982 and 2064, with steps that as seconds would mean over 1,000 rows a second.
    fn are_day_serials(&self) -> bool {
        let is_serial = |pair: &[f64]| {
            (30_000.0..60_000.0).contains(&pair[0]) && (pair[1] - pair[0]).abs() < 9e-4
        };
        self.numbers.len() > 1 && self.numbers.windows(2).all(is_serial)
    }

    /// The unit that the numbers leave no real doubt about.
    fn evident_unit(&self) -> Option<TimeUnit> {
        let (numbers, has_fractions) =
            (&self.numbers, self.texts.iter().any(|text| text.contains(&b'.')));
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
