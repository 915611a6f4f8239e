//! The methods of `slerpy.Motion` that return a changed copy.

use pyo3::prelude::*;
use pyo3::types::PyFloat;
use slerpy::{ConvertOptions, Playback, RepairOptions, Repairs, ResampleOptions};
use slerpy_io::{Input, Timing};

use crate::document::Document;
use crate::errors::{optional, require_count, value_error};
use crate::forms::{Wanted, spell_continuously, target};
use crate::rotation::PyRotation;
use crate::times::{Stamps, gaps};

#[pyfunction]
pub fn convert_document(
    py: Python<'_>,
    document: &Document,
    wanted: Wanted,
    best_order: bool,
    tolerance: Option<f64>,
    layout: Option<&str>,
) -> PyResult<Document> {
    let options = ConvertOptions {
        target: target(wanted)?,
        best_order,
        tolerance: tolerance.map(f64::to_radians),
        ..ConvertOptions::default()
    };
    let layout = optional(layout)?.unwrap_or_else(|| document.0.layout_for(None, &options));
    document.changed(py, |document| document.convert(&options, layout))
}

pub fn resampling(method: Option<&str>, max_gap: Option<f64>) -> PyResult<ResampleOptions> {
    Ok(ResampleOptions {
        method: optional(method)?,
        convert: ConvertOptions { gaps: gaps(max_gap)?, ..ConvertOptions::default() },
        ..ResampleOptions::default()
    })
}

/// `timing` is a rate, an array of times, or a file of times in `time_unit`.
#[pyfunction]
pub fn resample_document(
    document: &Document,
    timing: &Bound<'_, PyAny>,
    time_unit: Option<&str>,
    method: Option<&str>,
    max_gap: Option<f64>,
    angular_velocity: bool,
    layout: Option<&str>,
) -> PyResult<Document> {
    let (py, unit) = (timing.py(), optional(time_unit)?);
    let options = ResampleOptions { angular_velocity, ..resampling(method, max_gap)? };
    let layout = optional(layout)?.unwrap_or_else(|| document.0.layout_for_samples(None, &options));
    if let Ok(rate) = timing.cast_exact::<PyFloat>().map(|rate| rate.value()) {
        return document.changed(py, |copy| copy.resample(Timing::Rate(rate), &options, layout));
    }
    let stamps = timing.extract()?;
    document.changed(py, |mut copy| {
        let times = match stamps {
            Stamps::Listed(times) => times,
            Stamps::File(path) => copy.read_stamps(Input::open(path)?, unit)?,
        };
        copy.resample(Timing::At(times), &options, layout)
    })
}

/// The repaired document, and for each node of each clip the counts of `slerpy.Repairs`.
#[pyfunction]
pub fn repair_document(
    py: Python<'_>,
    document: &Document,
    fill_gaps: bool,
    remove_spikes: bool,
    fix_times: bool,
    max_gap: Option<f64>,
) -> PyResult<(Document, Vec<Vec<[usize; 7]>>)> {
    let options = RepairOptions { fill_gaps, remove_spikes, fix_times, gaps: gaps(max_gap)? };
    let mut done = Vec::new();
    let repaired = document.changed(py, |mut copy| {
        done = copy.repair(&options)?;
        Ok(copy)
    })?;
    let counts = |n: &Repairs| {
        [n.respelled, n.normalised, n.filled, n.despiked, n.added, n.dropped, n.reordered]
    };
    Ok((repaired, done.iter().map(|nodes| nodes.iter().map(counts).collect()).collect()))
}

#[pyfunction]
pub fn relate_document(
    py: Python<'_>,
    document: &Document,
    reference: Option<&Document>,
    track: Option<&str>,
    max_gap: Option<f64>,
) -> PyResult<Document> {
    let gaps = gaps(max_gap)?;
    reference.map(Document::require_headroom).transpose()?;
    document.changed(py, |copy| copy.relative_to(reference.map(|other| &other.0), track, gaps))
}

#[pyfunction]
pub fn replace_track(
    py: Python<'_>,
    document: &Document,
    place: (usize, usize),
    rotations: PyRotation,
) -> PyResult<Document> {
    let (track, rotations) = (document.track(place)?.1, rotations.0.list(py, "rotations")?);
    require_count("keys", track.curve.times.len(), rotations.len())?;
    if track.curve.playback == Playback::Cubic {
        return Err(value_error(
            "a cubic curve's tangents would not fit new keys; resample it first",
        ));
    }
    document.changed(py, |mut copy| {
        if let Some(track) = &mut copy.clips[place.0].nodes[place.1].rotation {
            spell_continuously(track.encoding, rotations, &mut track.curve.numbers);
        }
        Ok(copy)
    })
}
