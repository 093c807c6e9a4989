//! What must hold of any input: it is refused with a message, or gives a world that works.

use ghostline::{AnyWorld, Source, Theme, Timeline, World, document};

/// A world that is larger is only opened, so that the time goes into the readers.
const LARGEST_EXERCISED: usize = 1 << 14;
const LARGEST_STEPPED: f64 = 1e6;

/// Reads `bytes` as a file called `name`.
pub fn file(name: &str, bytes: &[u8]) {
    match Source::new(name).read(bytes) {
        Ok(opened) => exercise(opened.timeline),
        Err(error) => assert!(error.to_string().starts_with(name)),
    }
}

/// Opens something that is typed in place.
pub fn typed(source: Source) {
    match source.open() {
        Ok(opened) => exercise(opened.timeline),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// A world can be stepped, described and drawn, and comes back the same from its document.
pub fn exercise(mut timeline: Timeline<AnyWorld>) {
    let world = timeline.present();
    if world.footprint() > LARGEST_EXERCISED {
        return;
    }
    // A vast grid may be empty now, and full after one step.
    if world.stage().area.is_none_or(|area| area.width() * area.height() < LARGEST_STEPPED) {
        timeline.advance(2);
    }
    let (world, mut text) = (timeline.present(), Vec::new());
    let stage = world.stage();
    if let Some(area) = stage.area {
        let scale = 16.0 / area.width().max(area.height());
        let _ = (world.summary(), world.draw(&stage.view(area, scale, Theme::Dark)));
    }
    if document::write(&timeline, &mut text).is_ok() {
        let again = Source::new("again.ghost").read(&text[..]).expect("a saved document opens");
        assert!(again.timeline.present() == world, "a document changed its world");
    }
}
