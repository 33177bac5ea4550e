//! The kernels for AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::{Avx2, Avx512, Simd, SimdFrom, i16x32, kernel};

macro_rules! implement_cpu {
    ($token:ident, $name:literal, $squared_dot:ident, $prefetch:ident) => {
        impl super::Cpu for $token {
            const NAME: &str = $name;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                self.vectorize(work)
            }

            #[inline(always)]
            fn squared_dot(self, values: &[i16], weights: &[i16], ceiling: i16) -> i32 {
                $squared_dot(self, values.as_chunks().0, weights.as_chunks().0, ceiling)
            }

            #[inline(always)]
            fn prefetch<T>(self, item: &T) {
                $prefetch(self, std::ptr::from_ref(item).cast());
            }
        }
    };
}
implement_cpu!(Avx2, "avx2", squared_dot_256, prefetch_256);
implement_cpu!(Avx512, "avx512", squared_dot_512, prefetch_512);

kernel!(
    #[inline(always)]
    fn squared_dot_256(_avx2: Avx2, values: &[[i16; 16]], weights: &[[i16; 16]], ceiling: i16) -> i32 {
        let zero = _mm256_setzero_si256();
        let ceiling = _mm256_set1_epi16(ceiling);
        let mut sums = zero;
        for (&value, &weight) in values.iter().zip(weights) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(cast(value), zero), ceiling);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, cast(weight)), clipped));
        }
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
);

kernel!(
    #[inline(always)]
    fn squared_dot_512(avx512: Avx512, values: &[[i16; 32]], weights: &[[i16; 32]], ceiling: i16) -> i32 {
        let zero = _mm512_setzero_si512();
        let ceiling = _mm512_set1_epi16(ceiling);
        let load = |lanes: [i16; 32]| __m512i::from(i16x32::simd_from(avx512, lanes));
        // Two sums, as each step waits for the one before it.
        let mut sums = [zero; 2];
        for (&value, &weight) in values.iter().zip(weights) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(load(value), zero), ceiling);
            sums = [sums[1], _mm512_dpwssd_epi32(sums[0], _mm512_mullo_epi16(clipped, load(weight)), clipped)];
        }
        _mm512_reduce_add_epi32(_mm512_add_epi32(sums[0], sums[1]))
    }
);

kernel!(
    #[inline(always)]
    fn prefetch_256(_avx2: Avx2, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);

kernel!(
    #[inline(always)]
    fn prefetch_512(_avx512: Avx512, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);
