use ghostline_life::PatternFormat;

use super::Example;
use crate::format::Format;

const RLE: Format = Format::Pattern(PatternFormat::Rle);

/// Every example, under the headings of the gallery.
pub const SHELVES: &[(&str, &[Example])] = &[
    ("Worlds", WORLDS),
    ("Puzzles", PUZZLES),
    ("Balls and walls", BALLS),
    ("Life and its relatives", LIFE),
    ("Water", WATER),
];

const WORLDS: &[Example] = &[
    Example::new("pinhole", "Pinhole", "The original level: a ball, a floor and a gap").of(Format::Level, include_str!("../../levels/original.pinhole")),
    Example::new("dozen", "Dozen", "Glider by the dozen: eight cells that bloom for 185 steps").of(Format::Pairs, "20,20;20,21;21,20;22,20;20,24;21,24;22,24;22,23").with(&[("torus", "50")]).shown_at(120),
    Example::new("gun", "Glider gun", "Bill Gosper's gun: a glider every 30 steps, for as long as you like").of(RLE, "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!").shown_at(105),
    Example::new("valleys", "Valleys", "Four lakes, each with its own spill level").of(Format::Heights, "3,6,9,11,10,7,5,4,3,3,4,6,9,13,16,17,15,12,10,9,10,12,15,19,20,18,14,10,7,5,4,4,6,9,12,13,11,8,6,5,7,8,5,2").shown_at(90),
    Example::new("landscape", "Landscape", "Rain on generated hills: build a dam, or dig a channel").of(Format::Landscape, "480x300").with(&[("rain", "0.005")]).shown_at(60),
    Example::new("new-level", "New level", "The editor, with a ball, a goal and an empty room").of(Format::Level, include_str!("../../levels/new.pinhole")).with(&[("mode", "edit")]),
];

const PUZZLES: &[Example] = &[
    Example::new("puzzle-1", "1. First line", "One slope is all that it takes")
        .of(Format::Level, include_str!("../../levels/puzzles/01.pinhole"))
        .puzzle(),
    Example::new("puzzle-2", "2. Mind the gap", "A bridge over a hazard")
        .of(Format::Level, include_str!("../../levels/puzzles/02.pinhole"))
        .puzzle(),
    Example::new("puzzle-3", "3. A light touch", "Hardly any ink")
        .of(Format::Level, include_str!("../../levels/puzzles/03.pinhole"))
        .puzzle(),
    Example::new("puzzle-4", "4. Detour", "Fetch the star first")
        .of(Format::Level, include_str!("../../levels/puzzles/04.pinhole"))
        .puzzle(),
    Example::new("puzzle-5", "5. Ski jump", "Build up speed where you may")
        .of(Format::Level, include_str!("../../levels/puzzles/05.pinhole"))
        .puzzle(),
    Example::new("puzzle-6", "6. Trampoline", "A wall that gives everything back")
        .of(Format::Level, include_str!("../../levels/puzzles/06.pinhole"))
        .puzzle(),
    Example::new("puzzle-7", "7. Slalom", "Two turns on one ration of ink")
        .of(Format::Level, include_str!("../../levels/puzzles/07.pinhole"))
        .puzzle(),
    Example::new("puzzle-8", "8. Twins", "Two balls, one basket")
        .of(Format::Level, include_str!("../../levels/puzzles/08.pinhole"))
        .puzzle(),
    Example::new("puzzle-9", "9. Pinhole", "Thread the needle")
        .of(Format::Level, include_str!("../../levels/puzzles/09.pinhole"))
        .puzzle(),
    Example::new("puzzle-10", "10. Mirrors", "Two stars, and no gravity")
        .of(Format::Level, include_str!("../../levels/puzzles/10.pinhole"))
        .puzzle(),
    Example::new("puzzle-11", "11. Knock-on", "Use one ball to fetch the other")
        .of(Format::Level, include_str!("../../levels/puzzles/11.pinhole"))
        .puzzle(),
    Example::new("puzzle-12", "12. Grand tour", "Stars, springs and hazards")
        .of(Format::Level, include_str!("../../levels/puzzles/12.pinhole"))
        .puzzle(),
];

const BALLS: &[Example] = &[
    Example::new("switchback", "Switchback", "Three ramps lead the ball to the gap")
        .of(Format::Level, include_str!("../../levels/switchback.pinhole")),
    Example::new("half-pipe", "Half-pipe", "Rolling physics, with a ghost for every other frame")
        .of(Format::Level, include_str!("../../levels/half-pipe.pinhole")),
    Example::new("stairs", "Stairs", "The curve alone: a true parabola for each bounce")
        .of(Format::Level, include_str!("../../levels/stairs.pinhole")),
    Example::new("billiard", "Billiard", "A point with no weight, and mirrors for walls")
        .of(Format::Level, include_str!("../../levels/billiard.pinhole")),
    Example::new("galton", "Galton board", "Balls, pegs and a bell curve, with no chance in it")
        .of(Format::Level, include_str!("../../levels/galton.pinhole"))
        .shown_at(700),
    Example::new(
        "normal-1-1",
        "Normal 1.1",
        "The classic bounce, which keeps a fifth of the speed",
    )
    .of(Format::Level, include_str!("../../levels/ramp.pinhole"))
    .with(&[("normal", "1.1")]),
    Example::new("normal-1-5", "Normal 1.5", "Each bounce is a quarter faster than the fall")
        .of(Format::Level, include_str!("../../levels/ramp.pinhole"))
        .with(&[("normal", "1.5")]),
    Example::new("normal-5", "Normal 5", "One bounce multiplies the speed by 24")
        .of(Format::Level, include_str!("../../levels/ramp.pinhole"))
        .with(&[("normal", "5")]),
];

const LIFE: &[Example] = &[
    Example::new("glider", "Glider", "The smallest spaceship, going round a torus")
        .of(RLE, "x = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!"),
    Example::new(
        "r-pentomino",
        "R-pentomino",
        "Five cells that take 1103 steps to settle, and send off six gliders",
    )
    .of(RLE, "b2o$2o$bo!")
    .shown_at(200),
    Example::new("acorn", "Acorn", "Seven cells that grow into 633 over 5206 steps")
        .of(RLE, "bo$3bo$2o2b3o!")
        .shown_at(400),
    Example::new(
        "spaceship",
        "Spaceship",
        "It crosses the unbounded plane at half the speed of light",
    )
    .of(RLE, "o2bo$4bo$o3bo$b4o!"),
    Example::new("soup", "Soup", "Random cells; every seed is another story")
        .of(Format::Soup, "128x96")
        .with(&[("torus", "128x96")])
        .shown_at(30),
    Example::new(
        "day-and-night",
        "Day & Night",
        "Another rule, in which the living and the dead behave alike",
    )
    .of(Format::Soup, "160x120")
    .with(&[("rule", "B3678/S34678:T160,120")])
    .shown_at(60),
    Example::new(
        "brians-brain",
        "Brian's Brain",
        "A rule of three states, in which nearly everything is a spaceship",
    )
    .of(Format::Soup, "120x90")
    .with(&[("rule", "/2/3:T120,90"), ("density", "0.2")])
    .shown_at(80),
];

const WATER: &[Example] =
    &[Example::new("puddle", "Puddle", "Nine walls that hold ten cells of water")
        .of(Format::Heights, "2,5,1,2,3,4,7,7,6")
        .shown_at(20)];
