//! Times and gaps, as `slerpy._times` hands them over.

use std::path::PathBuf;

use pyo3::prelude::*;
use slerpy::{Gaps, Time};

use crate::errors::{Fault, value_error};
use crate::headroom;
use crate::rows::Rows;

/// Times from an int64 array of nanoseconds, or from floats that count seconds.
pub fn stamps(times: &Bound<'_, PyAny>) -> PyResult<Vec<Time>> {
    let py = times.py();
    let rows = if times.getattr("dtype")?.getattr("kind")?.eq("f")? {
        Rows::read(times, "times")?.try_each(py, |seconds: f64| {
            Time::from_seconds(seconds).map_err(|error| {
                let remedy = if seconds.is_finite() { "; give its `time_unit`" } else { "" };
                Fault::new(format!("{seconds} s is no usable time: {error}{remedy}"))
            })
        })?
    } else {
        Rows::read(times, "times")?
    };
    let times = rows.list(py, "times")?;
    headroom::require(times.len(), 3 * size_of::<Time>())?;
    Ok(times.to_vec())
}

/// Times that are given, or the file that lists them.
pub enum Stamps {
    Listed(Vec<Time>),
    File(PathBuf),
}

impl FromPyObject<'_, '_> for Stamps {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(Self::File).or_else(|_: PyErr| stamps(&object).map(Self::Listed))
    }
}

pub fn gaps(max_gap: Option<f64>) -> PyResult<Gaps> {
    match max_gap {
        None => Ok(Gaps::Dropouts),
        Some(seconds) if seconds >= 0.0 => Ok(Gaps::Over(seconds)),
        Some(_) => Err(value_error("`max_gap` must be a number of seconds, zero or more")),
    }
}
