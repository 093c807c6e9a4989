//! The characters of an RLE's cells, without the comments, the spaces and the line breaks among them.

use ghostline_core::text::INVISIBLE;

use crate::area::{Coordinate, Run};

#[derive(Clone)]
pub struct Symbols<'text, Lines> {
    later_lines: Lines,
    line: &'text str,
    /// What has not been read of `line`.
    rest: &'text str,
    /// Whether `line` is words, once that has been asked.
    is_prose: Option<bool>,
}

impl<'text, Lines: Iterator<Item = &'text str> + Clone> Symbols<'text, Lines> {
    pub fn among(lines: Lines) -> Self {
        Self { later_lines: lines, line: "", rest: "", is_prose: None }
    }

    /// The next symbol, and its line from there on.
    pub fn next(&mut self) -> Option<(char, &'text str)> {
        loop {
            let place = self.rest.trim_start_matches(is_filler);
            let mut characters = place.chars();
            if let Some(symbol) = characters.next() {
                self.rest = characters.as_str();
                return Some((symbol, place));
            }
            self.line = self.later_lines.find(|line| !line.trim_start().starts_with('#'))?;
            (self.rest, self.is_prose) = (self.line, None);
        }
    }

    /// The next symbol, which stays the next.
    pub fn upcoming(&self) -> Option<char> {
        Some(self.clone().next()?.0)
    }

    /// Whether the latest symbol is in a line of words, as a remark after a pattern that lacks its `!` is.
    pub fn is_in_prose(&mut self) -> bool {
        *self.is_prose.get_or_insert_with(|| !self.line.contains('$') && has_word(self.line))
    }

    /// Reads on for as long as the line has runs of one to nine `b` or `o`, which is nearly all of a large
    /// file. It visits the live ones, counted from `x`, and gives the cells that it has passed.
    pub fn take_short_runs(
        &mut self,
        x: Coordinate,
        y: Coordinate,
        visit: &mut dyn FnMut(Run),
    ) -> Coordinate {
        let (mut bytes, mut passed) = (self.rest.as_bytes(), 0_u64);
        while let Some(&first) = bytes.first() {
            // A count is as likely as none, so this does not branch on it.
            let has_count = matches!(first, b'1'..=b'9');
            let length = 1 + u8::from(has_count) * first.wrapping_sub(b'1');
            let [letter, later @ ..] = &bytes[usize::from(has_count)..] else { break };
            match letter {
                b'b' => {}
                b'o' => visit(Run {
                    x: x + Coordinate::from(passed),
                    y,
                    length: length.into(),
                    state: 1,
                }),
                _ => break,
            }
            (bytes, passed) = (later, passed + u64::from(length));
        }
        self.rest = &self.rest[self.rest.len() - bytes.len()..];
        passed.into()
    }
}

pub fn is_filler(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '>' || INVISIBLE.contains(&symbol)
}

/// Whether it has three different letters in a row that hardly any pattern uses.
pub fn has_word(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or(line);
    cells.split(|it: char| !it.is_ascii_lowercase()).any(|word| {
        let rare = word.bytes().filter(|letter| !b"boxyz".contains(letter));
        rare.fold(0_u32, |seen, letter| seen | 1 << (letter - b'a')).count_ones() >= 3
    })
}
