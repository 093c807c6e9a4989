//! Pinhole's level files, and the levels that come with it.

use ghostline_core::kind::{Example, FormatOf, Kind, Loaded, ReadError, Recipe, Request};

use crate::Pinhole;

/// Pinhole, for the catalog.
pub fn kind() -> Kind<Pinhole> {
    Kind::new("pinhole")
        .with_format(
            FormatOf::text(&[".pinhole"], level)
                .signature(is_level)
                .written(|game, step, out| game.write_level(step, out)),
        )
        // As in the original game, levels go into its folder, and are played from their start.
        .quick_save(["Pinhole", "level", "pinhole", "pinhole"], |game, out| {
            let mut level = game.clone();
            level.restart();
            level.write_level(0, out)
        })
        .shelf(Example::FIRST_SHELF, FIRST)
        .shelf("Puzzles", PUZZLES)
        .shelf("Balls and walls", MORE)
}

/// Whether a file that begins with `start` is a JSON object that has walls.
fn is_level(start: &[u8]) -> bool {
    start.trim_ascii_start().starts_with(b"{")
        && String::from_utf8_lossy(start).contains(r#""walls""#)
}

fn level(text: &str, _: &Request<'_>) -> Result<Loaded<Pinhole>, ReadError> {
    let (step, game) = crate::level::read(text)?;
    Ok(Loaded { step, ..Loaded::new(game) })
}

const FIRST: &[Recipe<Pinhole>] = &[
    Example::new("pinhole", "Pinhole", "The original level: a ball, a floor and a gap")
        .of(level, include_str!("../levels/original.pinhole")),
    Example::new("new-level", "New level", "The editor, with a ball, a goal and an empty room")
        .of(level, include_str!("../levels/new.pinhole"))
        .with(&[("mode", "edit")]),
];

const PUZZLES: &[Recipe<Pinhole>] = &[
    Example::new("puzzle-1", "1. First line", "One slope is all that it takes")
        .of(level, include_str!("../levels/puzzles/01.pinhole"))
        .puzzle(),
    Example::new("puzzle-2", "2. Mind the gap", "A bridge over a hazard")
        .of(level, include_str!("../levels/puzzles/02.pinhole"))
        .puzzle(),
    Example::new("puzzle-3", "3. A light touch", "Hardly any ink")
        .of(level, include_str!("../levels/puzzles/03.pinhole"))
        .puzzle(),
    Example::new("puzzle-4", "4. Detour", "Fetch the star first")
        .of(level, include_str!("../levels/puzzles/04.pinhole"))
        .puzzle(),
    Example::new("puzzle-5", "5. Ski jump", "Build up speed where you may")
        .of(level, include_str!("../levels/puzzles/05.pinhole"))
        .puzzle(),
    Example::new("puzzle-6", "6. Trampoline", "A wall that gives everything back")
        .of(level, include_str!("../levels/puzzles/06.pinhole"))
        .puzzle(),
    Example::new("puzzle-7", "7. Slalom", "Two turns on one ration of ink")
        .of(level, include_str!("../levels/puzzles/07.pinhole"))
        .puzzle(),
    Example::new("puzzle-8", "8. Twins", "Two balls, one basket")
        .of(level, include_str!("../levels/puzzles/08.pinhole"))
        .puzzle(),
    Example::new("puzzle-9", "9. Pinhole", "Thread the needle")
        .of(level, include_str!("../levels/puzzles/09.pinhole"))
        .puzzle(),
    Example::new("puzzle-10", "10. Mirrors", "Two stars, and no gravity")
        .of(level, include_str!("../levels/puzzles/10.pinhole"))
        .puzzle(),
    Example::new("puzzle-11", "11. Knock-on", "Use one ball to fetch the other")
        .of(level, include_str!("../levels/puzzles/11.pinhole"))
        .puzzle(),
    Example::new("puzzle-12", "12. Grand tour", "Stars, springs and hazards")
        .of(level, include_str!("../levels/puzzles/12.pinhole"))
        .puzzle(),
];

const MORE: &[Recipe<Pinhole>] = &[
    Example::new("switchback", "Switchback", "Three ramps lead the ball to the gap")
        .of(level, include_str!("../levels/switchback.pinhole")),
    Example::new("half-pipe", "Half-pipe", "Rolling physics, with a ghost for every other frame")
        .of(level, include_str!("../levels/half-pipe.pinhole")),
    Example::new("stairs", "Stairs", "The curve alone: a true parabola for each bounce")
        .of(level, include_str!("../levels/stairs.pinhole")),
    Example::new("billiard", "Billiard", "A point with no weight, and mirrors for walls")
        .of(level, include_str!("../levels/billiard.pinhole")),
    Example::new("galton", "Galton board", "Balls, pegs and a bell curve, with no chance in it")
        .of(level, include_str!("../levels/galton.pinhole"))
        .shown_at(700),
    Example::new(
        "normal-1-1",
        "Normal 1.1",
        "The classic bounce, which keeps a fifth of the speed",
    )
    .of(level, include_str!("../levels/ramp.pinhole"))
    .with(&[("normal", "1.1")]),
    Example::new("normal-1-5", "Normal 1.5", "Each bounce is a quarter faster than the fall")
        .of(level, include_str!("../levels/ramp.pinhole"))
        .with(&[("normal", "1.5")]),
    Example::new("normal-5", "Normal 5", "One bounce multiplies the speed by 24")
        .of(level, include_str!("../levels/ramp.pinhole"))
        .with(&[("normal", "5")]),
];
