//! History and Super rules: a two-state rule whose cells also carry marks. Odd states are alive.
//!
//! Marks only colour the cells, except for the wall, which is never born and kills what lives beside it.

use ghostline_core::Color;

pub const WALL: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    History,
    /// History's states, and nineteen more for colours that travel with a pattern and for labels.
    Super,
    /// Live cells and walls alone. It has no spelling, and stands in for the others in a search for a fate.
    Walls,
}

/// Each state's name, and its customary colour in a Super rule.
const STATES: [(&str, u32); 26] = [
    ("off", 0x000000),
    ("on", 0x00ff00),
    ("envelope", 0x0000a0),
    ("marked on", 0xffd8ff),
    ("marked off", 0xff0000),
    ("on from the start", 0xffff00),
    ("boundary", 0x606060),
    ("trail stop on", 0xff69b4),
    ("trail stop off", 0x800080),
    ("on with trail 2", 0x00bfff),
    ("trail 2", 0x004080),
    ("on with trail 3", 0x40e0d0),
    ("trail 3", 0x008040),
    ("on with no trail 1", 0xffffff),
    ("vanishing label", 0xff6347),
    ("on with no trail 2", 0xfa8072),
    ("removable label", 0xdb7093),
    ("on with no trail 3", 0xffa500),
    ("cycling label 1", 0xf5deb3),
    ("on with no trail 4", 0x00ffff),
    ("cycling label 2", 0xc0c0c0),
    ("on with no trail 5", 0xc0ff80),
    ("cycling label 3", 0xffb6c1),
    ("on with no trail 6", 0x00ff7f),
    ("hidden label", 0x010101),
    ("on with no trail 7", 0xff007f),
];

/// Sets of states, with state n in bit n.
const ALIVE: u32 = 0x2aa_aaaa;
const WITH_OTHER_TRAIL: u32 = 1 << 9 | 1 << 11;
const WITH_NO_TRAIL: u32 = ALIVE >> 13 << 13;

impl Marks {
    pub const SUFFIXES: [(&str, Self); 2] = [("History", Self::History), ("Super", Self::Super)];

    pub fn suffix(self) -> &'static str {
        Self::SUFFIXES[usize::from(self == Self::Super)].0
    }

    pub fn states(self) -> u16 {
        if self == Self::Super { STATES.len() as u16 } else { u16::from(WALL) + 1 }
    }

    pub fn name_of(state: u8) -> &'static str {
        STATES[usize::from(state)].0
    }

    pub fn color_of(self, state: u8) -> Color {
        Color::hex(match (self, state) {
            (Self::History, 2) => 0x000080,
            (Self::History, 3) => 0xd8ffd8,
            _ => STATES[usize::from(state)].1,
        })
    }

    /// The next state of a cell, given the set of states `around` it and whether the plain rule has it live.
    pub fn next(self, state: u8, around: u32, lives: bool) -> u8 {
        let is_walled = around >> WALL & 1 == 1;
        match state {
            WALL => WALL,
            7 | 8 | 13.. if is_walled => 0,
            _ if state % 2 == 1 && (is_walled || !lives) => self.after_death(state),
            _ if state % 2 == 1 => state,
            4 | 8 if lives => state - 1,
            _ if lives => newborn(around & ALIVE),
            _ => label_after(state, around),
        }
    }

    fn after_death(self, state: u8) -> u8 {
        match state {
            _ if self == Self::Walls => 0,
            5 => 4,
            13.. => 0,
            _ => state + 1,
        }
    }
}

/// A colour is inherited if the `parents` agree on it. One kind of marked parent has no say.
fn newborn(parents: u32) -> u8 {
    let inherited = |colors: u32, silent: u8| {
        let color = parents & !(1 << silent);
        (color.is_power_of_two() && color & colors != 0).then(|| color.trailing_zeros() as u8)
    };
    let has_no_trail = parents != 0 && parents & !(WITH_NO_TRAIL | 1 << 7) == 0;
    let usual = if has_no_trail { 13 } else { 1 };
    inherited(WITH_NO_TRAIL, 3).or(inherited(WITH_OTHER_TRAIL, 7)).unwrap_or(usual)
}

/// What becomes of a dead cell that stays dead.
fn label_after(state: u8, around: u32) -> u8 {
    let (touch, next) = match state {
        14 => return 0,
        16 => (ALIVE | 1 << 14, 14),
        18 => (1 << 22, 22),
        20 => (1 << 18, 18),
        22 => (1 << 20, 20),
        24 => (ALIVE | 1 << 14 | 1 << 18, 18),
        _ => return state,
    };
    if around & touch != 0 { next } else { state }
}
