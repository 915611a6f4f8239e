//! Asking for memory before a job needs it, since running out halfway is an abort.

/// Less than this is not worth a system call.
const LEAST: usize = 64 << 20;

/// Whether the system would give so many bytes now. Memory that is never touched costs nothing.
#[doc(hidden)]
#[must_use]
pub fn has_memory_for(bytes: usize) -> bool {
    bytes < LEAST || std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
