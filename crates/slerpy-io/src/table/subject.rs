//! Tables whose rows are of several objects, which one column tells apart.

use std::collections::BTreeSet;

use slerpy::UnknownWord;

use super::dialect::Cell;
use super::head::Head;
use super::names::{Name, label};
use super::records::{Records, content, text};
use crate::describe::listed;
use crate::{Error, Result, select};

const OBJECTS: &[&str] =
    &["sensor", "body", "joint", "bone", "device", "tracker", "imu", "link", "object"];

/// The column that says whose each row is. Mixing two objects' rows would invent motion.
#[derive(Debug)]
pub(super) struct Subject {
    pub column: usize,
    pub label: String,
    /// The one object that is read.
    pub name: String,
    /// Whether the user chose it, so that the rows of others are passed over and are no error.
    pub is_chosen: bool,
    /// Whether its name can stand for a track's, as it can in a table of one track.
    pub can_be_chosen: bool,
    /// The objects in the first rows.
    pub seen: Vec<String>,
}

impl Subject {
    /// Looks among the columns that are `free`. `pose` is the columns of a track, and `wanted` the
    /// pattern of the object to read.
    pub fn find(
        head: &Head,
        is_free: &[bool],
        pose: &[usize],
        time: Option<usize>,
        wanted: Option<&str>,
    ) -> Result<Option<Self>> {
        let rank = |column: usize| {
            let (name, mut cells) = (&head.names[column], head.column(column).peekable());
            let is_text = |cell: &str| head.dialect.cell(cell.as_bytes()) == Cell::Text;
            let is_label = cells.peek().is_some() && (name.has_any(&["id"]) || cells.all(is_text));
            if is_label && names_object(name) {
                return Some((0, column));
            }
            takes_turns(head, column, pose, time).then_some((1, column))
        };
        let free = (0..is_free.len()).filter(|&column| is_free[column] && Some(column) != time);
        let Some((_, column)) = free.filter_map(rank).min() else { return Ok(None) };

        let mut seen: Vec<String> = head.column(column).map(str::to_owned).collect();
        seen.sort_by_key(|name| name.to_ascii_lowercase());
        seen.dedup_by(|later, earlier| later.eq_ignore_ascii_case(earlier));
        let picked: Vec<&String> = seen
            .iter()
            .filter(|name| wanted.is_some_and(|pattern| select::matches(pattern, name)))
            .collect();
        let name = match (wanted, &picked[..]) {
            (None, _) => head.column(column).next().unwrap_or_default(),
            (Some(_), [only]) => only,
            // Its rows may come later.
            (Some(pattern), []) => pattern,
            (Some(pattern), _) => {
                return Err(Error::new(format!(
                    "`{pattern}` picks the rows of several objects: {}",
                    listed(&picked)
                ))
                .with_remedy("choose one"));
            }
        };
        let (name, label) = (name.to_owned(), label(&head.names, column));
        Ok(Some(Self {
            column,
            label,
            name,
            is_chosen: wanted.is_some(),
            can_be_chosen: true,
            seen,
        }))
    }

    /// Whether the row last read is the one object's.
    #[inline]
    pub fn owns(&self, records: &Records) -> Result<bool> {
        let cell = records.cell(self.column);
        let (whose, name) = (content(cell), self.name.as_bytes());
        if whose.eq_ignore_ascii_case(name) || (whose.is_empty() && !self.is_chosen) {
            return Ok(true);
        } else if whose.is_empty() {
            let cause = format!("`{}` is empty, so it is not known whose row this is", self.label);
            return Err(Error::new(cause).with_remedy("fill it in, or delete the row"));
        } else if !whose.is_ascii() && text(cell) == self.name {
            // The name was read from bytes that are not UTF-8.
            return Ok(true);
        } else if self.is_chosen {
            return Ok(false);
        }
        let cause = format!(
            "the rows are of several objects: `{}` changes from `{}` to `{}`",
            self.label,
            self.name,
            text(cell)
        );
        let way = match self.can_be_chosen {
            true => format!("choose one, as in --track '{}'", self.name),
            false => "give each a file of its own".to_owned(),
        };
        Err(Error::new(cause)
            .with_remedy(format!("{way}, or give --track '*' if they are all one motion")))
    }

    pub fn note(&self) -> Option<String> {
        self.is_chosen
            .then(|| format!("only the rows whose `{}` is `{}` are read", self.label, self.name))
    }

    /// Why no rotations were found, if that is because no row has the name.
    pub fn absence(&self) -> Option<Error> {
        (!self.seen.contains(&self.name))
            .then(|| Error::new(UnknownWord::new("track", &self.name, &self.seen)))
    }
}

/// Whether a column, whatever its name, changes among a few labels from row to row, and either
/// goes round them in order at each stamp or has the pose jump back and forth with it.
fn takes_turns(head: &Head, column: usize, pose: &[usize], time: Option<usize>) -> bool {
    let is_filled = |row: &&Vec<String>| row.get(column).is_some_and(|label| !label.is_empty());
    let rows: Vec<&Vec<String>> = head.rows.iter().filter(is_filled).collect();
    let labels: Vec<&str> = rows.iter().map(|row| row[column].as_str()).collect();
    let changes: Vec<usize> = (1..rows.len()).filter(|&at| labels[at] != labels[at - 1]).collect();
    let distinct = labels.iter().collect::<BTreeSet<_>>().len();
    let has_fractions = || head.numbers(&[column]).any(|number| number[0].fract() != 0.0);
    if 4 * changes.len() < head.rows.len()
        || !(2..=rows.len() / 2).contains(&distinct)
        || has_fractions()
    {
        return false;
    }

    let stamp = |at: usize| rows[at].get(time?);
    let shared = changes.iter().filter(|&&at| stamp(at).is_some() && stamp(at) == stamp(at - 1));
    let in_order = labels.iter().zip(&labels[distinct..]).filter(|(one, later)| one == later);
    let goes_round =
        2 * shared.count() >= changes.len() && 4 * in_order.count() >= 3 * (rows.len() - distinct);

    let distance = |one: usize, other: usize| {
        let [one, other] = [one, other].map(|at| head.numbers_in(rows[at], pose));
        Some(one?.iter().zip(other?).map(|(a, b)| (a - b).abs()).sum::<f64>())
    };
    let is_nearer_its_own = |&at: &usize| {
        let own_last = labels[..at].iter().rposition(|label| *label == labels[at])?;
        Some(distance(at, at - 1)? > 2.0 * distance(at, own_last)?)
    };
    let (jumps, smooth): (Vec<bool>, Vec<bool>) =
        changes.iter().filter_map(is_nearer_its_own).partition(|&jumps| jumps);
    goes_round || (jumps.len() >= 3 && jumps.len() > 4 * smooth.len())
}

/// Such as `sensor`, `Joint name` or `child_frame_id`.
fn names_object(name: &Name) -> bool {
    let mut words = name
        .words
        .iter()
        .rev()
        .map(String::as_str)
        .skip_while(|word| ["id", "name"].contains(word));
    match words.next() {
        Some("frame") => words.next() == Some("child"),
        last => last.is_some_and(|word| OBJECTS.contains(&word)),
    }
}
