//! Reading a whole table.

use slerpy::{Clip, Time, TimeUnit};

use super::chunks::{Chunk, Chunks};
use super::clock::{Spelling, TimeColumn};
use super::doubts::Doubts;
use super::head::Head;
use super::known;
use super::rows::{for_each_record, line_of};
use super::schema::Schema;
use super::subject::Subject;
use super::time_names;
use super::timer::{Counter, Timer};
use crate::format::{Loaded, Source};
use crate::parallel::{self, InOrder};
use crate::{Error, Input, Layout, ReadOptions, Result};

/// Kept with the preamble, since spreadsheets need it to read the file as UTF-8.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a table needs to be written back.
#[derive(Debug)]
pub(crate) struct Table {
    pub(super) schema: Schema,
    pub(super) preamble: Vec<u8>,
    pub(super) times: std::sync::Arc<[Time]>,
    /// Empty if the text was not kept.
    pub(super) text: Vec<Text>,
    /// How many comments stand among the rows.
    pub(super) comments: usize,
    pub counter: Option<Counter>,
    lines: Vec<(usize, u64)>,
}

/// A chunk, and where its rows are.
#[derive(Debug)]
pub(super) struct Text {
    pub chunk: Chunk,
    pub first_row: usize,
    pub starts: Vec<u32>,
}

impl Table {
    pub fn layout(&self) -> Layout {
        self.schema.layout
    }

    pub fn line(&self, row: usize) -> u64 {
        line_of(&self.lines, row)
    }

    pub fn time_problem(&self) -> Option<&Error> {
        self.schema.time_problem.as_ref()
    }

    pub fn require_known_positions(&self) -> Result<()> {
        super::fit::require_known_positions(&self.schema)
    }

    pub fn time_unit(&self) -> Option<TimeUnit> {
        self.schema.time_column()?.unit()
    }
}

/// A table whose head has been read.
pub(super) struct Opened {
    pub schema: Schema,
    pub preamble: Vec<u8>,
    pub chunks: Chunks,
    pub size: Option<u64>,
}

pub(super) fn open_head(input: Input) -> Result<(Head, Vec<u8>, Chunks)> {
    let mark = if input.peek().starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { b"" };
    let mut chunks = Chunks::new(input.into_text())?;
    let head = Head::find(chunks.start(), chunks.dialect)?;
    chunks.dialect = head.dialect;
    let preamble = [mark, &chunks.take_preamble(head.length)].concat();
    Ok((head, preamble, chunks))
}

pub(super) fn open(input: Input, options: &ReadOptions) -> Result<Opened> {
    if options.rate.is_some_and(|rate| !(rate > 0.0 && rate <= 1e9)) {
        return Err(Error::new(slerpy::ClipFault::BadRate));
    }
    let size = input.size();
    let (head, preamble, chunks) = open_head(input)?;
    Ok(Opened { schema: Schema::new(head, options)?, preamble, chunks, size })
}

pub(crate) fn read(input: Input, options: &ReadOptions, keep_text: bool) -> Result<Loaded> {
    open(input, options)?.load(options, keep_text)
}

#[derive(Default)]
struct Gathered {
    timer: Timer,
    times: Vec<Time>,
    curves: Vec<Vec<f64>>,
    lines: Vec<(usize, u64)>,
    text: Vec<Text>,
    comments: usize,
}

