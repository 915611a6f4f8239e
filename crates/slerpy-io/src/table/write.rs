//! Writing rows.

use std::ops::Range;

use slerpy::{Clip, Cursor, Curve, Location, Time};

use super::between::{Neighbours, Value};
use super::columns::{Field, Origin};
use super::dialect::{Cell, Dialect, Separator};
use super::plan::Plan;
use super::read::Text;
use super::records::{self, Records};
use crate::describe::listed;
use crate::number::write_number;
use crate::parallel::{self, InOrder};
use crate::{Document, Error, Layout, Output, Result};

/// About how many cells are formatted at a time.
const CELLS_PER_PIECE: usize = 1 << 14;

/// The source rows that stand behind one row of the output.
enum Behind<'a> {
    Nothing,
    /// The row with the same time.
    Row(&'a Records<'a>),
    /// The rows on either side, and how far between them.
    Between([&'a Records<'a>; 2], f64, &'a Neighbours<'a>),
}

impl Behind<'_> {
    /// What stands in a column that is in no curve.
    #[inline]
    fn value(&self, column: usize) -> Value<'_> {
        match *self {
            Self::Nothing => Value::Number(f64::NAN),
            Self::Row(records) => Value::Text(records.cell(column)),
            Self::Between(rows, p, neighbours) => neighbours.value(column, rows, p),
        }
    }
}

/// Formats the rows of one clip by one plan.
pub(super) struct RowWriter<'a> {
    plan: &'a Plan,
    source: Dialect,
    times: &'a [Time],
    /// Each curve's numbers, and how many a row has.
    curves: Vec<(&'a [f64], usize)>,
    /// How many of the source's leading columns have text that may be copied.
    text_columns: usize,
}

impl<'a> RowWriter<'a> {
    pub fn new(plan: &'a Plan, source: Dialect, clip: &'a Clip) -> Self {
        let times = clip.curves().next().map_or(&[][..], |curve| &curve.times);
        let curves =
            clip.curves().map(|curve: &Curve| (&curve.numbers[..], curve.width())).collect();
        let copied = plan.fields.iter().filter_map(|field| match *field {
            Field::Other(column) => Some(column),
            Field::Entry { column, first, source, .. } => Some(column.max(first).max(source)),
            Field::Time(_, source) | Field::Number { source, .. } => source,
            Field::TimePart { .. } | Field::Zero => None,
        });
        Self { plan, source, times, curves, text_columns: copied.max().map_or(0, |last| last + 1) }
    }

    /// Writes the rows of a chunk, whose times have not changed. `first` is its first row in the clip.
    pub fn write_chunk(&self, text: &Text, first: usize, out: &mut Vec<u8>) {
        let (bytes, mut copied) = (&text.chunk.text, 0);
        let mut records = Records::new(bytes, self.source);
        for (row, &start) in (first..).zip(&text.starts) {
            if self.plan.is_verbatim {
                records.read(start as usize);
                // Everything between the cells that the plan writes is copied: separators, comments, line ends.
                for (field, cell) in self.plan.fields.iter().zip(&records.cells) {
                    let padding = cell.len() - bytes[cell.clone()].trim_ascii_start().len();
                    out.extend_from_slice(&bytes[copied..cell.start + padding]);
                    self.write_field(field, row, &Behind::Row(&records), out);
                    copied = cell.start + padding + records::trimmed(&bytes[cell.clone()]).len();
                }
            } else if self.text_columns > 0 {
                records.read_leading(start as usize, self.text_columns);
                self.write_row(row, &Behind::Row(&records), out);
            } else {
                self.write_row(row, &Behind::Nothing, out);
            }
        }
        if self.plan.is_verbatim {
            out.extend_from_slice(&bytes[copied..]);
        }
    }

    #[inline]
    fn write_row(&self, row: usize, behind: &Behind, out: &mut Vec<u8>) {
        let separator = self.plan.dialect.separator_byte();
        for field in &self.plan.fields {
            self.write_field(field, row, behind, out);
            out.push(separator);
        }
        out.pop();
        out.extend_from_slice(self.plan.dialect.newline());
    }

