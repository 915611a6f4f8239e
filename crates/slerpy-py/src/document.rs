//! Opening and saving files. `slerpy.Motion` gives them their Python face.

use std::fs;
use std::path::PathBuf;

use pyo3::prelude::*;
use slerpy::{Clip, RotationCurve};
use slerpy_io::{Input, Output, ReadOptions};

use crate::errors::{file_error, optional, parsed, value_error};
use crate::forms::form;
use crate::times::Stamps;
use crate::{headroom, threads};

/// The working space for each byte of a file: 1.7 was measured for CSV, and 3.3 for GLB.
const PER_FILE_BYTE: usize = 5;

#[pyclass(module = "slerpy._native", frozen)]
pub struct Document(pub slerpy_io::Document);

impl Document {
    /// Runs a job on it, without the GIL if its clips are long.
    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce() -> slerpy_io::Result<R> + Send,
    ) -> PyResult<R> {
        threads::shared(py, self.require_headroom()?, job)?.map_err(|error| file_error(py, &error))
    }

    /// Runs a job on a copy of it, which may grow to any size.
    pub fn changed(
        &self,
        py: Python<'_>,
        job: impl FnOnce(slerpy_io::Document) -> slerpy_io::Result<slerpy_io::Document> + Send,
    ) -> PyResult<Self> {
        self.require_headroom()?;
        run_long(py, || job(self.0.clone())).map(Self)
    }

    /// Returns the number of keys in all its curves.
    pub fn require_headroom(&self) -> PyResult<usize> {
        let curves = self.0.clips.iter().flat_map(Clip::curves);
        let keys = curves.map(|curve| curve.times.len()).sum();
        headroom::require(keys, headroom::PER_KEY).map(|()| keys)
    }

    pub fn track(&self, (clip, node): (usize, usize)) -> PyResult<(&Clip, &RotationCurve)> {
        let clip = self.0.clips.get(clip);
        clip.and_then(|clip| Some((clip, clip.nodes.get(node)?.rotation.as_ref()?)))
            .ok_or_else(|| value_error("there is no such track"))
    }
}

/// Runs a job whose size its input does not tell.
pub fn run_long<R: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> slerpy_io::Result<R> + Send,
) -> PyResult<R> {
    threads::shared(py, threads::LONG, job)?.map_err(|error| file_error(py, &error))
}

/// The keywords of `slerpy.load`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    form: Option<String>,
    keys: Option<bool>,
    columns: Vec<Vec<String>>,
    position_columns: Vec<String>,
    time_column: Option<String>,
    time_unit: Option<String>,
    time_format: Option<String>,
    rate: Option<f64>,
    vectors: Vec<String>,
    clips: Vec<String>,
    tracks: Vec<String>,
    allow_outside_files: bool,
}

#[pyfunction]
pub fn open_document(
    py: Python<'_>,
    path: PathBuf,
    reading: Reading,
    times: Option<Stamps>,
) -> PyResult<Document> {
    let mut options = ReadOptions {
        from: form(reading.form.as_deref())?,
        keys: reading.keys,
        columns: reading.columns,
        position_columns: reading.position_columns,
        time_column: reading.time_column,
        time_unit: optional(reading.time_unit.as_deref())?,
        time_format: reading.time_format,
        times: None,
        rate: reading.rate,
        vectors: reading.vectors.iter().map(|rule| parsed(rule)).collect::<PyResult<_>>()?,
        clips: reading.clips,
        tracks: reading.tracks,
        allow_outside_files: reading.allow_outside_files,
    };
    // A file that is not there is reported by its reader.
    headroom::require(fs::metadata(&path).map_or(0, |file| file.len() as usize), PER_FILE_BYTE)?;
    run_long(py, || {
        let mut notes = Vec::new();
        options.times = match times {
            Some(Stamps::File(list)) => {
                let times;
                (times, notes) =
                    slerpy_io::read_times(Input::open(list)?, options.time_unit, None)?;
                Some(times.into())
            }
            Some(Stamps::Listed(times)) => Some(times.into()),
            None => None,
        };
        let mut document = slerpy_io::Document::open(path, &options)?;
        document.notes.extend(notes);
        Ok(Document(document))
    })
}

#[pyfunction]
pub fn save_document(
    py: Python<'_>,
    document: &Document,
    path: PathBuf,
    layout: Option<&str>,
) -> PyResult<Vec<String>> {
    let layout = optional(layout)?;
    document.require_headroom()?;
    run_long(py, || match layout {
        Some(layout) => document.0.write(layout, Output::create(path)?),
        None => document.0.save(path),
    })
}
