//! The native module of the Python package. It moves arrays; the mathematics is the core's.

mod angles;
mod changes;
mod document;
mod elementwise;
mod errors;
mod fitting;
mod forms;
mod headroom;
mod inspection;
mod logs;
mod memory;
mod paths;
mod pose;
mod rigid;
mod rotation;
mod rows;
mod sampler;
mod scene;
mod stack;
mod threads;
mod times;

/// Slerpy's compiled part. Import from `slerpy` instead.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        angles::order_form,
        changes::{
            convert_document, relate_document, repair_document, replace_track, resample_document,
        },
        document::{Document, open_document, save_document},
        forms::{continuous_euler, convert, convert_vectors, explain, is_form, programs},
        logs::{new_document, resample_rotations},
        paths::{interpolate, measure, methods},
        rigid::PyRigidTransform,
        rotation::PyRotation,
        sampler::Sampler,
        scene::{
            decompose, look_at, model_matrix, orthographic, perspective, transform_points,
            view_matrix,
        },
        threads::{get_num_threads, set_num_threads},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
