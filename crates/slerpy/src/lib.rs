//! Exact, fast 3D rotations: conversion, interpolation, programs' conventions, and the analysis
//! of gimbal lock and flips.
//!
//! | To | Use |
//! |---|---|
//! | Hold, convert and compose one rotation, in `f32` or `f64` | [`Rotation`] |
//! | Do the same to slices, on SIMD lanes | [`batch`] |
//! | Go from one orientation to another, and measure the way | [`Path`], [`Method`] |
//! | Sample keys at any times | [`Track`], [`Sampler`], [`Time`] |
//! | Carry numbers from one program to another | [`Form`], [`Conversion`], [`Program`] |
//! | Place objects and cameras | [`Transform`], [`Camera`], [`Projection`] |
//! | Convert, resample, check and repair whole motions | [`Clip`] |
//!
//! # Conventions
//!
//! Order, unit and layout are always in a name or an argument. What is fixed is this: a rotation
//! moves vectors, from an object's axes to its parent's; a positive turn about z takes x toward y;
//! matrices act on column vectors; and in `a * b`, `b` acts first.
//!
//! ```
//! use slerpy::{AngleUnit::Degrees, Axis, EulerOrder, Rotation};
//!
//! let about = |axis, angle| Rotation::<f64>::about(axis, angle, Degrees).unwrap();
//! let rounded = |vector: [f64; 3]| vector.map(f64::round);
//! let (z, x) = (about(Axis::Z, 90.0), about(Axis::X, 90.0));
//!
//! assert_eq!(rounded(z.rotate([1.0, 0.0, 0.0])), [0.0, 1.0, 0.0]);
//! assert_eq!(rounded(z.to_matrix_cols()[0]), [0.0, 1.0, 0.0]);
//! assert_eq!(rounded((x * z).rotate([1.0, 0.0, 0.0])), [0.0, 0.0, 1.0]);
//!
//! // Intrinsic angles turn about the object's axes as they move, and extrinsic about the parent's.
//! let product = about(Axis::Z, 10.0) * about(Axis::Y, 20.0) * about(Axis::X, 30.0);
//! let intrinsic = Rotation::from_euler([10.0, 20.0, 30.0], EulerOrder::IntrinsicZyx, Degrees)?;
//! let extrinsic = Rotation::from_euler([30.0, 20.0, 10.0], EulerOrder::ExtrinsicXyz, Degrees)?;
//! assert!(product.angle_to(intrinsic) < 1e-15 && product.angle_to(extrinsic) < 1e-15);
//! # Ok::<(), slerpy::RotationError>(())
//! ```
//!
//! # Accuracy
//!
//! Each conversion, product and slerp is within 1e-6 radians in `f32` and 2e-15 in `f64`, at tiny
//! angles, half turns and gimbal lock too. A [`Rotation`] is always valid: constructors normalise
//! or return an error, and products do not drift from unit length.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `rayon` | Threads for large batches |
//! | `glam`, `mint` | Conversions to and from their types; nalgebra converts through mint |
//! | `serde` | `Serialize` and `Deserialize` |
//! | `bytemuck` | Viewing rotations as bytes |

mod analysis;
mod angles;
pub mod batch;
mod clip;
mod convention;
mod error;
mod formula;
mod interpolation;
mod lanes;
mod memory;
mod real;
mod rotation;
mod scene;
mod threads;
mod words;

pub use analysis::*;
pub use angles::*;
pub use clip::*;
pub use convention::*;
pub use error::{BatchError, RotationError};
pub use interpolation::*;
pub use memory::has_memory_for;
pub use real::Real;
pub use rotation::Rotation;
pub use rotation::align::{Alignment, AlignmentError};
pub use rotation::symmetry::{Reduction, Symmetry};
pub use scene::*;
pub use words::UnknownWord;
