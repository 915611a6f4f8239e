//! Keys that are prepared once and sampled many times, on float or exact integer times.

use pyo3::prelude::*;
use slerpy::{Method, Outside, Rotation, Stamp, Time, Track, TrackError, UnknownWord};

use crate::elementwise::fill;
use crate::errors::{Fault, parsed, require_count, value_error};
use crate::rotation::PyRotation;
use crate::rows::{Row, Rows};
use crate::{angles, headroom, threads};

/// What the interpolating classes of the package are built on.
#[pyclass(module = "slerpy._native", frozen)]
pub struct Sampler(Clocked);

enum Clocked {
    Float(slerpy::Sampler<'static, f64, f64>),
    Exact(slerpy::Sampler<'static, f64, Time>),
}

macro_rules! on_either_clock {
    ($this:expr, $sampler:ident => $body:expr) => {
        match &$this.0 {
            Clocked::Float($sampler) => $body,
            Clocked::Exact($sampler) => $body,
        }
    };
}

struct Settings<'a, 'py> {
    keys: &'a Bound<'py, PyAny>,
    method: Method,
    outside: Outside,
    seq: Option<&'a str>,
    degrees: Option<bool>,
    arriving: bool,
}

#[pymethods]
impl Sampler {
    /// `keys` is a `Rotation` or, if `degrees` is true or false, Euler angles about `seq`. `exact`
    /// times are int64 nanoseconds.
    #[new]
    #[pyo3(signature = (times, keys, method, outside, *, exact=false, seq=None, degrees=None, arriving=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        times: &Bound<'_, PyAny>,
        keys: &Bound<'_, PyAny>,
        method: &str,
        outside: &str,
        exact: bool,
        seq: Option<&str>,
        degrees: Option<bool>,
        arriving: bool,
    ) -> PyResult<Self> {
        let outside = match UnknownWord::find(
            "choice for `outside`",
            outside,
            ["error", "clamp", "extrapolate"],
        ) {
            Ok("error") => Outside::Error,
            Ok("clamp") => Outside::Clamp,
            other => other.map(|_| Outside::Extrapolate).map_err(value_error)?,
        };
        let settings = Settings { keys, method: parsed(method)?, outside, seq, degrees, arriving };
        Ok(Self(if exact {
            Clocked::Exact(prepare(times, &settings)?)
        } else {
            Clocked::Float(prepare(times, &settings)?)
        }))
    }

    fn poses(&self, times: &Bound<'_, PyAny>) -> PyResult<PyRotation> {
        on_either_clock!(self, sampler => sample(times, sampler, slerpy::Sampler::sample_into))
            .map(PyRotation)
    }

    fn velocities(&self, times: &Bound<'_, PyAny>) -> PyResult<Rows<[f64; 3]>> {
        on_either_clock!(self, sampler => sample(times, sampler, slerpy::Sampler::angular_velocity_into))
    }

    fn accelerations(&self, times: &Bound<'_, PyAny>) -> PyResult<Rows<[f64; 3]>> {
        on_either_clock!(self, sampler => sample(times, sampler, slerpy::Sampler::angular_acceleration_into))
    }

    fn times<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        on_either_clock!(self, sampler => Rows::from_slice(py, sampler.track().times())?.into_pyobject(py))
    }

    fn rotations(&self, py: Python<'_>) -> PyResult<PyRotation> {
        Rows::from_slice(py, on_either_clock!(self, sampler => sampler.track().rotations()))
            .map(PyRotation)
    }
}

fn prepare<K: Stamp + Row>(
    times: &Bound<'_, PyAny>,
    settings: &Settings,
) -> PyResult<slerpy::Sampler<'static, f64, K>> {
    let &Settings { keys, method, outside, seq, degrees, arriving } = settings;
    let py = times.py();
    let times = Rows::<K>::read(times, "times")?;
    let times = times.list(py, "times")?;
    headroom::require(times.len(), headroom::PER_KEY)?;
    let order = seq.map(angles::order).transpose()?;
    let finish = |track: Result<Track<f64, K>, TrackError>| {
        let sampler = track?.into_sampler(method, outside)?;
        Ok(if arriving { sampler.arriving() } else { sampler })
    };
    let sampler = match order.zip(degrees) {
        Some((order, degrees)) => {
            let angles = Rows::<[f64; 3]>::read(keys, "angles")?;
            let (angles, unit) = (angles.list(py, "angles")?, angles::unit(degrees));
            require_count("times", times.len(), angles.len())?;
            threads::shared(py, times.len(), || {
                finish(Track::from_euler(times, angles.to_vec(), order, unit))
            })
        }
        None => {
            let rotations: PyRotation = keys.extract()?;
            let rotations = rotations.0.list(py, "rotations")?;
            require_count("times", times.len(), rotations.len())?;
            if method.is_smooth() {
                refuse_nan(rotations)?;
            }
            threads::shared(py, times.len(), || {
                let track = Track::new(times, rotations.to_vec());
                finish(match order {
                    Some(order) => track.map(|track| track.with_euler_order(order)),
                    None => track,
                })
            })
        }
    };
    sampler?.map_err(|error: TrackError| match error {
        TrackError::NoAngles(_) => value_error(format!("{error}; give one as `seq`")),
        _ => value_error(error),
    })
}

/// A smooth curve would spread one missing key over its neighbours.
fn refuse_nan(keys: &[Rotation]) -> PyResult<()> {
    match keys.iter().position(|key| key.to_xyzw()[3].is_nan()) {
        Some(row) => Err(Fault::new("the key is NaN").after(row).into_error(&[keys.len()])),
        None => Ok(()),
    }
}

fn sample<'a, K: Stamp + Row, O: Row>(
    times: &Bound<'_, PyAny>,
    sampler: &'a slerpy::Sampler<'static, f64, K>,
    write: impl Fn(&'a slerpy::Sampler<'static, f64, K>, &[K], &mut [O]) -> Result<(), TrackError>
    + Sync,
) -> PyResult<Rows<O>> {
    let py = times.py();
    let times = Rows::<K>::read(times, "times")?;
    let values = times.values(py);
    fill(py, times.shape(py), 2, &|range, out| {
        write(sampler, &values[range], out).map_err(|error| match error {
            TrackError::Outside(row) => {
                Fault::new("the time is outside the keys, or is not finite").after(row)
            }
            _ => Fault::new(error),
        })
    })
}
