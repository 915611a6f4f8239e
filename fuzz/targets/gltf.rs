//! A glTF file as JSON, or a GLB with its framing.
#![no_main]

use slerpy_fuzz::{JOB_BYTES, Job, mutate};

slerpy_fuzz::mutator!(JOB_BYTES, mutate::text, include_str!("../words/gltf"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((job, file)) = Job::split(input) {
        job.run(file);
    }
});
