//! The flags that describe the input.

use std::path::{Path, PathBuf};

use clap::Args;
use slerpy::{Form, TimeUnit};
use slerpy_io::{Document, ReadOptions, Result, VectorRule};

use super::rate;
use crate::spelling::spelled_flags;
use crate::terminal;

/// What the input means, where it does not say so itself.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// The form of the input: a program, an encoding and a unit, joined by colons, such as `unity`,
    /// `ros:euler:deg` or `wxyz`. See `slerpy conventions`
    #[arg(long, value_name = "FORM")]
    pub from: Option<Form>,
    /// Euler angles are authored keys, mixed as typed: 0 then 720 is two turns
    #[arg(long, conflicts_with = "samples")]
    pub keys: bool,
    /// Euler angles are samples, played the short way, even if they look like keys
    #[arg(long)]
    pub samples: bool,
    /// Invert each pose first, as for world-to-camera poses or a conjugated sensor
    #[arg(long)]
    pub invert: bool,
    /// Use only the tracks with this name or pattern, or only the rows of this sensor or frame. Can be
    /// repeated
    #[arg(long, value_name = "PATTERN", alias = "tracks")]
    pub track: Vec<String>,
    /// Use only the clips with this name or pattern. Can be repeated
    #[arg(long, value_name = "PATTERN", alias = "clips")]
    pub clip: Vec<String>,
    /// A rotation's columns, by name or number from 1, in the order of --from. Repeat for more tracks
    #[arg(long, value_name = "A,B,C")]
    pub columns: Vec<String>,
    /// A position's columns. Repeat for more tracks
    #[arg(long, value_name = "X,Y,Z")]
    pub position_columns: Vec<String>,
    /// What other x, y, z columns measure, for a change of space: point, world, body, world-direction,
    /// body-direction, world-rate, body-rate, scale, world-scale or keep
    #[arg(long, value_name = "PATTERN=KIND")]
    pub vector: Vec<VectorRule>,
    /// The column of times
    #[arg(long, value_name = "NAME")]
    pub time_column: Option<String>,
    /// The unit of the times: s, ms, us or ns
    #[arg(long, value_name = "UNIT")]
    pub time_unit: Option<TimeUnit>,
    /// The pattern of date-time stamps, such as '%d/%m/%Y %H:%M:%S%.f'
    #[arg(long, value_name = "PATTERN")]
    pub time_format: Option<String>,
    /// A list with the time of each row, for a file that has none
    #[arg(long, value_name = "FILE", conflicts_with = "input_rate")]
    pub times: Option<PathBuf>,
    /// Rows per second, for a file that has no times
    #[arg(long, value_name = "HZ", value_parser = rate)]
    pub input_rate: Option<f64>,
    /// Let a glTF file refer to files outside its own folder
    #[arg(long)]
    pub allow_outside_files: bool,
}

fn split_list(list: &str) -> Vec<String> {
    list.split(',').map(|name| name.trim().to_owned()).collect()
}

impl InputFlags {
    pub fn read_options(&self) -> Result<ReadOptions> {
        let times = self
            .times
            .as_deref()
            .map(|path| slerpy_io::read_times(terminal::open(path)?, self.time_unit, None))
            .transpose()?;
        terminal::notes(times.iter().flat_map(|(_, notes)| notes));
        Ok(ReadOptions {
            from: self.from.unwrap_or_default(),
            keys: (self.keys || self.samples).then_some(self.keys),
            columns: self.columns.iter().map(|list| split_list(list)).collect(),
            position_columns: self
                .position_columns
                .iter()
                .flat_map(|list| split_list(list))
                .collect(),
            time_column: self.time_column.clone(),
            time_unit: self.time_unit,
            time_format: self.time_format.clone(),
            times: times.map(|(times, _)| times.into()),
            rate: self.input_rate,
            vectors: self.vector.clone(),
            clips: self.clip.clone(),
            tracks: self.track.clone(),
            allow_outside_files: self.allow_outside_files,
        })
    }

    /// Reads a file to be written back, and says what was assumed.
    pub fn open(&self, path: &Path) -> Result<Document> {
        Document::read(terminal::open(path)?, &self.read_options()?).map(with_notes_shown)
    }

    /// Reads a file for its numbers alone, and says what was assumed.
    pub fn open_numbers(&self, path: &Path) -> Result<Document> {
        self.read_numbers(path).map(with_notes_shown)
    }

    /// As [`open_numbers`](Self::open_numbers), with its notes kept back.
    pub fn read_numbers(&self, path: &Path) -> Result<Document> {
        Document::read_numbers(terminal::open(path)?, &self.read_options()?)
    }

    /// Reads a second file by its own form if one is given, else as the first, else as it stands.
    /// One in another format than `first` keeps a space that it names itself.
    pub fn open_second(
        &self,
        first: &Document,
        path: &Path,
        from: Option<Form>,
    ) -> Result<Document> {
        let plain = Self { from, allow_outside_files: self.allow_outside_files, ..Self::default() };
        let like_first = Self { from: from.or(self.from), ..self.clone() };
        let mut document = like_first.read_numbers(path).or_else(|error| {
            if path.is_file() { plain.read_numbers(path).map_err(|_| error) } else { Err(error) }
        })?;
        if self.from.is_some()
            && from.is_none()
            && !document.layout().is_akin_to(first.layout())
            && path.is_file()
        {
            let names_space =
                |own: &Document| own.clips.iter().all(|clip| clip.space.names_space());
            let own = Self { from: None, ..like_first }.read_numbers(path).ok();
            document = own.filter(names_space).unwrap_or(document);
        }
        terminal::notes(document.notes.drain(..).map(|note| format!("{}: {note}", path.display())));
        Ok(document)
    }

    /// The flags that another command needs to read the same file, each after a space.
    pub fn repeated(&self) -> String {
        let valued = [
            ("--from", self.from.map(|form| form.to_string())),
            ("--time-column", self.time_column.clone()),
            ("--time-unit", self.time_unit.map(|unit| unit.to_string())),
            ("--time-format", self.time_format.clone()),
            ("--times", self.times.as_ref().map(|path| path.display().to_string())),
            ("--input-rate", self.input_rate.map(|rate| rate.to_string())),
        ];
        let lists = [
            ("--columns", &self.columns),
            ("--position-columns", &self.position_columns),
            ("--track", &self.track),
            ("--clip", &self.clip),
        ];
        let lists = lists
            .into_iter()
            .flat_map(|(flag, values)| values.iter().map(move |value| (flag, Some(value.clone()))));
        let switches = [
            ("--keys", self.keys),
            ("--samples", self.samples),
            ("--allow-outside-files", self.allow_outside_files),
        ];
        spelled_flags(valued.into_iter().chain(lists), switches)
    }
}

fn with_notes_shown(mut document: Document) -> Document {
    terminal::notes(document.notes.drain(..));
    document
}
