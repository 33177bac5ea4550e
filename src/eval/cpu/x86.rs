//! The kernels for AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::{Avx2, Avx512, Simd, SimdFrom, i16x32, kernel};

use crate::eval::hidden::{HIDDEN, HIDDEN_ONE, OUTPUTS, OutputWeights, Row};

macro_rules! implement_cpu {
    ($token:ident, $name:literal, $squared_dots:ident, $prefetch:ident) => {
        impl super::Cpu for $token {
            const NAME: &str = $name;

            fn simd(self) -> impl Simd {
                self
            }

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                self.vectorize(work)
            }

            #[inline(always)]
            fn squared_dots(self, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
                $squared_dots(self, sums, weights)
            }

            #[inline(always)]
            fn prefetch<T>(self, item: &T) {
                $prefetch(self, std::ptr::from_ref(item).cast());
            }
        }
    };
}
implement_cpu!(Avx2, "avx2", squared_dots_256, prefetch_256);
implement_cpu!(Avx512, "avx512", squared_dots_512, prefetch_512);

kernel!(
    #[inline(always)]
    fn squared_dots_256(_avx2: Avx2, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
        let zero = _mm256_setzero_si256();
        let ceiling = _mm256_set1_epi16(HIDDEN_ONE);
        let load = |row: &Row, part: usize| -> __m256i { cast(row.0.as_chunks::<16>().0[part]) };
        let mut dots = [zero; OUTPUTS];
        for part in 0..HIDDEN / 16 {
            for side in 0..2 {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(load(sums[side], part), zero), ceiling);
                let squares = _mm256_mullo_epi16(clipped, clipped);
                for (dot, weights) in dots.iter_mut().zip(weights) {
                    *dot = _mm256_add_epi32(*dot, _mm256_madd_epi16(squares, load(&weights[side], part)));
                }
            }
        }
        dots.map(|dot| cast::<_, [i32; 8]>(dot).into_iter().fold(0, i32::wrapping_add))
    }
);

kernel!(
    #[inline(always)]
    fn squared_dots_512(avx512: Avx512, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
        let zero = _mm512_setzero_si512();
        let ceiling = _mm512_set1_epi16(HIDDEN_ONE);
        let load = |row: &Row, part: usize| __m512i::from(i16x32::simd_from(avx512, row.0.as_chunks().0[part]));
        // Each side has sums of its own, so that the multiply-adds need not wait for each other.
        let mut dots = [[zero; 2]; OUTPUTS];
        for part in 0..HIDDEN / 32 {
            for side in 0..2 {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(load(sums[side], part), zero), ceiling);
                let squares = _mm512_mullo_epi16(clipped, clipped);
                for (dot, weights) in dots.iter_mut().zip(weights) {
                    dot[side] = _mm512_dpwssd_epi32(dot[side], squares, load(&weights[side], part));
                }
            }
        }
        let mut totals = [0; OUTPUTS];
        for (total, [ours, theirs]) in totals.iter_mut().zip(dots) {
            *total = _mm512_reduce_add_epi32(_mm512_add_epi32(ours, theirs));
        }
        totals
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
