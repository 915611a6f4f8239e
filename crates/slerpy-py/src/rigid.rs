//! `slerpy.RigidTransform`. The doc comments of its methods are their Python docstrings.

use bytemuck::cast;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slerpy::{RigidTransform, Rotation};

use crate::errors::{Fault, tuple, value_error};
use crate::memory::Block;
use crate::pose::{Matrix, Pose, poses_of};
use crate::rotation::PyRotation;
use crate::rows::{Rows, block, support};
use crate::stack::{exponent, truthy, whole_rows};

const NOUN: &str = "transform";

/// A rotation and then a translation, or an N-dimensional array of them.
///
/// It has the interface of SciPy's class of the same name. Build one with a `from_` method, and
/// read it with an `as_` method. Operations on two arrays broadcast, as NumPy's do.
#[pyclass(name = "RigidTransform", module = "slerpy", frozen, generic, sequence, subclass, weakref)]
pub struct PyRigidTransform {
    poses: Rows<Pose>,
    /// The caller's own matrices, if it asked for no copy. They are read afresh at each use.
    borrowed: Option<Block<f64>>,
}

impl From<Rows<Pose>> for PyRigidTransform {
    #[inline]
    fn from(poses: Rows<Pose>) -> Self {
        Self { poses, borrowed: None }
    }
}

/// As an argument it may also be SciPy's.
impl FromPyObject<'_, '_> for PyRigidTransform {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(own) = object.cast::<Self>() {
            return own.get().poses(object.py()).map(Self::from);
        }
        support(object.py(), "require_scipys")?.call1((object, "RigidTransform"))?;
        Self::from_scipy(&object)
    }
}

/// A factor of a product, in which a rotation counts as a transform that moves nothing.
struct Factor(Rows<Pose>);

impl FromPyObject<'_, '_> for Factor {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let transform = object
            .extract()
            .or_else(|_: PyErr| PyRigidTransform::from_rotation(object.py(), object.extract()?));
        Ok(Self(transform?.poses))
    }
}

impl PyRigidTransform {
    #[inline]
    fn product(py: Python<'_>, second: &Rows<Pose>, first: &Rows<Pose>) -> PyResult<Self> {
        second
            .zip_each(py, first, |second, first| Pose::new(second.get() * first.get()))
            .map(Self::from)
    }

    #[inline]
    pub fn poses(&self, py: Python<'_>) -> PyResult<Rows<Pose>> {
        match &self.borrowed {
            Some(matrices) => poses_of(py, block(matrices.array(py), "matrix")?),
            None => Ok(self.poses.share(py)),
        }
    }
}

