//! The kernels for 64-bit ARM.

use std::arch::aarch64::*;

use bytemuck::cast;
use fearless_simd::{Neon, Simd, kernel};

impl super::Cpu for Neon {
    const NAME: &str = "neon";

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn squared_dot(self, values: &[i16], weights: &[i16], ceiling: i16) -> i32 {
        squared_dot_128(self, values.as_chunks().0, weights.as_chunks().0, ceiling)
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
    fn squared_dot_128(_neon: Neon, values: &[[i16; 8]], weights: &[[i16; 8]], ceiling: i16) -> i32 {
        let zero = vdupq_n_s16(0);
        let ceiling = vdupq_n_s16(ceiling);
        // Four sums, as each step waits for the one before it.
        let mut sums = [vdupq_n_s32(0); 4];
        for (&value, &weight) in values.iter().zip(weights) {
            let clipped = vminq_s16(vmaxq_s16(cast(value), zero), ceiling);
            let weighted = vmulq_s16(clipped, cast(weight));
            let low = vmlal_s16(sums[0], vget_low_s16(weighted), vget_low_s16(clipped));
            let high = vmlal_high_s16(sums[1], weighted, clipped);
            sums = [sums[2], sums[3], low, high];
        }
        vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3])))
    }
);
