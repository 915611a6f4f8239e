//! From the text of a BVH file to a clip.

use std::sync::Arc;

use slerpy::{
    AngleUnit, Clip, Curve, Encoding, Keying, Node, Playback, Rotation, RotationCurve, Time,
    Transform,
};

use super::channels::{self, Part};
use super::hierarchy::{Header, Joint};
use super::words::{
    Words, count_lines, error_at, is_comment, is_space, line_end, number_at, skip_spaces,
    unexpected, with_plain_spaces,
};
use super::{Bvh, Row, rate, rows_per_piece};
use crate::describe::counted;
use crate::format::{Loaded, Source};
use crate::skeleton::{Names, frames_a_second, require_memory};
use crate::{Error, Input, Place, ReadOptions, Result, format_number, parallel};

/// Whether text that starts like this is BVH.
pub(crate) fn recognises(start: &[u8]) -> bool {
    let mut words = Words { text: &with_plain_spaces(start.to_vec()), at: 0 };
    // A table's first column could have the same name, but then a delimiter or a number follows.
    words.accept("HIERARCHY") && (words.accept("ROOT") || words.next().is_empty())
}

/// Whether text starts with so many comments or spaces that BVH could still follow them.
pub(crate) fn may_follow(start: &[u8]) -> bool {
    Words { text: start, at: 0 }.next().end == start.len()
}

pub(crate) fn read(input: Input, options: &ReadOptions) -> Result<Loaded> {
    let text = with_plain_spaces(crate::input::read_all(input.size(), input.into_text())?);
    let header = Header::parse(&text)?;
    let rows = find_rows(&text, &header)?;
    let mut notes = Vec::new();
    if header.frames.0 != rows.len() as f64 {
        let (declared, found) = (format_number(header.frames.0), counted(rows.len(), "row"));
        notes.push(format!("`Frames:` says {declared}, but the motion has {found}; all are kept"));
    }

    let (seconds, word) = header.frame_time.clone();
    let own_rate = rate::of_frame_time(seconds, &text[word.clone()]);
    let own_times = rate::frame_times(rows.len(), own_rate);
    let times = match (&options.times, options.rate) {
        (Some(_), _) => {
            return Err(Error::new(
                "BVH frames are evenly spaced, so they cannot take a list of times",
            )
            .with_remedy("give --input-rate HZ"));
        }
        (None, Some(rate)) => rate::frame_times(rows.len(), rate)
            .ok_or_else(|| Error::new(slerpy::ClipFault::BadRate))?,
        (None, None) => own_times.clone().ok_or_else(|| {
            error_at(
                &text,
                word.clone(),
                "the frame time must be at least a nanosecond, and the motion under 292 years",
            )
            .with_remedy("correct it, or give --input-rate HZ")
        })?,
    };
    if options.rate.is_none() && rows.len() > 1 && (own_rate * seconds - 1.0).abs() > 1e-12 {
        let (written, rate) = (String::from_utf8_lossy(&text[word]), frames_a_second(own_rate));
        notes.push(format!("the frame time {written} is taken to mean {rate}"));
    }

    let mut values = read_values(&text, &header, &rows)?.into_iter();
    let mut names = Names::default();
    let mut nodes = Vec::with_capacity(header.joints.len());
    for (index, joint) in header.joints.iter().enumerate() {
        let parts = Part::ALL.map(|_| values.next().filter(|numbers| !numbers.is_empty()));
        nodes.push(node(joint, names.unique(&joint.name, "joint", index), parts, &times, options)?);
    }
    let space = options.from.with_encoding(Encoding::XYZW).space_form();
    let clip = Clip { space, keying: Keying::Frames, nodes, ..Clip::default() };
    let bvh =
        Bvh { text, header, rows, times: own_times.unwrap_or_default(), read_times: times, space };
    Ok(Loaded { clips: vec![clip], source: Source::Bvh(Box::new(bvh)), notes })
}

fn node(
    joint: &Joint,
    name: String,
    parts: [Option<Vec<f64>>; 3],
    times: &Arc<[Time]>,
    options: &ReadOptions,
) -> Result<Node> {
    let [position, angles, scale] =
        parts.map(|numbers| Some(Curve::samples(Arc::clone(times), numbers?)));
    let mut rotation = None;
    if let Some((curve, order)) = angles.zip(channels::order(&joint.channels)) {
        let encoding = Encoding::euler(order, AngleUnit::Degrees);
        options.from.resolve_around(encoding)?;
        let playback = if options.keys == Some(true) { Playback::Keys } else { Playback::Samples };
        rotation = Some(RotationCurve { encoding, curve: Curve { playback, ..curve } });
    }
    let rest = Transform::rigid(joint.offset(), Rotation::identity());
    Ok(Node { name, parent: joint.parent, rest, rotation, position, scale, ..Node::default() })
}

