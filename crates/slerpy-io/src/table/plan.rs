//! How a table is written: its dialect, its header, and whether the source's own text is kept.

use std::path::Path;

use slerpy::{Clip, LengthUnit};

use super::columns::{Column, Field, Origin, arranged, fresh_columns};
use super::dialect::{Dialect, Separator};
use super::edited::edited_columns;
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
        let comment = form_comment(clip, layout);
        if let Some(origin) = origin.filter(|&origin| keeps_text(clip, origin, layout, &columns)) {
            return Ok(Self {
                fields: columns.into_iter().map(|(field, _)| field).collect(),
                dialect: origin.schema.dialect,
                header: own_header(origin, comment),
                is_verbatim: true,
                notes,
                dropped_remarks: 0,
                keeps_comments: origin.has_same_times,
            });
        }

        let is_tsv =
            path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("tsv"));
        let (known, dialect, mark) = match layout {
            Layout::Tum => (Some(&known::TUM), Dialect::SPACES, Some("# ")),
            Layout::Kitti => (Some(&known::KITTI), Dialect::SPACES, None),
            Layout::Euroc => (Some(&known::EUROC), Dialect::CSV, Some("#")),
            _ => (None, if is_tsv { Dialect::TABS } else { Dialect::CSV }, Some("")),
        };
        let columns = match known {
            Some(known) => arranged(clip, columns, known, &mut notes)?,
            None => columns,
        };
        let (fields, names): (Vec<Field>, Vec<String>) =
            columns.into_iter().map(|(field, name)| (field, header_cell(&name))).unzip();
        let separator = char::from(dialect.separator_byte()).to_string();
        let names = mark.map(|mark| mark.to_owned() + &names.join(&separator));

        let schema = origin.map(|origin| origin.schema);
        if let Some(known) =
            schema.and_then(|schema| schema.known).filter(|known| known.has_other_lines)
        {
            notes.push(format!("the lines between {}'s poses are not copied", known.title));
        }
        Ok(Self {
            fields,
            dialect,
            header: [line(comment, dialect), line(names, dialect)].concat(),
            is_verbatim: false,
            notes,
            dropped_remarks: schema.map_or(0, |schema| schema.remarks),
            keeps_comments: false,
        })
    }

    /// What stands in a cell that has no value. Between spaces an empty cell would vanish.
    pub fn missing(&self) -> &'static [u8] {
        if self.dialect.separator == Separator::Spaces { b"nan" } else { b"" }
    }
}

/// Whether the source's own header, comments and spacing still suit the output.
fn keeps_text(clip: &Clip, origin: Origin, layout: Layout, columns: &[Column]) -> bool {
    let Origin { schema, change, .. } = origin;
    // The rows of other objects are part of that text, and would stay in the old form.
    let skips_rows = schema.subject.as_ref().is_some_and(|subject| subject.is_chosen);
    let can_be_converted =
        layout != Layout::Csv && !skips_rows && !changes_named_length(clip, origin);
    layout == schema.layout
        && columns.len() == schema.names.len()
        && (change.is_none() || can_be_converted)
}

/// The comment in which a layout with fixed names says its space, if there is anything to say.
fn form_comment(clip: &Clip, layout: Layout) -> Option<String> {
    let (_, track) = clip.tracks().next().filter(|_| layout != Layout::Csv)?;
    let is_in_metres = clip.space.length().is_none_or(|length| length == LengthUnit::METRE);
    (clip.space.names_space() || !is_in_metres)
        .then(|| format!("{FORM_COMMENT}{}", clip.convention(track)))
}

fn line(text: Option<String>, dialect: Dialect) -> Vec<u8> {
    text.map_or(Vec::new(), |text| [text.as_bytes(), dialect.newline()].concat())
}

/// All that stood above the source's rows, with its form brought up to date if it was converted.
fn own_header(Origin { schema, preamble, change, .. }: Origin, comment: Option<String>) -> Vec<u8> {
    if change.is_none() {
        return preamble.to_vec();
    }
    let text = preamble.strip_prefix(BYTE_ORDER_MARK).unwrap_or(preamble);
    let mut header =
        [&preamble[..preamble.len() - text.len()], &line(comment, schema.dialect)].concat();
    let lines = text.split_inclusive(|&byte| byte == schema.dialect.line_end);
    header.extend(lines.filter(|line| !line.starts_with(FORM_COMMENT.as_bytes())).flatten());
    header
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
