//! Clips of one track, made from arrays.

use std::sync::Arc;

use pyo3::prelude::*;
use slerpy::{
    AngleDoubt, AngleUnit, AngleWatch, Clip, ClipFault, Clock, Convention, Curve, Encoding,
    Playback, Rotation, RotationCurve, Time,
};

use crate::changes::resampling;
use crate::document::Document;
use crate::errors::{Fault, require_count, value_error};
use crate::forms::{Spelled, form};
use crate::rotation::{PyRotation, missing};
use crate::rows::Rows;
use crate::times::stamps;
use crate::{headroom, threads};

/// Rows of `numbers` at `times`, or else a second apart.
fn log(
    name: &str,
    convention: Convention,
    numbers: &[f64],
    times: Option<&Bound<'_, PyAny>>,
    keys: bool,
) -> PyResult<Clip> {
    let rows = numbers.len() / convention.encoding.width();
    if rows == 0 {
        return Err(value_error("there are no rotations"));
    }
    headroom::require(rows, headroom::PER_KEY)?;
    let (clock, times): (_, Arc<[Time]>) = match times {
        Some(times) => (Clock::Seconds, stamps(times)?.into()),
        None => (
            Clock::Rows,
            (0..rows as i64).map(|row| Time::from_nanos(row * 1_000_000_000)).collect(),
        ),
    };
    require_count("times", times.len(), rows)?;
    let mut track = RotationCurve::samples(times, convention.encoding, numbers.to_vec());
    if keys {
        convention
            .encoding
            .as_euler()
            .ok_or_else(|| value_error("only Euler angles can be authored keys"))?;
        track.curve.playback = Playback::Keys;
    }
    Ok(Clip { space: convention.space_form(), clock, ..Clip::from_track(name, track) })
}

fn log_of_rotations(
    py: Python<'_>,
    name: &str,
    space: Option<&str>,
    rotations: &PyRotation,
    times: Option<&Bound<'_, PyAny>>,
    keys: bool,
) -> PyResult<Clip> {
    let convention = form(space)?.resolve_around(Encoding::XYZW).map_err(|_| {
        value_error(
            "with rotations, `form` names only a program or a space; `convert` respells them",
        )
    })?;
    let quaternions = Rotation::slice_as_xyzw(rotations.0.list(py, "rotations")?);
    log(name, convention, quaternions.as_flattened(), times, keys)
}

/// Stops to ask, as for a file, if Euler samples look like something that the caller left open.
fn refuse_doubtful(
    angles: &[f64],
    unit: AngleUnit,
    open_unit: bool,
    open_keys: bool,
) -> PyResult<()> {
    let mut open = if open_unit { vec![AngleDoubt::Degrees, AngleDoubt::Radians] } else { vec![] };
    open.extend(open_keys.then_some(AngleDoubt::Keys));
    let Some((row, doubt)) = AngleWatch::new(unit, &open).see(angles.as_chunks().0) else {
        return Ok(());
    };
    let advice = match doubt {
        AngleDoubt::Keys => {
            "authored keys; give `keys=True` to keep every turn as typed, or `keys=False` to go \
             the short way between rows"
        }
        AngleDoubt::Degrees => "degrees, but `form` implies radians; add :deg or :rad to it",
        AngleDoubt::Radians => "radians, but `form` implies degrees; add :deg or :rad to it",
    };
    Err(value_error(format!("row {row}: these angles look like {advice}")))
}

#[pyfunction]
pub fn new_document(
    values: &Bound<'_, PyAny>,
    words: Option<&str>,
    times: Option<&Bound<'_, PyAny>>,
    positions: Option<&Bound<'_, PyAny>>,
    name: &str,
    keys: Option<bool>,
) -> PyResult<Document> {
    let py = values.py();
    let mut clip = if let Ok(rotations) = values.extract() {
        log_of_rotations(py, name, words, &rotations, times, keys == Some(true))?
    } else if words.is_none() {
        return Err(value_error(
            "numbers alone do not say their form; give `form`, such as 'xyzw' or 'intrinsic-zyx:deg'",
        ));
    } else {
        let form = form(words)?;
        let convention = form.resolve_for_file().map_err(value_error)?;
        let values = Spelled::read(values, &convention.encoding)?;
        if values.shape.len() != 1 {
            return Err(value_error("`values` must have one row for each time"));
        }
        if let Some(layout) = convention.encoding.as_euler().filter(|_| keys != Some(true)) {
            refuse_doubtful(
                values.numbers(py),
                layout.unit,
                form.unit().is_none(),
                keys.is_none(),
            )?;
        }
        log(name, convention, values.numbers(py), times, keys == Some(true))?
    };
    if let (Some(positions), Some(times)) = (positions, clip.shared_times().cloned()) {
        let positions = Rows::<[f64; 3]>::read(positions, "positions")?;
        let positions = positions.list(py, "positions")?;
        require_count("positions", positions.len(), times.len())?;
        clip.nodes[0].position = Some(Curve::samples(times, positions.as_flattened().to_vec()));
    }
    Ok(Document(slerpy_io::Document::from_clips(name, vec![clip])))
}

/// One rotation for each of `at`, or NaN where the log does not know it.
#[pyfunction]
pub fn resample_rotations(
    times: &Bound<'_, PyAny>,
    rotations: PyRotation,
    at: &Bound<'_, PyAny>,
    method: Option<&str>,
    max_gap: Option<f64>,
) -> PyResult<PyRotation> {
    let (py, options, at) = (at.py(), resampling(method, max_gap)?, stamps(at)?);
    let clip = log_of_rotations(py, "rotations", None, &rotations, Some(times), false)?;
    let size = at.len().max(rotations.0.values(py).len());
    headroom::require(size, headroom::PER_KEY)?;
    let known = match threads::shared(py, size, || clip.resample(at.clone(), &options))? {
        Ok(mut resampled) => {
            resampled.converted.clip.nodes[0].rotation.take().map(|track| track.curve)
        }
        Err(error) if at.is_empty() || matches!(error.fault, ClipFault::NoOverlap(..)) => None,
        Err(error) => {
            let fault = Fault::new(&error).after(error.key.map_or(0, |(_, key)| key));
            return Err(fault.into_error(if error.key.is_some() { &[usize::MAX] } else { &[] }));
        }
    };
    let known = known.unwrap_or_default();
    let rows = Rows::new(py, &[at.len()], |out: &mut [Rotation]| {
        let mut known = known.times.iter().zip(bytemuck::cast_slice(&known.numbers)).peekable();
        for (out, wanted) in out.iter_mut().zip(&at) {
            let found = known.next_if(|(time, _)| *time == wanted);
            *out = found.map_or(missing(), |(_, &rotation)| rotation);
        }
        Ok(())
    });
    rows.map(PyRotation)
}
