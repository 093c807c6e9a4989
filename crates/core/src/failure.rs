//! A world that is in error.

use std::fmt;

use crate::{Timeline, World};

/// Why a world cannot go on, from [`World::failure`]. It displays in words.
///
/// ```
/// # use ghostline_core::*;
/// #[derive(Clone, PartialEq)]
/// struct Countdown(u8);
///
/// impl World for Countdown {
/// #   fn draw(&self, _: &View) -> Picture { Picture::blank() }
///     fn step(&mut self) {
///         self.0 = self.0.saturating_sub(1);
///     }
///
///     fn failure(&self) -> Option<Failure> {
///         (self.0 == 0).then(|| Failure::new("nothing is left").at("the counter"))
///     }
/// }
///
/// let mut timeline = Timeline::new(Countdown(3));
/// timeline.advance(10);
/// assert_eq!(timeline.failure().unwrap().to_string(), "step 3: the counter: nothing is left");
/// assert_eq!(Countdown(3).fate(&Budget::default()).verdict, Verdict::Fails);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Failure {
    /// What has gone wrong, and what might help.
    pub message: String,
    /// Where, in the world's own terms, such as a cell or a line of its source.
    pub place: Option<String>,
    /// The step at which the world has stopped. A world does not know that, so a timeline adds it.
    pub step: Option<u64>,
}

impl Failure {
    /// A failure that lies in no one place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, step: None }
    }

    /// Says where it lies.
    #[must_use]
    pub fn at(self, place: impl Into<String>) -> Self {
        Self { place: Some(place.into()), ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(step) = self.step {
            write!(out, "step {step}: ")?;
        }
        if let Some(place) = &self.place {
            write!(out, "{place}: ")?;
        }
        out.write_str(&self.message)
    }
}

impl<W: World> Timeline<W> {
    /// Why the present cannot go on, if it is in error. A seek stops short at such a state.
    pub fn failure(&self) -> Option<Failure> {
        self.present().failure().map(|failure| Failure { step: Some(self.step()), ..failure })
    }

    /// The [`failure`](Self::failure) as an error, for the `?` operator.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Failure> {
        self.failure().map_or(Ok(()), Err)
    }
}
