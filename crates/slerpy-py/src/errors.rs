//! The core's errors as Python's.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slerpy::BatchError;

mod numpy_errors {
    pyo3::import_exception!(numpy.linalg, LinAlgError);
}
use numpy_errors::LinAlgError;

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// A word as the core reads it, or its refusal with the choices.
pub fn parsed<T: FromStr<Err: Display>>(word: &str) -> PyResult<T> {
    word.parse().map_err(value_error)
}

pub fn optional<T: FromStr<Err: Display>>(word: Option<&str>) -> PyResult<Option<T>> {
    word.map(parsed).transpose()
}

pub fn require_count(name: &str, found: usize, rotations: usize) -> PyResult<()> {
    if found == rotations {
        Ok(())
    } else {
        Err(value_error(format!("there are {rotations} rotations but {found} {name}")))
    }
}

/// What is wrong with one row. It needs no GIL to make.
pub struct Fault {
    /// Counted through the flattened array.
    row: usize,
    cause: String,
    raise: fn(String) -> PyErr,
}

impl Fault {
    #[cold]
    pub fn new(cause: impl Display) -> Self {
        Self { row: 0, cause: cause.to_string(), raise: PyValueError::new_err }
    }

    /// As NumPy's `LinAlgError`, the kind of `ValueError` that SciPy raises for NaN in a matrix.
    pub fn in_algebra(self, applies: bool) -> Self {
        if applies { Self { raise: LinAlgError::new_err, ..self } } else { self }
    }

    pub fn after(self, rows: usize) -> Self {
        Self { row: self.row + rows, ..self }
    }

    #[cold]
    pub fn into_error(self, shape: &[usize]) -> PyErr {
        (self.raise)(format!("{}{}", place(self.row, shape), self.cause))
    }
}

impl From<BatchError> for Fault {
    fn from(error: BatchError) -> Self {
        Self::new(error.cause).after(error.index)
    }
}

/// `row 7: `, `row (1, 3): `, or nothing for a single value.
pub fn place(mut row: usize, shape: &[usize]) -> String {
    let mut index = shape.to_vec();
    for slot in index.iter_mut().rev() {
        (*slot, row) = (row % *slot, row / *slot);
    }
    match index[..] {
        [] => String::new(),
        [row] => format!("row {row}: "),
        _ => format!("row {}: ", tuple(&index)),
    }
}

/// As Python prints a shape.
pub fn tuple(sizes: &[usize]) -> String {
    let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
    format!("({}{})", sizes.join(", "), if sizes.len() == 1 { "," } else { "" })
}

/// `OSError` and its kin if the system refused, and otherwise `ValueError`.
pub fn file_error(py: Python<'_>, error: &slerpy_io::Error) -> PyErr {
    let text = error.to_string();
    let file = error.file().filter(|file| text.starts_with(file)).unwrap_or_default();
    let reworded = py
        .import("slerpy._notes")
        .and_then(|notes| notes.call_method1("in_python_words", (&text[file.len()..],)));
    match (reworded.map(|rest| format!("{file}{rest}")), error.io_kind()) {
        (Ok(message), Some(kind)) => std::io::Error::new(kind, message).into(),
        (Ok(message), None) => value_error(message),
        (Err(failure), _) => failure,
    }
}
