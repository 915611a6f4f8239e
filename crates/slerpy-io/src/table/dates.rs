//! Stamps that are dates or times of day.

use jiff::fmt::strtime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, civil};
use slerpy::Time;

use crate::{Error, Result};

const DATES: [&str; 9] = [
    "%Y-%m-%dT",
    "%Y-%m-%d ",
    "%Y/%m/%d ",
    "%d.%m.%Y ",
    "%d/%m/%Y ",
    "%m/%d/%Y ",
    "%d %b %Y ",
    "%d-%b-%Y ",
    "",
];
const TIMES_OF_DAY: [&str; 7] = [
    "%H:%M:%S%.f",
    "%H:%M:%S%.fZ",
    "%H:%M:%S%.f%:z",
    "%H:%M:%S%.f%z",
    "%H:%M:%S%.f %z",
    "%I:%M:%S%.f %p",
    "%H:%M",
];

pub(super) fn looks_like_date(cell: &[u8]) -> bool {
    let count = |wanted: &[u8]| cell.iter().filter(|byte| wanted.contains(byte)).count();
    // Such as the column `10.25.qx` of a joint whose name is a number.
    let is_name = cell
        .rsplit(|&byte| byte == b'.')
        .next()
        .and_then(<[u8]>::first)
        .is_some_and(u8::is_ascii_alphabetic);
    cell.first().is_some_and(u8::is_ascii_digit)
        && !is_name
        && (count(b":") > 0 || count(b"-/.") >= 2)
        && 2 * count(b"0123456789") > cell.len()
}

/// The one usual pattern that reads every stamp.
pub(super) fn date_pattern<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Result<String> {
    let patterns = DATES.iter().flat_map(|date| {
        TIMES_OF_DAY.iter().chain(&[""]).map(move |time| format!("{date}{time}").trim().to_owned())
    });
    let read = |pattern: &String| {
        cells.clone().map_while(|cell| parse_date(pattern, cell.as_bytes())).collect::<Vec<Time>>()
    };
    let readings: Vec<(Vec<Time>, String)> =
        patterns.map(|pattern| (read(&pattern), pattern)).collect();
    let most = readings.iter().map(|(times, _)| times.len()).max().unwrap_or(0);
    let mut best = readings.iter().filter(|(times, _)| times.len() == most && most > 0);
    let example = cells.clone().next().unwrap_or_default();
    let Some((times, pattern)) = best.next() else {
        let remedy = "give its pattern, as in --time-format '%d/%m/%Y %H:%M:%S%.f'";
        return Err(Error::new(format!(
            "the stamp `{example}` is in no date format that is known"
        ))
        .with_remedy(remedy));
    };
    match best.find(|(other, _)| other != times) {
        Some((_, other)) => {
            Err(Error::new(format!("the stamp `{example}` could have the day or the month first"))
                .with_remedy(format!("give --time-format '{pattern}' or --time-format '{other}'")))
        }
        None => Ok(pattern.clone()),
    }
}

pub(super) fn parse_date(pattern: &str, cell: &[u8]) -> Option<Time> {
    // Seconds may have a decimal comma.
    let with_points =
        || cell.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect::<Vec<u8>>();
    let parts =
        strtime::parse(pattern, cell).or_else(|_| strtime::parse(pattern, with_points())).ok()?;
    let date = if parts.year().is_some() { parts.to_date().ok()? } else { civil::date(1970, 1, 1) };
    let time = if parts.hour().is_some() { parts.to_time().ok()? } else { civil::Time::midnight() };
    let stamp = parts.offset().unwrap_or(Offset::UTC).to_timestamp(date.to_datetime(time)).ok()?;
    Some(Time::from_nanos(stamp.as_nanosecond().try_into().ok()?))
}

pub(super) fn has_date(pattern: &str) -> bool {
    pattern.contains(['Y', 'y', 'F'])
}

/// In ISO 8601, which holds every digit and has one reading, with the parts that `pattern` has.
pub(super) fn write_date(pattern: &str, time: Time, out: &mut Vec<u8>) {
    let stamp =
        Timestamp::from_duration(SignedDuration::from_nanos(time.nanos())).unwrap_or_default();
    let zone = if pattern.ends_with(['z', 'Z']) { "Z" } else { "" };
    let date = match (has_date(pattern), pattern.contains('T')) {
        (false, _) => "",
        (true, true) => "%Y-%m-%dT",
        (true, false) => "%Y-%m-%d ",
    };
    out.extend(stamp.strftime(&format!("{date}%H:%M:%S%.f{zone}")).to_string().bytes());
}
