//! Model, view and projection matrices. The functions' doc comments are their Python docstrings.

use bytemuck::cast;
use pyo3::prelude::*;
use slerpy::{
    Camera, DepthRange, Encoding, Handedness, Matrix4, Projection, RigidTransform, Space, Transform,
};

use crate::angles::unit;
use crate::errors::{Fault, value_error};
use crate::forms::form;
use crate::pose::{Matrix, Pose};
use crate::rigid::PyRigidTransform;
use crate::rotation::PyRotation;
use crate::rows::Rows;

/// Matrices of shape (..., 4, 4) that scale along the object's own axes, then turn, then move.
///
/// `translation` and `scale` have the shape (..., 3), and all three broadcast.
#[pyfunction]
pub fn model_matrix(
    translation: &Bound<'_, PyAny>,
    rotation: PyRotation,
    scale: &Bound<'_, PyAny>,
) -> PyResult<Rows<Matrix>> {
    let py = scale.py();
    let poses = PyRigidTransform::from_components(translation, rotation)?.poses(py)?;
    poses.zip_each(py, &Rows::read(scale, "scale")?, |pose, scale| {
        Transform { scale, ..pose.get().into() }.to_matrix().to_rows()
    })
}

type Vectors = Rows<[f64; 3]>;

/// The translations, rotations and scales of model matrices of shape (..., 4, 4).
///
/// A mirror becomes one negative scale. Raises ValueError, naming the row, for shear, a zero scale
/// or a projection.
#[pyfunction]
pub fn decompose(matrix: &Bound<'_, PyAny>) -> PyResult<(Vectors, PyRotation, Vectors)> {
    let py = matrix.py();
    let parts = Rows::read(matrix, "matrix")?.try_each(py, |rows: Matrix| {
        let Transform { translation: [x, y, z], rotation, scale: [a, b, c] } =
            Transform::from_matrix(&Matrix4::from_rows(rows)).map_err(Fault::new)?;
        Ok([[x, y, z, 0.0], rotation.to_xyzw(), [a, b, c, 0.0]])
    })?;
    let vectors = |part: usize| parts.each(py, |parts| [0, 1, 2].map(|at| parts[part][at]));
    Ok((vectors(0)?, PyRotation(parts.each(py, |parts| cast(parts[1]))?), vectors(2)?))
}

/// Applies matrices of shape (..., 4, 4) to points of shape (..., 3), and divides by w.
#[pyfunction]
pub fn transform_points(matrix: &Bound<'_, PyAny>, points: &Bound<'_, PyAny>) -> PyResult<Vectors> {
    let (py, points) = (matrix.py(), Rows::read(points, "points")?);
    match Rows::<Matrix>::read(matrix, "matrix")? {
        Rows::One(rows) => {
            let matrix = Matrix4::from_rows(rows);
            points.map(
                py,
                |point| matrix.transform_point(point),
                |points, out| matrix.transform_points(points, out),
            )
        }
        matrices => matrices
            .zip_each(py, &points, |rows, point| Matrix4::from_rows(rows).transform_point(point)),
    }
}

fn space(words: Option<&str>) -> PyResult<Space> {
    Ok(if words.is_some() {
        form(words)?.with_encoding(Encoding::XYZW).space
    } else {
        Space::DEFAULT
    })
}

fn handedness(space: &Space) -> PyResult<Handedness> {
    space.handedness.ok_or_else(|| value_error("that space does not say its handedness"))
}

fn camera(space: &Space) -> PyResult<Camera> {
    let facing = space
        .camera
        .ok_or_else(|| value_error("that space does not say which way a camera looks"))?;
    Ok(Camera::new(handedness(space)?, facing))
}

