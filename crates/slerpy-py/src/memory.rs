//! NumPy's memory as Rust slices. All of the crate's `unsafe` is here.
//!
//! The safe routes of the `numpy` crate zero each new array, which costs as much as a cheap formula;
//! register each borrow in a hash table, which costs more than a whole call on one rotation; and
//! panic when memory runs out.
#![expect(unsafe_code, reason = "see above")]

use std::marker::PhantomData;
use std::{ptr, slice};

use bytemuck::Pod;
use numpy::npyffi::{self, NpyTypes, PY_ARRAY_API, npy_intp};
use numpy::{
    Element, PyArray2, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::threads;

/// NumPy's own limit.
const MOST_DIMENSIONS: usize = 64;

/// An array of `N` that is aligned and in C order.
pub struct Block<N>(Py<PyArrayDyn<N>>, PhantomData<N>);

impl<N: Element + Pod> Block<N> {
    /// The object itself, if it is such an array. A subclass may mean more than its numbers, as a
    /// masked array does.
    #[inline]
    pub fn view(object: &Bound<'_, PyAny>) -> Option<Self> {
        let array = object.cast_exact::<PyArrayDyn<N>>().ok()?;
        (array.is_c_contiguous() && array.is_aligned())
            .then(|| Self(array.clone().unbind(), PhantomData))
    }

    /// A copy of the object, if it is an aligned table of `N` in any order.
    ///
    /// Data frames hold columns and slices skip them, and NumPy is slow to copy such short rows.
    pub fn gathered(object: &Bound<'_, PyAny>) -> Option<PyResult<Self>> {
        let py = object.py();
        let array = object.cast::<PyArray2<N>>().ok().filter(|array| array.is_aligned())?;
        // SAFETY: it is aligned, and is only read while `object` lives, as in `numbers`.
        let table = unsafe { array.as_array() };
        Some(Self::new(py, [table.shape(), &[]], |out| {
            threads::alone(py, table.nrows(), || {
                for (row, out) in out.chunks_exact_mut(table.ncols().max(1)).enumerate() {
                    out.iter_mut().enumerate().for_each(|(at, out)| *out = table[(row, at)]);
                }
            })
        }))
    }

    /// A new array of the shape `outer` followed by `inner`. Unless it fails, `write` must set
    /// every number, and must read none before setting it.
    #[inline]
    pub fn new(
        py: Python<'_>,
        [outer, inner]: [&[usize]; 2],
        write: impl FnOnce(&mut [N]) -> PyResult<()>,
    ) -> PyResult<Self> {
        let count = outer.len() + inner.len();
        if count > MOST_DIMENSIONS {
            return Err(PyValueError::new_err("the result would have too many dimensions"));
        }
        let mut shape = [0; MOST_DIMENSIONS];
        for (slot, &size) in shape.iter_mut().zip(outer.iter().chain(inner)) {
            *slot = size as npy_intp;
        }
        // SAFETY: `shape` holds `count` sizes, which NumPy checks. It takes over the reference to
        // the dtype, and returns either null with an error set or a new C-order array of `N`.
        let array: Bound<PyArrayDyn<N>> = unsafe {
            let pointer = PY_ARRAY_API.PyArray_NewFromDescr(
                py,
                npyffi::get_type_object(py, NpyTypes::PyArray_Type),
                N::get_dtype(py).into_dtype_ptr(),
                count as _,
                shape.as_mut_ptr(),
                ptr::null_mut(),
                ptr::null_mut(),
                0,
                ptr::null_mut(),
            );
            Bound::from_owned_ptr_or_err(py, pointer)?.cast_into_unchecked()
        };
        // SAFETY: NumPy's allocations are aligned and never null, even when empty. Nothing else
        // refers to this one yet, and any bytes that its allocator left there are a valid `N`.
        write(unsafe { slice::from_raw_parts_mut(array.data(), array.len()) })?;
        Ok(Self(array.unbind(), PhantomData))
    }

    #[inline]
    pub fn numbers<'a>(&'a self, py: Python<'_>) -> &'a [N] {
        let array = self.0.bind(py);
        match array.len() {
            0 => &[],
            // SAFETY: both constructors ensure alignment and C order, and the reference held here
            // keeps NumPy from freeing or resizing the memory. As with NumPy's own functions, a
            // caller must not write to an array from one thread while another is computing with
            // it. No number read from here is ever trusted as an index or a length.
            len => unsafe { slice::from_raw_parts(array.data(), len) },
        }
    }

    #[inline]
    pub fn array<'a, 'py>(&'a self, py: Python<'py>) -> &'a Bound<'py, PyArrayDyn<N>> {
        self.0.bind(py)
    }

    #[inline]
    pub fn shape<'a>(&'a self, py: Python<'a>) -> &'a [usize] {
        self.0.bind(py).shape()
    }

    #[inline]
    pub fn into_object(self, py: Python<'_>) -> Bound<'_, PyAny> {
        self.0.into_bound(py).into_any()
    }

    /// Another reference to the same array.
    pub fn share(&self, py: Python<'_>) -> Self {
        Self(self.0.clone_ref(py), PhantomData)
    }
}
