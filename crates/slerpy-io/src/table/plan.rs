//! How a table is written: its dialect, its header, and whether the source's own text is kept.

use std::path::Path;

use slerpy::Clip;

use super::columns::{Field, Origin, arranged, edited_columns, fresh_columns};
use super::dialect::Dialect;
use super::known;
use super::read::BYTE_ORDER_MARK;
use super::roles::leading_length;
use super::schema::FORM_COMMENT;
use crate::describe::counted;
use crate::{Layout, Result};

pub(super) struct Plan {
    pub fields: Vec<Field>,
    pub dialect: Dialect,
    /// Everything above the first row.
    pub header: Vec<u8>,
    /// Whether the source's comments, blank lines and spacing are kept.
    pub is_verbatim: bool,
    /// What stands in a cell that has no value.
    pub missing: &'static [u8],
    notes: Vec<String>,
    /// How many titles and comments above the rows are not copied.
    dropped_remarks: usize,
    keeps_comments: bool,
}

/// Whether a spreadsheet would run this text.
pub(super) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

impl Plan {
    /// What was left out or assumed, given how many comments stood among the source's rows.
    pub fn notes(&self, comments: usize) -> Vec<String> {
        let dropped = self.dropped_remarks + if self.keeps_comments { 0 } else { comments };
        let note = (dropped > 0)
            .then(|| format!("{} not copied", counted(dropped, "title or comment line")));
        self.notes.iter().cloned().chain(note).collect()
    }

    pub fn new(
        clip: &Clip,
        origin: Option<Origin>,
        layout: Layout,
        path: Option<&Path>,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let columns = match origin {
            Some(origin) => edited_columns(clip, origin, &mut notes),
            None => fresh_columns(clip, &mut notes),
        };
        let is_verbatim = origin.is_some_and(|origin| {
            let is_same_shape =
                layout == origin.schema.layout && columns.len() == origin.schema.names.len();
            is_same_shape
                && if layout == Layout::Csv {
                    origin.change.is_none()
                } else {
                    !changes_named_length(clip, origin)
                }
        });
        let missing: &[u8] =
            if matches!(layout, Layout::Tum | Layout::Kitti) { b"nan" } else { b"" };
        let form_comment = match clip.tracks().next().filter(|_| layout != Layout::Csv) {
            Some((_, track))
                if clip.space.names_space()
                    || clip
                        .space
                        .length()
                        .is_some_and(|length| length != slerpy::LengthUnit::METRE) =>
            {
                format!("{FORM_COMMENT}{}", clip.convention(track))
            }
            _ => String::new(),
        };
        let line = |text: &str, dialect: Dialect| {
            if text.is_empty() { Vec::new() } else { [text.as_bytes(), dialect.newline()].concat() }
        };

        if let Some(Origin { schema, preamble, change, has_same_times }) =
            origin.filter(|_| is_verbatim)
        {
            let dialect = schema.dialect;
            let (mark, preamble) = preamble.split_at(if preamble.starts_with(BYTE_ORDER_MARK) {
                BYTE_ORDER_MARK.len()
            } else {
                0
            });
            let mut header =
                [mark, &line(if change.is_some() { &form_comment } else { "" }, dialect)].concat();
            let is_stale =
                |line: &[u8]| change.is_some() && line.starts_with(FORM_COMMENT.as_bytes());
            header.extend(
                preamble
                    .split_inclusive(|&byte| byte == dialect.line_end)
                    .filter(|line| !is_stale(line))
                    .flatten(),
            );
            let missing = if dialect.separator == super::dialect::Separator::Spaces {
                b"nan"
            } else {
                missing
            };
            return Ok(Self {
                fields: columns.into_iter().map(|(field, _)| field).collect(),
                dialect,
                header,
                is_verbatim,
                missing,
                notes,
                dropped_remarks: 0,
                keeps_comments: has_same_times,
            });
        }

        let (columns, dialect, mark) = match layout {
            Layout::Tum => {
                (arranged(clip, columns, &known::TUM, &mut notes)?, Dialect::SPACES, Some("# "))
            }
            Layout::Kitti => {
                (arranged(clip, columns, &known::KITTI, &mut notes)?, Dialect::SPACES, None)
            }
            Layout::Euroc => {
                (arranged(clip, columns, &known::EUROC, &mut notes)?, Dialect::CSV, Some("#"))
            }
            _ if path
                .and_then(Path::extension)
                .is_some_and(|extension| extension.eq_ignore_ascii_case("tsv")) =>
            {
                (columns, Dialect::TABS, Some(""))
            }
            _ => (columns, Dialect::CSV, Some("")),
        };
        let (fields, names): (Vec<Field>, Vec<String>) = columns.into_iter().unzip();
        let separator = char::from(dialect.separator_byte()).to_string();
        let names = mark.map(|mark| {
            mark.to_owned()
                + &names.iter().map(|name| header_cell(name)).collect::<Vec<_>>().join(&separator)
        });
        let header =
            [line(&form_comment, dialect), line(&names.unwrap_or_default(), dialect)].concat();
        let schema = origin.map(|origin| origin.schema);
        let interleaved =
            schema.and_then(|schema| schema.known).filter(|known| known.has_other_lines);
        notes.extend(
            interleaved
                .map(|known| format!("the lines between {}'s poses are not copied", known.title)),
        );
        let dropped_remarks = schema.map_or(0, |schema| schema.remarks);
        Ok(Self {
            fields,
            dialect,
            header,
            is_verbatim,
            missing,
            notes,
            dropped_remarks,
            keeps_comments: false,
        })
    }
}

/// Whether a header that says `[m]` would no longer be true.
fn changes_named_length(clip: &Clip, origin: Origin) -> bool {
    let names_length =
        origin.schema.names.iter().any(|name| leading_length(&name.annotation).is_some());
    names_length && clip.space.space().length != origin.schema.space.space().length
}

fn header_cell(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let name = if is_formula(&name) { format!("'{name}") } else { name };
    // A leading comment mark is quoted too, or the header would read back as a comment.
    let needs_quotes =
        name.contains([',', '"', ';']) || super::records::comment(name.as_bytes()).is_some();
    if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
