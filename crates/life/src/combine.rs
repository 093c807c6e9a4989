//! Whole patterns moved, turned and put together.

use ghostline_core::{Input, Placement, World};

use crate::area::{Area, Coordinate, FARTHEST, Run};
use crate::fate::names::least_shape;
use crate::settings::Settings;
use crate::{Life, LifeError, draw, grid::Grid};

/// Patterns are combined cell by cell.
const MOST_CELLS: u128 = 1 << 24;
/// An input's coordinates are floats, which count halves exactly up to here.
const FARTHEST_PLACE: Coordinate = 1 << 50;

/// Why patterns could not be moved, turned or put together.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CombineError {
    /// The first is no multiple of the second, which is the smallest turn of the grid.
    #[error("a pattern cannot be turned by {0} degrees; expected a multiple of {1}")]
    Angle(i64, i64),
    /// A pattern has too many cells, or would lie too far out.
    #[error(
        "this is past the limit of {MOST_CELLS} cells, within 2^50 of the origin, for patterns that are combined"
    )]
    TooLarge,
    /// Under B0, one has a live background and the other a dead one.
    #[error("one pattern lies on a live background and the other on a dead one")]
    Background,
    /// The result does not suit the grid or the rule.
    #[error(transparent)]
    Life(#[from] LifeError),
}

impl Life {
    /// The same pattern, so many cells further `across` to the right and `down`.
    ///
    /// ```
    /// # use ghostline_core::{Budget, Verdict, World};
    /// # use ghostline_life::Life;
    /// let glider = Life::plane().with_rle("bo$2bo$3o!")?;
    /// let pair = glider.united(&glider.turned(180)?.shifted(10, 10)?)?;
    /// assert_eq!(pair.population(), 10);
    /// assert_ne!(pair.fate(&Budget::default()).transient(), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shifted(&self, across: i64, down: i64) -> Result<Self, CombineError> {
        self.with_only(self.single_cells()?.map(|cell| cell.moved(across.into(), down.into())))
    }

    /// Turned clockwise by a multiple of 90 `degrees`, or of 60 on hexagons. The top left corner of its bounds stays where it is.
    pub fn turned(&self, degrees: i64) -> Result<Self, CombineError> {
        let least = if self.rule().is_hexagonal() { 60 } else { 90 };
        if degrees % least != 0 {
            return Err(CombineError::Angle(degrees, least));
        }
        let turns = 0..degrees.rem_euclid(360) / least;
        self.image(turns.fold(draw::lattice(self).placement(), |placement, _| placement.turned(1)))
    }

    /// With left and right exchanged. The top left corner of its bounds stays where it is.
    pub fn flipped(&self) -> Result<Self, CombineError> {
        self.image(draw::lattice(self).placement().flipped())
    }

    /// With the cells of `other` added, each in the same place. The rule and the grid are this world's.
    pub fn united(&self, other: &Self) -> Result<Self, CombineError> {
        if self.background != other.background {
            return Err(CombineError::Background);
        }
        let mut united = self.clone();
        let restated =
            |cell: Run| Run { state: self.rule().state_from(other.rule(), cell.state), ..cell };
        let cells = other.single_cells()?.map(restated).filter(|cell| cell.state != 0);
        united.add(cells).map(|()| united)
    }

    /// The cells of `pattern` alone on the plane under this world's rule, with the top left corner of their bounds at the origin.
    #[doc(hidden)]
    pub fn as_part(&self, pattern: &Self) -> Result<Self, CombineError> {
        let mut plane = Self::empty(Settings { grid: Grid::PLANE, ..self.settings.clone() });
        plane.background = pattern.background;
        let bounds = pattern.cells.bounds().unwrap_or_default();
        plane.with_only(
            plane
                .united(pattern)?
                .single_cells()?
                .map(|cell| cell.moved(-bounds.x.start, -bounds.y.start)),
        )
    }

    /// The input that makes this world the [`united`](Self::united) one, given a `part` under its own rule.
    #[doc(hidden)]
    pub fn input_adding(&self, part: &Self) -> Result<Input, CombineError> {
        self.united(part)?;
        let bounds = part.cells.bounds().unwrap_or_default();
        let reach =
            Area::new(-FARTHEST_PLACE, -FARTHEST_PLACE, 2 * FARTHEST_PLACE, 2 * FARTHEST_PLACE);
        let text = part
            .clip(bounds.rect())
            .filter(|_| reach.covers(&bounds))
            .ok_or(CombineError::TooLarge)?;
        Ok(Input::Paste(text, Placement::default().at(bounds.rect().center())))
    }

    /// When this world and some other `parts` first run otherwise together than apart, if they do `within` so many steps.
    /// Gives the step before that and its shape, which is the same however the meeting is turned or however early it began.
    #[doc(hidden)]
    pub fn meeting(&self, parts: &[Self], within: u64) -> Option<(u64, Option<String>)> {
        let union = |parts: &[Self]| {
            parts[1..].iter().try_fold(parts[0].clone(), |all, part| all.united(part)).ok()
        };
        let mut parts = [std::slice::from_ref(self), parts].concat();
        let mut whole = union(&parts)?;
        for step in 0..within {
            let before = whole.clone();
            whole.step();
            parts.iter_mut().for_each(Self::step);
            if union(&parts)?.cells != whole.cells {
                return Some((step, least_shape([&*before.cells.all_runs()], self.rule())));
            }
        }
        None
    }

    fn image(&self, placement: Placement) -> Result<Self, CombineError> {
        let turned = |cell: Run| {
            let (x, y) = placement.image_of((cell.x, cell.y));
            Run { x, y, ..cell }
        };
        let former = self.cells.bounds().unwrap_or_default();
        let new = Area::around(self.single_cells()?.map(turned));
        let (across, down) = (former.x.start - new.x.start, former.y.start - new.y.start);
        self.with_only(self.single_cells()?.map(|cell| turned(cell).moved(across, down)))
    }

    fn single_cells(&self) -> Result<impl Iterator<Item = Run> + use<>, CombineError> {
        if self.cells.saturating_count() > MOST_CELLS {
            return Err(CombineError::TooLarge);
        }
        let runs = self.cells.all_runs().into_iter();
        Ok(runs.flat_map(Run::cells))
    }

    fn with_only(&self, cells: impl Iterator<Item = Run>) -> Result<Self, CombineError> {
        let mut life = Self {
            notes: self.notes.clone(),
            background: self.background,
            ..Self::empty(self.settings.clone())
        };
        life.add(cells).map(|()| life)
    }

    /// A cell may come round the edge of a torus, but not leave any other grid.
    fn add(&mut self, mut cells: impl Iterator<Item = Run>) -> Result<(), CombineError> {
        let (grid, (left, top)) = (self.settings.grid, self.settings.grid.corner());
        let reach =
            Area::new(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST).overlap(&grid.area());
        let place = |x, y| {
            if grid.as_torus().is_some() {
                grid.source((x, y))
            } else {
                reach.holds(x, y).then_some((x, y))
            }
        };
        Ok(self.cells.paint(&mut |paint| {
            cells.try_for_each(|cell| {
                let outside = || LifeError::Outside(cell.y - top, cell.x - left, grid.to_string());
                place(cell.x, cell.y).map(|(x, y)| paint(Run { x, y, ..cell })).ok_or_else(outside)
            })
        })?)
    }
}
