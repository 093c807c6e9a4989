//! Writes a rule in the plainest notation that can hold it, as Golly would.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{Family, NEIGHBORHOODS, Rule, transitions::notations};

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.family {
            Family::Plain => {}
            Family::Marked(marks) if self.unmarked() == Self::CONWAY => {
                return write!(out, "Life{}", marks.suffix());
            }
            Family::Marked(marks) => return write!(out, "{}{}", self.unmarked(), marks.suffix()),
            Family::Table(table) => return out.write_str(&table.name),
            Family::Range(rule) => return out.write_str(&rule.spelling),
        }
        let spelling = notations().find_map(|it| Some(it.spelling(it.of_rule(self)?, self.states)));
        match (spelling, self.states) {
            (Some(spelling), _) => out.write_str(&spelling),
            (None, 2) => write!(out, "MAP{}", self.map()),
            (None, states) => write!(out, "MAP{}/{states}", self.map()),
        }
    }
}

impl Rule {
    fn map(&self) -> String {
        let pack = |first: usize| {
            (first..first + 8).fold(0, |byte, it| byte << 1 | u8::from(self.next_at(it)))
        };
        STANDARD_NO_PAD.encode((0..NEIGHBORHOODS).step_by(8).map(pack).collect::<Vec<_>>())
    }
}
