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
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings have no safe interface")]
pub fn share_one_heap() {
    // SAFETY: the call takes no pointer, and only bounds the number of heaps that are made from now on.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_one_heap() {}
