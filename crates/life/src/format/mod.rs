//! Pattern files. Coordinates are Golly's: x to the right, y down, and the origin in the middle.

pub(crate) mod apgcode;
mod detect;
mod header;
mod life_1;
mod macrocell;
pub(crate) mod pairs;
mod plaintext;
pub(crate) mod rle;
mod words;

use std::io::{self, Write};
use std::ops::ControlFlow;

use ghostline_core::text::{Located, lines, locate};

use crate::area::{Area, Run};
use crate::cells::MOST_TILES;
use crate::{Life, RuleError, plane::Outline};
pub(crate) use header::{Header, Notes};
use words::after;

/// How a pattern is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternFormat {
    /// Run-length encoded, with Golly's extension for the position and the generation.
    Rle,
    /// A picture of `.` and `O`.
    Plaintext,
    /// Life 1.05: pictures of `.` and `*`, each with its position.
    Life105,
    /// Life 1.06: the x and y of each live cell.
    Life106,
    /// Golly's quadtree, for huge patterns.
    Macrocell,
    /// The name of a still life, an oscillator or a spaceship, such as `xq4_153`.
    Apgcode,
}

/// What is wrong in a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The rule cannot be used.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// Something stands where it does not belong.
    #[error("found `{found}`; expected {expected}")]
    Unexpected {
        /// What stands there.
        found: String,
        /// What should.
        expected: &'static str,
    },
    /// A cell is in the first state, and the rule has only the second number of them.
    #[error("this cell is in state {0}, and the rule has only states 0 to {last}", last = .1 - 1)]
    HigherState(u16, u16),
    /// A cell is in state 6 of a History rule, so the pattern cannot be run in the plain rule.
    #[error(
        "this cell is in state 6 of a History rule, a boundary that kills its neighbours, and that is not supported"
    )]
    BoundaryState,
    /// A count or a coordinate is absurdly large.
    #[error("this reaches past the limit of 2^67 cells from the origin")]
    TooFar,
    /// A macrocell has too many nodes.
    #[error("the file is past the limit of {} nodes", macrocell::MOST_NODES)]
    TooManyNodes,
    /// The text ends in a count with nothing to count.
    #[error("the pattern is cut off after a count; expected `b`, `o` or `$`")]
    CutOff,
    /// The text has neither a header nor cells.
    #[error("there is no pattern here")]
    Empty,
    /// The text is in this other format.
    #[error("{0} is not supported")]
    Foreign(&'static str),
}

pub(crate) type Read<Value> = Result<Value, Located<FormatError>>;

#[derive(Clone, Debug)]
pub(crate) struct Pattern<'text> {
    pub header: Header,
    pub body: Body<'text>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body<'text> {
    Text(Text<'text>),
    /// With its highest state.
    Outline(Outline, u8),
}

/// What the user should know about how a pattern was understood.
pub(crate) type Notices = Vec<&'static str>;

type ReadRuns = fn(&Text<'_>, States, &mut dyn FnMut(Run)) -> Read<Notices>;

/// Cells that stay as text, and are read once to measure them and once to place them. So even a huge
/// pattern takes no memory beside its text and its grid.
#[derive(Clone, Debug)]
pub(crate) struct Text<'text> {
    whole: &'text str,
    /// A slice of `whole`.
    cells: &'text str,
    read_runs: ReadRuns,
}

/// How the states in a file become a rule's.
#[derive(Clone, Copy)]
struct States {
    count: u16,
    has_history: bool,
    drops_boundary: bool,
}

/// The last state of a History rule. Those below it only mark cells, and change no future.
const BOUNDARY: u16 = 6;

impl States {
    fn new(count: u16, header: &Header) -> Self {
        Self { count, has_history: header.has_history(), drops_boundary: header.drops_boundary }
    }

    fn of(self, written: u16) -> Result<u8, FormatError> {
        match written {
            _ if self.has_history && (written < BOUNDARY || self.drops_boundary) => {
                Ok(written as u8 % 2)
            }
            BOUNDARY if self.has_history => Err(FormatError::BoundaryState),
            _ if self.has_history => Err(FormatError::HigherState(written, BOUNDARY + 1)),
            _ if written < self.count => Ok(written as u8),
            _ => Err(FormatError::HigherState(written, self.count)),
        }
    }
}

impl Text<'_> {
    /// Whether it has the mark that closes RLE.
    pub fn is_closed(&self) -> bool {
        self.cells.contains('!')
    }

    /// Visits the runs, from the pattern's own origin, for a rule with this many `states`.
    pub fn runs(&self, header: &Header, states: u16, visit: &mut dyn FnMut(Run)) -> Read<Notices> {
        let states = States::new(states, header);
        (self.read_runs)(self, states, &mut |run| {
            if run.length > 0 && run.state > 0 {
                visit(run);
            }
        })
    }
}

