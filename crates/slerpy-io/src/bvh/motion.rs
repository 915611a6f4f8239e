//! Writing the rows of motion. A number that has not changed keeps its text.

use std::ops::Range;

use super::plan::Plan;
use super::words::{SAME, number_at, skip_spaces, write_decimal};
use super::{Bvh, channels, rows_per_piece};
use crate::parallel::{self, InOrder};
use crate::{Error, Output, Result};

/// The most numbers in the motion: about 4 GB of text.
const MOST_NUMBERS: usize = 400_000_000;

/// Refuses a motion that is past the limit.
pub(super) fn check_size(frames: usize, columns: usize) -> Result<()> {
    if frames.saturating_mul(columns) <= MOST_NUMBERS {
        return Ok(());
    }
    let cause = format!(
        "{frames} frames of {columns} channels are more than {MOST_NUMBERS} numbers, which is the limit"
    );
    Err(Error::new(cause).with_remedy("choose a lower rate"))
}

/// One number of every row.
struct Column<'a> {
    /// From its first value on. Empty if it is copied from the source.
    numbers: &'a [f64],
    /// How far apart its values are, which is 0 for a constant.
    stride: usize,
    /// The source's column that stood in its place.
    before: Option<usize>,
}

fn columns<'a>(plans: &'a [Plan], source: Option<&Bvh>) -> Vec<Column<'a>> {
    let (mut columns, mut first) = (Vec::new(), 0);
    for (index, plan) in plans.iter().enumerate() {
        let before = source.map_or(&[][..], |bvh| &bvh.header.joints[index].channels);
        for (at, channel) in plan.channels.iter().enumerate() {
            let numbers = &plan.values[channel.part as usize];
            let place = if before.len() == plan.channels.len() {
                Some(at)
            } else {
                before.iter().position(|old| old == channel)
            };
            columns.push(Column {
                numbers: numbers.get(channels::slot(&plan.channels, at)..).unwrap_or_default(),
                stride: if numbers.len() > 3 { 3 } else { 0 },
                before: place.map(|place| first + place),
            });
        }
        first += before.len();
    }
    columns
}

pub(super) struct Motion<'a> {
    frames: usize,
    columns: Vec<Column<'a>>,
    /// The source, if it has a row for each frame.
    source: Option<&'a Bvh>,
    line_end: &'a [u8],
}

impl<'a> Motion<'a> {
    /// If there is a source, `plans` are those of its joints.
    pub fn new(plans: &'a [Plan], source: Option<&'a Bvh>, frames: usize) -> Result<Self> {
        let columns = columns(plans, source);
        check_size(frames, columns.len())?;
        let line_end = source.map_or(&b"\n"[..], Bvh::line_end);
        // A new frame time alone, as from a given rate, leaves each row the one that it was.
        let source = source.filter(|bvh| bvh.rows.len() == frames);
        Ok(Self { frames, columns, source, line_end })
    }

    /// Writes everything after the frame time.
    pub fn write(&self, output: &mut Output) -> Result<()> {
        output.write(self.source.map_or(self.line_end, |bvh| {
            &bvh.text[bvh.header.frame_time.1.end..bvh.row_start(0)]
        }))?;
        let (step, output) = (rows_per_piece(self.columns.len()), InOrder::new(output));
        parallel::for_each((0..self.frames).step_by(step), |piece, first, text| {
            text.clear();
            self.write_rows(first..self.frames.min(first + step), text);
            output.turn(piece, Ok(()), |output, ()| output.write(text))
        })
    }

    fn write_rows(&self, frames: Range<usize>, out: &mut Vec<u8>) {
        // Each number of the source's row, with the start of the spaces before it, and its range.
        let mut old: Vec<(f64, [usize; 3])> = Vec::new();
        for frame in frames {
            let (mut text, mut ending) = (&[][..], self.line_end);
            if let Some(bvh) = self.source {
                let row = bvh.rows[frame];
                text = &bvh.text[row.start..row.end];
                old.clear();
                let (mut spaces, mut start) = (0, 0);
                while let Some((number, end)) = number_at(text, start) {
                    old.push((number, [spaces, start, end]));
                    (spaces, start) = (end, skip_spaces(text, end));
                }
                ending = &bvh.text[row.start + spaces..bvh.row_start(frame + 1)];
            }
            for (index, column) in self.columns.iter().enumerate() {
                let new = column.numbers.get(frame * column.stride);
                let before = column.before.and_then(|before| old.get(before));
                match before {
                    _ if index == 0 => {}
                    Some(&(_, [spaces, start, _])) if spaces < start => {
                        out.extend_from_slice(&text[spaces..start])
                    }
                    _ => out.push(b' '),
                }
                match (before, new) {
                    (Some(&(number, [_, start, end])), _)
                        if new.is_none_or(|new| (new - number).abs() < SAME) =>
                    {
                        out.extend_from_slice(&text[start..end])
                    }
                    _ => write_decimal(new.copied().unwrap_or_default(), out),
                }
            }
            out.extend_from_slice(ending);
        }
    }
}
