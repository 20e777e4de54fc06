//! How deep an expansion goes in WebAssembly, which can start no thread with a larger stack.

use std::sync::atomic::{AtomicUsize, Ordering};

static LEVELS: AtomicUsize = AtomicUsize::new(128);

/// Lets expansions in WebAssembly go this many blocks, calls and inline scripts deep, in place of 128.
///
/// Only the host can find out what its stack holds: it can catch an overflow, and try fewer.
#[doc(hidden)]
pub fn set_stack_levels(levels: usize) {
    LEVELS.store(levels, Ordering::Relaxed);
}

pub(super) fn levels() -> usize {
    LEVELS.load(Ordering::Relaxed)
}
