//! Euler and Davenport angles as SciPy names them.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use slerpy::{AngleUnit, Axis, DavenportAxes, EulerOrder, Rotation, batch};

use crate::errors::{Fault, place, tuple, value_error};
use crate::rotation::missing;
use crate::rows::{Rows, block};

/// How near to lock, in radians, SciPy warns.
const LOCK_WARNING: f64 = 1e-7;

pub fn unit(degrees: bool) -> AngleUnit {
    if degrees { AngleUnit::Degrees } else { AngleUnit::Radians }
}

/// An order that begins with the one to three axes of `seq`.
fn order_beginning(seq: &str) -> PyResult<EulerOrder> {
    let extrinsic = seq.bytes().all(|letter| matches!(letter, b'x'..=b'z'));
    if !(1..=3).contains(&seq.len())
        || !extrinsic && !seq.bytes().all(|letter| matches!(letter, b'X'..=b'Z'))
    {
        return Err(value_error(format!(
            "`seq` must be one to three of x, y and z (fixed axes) or of X, Y and Z (moving axes), not {seq:?}"
        )));
    }
    let mut letters = seq.chars().filter_map(Axis::from_letter);
    let first = letters.next().unwrap_or(Axis::X);
    let second = letters.next().unwrap_or(Axis::ALL[(first.index() + 1) % 3]);
    let axes = [first, second, letters.next().unwrap_or(first)];
    let order = if extrinsic { EulerOrder::extrinsic(axes) } else { EulerOrder::intrinsic(axes) };
    order.ok_or_else(|| value_error(format!("no axis may follow itself, as one does in {seq:?}")))
}

pub fn order(seq: &str) -> PyResult<EulerOrder> {
    let order = order_beginning(seq)?;
    if seq.len() == 3 {
        Ok(order)
    } else {
        Err(value_error(format!("`seq` must name three axes, not {seq:?}")))
    }
}

/// The `seq` for an order.
pub fn seq(order: EulerOrder) -> String {
    if order.is_extrinsic() { order.letters() } else { order.letters().to_uppercase() }
}

/// Angles about `count` axes, followed by zeros.
fn triples(angles: &Bound<'_, PyAny>, count: usize) -> PyResult<Rows<[f64; 3]>> {
    let py = angles.py();
    match count {
        1 => match Rows::<f64>::read(angles, "angles")? {
            Rows::One(angle) => Ok(Rows::One([angle, 0.0, 0.0])),
            Rows::Many(block) => {
                Rows::from_block(py, block, "angles")?.each(py, |[a]: [f64; 1]| [a, 0.0, 0.0])
            }
        },
        2 => Rows::read(angles, "angles")?.each(py, |[a, b]: [f64; 2]| [a, b, 0.0]),
        _ => Rows::read(angles, "angles"),
    }
}

pub fn from_euler(
    seq: &str,
    angles: &Bound<'_, PyAny>,
    unit: AngleUnit,
) -> PyResult<Rows<Rotation>> {
    let order = order_beginning(seq)?;
    triples(angles, seq.len())?.map(
        angles.py(),
        |angles| Rotation::from_euler(angles, order, unit).unwrap_or(missing()),
        |angles, out| _ = batch::from_euler(angles, order, unit, out),
    )
}

pub fn to_euler(
    py: Python<'_>,
    rotations: &Rows<Rotation>,
    order: EulerOrder,
    unit: AngleUnit,
    warn: bool,
) -> PyResult<Rows<[f64; 3]>> {
    let least = if order.repeats_axis() { 0.0 } else { -0.25 * unit.turn() };
    let watch = LockWatch::new([least, least + unit.half_turn()], unit, warn);
    let angles = rotations.map(
        py,
        |rotation| watch.see_one(rotation.to_euler(order, unit)),
        |rotations, out| {
            batch::to_euler(rotations, order, unit, out);
            watch.see(out);
        },
    )?;
    watch.report(py, angles)
}

/// Notices angles near gimbal lock while they are still in the cache.
struct LockWatch {
    /// The middle angle that is furthest from lock.
    centre: f64,
    /// How far from it the warning starts.
    reach: f64,
    seen: AtomicBool,
}

impl LockWatch {
    fn new([least, most]: [f64; 2], unit: AngleUnit, enabled: bool) -> Self {
        let reach = 0.5 * (most - least) - LOCK_WARNING / unit.radians();
        let reach = if enabled { reach } else { f64::INFINITY };
        Self { centre: 0.5 * (least + most), reach, seen: false.into() }
    }

    fn is_locked(&self, angles: &[f64; 3]) -> bool {
        (angles[1] - self.centre).abs() >= self.reach
    }

    fn see(&self, rows: &[[f64; 3]]) {
        if self.reach.is_finite() && rows.iter().any(|angles| self.is_locked(angles)) {
            self.seen.store(true, Relaxed);
        }
    }

