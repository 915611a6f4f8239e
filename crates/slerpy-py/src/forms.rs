//! Numbers in a named form: converting them, and carrying vectors between spaces.

use pyo3::prelude::*;
use slerpy::{Continuity, Conversion, Encoding, Form, Program, Rotation, Target};

use crate::elementwise::fill;
use crate::errors::{Fault, optional, parsed, tuple, value_error};
use crate::memory::Block;
use crate::rotation::PyRotation;
use crate::rows::{Rows, block, check_scalar_column};
use crate::{angles, headroom, threads};

pub fn form(words: Option<&str>) -> PyResult<Form> {
    optional(words).map(Option::unwrap_or_default)
}

#[pyfunction]
pub fn is_form(words: &str) -> bool {
    words.parse::<Form>().is_ok()
}

/// What to convert to, as Python passes it: the form, `camera`, `route` and `invert`.
pub type Wanted = (Option<String>, bool, Option<String>, bool);

pub fn target((words, camera, route, invert): Wanted) -> PyResult<Target> {
    let route = optional(route.as_deref())?;
    Ok(Target { form: form(words.as_deref())?, camera, route, invert })
}

/// An array of rotations spelled in one encoding.
pub struct Spelled {
    block: Block<f64>,
    /// The dimensions that count rotations.
    pub shape: Vec<usize>,
}

impl Spelled {
    /// Nine numbers may also come as 3x3.
    pub fn read(values: &Bound<'_, PyAny>, encoding: &Encoding) -> PyResult<Self> {
        let (block, width) = (block::<f64>(values, "values")?, encoding.width());
        let shape = match block.shape(values.py()) {
            [shape @ .., last] if *last == width => shape.to_vec(),
            [shape @ .., 3, 3] if width == 9 => shape.to_vec(),
            shape => {
                let (names, shape) = (encoding.names().join(", "), tuple(shape));
                return Err(value_error(format!(
                    "each row must hold {width} numbers ({names}), but the shape is {shape}"
                )));
            }
        };
        if let Encoding::Quaternion(_) = encoding {
            check_scalar_column(values, *encoding != Encoding::XYZW)?;
        }
        Ok(Self { block, shape })
    }

    pub fn numbers(&self, py: Python<'_>) -> &[f64] {
        self.block.numbers(py)
    }
}

/// Numbers listed end to end, as an array with `width` columns.
pub fn table<'py>(py: Python<'py>, numbers: &[f64], width: usize) -> PyResult<Bound<'py, PyAny>> {
    let block = Block::<f64>::new(py, [&[numbers.len() / width], &[width]], |out| {
        out.copy_from_slice(numbers);
        Ok(())
    });
    Ok(block?.into_object(py))
}

fn conversion(source: &str, wanted: Wanted) -> PyResult<Conversion> {
    let source = form(Some(source))?.resolve().map_err(value_error)?;
    Conversion::new(source, &target(wanted)?).map_err(value_error)
}

#[pyfunction]
pub fn convert<'py>(
    values: &Bound<'py, PyAny>,
    source: &str,
    wanted: Wanted,
    continuous: bool,
) -> PyResult<Bound<'py, PyAny>> {
    fn each<'py, const WIDTH: usize>(
        py: Python<'py>,
        values: &Spelled,
        conversion: &Conversion,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (numbers, width) = (values.numbers(py), conversion.from.encoding.width());
        let rows = fill(py, &values.shape, 4, &|range, out: &mut [[f64; WIDTH]]| {
            let converted = conversion.values(&numbers[range.start * width..range.end * width])?;
            out.as_flattened_mut().copy_from_slice(&converted);
            Ok(())
        });
        rows?.into_pyobject(py)
    }
    let (py, conversion) = (values.py(), conversion(source, wanted)?);
    let (values, encoding) =
        (Spelled::read(values, &conversion.from.encoding)?, conversion.to.encoding);
    if continuous {
        let [count] = values.shape[..] else {
            return Err(value_error("only rows listed along one dimension can be made continuous"));
        };
        headroom::require(count, headroom::PER_KEY)?;
        let numbers = values.numbers(py);
        let converted = threads::shared(py, count, || {
            conversion.values(numbers).map(|mut converted| {
                Continuity::new(encoding).extend(&mut converted);
                converted
            })
        })?;
        return table(
            py,
            &converted.map_err(|error| Fault::from(error).into_error(&[count]))?,
            encoding.width(),
        );
    }
    match encoding.width() {
        3 => each::<3>(py, &values, &conversion),
        4 => each::<4>(py, &values, &conversion),
        _ => each::<9>(py, &values, &conversion),
    }
}

#[pyfunction]
pub fn convert_vectors(
    vectors: &Bound<'_, PyAny>,
    source: &str,
    wanted: Wanted,
    kind: &str,
) -> PyResult<Rows<[f64; 3]>> {
    let rule: slerpy_io::VectorRule = parsed(&format!("*={kind}"))?;
    let source = form(Some(source))?.with_encoding(Encoding::XYZW);
    let conversion = Conversion::new(source, &target(wanted)?).map_err(value_error)?;
    let (py, vectors) = (vectors.py(), Rows::read(vectors, "vectors")?);
    let Some(kind) = rule.kind else { return vectors.copy(py) };
    let change = if kind.is_length() {
        conversion.with_lengths().map_err(value_error)?
    } else {
        conversion.axes()
    };
    vectors.map(
        py,
        |vector| change.vector(kind, vector),
        |vectors, out| change.vectors(kind, vectors, out),
    )
}

#[pyfunction]
pub fn explain(source: &str, wanted: Wanted) -> PyResult<Vec<String>> {
    Ok(slerpy_io::describe_conversion(&conversion(source, wanted)?, None))
}

#[pyfunction]
pub fn programs() -> Vec<(&'static str, &'static str)> {
    Program::ALL.iter().map(|program| (program.name, program.title)).collect()
}

#[pyfunction]
pub fn continuous_euler(
    py: Python<'_>,
    rotations: PyRotation,
    seq: &str,
    degrees: bool,
) -> PyResult<Rows<[f64; 3]>> {
    let encoding = Encoding::euler(angles::order(seq)?, angles::unit(degrees));
    let rotations = rotations.0.list(py, "rotations")?;
    Rows::new(py, &[rotations.len()], |out: &mut [[f64; 3]]| {
        threads::alone(py, out.len(), || {
            spell_continuously(encoding, rotations, out.as_flattened_mut())
        })
    })
}

pub fn spell_continuously(encoding: Encoding, rotations: &[Rotation], out: &mut [f64]) {
    const RUN: usize = 2048;
    let mut continuity = Continuity::new(encoding);
    for (rotations, out) in rotations.chunks(RUN).zip(out.chunks_mut(RUN * encoding.width())) {
        encoding.encode_all(rotations, out);
        continuity.extend(out);
    }
}
