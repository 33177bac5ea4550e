//! Turns each entry of `parameters.rs` into a function. It returns a constant, or a variable with the `tune` feature.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

macro_rules! parameters {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:literal, $least:literal..=$most:literal;)*) => {
        $(
            const _: () = assert!($least <= $default && $default <= $most, concat!(stringify!($name), " is out of range"));

            $(#[doc = $doc])+
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return PARAMETERS[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "the variants are the parameters' own names")]
        enum Index { $($name),* }

        #[cfg(feature = "tune")]
        pub static PARAMETERS: [$crate::search::tuning::Parameter; [$($default),*].len()] =
            [$($crate::search::tuning::Parameter::new(stringify!($name), $default, $least, $most)),*];
    };
}
pub(super) use parameters;

/// A tunable number, whose value is shared by every search in the process.
#[cfg(feature = "tune")]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub least: i32,
    pub most: i32,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    pub(super) const fn new(name: &'static str, default: i32, least: i32, most: i32) -> Self {
        Self { name, default, least, most, value: AtomicI32::new(default) }
    }

    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.least, self.most), Relaxed);
    }

    /// OpenBench's `name, int, value, min, max, c_end, r_end`. A step under a half would be rounded away.
    pub fn spsa_line(&self) -> String {
        let Self { name, default, least, most, .. } = self;
        let step = (f64::from(most - least) / 20.0).max(0.5);
        format!("{name}, int, {default}, {least}, {most}, {step}, 0.002")
    }
}
