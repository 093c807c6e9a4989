use ghostline_core::{Tool, ToolKind};
use serde::{Deserialize, Serialize};

use crate::Pinhole;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Implement {
    Wall,
    Freehand,
    Erase,
    Move,
    Ball,
    Bouncy,
    Goal,
    Star,
    Hazard,
    NoDraw,
}

impl Implement {
    pub fn tool(self) -> Tool {
        let tool = |name, help| Tool::new(name, ToolKind::Pointer, help);
        match self {
            Self::Wall => tool("wall", "Drag to draw a wall").only_drags(),
            Self::Freehand => tool("freehand", "Drag to draw a curved wall").only_drags(),
            Self::Erase => tool("erase", "Click or drag over what should go"),
            Self::Move => tool("move", "Drag a wall, its end, a ball, a star or a zone"),
            Self::Ball => tool("ball", "Click to add a ball"),
            Self::Bouncy => tool("bouncy", "Drag to draw a bouncy wall").only_drags(),
            Self::Goal => tool("goal", "Drag out the goal").only_drags(),
            Self::Star => tool("star", "Click to add a star that must be taken"),
            Self::Hazard => tool("hazard", "Drag out a zone that no ball may touch").only_drags(),
            Self::NoDraw => {
                tool("no-draw", "Drag out a zone in which a player cannot draw").only_drags()
            }
        }
    }
}

impl Pinhole {
    /// The tools that are of use as things stand.
    pub(crate) fn kit(&self) -> impl Iterator<Item = Implement> + use<> {
        use Implement::*;
        let kit: &[Implement] = match (self.settings.is_editing, self.settings.is_rolling()) {
            (false, _) => &[Wall, Freehand, Erase, Move],
            (true, false) => &[Wall, Freehand, Erase, Move, Ball],
            (true, true) => {
                &[Wall, Freehand, Erase, Move, Ball, Bouncy, Goal, Star, Hazard, NoDraw]
            }
        };
        kit.iter().copied()
    }
}
