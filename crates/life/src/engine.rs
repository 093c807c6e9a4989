//! Steps the cells, and chooses between the engines of the plane.
//!
//! Tiles win on a short journey, since HashLife has to see a pattern for a while before it gains
//! anything, and they win on a large mass of chaos. Ash and gliders are no chaos. The choice counts
//! work and reads no clock.

use std::sync::Arc;

use crate::Life;
use crate::cells::{Cells, MOST_TILES};
use crate::grid::Grid;
use crate::pace::Pace;
use crate::plane::{Halt, Kernel, Room, Tiles};
use crate::settings::Engine;

/// HashLife takes over once the way behind and ahead comes to this many generations.
const LONG_JOURNEY: u64 = 1 << 10;
/// The generations between two looks at whether a pattern is still chaotic.
const BETWEEN_ENGINE_CHOICES: u64 = 1 << 10;
/// About how many tiles are worked out between two questions whether to go on.
const TILES_AT_A_TIME: u64 = 1 << 14;
/// The generations between two looks at the memory of a bounded grid. It is no less than a stride of
/// `travel`, so that a stride is never left half done and its steps are counted rightly.
const BETWEEN_MEMORY_CHECKS: u64 = 1 << 10;

/// Marks a state from which the engine could not go on within `memory`. Its cells are still right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outgrown {
    /// The length of the jump that failed. HashLife then stays where the jump began, which may be long
    /// before the pattern gets large, so a shorter one is worth trying.
    jump: u64,
}

impl Outgrown {
    /// Only an input lets the world go on.
    pub const FOR_GOOD: Self = Self { jump: 0 };
}

impl Life {
    /// Advances on a bounded grid, where there is nothing to choose.
    pub(crate) fn advance_bounded(&mut self, mut steps: u64) {
        let (rule, grid) = (&self.settings.rule, &self.settings.grid);
        match &mut self.cells {
            Cells::Torus(torus) => torus.advance(rule, steps),
            Cells::Tiles(tiles) => {
                let kernel = Kernel::new(rule);
                while steps > 0 && self.outgrown.is_none() {
                    let (tiles, taken) = (Arc::make_mut(tiles), steps.min(BETWEEN_MEMORY_CHECKS));
                    self.history.work +=
                        tiles.advance_within(grid, &kernel, &mut self.background, taken);
                    if tiles.working_bytes() > self.settings.memory_limit() {
                        self.outgrown = Some(Outgrown::FOR_GOOD);
                    }
                    steps -= taken;
                }
            }
            Cells::Tree(_) => unreachable!("a tree is only ever on the unbounded plane"),
        }
    }

    /// Advances on the unbounded plane, and returns how far it got.
    pub(crate) fn advance_freely(&mut self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
        debug_assert_eq!(self.settings.grid, Grid::PLANE);
        let (mut done, limit) = (0, self.settings.memory_limit());
        self.outgrown.take_if(|outgrown| (1..outgrown.jump).contains(&steps));
        while done < steps && self.outgrown.is_none() && go_on(done) {
            self.choose_engine(steps - done);
            let taken = match &mut self.cells {
                _ if self.outgrown.is_some() => break,
                Cells::Tree(tree) => {
                    let (length, may_give_up) = self.history.pace.next_jump(steps - done);
                    let room = Room { limit, must_fit: may_give_up };
                    match tree.jump(length, self.background, room, &mut || go_on(done)) {
                        Ok(()) => self.history.pace = self.history.pace.after(length, &self.cells),
                        Err(Halt::Asked) => break,
                        Err(Halt::Crowded) => {
                            self.history.pace = Pace::CAREFUL;
                            continue;
                        }
                        Err(Halt::Outgrown) => {
                            self.outgrown = Some(Outgrown { jump: length });
                            break;
                        }
                    }
                    length
                }
                Cells::Tiles(tiles) if tiles.working_bytes() > limit => {
                    self.outgrown = Some(Outgrown::FOR_GOOD);
                    break;
                }
                Cells::Tiles(tiles) => {
                    let kernel = Kernel::new(&self.settings.rule);
                    let passes = TILES_AT_A_TIME / (kernel.cost() * tiles.busy() as u64 + 1);
                    let is_watched = self.settings.engine == Engine::Auto || tiles.busy() > 0;
                    let taken = (steps - done).min(if is_watched {
                        16 * passes.clamp(1, 16)
                    } else {
                        u64::MAX
                    });
                    self.history.work +=
                        Arc::make_mut(tiles).advance(&kernel, self.background, taken);
                    taken
                }
                Cells::Torus(_) => unreachable!("a torus is never the unbounded plane"),
            };
            self.background = self.settings.rule.background_after(self.background, taken);
            self.history.age = self.history.age.saturating_add(taken);
            done += taken;
        }
        done
    }

