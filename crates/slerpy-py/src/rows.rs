//! One value or an N-dimensional array of them, to and from Python.

use std::slice;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use numpy::{Element, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};
use slerpy::{Rotation, Time};

use crate::errors::{tuple, value_error};
use crate::memory::Block;

/// A value that fills the last dimensions of an array.
pub trait Row: Pod + Send + Sync {
    type Number: Number;
    /// Those dimensions.
    const SHAPE: &[usize];
}

/// What arrays hold.
pub trait Number: Element + Pod + for<'a, 'py> FromPyObject<'a, 'py> {}
impl Number for f64 {}
impl Number for i64 {}

impl Row for f64 {
    type Number = f64;
    const SHAPE: &[usize] = &[];
}
impl Row for Time {
    type Number = i64;
    const SHAPE: &[usize] = &[];
}
impl Row for Rotation {
    type Number = f64;
    const SHAPE: &[usize] = &[4];
}
impl<const N: usize> Row for [f64; N] {
    type Number = f64;
    const SHAPE: &[usize] = &[N];
}
impl<const N: usize, const M: usize> Row for [[f64; M]; N] {
    type Number = f64;
    const SHAPE: &[usize] = &[N, M];
}

/// A single value stays out of NumPy, whose arrays cost more to make than most formulas.
pub enum Rows<V: Row> {
    One(V),
    /// Its shape is at least one size, and then `V::SHAPE`.
    Many(Block<V::Number>),
}

/// A function of `slerpy._support`, which does the plumbing that is plainer in Python.
pub fn support<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("slerpy._support").map(Bound::unbind))?;
    module.bind(py).getattr(name)
}

/// Any array-like of real numbers. An array that is already fit for use is not copied.
pub fn block<N: Number>(object: &Bound<'_, PyAny>, name: &str) -> PyResult<Block<N>> {
    if let Some(block) = Block::view(object) {
        return Ok(block);
    }
    let py = object.py();
    let array = support(py, "real_array")?.call1((object, N::get_dtype(py), name))?;
    let block = Block::view(&array).map(Ok).or_else(|| Block::gathered(&array));
    block.unwrap_or_else(|| Err(value_error(format!("`{name}` is not an array of numbers"))))
}

/// Refuses a data frame of quaternions whose names put w elsewhere than the caller does.
pub fn check_scalar_column(quaternions: &Bound<'_, PyAny>, scalar_first: bool) -> PyResult<()> {
    if quaternions.cast::<PyUntypedArray>().is_err() && !quaternions.is_instance_of::<PyList>() {
        support(quaternions.py(), "check_scalar_column")?.call1((quaternions, scalar_first))?;
    }
    Ok(())
}

impl<V: Row> Rows<V> {
    /// Reads the argument called `name`.
    #[inline]
    pub fn read(object: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        match Self::plain(object) {
            Some(value) => Ok(Self::One(value)),
            None => Self::from_block(object.py(), block(object, name)?, name),
        }
    }

    /// A Python number, or a flat list or tuple of them.
    #[inline]
    fn plain(object: &Bound<'_, PyAny>) -> Option<V> {
        fn collect<'py, V: Row>(
            items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
        ) -> Option<V> {
            let mut value = V::zeroed();
            let numbers: &mut [V::Number] = cast_slice_mut(slice::from_mut(&mut value));
            if items.len() != numbers.len() {
                return None;
            }
            for (number, item) in numbers.iter_mut().zip(items) {
                let is_plain = item.is_instance_of::<PyFloat>() || item.is_instance_of::<PyInt>();
                *number = is_plain.then(|| item.extract().ok())??;
            }
            Some(value)
        }
        match V::SHAPE.len() {
            0 => collect([object.clone()].into_iter()),
            1 if object.is_exact_instance_of::<PyList>() => {
                collect(object.cast::<PyList>().ok()?.iter())
            }
            1 if object.is_exact_instance_of::<PyTuple>() => {
                collect(object.cast::<PyTuple>().ok()?.iter())
            }
            _ => None,
        }
    }

    #[inline]
    pub fn from_block(py: Python<'_>, block: Block<V::Number>, name: &str) -> PyResult<Self> {
        match block.shape(py).strip_suffix(V::SHAPE) {
            Some([]) => Ok(Self::One(cast_slice(block.numbers(py))[0])),
            Some(_) => Ok(Self::Many(block)),
            None => {
                let inner: String = V::SHAPE.iter().map(|size| format!(", {size}")).collect();
                let found = tuple(block.shape(py));
                Err(value_error(format!("`{name}` must have the shape (...{inner}), not {found}")))
            }
        }
    }

    /// New values of the shape given, all of which `write` must set.
    #[inline]
    pub fn new(
        py: Python<'_>,
        shape: &[usize],
        write: impl FnOnce(&mut [V]) -> PyResult<()>,
    ) -> PyResult<Self> {
        if shape.is_empty() {
            let mut value = [V::zeroed()];
            return write(&mut value).map(|()| Self::One(value[0]));
        }
        Block::new(py, [shape, V::SHAPE], |numbers| write(cast_slice_mut(numbers))).map(Self::Many)
    }

    pub fn from_slice(py: Python<'_>, values: &[V]) -> PyResult<Self> {
        Self::new(py, &[values.len()], |out| {
            out.copy_from_slice(values);
            Ok(())
        })
    }

    /// The dimensions that count values.
    #[inline]
    pub fn shape<'a>(&'a self, py: Python<'a>) -> &'a [usize] {
        match self {
            Self::One(_) => &[],
            Self::Many(block) => {
                let shape = block.shape(py);
                &shape[..shape.len().saturating_sub(V::SHAPE.len())]
            }
        }
    }

    #[inline]
    pub fn values<'a>(&'a self, py: Python<'_>) -> &'a [V] {
        match self {
            Self::One(value) => slice::from_ref(value),
            Self::Many(block) => cast_slice(block.numbers(py)),
        }
    }

    /// The values, which must be listed along one dimension.
    pub fn list<'a>(&'a self, py: Python<'_>, name: &str) -> PyResult<&'a [V]> {
        match self.shape(py) {
            [_] => Ok(self.values(py)),
            shape => Err(value_error(format!(
                "`{name}` must be listed along one dimension, but has the shape {}",
                tuple(shape)
            ))),
        }
    }

    /// The same values, with no copy of an array.
    pub fn share(&self, py: Python<'_>) -> Self {
        match self {
            Self::One(value) => Self::One(*value),
            Self::Many(block) => Self::Many(block.share(py)),
        }
    }
}

/// As an array, or a NumPy scalar for one lone number.
impl<'py, V: Row> IntoPyObject<'py> for Rows<V> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let value = match self {
            Self::Many(block) => return Ok(block.into_object(py)),
            Self::One(value) => value,
        };
        let block = Block::<V::Number>::new(py, [&[], V::SHAPE], |numbers| {
            numbers.copy_from_slice(cast_slice(&[value]));
            Ok(())
        })?;
        if V::SHAPE.is_empty() { block.array(py).get_item(()) } else { Ok(block.into_object(py)) }
    }
}
