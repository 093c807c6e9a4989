//! The cells of any grid, in whichever form is being used to step them.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::area::{Area, Coordinate, Run};
use crate::plane::tile::{self, Visit};
use crate::plane::{Kernel, Outline, Tiles, Tree};
use crate::settings::Settings;
use crate::torus::Torus;
use crate::{LifeError, soup::Soup};

/// As many as the largest torus would fill.
pub const MOST_TILES: usize = 1 << 22;

/// Which form they are in takes no part in equality.
#[derive(Clone, Debug)]
pub enum Cells {
    /// A plain rule of two states on a plain torus, and nothing else.
    Torus(Torus),
    Tiles(Arc<Tiles>),
    /// Only on the unbounded plane.
    Tree(Tree),
}

/// Gives its runs to a painter, in any order.
pub type Source<'source> = &'source mut dyn FnMut(&mut dyn FnMut(Run)) -> Result<(), LifeError>;

impl Cells {
    pub fn empty(settings: &Settings) -> Self {
        match settings.grid.as_torus().filter(|_| settings.rule.is_plain()) {
            Some(size) => Self::Torus(Torus::new(size)),
            None => Self::Tiles(Tiles::new(tile::layers_for(settings.rule.states)).into()),
        }
    }

    /// Visits the runs within `area` in reading order, until `visit` has had enough.
    pub fn try_runs(&self, area: &Area, visit: Visit<'_>) {
        let _ = match self {
            Self::Torus(torus) => torus.runs(area, visit),
            Self::Tiles(tiles) => tiles.runs(area, visit),
            Self::Tree(tree) => tree.runs(area, visit),
        };
    }

    pub fn runs(&self, area: &Area, mut visit: impl FnMut(Run)) {
        self.try_runs(area, &mut |run| {
            visit(run);
            ControlFlow::Continue(())
        });
    }

