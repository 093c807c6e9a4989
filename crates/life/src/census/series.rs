//! Which soup each seed stands for.

use crate::catagolue::{self, Rows, Symmetry};
use crate::settings::{Engine, Settings};
use crate::{Life, Rule, area::Run, fate::orbit::alone, soup::Soup};

/// The side of our own soups.
const SIDE: usize = 16;

pub struct Series {
    /// An empty world.
    pub like: Life,
    symmetry: Option<Symmetry>,
}

impl Series {
    /// With a `symmetry` they are Catagolue's soups, and with none those of `soup:16x16`.
    pub fn new(rule: Rule, symmetry: Option<Symmetry>) -> Self {
        Self {
            like: Life::empty(Settings { rule, engine: Engine::Tiles, ..Settings::default() }),
            symmetry,
        }
    }

    pub fn rows(&self, seed: u64) -> Rows {
        if let Some(symmetry) = self.symmetry {
            return symmetry.soup(&seed.to_string());
        }
        let (mut soup, mut rows, mut row) = (Soup::new(0.5, seed), Rows::default(), [0]);
        for own in &mut rows[SIDE / 2..][..SIDE] {
            soup.next_row(&mut row, SIDE / 2, SIDE);
            *own = row[0] as u32;
        }
        rows
    }

    pub fn soup(&self, seed: u64) -> Life {
        alone(
            &self.like,
            catagolue::cells(&self.rows(seed)).map(|(x, y)| Run::cell(x.into(), y.into(), 1)),
        )
    }
}
