//! What the fuzz targets share.

mod jobs;
mod laws;
pub mod mutate;

pub use jobs::{JOB_BYTES, Job};
