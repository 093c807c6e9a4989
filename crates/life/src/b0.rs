//! What the cells in a file stand for under a B0 rule, in which empty space comes alive.
//!
//! Golly cannot hold a live background. So whenever the background would be alive, it holds and saves
//! the dead cells instead: always if the rule has S8, and otherwise in the odd generations. It does so
//! on bounded grids too. Our own files say which cells they list. Those of our first release say so
//! only on an infinite grid, and on a finite one they list the live cells and look like Golly's.

use ghostline_core::Notice;

use crate::Life;
use crate::format::Header;
use crate::settings::Settings;

/// How to take a file that Golly would have saved inverted, and that does not say whether it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// It lists the live cells.
    Literal,
    /// It lists the dead cells.
    Golly,
}

/// The reading that a world was opened with, if there was a choice. It tells where the cells came
/// from and has no bearing on their future, so it takes no part in equality.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice(pub Option<Reading>);

impl PartialEq for Choice {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Reading {
    pub const NAMES: [&str; 2] = ["literal", "golly"];

    pub fn named(name: &str) -> Option<Self> {
        [Self::Literal, Self::Golly].into_iter().find(|reading| reading.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The reading that a file gets unless another is asked for, or `None` if there is no choice.
    pub fn usual(header: &Header, settings: &Settings) -> Option<Self> {
        let rule = &settings.rule;
        let stays_alive = rule.background_after(true, 1);
        let is_open = header.background.is_none()
            && rule.fills_the_void()
            && (stays_alive || header.generation % 2 == 1);
        let own = header.rule.as_ref();
        let is_finite = own
            .map_or(settings.grid.is_finite(), |own| own.grid.is_some_and(|grid| grid.is_finite()));
        // A pattern of another rule that is merely tried under this one was never inverted.
        let is_borrowed = stays_alive && own.is_none_or(|own| !own.rule.fills_the_void());
        is_open.then_some(if is_finite || is_borrowed { Self::Literal } else { Self::Golly })
    }

    /// Tells the user of this reading, and how to get the other.
    pub fn notice(self) -> Notice {
        match self {
            Self::Literal => Notice::from("the cells are read as the live ones, but under this B0 rule Golly would have saved the dead ones")
                .or_set("b0", Self::Golly.name(), "reads a file from Golly"),
            Self::Golly => Notice::from("under this B0 rule the background is alive, so these are the dead cells, as Golly saves them")
                .or_set("b0", Self::Literal.name(), "takes them for the live ones"),
        }
    }
}

impl Life {
    /// Exchanges the live and the dead cells if it was opened with another reading than `former`.
    pub(crate) fn reread(&mut self, former: Choice) -> Result<(), crate::LifeError> {
        match former.0 {
            Some(former) if self.settings.b0.0 != Some(former) && self.rule().is_plain() => {
                self.set_background(!self.background)
            }
            _ => Ok(()),
        }
    }
}
