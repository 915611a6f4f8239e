//! The top of a table: titles, comments, the header, and where the rows begin.

use std::collections::HashMap;

use super::dialect::{Cell, Dialect, SAMPLE_LINES, Separator};
use super::header::{Line, header, names_rotation};
use super::known;
use super::names::Name;
use super::records::{self, RecordKind, Records};
use crate::{Error, Result};

/// The most columns in a table.
pub(super) const MOST_COLUMNS: usize = 100_000;

pub(super) struct Head {
    pub dialect: Dialect,
    /// Where the first row starts.
    pub length: usize,
    /// One for each column, or none if there is no header.
    pub names: Vec<Name>,
    pub width: usize,
    /// Whether the header is written as a comment, as TUM's and EuRoC's are.
    pub is_commented: bool,
    /// The cells of the first rows.
    pub rows: Vec<Vec<String>>,
    /// The titles and comments above them.
    pub remarks: Vec<String>,
}

impl Head {
    pub fn find(text: &[u8], dialect: Dialect) -> Result<Self> {
        if let Some(head) = Self::with_other_lines(text, dialect) {
            return Ok(head);
        }
        let lines = sample(text, dialect);
        let first = first_row(&lines).ok_or_else(|| {
            let cause = match &lines[..] {
                [] => "the file is empty",
                [.., last] if names_rotation(&last.cells) => "it has a header but no rows",
                _ => "no rows of numbers were found",
            };
            Error::new(cause).with_remedy("give a table of rotations, a BVH or a glTF file")
        })?;
        let (above, rows) = lines.split_at(first);
        let rows: Vec<&Line> = rows.iter().filter(|line| !line.is_comment).collect();
        let width = commonest(rows.iter().map(|row| row.filled())).unwrap_or(0);
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        if widest > MOST_COLUMNS {
            return Err(Error::new(format!(
                "it has {widest} columns, and the limit is {MOST_COLUMNS}"
            )));
        }
        let (used, names) = header(above, width..widest + 1).unwrap_or_default();
        let remark = |line: &Line| String::from_utf8_lossy(&text[line.span.clone()]).into_owned();
        let names: Vec<Name> = names.iter().map(|name| Name::new(name)).collect();
        Ok(Self {
            dialect,
            length: lines[first].span.start,
            width: if names.is_empty() { width } else { names.len().max(width) },
            names,
            is_commented: above[used.clone()].iter().any(|line| line.is_comment),
            rows: rows.iter().map(|row| row.cells.clone()).collect(),
            remarks: above
                .iter()
                .enumerate()
                .filter(|(at, _)| !used.contains(at))
                .map(|(_, line)| remark(line))
                .collect(),
        })
    }

    /// A layout whose rows alternate with other lines, which only its comments can announce.
    fn with_other_lines(text: &[u8], dialect: Dialect) -> Option<Self> {
        let comments = text
            .split_inclusive(|&byte| byte == dialect.line_end)
            .map_while(|line| Some((line.len(), records::comment(line)?)));
        let names = |comment: &[u8]| {
            String::from_utf8_lossy(comment)
                .split(',')
                .map(|name| Name::new(name.trim()))
                .collect::<Vec<_>>()
        };
        let is_announced = |names: &Vec<Name>| {
            known::ALL.iter().any(|known| known.has_other_lines && known.fits(names))
        };
        let names = comments.clone().map(|(_, comment)| names(comment)).find(is_announced)?;
        Some(Self {
            dialect: Dialect { separator: Separator::Spaces, mark: Some(b'.'), ..dialect },
            length: comments.map(|(length, _)| length).sum(),
            width: names.len(),
            names,
            is_commented: true,
            rows: Vec::new(),
            remarks: Vec::new(),
        })
    }

    /// The numbers in some columns of each of the first rows that has them all.
    pub fn numbers<'a>(&'a self, columns: &'a [usize]) -> impl Iterator<Item = Vec<f64>> + 'a {
        self.rows.iter().filter_map(|row| self.numbers_in(row, columns))
    }

    pub fn numbers_in(&self, row: &[String], columns: &[usize]) -> Option<Vec<f64>> {
        let number = |&column: &usize| match self.dialect.cell(row.get(column)?.as_bytes()) {
            Cell::Number(number) => Some(number),
            _ => None,
        };
        columns.iter().map(number).collect()
    }

    /// The first cells of one column that are not empty.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column))
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }
}

