//! A log or a spreadsheet: held in memory, streamed, as a list of times, and with no known form.
#![no_main]

use slerpy_fuzz::{JOB_BYTES, Job, mutate};
use slerpy_io::{Input, ReadOptions};

slerpy_fuzz::mutator!(JOB_BYTES, mutate::text, include_str!("../words/table"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((job, file)) = Job::split(input) else { return };
    let table = || Input::from_bytes("input", file.to_vec());
    // The top bit of the job's second byte is spare.
    match input[1] {
        ..128 => job.run(file),
        128..240 => {
            let path = std::env::temp_dir().join(format!("slerpy-fuzz-{}", std::process::id()));
            job.stream(file, &path);
            std::fs::remove_file(path).ok();
        }
        240..248 => _ = slerpy_io::read_times(table(), None, None),
        248.. => _ = slerpy_io::read_unidentified(table(), &ReadOptions::default()),
    }
});
