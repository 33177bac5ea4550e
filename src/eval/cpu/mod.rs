//! The instruction sets that the search is compiled for. All give identical numbers.
//!
//! The whole search is generic over [`Cpu`], not just the kernels, so that bit scans and counts are fast too.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use fearless_simd::{Fallback, Level, Simd};

use super::hidden::{HIDDEN_ONE, OUTPUTS, OutputWeights, Row};

pub trait Cpu: Copy + Send + Sync {
    const NAME: &str;

    /// For code that is written once for vectors of any width.
    fn simd(self) -> impl Simd;

    /// Runs `work` with this instruction set switched on. Only code that is inlined into it gains.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// For each output, the sum of `clamp(sum, 0, HIDDEN_ONE)² * weight` over both sides, wrapping.
    #[inline(always)]
    fn squared_dots(self, sums: [&Row; 2], weights: &OutputWeights) -> [i32; OUTPUTS] {
        let mut dots = [0i32; OUTPUTS];
        for (dot, weights) in dots.iter_mut().zip(weights) {
            for (sums, weights) in sums.into_iter().zip(weights) {
                *dot = sums.0.iter().zip(&weights.0).fold(*dot, |dot, (&sum, &weight)| {
                    let clipped = sum.clamp(0, HIDDEN_ONE);
                    dot.wrapping_add(i32::from(clipped * clipped) * i32::from(weight))
                });
            }
        }
        dots
    }

    /// Hints that `item` will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}
}

/// Plain Rust, vectorised as far as the build target allows.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &str = "portable";

    fn simd(self) -> impl Simd {
        Fallback::new()
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// One of the types that implement [`Cpu`]. [`on_cpu`] unpacks it.
#[derive(Clone, Copy)]
pub enum CodePath {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable(Portable),
}

#[derive(Debug, thiserror::Error)]
#[error("LADYA_CODE_PATH is {wanted}, but this processor runs only {}", available.join(", "))]
pub struct UnknownCodePath {
    wanted: String,
    available: Vec<&'static str>,
}

/// Evaluates an expression, compiled once for each instruction set, on the given [`CodePath`] or else the chosen one.
macro_rules! on_cpu {
    (|$cpu:ident| $work:expr) => {
        $crate::eval::cpu::on_cpu!($crate::eval::cpu::CodePath::chosen(), |$cpu| $work)
    };
    ($path:expr, |$cpu:ident| $work:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            $crate::eval::cpu::CodePath::Avx512($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::eval::cpu::CodePath::Avx2($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            $crate::eval::cpu::CodePath::Neon($cpu) => $work,
            $crate::eval::cpu::CodePath::Portable($cpu) => $work,
        }
    };
}
pub(crate) use on_cpu;

impl CodePath {
    /// The code paths that this processor runs, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let _level = Level::new();
        let paths = [
            #[cfg(target_arch = "x86_64")]
            _level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            _level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            _level.as_neon().map(Self::Neon),
            Some(Self::Portable(Portable)),
        ];
        paths.into_iter().flatten()
    }

    /// The fastest, unless the environment asks for another by `LADYA_CODE_PATH=name`.
    pub fn asked_for() -> Result<Self, UnknownCodePath> {
        let wanted = std::env::var_os("LADYA_CODE_PATH").unwrap_or_default();
        let found = Self::available().find(|path| wanted.is_empty() || wanted == path.name());
        found.ok_or_else(|| UnknownCodePath {
            wanted: wanted.to_string_lossy().into_owned(),
            available: Self::available().map(Self::name).collect(),
        })
    }

    /// [`CodePath::asked_for`], cached. The command line refuses an unknown name before anything gets here.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<CodePath> =
            LazyLock::new(|| CodePath::asked_for().unwrap_or(CodePath::Portable(Portable)));
        *CHOSEN
    }

    pub fn name(self) -> &'static str {
        fn name_of<C: Cpu>(_: C) -> &'static str {
            C::NAME
        }
        on_cpu!(self, |cpu| name_of(cpu))
    }
}
