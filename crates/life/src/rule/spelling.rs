//! Writes a rule in the plainest notation that can hold it, as Golly would.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{CENTER, Counts, HEXAGONAL, MOORE, NEIGHBORHOODS, Rule, VON_NEUMANN, hensel};

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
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
            .or_else(|| self.is_isotropic().then(|| ([0, CENTER].map(|it| self.letters(it)), "")))
    }

    fn letters(&self, center: usize) -> String {
        let of_count = |count: u8| {
            let [with, without] = [true, false].map(|wanted| -> String {
                let shapes = hensel::shapes(count)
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
        (0..=8).map(of_count).collect()
    }

    fn map(&self) -> String {
        let pack = |first: usize| {
            (first..first + 8).fold(0, |byte, it| byte << 1 | u8::from(self.next_at(it)))
        };
        STANDARD_NO_PAD.encode((0..NEIGHBORHOODS).step_by(8).map(pack).collect::<Vec<_>>())
    }
}
