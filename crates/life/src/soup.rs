use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::area::{Area, Coordinate, Run};
use crate::bit_row::{self, low_bits};

/// Random cells, row after row. A seed gives the same soup on every machine and in every release.
pub struct Soup {
    random: ChaCha8Rng,
    /// The density, in 65,536ths.
    odds: u32,
}

const DIGITS: u32 = 16;

impl Soup {
    pub fn new(density: f64, seed: u64) -> Self {
        let odds = (density * f64::from(1 << DIGITS)).round() as u32;
        Self { random: ChaCha8Rng::seed_from_u64(seed), odds }
    }

    /// Makes `row` the next row of the soup, `width` cells wide from column `left`.
    pub fn next_row(&mut self, row: &mut [u64], left: usize, width: usize) {
        row.fill(0);
        for start in (0..width).step_by(64) {
            bit_row::paint(row, left + start, self.next_word() & low_bits(width - start));
        }
    }

    /// Fills `area`, row by row.
    pub fn runs(&mut self, area: &Area, visit: &mut dyn FnMut(Run)) {
        let mut row = vec![0; (area.width() as usize).div_ceil(64)];
        for y in area.y.clone() {
            self.next_row(&mut row, 0, area.width() as usize);
            for span in bit_row::runs(&row) {
                let (x, length) =
                    (area.x.start + span.start as Coordinate, span.len() as Coordinate);
                visit(Run { x, y, length, state: 1 });
            }
        }
    }

    /// A fair coin, joined by `or` or by `and`, halves the odds of a dead or of a live cell. So the
    /// binary digits of the density, lowest first, spell out how to reach it.
    fn next_word(&mut self) -> u64 {
        if self.odds >> DIGITS != 0 {
            return u64::MAX;
        }
        (self.odds.trailing_zeros()..DIGITS).fold(0, |cells, digit| {
            let coins = self.random.next_u64();
            if self.odds >> digit & 1 == 1 { cells | coins } else { cells & coins }
        })
    }
}