/// Every line of the motion that is not blank or a comment.
fn find_rows(text: &[u8], header: &Header) -> Result<Vec<Row>> {
    let (mut end, columns) = (header.frame_time.1.end, header.columns());
    let mut line = 1 + count_lines(&text[..end]);
    let mut rows = Vec::new();
    loop {
        let start = skip_spaces(text, end);
        if start == text.len() {
            return Ok(rows);
        }
        line += count_lines(&text[end..start]);
        end = line_end(text, start);
        if !is_comment(&text[start..]) {
            let row = Row { start, end, line };
            // Room is made for every row's numbers, so each must be long enough to hold them.
            if end - start + 1 < 2 * columns || columns == 0 {
                return Err(explain_row(text, header, row, rows.len()));
            }
            rows.push(row);
        }
    }
}

/// Three numbers a frame for each part of each joint, or none if the part has no channel.
fn read_values(text: &[u8], header: &Header, rows: &[Row]) -> Result<Vec<Vec<f64>>> {
    let parts = |joint: &Joint| {
        Part::ALL.iter().filter(|&&part| !channels::axes(&joint.channels, part).is_empty()).count()
    };
    let triples = rows.len().saturating_mul(header.joints.iter().map(parts).sum());
    require_memory(triples.saturating_mul(size_of::<[f64; 3]>()), "its frames")?;

    let mut values: Vec<Vec<f64>> = Vec::new();
    // For each column, the index of its part among those that have numbers, and its slot there.
    let (mut targets, mut filled) = (Vec::new(), 0);
    for joint in &header.joints {
        let mut indices = [0; 3];
        for part in Part::ALL {
            let listed = joint.channels.iter().filter(|channel| channel.part == part).count();
            indices[part as usize] = filled;
            filled += usize::from(listed > 0);
            values.push(match listed {
                0 => Vec::new(),
                3 => vec![0.0; 3 * rows.len()],
                _ => part.at_rest(joint.offset()).repeat(rows.len()),
            });
        }
        let target = |at: usize| {
            (indices[joint.channels[at].part as usize], channels::slot(&joint.channels, at))
        };
        targets.extend((0..joint.channels.len()).map(target));
    }

    let step = rows_per_piece(targets.len());
    let mut runs: Vec<_> = values
        .iter_mut()
        .filter(|numbers| !numbers.is_empty())
        .map(|numbers| numbers.chunks_mut(3 * step))
        .collect();
    let pieces = rows
        .chunks(step)
        .map(|rows| (rows, runs.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()));
    parallel::for_each(pieces, |piece, (rows, mut parts), _| {
        for (at, &row) in rows.iter().enumerate() {
            read_row(&text[row.start..row.end], &targets, &mut parts, at)
                .ok_or_else(|| explain_row(text, header, row, piece * step + at))?;
        }
        Ok(())
    })?;
    Ok(values)
}

#[inline]
fn read_row(
    row: &[u8],
    targets: &[(usize, usize)],
    parts: &mut [&mut [f64]],
    frame: usize,
) -> Option<()> {
    let mut at = 0;
    for &(part, slot) in targets {
        let (number, end) = number_at(row, at)?;
        parts[part][3 * frame + slot] = number;
        at = skip_spaces(row, end);
    }
    (at == row.len() || is_comment(&row[at..])).then_some(())
}

/// Why a row cannot be read.
fn explain_row(text: &[u8], header: &Header, row: Row, frame: usize) -> Error {
    let mut columns = header
        .joints
        .iter()
        .flat_map(|joint| joint.channels.iter().map(move |channel| (channel, &joint.name)));
    let (line, mut at, mut found) = (&text[..row.end], row.start, 0);
    let error = loop {
        if at == row.end || is_comment(&line[at..]) {
            let (numbers, wanted) = (counted(found, "number"), header.columns());
            let fault = if found < wanted { "is cut short" } else { "is too long" };
            break error_at(
                text,
                at..at,
                format!(
                    "the row {fault}: it has {numbers}, and the hierarchy has {wanted} channels"
                ),
            );
        }
        let end = line[at..]
            .iter()
            .position(|&byte| is_space(byte))
            .map_or(row.end, |length| at + length);
        let column = columns.next();
        if number_at(line, at).is_none() {
            let owner = column
                .map_or(String::new(), |(channel, joint)| format!(" for {channel} of `{joint}`"));
            break unexpected(text, at..end, &format!("a finite number{owner}"));
        }
        (at, found) = (skip_spaces(line, end), found + 1);
    };
    error.at(Place::Frame { frame, line: row.line })
}
