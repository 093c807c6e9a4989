//! Writes a rule in the plainest notation that can hold it, as Golly would.

use std::collections::HashMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{CENTER, Counts, Family, HEXAGONAL, MOORE, NEIGHBORHOODS, Rule, VON_NEUMANN, hensel};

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
        match (self.lists(), self.states) {
            (Some(([birth, survival], suffix)), 2) => write!(out, "B{birth}/S{survival}{suffix}"),
            (Some(([birth, survival], suffix)), states) => {
                write!(out, "{survival}/{birth}/{states}{suffix}")
            }
            (None, 2) => write!(out, "MAP{}", self.map()),
            (None, states) => write!(out, "MAP{}/{states}", self.map()),
        }
    }
}

impl Rule {
    /// The births and the survivals, and the suffix of their neighbourhood.
    fn lists(&self) -> Option<([String; 2], &'static str)> {
        let digits = |bits: u16| {
            (0..9).filter(|count| bits >> count & 1 == 1).map(|it| it.to_string()).collect()
        };
        [(MOORE, ""), (VON_NEUMANN, "V"), (HEXAGONAL, "H")]
            .into_iter()
            .find_map(|(neighbors, suffix)| {
                let Counts { birth, survival } =
                    Counts::behind(|index| self.next_at(index), neighbors)?;
                Some(([birth, survival].map(digits), suffix))
            })
            .or_else(|| {
                self.is_isotropic()
                    .then(|| (self.letters(8, |it| hensel::shapes(it).collect()), ""))
            })
            .or_else(|| {
                self.is_isotropic_on_hexagons()
                    .then(|| (self.letters(6, hensel::hexagonal_shapes), "H"))
            })
    }

    fn is_isotropic_on_hexagons(&self) -> bool {
        let kind =
            |it: usize| (it & CENTER, (it & HEXAGONAL).count_ones(), hensel::hexagonal_letter(it));
        let mut outcomes = HashMap::new();
        (0..NEIGHBORHOODS)
            .all(|it| *outcomes.entry(kind(it)).or_insert(self.next_at(it)) == self.next_at(it))
    }

    /// The births and the survivals, given the `shapes` of each count of up to `most` neighbours.
    fn letters(&self, most: u8, shapes: fn(u8) -> Vec<(char, usize)>) -> [String; 2] {
        let of_count = |center: usize, count: u8| {
            let [with, without] = [true, false].map(|wanted| -> String {
                let shapes = shapes(count)
                    .into_iter()
                    .filter(|(_, shape)| self.next_at(shape | center) == wanted);
                shapes.map(|(letter, _)| letter).collect()
            });
            match (with.len(), without.len()) {
                (0, _) => String::new(),
                (_, 0) => count.to_string(),
                (listed, left_out) if listed <= left_out + 1 => format!("{count}{with}"),
                _ => format!("{count}-{without}"),
            }
        };
        [0, CENTER].map(|center| (0..=most).map(|count| of_count(center, count)).collect())
    }

    fn map(&self) -> String {
        let pack = |first: usize| {
            (first..first + 8).fold(0, |byte, it| byte << 1 | u8::from(self.next_at(it)))
        };
        STANDARD_NO_PAD.encode((0..NEIGHBORHOODS).step_by(8).map(pack).collect::<Vec<_>>())
    }
}
