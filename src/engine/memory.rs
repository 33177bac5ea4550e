//! What the system's memory allows.

use std::fs::read_to_string;

/// The memory that is really free, on Linux. Linux grants more than the machine or the container has, and kills the
/// process that then uses it.
pub fn free_megabytes() -> Option<u64> {
    let number_after = |path: &str, label: &str| {
        read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let in_machine = number_after("/proc/meminfo", "MemAvailable:").map(|kilobytes| kilobytes >> 10);
    let in_container = number_after("/sys/fs/cgroup/memory.max", "")
        .map(|limit| limit.saturating_sub(number_after("/sys/fs/cgroup/memory.stat", "anon ").unwrap_or(0)) >> 20);
    in_machine.into_iter().chain(in_container).min()
}

/// glibc takes 64 MB of address space for each thread's heap, at a time of its own choosing, which under `ulimit -v`
/// leaves none for the search. The nodes of a search allocate nothing, so one heap is as fast.
///
/// glibc also raises its mmap threshold as large blocks are freed, and then keeps such blocks. A block allocated to
/// test whether a thread has room would go on occupying that room, so the threshold is fixed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings have no safe interface")]
pub fn set_up_allocator() {
    for (setting, value) in [(libc::M_ARENA_MAX, 1), (libc::M_MMAP_THRESHOLD, 2 << 20)] {
        // SAFETY: the call takes no pointer, and only changes how blocks are placed from now on.
        unsafe { libc::mallopt(setting, value) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn set_up_allocator() {}