/// The first lines that are not blank. Comments are split too, since a header may be one.
fn sample(text: &[u8], dialect: Dialect) -> Vec<Line> {
    let kind = |cell: &[u8]| match dialect.cell(cell) {
        Cell::Missing => None,
        Cell::Text => Some(super::dates::looks_like_date(&records::content(cell))),
        _ => Some(true),
    };
    let (mut records, mut start, mut lines, mut rows) =
        (Records::new(text, dialect), 0, Vec::new(), 0);
    while let Some(record) = records.read(start).filter(|_| rows < SAMPLE_LINES) {
        start = record.next;
        match records::comment(&text[record.span.clone()])
            .filter(|_| record.kind == RecordKind::Comment)
        {
            Some(comment) => lines.push(Line {
                span: record.span,
                is_comment: true,
                cells: comment_cells(comment, dialect),
                kinds: Vec::new(),
            }),
            None if record.kind == RecordKind::Blank => {}
            None => {
                let (cells, kinds): (Vec<_>, Vec<_>) =
                    records.all_cells().map(|cell| (records::text(cell), kind(cell))).unzip();
                let cells = if kinds.contains(&Some(true)) {
                    cells
                } else {
                    with_units_attached(cells, dialect)
                };
                lines.push(Line { span: record.span, is_comment: false, cells, kinds });
                rows += 1;
            }
        }
    }
    lines
}

/// A comment's words, split as the rows are or else by commas or spaces, whichever splits it.
fn comment_cells(comment: &[u8], dialect: Dialect) -> Vec<String> {
    let comment = comment.trim_ascii_start();
    let split = |separator| {
        let (dialect, mut records) = (
            Dialect { separator, ..dialect },
            Records::new(comment, Dialect { separator, ..dialect }),
        );
        records.read(0);
        with_units_attached(records.all_cells().map(records::text).collect(), dialect)
    };
    let own = if dialect.separator == Separator::Spaces {
        Separator::Byte(b',')
    } else {
        dialect.separator
    };
    let splits = [own, Separator::Byte(b','), Separator::Spaces].into_iter().map(split);
    splits
        .into_iter()
        .find(|cells| cells.iter().filter(|cell| !cell.is_empty()).count() > 2)
        .unwrap_or_default()
}

/// Where spaces separate, `x [m]` has fallen into two cells.
fn with_units_attached(cells: Vec<String>, dialect: Dialect) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for cell in cells {
        let is_open =
            |name: &str| name.matches(['(', '[']).count() > name.matches([')', ']']).count();
        match joined.last_mut().filter(|_| dialect.separator == Separator::Spaces) {
            Some(name) if name.len() < 200 && (cell.starts_with(['(', '[']) || is_open(name)) => {
                *name += &format!(" {cell}")
            }
            _ => joined.push(cell),
        }
    }
    joined
}

/// The value that occurs most, and the larger of two that tie.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value)
}

/// The first line that is a row, and not a title that happens to hold a number or two.
fn first_row(lines: &[Line]) -> Option<usize> {
    // Below a header of rotations, whatever has a number is a row, however damaged.
    let is_header =
        |line: &Line| !line.is_comment && line.values() == 0 && names_rotation(&line.cells);
    let below = lines.iter().position(is_header).map_or(0, |header| header + 1);
    let usual = commonest(lines[below..].iter().map(Line::values).filter(|&values| values > 0))?;
    let is_numbering = |line: &Line| {
        line.cells.len() > 3
            && line
                .cells
                .iter()
                .skip_while(|cell| cell.is_empty())
                .zip(0..)
                .all(|(cell, at)| *cell == at.to_string())
    };
    let is_row = |line: &Line| {
        if below > 0 {
            line.values() > 0
        } else {
            line.values() >= usual.min(3) && 2 * line.values() >= usual && !is_numbering(line)
        }
    };
    let full = below + lines[below..].iter().position(is_row)?;
    // Rows whose rotation is still missing may come before it.
    let has_no_stray_text = |line: &Line| {
        line.kinds.iter().zip(&lines[full].kinds).all(|pair| pair != (&Some(false), &Some(true)))
    };
    let is_sparse_row = |line: &Line| {
        line.values() > 0
            && line.cells.len() == lines[full].cells.len()
            && has_no_stray_text(line)
            && !is_numbering(line)
    };
    let earlier = (below..full)
        .rev()
        .filter(|&at| !lines[at].is_comment)
        .take_while(|&at| is_sparse_row(&lines[at]));
    Some(earlier.last().unwrap_or(full))
}
