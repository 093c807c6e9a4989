use serde::{Deserialize, Serialize};

use crate::{Notice, ParameterKind, Point, Rect, World, text::listed};

/// Something that a user does to a world between two steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Input {
    /// The pointer goes down.
    Press(Point),
    /// The pointer goes down with another [pointer tool](crate::ToolKind::Pointer) than the world's first.
    PressWith(String, Point),
    /// The pointer moves while it is down.
    Drag(Point),
    /// The pointer comes up.
    Release(Point),
    /// A [brush](crate::ToolKind::Brush), by name, moves from one point to another. For a pointer tool
    /// it stands for a whole drag.
    Brush(String, Point, Point),
    /// One of the world's [`Action`](crate::Action)s, by name.
    Action(String),
    /// A [local](crate::Action::local) action, within an area.
    ActionIn(String, Rect),
    /// A pattern, as text of the kind that [`copy`](crate::World::copy) gives.
    Paste(String, Placement),
    /// A parameter's name, and its new value as a user would type it.
    Set(String, String),
}

impl Input {
    /// The action called `name`.
    pub fn action(name: impl Into<String>) -> Self {
        Self::Action(name.into())
    }

    /// Gives the parameter called `name` a new value.
    pub fn set(name: impl Into<String>, value: impl ToString) -> Self {
        Self::Set(name.into(), value.to_string())
    }

    /// Puts the points of one `stroke` that a user has typed into the coordinates of `world`.
    #[doc(hidden)]
    pub fn place(stroke: &mut [Self], world: &impl World) -> Option<Notice> {
        let mut slots: Vec<&mut Point> = stroke.iter_mut().flat_map(Self::points).collect();
        let mut points: Vec<Point> = slots.iter().map(|slot| **slot).collect();
        let notice = (!points.is_empty()).then(|| world.abilities().place(&mut points)).flatten();
        slots.iter_mut().zip(points).for_each(|(slot, point)| **slot = point);
        notice
    }

    fn points(&mut self) -> Vec<&mut Point> {
        match self {
            Self::Press(at) | Self::PressWith(_, at) | Self::Drag(at) | Self::Release(at) => {
                vec![at]
            }
            Self::Brush(_, from, to) => vec![from, to],
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        let finite = |at: &Point| at.x.is_finite() && at.y.is_finite();
        match self {
            Self::Press(at) | Self::PressWith(_, at) | Self::Drag(at) | Self::Release(at) => {
                finite(at)
            }
            Self::Brush(_, from, to) => finite(from) && finite(to),
            Self::ActionIn(_, area) => finite(&area.min) && finite(&area.max),
            Self::Paste(_, placement) => finite(&placement.center),
            Self::Action(_) | Self::Set(..) => true,
        }
    }
}

/// Where and which way round a pattern is pasted. It is mirrored first, and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Placement {
    /// Where its middle goes.
    pub center: Point,
    /// From the x axis towards the y axis.
    pub quarter_turns: u8,
    /// Whether its left and right change places.
    pub mirrored: bool,
    /// On hexagons it is turned by so many sixths instead, and mirrored as those are drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sixths: Option<u8>,
}

impl Placement {
    /// The same way round, with its middle at `center`.
    pub fn at(self, center: Point) -> Self {
        Self { center, ..self }
    }

    /// Turned by that many more quarters. On hexagons a quarter either way is a sixth.
    pub fn turned(self, quarters: u8) -> Self {
        if let Some(sixths) = self.sixths {
            return Self {
                sixths: Some((sixths % 6 + [0, 1, 3, 5][usize::from(quarters % 4)]) % 6),
                ..self
            };
        }
        Self { quarter_turns: self.quarter_turns.wrapping_add(quarters) % 4, ..self }
    }

    /// With left and right exchanged, as it lies now.
    pub fn flipped(self) -> Self {
        Self {
            quarter_turns: self.quarter_turns.wrapping_neg() % 4,
            sixths: self.sixths.map(|sixths| (6 - sixths % 6) % 6),
            mirrored: !self.mirrored,
            ..self
        }
    }

    /// Where a step of so many cells to the right and down leads, once it has been mirrored and turned.
    #[doc(hidden)]
    pub fn image_of(self, (x, y): (i128, i128)) -> (i128, i128) {
        let mirrored = |left| if self.mirrored { (left, y) } else { (x, y) };
        match self.sixths {
            Some(sixths) => (0..sixths % 6).fold(mirrored(y - x), |(x, y), _| (x - y, x)),
            None => (0..self.quarter_turns % 4).fold(mirrored(-x), |(x, y), _| (-y, x)),
        }
    }

    /// The width and height of what holds a pattern of this width and height, once that has been turned.
    #[doc(hidden)]
    pub fn size_of(self, (width, height): (i128, i128)) -> (i128, i128) {
        let (top, side) = (self.image_of((width - 1, 0)), self.image_of((0, height - 1)));
        (top.0.abs() + side.0.abs() + 1, top.1.abs() + side.1.abs() + 1)
    }
}

/// Why a world did not take an input. The world is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The world declares no such parameter.
    #[error("there is no parameter `{found}`; this world has {}", listed(known, "and"))]
    #[non_exhaustive]
    UnknownParameter {
        /// The name that was given.
        found: String,
        /// The names that the world declares.
        known: Vec<&'static str>,
    },
    /// The world declares no such action.
    #[error("there is no action `{found}`; this world has {}", listed(known, "and"))]
    #[non_exhaustive]
    UnknownAction {
        /// The name that was given.
        found: String,
        /// The names that the world declares.
        known: Vec<&'static str>,
    },
    /// The world declares no such tool.
    #[error("there is no tool `{found}`; this world has {}", listed(known, "and"))]
    #[non_exhaustive]
    UnknownTool {
        /// The name that was given.
        found: String,
        /// The names that the world declares.
        known: Vec<&'static str>,
    },
    /// The value does not fit the parameter's declaration.
    #[error("`{name}` cannot be `{found}`; expected {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The parameter.
        name: &'static str,
        /// The value that was given.
        found: String,
        /// What it takes.
        expected: ParameterKind,
    },
    /// A coordinate is infinite or not a number.
    #[error("a pointer's coordinates must be finite")]
    NotFinite,
    /// The world has its own reason.
    #[error("{0}")]
    Refused(String),
}

impl InputError {
    /// A refusal for a reason of the world's own.
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }
}
