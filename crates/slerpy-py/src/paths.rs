//! The ways from one rotation to another, and how they compare.

use pyo3::prelude::*;
use slerpy::{EulerOrder, Method, batch};

use crate::angles;
use crate::elementwise::{PIECE, common_shape, fill, part};
use crate::errors::{Fault, parsed, value_error};
use crate::forms::{Spelled, form};
use crate::rotation::PyRotation;
use crate::rows::Rows;

/// The rotations at fractions `p` of the way from `start` to `end`. All three broadcast.
///
/// `method` is one of `METHODS`. Outside 0 to 1 the motion continues. The two Euler methods mix the
/// angles that `as_euler(seq)` gives; for angles as typed, see `Interpolator.from_euler`.
#[pyfunction]
#[pyo3(signature = (start, end, p, method="slerp", *, seq=None))]
pub fn interpolate(
    start: PyRotation,
    end: PyRotation,
    p: &Bound<'_, PyAny>,
    method: &str,
    seq: Option<&str>,
) -> PyResult<PyRotation> {
    let (py, method, p) = (p.py(), parsed::<Method>(method)?, Rows::<f64>::read(p, "p")?);
    let order = match seq {
        Some(seq) => angles::order(seq)?,
        None if method.mixes_angles() => {
            return Err(value_error(format!("the `{method}` method needs `seq`")));
        }
        None => EulerOrder::YAW_PITCH_ROLL,
    };
    let shape = common_shape(&common_shape(start.0.shape(py), end.0.shape(py))?, p.shape(py))?;
    let (start, end, p) =
        (start.0.spread(py, &shape)?, end.0.spread(py, &shape)?, p.spread(py, &shape)?);
    let (start, end, p) = (start.values(py), end.values(py), p.values(py));
    let rows = fill(py, &shape, 4, &|range, out| {
        let (start, end, p) = (part(start, &range), part(end, &range), part(p, &range));
        batch::interpolate(method, start, end, p, order, out);
        Ok(())
    });
    rows.map(PyRotation)
}

/// The measures of the path between each pair of rows, with angles in degrees.
#[pyfunction]
pub fn measure(
    start: &Bound<'_, PyAny>,
    end: &Bound<'_, PyAny>,
    words: &str,
    method: &str,
) -> PyResult<Rows<[f64; 5]>> {
    let (py, form, method) = (start.py(), form(Some(words))?, parsed::<Method>(method)?);
    let form = form.or_ypr();
    let convention = form.resolve().map_err(value_error)?;
    let encoding = &convention.encoding;
    let (start, end) = (Spelled::read(start, encoding)?, Spelled::read(end, encoding)?);
    if start.shape != end.shape {
        return Err(value_error("`start` and `end` must have the same shape"));
    }
    let (starts, ends, width) = (start.numbers(py), end.numbers(py), encoding.width());
    fill(py, &start.shape, PIECE, &|range, out| {
        for (row, (out, at)) in out.iter_mut().zip(range).enumerate() {
            let [start, end] = [starts, ends].map(|numbers| &numbers[at * width..][..width]);
            let path = convention.path(method, start, end);
            let found = path.map_err(|error| Fault::new(error).after(row))?.measure();
            let [travel, deviation, margin] =
                [found.travel, found.deviation, found.least_margin].map(f64::to_degrees);
            *out = [travel, deviation, found.speed_ratio, margin, found.least_margin_at];
        }
        Ok(())
    })
}

#[pyfunction]
pub fn methods(pairwise: bool) -> Vec<&'static str> {
    let methods = if pairwise { &Method::PAIRWISE } else { Method::ALL };
    methods.iter().map(|method| method.name()).collect()
}
