//! How a list of numbers spells a rotation.

use std::fmt;

use bytemuck::{cast_slice, cast_slice_mut};

use super::{AngleRange, EulerLayout, ValueError};
use crate::formula::Quat;
use crate::formula::matrix::Columns;
use crate::{AngleUnit, BatchError, EulerOrder, Rotation, batch};

/// How a list of numbers spells a rotation, with nothing left to assume.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// Three angles.
    Euler(EulerLayout),
    /// Four components.
    Quaternion(QuaternionOrder),
    /// The nine entries of the matrix that acts on column vectors.
    Matrix(MatrixLayout),
    /// The axis times the angle.
    Rotvec(AngleUnit),
    /// The axis, and then the angle.
    AxisAngle(AngleUnit),
}

/// Where a quaternion's scalar goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuaternionOrder {
    /// Last.
    Xyzw,
    /// First.
    Wxyz,
}

/// How the matrix that acts on column vectors is listed. A row-vector matrix listed by rows is
/// the same list as [`Cols`](Self::Cols).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixLayout {
    /// Row by row.
    Rows,
    /// Column by column.
    Cols,
}

impl Encoding {
    /// A quaternion with the scalar last.
    pub const XYZW: Self = Self::Quaternion(QuaternionOrder::Xyzw);
    /// A quaternion with the scalar first.
    pub const WXYZ: Self = Self::Quaternion(QuaternionOrder::Wxyz);

    /// Euler angles listed as the order names them.
    #[must_use]
    pub const fn euler(order: EulerOrder, unit: AngleUnit) -> Self {
        Self::Euler(EulerLayout::plain(order, unit))
    }

    /// What each number is. Matrix entries are named by row and then column.
    #[must_use]
    pub fn names(&self) -> &[&'static str] {
        match self {
            Self::Euler(layout) => &layout.names,
            Self::Quaternion(QuaternionOrder::Xyzw) => &["x", "y", "z", "w"],
            Self::Quaternion(QuaternionOrder::Wxyz) => &["w", "x", "y", "z"],
            Self::Matrix(MatrixLayout::Rows) => {
                &["m00", "m01", "m02", "m10", "m11", "m12", "m20", "m21", "m22"]
            }
            Self::Matrix(MatrixLayout::Cols) => {
                &["m00", "m10", "m20", "m01", "m11", "m21", "m02", "m12", "m22"]
            }
            Self::Rotvec(_) => &["x", "y", "z"],
            Self::AxisAngle(_) => &["x", "y", "z", "angle"],
        }
    }

    /// How many numbers spell one rotation.
    #[must_use]
    #[inline]
    pub fn width(&self) -> usize {
        self.names().len()
    }

    /// The unit, if any number is an angle.
    #[must_use]
    pub fn unit(&self) -> Option<AngleUnit> {
        match *self {
            Self::Euler(EulerLayout { unit, .. }) | Self::Rotvec(unit) | Self::AxisAngle(unit) => {
                Some(unit)
            }
            Self::Quaternion(_) | Self::Matrix(_) => None,
        }
    }

    /// The same encoding, with any angles in `unit`.
    #[must_use]
    pub fn with_unit(self, unit: AngleUnit) -> Self {
        match self {
            Self::Euler(layout) => Self::Euler(EulerLayout { unit, ..layout }),
            Self::Rotvec(_) => Self::Rotvec(unit),
            Self::AxisAngle(_) => Self::AxisAngle(unit),
            Self::Quaternion(_) | Self::Matrix(_) => self,
        }
    }

    /// The layout, if these are Euler angles.
    #[must_use]
    pub fn as_euler(&self) -> Option<&EulerLayout> {
        if let Self::Euler(layout) = self { Some(layout) } else { None }
    }

    /// How far a quaternion is from unit length, or a matrix from a rotation. Zero for the other
    /// encodings, whose numbers have no such constraint.
    #[must_use]
    #[inline]
    pub fn unit_error(&self, numbers: &[f64]) -> f64 {
        match (self, numbers, numbers.try_into()) {
            (Self::Quaternion(_), &[x, y, z, w], _) => {
                let quaternion = Quat { x, y, z, w };
                (quaternion.dot(quaternion).sqrt() - 1.0).abs()
            }
            (Self::Matrix(_), _, Ok(entries)) => {
                Columns::from_cols(entries).defect_squared().sqrt()
            }
            _ => 0.0,
        }
    }