    fn see_one(&self, angles: [f64; 3]) -> [f64; 3] {
        self.see(&[angles]);
        angles
    }

    fn report(mut self, py: Python<'_>, angles: Rows<[f64; 3]>) -> PyResult<Rows<[f64; 3]>> {
        if *self.seen.get_mut() {
            let row = angles.values(py).iter().position(|angles| self.is_locked(angles));
            warn_of_lock(py, row.unwrap_or(0), angles.shape(py))?;
        }
        Ok(angles)
    }
}

fn warn_of_lock(py: Python<'_>, row: usize, shape: &[usize]) -> PyResult<()> {
    // It opens with the words that people's warning filters already match.
    let message = format!(
        "Gimbal lock detected: {}the first and third angles turn about the same axis, so only \
         their sum or difference means anything. Together the three still give the rotation.",
        place(row, shape)
    );
    warn(py, &message)
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}

fn davenport(
    order: &str,
) -> PyResult<impl Fn([[f64; 3]; 3]) -> Result<DavenportAxes, Fault> + Sync> {
    let build = match order {
        "e" | "extrinsic" => DavenportAxes::extrinsic,
        "i" | "intrinsic" => DavenportAxes::intrinsic,
        _ => {
            return Err(value_error(format!(
                "`order` must be 'extrinsic', 'e', 'intrinsic' or 'i', not {order:?}"
            )));
        }
    };
    Ok(move |axes| build(axes).map_err(Fault::new))
}

pub fn from_davenport(
    axes: &Bound<'_, PyAny>,
    order: &str,
    angles: &Bound<'_, PyAny>,
    unit: AngleUnit,
) -> PyResult<Rows<Rotation>> {
    let (py, build, axes) = (axes.py(), davenport(order)?, block::<f64>(axes, "axes")?);
    let (count, axes) = match *axes.shape(py) {
        [3] | [.., 1, 3] => {
            let axes: Rows<[f64; 3]> = match axes.shape(py) {
                [_] => Rows::from_block(py, axes, "axes")?,
                _ => Rows::from_block(py, axes, "axes")?.each(py, |[axis]: [[f64; 3]; 1]| axis)?,
            };
            return axes.try_zip_each(py, &triples(angles, 1)?, |axis, [angle, ..]| {
                if angle.is_finite() {
                    Rotation::from_axis_angle(axis, angle, unit).map_err(Fault::new)
                } else {
                    Ok(missing())
                }
            });
        }
        [.., 2, 3] => {
            (2, Rows::from_block(py, axes, "axes")?.each(py, |[a, b]: [[f64; 3]; 2]| [a, b, a])?)
        }
        [.., 3, 3] => (3, Rows::from_block(py, axes, "axes")?),
        ref shape => {
            let shape = tuple(shape);
            return Err(value_error(format!(
                "`axes` must have the shape (3,) or (..., 1 to 3, 3), not {shape}"
            )));
        }
    };
    let angles = triples(angles, count)?;
    let Rows::One(axes) = axes else {
        return axes.try_zip_each(py, &angles, |axes, angles| {
            Ok(build(axes)?.rotation(angles, unit).unwrap_or(missing()))
        });
    };
    let axes = build(axes).map_err(|fault| fault.into_error(&[]))?;
    angles.map(
        py,
        |angles| axes.rotation(angles, unit).unwrap_or(missing()),
        |angles, out| _ = axes.rotations_into(angles, unit, out),
    )
}

pub fn to_davenport(
    rotations: &Rows<Rotation>,
    axes: &Bound<'_, PyAny>,
    order: &str,
    unit: AngleUnit,
    warn: bool,
) -> PyResult<Rows<[f64; 3]>> {
    let (py, build, axes) = (axes.py(), davenport(order)?, Rows::read(axes, "axes")?);
    let Rows::One(axes) = axes else {
        let seen = AtomicBool::new(false);
        let angles = axes.try_zip_each(py, rotations, |axes, rotation| {
            let axes = build(axes)?;
            let angles = axes.angles(rotation, unit);
            if LockWatch::new(axes.locks(unit), unit, warn).is_locked(&angles) {
                seen.store(true, Relaxed);
            }
            Ok(angles)
        })?;
        return if seen.into_inner() {
            warn_of_lock(py, 0, &[]).map(|()| angles)
        } else {
            Ok(angles)
        };
    };
    let axes = build(axes).map_err(|fault| fault.into_error(&[]))?;
    let watch = LockWatch::new(axes.locks(unit), unit, warn);
    let angles = rotations.map(
        py,
        |rotation| watch.see_one(axes.angles(rotation, unit)),
        |rotations, out| {
            axes.angles_into(rotations, unit, out);
            watch.see(out);
        },
    )?;
    watch.report(py, angles)
}

/// The word in a form for the order that `seq` names.
#[pyfunction]
pub fn order_form(seq: &str) -> PyResult<String> {
    order(seq).map(|order| order.to_string())
}
