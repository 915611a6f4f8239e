//! The names of the columns, from one line or several.

use std::collections::HashSet;
use std::ops::Range;

use super::groups;
use super::head::MOST_COLUMNS;
use super::names::Name;

/// The most lines that one header can span, with its units.
const MOST_HEADER_LINES: usize = 8;

/// A line above or among the first rows.
pub(super) struct Line {
    pub span: Range<usize>,
    pub is_comment: bool,
    pub cells: Vec<String>,
    /// Whether each cell is a number or a date, is text, or is neither.
    pub kinds: Vec<Option<bool>>,
}

impl Line {
    pub fn values(&self) -> usize {
        self.kinds.iter().filter(|kind| **kind == Some(true)).count()
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

pub(super) fn names_rotation(cells: &[String]) -> bool {
    let names: Vec<Name> = cells.iter().take(MOST_COLUMNS).map(|cell| Name::new(cell)).collect();
    groups::find(&names).iter().any(|group| group.role.is_rotation())
}

fn has_repeats(names: &[String]) -> bool {
    let mut seen = HashSet::new();
    names.iter().any(|name| !name.is_empty() && !seen.insert(name))
}

/// Which lines above the rows are the header, and the name that they give each column.
pub(super) fn header(above: &[Line], widths: Range<usize>) -> Option<(Range<usize>, Vec<String>)> {
    let fits = |line: &Line| {
        line.cells.len() >= widths.start && (line.filled() < widths.end || !line.is_comment)
    };
    let candidates: Vec<usize> =
        (0..above.len()).rev().filter(|&at| fits(&above[at])).take(MOST_HEADER_LINES).collect();
    let named_at = |at: usize| {
        let units = above
            .get(at + 1)
            .filter(|line| !line.is_comment && line.values() == 0 && !names_rotation(&line.cells));
        let is_upper = |&upper: &usize| {
            !above[upper].is_comment && above[upper].cells.len() + 1 >= widths.start
        };
        let top = (0..at).rev().take_while(is_upper).take(MOST_HEADER_LINES).last().unwrap_or(at);
        let end = at + 1 + usize::from(units.is_some());
        let alone = merged(&above[at..=at], units);
        if has_repeats(&above[at].cells) || !names_rotation(&alone) {
            let whole = merged(&above[top..=at], units);
            if names_rotation(&whole) {
                return (top..end, whole);
            }
        }
        (at..end, alone)
    };
    let is_units =
        |at: usize| at > 0 && !above[at - 1].is_comment && names_rotation(&above[at - 1].cells);
    let mut named = candidates
        .iter()
        .filter(|&&at| !is_units(at) || names_rotation(&above[at].cells))
        .map(|&at| named_at(at));
    let plain = candidates
        .iter()
        .find(|&&at| !above[at].is_comment && 2 * above[at].filled() > widths.start);
    named
        .find(|(_, names)| names_rotation(names))
        .or(plain.map(|&at| (at..at + 1, merged(&above[at..=at], None))))
}

/// One name per column from several lines, such as a body's name above `Rotation` above `X`.
fn merged(lines: &[Line], units: Option<&Line>) -> Vec<String> {
    let (upper, last) = lines.split_at(lines.len() - 1);
    let width = lines.iter().map(Line::filled).max().unwrap_or(0);
    let is_identifier =
        |part: &str| part.len() >= 16 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    // A line with a few names, each above the first of its columns, spans them as merged cells do.
    let spans = |line: &Line| {
        3 * line.cells.iter().filter(|cell| !cell.is_empty()).count() <= width
            && line.cells[0].is_empty()
    };
    let mut spanning: Vec<Option<&str>> =
        upper.iter().map(|line| spans(line).then_some("")).collect();
    let name = |column: usize| {
        let cell = |line: &'_ Line| line.cells.get(column).cloned().unwrap_or_default();
        let mut parts: Vec<String> = Vec::new();
        for (line, carried) in upper.iter().zip(&mut spanning) {
            let own = line.cells.get(column).map_or("", String::as_str);
            *carried = carried.map(|carried| if own.is_empty() { carried } else { own });
            parts.push(carried.unwrap_or(own).to_owned());
        }
        parts.push(cell(&last[0]));
        parts.retain(|part| !part.is_empty() && !is_identifier(part));
        parts.dedup_by(|later, earlier| {
            later
                .starts_with(&format!("{earlier} "))
                .then(|| std::mem::swap(later, earlier))
                .is_some()
        });
        let unit = units.map(cell).filter(|unit| !unit.is_empty());
        parts.extend(unit.map(|unit| format!("[{}]", unit.trim_matches(['[', ']', '(', ')']))));
        // The apostrophe is what keeps a name such as `=x` from becoming a formula.
        let name = parts.join(" ");
        name.strip_prefix('\'')
            .filter(|rest| super::plan::is_formula(rest))
            .map_or(name.clone(), str::to_owned)
    };
    (0..width).map(name).collect()
}
