//! What rotations and rigid transforms do alike as containers.

use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyEllipsis, PyInt, PyList, PySlice, PyTuple};
use slerpy::RotationError;

use crate::elementwise::fill;
use crate::errors::{Fault, tuple, value_error};
use crate::rows::{Row, Rows, support};
use crate::{headroom, threads};

/// An argument that Python would take as true or false.
pub fn truthy(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    object.is_truthy()
}

/// An exponent: a number, or an array that holds only one.
pub fn exponent(object: &Bound<'_, PyAny>) -> PyResult<f64> {
    let (py, rows) = (object.py(), Rows::<f64>::read(object, "n")?);
    match rows.shape(py) {
        [] | [1] => Ok(rows.values(py)[0]),
        shape => Err(value_error(format!("the exponent must be one number, not {}", tuple(shape)))),
    }
}

impl<V: Row<Number = f64>> Rows<V> {
    pub fn repeated(
        py: Python<'_>,
        value: V,
        num: Option<&Bound<'_, PyAny>>,
        shape: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if num.is_none() && shape.is_none() {
            return Ok(Self::One(value));
        }
        let shape: Vec<usize> = support(py, "stack_shape")?.call1((num, shape))?.extract()?;
        fill(py, &shape, 1, &|_, out| {
            out.fill(value);
            Ok(())
        })
    }

    /// The size of the first dimension. `noun` is what one value is called.
    pub fn len(&self, py: Python<'_>, noun: &str) -> PyResult<usize> {
        self.shape(py).first().copied().ok_or_else(|| {
            PyTypeError::new_err(format!("a single {noun} has no length and cannot be indexed"))
        })
    }

    pub fn get(&self, index: &Bound<'_, PyAny>, noun: &str) -> PyResult<Self> {
        let py = index.py();
        let len = self.len(py, noun)?;
        if let ([_], true) = (self.shape(py), index.is_exact_instance_of::<PyInt>()) {
            let at = index.extract::<isize>().ok();
            let at = at
                .and_then(|at| if at < 0 { len.checked_add_signed(at) } else { Some(at as usize) });
            return match at.and_then(|at| self.values(py).get(at)) {
                Some(&value) => Ok(Self::One(value)),
                None => Err(PyIndexError::new_err(format!(
                    "there is no index {index} among {len} {noun}s"
                ))),
            };
        }
        let picked = self.share(py).into_pyobject(py)?.get_item(whole_rows(index)?)?;
        let rows = Self::read(&picked, "index")?;
        // A view would let a change to either object show in the other.
        if picked.getattr("base")?.is_none() { Ok(rows) } else { rows.copy(py) }
    }

    pub fn set(&self, index: &Bound<'_, PyAny>, values: Self, noun: &str) -> PyResult<()> {
        let py = index.py();
        self.len(py, noun)?;
        self.share(py).into_pyobject(py)?.set_item(whole_rows(index)?, values)
    }

    /// Joins parts along their first dimension. A single value counts as a list of one, and a
    /// lone object in place of the parts is copied.
    pub fn concatenate(
        parts: &Bound<'_, PyAny>,
        rows: impl Fn(&Bound<'_, PyAny>) -> PyResult<Self>,
    ) -> PyResult<Self> {
        let py = parts.py();
        if !parts.is_instance_of::<PyList>()
            && let Ok(whole) = rows(parts)
        {
            return whole.copy(py);
        }
        let parts = py.get_type::<PyList>().call1((parts,))?.cast_into::<PyList>()?;
        headroom::require(parts.len(), 4 * size_of::<Self>())?;
        let parts = parts.iter().map(|part| rows(&part)).collect::<PyResult<Vec<_>>>()?;
        let inner = |part: &Self| part.shape(py).get(1..).unwrap_or_default().to_vec();
        let first =
            parts.first().ok_or_else(|| PyIndexError::new_err("there is nothing to join"))?;
        let mut shape = [vec![0], inner(first)].concat();
        for (index, part) in parts.iter().enumerate() {
            if inner(part) != shape[1..] {
                let (found, first) = (tuple(part.shape(py)), tuple(first.shape(py)));
                return Err(value_error(format!(
                    "part {index} has the shape {found}, which cannot follow {first}"
                )));
            }
            shape[0] = shape[0].saturating_add(part.shape(py).first().copied().unwrap_or(1));
        }
        let (mut end, mut slices) = (0, Vec::with_capacity(parts.len()));
        for values in parts.iter().map(|part| part.values(py)) {
            slices.push((end, values));
            end += values.len();
        }
        fill(py, &shape, 1, &|range, out| {
            let first =
                slices.partition_point(|(start, values)| start + values.len() <= range.start);
            for &(start, values) in
                slices[first..].iter().take_while(|(start, _)| *start < range.end)
            {
                let (from, to) = (start.max(range.start), (start + values.len()).min(range.end));
                out[from - range.start..to - range.start]
                    .copy_from_slice(&values[from - start..to - start]);
            }
            Ok(())
        })
    }

    /// Applies `mean` along the axes chosen.
    pub fn mean(
        &self,
        py: Python<'_>,
        weights: Option<&Bound<'_, PyAny>>,
        axis: Option<&Bound<'_, PyAny>>,
        mean: impl Fn(&[V], Option<&[f64]>) -> Result<V, RotationError> + Sync,
    ) -> PyResult<Self> {
        if self.values(py).is_empty() {
            return Err(value_error("there is nothing to take the mean of"));
        }
        let mean = |values: &[V], weights: Option<&[f64]>| {
            mean(values, weights).map_err(|error| {
                let mut numbers = bytemuck::cast_slice::<V, f64>(values).iter();
                match numbers.position(|number| number.is_nan()) {
                    Some(at) => {
                        let row = at * size_of::<f64>() / size_of::<V>();
                        Fault::new(format!("element {row} of the mean is NaN")).in_algebra(true)
                    }
                    None => Fault::new(error),
                }
            })
        };
        if weights.is_none() && axis.is_none() {
            let values = self.values(py);
            let whole = threads::alone(py, values.len(), || mean(values, None))?;
            return whole.map(Self::One).map_err(|fault| fault.into_error(&[]));
        }
        let (groups, weights): (Bound<PyAny>, Option<Bound<PyAny>>) =
            support(py, "groups")?.call1((self.share(py), weights, axis))?.extract()?;
        let groups = Self::read(&groups, "groups")?;
        let weights = weights.map(|weights| Rows::<f64>::read(&weights, "weights")).transpose()?;
        let (&size, shape) = groups.shape(py).split_last().unwrap_or((&1, &[]));
        let (values, weights) = (groups.values(py), weights.as_ref().map(|rows| rows.values(py)));
        fill(py, shape, size.saturating_add(32), &|range, out| {
            for (row, (out, group)) in out.iter_mut().zip(range).enumerate() {
                let members = group * size..(group + 1) * size;
                let weights = weights.map(|weights| &weights[members.clone()]);
                *out = mean(&values[members], weights).map_err(|fault| fault.after(row))?;
            }
            Ok(())
        })
    }
}

/// An index that cannot reach inside a value. As in SciPy, a tuple picks along the first dimension.
pub fn whole_rows<'py>(index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, rest) = (index.py(), PyEllipsis::get(index.py()));
    if index.is(rest) {
        return Ok(index.clone());
    }
    Ok(PyTuple::new(py, [index, rest.as_any(), PySlice::full(py).as_any()])?.into_any())
}
