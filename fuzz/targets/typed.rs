//! What is typed on a command line: rules, sizes, apgcodes, lists of cells and ranges.

#![no_main]

use ghostline::{Axis, Source, life::Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((name, value)) = text.split_once('=') else { return };
    match name {
        "cells" => ghostline_fuzz::typed(Source::new(format!("cells:{value}"))),
        "code" => ghostline_fuzz::file("input.apg", value.as_bytes()),
        "spelling" => {
            if let Ok(rule) = value.parse::<Rule>() {
                assert_eq!(rule.to_string().parse().ok(), Some(rule));
            }
        }
        "vary" => {
            let world = Source::new("glider").open().expect("an example").timeline;
            let _ = ["rule", "seed"].map(|name| Axis::parse(name, value, world.present()));
        }
        _ => ghostline_fuzz::typed(Source::new("cells:1,1;1,2;2,1").set(name, value)),
    }
});
