//! `slerpy.Rotation`. The doc comments of its methods are their Python docstrings.

use bytemuck::cast;
use pyo3::exceptions::PyNotImplementedError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use slerpy::{Axis, BatchError, Rotation, RotationError, batch};

use crate::angles::{self, unit};
use crate::errors::Fault;
use crate::fitting;
use crate::rows::{Rows, check_scalar_column, support};
use crate::stack::{exponent, truthy};

const NOUN: &str = "rotation";

/// One rotation in three dimensions, or an N-dimensional array of them.
///
/// It has the interface of SciPy's class of the same name. Build one with a `from_` method, and
/// read it with an `as_` method. Operations on two arrays broadcast, as NumPy's do.
#[pyclass(name = "Rotation", module = "slerpy", frozen, generic, sequence, subclass, weakref)]
pub struct PyRotation(pub Rows<Rotation>);

/// As an argument it may also be SciPy's, as other libraries return.
impl FromPyObject<'_, '_> for PyRotation {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(own) = object.cast::<Self>() {
            return Ok(Self(own.get().0.share(object.py())));
        }
        support(object.py(), "require_scipys")?.call1((object, "Rotation"))?;
        Self::from_scipy(&object)
    }
}

/// NaN marks a missing sample in an array, so angles and vectors pass it on, as they do in SciPy.
#[inline]
pub fn missing() -> Rotation {
    cast([f64::NAN; 4])
}

fn quaternion_fault(BatchError { index, cause }: BatchError) -> Fault {
    Fault::new(format!("{cause}; `Rotation(quat, normalize=False)` keeps such rows as NaN"))
        .after(index)
}

fn matrix_fault(error: BatchError) -> Fault {
    Fault::from(error).in_algebra(error.cause == RotationError::NotFinite)
}

