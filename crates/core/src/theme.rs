use serde::{Deserialize, Serialize};

use crate::{Color, text};

/// Which set of colours to draw in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Light marks on a dark ground.
    #[default]
    Dark,
    /// Dark marks on a light ground.
    Light,
    /// The colours that the world had where it comes from.
    Classic,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::Classic];

    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Classic => "classic",
        }
    }

    /// The theme called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        text::find_named(Self::ALL, name, |theme| theme.name()).ok().copied()
    }
}

/// Colours by their role, so that a world draws once for every theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything.
    pub background: Color,
    /// The main subject, and text.
    pub ink: Color,
    /// Scenery that stays as it is.
    pub scenery: Color,
    /// A second subject.
    pub accent: Color,
    /// Small things that must stand out.
    pub highlight: Color,
    /// The near future.
    pub soon: Color,
    /// The far future.
    pub late: Color,
}

impl Palette {
    /// The colours of [`Theme::Dark`].
    pub const DARK: Self = Self {
        background: Color::hex(0x0f1420),
        ink: Color::hex(0xf2f4f8),
        scenery: Color::hex(0x566078),
        accent: Color::hex(0x3aa0ff),
        highlight: Color::hex(0x5fe3a1),
        soon: Color::hex(0x3fd0f0),
        late: Color::hex(0xa45cff),
    };

    /// The colours of [`Theme::Light`].
    pub const LIGHT: Self = Self {
        background: Color::hex(0xfbfaf7),
        ink: Color::hex(0x1b2233),
        scenery: Color::hex(0x8a91a3),
        accent: Color::hex(0x1f7fe0),
        highlight: Color::hex(0x0c9a5b),
        soon: Color::hex(0x0a9cc4),
        late: Color::hex(0x9a3fe0),
    };
}
