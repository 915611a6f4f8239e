//! Asking for memory before the core needs it.
//!
//! Python raises `MemoryError` when an allocation fails, but Rust ends the process. Results are
//! NumPy's arrays, so only the core's working space is at risk. Allocations fail only where memory
//! is strictly limited, as by `ulimit -v`, so a generous estimate refuses nothing anywhere else.

use std::hint::black_box;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// The working space for one key of a track. A spline through Euler keys, the most measured, has 190.
pub const PER_KEY: usize = 256;

/// Jobs that need less are too short to be worth a system call.
const LEAST: usize = 8 << 20;

/// Linux by default refuses a single request that is larger than the machine, and no others.
const PIECE: usize = 256 << 20;

/// Raises `MemoryError` unless `count` times `bytes` could be allocated now.
#[inline]
pub fn require(count: usize, bytes: usize) -> PyResult<()> {
    match count.saturating_mul(bytes) {
        total if total < LEAST || is_free(total) => Ok(()),
        total => Err(PyMemoryError::new_err(format!(
            "this may need {} MiB of working space, which the system refuses",
            total >> 20
        ))),
    }
}

#[cold]
fn is_free(total: usize) -> bool {
    let reserve = |start: usize| {
        let mut piece = Vec::<u8>::new();
        black_box(&mut piece).try_reserve_exact(PIECE.min(total - start)).map(|()| piece)
    };
    (0..total).step_by(PIECE).map(reserve).collect::<Result<Vec<_>, _>>().is_ok()
}
