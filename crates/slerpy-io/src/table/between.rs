//! The values of a table's other columns between its rows.

use slerpy::{AngleUnit, Keys, Playback, Time, TimeUnit, mix};

use super::dialect::Cell;
use super::names::Name;
use super::read::Table;
use super::records::{Records, content};
use super::roles::{angle_unit, is_angle, is_code};
use super::schema::Schema;
use super::time_names::is_stamp;
use super::tracks::TrackColumns;
use crate::describe::listed;

/// How a column is carried from one row toward the next.
#[derive(Clone, Debug, PartialEq)]
enum Rule {
    /// Text, whole numbers and flags.
    Held,
    /// The columns of a track that was not chosen.
    Empty,
    Mixed,
    /// Whole stamps of another clock, mixed without losing a digit.
    Stamps,
    /// Mixed the short way where it wraps round. Of three such columns, held where any jumps.
    Angle(AngleUnit, Vec<usize>),
}

pub(super) enum Value<'a> {
    Number(f64),
    Text(&'a [u8]),
    /// A whole number, held as that many nanoseconds.
    Stamp(Time),
}

/// What all the cells of a column show.
#[derive(Clone, Default)]
struct Survey {
    has_text: bool,
    has_point: bool,
    has_fraction: bool,
    numbers: usize,
    changes: usize,
    last: f64,
    largest: f64,
}

impl Survey {
    fn add(&mut self, kind: Cell, cell: &[u8]) {
        match kind {
            Cell::Number(number) => {
                self.has_point = self.has_point || cell.iter().any(|byte| b".,eE".contains(byte));
                self.has_fraction = self.has_fraction || number.fract() != 0.0;
                self.changes += usize::from(self.numbers > 0 && number != self.last);
                (self.numbers, self.last, self.largest) =
                    (self.numbers + 1, number, self.largest.max(number.abs()));
            }
            Cell::Missing | Cell::Infinite => {}
            Cell::Ambiguous | Cell::Text => self.has_text = true,
        }
    }

    /// Whole numbers that seldom change, or are named as codes, are flags even where pandas has
    /// written `1.0`.
    fn is_real(&self, name: &Name) -> bool {
        let is_steady = 4 * self.changes < self.numbers && self.numbers >= 8;
        let is_flag = !self.has_fraction && (is_steady || is_code(name));
        self.has_point && !self.has_text && !is_flag
    }
}

/// A survey for each of a table's columns, of which only `columns` are filled in.
fn survey(table: &Table, columns: &[usize]) -> Vec<Survey> {
    let dialect = table.schema.dialect;
    let mut surveys = vec![Survey::default(); table.schema.names.len()];
    for text in table.text.iter().filter(|_| !columns.is_empty()) {
        let mut records = Records::new(&text.chunk.text, dialect);
        for &start in &text.starts {
            records.read(start as usize);
            for &column in columns {
                let cell = records.cell(column);
                surveys[column].add(dialect.cell(cell), cell);
            }
        }
    }
    surveys
}

impl Rule {
    fn alone(schema: &Schema, surveys: &[Survey], column: usize) -> Self {
        let (name, survey) = (&schema.names[column], &surveys[column]);
        let is_count = survey.changes > 0 && !survey.has_point && !survey.has_text;
        if is_count && is_stamp(name) && !is_code(name) {
            Self::Stamps
        } else if !survey.is_real(name) {
            Self::Held
        } else if schema.playback == Playback::Samples && is_angle(name) {
            Self::angle(schema, surveys, &[column])
        } else {
            Self::Mixed
        }
    }

    /// The unit only decides which steps are wraps, so the size of the numbers can stand in for it.
    fn angle(schema: &Schema, surveys: &[Survey], columns: &[usize]) -> Self {
        let is_large =
            |&column: &usize| AngleUnit::Radians.is_beyond_a_turn(surveys[column].largest);
        let likely =
            if columns.iter().any(is_large) { AngleUnit::Degrees } else { AngleUnit::Radians };
        Self::Angle(
            angle_unit(&schema.names[columns[0]].annotation).unwrap_or(likely),
            columns.to_vec(),
        )
    }
}

