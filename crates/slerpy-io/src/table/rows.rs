//! Parsing the rows of one chunk.

use std::sync::Arc;

use slerpy::{Clip, Curve, NamedVector, Node, RotationCurve, Time, TimeError, TimeUnit};

use super::chunks::Chunk;
use super::clock::{Spelling, TimeColumn};
use super::dialect::{Cell, Dialect, Separator};
use super::records::{self, Record, RecordKind, Records};
use super::schema::{Schema, Times};
use super::tracks::TrackColumns;
use crate::{Error, Place, Result, counted};

/// The numbers of some rows.
#[derive(Debug, Default)]
pub(super) struct Rows {
    /// Their stamps, or the values of their counter, or nothing.
    pub stamps: Vec<Time>,
    /// The numbers of each curve of each track.
    pub curves: Vec<Vec<f64>>,
    /// Where each row starts in the chunk's text.
    pub starts: Vec<u32>,
    /// The row and the line wherever a row is not on the line after the one before.
    pub lines: Vec<(usize, u64)>,
    /// How many comments stand among them.
    pub comments: usize,
}

/// The line of a row, given the breaks that [`Rows::lines`] lists.
pub(super) fn line_of(lines: &[(usize, u64)], row: usize) -> u64 {
    lines[..lines.partition_point(|(first, _)| *first <= row)]
        .last()
        .map_or(0, |(first, line)| line + (row - first) as u64)
}

/// Calls `visit` on each record that has cells, with its line. Returns the count of comments.
pub(super) fn for_each_record(
    chunk: &Chunk,
    dialect: Dialect,
    mut visit: impl FnMut(&Records, &Record, u64) -> Result<()>,
) -> Result<usize> {
    let mut comments = 0;
    let (mut records, mut start, mut line) = (Records::new(&chunk.text, dialect), 0, chunk.line);
    while let Some(record) = records.read(start) {
        let visited = match record.kind {
            RecordKind::Cells => visit(&records, &record, line),
            RecordKind::Unclosed => Err(Error::new("a quote opens here and is never closed")
                .with_remedy("close it or remove it")),
            RecordKind::Blank | RecordKind::Comment => Ok(()),
        };
        visited.map_err(|error| error.at(Place::Line(line)))?;
        comments += usize::from(record.kind == RecordKind::Comment);
        (start, line) = (record.next, line + record.lines);
    }
    Ok(comments)
}

/// An error that shows one cell of a record.
fn in_cell(
    error: Error,
    chunk: &Chunk,
    records: &Records,
    record: &Record,
    column: usize,
) -> Error {
    let cell = records.cells.get(column).cloned().unwrap_or(record.span.end..record.span.end);
    error.with_excerpt(
        &chunk.text[record.span.clone()],
        cell.start - record.span.start..cell.end - record.span.start,
    )
}

fn shown(cell: &[u8]) -> String {
    records::text(&cell[..cell.len().min(60)])
}

impl TimeColumn {
    #[inline]
    pub fn read(
        &self,
        chunk: &Chunk,
        records: &Records,
        record: &Record,
        dialect: Dialect,
    ) -> Result<Time> {
        let parse = |spelling: &Spelling, column: usize| {
            spelling.parse(records.cell(column), dialect).map_err(|cause| {
                let error = match (shown(records.cell(column)), cause, spelling) {
                    (cell, ..) if cell.is_empty() => Error::new("the time is missing")
                        .with_remedy("fill it in, or delete the row"),
                    (cell, TimeError::OutOfRange, Spelling::Number(unit, _)) => {
                        Error::new(format!("the time `{cell}` is over 292 years in {unit}"))
                            .with_remedy("give the right unit with --time-unit")
                    }
                    (cell, ..) if dialect.cell(records.cell(column)) == Cell::Ambiguous => {
                        Error::new(format!(
                            "the time `{cell}` could be a decimal or a number in thousands"
                        ))
                        .with_remedy("save the column without thousands separators")
                    }
                    (cell, ..) => Error::new(format!("`{cell}` is not a time like those above it"))
                        .with_remedy("correct it, or delete the row"),
                };
                in_cell(error, chunk, records, record, column)
            })
        };
        let time = parse(&self.spelling, self.column)?;
        let Some(column) = self.nanoseconds else { return Ok(time) };
        Ok(Time::from_nanos(
            time.nanos().saturating_add(
                parse(&Spelling::Number(TimeUnit::Nanoseconds, 0), column)?.nanos(),
            ),
        ))
    }
}