    #[inline(always)]
    fn write_field(&self, field: &Field, row: usize, behind: &Behind, out: &mut Vec<u8>) {
        match (field, behind) {
            (&Field::Number { curve, part, source }, _) => {
                let (numbers, width) = self.curves[curve];
                let number = numbers[row * width + part];
                let same = match (source, behind) {
                    (Some(column), Behind::Row(records)) => {
                        Some(records.cell(column)).filter(|cell| match self.source.cell(cell) {
                            Cell::Number(was) => was == number,
                            _ => number.is_nan() && self.plan.is_verbatim,
                        })
                    }
                    _ => None,
                };
                match same {
                    Some(cell) => self.copy(cell, out),
                    None => self.number(number, out),
                }
            }
            (Field::Time(_, Some(column)) | Field::Other(column), Behind::Row(records)) => {
                self.copy(records.cell(*column), out)
            }
            (Field::Time(spelling, _), _) => {
                self.with_mark(out, |out| spelling.write(self.times[row], out))
            }
            (&Field::TimePart { nanoseconds }, _) => {
                let (nanos, second) = (self.times[row].nanos(), 1_000_000_000);
                let part =
                    if nanoseconds { nanos.rem_euclid(second) } else { nanos.div_euclid(second) };
                Time::from_nanos(part).write(slerpy::TimeUnit::Nanoseconds, 0, out);
            }
            (&Field::Other(column), _) => self.value(behind.value(column), out),
            (&Field::Entry { column, first, source, factor }, _) => {
                let number = |column| match behind.value(column) {
                    Value::Number(number) => Cell::Number(number),
                    Value::Text(cell) => self.source.cell(cell),
                    Value::Stamp(_) => Cell::Text,
                };
                let value = match number(source) {
                    // ROS marks a covariance that is not known by a first entry of -1.
                    _ if number(first) == Cell::Number(-1.0) => behind.value(column),
                    Cell::Number(entry) if factor != 1.0 => Value::Number(entry * factor),
                    _ => behind.value(source),
                };
                self.value(value, out)
            }
            (Field::Zero, _) => out.push(b'0'),
        }
    }

    #[inline]
    fn value(&self, value: Value, out: &mut Vec<u8>) {
        match value {
            Value::Number(number) => self.number(number, out),
            Value::Text(cell) => self.copy(cell, out),
            Value::Stamp(count) => count.write(slerpy::TimeUnit::Nanoseconds, 0, out),
        }
    }

    #[inline(always)]
    fn number(&self, number: f64, out: &mut Vec<u8>) {
        if number.is_nan() {
            return out.extend_from_slice(self.plan.missing());
        }
        self.with_mark(out, |out| write_number(number, out));
    }

    /// Writes a number with the output's decimal mark.
    #[inline]
    fn with_mark(&self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let start = out.len();
        write(out);
        if self.plan.dialect.mark == Some(b',') {
            out[start..].iter_mut().filter(|byte| **byte == b'.').for_each(|byte| *byte = b',');
            if self.plan.dialect.separator == Separator::Byte(b',') {
                out.insert(start, b'"');
                out.push(b'"');
            }
        }
    }

    /// Copies a cell, respelling only what the output's dialect would misread.
    #[inline]
    fn copy(&self, cell: &[u8], out: &mut Vec<u8>) {
        let cell = records::trimmed(cell);
        let is_simple = |byte: &u8| byte.is_ascii() && !matches!(byte, b',' | b'"' | b'\t');
        let is_same_dialect =
            self.source.separator == self.plan.dialect.separator && self.source.mark != Some(b',');
        if self.plan.is_verbatim
            || (is_same_dialect && cell.first() != Some(&b'"'))
            || cell.iter().all(is_simple)
        {
            return out.extend_from_slice(cell);
        }
        let content = records::content(cell);
        match self
            .source
            .plain_number(&content)
            .filter(|_| matches!(self.source.cell(cell), Cell::Number(_)))
        {
            Some(number) => out.extend(number),
            None if !content.iter().any(|byte| b",\"\t\r\n".contains(byte)) => {
                out.extend_from_slice(&content)
            }
            None => {
                out.push(b'"');
                content.iter().for_each(|&byte| {
                    out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')))
                });
                out.push(b'"');
            }
        }
    }

