//! Keeps the memory of a long-running server close to what it uses.

/// Has glibc serve all threads from one heap, and give large blocks back to the system.
///
/// By default each thread has a heap of its own, and cannot use what was freed in another's.
/// An index that several threads rebuild in turns then ends up taking room in each.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no way to set up the allocator")]
pub fn share_one_heap() {
    use std::ffi::c_int;

    const M_MMAP_THRESHOLD: c_int = -3;
    const M_ARENA_MAX: c_int = -8;
    const LARGE_BLOCK_BYTES: c_int = 128 << 10;

    unsafe extern "C" {
        fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    // SAFETY: it takes no pointers, and a value that it refuses changes nothing.
    unsafe {
        mallopt(M_ARENA_MAX, 1);
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_one_heap() {}
