//! Everything around the canvas.

mod fan;
mod gallery;
mod game;
mod help;
mod inks;
mod messages;
mod parameters;
mod pick;
mod plot;
mod side;
mod thumbnail;
mod timeline;
mod top_bar;
mod unsaved;

pub use gallery::Gallery;
pub use game::{RulesVisibility, banner};
pub use help::{key_strip, key_table};
pub use messages::messages;
pub use pick::Pick;
pub use plot::Plot;
pub use side::side;
pub use timeline::timeline;
pub use top_bar::TopBar;

use crate::canvas::{Canvas, Overlays};
use crate::time::{Lookahead, Player, Session};

/// The parts of the open world that the panels show and change, lent to them for one frame.
pub struct Shown<'frame, W> {
    pub session: &'frame mut Session<W>,
    pub lookahead: &'frame mut Lookahead<W>,
    pub player: &'frame mut Player,
    pub canvas: &'frame mut Canvas,
    pub plot: &'frame mut Plot,
    pub overlays: &'frame mut Overlays<W>,
    pub rules: &'frame mut RulesVisibility,
    /// Whether there is only the canvas and the timeline, as in an embed.
    pub is_bare: bool,
}
