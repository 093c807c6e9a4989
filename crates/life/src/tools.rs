//! What the studio offers for Life.

use ghostline_core::{Action, Ink, Palette, Tool, ToolKind, keep_name};

use crate::{Rule, draw::colors};

pub const CLEAR: Action = Action::new("clear", "Kill every cell").local();
pub const SOUP: Action = Action::new("soup", "Fill with the soup of the next seed")
    .label("random fill")
    .key('n')
    .local();
pub const ISOLATE: Action = Action::new(
    "isolate",
    "Keep only the selection, or else all the cells, on the unbounded plane",
)
.isolating();

const PENCIL: Tool = Tool::new("pencil", ToolKind::Brush, "Drag to bring cells to life");
pub const ERASER: Tool = Tool::new("eraser", ToolKind::Brush, "Drag to kill cells");
pub const SELECT: Tool = Tool::new(
    "select",
    ToolKind::Select(CLEAR.name),
    "Drag to select cells, and again to move them",
);
pub const STAMP: Tool = Tool::new(
    "stamp",
    ToolKind::Stamp(PATTERNS),
    "Aim the pattern by its future, and click to drop it",
);

/// It has an ink for each state but 0, if there is a choice.
pub fn pencil(rule: &Rule) -> Tool {
    if rule.states == 2 {
        return PENCIL;
    }
    let ink = |state| Ink {
        name: keep_name(&colors::name_of_state(rule, state)),
        color: colors::of_state(rule, state, Palette::DARK.ink, &Palette::DARK),
    };
    let pencil = Tool::new(PENCIL.name, PENCIL.kind, "Drag to give cells the chosen state");
    pencil.with_inks((1..rule.states).map(|state| ink(state as u8)).collect())
}

const PATTERNS: &[(&str, &str)] = &[
    ("Glider", "bo$2bo$3o!"),
    ("Spaceship", "o2bo$4bo$o3bo$b4o!"),
    (
        "Glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    ("Block", "2o$2o!"),
    ("Eater", "2o$obo$2bo$2b2o!"),
    ("Blinker", "3o!"),
    (
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("R-pentomino", "b2o$2o$bo!"),
    ("Acorn", "bo$3bo$2o2b3o!"),
    ("Diehard", "6bo$2o$bo3b3o!"),
];