    /// Reads one rotation.
    ///
    /// # Errors
    /// If the count of numbers is wrong, or they make no rotation.
    pub fn decode(&self, numbers: &[f64]) -> Result<Rotation, ValueError> {
        if numbers.len() != self.width() {
            return Err(ValueError::Count { found: numbers.len(), names: self.names().to_vec() });
        }
        let mut rotation = [Rotation::identity()];
        self.decode_all(numbers, &mut rotation).map_err(|error| error.cause)?;
        Ok(rotation[0])
    }

    /// Reads many rotations listed end to end, as the constructors of [`batch`] do.
    ///
    /// # Errors
    /// Names the first that is no rotation.
    ///
    /// # Panics
    /// Unless there are [`width`](Self::width) numbers for each output.
    pub fn decode_all(&self, numbers: &[f64], out: &mut [Rotation]) -> Result<(), BatchError> {
        assert_eq!(
            numbers.len(),
            out.len() * self.width(),
            "the counts of numbers and rotations differ"
        );
        match *self {
            Self::Euler(layout) if layout.is_relisted() => {
                let angles: Vec<_> =
                    cast_slice(numbers).iter().map(|&listed| layout.read(listed).angles).collect();
                batch::from_euler(&angles, layout.order, layout.unit, out)
            }
            Self::Euler(layout) => {
                batch::from_euler(cast_slice(numbers), layout.order, layout.unit, out)
            }
            Self::Quaternion(QuaternionOrder::Xyzw) => batch::from_xyzw(cast_slice(numbers), out),
            Self::Quaternion(QuaternionOrder::Wxyz) => batch::from_wxyz(cast_slice(numbers), out),
            Self::Matrix(MatrixLayout::Rows) => batch::from_matrix_rows(cast_slice(numbers), out),
            Self::Matrix(MatrixLayout::Cols) => batch::from_matrix_cols(cast_slice(numbers), out),
            Self::Rotvec(unit) => batch::from_rotvec(cast_slice(numbers), unit, out),
            Self::AxisAngle(unit) => batch::from_axis_angle(cast_slice(numbers), unit, out),
        }
    }

    /// Spells one rotation, with angles in the range that the program returns.
    #[must_use]
    pub fn encode(&self, rotation: Rotation) -> Vec<f64> {
        let mut numbers = vec![0.0; self.width()];
        self.encode_all(&[rotation], &mut numbers);
        numbers
    }

    /// Spells many rotations end to end, each on its own. For a sequence that must not jump, see
    /// [`Continuity`](crate::Continuity).
    ///
    /// # Panics
    /// Unless there is room for [`width`](Self::width) numbers for each.
    pub fn encode_all(&self, rotations: &[Rotation], out: &mut [f64]) {
        assert_eq!(
            out.len(),
            rotations.len() * self.width(),
            "the counts of numbers and rotations differ"
        );
        match *self {
            Self::Euler(layout) => {
                let triples = cast_slice_mut(out);
                batch::to_euler(rotations, layout.order, layout.unit, triples);
                if layout.is_relisted() || layout.range != AngleRange::Usual {
                    triples.iter_mut().for_each(|angles| *angles = layout.returned(*angles));
                }
            }
            Self::Quaternion(QuaternionOrder::Xyzw) => {
                out.copy_from_slice(Rotation::slice_as_xyzw(rotations).as_flattened());
            }
            Self::Quaternion(QuaternionOrder::Wxyz) => {
                cast_slice_mut(out)
                    .iter_mut()
                    .zip(rotations)
                    .for_each(|(out, rotation)| *out = rotation.to_wxyz());
            }
            Self::Matrix(MatrixLayout::Rows) => {
                batch::to_matrix_rows(rotations, cast_slice_mut(out))
            }
            Self::Matrix(MatrixLayout::Cols) => {
                batch::to_matrix_cols(rotations, cast_slice_mut(out))
            }
            Self::Rotvec(unit) => batch::to_rotvec(rotations, unit, cast_slice_mut(out)),
            Self::AxisAngle(unit) => batch::to_axis_angle(rotations, unit, cast_slice_mut(out)),
        }
    }
}

/// The slots and their meaning, in words.
impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slots = self.names().join(", ");
        formatter.pad(&match self {
            Self::Euler(layout) => format!("{slots} in {}, as {}", layout.unit, layout.product()),
            Self::Quaternion(_) => format!("a quaternion {slots}"),
            Self::Matrix(MatrixLayout::Rows) => "a column-vector matrix, row by row".to_owned(),
            Self::Matrix(MatrixLayout::Cols) => {
                "a column-vector matrix, column by column".to_owned()
            }
            Self::Rotvec(unit) => format!("a rotation vector {slots} in {unit}"),
            Self::AxisAngle(unit) => format!("an axis x, y, z and an angle in {unit}"),
        })
    }
}
