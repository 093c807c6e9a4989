use std::sync::Arc;

use ghostline_core::Point;

use crate::area::{Area, Coordinate, Run, cell_at};
use crate::cells::{Cells, MOST_TILES};
use crate::engine::{History, Outgrown};
use crate::format::Notes;
use crate::grid::Grid;
use crate::settings::{DENSITY, Settings};
use crate::{LifeError, PatternFormat, Rule, Size, Start, soup::Soup};

/// The side of a soup where the grid has no edge to give it one.
const SOUP_SIDE: Coordinate = 64;

/// A cellular automaton, on the unbounded plane or on a bounded grid.
///
/// Rows and columns count from the top left of a grid, and wrap around where its edges are joined.
/// On the plane they count from the origin, and may be negative.
///
/// ```
/// # use ghostline_core::{Budget, World};
/// # use ghostline_life::Life;
/// let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
/// assert_eq!(Life::torus(8, 8)?.with_cells(glider)?.fate(&Budget::default()).period, Some(32));
/// assert_eq!(Life::plane().with_cells(glider)?.fate(&Budget::default()).shift, Some((1, 1)));
/// # Ok::<(), ghostline_life::LifeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Life {
    pub(crate) settings: Settings,
    /// The cells that differ from the background. Their form suits `settings`.
    pub(crate) cells: Cells,
    /// Whether all of an infinite grid is alive, as under B0, apart from `cells`.
    pub(crate) background: bool,
    pub(crate) notes: Arc<Notes>,
    pub(crate) history: History,
    /// Set once stepping has been given up for want of memory.
    pub(crate) outgrown: Option<Outgrown>,
}

impl Life {
    /// The empty, unbounded plane with Conway's rule.
    pub fn plane() -> Self {
        Self::empty(Settings::default())
    }

    /// An empty torus with Conway's rule.
    pub fn torus(width: u64, height: u64) -> Result<Self, LifeError> {
        Ok(Self::empty(Settings {
            grid: Grid::torus(Size::new(width, height)?),
            ..Settings::default()
        }))
    }

    pub(crate) fn empty(settings: Settings) -> Self {
        let (cells, (notes, history)) = (Cells::empty(&settings), Default::default());
        Self { settings, cells, background: false, notes, history, outgrown: None }
    }

    /// The same cells under another rule. Dying cells in states that it lacks are dead.
    pub fn with_rule(self, rule: Rule) -> Result<Self, LifeError> {
        let mut settings = self.settings.clone();
        settings.set_rule(rule);
        self.with_settings(settings)
    }