    pub fn all_runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        self.runs(&Area::EVERYWHERE, |run| runs.push(run));
        runs
    }

    /// The cell must be on the grid, here and below.
    pub fn state(&self, x: Coordinate, y: Coordinate) -> u8 {
        match self {
            Self::Torus(torus) => {
                let (row, column) = torus.place(x, y);
                torus.get(row, column).into()
            }
            Self::Tiles(tiles) => tiles.state(x, y),
            Self::Tree(_) => {
                let mut state = 0;
                self.runs(&Area::new(x, y, 1, 1), |run| state = run.state);
                state
            }
        }
    }

    pub fn set(&mut self, x: Coordinate, y: Coordinate, state: u8) {
        match self {
            Self::Torus(torus) => {
                let (row, column) = torus.place(x, y);
                torus.set(row, column, state == 1);
            }
            _ if state == 0 => self.clear(&Area::new(x, y, 1, 1)),
            Self::Tiles(tiles) => Arc::make_mut(tiles).paint(Run::cell(x, y, state)),
            Self::Tree(tree) => {
                let mut cell = Tiles::new(tree.layers());
                cell.paint(Run::cell(x, y, state));
                tree.add(&cell);
            }
        }
    }

    /// After an error it holds only some of the runs.
    pub fn paint(&mut self, source: Source<'_>) -> Result<(), LifeError> {
        match self {
            Self::Torus(torus) => {
                let mut painter = torus.painter();
                source(&mut |run| painter.paint(run))
            }
            Self::Tiles(tiles) => paint_tiles(Arc::make_mut(tiles), source),
            Self::Tree(tree) => {
                let mut tiles = Tiles::new(tree.layers());
                paint_tiles(&mut tiles, source).map(|()| tree.add(&tiles))
            }
        }
    }

    pub fn clear(&mut self, area: &Area) {
        match self {
            Self::Torus(torus) => torus.refill(area, None),
            Self::Tiles(tiles) => Arc::make_mut(tiles).clear(area),
            Self::Tree(tree) => tree.clear(area),
        }
    }

    /// Replaces `area`, which must be within the limits of a [`Size`](crate::Size), with a soup.
    pub fn sow(&mut self, area: &Area, mut soup: Soup) -> Result<(), LifeError> {
        if let Self::Torus(torus) = self {
            torus.refill(area, Some(soup));
            return Ok(());
        }
        self.clear(area);
        self.paint(&mut |paint| {
            soup.runs(area, paint);
            Ok(())
        })
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Torus(torus) => torus.is_empty(),
            Self::Tiles(tiles) => tiles.len() == 0,
            Self::Tree(tree) => tree.is_empty(),
        }
    }

    /// How many are not in state 0.
    pub fn count(&self) -> BigUint {
        match self {
            Self::Torus(torus) => torus.population().into(),
            Self::Tiles(tiles) => tiles.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn saturating_count(&self) -> u128 {
        self.count().try_into().unwrap_or(u128::MAX)
    }

    pub fn bounds(&self) -> Option<Area> {
        match self {
            Self::Torus(torus) => torus.bounds(),
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// Whether they are flat already, or would take no more than `most` tiles.
    pub fn fits(&self, most: usize) -> bool {
        let Self::Tree(tree) = self else { return true };
        let most = most.min(MOST_TILES / tree.layers());
        tree.count_tiles(most + 1) <= most
    }

    /// `None` unless they [`fit`](Self::fits).
    pub fn to_tiles(&self, most: usize) -> Option<Arc<Tiles>> {
        match self {
            Self::Tiles(tiles) => Some(tiles.clone()),
            Self::Torus(_) => {
                let mut tiles = Tiles::new(1);
                self.runs(&Area::EVERYWHERE, |run| tiles.paint(run));
                Some(tiles.into())
            }
            Self::Tree(_) => self.fits(most).then(|| self.tiles_in(&Area::EVERYWHERE)),
        }
    }

    /// Tiles that have all that lies in `area`, and perhaps more.
    pub fn tiles_in(&self, area: &Area) -> Arc<Tiles> {
        let Self::Tree(tree) = self else {
            return self.to_tiles(MOST_TILES).expect("flat cells fit");
        };
        let mut tiles = Tiles::new(tree.layers());
        tree.for_each_tile(area, &mut |key, cells| {
            tiles.change(key, |tile| tile.copy_from_slice(cells))
        });
        tiles.into()
    }

    /// With each tile that has cells changed into one for other `settings`. A tree stays one, however vast.
    pub fn mapped(&self, settings: &Settings, change: tile::Change<'_>) -> Self {
        let layers = tile::layers_for(settings.rule.states);
        if let Self::Tree(tree) = self {
            return Self::Tree(new_tree(&tree.outline().mapped(layers, change), settings, false));
        }
        let mut tiles = Tiles::new(layers);
        for (key, old) in self.tiles_in(&Area::EVERYWHERE).iter() {
            tiles.change(key, |new| change(old, new));
        }
        Self::Tiles(tiles.into())
    }

    /// A tree in a new store.
    pub fn to_tree(&self, settings: &Settings, background: bool) -> Tree {
        let outline = match self {
            Self::Tree(tree) => tree.outline(),
            _ => Outline::empty(),
        };
        let mut tree = new_tree(&outline, settings, background);
        if !matches!(self, Self::Tree(_))
            && let Some(tiles) = self.to_tiles(MOST_TILES)
        {
            tree.add(&tiles);
        }
        tree
    }
}

pub fn new_tree(outline: &Outline, settings: &Settings, background: bool) -> Tree {
    Tree::new(outline, Kernel::new(&settings.rule), background, settings.memory)
}

fn paint_tiles(tiles: &mut Tiles, source: Source<'_>) -> Result<(), LifeError> {
    let (most, mut fits) = (MOST_TILES / tiles.layers(), true);
    source(&mut |run| {
        fits &= tiles.len() as Coordinate + (run.length >> tile::LEVEL) <= most as Coordinate;
        if fits {
            tiles.paint(run);
        }
    })?;
    if fits { Ok(()) } else { Err(LifeError::TooLarge) }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Torus(one), Self::Torus(other)) => one == other,
            (Self::Tiles(one), Self::Tiles(other)) => one == other,
            (Self::Tree(one), Self::Tree(other)) => one == other,
            (Self::Tiles(tiles), tree) | (tree, Self::Tiles(tiles)) => {
                tree.to_tiles(tiles.len()).is_some_and(|own| own == *tiles)
            }
            _ => false,
        }
    }
}
