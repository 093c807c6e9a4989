//! The colour and the name of each state.

use ghostline_core::{Color, Palette};

use crate::Rule;
use crate::rule::{Family, marks::Marks};

/// A rule's own colour must differ from the background by this much in some channel, of 255.
const LEAST_CONTRAST: u8 = 56;
/// For states that have no colour of their own.
const SPARE: [u32; 10] = [
    0x4cc9f0, 0xff8c42, 0x7ae582, 0xf15bb5, 0xfee440, 0x9b7bff, 0xff5a5f, 0x2ec4b6, 0xc9a26b,
    0x5b8cff,
];

/// Whether its states are told apart by colours of their own, and not by the theme's.
pub fn has_own(rule: &Rule) -> bool {
    rule.marks().is_some() || rule.table().is_some_and(|table| table.tree.states > 2)
}

/// `ink` is that of a live cell, where the rule has no colours.
pub fn of_state(rule: &Rule, state: u8, ink: Color, palette: &Palette) -> Color {
    let own = match &rule.family {
        Family::Marked(marks) => marks.color_of(state),
        Family::Table(table) if has_own(rule) => table.looks.colors[usize::from(state)]
            .unwrap_or(Color::hex(SPARE[usize::from(state - 1) % SPARE.len()])),
        _ if state == 1 => return ink,
        _ => {
            let age = f64::from(state - 2) / f64::from(rule.states - 2);
            return palette.accent.mix(palette.background, 0.85 * age);
        }
    };
    // Its author chose it for another background. Super's hidden label is meant to be hard to see.
    let mut channels = own.rgba().into_iter().zip(palette.background.rgba());
    let is_seen = channels.any(|(own, background)| own.abs_diff(background) >= LEAST_CONTRAST);
    match rule.marks() {
        Some(_) if state == 24 => palette.background.mix(palette.ink, 0.06),
        _ if is_seen => own,
        _ => own.mix(palette.ink, 0.55),
    }
}

pub fn name_of_state(rule: &Rule, state: u8) -> String {
    let own = match &rule.family {
        Family::Marked(_) => Some(Marks::name_of(state).to_owned()),
        Family::Table(table) => table.looks.names[usize::from(state)].clone(),
        _ => Some(if state == 1 { "alive" } else { "dying" }.to_owned()),
    };
    own.map_or(format!("State {state}"), |name| format!("{state}: {name}"))
}