    /// Brings these (row, column) pairs to life.
    pub fn with_cells(
        mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, LifeError> {
        cells.into_iter().try_for_each(|(row, column)| self.set_state(row, column, 1))?;
        Ok(self)
    }

    /// Replaces all cells with a random soup, in which a share `density` of them are alive. Where the
    /// grid has no edges, it is 64 cells a side.
    pub fn with_soup(mut self, density: f64, seed: u64) -> Result<Self, LifeError> {
        self.settings.set_typed(DENSITY.name, &density.to_string(), Default::default())?;
        self.settings.seed = seed;
        self.sow_everywhere()?;
        Ok(self)
    }

    /// Replaces all cells with a pattern, placed as Golly places it. The pattern's own rule and grid,
    /// if it names them, take over. A text that says what format it is in is read as that.
    pub fn with_pattern(self, format: PatternFormat, text: &str) -> Result<Self, LifeError> {
        Ok(Start::read(format, text)?.open_with(self.settings, &[], &[])?.life)
    }

    /// Short for [`with_pattern`](Self::with_pattern) in RLE.
    pub fn with_rle(self, text: &str) -> Result<Self, LifeError> {
        self.with_pattern(PatternFormat::Rle, text)
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.settings.rule
    }

    /// Whether a cell is alive.
    pub fn cell(&self, row: i64, column: i64) -> bool {
        let state = self.state(row, column);
        state == 1 || (self.rule().marks().is_some() && state % 2 == 1)
    }

    /// A cell's state: 0 is dead, 1 is alive, and in a Generations rule the others are dying.
    /// In a History or a Super rule all odd states are alive, and a table gives them meanings of its own.
    pub fn state(&self, row: i64, column: i64) -> u8 {
        self.seen_at(row.into(), column.into())
            .map_or(0, |(x, y)| self.cells.state(x, y) ^ u8::from(self.background))
    }

    /// Makes a cell alive or dead. One that is off a bounded plane stays dead.
    pub fn set_cell(&mut self, row: i64, column: i64, alive: bool) {
        if let Some((x, y)) = self.seen_at(row.into(), column.into()) {
            self.cells.set(x, y, u8::from(alive != self.background));
        }
    }

    /// Gives a cell any `state` of the rule.
    #[doc(hidden)]
    pub fn set_state(&mut self, row: i64, column: i64, state: u8) -> Result<(), LifeError> {
        let (grid, (left, top)) = (self.settings.grid, self.settings.grid.corner());
        let (x, y) = (left + Coordinate::from(column), top + Coordinate::from(row));
        if !grid.area().holds(x, y) {
            return Err(LifeError::Outside(row.into(), column.into(), grid.to_string()));
        }
        if u16::from(state) >= self.settings.rule.states {
            return Err(LifeError::HigherState(state));
        }
        self.cells.set(x, y, state ^ u8::from(self.background));
        Ok(())
    }

    /// The middle of a cell, as inputs give points.
    #[doc(hidden)]
    pub fn point_of(&self, row: i64, column: i64) -> Point {
        let (left, top) = self.settings.grid.corner();
        let middle = |first: Coordinate, index: i64| (first + Coordinate::from(index)) as f64 + 0.5;
        Point::new(middle(left, column), middle(top, row))
    }

    /// Whether a point lies on the grid.
    #[doc(hidden)]
    pub fn holds(&self, point: Point) -> bool {
        self.settings.grid.area().holds(cell_at(point.x), cell_at(point.y))
    }

    /// A cell's eight neighbours as (row, column), in reading order. Across a joined edge some may be
    /// the same cell, which then counts more than once.
    pub fn neighbors(&self, row: i64, column: i64) -> [(i64, i64); 8] {
        let (left, top) = self.settings.grid.corner();
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)].map(
            |(down, right)| {
                let (row, column) =
                    (Coordinate::from(row) + down, Coordinate::from(column) + right);
                let (x, y) = self.seen_at(row, column).unwrap_or((left + column, top + row));
                ((y - top) as i64, (x - left) as i64)
            },
        )
    }

    /// How many cells are not dead. Marks do not count. It is `u128::MAX` for that many or more, as on a live background.
    pub fn population(&self) -> u128 {
        if self.background { u128::MAX } else { self.live().saturating_count() }
    }

    /// The cells that are not dead as (row, column), in reading order, as far as an `i64` reaches.
    /// On a live background they are the dead ones instead. They are all gathered first, so check the
    /// [`population`](Self::population) of a pattern that may be vast.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (left, top) = self.settings.grid.corner();
        let cells = move |run: Run| run.columns().map(move |x| (run.y - top, x - left));
        (self.live().all_runs().into_iter().flat_map(cells))
            .filter_map(|(row, column)| row.try_into().ok().zip(column.try_into().ok()))
    }

    /// The x, y, width and height of the [`live_cells`](Self::live_cells) and any marks, in Golly's coordinates,
    /// whose origin is the middle of the grid.
    pub fn bounds(&self) -> Option<[i128; 4]> {
        self.cells.bounds().map(|area| [area.x.start, area.y.start, area.width(), area.height()])
    }

    /// The number of columns, and every cell's state row by row: of the grid if it is finite, and
    /// otherwise of the [`bounds`](Self::bounds).
    pub fn grid(&self) -> Result<(usize, Vec<u8>), LifeError> {
        let grid = self.settings.grid;
        let area =
            if grid.is_finite() { grid.area() } else { self.cells.bounds().unwrap_or_default() };
        if area.is_empty() {
            return Ok((0, Vec::new()));
        }
        let [width, height] =
            [area.width(), area.height()].map(|it| it.try_into().unwrap_or(u64::MAX));
        let Size { width, height } = Size::new(width, height)?;
        let mut states = vec![u8::from(self.background); width * height];
        self.cells.runs(&area, |run| {
            let first = (run.y - area.y.start) as usize * width + (run.x - area.x.start) as usize;
            states[first..][..run.length as usize].fill(run.state ^ u8::from(self.background));
        });
        Ok((width, states))
    }

    /// The same cells in the same place, under other settings.
    pub(crate) fn with_settings(&self, settings: Settings) -> Result<Self, LifeError> {
        settings.check(self.background && !settings.grid.is_finite())?;
        let (old, rule) = (&self.settings, &settings.rule);
        let shape = |rule: &Rule| (rule.states, rule.marks(), rule.is_plain());
        if (old.grid, shape(&old.rule)) == (settings.grid, shape(rule)) {
            return Ok(Self { settings, outgrown: None, ..self.clone() });
        }
        self.repainted(settings)
    }

    /// Like [`with_settings`](Self::with_settings), and always cell by cell.
    pub(crate) fn repainted(&self, settings: Settings) -> Result<Self, LifeError> {
        let rule = settings.rule.clone();
        let mut moved = Self { notes: self.notes.clone(), ..Self::empty(settings) };
        let cells = Cells::Tiles(self.cells.to_tiles(MOST_TILES).ok_or(LifeError::TooLarge)?);
        moved.check_room(&cells.bounds().unwrap_or_default())?;
        moved.cells.paint(&mut |paint| {
            cells.runs(&Area::EVERYWHERE, |run| match rule.state_from(self.rule(), run.state) {
                0 => {}
                state => paint(Run { state, ..run }),
            });
            Ok(())
        })?;
        moved.set_background(self.background)?;
        Ok(moved)
    }

    /// Says whether a pattern in `bounds` lies over an edge, which only a plain torus allows.
    pub(crate) fn check_room(&self, bounds: &Area) -> Result<bool, LifeError> {
        let (grid, area) = (self.settings.grid, self.settings.grid.area());
        let (width, height, (left, top)) = (bounds.width(), bounds.height(), grid.corner());
        if width > area.width() || height > area.height() {
            return Err(LifeError::DoesNotFit { width, height, grid: grid.to_string() });
        }
        if area.covers(bounds) || matches!(self.cells, Cells::Torus(_)) {
            return Ok(!area.covers(bounds));
        }
        let far = |own: &std::ops::Range<Coordinate>, room: &std::ops::Range<Coordinate>| {
            if own.start < room.start { own.start } else { own.end - 1 }
        };
        Err(LifeError::Outside(
            far(&bounds.y, &area.y) - top,
            far(&bounds.x, &area.x) - left,
            grid.to_string(),
        ))
    }

    /// Takes the cells, which must be on a dead background, for the dead ones on a live one.
    pub(crate) fn set_background(&mut self, is_alive: bool) -> Result<(), LifeError> {
        self.settings.check(is_alive)?;
        if !(is_alive && self.settings.grid.is_finite()) {
            self.background = is_alive;
            return Ok(());
        }
        let holes = std::mem::replace(&mut self.cells, Cells::empty(&self.settings));
        let Area { x: columns, y: rows } = self.settings.grid.area();
        self.cells.paint(&mut |paint| {
            let (mut x, mut y) = (columns.start, rows.start);
            let mut fill_up_to = |hole: Run| {
                while (y, x) < (hole.y, hole.x) {
                    let end = if y < hole.y { columns.end } else { hole.x };
                    if end > x {
                        paint(Run { x, y, length: end - x, state: 1 });
                    }
                    (x, y) = if y < hole.y { (columns.start, y + 1) } else { (end, y) };
                }
                x = hole.columns().end;
            };
            holes.runs(&Area::EVERYWHERE, &mut fill_up_to);
            fill_up_to(Run::cell(columns.start, rows.end, 1));
            Ok(())
        })
    }

    /// Replaces `area` with the soup of the settings.
    pub(crate) fn sow(&mut self, area: &Area) -> Result<(), LifeError> {
        let area = area.overlap(&self.settings.grid.area());
        if area.is_empty() {
            return Ok(());
        }
        let [width, height] =
            [area.width(), area.height()].map(|side| side.try_into().unwrap_or(u64::MAX));
        Size::new(width, height)?;
        self.cells.sow(&area, Soup::new(self.settings.density, self.settings.seed))
    }

    pub(crate) fn sow_everywhere(&mut self) -> Result<(), LifeError> {
        let (mut area, half) = (self.settings.grid.area(), SOUP_SIDE / 2);
        for (span, is_bounded) in
            [&mut area.x, &mut area.y].into_iter().zip(self.settings.grid.is_bounded())
        {
            if !is_bounded {
                *span = -half..half;
            }
        }
        self.clear();
        self.sow(&area)
    }

    pub(crate) fn clear(&mut self) {
        (self.cells, self.background) = (Cells::empty(&self.settings), false);
    }

    fn seen_at(&self, row: Coordinate, column: Coordinate) -> Option<(Coordinate, Coordinate)> {
        let (left, top) = self.settings.grid.corner();
        self.settings.grid.source((left + column, top + row))
    }
}
