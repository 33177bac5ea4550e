//! The kernels for 64-bit ARM.

use std::arch::aarch64::*;

use bytemuck::cast;
use fearless_simd::{Neon, Simd, kernel};

use crate::eval::hidden::{HIDDEN, HIDDEN_ONE, OUTPUTS, OutputWeights, Row};

impl super::Cpu for Neon {
    const NAME: &str = "neon";

    fn simd(self) -> impl Simd {
        self
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn squared_dots(self, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
        squared_dots_128(self, sums, weights)
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "stable Rust has no prefetch intrinsic for ARM")]
    fn prefetch<T>(self, item: &T) {
        // SAFETY: a prefetch is only a hint. It changes no memory or register, and never faults.
        unsafe {
            std::arch::asm!(
                "prfm pldl1keep, [{}]",
                in(reg) std::ptr::from_ref(item),
                options(nostack, readonly, preserves_flags),
            );
        }
    }
}

kernel!(
    #[inline(always)]
    fn squared_dots_128(_neon: Neon, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
        let zero = vdupq_n_s16(0);
        let ceiling = vdupq_n_s16(HIDDEN_ONE);
        let load = |row: &Row, part: usize| -> int16x8_t { cast(row.0.as_chunks::<8>().0[part]) };
        // Each side and each half has sums of its own, so that the multiply-adds need not wait for each other.
        let mut dots = [[[vdupq_n_s32(0); 2]; 2]; OUTPUTS];
        for part in 0..HIDDEN / 8 {
            for side in 0..2 {
                let clipped = vminq_s16(vmaxq_s16(load(sums[side], part), zero), ceiling);
                let squares = vmulq_s16(clipped, clipped);
                for (dot, weights) in dots.iter_mut().zip(weights) {
                    let weights = load(&weights[side], part);
                    let [low, high] = &mut dot[side];
                    *low = vmlal_s16(*low, vget_low_s16(squares), vget_low_s16(weights));
                    *high = vmlal_high_s16(*high, squares, weights);
                }
            }
        }
        dots.map(|dot| cast::<_, [i32; 16]>(dot).into_iter().fold(0, i32::wrapping_add))
    }
);