impl Schema {
    pub fn parse(&self, chunk: &Chunk) -> Result<Rows> {
        let columns: Vec<&[usize]> = self.tracks.iter().flat_map(TrackColumns::curves).collect();
        let stamps = match &self.times {
            Times::Column(time) => Some(time.clone()),

            Times::Rate(_, counter) => counter.map(TimeColumn::counter),
            Times::Given(_) | Times::None => None,
        };
        let needed = columns.iter().copied().flatten().max().map_or(0, |last| last + 1);
        let expected = memchr::memchr_iter(self.dialect.line_end, &chunk.text)
            .count()
            .min(chunk.text.len() / needed.max(1))
            + 1;
        let mut rows = Rows {
            stamps: Vec::with_capacity(expected),
            curves: columns
                .iter()
                .map(|columns| Vec::with_capacity(expected * columns.len()))
                .collect(),
            starts: Vec::with_capacity(expected),
            ..Rows::default()
        };
        let has_other_lines = self.known.is_some_and(|known| known.has_other_lines)
            && self.dialect.separator == Separator::Spaces;
        let mut next_line = 0;
        rows.comments = for_each_record(chunk, self.dialect, |records, record, line| {
            let count = records.cells.len();
            // They hold triples of numbers, and a pose has ten cells even if its name is a number.
            if has_other_lines
                && count % 3 == 0
                && self.dialect.cell(records.cell(count - 1)) != Cell::Text
            {
                return Ok(());
            }
            if self.is_header_again(records, columns[0][0]) {
                return Ok(());
            }
            if count < needed
                || (count > self.names.len()
                    && records.filled_width() > self.names.len()
                    && !has_other_lines)
            {
                let cause = format!(
                    "the row has {} where {} are expected",
                    counted(count, "cell"),
                    self.names.len()
                );
                let error = Error::new(cause).with_remedy(if count < needed {
                    "complete it, or delete it"
                } else {
                    "look for a stray separator"
                });
                return Err(in_cell(error, chunk, records, record, count.min(self.names.len())));
            }
            if let Some(subject) = &self.subject
                && !subject.owns(records)?
            {
                return Ok(());
            }
            if let Some(time) = &stamps {
                rows.stamps.push(time.read(chunk, records, record, self.dialect)?);
            }
            for (numbers, columns) in rows.curves.iter_mut().zip(&columns) {
                for &column in *columns {
                    numbers.push(match self.dialect.cell(records.cell(column)) {
                        Cell::Number(number) => number,
                        Cell::Missing => f64::NAN,
                        other => {
                            return Err(in_cell(
                                self.bad_number(other, records.cell(column), column),
                                chunk,
                                records,
                                record,
                                column,
                            ));
                        }
                    });
                }
            }
            if line != next_line {
                rows.lines.push((rows.starts.len(), line));
            }
            next_line = line + 1;
            rows.starts.push(record.span.start as u32);
            Ok(())
        })?;
        Ok(rows)
    }

    /// Logs that were joined end to end repeat their header.
    #[inline]
    fn is_header_again(&self, records: &Records, column: usize) -> bool {
        let is_its_name = |column: usize| {
            self.names[column].text.as_bytes() == &*records::content(records.cell(column))
        };
        !matches!(records.cell(column).last(), None | Some(b'0'..=b'9'))
            && is_its_name(column)
            && (0..self.names.len()).all(is_its_name)
    }

    #[cold]
    fn bad_number(&self, kind: Cell, cell: &[u8], column: usize) -> Error {
        let (problem, remedy) = match kind {
            Cell::Ambiguous => (
                "could be a decimal or a number in thousands",
                "write it with the decimal mark that the other rows use",
            ),
            Cell::Infinite => {
                ("is not finite", "correct it, or empty the cell to mark it as missing")
            }
            _ => ("is not a number", "correct it, or empty the cell to mark it as missing"),
        };
        Error::new(format!("`{}` in `{}` {problem}", shown(cell), self.label(column)))
            .with_remedy(remedy)
    }

    /// A clip of parsed rows.
    pub fn clip(&self, times: &Arc<[Time]>, curves: Vec<Vec<f64>>) -> Clip {
        let mut curves = curves.into_iter();
        let mut next = || Curve::samples(Arc::clone(times), curves.next().unwrap_or_default());
        let nodes = self.tracks.iter().map(|track| {
            let playback = if track.rotation.encoding.as_euler().is_some() {
                self.playback
            } else {
                slerpy::Playback::Samples
            };
            Node {
                name: track.name.clone(),
                is_relative: track.is_relative,
                rotation: Some(RotationCurve {
                    encoding: track.rotation.encoding,
                    curve: Curve { playback, ..next() },
                }),
                position: track.position.as_ref().map(|_| next()),
                vectors: track
                    .vectors
                    .iter()
                    .map(|(kind, group)| NamedVector {
                        name: group.label.clone(),
                        kind: *kind,
                        curve: next(),
                    })
                    .collect(),
                ..Node::default()
            }
        });
        Clip { space: self.space, clock: self.clock(), nodes: nodes.collect(), ..Clip::default() }
    }
}
