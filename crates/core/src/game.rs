//! What a world that is a game tells its player.

use crate::{Rect, Verdict};

/// A window shows this in its own letters, which do not shrink with the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The level's. It may be empty.
    pub title: String,
    /// A hint, or how the game has ended. It may be empty.
    pub line: String,
    /// What a player can use up: words for what is left, and its share of the whole.
    pub gauge: Option<(String, f64)>,
    /// The stage's area, less the part in which a recording has the words above.
    pub area: Rect,
    /// Whether it is a puzzle that is being played, whose rules are not the player's to change.
    pub is_puzzle: bool,
    /// The fates that lose it, each with what follows "It" in a sentence.
    pub losses: &'static [(Verdict, &'static str)],
}