    /// How many tiles and nodes have been worked out on the way to this state.
    pub(crate) fn work(&self) -> u64 {
        self.history.work + if let Cells::Tree(tree) = &self.cells { tree.work() } else { 0 }
    }

    /// Changes to a tree in a store of its own.
    pub(crate) fn use_tree(&mut self) {
        self.history.work = self.work();
        self.cells = Cells::Tree(self.cells.to_tree(&self.settings, self.background));
    }

    /// Changes to tiles, unless that would take too many.
    pub(crate) fn use_tiles(&mut self) {
        if let Some(tiles) = self.cells.to_tiles(MOST_TILES) {
            self.history.work = self.work();
            self.cells = Cells::Tiles(tiles);
        }
    }

    fn choose_engine(&mut self, ahead: u64) {
        let (settings, history) = (&self.settings, &mut self.history);
        let limit = settings.memory_limit();
        match (&self.cells, settings.engine) {
            (Cells::Tree(_), _) if settings.rule.range_rule().is_some() => {
                self.use_tiles();
                self.outgrown = matches!(self.cells, Cells::Tree(_)).then_some(Outgrown::FOR_GOOD);
            }
            _ if settings.rule.range_rule().is_some() => {}
            (Cells::Tree(tree), Engine::Tiles)
                if self.cells.fits(Tiles::most_within(limit, tree.layers())) =>
            {
                self.use_tiles()
            }
            (Cells::Tree(tree), _) if !tree.is_for(&settings.rule, settings.memory) => {
                self.use_tree()
            }
            (Cells::Tiles(_), Engine::HashLife) => self.use_tree(),
            // A tree holds what repeats only once, so it may fit where tiles do not.
            (Cells::Tiles(tiles), Engine::Auto)
                if tiles.working_bytes() > limit && !tiles.is_chaotic() =>
            {
                self.use_tree()
            }
            (Cells::Tiles(tiles), Engine::Auto)
                if (history.age.saturating_add(ahead) >= LONG_JOURNEY
                    || tiles.len() > MOST_TILES / 4)
                    && history.age >= history.next_look =>
            {
                history.next_look = history.age.saturating_add(BETWEEN_ENGINE_CHOICES);
                // A machine may look like chaos, but it neither cools nor spreads. A young soup stays
                // busy all over, and shows only by its population that it is cooling.
                let (busy, population) = (tiles.busy(), tiles.population());
                let is_steady = history.busy.abs_diff(busy) < history.busy / 8
                    && population >= history.population - history.population / 8;
                (history.busy, history.population) = (busy, population);
                if is_steady || !tiles.is_chaotic() {
                    self.use_tree();
                }
            }
            _ => {}
        }
    }
}

/// How a state was reached. It guides the choice of engine, and is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct History {
    age: u64,
    next_look: u64,
    /// How many tiles were busy at the last look.
    busy: usize,
    /// How many cells there were then.
    population: u64,
    work: u64,
    pace: Pace,
}

impl PartialEq for History {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use ghostline_core::World;

    use super::*;
    use crate::area::Area;
    use crate::soup::Soup;

    #[test]
    fn a_soup_stays_on_tiles_until_it_has_cooled() {
        let mut life = Life::plane();
        life.cells.sow(&Area::new(0, 0, 768, 768), Soup::new(0.5, 1)).unwrap();
        life.advance(2000);
        assert!(matches!(life.cells, Cells::Tiles(_)));
        life.advance(6000);
        assert!(matches!(life.cells, Cells::Tree(_)));
    }
}
