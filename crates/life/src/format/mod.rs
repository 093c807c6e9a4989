//! Pattern files. Coordinates are Golly's: x to the right, y down, and the origin in the middle.

pub(crate) mod apgcode;
mod detect;
mod header;
mod life_1;
mod macrocell;
pub(crate) mod mcell;
pub(crate) mod pairs;
mod plaintext;
pub(crate) mod rle;
mod rle_symbols;
mod words;

use std::io::{self, Write};
use std::ops::ControlFlow;

use ghostline_core::text::{Located, lines, locate, offset};

use crate::area::{Area, Run};
use crate::cells::{Cells, MOST_TILES};
use crate::rule::marks::{Marks, WALL};
use crate::rule::table::{Origin, attached_to};
use crate::{Life, Rule, RuleError, plane::Outline};
pub(crate) use header::{Header, Notes};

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
    /// That of MCell, with its board.
    MCell,
}

pub(crate) const EXTENSIONS: [(&str, PatternFormat); 7] = [
    (".rle", PatternFormat::Rle),
    (".cells", PatternFormat::Plaintext),
    (".mc", PatternFormat::Macrocell),
    (".lif", PatternFormat::Life105),
    (".life", PatternFormat::Life106),
    (".apg", PatternFormat::Apgcode),
    (".mcl", PatternFormat::MCell),
];

/// For an `extension` in lower case, without its dot.
pub(crate) fn named_by(extension: &str) -> Option<PatternFormat> {
    EXTENSIONS.iter().find(|(own, _)| own[1..] == *extension).map(|&(_, format)| format)
}

/// What is wrong in a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The rule cannot be used.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The table of this name, which goes with the pattern, has the second for a fault.
    #[error("in the rule {0}, {1}")]
    InRule(String, String),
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
    /// A cell is in state 6 of a History rule, and the pattern is to be run in a plain rule.
    #[error(
        "this cell is in state 6 of a History rule, a boundary that kills its neighbours, which a plain rule lacks"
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
    /// Its text, with any rules that follow it.
    pub whole: &'text str,
}

impl<'text> Pattern<'text> {
    fn new(header: Header, body: Body<'text>) -> Self {
        Self { header, body, whole: "" }
    }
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
pub(crate) struct States {
    pub count: u16,
    /// Those of the file's own rule, if the rule that it is to be run in has fewer states.
    surplus: Option<Marks>,
    keeps_marks: bool,
    drops_boundary: bool,
}

impl States {
    pub fn new(rule: &Rule, header: &Header) -> Self {
        let keeps_marks = rule.marks().is_some() || rule.table().is_some();
        let marks = header.rule.as_ref().and_then(|own| own.marks);
        let surplus = marks.filter(|marks| !keeps_marks || marks.states() > rule.states);
        Self { count: rule.states, surplus, keeps_marks, drops_boundary: header.drops_boundary }
    }

    /// For a file whose states are checked later.
    fn up_to(count: u16) -> Self {
        Self { count, surplus: None, keeps_marks: false, drops_boundary: false }
    }

    pub fn drops_marks(self) -> bool {
        self.surplus.is_some()
    }

    pub fn of(self, written: u16) -> Result<u8, FormatError> {
        match self.surplus {
            Some(marks) if written >= marks.states() && !self.drops_boundary => {
                Err(FormatError::HigherState(written, marks.states()))
            }
            Some(_) if self.keeps_marks && written < self.count => Ok(written as u8),
            Some(_) if written == u16::from(WALL) && !self.drops_boundary => {
                Err(FormatError::BoundaryState)
            }
            Some(_) => Ok(written as u8 % 2),
            None if written < self.count => Ok(written as u8),
            None => Err(FormatError::HigherState(written, self.count)),
        }
    }
}

impl Text<'_> {
    /// Whether it has the mark that closes RLE.
    pub fn is_closed(&self) -> bool {
        self.cells.contains('!')
    }