    /// Writes rows at new times, taking other columns from the source rows around each.
    fn write_between(&self, rows: Range<usize>, neighbours: &Neighbours, out: &mut Vec<u8>) {
        let mut cursor = Cursor::new(neighbours.keys.times());
        let (mut before, mut after) = (None, None);
        for row in rows {
            let Location { key, fraction } = cursor.locate(self.times[row]);
            let [from, to] = neighbours.keys.ends(key);
            let ends = [neighbours.read(from, &mut before), neighbours.read(to, &mut after)];
            let behind = match fraction {
                _ if neighbours.table.times[from] == self.times[row] => Behind::Row(ends[0]),
                _ if neighbours.table.times[to] == self.times[row] => Behind::Row(ends[1]),
                p => Behind::Between(ends, p.clamp(0.0, 1.0), neighbours),
            };
            self.write_row(row, &behind, out);
        }
    }
}

pub(crate) fn write(
    document: &Document,
    layout: Layout,
    output: &mut Output,
) -> Result<Vec<String>> {
    let [clip] = &document.clips[..] else {
        let names: Vec<&str> = document.clips.iter().map(|clip| clip.name.as_str()).collect();
        let cause =
            format!("a table holds one clip, and there are {}: {}", names.len(), listed(&names));
        return Err(Error::new(cause).with_remedy("choose one with --clip"));
    };
    let times = clip.shared_times().ok_or_else(|| {
        Error::new("a table needs at least one curve, and the same times for all")
    })?;
    let table = document.table();
    let has_same_times = table.is_some_and(|table| table.times == *times);
    let change = document.fitted.map(|(_, change)| change);
    if let Some(subject) = table
        .and_then(|table| table.schema.subject.as_ref())
        .filter(|subject| subject.is_chosen && change.is_none() && !has_same_times)
    {
        return Err(Error::new(
            "this repair changes the rows, so those of the other objects would be lost",
        )
        .with_remedy(format!(
            "first take its rows out with `slerpy convert --track '{}'`",
            subject.name
        )));
    }
    let origin = table.map(|table| Origin {
        schema: &table.schema,
        preamble: &table.preamble,
        change,
        has_same_times,
    });
    let plan = Plan::new(clip, origin, layout, output.path())?;
    let writer =
        RowWriter::new(&plan, table.map_or(Dialect::CSV, |table| table.schema.dialect), clip);
    output.write(&plan.header)?;

    let output = InOrder::new(output);
    let emit = |index: usize, buffer: &mut Vec<u8>| {
        let written = output.turn(index, Ok(()), |output, ()| output.write(buffer));
        buffer.clear();
        written
    };
    let mut notes = plan.notes(table.map_or(0, |table| table.comments));
    match table.filter(|table| !table.text.is_empty()) {
        Some(table) if has_same_times => {
            parallel::for_each(table.text.iter(), |index, text, buffer| {
                writer.write_chunk(text, text.first_row, buffer);
                emit(index, buffer)
            })
        }
        table => {
            let neighbours = table
                .map(|table| Neighbours::new(table, document.is_stepped))
                .filter(|neighbours| !neighbours.keys.times().is_empty());
            let written = plan.fields.iter().filter_map(|field| {
                if let Field::Other(column) = field { Some(*column) } else { None }
            });
            notes.extend(neighbours.as_ref().and_then(|neighbours| neighbours.note(written)));
            let length = CELLS_PER_PIECE / plan.fields.len().max(1) + 1;
            parallel::for_each((0..times.len()).step_by(length), |index, first, buffer| {
                let rows = first..times.len().min(first + length);
                match &neighbours {
                    Some(neighbours) => writer.write_between(rows, neighbours, buffer),
                    None => rows.for_each(|row| writer.write_row(row, &Behind::Nothing, buffer)),
                }
                emit(index, buffer)
            })
        }
    }?;
    Ok(notes)
}
