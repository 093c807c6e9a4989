//! All that a file says beside its cells.

use std::io::{self, Write};

use ghostline_core::text::{self, Located, locate};

use super::words::{after, coordinate, first_word, unexpected, value_of};
use super::{FormatError, Read};
use crate::area::Coordinate;
use crate::grid::Grid;
use crate::rule::table::{Shelf, attached_to};
use crate::rule::{Spelled, may_name_a_table, parse_with_grid};
use crate::{Life, RuleError};

/// Begins a comment with the fields of `#CXRLE`, in a format that has no place for them.
pub const EXTENSION: &str = "Ghostline:";

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub rule: Option<Spelled>,
    /// A spelling that may name a table, and where it stands. Until that is looked for, `rule` may be missing.
    pub table: Option<Located<String>>,
    /// MCell's grid, in the middle of which the pattern goes.
    pub board: Option<Grid>,
    /// Where the pattern's own origin goes, which is its top left corner in RLE and plaintext.
    pub position: Option<(Coordinate, Coordinate)>,
    /// The width and height that the file claims.
    pub size: Option<(Coordinate, Coordinate)>,
    pub generation: u64,
    /// Whether the cells are the dead ones on a live background.
    pub background: Option<bool>,
    /// Whether another pattern follows in the same text.
    pub has_sequel: bool,
    /// Whether a History rule's boundary is taken for dead cells, and not refused.
    pub drops_boundary: bool,
    pub notes: Notes,
}

/// What people have written about a pattern. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// Each line ends in LF.
    pub comments: String,
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How a format begins its lines of name, author and comment.
pub struct Markers(pub [&'static str; 3]);

pub const HASHES: Markers = Markers(["#N ", "#O ", "#C "]);

impl Header {
    /// The grid that it names, even if its rule is not known.
    pub fn grid(&self) -> Option<Grid> {
        let suffix = || self.table.as_ref()?.cause.split_once(':')?.1.parse().ok();
        self.rule.as_ref().and_then(|rule| rule.grid).or_else(suffix).or(self.board)
    }

    /// `field` is a slice of `text`, here and below.
    pub fn read_rule(&mut self, text: &str, field: &str) -> Read<()> {
        let spelled = parse_with_grid(field, Shelf::default());
        let is_open =
            |error: &RuleError| !matches!(error, RuleError::Grid(_)) && may_name_a_table(field);
        (self.rule, self.table) = match spelled {
            Err((part, error)) if !is_open(&error) => return Err(locate(text, part, error.into())),
            spelled => (
                spelled.ok(),
                may_name_a_table(field)
                    .then(|| locate(text, field.trim(), field.trim().to_owned())),
            ),
        };
        Ok(())
    }

    pub fn find_table(&mut self, shelf: Shelf<'_>) -> Read<()> {
        let Some(table) = &self.table else { return Ok(()) };
        let spelled = parse_with_grid(&table.cause, shelf).map_err(|(part, error)| {
            // The fault is in this very text, so the error can point straight at it.
            if let RuleError::BrokenTable { rule, fault } = &error
                && attached_to(shelf.text).any(|(name, _)| name.eq_ignore_ascii_case(rule))
            {
                return fault.clone().map(|cause| FormatError::InRule(rule.clone(), cause));
            }
            let mut fault = table.clone().map(|_| error.into());
            fault.column += table.cause[..text::offset(&table.cause, part)].chars().count();
            fault
        });
        spelled.map(|spelled| self.rule = Some(spelled))
    }

    pub fn read_generation(&mut self, text: &str, field: &str) -> Read<()> {
        let count = text::integer(field).and_then(|count| count.try_into().ok());
        self.generation =
            count.ok_or_else(|| unexpected(text, field, "a generation below 2^64"))?;
        Ok(())
    }

    /// Reads the fields of `#CXRLE Pos=x,y Gen=N`.
    pub fn read_extension(&mut self, text: &str, fields: &str) -> Read<()> {
        if let Some(position) = value_of(fields, "pos") {
            let (x, y) =
                position.split_once(',').ok_or_else(|| unexpected(text, position, "Pos=x,y"))?;
            self.position = Some((coordinate(text, x)?, coordinate(text, first_word(y))?));
        }
        if let Some(background) = value_of(fields, "background") {
            self.background = Some(after(background, "alive").is_some());
        }
        value_of(fields, "gen").map_or(Ok(()), |it| self.read_generation(text, first_word(it)))
    }

    /// Reads a line that begins with `#`, as in RLE.
    pub fn read_hash_line(&mut self, text: &str, line: &str) -> Read<()> {
        let (marker, rest) = line.split_at(line.ceil_char_boundary(2));
        match marker {
            "#N" if self.notes.name.is_none() => self.notes.name = Some(rest.trim().to_owned()),
            "#O" if self.notes.author.is_none() => self.notes.author = Some(rest.trim().to_owned()),
            "#N" | "#O" | "#C" | "#c" | "#D" => return self.read_comment(text, rest),
            _ => return self.read_comment(text, &line[1..]),
        }
        Ok(())
    }

    /// Reads a comment of a format in which the name and the author are comments too.
    pub fn read_labelled(&mut self, text: &str, comment: &str) -> Read<()> {
        let Notes { name, author, .. } = &mut self.notes;
        for (label, note) in [("Name:", name), ("Author:", author)] {
            if let Some(words) = after(comment.trim(), label).filter(|_| note.is_none()) {
                *note = Some(words.trim().to_owned());
                return Ok(());
            }
        }
        self.read_comment(text, comment)
    }

    pub fn read_comment(&mut self, text: &str, comment: &str) -> Read<()> {
        match after(comment.trim(), EXTENSION).filter(|fields| fields.contains('=')) {
            Some(fields) => return self.read_extension(text, fields),
            None => self.notes.comments += comment.strip_prefix(' ').unwrap_or(comment).trim_end(),
        }
        self.notes.comments.push('\n');
        Ok(())
    }
}

impl Notes {
    pub fn write(
        &self,
        Markers([name, author, comment]): Markers,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let labelled = [(name, &self.name), (author, &self.author)];
        let labelled =
            labelled.into_iter().filter_map(|(marker, words)| Some((marker, words.as_deref()?)));
        let comments = self.comments.lines().map(|line| (comment, line));
        labelled.chain(comments).try_for_each(|(marker, words)| {
            writeln!(out, "{}", format!("{marker}{words}").trim_end())
        })
    }
}

/// The fields for generation `step` of `life` that are not what a reader would take for granted.
pub fn fields(life: &Life, step: u64) -> String {
    let generation = if step == 0 { String::new() } else { format!(" Gen={step}") };
    generation + background_field(life)
}

/// Under B0 a file must say what it lists, since Golly would list the dead cells in some generations.
pub fn background_field(life: &Life) -> &'static str {
    match life.background {
        true => " Background=alive",
        false if life.rule().fills_the_void() => " Background=dead",
        false => "",
    }
}

/// Writes `fields` in a comment that begins with `marker`, if there are any.
pub fn write_extension(marker: &str, fields: &str, out: &mut dyn Write) -> io::Result<()> {
    if fields.is_empty() { Ok(()) } else { writeln!(out, "{marker}{EXTENSION}{fields}") }
}