    /// Visits the runs, from the pattern's own origin, in the states of `rule`.
    pub fn runs(&self, header: &Header, rule: &Rule, mut visit: impl FnMut(Run)) -> Read<Notices> {
        let states = States::new(rule, header);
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
pub(crate) fn read(named: PatternFormat, whole: &str) -> Read<Pattern<'_>> {
    let first_rule = attached_to(whole).next();
    let text = first_rule.map_or(whole, |(_, rule)| &whole[..offset(whole, rule)]);
    let mut pattern = match (detect::format_of(text), first_rule) {
        (None, Some(_)) => pattern_after_rules(whole),
        (shown, _) => match shown.unwrap_or(named) {
            PatternFormat::Rle => rle::read(text),
            PatternFormat::Plaintext => plaintext::read(text),
            PatternFormat::Life105 | PatternFormat::Life106 => life_1::read(text),
            PatternFormat::Macrocell => macrocell::read(text),
            PatternFormat::Apgcode => apgcode::read(text),
            PatternFormat::MCell => mcell::read(text),
        },
    }?;
    if let Some((name, _)) =
        first_rule.filter(|_| pattern.header.rule.is_none() && pattern.header.table.is_none())
    {
        pattern.header.read_rule(whole, name)?;
    }
    Ok(Pattern { whole, ..pattern })
}

/// The RLE that follows the rules with which `whole` begins, or else an empty world. A pattern in a rule's
/// description is only an example.
fn pattern_after_rules(whole: &str) -> Read<Pattern<'_>> {
    let end = attached_to(whole).last().map_or(0, |(_, rule)| offset(whole, rule) + rule.len());
    let begins_rle = |line: &&str| line.contains("#CXRLE") || rle::is_header_line(line);
    let Some(first) = lines(&whole[end..]).find(begins_rle) else { return rle::read("!") };
    let rest = &whole[offset(whole, first)..];
    let lines_before = locate(whole, rest, ()).line - 1;
    let mut pattern = rle::read(rest).map_err(|mut fault| {
        fault.line += lines_before;
        fault
    })?;
    if let Some(table) = &mut pattern.header.table {
        table.line += lines_before;
    }
    if let Body::Text(text) = &mut pattern.body {
        text.whole = whole;
    }
    Ok(pattern)
}

impl Life {
    /// Writes the pattern with its rule, name and comments, and says that it is generation `step`.
    /// An apgcode has only the shape. What a format cannot hold is an error. In RLE a table follows the
    /// cells, unless it is one that Golly has.
    pub fn write(&self, format: PatternFormat, step: u64, mut out: impl Write) -> io::Result<()> {
        self.write_alone(format, step, &mut out)?;
        match self.rule().table().filter(|table| table.origin == Origin::Own) {
            Some(table) if format == PatternFormat::Rle => write!(out, "\n{}", table.text),
            _ => Ok(()),
        }
    }

    /// Like [`write`](Self::write), with only the name of a table.
    pub(crate) fn write_alone(
        &self,
        format: PatternFormat,
        step: u64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let refusal = match format {
            PatternFormat::Macrocell => return macrocell::write(self, step, out),
            _ if !self.cells.fits(MOST_TILES) => {
                "the pattern is too large to list cell by cell; .mc and .ghost can hold it"
            }
            PatternFormat::Rle => return rle::write(self, step, out),
            PatternFormat::MCell => return mcell::write(self, step, out),
            PatternFormat::Apgcode => match self.apgcode() {
                Some(code) => return writeln!(out, "{code}"),
                None => {
                    "only a still life, an oscillator or a spaceship of a life-like or a Generations rule on the plane has an apgcode"
                }
            },
            // A file of two states has always been open to such a pattern, and takes its live cells.
            _ if self.rule().marks().is_some() && self.without_marks().rule().is_plain() => {
                return self.without_marks().write_alone(format, step, out);
            }
            _ if self.has_higher_states()
                && self.rule().table().is_none()
                && self.rule().marks().is_none() =>
            {
                "this format has no dying cells; .rle and .mc can hold them"
            }
            _ if self.rule().marks().is_some() && self.has_higher_states() => {
                "this format has no boundary cells, which bear on the future; .rle and .mc can hold them"
            }
            _ if self.has_higher_states() => {
                "this format has only two states; .rle and .mc can hold more"
            }
            PatternFormat::Plaintext => return plaintext::write(self, step, out),
            PatternFormat::Life105 => return life_1::write_pictures(self, step, out),
            PatternFormat::Life106 => return life_1::write_pairs(self, step, out),
        };
        Err(io::Error::other(refusal))
    }

    /// RLE, or a macrocell for a large pattern, which may have far too many cells to list.
    pub(crate) fn compact_format(&self) -> PatternFormat {
        // Golly reads no macrocell under a rule of a longer range.
        let is_flat = matches!(self.cells, Cells::Torus(_)) || self.rule().range_rule().is_some();
        let is_vast =
            !self.cells.fits(MOST_TILES) || (!is_flat && self.cells.saturating_count() > 1 << 16);
        if is_vast { PatternFormat::Macrocell } else { PatternFormat::Rle }
    }

    fn has_higher_states(&self) -> bool {
        let higher =
            |run: Run| if run.state > 1 { Err(io::ErrorKind::Other.into()) } else { Ok(()) };
        self.rule().states > 2 && self.write_runs(&Area::EVERYWHERE, higher).is_err()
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
