//! JSON, a zero byte and a buffer, framed here as a GLB so that either part can change its length.
#![no_main]

use slerpy_fuzz::{JOB_BYTES, Job, mutate};

slerpy_fuzz::mutator!(JOB_BYTES, mutate::tree, include_str!("../words/glb"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((job, parts)) = Job::split(input) else { return };
    let mut chunks = Vec::new();
    for (body, kind) in parts.splitn(2, |&byte| byte == 0).zip([b"JSON", b"BIN\0"]) {
        chunks.extend([&(body.len() as u32).to_le_bytes(), kind, body].concat());
    }
    let length = (12 + chunks.len() as u32).to_le_bytes();
    job.run(&[&b"glTF\x02\0\0\0"[..], &length, &chunks].concat());
});
