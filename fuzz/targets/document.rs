//! Documents, as files and as links hold them.

#![no_main]

use ghostline_catalog::restore;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A document with no present asks for a replay, which takes as long as its steps do.
    if let Ok((mut timeline, step)) = restore(text)
        && step.abs_diff(timeline.step()) < 50
    {
        timeline.seek(step);
        ghostline_fuzz::exercise(timeline);
    }
});
