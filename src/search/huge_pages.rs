//! Huge pages for the TT. With small pages nearly every probe also misses the TLB.

pub const HUGE_PAGE: usize = 2 << 20;

/// Asks that the memory of `items` come in huge pages. The system is free to refuse.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no safe crate gives advice on a boxed slice")]
pub fn request<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is empty or lies within `items`, and this advice changes neither contents nor access rights.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn request<T>(_items: &[T]) {}
