//! Biovision hierarchy files: a tree of joints, and a row of numbers for each frame.

mod channels;
mod fit;
mod hierarchy;
mod likely;
mod motion;
mod patch;
mod plan;
mod rate;
mod read;
mod rig;
mod words;
mod write;

use std::sync::Arc;

use slerpy::{Form, Time};

pub(crate) use fit::{fit, holds};
pub(crate) use likely::require_space;
pub(crate) use read::{may_follow, read, recognises};
pub(crate) use write::write;

use crate::Place;

/// A file's own text, which is copied wherever its meaning has not changed.
#[derive(Debug)]
pub(crate) struct Bvh {
    text: Vec<u8>,
    header: hierarchy::Header,
    rows: Vec<Row>,
    /// The time of each row, by the file's own frame time.
    times: Arc<[Time]>,
    /// The times that the clip was given, which differ if a rate was.
    read_times: Arc<[Time]>,
    /// The space that it was said to be in.
    space: Form,
}

/// Where the numbers of one frame are.
#[derive(Clone, Copy, Debug)]
struct Row {
    start: usize,
    end: usize,
    line: u64,
}

impl Bvh {
    pub fn place(&self, frame: usize) -> Place {
        self.rows.get(frame).map_or(Place::Key(frame), |row| Place::Frame { frame, line: row.line })
    }

    /// Where a row starts, or the text's end for the one after the last.
    fn row_start(&self, frame: usize) -> usize {
        self.rows.get(frame).map_or(self.text.len(), |row| row.start)
    }

    /// How its first line ends.
    fn line_end(&self) -> &'static [u8] {
        match self.text[words::line_end(&self.text, 0)..] {
            [b'\r', b'\n', ..] => b"\r\n",
            [b'\r', ..] => b"\r",
            _ => b"\n",
        }
    }
}

/// How many rows make a piece of work for one thread. Few, so that a short take is shared evenly.
fn rows_per_piece(columns: usize) -> usize {
    (8192 / columns.max(1)).max(16)
}
