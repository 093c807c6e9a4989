//! The period of each cell of the oscillator that a world becomes.

use ghostline_core::{Budget, Picture, Verdict, World};

use crate::area::{Area, Coordinate};
use crate::fate::identify::Portrait;
use crate::{Life, draw, grid::Grid};

const MOST_CELLS: Coordinate = 1 << 24;

/// Why the cells have no periods.
#[derive(Debug, thiserror::Error)]
pub enum PeriodsError {
    #[error(
        "only an oscillator on the unbounded plane, in a rule with no B0, has a period for each cell"
    )]
    NoOscillator,
    #[error("the oscillator is too large, for its period, to follow each of its cells")]
    TooLarge,
}

pub struct CellPeriods {
    /// All the cells that ever live.
    pub area: Area,
    /// Row by row, with 0 for a cell that never lives.
    pub periods: Vec<u32>,
}

impl Life {
    pub(crate) fn cell_periods(&self) -> Result<CellPeriods, PeriodsError> {
        let may_be_one = self.settings.grid == Grid::PLANE && !self.rule().fills_the_void();
        let live = if self.rule().marks().is_some() { &self.without_marks() } else { self };
        let fate = may_be_one.then(|| live.fate(&Budget::default()));
        let fate = fate
            .filter(|it| matches!(it.verdict, Verdict::Steady | Verdict::Cycle))
            .ok_or(PeriodsError::NoOscillator)?;
        let portrait =
            fate.period.and_then(|period| Portrait::of(&fate.state, period, (0, 0), || true));
        let Portrait { origin, cell_periods, .. } = portrait.ok_or(PeriodsError::TooLarge)?;
        let place =
            |(x, y): (i32, i32)| (origin.0 + Coordinate::from(x), origin.1 + Coordinate::from(y));
        let cells = cell_periods.iter().map(|it| place(it.0)).map(|(x, y)| Area::new(x, y, 1, 1));
        let area = cells
            .reduce(Area::union)
            .filter(|it| it.width() * it.height() <= MOST_CELLS)
            .ok_or(PeriodsError::TooLarge)?;
        let mut periods = vec![0; (area.width() * area.height()) as usize];
        for (cell, period) in cell_periods {
            let (x, y) = place(cell);
            periods[((y - area.y.start) * area.width() + x - area.x.start) as usize] =
                period as u32;
        }
        Ok(CellPeriods { area, periods })
    }

    pub(crate) fn picture_of_periods(&self) -> Result<Picture, PeriodsError> {
        self.cell_periods()
            .map(|CellPeriods { area, periods }| draw::periods::picture(self, &area, &periods))
    }
}
