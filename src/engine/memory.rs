//! What the system's memory allows.

use std::fs::read_to_string;

/// Linux grants more memory than the machine or the container has, and kills the process that then uses it.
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
/// It also comes to keep large blocks once they are freed. A block that was taken to test for a thread's room would then
/// hold that very room, so the size from which blocks go back to the system is fixed.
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
