#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ghostline_fuzz::file("input.vrt", bytes));
