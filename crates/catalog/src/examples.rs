//! The worlds that come built in.

use ghostline_life::PatternFormat;

use crate::format::Format;

const RLE: Format = Format::Pattern(PatternFormat::Rle);

/// A source that is known by name.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What to give as the source.
    pub name: &'static str,
    /// What the gallery calls it.
    pub title: &'static str,
    /// The step at which it looks most like itself.
    pub thumbnail_step: u64,
    /// One line on what it shows.
    pub description: &'static str,
    pub(crate) format: Format,
    pub(crate) text: &'static str,
    pub(crate) settings: &'static [(&'static str, &'static str)],
}

/// Every example, world by world.
pub const ALL: &[Example] = &[
    Example {
        name: "pinhole",
        title: "Pinhole",
        thumbnail_step: 0,
        description: "The original level: a ball, a floor and a gap",
        format: Format::Level,
        text: include_str!("../levels/original.pinhole"),
        settings: &[],
    },
    Example {
        name: "switchback",
        title: "Switchback",
        thumbnail_step: 0,
        description: "Three ramps lead the ball to the gap",
        format: Format::Level,
        text: include_str!("../levels/switchback.pinhole"),
        settings: &[],
    },
    Example {
        name: "glider",
        title: "Glider",
        thumbnail_step: 0,
        description: "The smallest spaceship, going round a torus",
        format: RLE,
        text: "x = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!",
        settings: &[],
    },
    Example {
        name: "dozen",
        title: "Dozen",
        thumbnail_step: 120,
        description: "Glider by the dozen: eight cells that bloom for 185 steps",
        format: Format::Pairs,
        text: "20,20;20,21;21,20;22,20;20,24;21,24;22,24;22,23",
        settings: &[("torus", "50")],
    },
    Example {
        name: "r-pentomino",
        title: "R-pentomino",
        thumbnail_step: 200,
        description: "Five cells that take 1103 steps to settle, and send off six gliders",
        format: RLE,
        text: "b2o$2o$bo!",
        settings: &[],
    },
    Example {
        name: "acorn",
        title: "Acorn",
        thumbnail_step: 400,
        description: "Seven cells that grow into 633 over 5206 steps",
        format: RLE,
        text: "bo$3bo$2o2b3o!",
        settings: &[],
    },
    Example {
        name: "spaceship",
        title: "Spaceship",
        thumbnail_step: 0,
        description: "It crosses the unbounded plane at half the speed of light",
        format: RLE,
        text: "o2bo$4bo$o3bo$b4o!",
        settings: &[],
    },
    Example {
        name: "gun",
        title: "Glider gun",
        thumbnail_step: 105,
        description: "Bill Gosper's gun: a glider every 30 steps, for as long as you like",
        format: RLE,
        text: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        settings: &[],
    },
    Example {
        name: "soup",
        title: "Soup",
        thumbnail_step: 30,
        description: "Random cells; every seed is another story",
        format: Format::Soup,
        text: "128x96",
        settings: &[("torus", "128x96")],
    },
    Example {
        name: "day-and-night",
        title: "Day & Night",
        thumbnail_step: 60,
        description: "Another rule, in which the living and the dead behave alike",
        format: Format::Soup,
        text: "160x120",
        settings: &[("rule", "B3678/S34678:T160,120")],
    },
    Example {
        name: "brians-brain",
        title: "Brian's Brain",
        thumbnail_step: 80,
        description: "A rule of three states, in which nearly everything is a spaceship",
        format: Format::Soup,
        text: "120x90",
        settings: &[("rule", "/2/3:T120,90"), ("density", "0.2")],
    },
    Example {
        name: "puddle",
        title: "Puddle",
        thumbnail_step: 20,
        description: "Nine walls that hold ten cells of water",
        format: Format::Heights,
        text: "2,5,1,2,3,4,7,7,6",
        settings: &[],
    },
    Example {
        name: "valleys",
        title: "Valleys",
        thumbnail_step: 90,
        description: "Four lakes, each with its own spill level",
        format: Format::Heights,
        text: "3,6,9,11,10,7,5,4,3,3,4,6,9,13,16,17,15,12,10,9,10,12,15,19,20,18,14,10,7,5,4,4,6,9,12,13,11,8,6,5,7,8,5,2",
        settings: &[],
    },
];

/// What `ghostline demo` shows: one of each world.
pub const DEMO: [&str; 3] = ["dozen", "valleys", "switchback"];

pub(crate) fn find(name: &str) -> Option<&'static Example> {
    ALL.iter().find(|example| example.name.eq_ignore_ascii_case(name))
}
