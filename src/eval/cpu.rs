//! The instruction sets that the search is compiled for. All give identical numbers.
//!
//! The whole search is generic over [`Cpu`], not just the kernels, so that bit scans and counts are fast too.

use super::network::{HIDDEN_ONE, Row};

pub trait Cpu: Copy + Send + Sync {
    /// Runs `work` with this instruction set switched on. Only code that is inlined into it gains.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The sum of `clamp(value)² * weight`, wrapping.
    #[inline(always)]
    fn activated_dot(self, values: &Row, weights: &Row) -> i32 {
        values.0.iter().zip(&weights.0).fold(0, |sum: i32, (&value, &weight)| {
            let clipped = value.clamp(0, HIDDEN_ONE);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }

    /// Hints that `item` will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}
}

/// Plain Rust, vectorised as far as the build target allows.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
mod vector {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice};
    use fearless_simd::{Avx2, Level, Simd, kernel};

    use super::{Cpu, HIDDEN_ONE, Row};

    pub const NAME: &str = "avx2";

    pub fn detect() -> Option<Avx2> {
        Level::new().as_avx2()
    }

    impl Cpu for Avx2 {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.vectorize(work)
        }

        #[inline(always)]
        fn activated_dot(self, values: &Row, weights: &Row) -> i32 {
            activated_dot(self, values, weights)
        }

        #[inline(always)]
        fn prefetch<T>(self, item: &T) {
            prefetch(self, std::ptr::from_ref(item).cast());
        }
    }

    kernel!(
        #[inline(always)]
        fn activated_dot(_avx2: Avx2, values: &Row, weights: &Row) -> i32 {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
            let mut sums = zero;
            for (&value, &weight) in cast_slice(&values.0).iter().zip(cast_slice(&weights.0)) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), one);
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
            }
            cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
        }
    );

    kernel!(
        #[inline(always)]
        fn prefetch(_avx2: Avx2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
}

#[cfg(target_arch = "aarch64")]
mod vector {
    use fearless_simd::{Level, Neon, Simd};

    pub const NAME: &str = "neon";

    pub fn detect() -> Option<Neon> {
        Level::new().as_neon()
    }

    impl super::Cpu for Neon {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.vectorize(work)
        }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod vector {
    pub const NAME: &str = "portable";

    pub fn detect() -> Option<super::Portable> {
        None
    }
}

/// The vector path, if this processor has one and the environment variable `LADYA_PORTABLE` is not set.
pub fn vector_cpu() -> Option<impl Cpu> {
    static FORBIDDEN: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::env::var_os("LADYA_PORTABLE").is_some_and(|value| !value.is_empty()));
    vector::detect().filter(|_| !*FORBIDDEN)
}

pub fn path_name() -> &'static str {
    vector_cpu().map_or("portable", |_| vector::NAME)
}