#[pymethods]
impl PyRotation {
    /// As `from_quat`. With `normalize` false, rows that are no rotation become NaN and raise no
    /// error. The numbers are always copied, and always brought to unit length.
    #[new]
    #[pyo3(signature = (quat, normalize=true, copy=true, scalar_first=false))]
    fn new(
        quat: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] normalize: bool,
        #[pyo3(from_py_with = truthy)] copy: bool,
        #[pyo3(from_py_with = truthy)] scalar_first: bool,
    ) -> PyResult<Self> {
        let _ = copy;
        let one =
            |quat| if scalar_first { Rotation::from_wxyz(quat) } else { Rotation::from_xyzw(quat) };
        let many = if scalar_first { batch::from_wxyz } else { batch::from_xyzw };
        let rows = Rows::read(quat, "quat")?;
        if let Rows::Many(_) = rows {
            check_scalar_column(quat, scalar_first)?;
        }
        let rows = rows.try_map(
            quat.py(),
            |quat| {
                if normalize {
                    one(quat).map_err(Fault::new)
                } else {
                    Ok(one(quat).unwrap_or(missing()))
                }
            },
            |quats, out| {
                many(quats, out)
                    .or_else(|error| if normalize { Err(quaternion_fault(error)) } else { Ok(()) })
            },
        );
        rows.map(Self)
    }

    /// From quaternions of shape (..., 4) and any length, as x, y, z, w or, if `scalar_first`, as
    /// w, x, y, z. Their signs are kept.
    ///
    /// Raises ValueError, naming the row, if one is zero or not finite.
    #[staticmethod]
    #[pyo3(signature = (quat, *, scalar_first=false))]
    fn from_quat(
        quat: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] scalar_first: bool,
    ) -> PyResult<Self> {
        Self::new(quat, true, true, scalar_first)
    }

    /// The rotations nearest to matrices of shape (..., 3, 3), which act on column vectors.
    ///
    /// Raises ValueError, naming the row, unless every determinant is positive. The check is so
    /// cheap that `assume_valid` does not skip it.
    #[staticmethod]
    #[pyo3(signature = (matrix, *, assume_valid=false))]
    fn from_matrix(
        matrix: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] assume_valid: bool,
    ) -> PyResult<Self> {
        let _ = assume_valid;
        let rows = Rows::read(matrix, "matrix")?.try_map(
            matrix.py(),
            |rows| {
                Rotation::from_matrix_rows(rows)
                    .map_err(|cause| matrix_fault(BatchError { index: 0, cause }))
            },
            |matrices, out| batch::from_matrix_rows(matrices, out).map_err(matrix_fault),
        );
        rows.map(Self)
    }

    /// From rotation vectors of shape (..., 3): the axis times the angle.
    #[staticmethod]
    #[pyo3(signature = (rotvec, degrees=false))]
    fn from_rotvec(
        rotvec: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Self> {
        let rows = Rows::read(rotvec, "rotvec")?.map(
            rotvec.py(),
            |vector| Rotation::from_rotvec(vector, unit(degrees)).unwrap_or(missing()),
            |vectors, out| _ = batch::from_rotvec(vectors, unit(degrees), out),
        );
        rows.map(Self)
    }

    /// From turns about one to three coordinate axes, with `angles` of shape (..., len(seq)).
    ///
    /// Lower-case letters in `seq` are the fixed axes (extrinsic), and capitals are the object's
    /// own, moving axes (intrinsic).
    #[staticmethod]
    #[pyo3(signature = (seq, angles, degrees=false))]
    fn from_euler(
        seq: &str,
        angles: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Self> {
        angles::from_euler(seq, angles, unit(degrees)).map(Self)
    }

    /// From turns about one to three `axes`, each perpendicular to the one before.
    ///
    /// `axes` has the shape (3,) or (..., count, 3), and `angles` (..., count). `order` is
    /// 'extrinsic' or 'e' for fixed axes, and 'intrinsic' or 'i' for moving ones.
    #[staticmethod]
    #[pyo3(signature = (axes, order, angles, degrees=false))]
    fn from_davenport(
        axes: &Bound<'_, PyAny>,
        order: &str,
        angles: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Self> {
        angles::from_davenport(axes, order, angles, unit(degrees)).map(Self)
    }

    /// From modified Rodrigues parameters of shape (..., 3): the axis times tan(angle / 4).
    #[staticmethod]
    fn from_mrp(mrp: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rows = Rows::read(mrp, "mrp")?.map(
            mrp.py(),
            |vector| Rotation::from_mrp(vector).unwrap_or(missing()),
            |vectors, out| _ = batch::from_mrp(vectors, out),
        );
        rows.map(Self)
    }

    /// From one of SciPy's `Rotation` objects, with the same shape and signs.
    #[staticmethod]
    fn from_scipy(rotation: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(&rotation.call_method0("as_quat")?, false, true, false)
    }

    /// As one of SciPy's `Rotation` objects. Only this method needs SciPy.
    fn to_scipy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("scipy.spatial.transform")?.call_method1("Rotation", (self.0.copy(py)?, false))
    }

    /// Unit quaternions of shape (..., 4), as x, y, z, w or, if `scalar_first`, as w, x, y, z.
    ///
    /// With `canonical`, each is signed so that the first non-zero of w, x, y and z is positive.
    #[pyo3(signature = (canonical=false, *, scalar_first=false))]
    fn as_quat(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = truthy)] canonical: bool,
        #[pyo3(from_py_with = truthy)] scalar_first: bool,
    ) -> PyResult<Rows<Rotation>> {
        let listed =
            |rotation: Rotation| if scalar_first { cast(rotation.to_wxyz()) } else { rotation };
        match (canonical, scalar_first) {
            (false, false) => self.0.copy(py),
            (false, true) => self.0.each(py, |rotation| cast(rotation.to_wxyz())),
            (true, _) => self.0.map(
                py,
                |rotation| listed(rotation.canonical()),
                |rotations, out| {
                    batch::canonical(rotations, out);
                    out.iter_mut().for_each(|rotation| *rotation = listed(*rotation));
                },
            ),
        }
    }

    /// Matrices of shape (..., 3, 3), which act on column vectors.
    fn as_matrix(&self, py: Python<'_>) -> PyResult<Rows<[[f64; 3]; 3]>> {
        self.0.map(py, Rotation::to_matrix_rows, batch::to_matrix_rows)
    }

    /// Rotation vectors of shape (..., 3), each at most a half turn long.
    #[pyo3(signature = (degrees=false))]
    fn as_rotvec(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Rows<[f64; 3]>> {
        let unit = unit(degrees);
        self.0.map(
            py,
            |rotation| rotation.to_rotvec(unit),
            |rotations, out| batch::to_rotvec(rotations, unit, out),
        )
    }

    /// Euler angles of shape (..., 3), about the three axes of `seq` as in `from_euler`.
    ///
    /// The outer angles lie within ±180 degrees. The middle one lies within ±90, or from 0 to 180
    /// if the first and last axes are the same. The angles rebuild the rotation to full precision,
    /// however near gimbal lock it is. At lock the third is zero, and within 1e-7 radians of it
    /// there is a UserWarning. For a sequence that must not jump, see `continuous_euler`.
    #[pyo3(signature = (seq, degrees=false, *, suppress_warnings=false))]
    fn as_euler(
        &self,
        py: Python<'_>,
        seq: &str,
        #[pyo3(from_py_with = truthy)] degrees: bool,
        #[pyo3(from_py_with = truthy)] suppress_warnings: bool,
    ) -> PyResult<Rows<[f64; 3]>> {
        angles::to_euler(py, &self.0, angles::order(seq)?, unit(degrees), !suppress_warnings)
    }

    /// Angles of shape (..., 3) about three `axes`, as in `from_davenport`.
    ///
    /// The outer angles lie within ±180 degrees, and the middle one in a range of 180 that holds
    /// zero. Both ends of that range are gimbal lock, which is treated as in `as_euler`.
    #[pyo3(signature = (axes, order, degrees=false, *, suppress_warnings=false))]
    fn as_davenport(
        &self,
        axes: &Bound<'_, PyAny>,
        order: &str,
        #[pyo3(from_py_with = truthy)] degrees: bool,
        #[pyo3(from_py_with = truthy)] suppress_warnings: bool,
    ) -> PyResult<Rows<[f64; 3]>> {
        angles::to_davenport(&self.0, axes, order, unit(degrees), !suppress_warnings)
    }

    /// Modified Rodrigues parameters of shape (..., 3), each at most 1 long.
    fn as_mrp(&self, py: Python<'_>) -> PyResult<Rows<[f64; 3]>> {
        self.0.map(py, Rotation::to_mrp, batch::to_mrp)
    }

    /// Joins rotations along their first dimension. Given one object, returns a copy of it.
    #[staticmethod]
    fn concatenate(rotations: &Bound<'_, PyAny>) -> PyResult<Self> {
        Rows::concatenate(rotations, |part| Ok(part.extract::<Self>()?.0)).map(Self)
    }

    /// Turns vectors of shape (..., 3), or turns them back if `inverse`.
    #[pyo3(signature = (vectors, inverse=false))]
    fn apply(
        &self,
        vectors: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = truthy)] inverse: bool,
    ) -> PyResult<Rows<[f64; 3]>> {
        self.0.zip(
            vectors.py(),
            &Rows::read(vectors, "vectors")?,
            |rotation, vector| if inverse { rotation.inverse() } else { rotation }.rotate(vector),
            if inverse { batch::unrotate } else { batch::rotate },
        )
    }

    fn __mul__(&self, py: Python<'_>, other: Self) -> PyResult<Self> {
        self.0.zip(py, &other.0, |second, first| second * first, batch::multiply).map(Self)
    }

    fn __rmul__(&self, py: Python<'_>, other: Self) -> PyResult<Self> {
        other.__mul__(py, Self(self.0.share(py)))
    }

    fn __pow__(&self, n: &Bound<'_, PyAny>, modulus: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if modulus.is_some() {
            return Err(PyNotImplementedError::new_err("a power of a rotation has no modulus"));
        }
        let py = n.py();
        let rows = match exponent(n)? {
            1.0 => self.0.copy(py),
            -1.0 => return self.inv(py),
            n => self.0.map(
                py,
                |rotation| rotation.pow(n).unwrap_or(missing()),
                |rotations, out| _ = batch::pow(rotations, &[n], out),
            ),
        };
        rows.map(Self)
    }

    /// The rotations that undo these.
    fn inv(&self, py: Python<'_>) -> PyResult<Self> {
        self.0.each(py, Rotation::inverse).map(Self)
    }

    /// The angle of each rotation in radians, from 0 to pi.
    fn magnitude(&self, py: Python<'_>) -> PyResult<Rows<f64>> {
        self.0.map(py, Rotation::angle, batch::angle)
    }

    /// The angle to each of `other` in radians, from 0 to pi. Tiny angles keep all their digits.
    fn angle_to(&self, py: Python<'_>, other: Self) -> PyResult<Rows<f64>> {
        self.0.zip(py, &other.0, Rotation::angle_to, batch::angle_between)
    }

    /// How far each rotation is from gimbal lock in `seq`, from 0 (locked) to a quarter turn.
    #[pyo3(signature = (seq, degrees=false))]
    fn gimbal_margin(
        &self,
        py: Python<'_>,
        seq: &str,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Rows<f64>> {
        let order = angles::order(seq)?;
        let radians = self.0.map(
            py,
            |rotation| rotation.gimbal_margin(order),
            |rotations, out| batch::gimbal_margin(rotations, order, out),
        )?;
        if degrees { radians.each(py, f64::to_degrees) } else { Ok(radians) }
    }

    /// Whether the angle to each of `other` is below `atol`, which is 1e-8 radians by default.
    #[pyo3(signature = (other, atol=None, degrees=false))]
    fn approx_equal<'py>(
        &self,
        py: Python<'py>,
        other: Self,
        atol: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = truthy)] degrees: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        if degrees && atol.is_none() {
            angles::warn(
                py,
                "`degrees` does nothing without `atol`, whose default is 1e-8 radians",
            )?;
        }
        let limit = match atol {
            Some(atol) => {
                Rows::read(atol, "atol")?.each(py, |atol: f64| atol * unit(degrees).radians())?
            }
            None => Rows::One(1e-8),
        };
        self.angle_to(py, other)?.into_pyobject(py)?.rich_compare(limit, pyo3::basic::CompareOp::Lt)
    }

    /// The rotation whose matrix is nearest to all of these in the least-squares sense.
    ///
    /// `weights` are not negative, and broadcast to this shape. `axis` chooses the dimensions to
    /// average over, which by default are all of them.
    #[pyo3(signature = (weights=None, axis=None))]
    fn mean(
        &self,
        py: Python<'_>,
        weights: Option<&Bound<'_, PyAny>>,
        axis: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let rows = self.0.mean(py, weights, axis, |rotations, weights| match weights {
            Some(weights) => Rotation::weighted_mean(rotations, weights),
            None => Rotation::mean(rotations),
        });
        rows.map(Self)
    }

    /// For each rotation p, the smallest `l * p * r` with l from `left` and r from `right`.
    ///
    /// With `return_indices`, also the indices of l and of r, or None for a side not given.
    #[pyo3(signature = (left=None, right=None, return_indices=false))]
    fn reduce<'py>(
        &self,
        py: Python<'py>,
        left: Option<Self>,
        right: Option<Self>,
        #[pyo3(from_py_with = truthy)] return_indices: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        fitting::reduce(py, &self.0, [left.as_ref(), right.as_ref()], return_indices)
    }

    /// The rotations of a tetrahedron ('T'), cube ('O') or icosahedron ('I'), or of an n-sided
    /// pyramid ('Cn') or prism ('Dn') about `axis`.
    #[classmethod]
    #[pyo3(signature = (group, axis=Some(Axis::Z)), text_signature = "($cls, group, axis='Z')")]
    fn create_group(
        _class: &Bound<'_, PyType>,
        group: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = lettered_axis)] axis: Option<Axis>,
    ) -> PyResult<Self> {
        fitting::group(group, axis).map(Self)
    }

    /// No turn: one, or a list of `num`, or an array of `shape`.
    #[staticmethod]
    #[pyo3(signature = (num=None, *, shape=None))]
    fn identity(
        py: Python<'_>,
        num: Option<&Bound<'_, PyAny>>,
        shape: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Rows::repeated(py, Rotation::identity(), num, shape).map(Self)
    }

    /// Uniformly random rotations: one, or a list of `num`, or an array of `shape`.
    ///
    /// A seed gives the same rotations as in SciPy. As the keyword `rng` it seeds
    /// `numpy.random.default_rng`; by position or as `random_state`, a `RandomState`.
    #[staticmethod]
    #[pyo3(signature = (*args, **keywords), text_signature = "(num=None, rng=None, *, shape=None, random_state=None)")]
    fn random(args: &Bound<'_, PyTuple>, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Self::from_quat(&support(args.py(), "random")?.call(args, keywords)?, false)
    }

    /// The rotation R that minimises the sum of `weights * |a - R b|**2`, and the root of that sum.
    ///
    /// `a` and `b` have the shape (3,) or (N, 3). A lone pair, or the one pair whose weight is
    /// infinite, is aligned exactly. `return_sensitivity` adds a 3x3 matrix which, times the
    /// harmonic mean of the variances of `a`, is the covariance of R's error in the frame of `a`.
    #[staticmethod]
    #[pyo3(signature = (a, b, weights=None, return_sensitivity=false))]
    fn align_vectors<'py>(
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
        weights: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = truthy)] return_sensitivity: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        fitting::align(a, b, weights, return_sensitivity)
    }

    /// Whether this is one rotation, and not an array.
    #[getter]
    fn single(&self) -> bool {
        matches!(self.0, Rows::One(_))
    }

    /// The shape of the array, which is () for a single rotation.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.shape(py))
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.0.len(py, NOUN)
    }

    fn __getitem__(&self, indexer: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.0.get(indexer, NOUN).map(Self)
    }

    fn __setitem__(&self, indexer: &Bound<'_, PyAny>, value: Self) -> PyResult<()> {
        self.0.set(indexer, value.0, NOUN)
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        support(this.py(), "each_item")?.call1((this,))
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        support(py, "matrix_repr")?.call1(("Rotation", self.as_matrix(py)?))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, class) = (this.py(), this.get_type());
        match this.get().0.share(py) {
            // Plain floats pickle several times faster than an array does.
            Rows::One(rotation) => (class, (rotation.to_xyzw(), false)).into_pyobject(py),
            rows => (class, (rows, false)).into_pyobject(py),
        }
    }
}

fn lettered_axis(object: &Bound<'_, PyAny>) -> PyResult<Option<Axis>> {
    Ok(object.extract().ok().and_then(Axis::from_letter))
}
