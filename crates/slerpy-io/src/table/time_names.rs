//! Which column of a table has the times, and what its name says of them.

use slerpy::TimeUnit;

use super::dates::looks_like_date;
use super::head::Head;
use super::names::Name;
use super::roles::is_code;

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

/// How many columns are tried as the first half of a split stamp.
const MOST_CLOCKS: usize = 64;

pub(super) fn named_unit(name: &Name) -> Option<TimeUnit> {
    std::iter::once(&name.annotation)
        .chain(name.words.iter().rev())
        .find_map(|word| word.parse().ok())
}

/// The word by which a name says that it counts in none of our units.
pub(super) fn other_unit(name: &Name) -> Option<&String> {
    std::iter::once(&name.annotation)
        .chain(name.words.last())
        .find(|word| OTHER_UNITS.contains(&word.as_str()))
}

/// The column that holds the nanoseconds beyond `seconds`, where ROS has split a stamp in two.
pub(super) fn remainder_of(names: &[Name], seconds: usize) -> Option<usize> {
    let stem = |name: &Name| name.words.split_last().map(|(_, stem)| stem.to_vec());
    let own = names.get(seconds).filter(|name| named_unit(name) == Some(TimeUnit::Seconds))?;
    names.iter().position(|other| {
        named_unit(other) == Some(TimeUnit::Nanoseconds) && stem(other) == stem(own)
    })
}

/// Whether a column's name says that it holds stamps, and not one half of them.
pub(super) fn is_stamp(name: &Name) -> bool {
    name.has_any(TIME_WORDS) && !name.has_any(&["sec", "secs", "nsec", "nsecs", "nanosec"])
}

/// How plainly a name says that it is the time. Less is plainer.
fn rank(name: &Name) -> Option<usize> {
    // ROS's own stamp says when a pose was true, and the bag's only when it was recorded.
    let best_first = [
        name.has_any(&["header"]) && name.has_any(&["stamp"]),
        name.has_any(TIME_WORDS),
        name.words.last().is_some_and(|word| word.ends_with("time")),
        is_short(name) && !name.has_any(&["date"]),
        is_short(name),
    ];
    best_first.into_iter().position(|holds| holds)
}

/// Such as `t`, `ts_ms` or `seconds`.
fn is_short(name: &Name) -> bool {
    let is_unit = |word: &String| word.parse::<TimeUnit>().is_ok();
    name.words.split_first().is_some_and(|(first, rest)| {
        (TIME_NAMES.contains(&first.as_str()) || (first.len() > 2 && is_unit(first)))
            && rest.iter().all(is_unit)
    })
}

/// The column that is likeliest to hold the times, by its name and its first cells.
pub(super) fn find_column(head: &Head, is_free: impl Fn(usize) -> bool) -> Option<usize> {
    let named: Vec<(usize, usize)> = (0..head.names.len())
        .filter(|&column| is_free(column))
        .filter_map(|column| Some((rank(&head.names[column])?, column)))
        .collect();
    let remainders: Vec<usize> = named
        .iter()
        .take(MOST_CLOCKS)
        .filter_map(|&(_, column)| remainder_of(&head.names, column))
        .collect();
    let judge = |&(rank, column): &(usize, usize)| {
        let (name, numbers): (_, Vec<f64>) =
            (&head.names[column], head.numbers(&[column]).flatten().collect());
        let steps = |holds: fn(&f64, &f64) -> bool| {
            numbers.windows(2).filter(|pair| holds(&pair[0], &pair[1])).count()
        };
        let (rises, falls) = (steps(f64::lt), steps(f64::gt));
        let (wanders, is_still) =
            (falls > 0 && rises <= 2 * falls, numbers.len() > 2 && rises + falls == 0);
        let is_text =
            numbers.is_empty() && !head.column(column).any(|cell| looks_like_date(cell.as_bytes()));
        let is_step = name.has_any(STEP_WORDS);
        // A `T` is as often a temperature.
        let is_temperature =
            is_short(name) && (is_still || name.annotation.contains(['°', '℃', '\u{fffd}']));
        // Such as an `exposure_time`. A clock that counts whole seconds can stand still too.
        let is_setting = is_still
            && name.words.len() > 1
            && numbers[0].abs() < 1e6
            && remainder_of(&head.names, column).is_none();
        let is_other = is_temperature || is_code(name) || (is_step && (wanders || is_still));
        (!is_other).then_some((
            is_text,
            remainders.contains(&column),
            wanders || is_setting,
            is_step,
            rank,
            column,
        ))
    };
    named.iter().filter_map(judge).min().map(|(.., column)| column)
}