impl Opened {
    pub fn load(self, options: &ReadOptions, keep_text: bool) -> Result<Loaded> {
        let Self { mut schema, preamble, chunks, size } = self;
        let keep_text =
            keep_text || !schema.other_columns().is_empty() || !options.tracks.is_empty();
        let gathered = InOrder::new((Gathered::default(), Doubts::new(&schema, options)));
        parallel::for_each(chunks, |index, chunk, _| {
            let parsed = chunk.and_then(|chunk| Ok((schema.parse(&chunk)?, chunk)));
            gathered.turn(index, parsed, |(all, doubts), (mut rows, chunk)| {
                doubts.see(&rows)?;
                all.comments += rows.comments;
                let first_row = all.timer.rows;
                if index == 0 {
                    // Room for the whole file at once spares copying it as it grows.
                    let chunks = 1.1 * size.unwrap_or(0) as f64 / chunk.text.len().max(1) as f64;
                    all.times.try_reserve_exact((rows.starts.len() as f64 * chunks) as usize).ok();
                    all.curves.resize(rows.curves.len(), Vec::new());
                    for (all, numbers) in all.curves.iter_mut().zip(&rows.curves) {
                        all.try_reserve_exact((numbers.len() as f64 * chunks) as usize).ok();
                    }
                }
                all.times.try_reserve(rows.starts.len()).map_err(std::io::Error::from)?;
                all.times.extend(all.timer.times(&schema.times, &mut rows)?);
                for (all, numbers) in all.curves.iter_mut().zip(&rows.curves) {
                    all.try_reserve(numbers.len()).map_err(std::io::Error::from)?;
                    all.extend_from_slice(numbers);
                }
                all.lines.extend(rows.lines.iter().map(|(row, line)| (first_row + row, *line)));
                all.text.extend(keep_text.then_some(Text {
                    chunk,
                    first_row,
                    starts: rows.starts,
                }));
                Ok(())
            })
        })?;
        let (Gathered { timer, times, curves, lines, text, comments }, _) = gathered.into_inner();
        timer.finish(&schema.times)?;
        let times = times.into();
        let clip = schema.clip(&times, curves);
        if !holds_rotations(&clip) {
            return Err(no_rotations(&schema));
        }

        let notes = std::mem::take(&mut schema.notes);
        Ok(Loaded {
            clips: vec![clip],
            source: Source::Table(Box::new(Table {
                schema,
                preamble,
                times,
                text,
                comments,
                counter: timer.counter,
                lines,
            })),
            notes,
        })
    }
}

pub(super) fn holds_rotations(clip: &Clip) -> bool {
    clip.tracks().any(|(_, track)| {
        track
            .curve
            .numbers
            .chunks(track.encoding.width())
            .any(|key| track.encoding.decode(key).is_ok())
    })
}

pub(super) fn no_rotations(schema: &Schema) -> Error {
    if let Some(absence) = schema.subject.as_ref().and_then(Subject::absence) {
        return absence;
    }
    let columns: Vec<String> =
        schema.tracks[0].rotation.columns.iter().map(|&column| schema.label(column)).collect();
    Error::new(format!(
        "it holds no rotations: {} are zero, empty or unusable in every row",
        columns.join(", ")
    ))
    .with_remedy("if the rotations are in other columns, name them with --columns")
}

/// The stamps of a log or of a bare list, whatever else it holds.
pub(crate) fn read_times(
    input: Input,
    unit: Option<TimeUnit>,
    fallback: Option<TimeUnit>,
) -> Result<(Vec<Time>, Vec<String>)> {
    let name = input.name().to_owned();
    let (head, _, chunks) = open_head(input)?;
    let is_bare =
        head.width == 1 || (head.names.is_empty() && head.width != known::KITTI.columns.len());
    let column = time_names::find_column(&head, |_| true).or(is_bare.then_some(0));
    let column = column.ok_or_else(|| {
        Error::new("it has no column of times")
            .with_remedy("give a log with times, or a list with one time on each line")
    })?;
    let is_unnamed_tum = head.names.is_empty() && head.width == known::TUM.columns.len();
    let known = known::ALL
        .iter()
        .find(|known| known.fits(&head.names))
        .or(is_unnamed_tum.then_some(&known::TUM));
    let settle = |time_unit| {
        TimeColumn::new(
            &head,
            column,
            known.and_then(|known| known.time_unit),
            &ReadOptions { time_unit, ..ReadOptions::default() },
        )
    };
    let mut time = settle(unit)?;
    let mut notes = Vec::new();
    if !time.is_certain {
        let ask = || {
            Error::new("its stamps do not tell their unit")
                .with_remedy("give --time-unit s, ms, us or ns")
        };
        time = settle(Some(fallback.ok_or_else(ask)?))?;
    }
    if let (Spelling::Number(read_as, _), None, None) = (&time.spelling, unit, known) {
        notes.push(format!("the times of {name} are read in {read_as}"));
    }

    let all = InOrder::new(Vec::new());
    parallel::for_each(chunks, |index, chunk, _| {
        let mut times = Vec::new();
        let parsed = chunk.and_then(|chunk| {
            for_each_record(&chunk, head.dialect, |records, record, _| {
                time.read(&chunk, records, record, head.dialect).map(|time| times.push(time))
            })
        });
        all.turn(index, parsed, |all, _| {
            all.extend(times);
            Ok(())
        })
    })?;
    Ok((Timer::default().stamps(&time, all.into_inner()), notes))
}