/// The poses of cameras at `position` that look at `target`, each of shape (..., 3).
///
/// `space` names a program, whose cameras' axes and whose up are used unless `up` is given. By
/// default it is right-handed with +Y up, and a camera looks along its own +Z.
#[pyfunction]
#[pyo3(signature = (position, target, up=None, *, space=None))]
pub fn look_at(
    position: &Bound<'_, PyAny>,
    target: &Bound<'_, PyAny>,
    up: Option<&Bound<'_, PyAny>>,
    space: Option<&str>,
) -> PyResult<PyRigidTransform> {
    let (py, space) = (position.py(), self::space(space)?);
    let camera = camera(&space)?;
    let up = match up {
        Some(up) => Rows::read(up, "up")?,
        None => Rows::One(space.up.unwrap_or(camera.facing.up()).vector()),
    };
    let sights = Rows::read(position, "position")?.zip_each(
        py,
        &Rows::read(target, "target")?,
        |a: [f64; 3], b| [a, b],
    )?;
    let poses = sights.try_zip_each(py, &up, |[position, target], up| {
        let rotation = camera.look_at(position, target, up).map_err(Fault::new)?.rotation;
        Ok(Pose::new(RigidTransform { rotation, translation: position }))
    });
    poses.map(PyRigidTransform::from)
}

/// Matrices from the world to the view space of cameras at `pose`, in `space` as for `look_at`.
///
/// In view space x points right and y up. The camera looks along -z if the space is right-handed,
/// and along +z if it is left-handed.
#[pyfunction]
#[pyo3(signature = (pose, *, space=None))]
pub fn view_matrix(
    py: Python<'_>,
    pose: PyRigidTransform,
    space: Option<&str>,
) -> PyResult<Rows<Matrix>> {
    let camera = camera(&self::space(space)?)?;
    pose.poses(py)?.each(py, |pose| {
        let RigidTransform { rotation, translation: position } = pose.get();
        Camera { position, rotation, ..camera }.view_matrix().to_rows()
    })
}

fn project(
    projection: Projection,
    depth: (f64, f64),
    space: Option<&str>,
) -> PyResult<Rows<Matrix>> {
    let depth = match depth {
        (0.0, 1.0) => DepthRange::ZeroToOne,
        (-1.0, 1.0) => DepthRange::MinusOneToOne,
        _ => return Err(value_error("`depth` must be (0, 1) or (-1, 1)")),
    };
    let matrix =
        projection.matrix(handedness(&self::space(space)?)?, depth).map_err(value_error)?;
    Ok(Rows::One(matrix.to_rows()))
}

/// The matrix that takes a pyramid in view space to x and y from -1 to 1, and z in `depth`.
///
/// `depth` is (-1, 1) for OpenGL, or (0, 1) for Direct3D, Metal, Vulkan and WebGPU. `aspect` is
/// width over height. `near` and `far` are distances, and `far` may be infinite.
#[pyfunction]
#[pyo3(signature = (vertical_fov, aspect, near, far, *, depth, degrees=false, space=None))]
pub fn perspective(
    vertical_fov: f64,
    aspect: f64,
    near: f64,
    far: f64,
    depth: (f64, f64),
    degrees: bool,
    space: Option<&str>,
) -> PyResult<Rows<Matrix>> {
    let vertical_fov_radians = vertical_fov * unit(degrees).radians();
    project(Projection::Perspective { vertical_fov_radians, aspect, near, far }, depth, space)
}

/// The matrix that takes a box in view space to x and y from -1 to 1, and z in `depth`, as in
/// `perspective`.
#[pyfunction]
#[pyo3(signature = (left, right, bottom, top, near, far, *, depth, space=None))]
#[expect(clippy::too_many_arguments, reason = "a box has six sides")]
pub fn orthographic(
    left: f64,
    right: f64,
    bottom: f64,
    top: f64,
    near: f64,
    far: f64,
    depth: (f64, f64),
    space: Option<&str>,
) -> PyResult<Rows<Matrix>> {
    project(Projection::Orthographic { left, right, bottom, top, near, far }, depth, space)
}
