//! Patterns that come back to their own shape.

use std::ops::ControlFlow;

use ghostline_core::World;

use crate::Life;
use crate::area::{Area, Coordinate, Run};
use crate::settings::{Engine, Settings};

/// Across and down.
pub type Shift = (i64, i64);

/// The phases of an orbit hold no more runs than this in all.
const MOST_RUNS: usize = 1 << 20;
/// Moving patterns of more tiles than this are not compared.
const MOST_TILES: usize = 1 << 18;

/// A still life, an oscillator or a spaceship, in every phase.
#[derive(Debug)]
pub struct Orbit {
    pub phases: Vec<Vec<Run>>,
    pub shift: Shift,
    /// Whether the first phase lies on a live background.
    pub background: bool,
}

/// How far `later` lies from `earlier`, if it is the same in all else. Only a side with no edge
/// allows a shift.
pub fn shift_between(earlier: &Life, later: &Life) -> Option<Shift> {
    let [from, to] = [earlier, later].map(|life| life.cells.bounds().unwrap_or_default());
    let (across, down) = (to.x.start - from.x.start, to.y.start - from.y.start);
    let [has_width, has_height] = earlier.settings.grid.is_bounded();
    let is_possible = earlier.background == later.background
        && from.moved(across, down) == to
        && !(has_width && across != 0 || has_height && down != 0);
    let is_same = || match (across, down) {
        (0, 0) => earlier.cells == later.cells,
        _ if !earlier.cells.fits(MOST_TILES) => false,
        _ => {
            let mut expected = earlier.cells.all_runs().into_iter();
            let mut agrees = true;
            later.cells.try_runs(&Area::EVERYWHERE, &mut |run| {
                agrees = expected.next() == Some(run.moved(-across, -down));
                if agrees { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            agrees && expected.next().is_none()
        }
    };
    (is_possible && is_same()).then_some((across as i64, down as i64))
}

impl Orbit {
    /// `None` unless `life` comes back within `most` generations.
    pub fn of(life: &Life, most: u64) -> Option<Self> {
        life.cells.fits(MOST_TILES).then_some(())?;
        let (mut later, mut phases, mut runs) = (life.clone(), Vec::new(), 0);
        while runs <= MOST_RUNS && (phases.len() as u64) < most {
            phases.push(later.cells.all_runs());
            runs += phases[phases.len() - 1].len();
            later.step();
            later.outgrown.is_none().then_some(())?;
            if let Some(shift) = shift_between(life, &later) {
                return Some(Self { phases, shift, background: life.background });
            }
        }
        None
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// Its cells that many `generations` after its first phase, or before.
    pub fn at(&self, generations: Coordinate) -> impl Iterator<Item = Run> {
        let period = Coordinate::from(self.period());
        let (laps, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let (across, down) =
            (laps * Coordinate::from(self.shift.0), laps * Coordinate::from(self.shift.1));
        self.phases[phase as usize].iter().map(move |run| run.moved(across, down))
    }
}

/// In ascending order. Whatever repeats after `period` has one of them as its least period.
pub fn divisors(period: u64) -> impl Iterator<Item = u64> {
    (1..=period).filter(move |&it| period.is_multiple_of(it))
}

/// Just `runs`, under the rule and on the background of `like`.
pub fn alone(like: &Life, runs: impl IntoIterator<Item = Run>) -> Life {
    // As tiles they may need more than a small `memory` in which the whole did well as a tree.
    let memory = like.settings.memory.max(Settings::default().memory);
    let mut life = Life::empty(Settings { engine: Engine::Tiles, memory, ..like.settings.clone() });
    let mut runs = runs.into_iter();
    life.background = like.background;
    // They are part of a pattern that was within the limits.
    let _ = life.cells.paint(&mut |paint| {
        runs.by_ref().for_each(paint);
        Ok(())
    });
    life
}
