//! What only a few worlds can do, as small traits beside `World`.
//!
//! `World` is promised to users and is what a newcomer reads first, so it does not grow with each feature.
//! A world implements the traits that suit it, and names them in its `World::abilities`. Generic code calls
//! the methods of [`Abilities`], which also say what happens for a world that lacks one.

use crate::{Game, Input, InputError, Notice, Picture, Point, Rect, SweepError, View};

/// A world that is a game.
pub trait Playable {
    /// What a player is told.
    fn game(&self) -> Option<Game>;

    /// The level with nothing of the player's in it, as text that is equal for equal levels.
    fn level(&self) -> Option<String>;
}

/// A world that explains itself to somebody who is looking at it.
pub trait Annotated {
    /// Draws what follows from a point, for a pointer that is there. Terrain draws the way of a drop.
    fn pointed_at(&self, at: Point, view: &View) -> Picture;

    /// The plain name and the unit of one of its measures, where the key alone would not do for a reader.
    fn label_of(&self, measure: &str) -> Option<(&'static str, &'static str)>;
}

/// A world whose code may print where there is no terminal to print to.
pub trait Console {
    /// What has been printed on the way into this state.
    fn printed(&self) -> String;
}

/// The input, if any, that should go before a paste, and a sentence that tells the user about it.
pub type BeforePaste = Option<(Option<Input>, String)>;

/// A world that needs more for copying and pasting than `World::copy`.
pub trait Clipboard {
    /// The rectangles of the world that a paste over `area` would land in. Where edges are joined, what
    /// reaches over one comes back in at another.
    fn parts_of(&self, area: Rect) -> Vec<Rect>;

    /// A copy of all the [`parts_of`](Self::parts_of) `area`, or the reason that there can be none.
    fn try_copy(&self, area: Rect) -> Result<String, InputError>;

    /// What to do first if the pattern in `text` was made for other parameters. An error says that it
    /// should not be pasted now, though a paste of it in a saved log of inputs may still replay.
    fn before_paste(&self, text: &str) -> Result<BeforePaste, InputError>;
}

/// A world that has its own ways to write places, lists and values.
pub trait Notation {
    /// What a timeline logs for an `input` that has just been applied. It differs where the input names
    /// something outside the world, such as a file, which a replay elsewhere could not find.
    fn self_contained(&self, input: Input) -> Input;

    /// Turns the points of one stroke, as a user has typed them, into those of an input. A map, for one,
    /// also takes its own coordinates. Gives a notice if it had to guess.
    fn place(&self, _typed: &mut [Point]) -> Option<Notice> {
        None
    }

    /// The values that a typed list stands for, if this parameter has its own way to write lists or ranges.
    /// The list has been cut into `pieces` at every comma or semicolon. Of a longer range than `sample`,
    /// only so many values are wanted.
    fn values_in(
        &self,
        _name: &str,
        _pieces: &[&str],
        _sample: Option<usize>,
    ) -> Option<Result<Vec<String>, SweepError>> {
        None
    }
}

/// One state of a world, seen through each of the small traits that it implements.
#[derive(Clone, Copy, Default)]
#[expect(missing_docs, reason = "each field is documented by its trait")]
pub struct Abilities<'world> {
    pub playable: Option<&'world dyn Playable>,
    pub annotated: Option<&'world dyn Annotated>,
    pub console: Option<&'world dyn Console>,
    pub clipboard: Option<&'world dyn Clipboard>,
    pub notation: Option<&'world dyn Notation>,
}

impl Abilities<'_> {
    /// See [`Playable::game`].
    pub fn game(self) -> Option<Game> {
        self.playable?.game()
    }

    /// See [`Playable::level`].
    pub fn level(self) -> Option<String> {
        self.playable?.level()
    }

    /// See [`Annotated::pointed_at`].
    pub fn pointed_at(self, at: Point, view: &View) -> Picture {
        self.annotated.map_or_else(Picture::blank, |world| world.pointed_at(at, view))
    }

    /// See [`Annotated::label_of`].
    pub fn label_of(self, measure: &str) -> Option<(&'static str, &'static str)> {
        self.annotated?.label_of(measure)
    }

    /// See [`Console::printed`].
    pub fn printed(self) -> String {
        self.console.map(Console::printed).unwrap_or_default()
    }

    /// See [`Clipboard::parts_of`].
    pub fn parts_of(self, area: Rect) -> Vec<Rect> {
        self.clipboard.map_or_else(|| vec![area], |world| world.parts_of(area))
    }

    /// See [`Clipboard::before_paste`].
    pub fn before_paste(self, text: &str) -> Result<BeforePaste, InputError> {
        self.clipboard.map_or(Ok(None), |world| world.before_paste(text))
    }

    /// See [`Notation::self_contained`].
    pub fn self_contained(self, input: Input) -> Input {
        match self.notation {
            Some(world) => world.self_contained(input),
            None => input,
        }
    }

    /// See [`Notation::place`].
    pub fn place(self, typed: &mut [Point]) -> Option<Notice> {
        self.notation?.place(typed)
    }

    /// See [`Notation::values_in`].
    pub fn values_in(
        self,
        name: &str,
        pieces: &[&str],
        sample: Option<usize>,
    ) -> Option<Result<Vec<String>, SweepError>> {
        self.notation?.values_in(name, pieces, sample)
    }
}
