#![no_main]

use ghostline::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    ghostline_fuzz::typed(Source::new("landscape:12x8").set("culverts", format!("{{{text}")));
});