impl PatternFormat {
    /// Whether `text` is plainly a pattern, even if its name suggests walls or a map.
    #[doc(hidden)]
    pub fn is_declared_in(text: &str) -> bool {
        detect::is_unmistakable(text)
    }

    /// For a text that has no name to go by.
    pub(crate) fn guess(text: &str) -> Self {
        detect::format_of(text).unwrap_or(Self::Plaintext)
    }
}

/// Reads `text` in the format that it shows. The `named` one counts only if it shows none, and then
/// mostly decides what the error says was expected.
pub(crate) fn read(named: PatternFormat, text: &str) -> Read<Pattern<'_>> {
    let first = lines(text).map(str::trim).find(|line| !line.is_empty()).unwrap_or(text);
    if after(first, "#MCell").is_some() {
        return Err(locate(text, first, FormatError::Foreign("MCell's format")));
    }
    match detect::format_of(text).unwrap_or(named) {
        PatternFormat::Rle => rle::read(text),
        PatternFormat::Plaintext => plaintext::read(text),
        PatternFormat::Life105 | PatternFormat::Life106 => life_1::read(text),
        PatternFormat::Macrocell => macrocell::read(text),
        PatternFormat::Apgcode => apgcode::read(text),
    }
}

impl Life {
    /// Writes the pattern with its rule, name and comments, and says that it is generation `step`.
    /// An apgcode has only the shape. What a format cannot hold is an error.
    pub fn write(&self, format: PatternFormat, step: u64, mut out: impl Write) -> io::Result<()> {
        let out: &mut dyn Write = &mut out;
        let refusal = match format {
            PatternFormat::Macrocell => return macrocell::write(self, step, out),
            _ if !self.cells.fits(MOST_TILES) => {
                "the pattern is too large to list cell by cell; .mc and .ghost can hold it"
            }
            PatternFormat::Rle => return rle::write(self, step, out),
            _ if self.has_dying_cells() => {
                "this format has no dying cells; .rle and .mc can hold them"
            }
            PatternFormat::Plaintext => return plaintext::write(self, step, out),
            PatternFormat::Life105 => return life_1::write_pictures(self, step, out),
            PatternFormat::Life106 => return life_1::write_pairs(self, step, out),
            PatternFormat::Apgcode => match self.apgcode() {
                Some(code) => return writeln!(out, "{code}"),
                None => {
                    "only a still life, an oscillator or a spaceship of a two-state rule on the plane has an apgcode"
                }
            },
        };
        Err(io::Error::other(refusal))
    }

    fn has_dying_cells(&self) -> bool {
        let dying =
            |run: Run| if run.state > 1 { Err(io::ErrorKind::Other.into()) } else { Ok(()) };
        self.rule().states > 2 && self.write_runs(&Area::EVERYWHERE, dying).is_err()
    }

    /// Visits the runs of `area` in reading order, up to the first error.
    fn write_runs(
        &self,
        area: &Area,
        mut write: impl FnMut(Run) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut outcome = Ok(());
        self.cells.try_runs(area, &mut |run| {
            outcome = write(run);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}
