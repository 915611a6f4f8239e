//! Rigid transforms and matrices as they lie in arrays.

use bytemuck::{Pod, Zeroable, cast};
use pyo3::prelude::*;
use slerpy::{Matrix4, RigidTransform, Rotation, RotationError, TransformError};

use crate::errors::Fault;
use crate::memory::Block;
use crate::rows::{Row, Rows};

pub type Matrix = [[f64; 4]; 4];

/// A [`RigidTransform`] as seven numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pose(pub Rotation, pub [f64; 3]);

impl Row for Pose {
    type Number = f64;
    const SHAPE: &[usize] = &[7];
}

impl Pose {
    #[inline]
    pub fn new(transform: RigidTransform) -> Self {
        Self(transform.rotation, transform.translation)
    }

    #[inline]
    pub fn or_nan(result: Result<RigidTransform, RotationError>) -> Self {
        result.map_or(cast([f64::NAN; 7]), Self::new)
    }

    #[inline]
    pub fn get(self) -> RigidTransform {
        RigidTransform { rotation: self.0, translation: self.1 }
    }

    /// SciPy keeps matrices, so the quaternions that it gives have the sign of a matrix's.
    #[inline]
    pub fn signed(self) -> Self {
        Self(self.0.with_largest_positive(), self.1)
    }
}

pub fn poses_of(py: Python<'_>, matrices: Block<f64>) -> PyResult<Rows<Pose>> {
    Rows::from_block(py, matrices, "matrix")?.try_each(py, |rows: Matrix| {
        let pose = RigidTransform::from_matrix(&Matrix4::from_rows(rows));
        pose.map(Pose::new)
            .map_err(|error| Fault::new(error).in_algebra(error == TransformError::NotFinite))
    })
}