#[pymethods]
impl PyRigidTransform {
    /// As `from_matrix`. If `normalize` and `copy` are both false, a C-ordered float64 array is
    /// not copied, so later changes to it show here.
    #[new]
    #[pyo3(signature = (matrix, normalize=true, copy=true))]
    fn new(
        matrix: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] normalize: bool,
        #[pyo3(from_py_with = truthy)] copy: bool,
    ) -> PyResult<Self> {
        let (py, matrices) = (matrix.py(), block(matrix, "matrix")?);
        let borrowed = (!normalize && !copy).then(|| matrices.share(py));
        Ok(Self { poses: poses_of(py, matrices)?, borrowed })
    }

    /// From matrices of shape (..., 4, 4), each upper left block replaced by the nearest rotation.
    ///
    /// Raises ValueError, naming the row, unless every determinant is positive and every last row
    /// is 0, 0, 0, 1.
    #[staticmethod]
    fn from_matrix(matrix: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(matrix, true, true)
    }

    /// From rotations, with no translation.
    #[staticmethod]
    fn from_rotation(py: Python<'_>, rotation: PyRotation) -> PyResult<Self> {
        rotation.0.each(py, |rotation| Pose(rotation, [0.0; 3])).map(Self::from)
    }

    /// From translations of shape (..., 3), with no rotation.
    #[staticmethod]
    fn from_translation(translation: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rows = Rows::read(translation, "translation")?;
        rows.each(translation.py(), |translation| Pose(Rotation::identity(), translation))
            .map(Self::from)
    }

    /// Turns by `rotation`, and then moves by `translation` of shape (..., 3).
    #[staticmethod]
    pub fn from_components(translation: &Bound<'_, PyAny>, rotation: PyRotation) -> PyResult<Self> {
        rotation
            .0
            .zip_each(translation.py(), &Rows::read(translation, "translation")?, Pose)
            .map(Self::from)
    }

    /// From twists of shape (..., 6): a rotation vector in radians, and then a linear velocity.
    #[staticmethod]
    fn from_exp_coords(exp_coords: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rows = Rows::read(exp_coords, "exp_coords")?;
        rows.each(exp_coords.py(), |twist| Pose::or_nan(RigidTransform::from_exp_coords(twist)))
            .map(Self::from)
    }

    /// From dual quaternions of shape (..., 8) and any length: the real part, and then the dual.
    ///
    /// Each is x, y, z, w or, if `scalar_first`, w, x, y, z. A real part of zero means no turn.
    #[staticmethod]
    #[pyo3(signature = (dual_quat, *, scalar_first=false))]
    fn from_dual_quat(
        dual_quat: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] scalar_first: bool,
    ) -> PyResult<Self> {
        let rows =
            Rows::read(dual_quat, "dual_quat")?.try_each(dual_quat.py(), |numbers: [f64; 8]| {
                let parts: [[f64; 4]; 2] = cast(numbers);
                let [real, dual] =
                    if scalar_first { parts.map(|[w, x, y, z]| [x, y, z, w]) } else { parts };
                let real = if real == [0.0; 4] { [0.0, 0.0, 0.0, 1.0] } else { real };
                RigidTransform::from_dual_xyzw([real, dual]).map(Pose::new).map_err(Fault::new)
            });
        rows.map(Self::from)
    }

    /// From one of SciPy's `RigidTransform` objects.
    #[staticmethod]
    fn from_scipy(transform: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::from_matrix(&transform.call_method0("as_matrix")?)
    }

    /// As one of SciPy's `RigidTransform` objects. Only this method needs SciPy.
    fn to_scipy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("scipy.spatial.transform")?
            .call_method1("RigidTransform", (self.as_matrix(py)?, false))
    }

    /// No change: one, or a list of `num`, or an array of `shape`.
    #[staticmethod]
    #[pyo3(signature = (num=None, *, shape=None))]
    fn identity(
        py: Python<'_>,
        num: Option<&Bound<'_, PyAny>>,
        shape: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Rows::repeated(py, Pose::new(RigidTransform::identity()), num, shape).map(Self::from)
    }

    /// Joins transforms along their first dimension. Given one object, returns a copy of it.
    #[staticmethod]
    fn concatenate(transforms: &Bound<'_, PyAny>) -> PyResult<Self> {
        Rows::concatenate(transforms, |part| Ok(part.extract::<Self>()?.poses)).map(Self::from)
    }

    /// The mean rotation with the mean translation.
    ///
    /// `weights` are not negative, and have this shape. `axis` chooses the dimensions to average
    /// over, which by default are all of them.
    #[pyo3(signature = (weights=None, axis=None))]
    fn mean(
        &self,
        py: Python<'_>,
        weights: Option<&Bound<'_, PyAny>>,
        axis: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if let (Some(weights), shape @ [_, ..]) = (weights, self.poses.shape(py))
            && Rows::<f64>::read(weights, "weights")?.shape(py) != shape
        {
            return Err(value_error(format!("`weights` must have the shape {}", tuple(shape))));
        }
        let rows = self.poses(py)?.mean(py, weights, axis, |poses, weights| {
            RigidTransform::mean(poses.iter().map(|pose| pose.get()), weights).map(Pose::new)
        });
        rows.map(Self::from)
    }

    /// Matrices of shape (..., 4, 4), which act on column vectors.
    fn as_matrix(&self, py: Python<'_>) -> PyResult<Rows<Matrix>> {
        match &self.borrowed {
            Some(matrices) => Rows::read(matrices.array(py), "matrix")?.copy(py),
            None => self.poses.each(py, |pose| pose.get().to_matrix().to_rows()),
        }
    }

    /// The translations, and the rotations that act before them.
    fn as_components(&self, py: Python<'_>) -> PyResult<(Rows<[f64; 3]>, PyRotation)> {
        Ok((self.translation(py)?, self.rotation(py)?))
    }

    /// Twists of shape (..., 6), as in `from_exp_coords`, each of at most a half turn.
    fn as_exp_coords(&self, py: Python<'_>) -> PyResult<Rows<[f64; 6]>> {
        self.poses(py)?.each(py, |pose| pose.get().to_exp_coords())
    }

    /// Unit dual quaternions of shape (..., 8), as in `from_dual_quat`.
    #[pyo3(signature = (*, scalar_first=false))]
    fn as_dual_quat(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = truthy)] scalar_first: bool,
    ) -> PyResult<Rows<[f64; 8]>> {
        self.poses(py)?.each(py, |pose| {
            let parts = pose.signed().get().to_dual_xyzw();
            cast(if scalar_first { parts.map(|[x, y, z, w]| [w, x, y, z]) } else { parts })
        })
    }

    /// The transforms that undo these.
    fn inv(&self, py: Python<'_>) -> PyResult<Self> {
        self.poses(py)?.each(py, |pose| Pose::new(pose.get().inverse())).map(Self::from)
    }

    /// Moves points of shape (..., 3), or moves them back if `inverse`.
    #[pyo3(signature = (vector, inverse=false))]
    fn apply(
        &self,
        vector: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] inverse: bool,
    ) -> PyResult<Rows<[f64; 3]>> {
        let (py, points) = (vector.py(), Rows::read(vector, "vector")?);
        match self.poses(py)? {
            poses if inverse => {
                poses.zip_each(py, &points, |pose, point| pose.get().untransform_point(point))
            }
            Rows::One(pose) => points.map(
                py,
                |point| pose.get().transform_point(point),
                |points, out| pose.get().to_matrix().transform_points(points, out),
            ),
            poses => poses.zip_each(py, &points, |pose, point| pose.get().transform_point(point)),
        }
    }

    fn __mul__(&self, py: Python<'_>, other: Factor) -> PyResult<Self> {
        Self::product(py, &self.poses(py)?, &other.0)
    }

    fn __rmul__(&self, py: Python<'_>, other: Factor) -> PyResult<Self> {
        Self::product(py, &other.0, &self.poses(py)?)
    }

    fn __pow__(&self, n: &Bound<'_, PyAny>, modulus: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if modulus.is_some() {
            return Err(PyTypeError::new_err("a power of a transform has no modulus"));
        }
        let py = n.py();
        match exponent(n)? {
            1.0 => self.poses(py)?.copy(py).map(Self::from),
            -1.0 => self.inv(py),
            n => self.poses(py)?.each(py, |pose| Pose::or_nan(pose.get().pow(n))).map(Self::from),
        }
    }

    /// The rotations, which act before the translations.
    #[getter]
    fn rotation(&self, py: Python<'_>) -> PyResult<PyRotation> {
        self.poses(py)?.each(py, |pose| pose.signed().0).map(PyRotation)
    }

    /// The translations, of shape (..., 3).
    #[getter]
    fn translation(&self, py: Python<'_>) -> PyResult<Rows<[f64; 3]>> {
        self.poses(py)?.each(py, |pose| pose.1)
    }

    /// Whether this is one transform, and not an array.
    #[getter]
    fn single(&self) -> bool {
        matches!(self.poses, Rows::One(_))
    }

    /// The shape of the array, which is () for a single transform.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.poses.shape(py))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.poses.len(py, NOUN)
    }

    fn __getitem__(&self, indexer: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = indexer.py();
        self.poses.len(py, NOUN)?;
        match &self.borrowed {
            Some(matrices) => {
                Self::from_matrix(&matrices.array(py).get_item(whole_rows(indexer)?)?)
            }
            None => self.poses.get(indexer, NOUN).map(Self::from),
        }
    }

    fn __setitem__(&self, indexer: &Bound<'_, PyAny>, value: Self) -> PyResult<()> {
        let py = indexer.py();
        self.poses.len(py, NOUN)?;
        match &self.borrowed {
            Some(matrices) => {
                matrices.array(py).set_item(whole_rows(indexer)?, value.as_matrix(py)?)
            }
            None => self.poses.set(indexer, value.poses, NOUN),
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        support(this.py(), "each_item")?.call1((this,))
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        support(py, "matrix_repr")?.call1(("RigidTransform", self.as_matrix(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("from_components")?, self.as_components(py)?)
            .into_pyobject(py)
    }
}
