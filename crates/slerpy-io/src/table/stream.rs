//! Converting a table of any length in constant memory.

use std::path::Path;
use std::sync::Arc;

use slerpy::{Clip, ConvertOptions, Playback, StreamConverter, StreamJoiner, Time};

use super::columns::Origin;
use super::doubts::Doubts;
use super::fit::{choose_layout, fit_schema};
use super::plan::Plan;
use super::read::{Opened, Text, holds_rotations, no_rotations, open};
use super::rotations::RotationColumns;
use super::rows::{Rows, line_of};
use super::schema::Schema;
use super::timer::Timer;
use super::write::RowWriter;
use crate::describe::{describe_tracks, explain, explain_unusable};
use crate::format::Loaded;
use crate::parallel::{self, InOrder};
use crate::{Input, Layout, Output, Place, ReadOptions, Result, select};

pub(crate) enum Streamed {
    /// The output is complete. These are the notes for the user.
    Done(Vec<String>),
    /// The job needs the whole table, which has been read instead.
    Needed(Box<Loaded>),
}

/// What passes from each chunk to the next.
struct Carried {
    timer: Timer,
    joiner: StreamJoiner,
    doubts: Doubts,
    comments: usize,
    has_rotations: bool,
}

pub(crate) fn stream(
    input: Input,
    read: &ReadOptions,
    options: &ConvertOptions,
    layout: Option<Layout>,
    path: &Path,
) -> Result<Streamed> {
    let opened = open(input, read)?;
    if opened.schema.playback == Playback::Keys {
        return Ok(Streamed::Needed(Box::new(opened.load(read, true)?)));
    }
    let Opened { mut schema, preamble, chunks, .. } = opened;
    // The rows need not all be of one object, but then no row follows on from the one before.
    let is_one_motion = schema
        .subject
        .take_if(|subject| !subject.is_chosen)
        .is_none_or(|subject| subject.seen.len() == 1);
    let chosen = |times: &Arc<[Time]>, curves| -> Result<Clip> {
        let mut clips = [schema.clip(times, curves)];
        select::keep_tracks(&mut clips, &read.tracks)?;
        Ok(std::mem::take(&mut clips[0]))
    };
    let mut shape = chosen(&Arc::default(), Vec::new())?;
    let layout =
        layout.unwrap_or_else(|| choose_layout(schema.layout, Some(&shape), Some(path), options));
    let options = fit_schema(Some(&schema), &shape, *options, layout)?;
    let converter =
        StreamConverter::new(&shape, &options.target).map_err(|error| explain(&error.fault))?;
    let carried = InOrder::new(Carried {
        timer: Timer::default(),
        joiner: converter.joiner(&shape),
        doubts: Doubts::new(&schema, read),
        comments: 0,
        has_rotations: false,
    });
    converter.convert(&mut shape);

    let notes =
        [schema.notes.clone(), describe_tracks(&shape, |node| converter.node(node))].concat();
    let change = shape.tracks().next().map(|(node, _)| converter.node(node).1);
    let plan = Plan::new(
        &shape,
        Some(Origin { schema: &schema, preamble: &preamble, change, has_same_times: true }),
        layout,
        Some(path),
    )?;
    let output = InOrder::new(Output::create(path)?);

    parallel::for_each(chunks, |index, chunk, buffer| {
        let converted = chunk.and_then(|chunk| {
            let rows = schema.parse(&chunk)?;
            let mut piece =
                chosen(&vec![Time::ZERO; rows.starts.len()].into(), rows.curves.clone())?;
            let has_rotations = holds_rotations(&piece);
            converter.convert(&mut piece);
            refuse_losing_numbers(&schema, &rows, &piece)?;
            Ok((chunk, rows, has_rotations, piece))
        });
        let joined = carried.turn(
            index,
            converted,
            |carried, (chunk, mut rows, has_rotations, mut piece)| {
                carried.doubts.see(&rows)?;
                let times: Arc<[Time]> = carried.timer.times(&schema.times, &mut rows)?.into();
                piece
                    .nodes
                    .iter_mut()
                    .flat_map(slerpy::Node::curves_mut)
                    .for_each(|curve| curve.times = Arc::clone(&times));
                if is_one_motion {
                    carried.joiner.join(&mut piece);
                }
                carried.has_rotations |= has_rotations;
                carried.comments += rows.comments;
                Ok((Text { chunk, first_row: 0, starts: rows.starts }, piece))
            },
        );
        buffer.clear();
        buffer.extend_from_slice(if index == 0 { &plan.header } else { &[] });
        let formatted = joined.map(|(text, piece)| {
            RowWriter::new(&plan, schema.dialect, &piece).write_chunk(&text, 0, buffer)
        });
        output.turn(index, formatted, |output, ()| output.write(buffer))
    })?;

    let Carried { timer, has_rotations, comments, .. } = carried.into_inner();
    timer.finish(&schema.times)?;
    if !has_rotations {
        return Err(no_rotations(&schema));
    }
    output.into_inner().commit()?;
    Ok(Streamed::Done([notes, plan.notes(comments)].concat()))
}

/// An empty or all-zero rotation is missing, and stays so. Any other that fails is bad input.
fn refuse_losing_numbers(schema: &Schema, source: &Rows, converted: &Clip) -> Result<()> {
    for (node, after) in converted.tracks() {
        let RotationColumns { encoding, columns } = &schema.tracks[node].rotation;
        let name = format!("the rotation that starts at `{}`", schema.label(columns[0]));
        let keys = source.curves[schema.tracks[node].first_curve].chunks(encoding.width());
        let results = after.curve.numbers.chunks(after.encoding.width());
        for (row, (numbers, _)) in
            keys.zip(results).enumerate().filter(|(_, (_, result))| result[0].is_nan())
        {
            if let Some(error) = explain_unusable(&name, *encoding, numbers) {
                return Err(error.at(Place::Line(line_of(&source.lines, row))));
            }
        }
    }
    Ok(())
}
