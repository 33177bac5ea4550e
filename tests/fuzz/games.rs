#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ladya::fuzz::games(bytes));
