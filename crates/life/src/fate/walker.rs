//! Takes the steps of a search, counts what they cost, and stops when it must.

use std::cell::Cell;

use ghostline_core::{Budget, World};

use crate::Life;
use crate::cells::Cells;
use crate::settings::Engine;

/// A pattern may cost this many tiles for each step of the budget, on average.
const TILES_A_STEP: u64 = 16;
/// Some seconds' worth, whatever the budget.
const LEAST_ALLOWANCE: u64 = 1 << 22;
/// Listing this many cells takes about as long as a tile.
const CELLS_A_TILE: u128 = 16;
/// Finding where a fate began may cost this many times the search's own allowance.
const BISECTION_SHARE: u64 = 4;
const MOST_TILES_TO_STEP: usize = 1024;
/// A result in a tree takes about as long as this many tiles.
const NODE_COST: u64 = 3;

pub enum Stopped {
    Cancelled,
    Exhausted,
    /// The pattern needs more than its `memory`.
    Outgrown,
}

pub struct Walker<'search> {
    origin: Life,
    budget: &'search Budget,
    allowance: u64,
    /// How many more cells may be listed, to take patterns apart and to check the parts.
    cells_left: Cell<u128>,
}

impl<'search> Walker<'search> {
    /// A tree gets a store of its own, so that the search never holds up whoever else is using it.
    pub fn new(start: &Life, budget: &'search Budget) -> Self {
        let mut origin = start.clone();
        if matches!(origin.cells, Cells::Tree(_)) {
            origin.use_tree();
        }
        let mut walker = Self { origin, budget, allowance: 0, cells_left: Cell::new(0) };
        walker.renew(1);
        walker
    }

    fn renew(&mut self, share: u64) {
        let tiles = self.budget.steps.saturating_mul(TILES_A_STEP).max(LEAST_ALLOWANCE);
        self.allowance = tiles.saturating_mul(share);
        self.cells_left.set(u128::from(tiles) * CELLS_A_TILE);
    }

    /// Takes the listing of so many `cells` from what the budget allows, if that much is left.
    pub fn affords(&self, cells: u128) -> bool {
        self.cells_left.get().checked_sub(cells).map(|left| self.cells_left.set(left)).is_some()
    }

    pub fn origin(&self) -> Life {
        self.origin.clone()
    }

    /// The same state, in the form that is quickest for one step after another. A tree gains nothing from such short
    /// jumps, unless the pattern is large and so likely to repeat itself.
    pub fn for_single_steps(state: &Life) -> Life {
        let mut flat = state.clone();
        if state.settings.engine == Engine::Auto && state.cells.fits(MOST_TILES_TO_STEP) {
            flat.use_tiles();
            flat.settings.engine = Engine::Tiles;
        }
        flat
    }

    /// Takes one step, and gives the population after it.
    pub fn step(&mut self, state: &mut Life) -> Result<u128, Stopped> {
        self.advance(state, 1)?;
        Ok(state.cells.saturating_count())
    }

    pub fn after(&mut self, state: &Life, steps: u64) -> Result<Life, Stopped> {
        let mut later = state.clone();
        self.advance(&mut later, steps).map(|()| later)
    }

    /// The first step that `holds`, with its state. It must hold from then on, and at step `known`.
    pub fn first(
        &mut self,
        mut known: u64,
        mut holds: impl FnMut(&mut Self, u64, &Life) -> Result<bool, Stopped>,
    ) -> Result<(u64, Life), Stopped> {
        // The answer is in hand, and this takes about as long as finding it did.
        self.renew(BISECTION_SHARE);
        let (mut step, mut state) = (0, self.origin());
        if holds(self, step, &state)? {
            return Ok((step, state));
        }
        while known - step > 1 {
            let middle = step.midpoint(known);
            let there = self.after(&state, middle - step)?;
            if holds(self, middle, &there)? {
                known = middle;
            } else {
                (step, state) = (middle, there);
            }
        }
        Ok((known, self.after(&state, known - step)?))
    }

    /// Does `work` that the search could do without, on an allowance of its own. Gives `None` if that
    /// or the memory runs out.
    pub fn aside<Found>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Found, Stopped>,
    ) -> Result<Option<Found>, Stopped> {
        let own = std::mem::replace(&mut self.allowance, LEAST_ALLOWANCE);
        let found = work(self);
        self.allowance = own;
        match found {
            Err(Stopped::Exhausted | Stopped::Outgrown) => Ok(None),
            found => found.map(Some),
        }
    }

    /// The steps of the search's budget.
    pub fn reach(&self) -> u64 {
        self.budget.steps
    }

    pub fn is_cancelled(&self) -> bool {
        self.budget.progress.is_cancelled()
    }

    /// In parts, since what they cost is known only afterwards.
    fn advance(&mut self, state: &mut Life, mut steps: u64) -> Result<(), Stopped> {
        while steps > 0 {
            let (before, is_tree) = (state.work(), matches!(state.cells, Cells::Tree(_)));
            let (part, mut questions) = (if is_tree { steps } else { steps.min(256) }, 0);
            let taken = state.advance_while(part, &mut |_| {
                questions += 1;
                !self.is_cancelled()
                    && questions * NODE_COST * crate::plane::PATIENCE < self.allowance
            });
            // Tiles that sleep must still be counted and compared.
            let cost = match &state.cells {
                Cells::Tiles(tiles) => state.work() - before + tiles.len() as u64 / 8,
                _ => (state.work() - before) * NODE_COST,
            };
            match self.allowance.checked_sub(cost + 1).filter(|_| taken == part) {
                _ if self.is_cancelled() => return Err(Stopped::Cancelled),
                _ if state.outgrown.is_some() => return Err(Stopped::Outgrown),
                Some(left) => (self.allowance, steps) = (left, steps - part),
                None => return Err(Stopped::Exhausted),
            }
        }
        Ok(())
    }
}