/// `to` as it follows on from `from`, unless it jumps by over a quarter turn whichever way it goes.
/// Angles beyond one turn have been unwrapped already.
fn following([from, to]: [f64; 2], unit: AngleUnit) -> Option<f64> {
    let nearest =
        if unit.is_beyond_a_turn(from.abs().max(to.abs())) { to } else { unit.nearest(to, from) };
    ((nearest - from).abs() <= 0.25 * unit.turn()).then_some(nearest)
}

/// A table's rows, looked up by time.
pub(super) struct Neighbours<'a> {
    pub table: &'a Table,
    pub keys: Keys,
    rules: Vec<Rule>,
}

impl<'a> Neighbours<'a> {
    pub fn new(table: &'a Table, holds_all: bool) -> Self {
        let schema = &table.schema;
        let surveys = survey(table, &if holds_all { Vec::new() } else { schema.other_columns() });
        let mut rules: Vec<Rule> =
            (0..surveys.len()).map(|column| Rule::alone(schema, &surveys, column)).collect();
        for &column in schema.tracks.iter().flat_map(TrackColumns::curves).flatten() {
            rules[column] = Rule::Empty;
        }
        // Three angles of unknown order mix well where they move smoothly. Other forms do not.
        for group in schema.unknown.iter().filter(|group| group.role.is_rotation()) {
            for &column in &group.columns {
                let is_angle = group.columns.len() == 3 && rules[column] != Rule::Held;
                rules[column] = if is_angle {
                    Rule::angle(schema, &surveys, &group.columns)
                } else {
                    Rule::Held
                };
            }
        }
        Self { table, keys: Keys::sorted(&table.times), rules }
    }

    /// The cells of a row. `slot` keeps the chunk last used, since the next row is usually in it.
    pub fn read<'s>(
        &self,
        row: usize,
        slot: &'s mut Option<(usize, Records<'a>)>,
    ) -> &'s Records<'a> {
        let index = self.table.text.partition_point(|text| text.first_row <= row) - 1;
        let text = &self.table.text[index];
        slot.take_if(|(held, _)| *held != index);
        let (_, records) = slot.get_or_insert_with(|| {
            (index, Records::new(&text.chunk.text, self.table.schema.dialect))
        });
        records.read(text.starts[row - text.first_row] as usize);
        records
    }

    /// A column at fraction `p` of the way between two rows. NaN if either has no value to mix.
    #[inline]
    pub fn value<'r>(&self, column: usize, rows: [&Records<'r>; 2], p: f64) -> Value<'r> {
        let ends = |column: usize| {
            rows.map(|records| match self.table.schema.dialect.cell(records.cell(column)) {
                Cell::Number(number) => number,
                _ => f64::NAN,
            })
        };
        match &self.rules[column] {
            Rule::Held => Value::Text(rows[0].cell(column)),
            Rule::Stamps => match rows
                .map(|records| Time::parse(&content(records.cell(column)), TimeUnit::Nanoseconds))
            {
                [Ok(from), Ok(to)] => Value::Stamp(from.toward(to, p)),
                _ => Value::Text(rows[0].cell(column)),
            },
            Rule::Empty => Value::Number(f64::NAN),
            Rule::Mixed => {
                let [from, to] = ends(column);
                Value::Number(mix(from, to, p))
            }
            Rule::Angle(unit, together) => {
                let jumps = |&other: &usize| following(ends(other), *unit).is_none();
                if together.len() > 1 && together.iter().any(jumps) {
                    return Value::Text(rows[usize::from(p > 0.5)].cell(column));
                }
                // Starting from the nearer row keeps the result in or close to the column's range.
                let [from, to] = ends(column);
                let ([near, far], p) =
                    if p > 0.5 { ([to, from], 1.0 - p) } else { ([from, to], p) };
                Value::Number(mix(near, following([near, far], *unit).unwrap_or(far), p))
            }
        }
    }

    /// Which of `columns` are held, since their names do not show it.
    pub fn note(&self, columns: impl Iterator<Item = usize>) -> Option<String> {
        let held = columns.filter(|&column| self.rules[column] == Rule::Held);
        let labels: Vec<String> = held.map(|column| self.table.schema.label(column)).collect();
        (!labels.is_empty())
            .then(|| format!("held from the row before, and not mixed: {}", listed(&labels)))
    }
}
