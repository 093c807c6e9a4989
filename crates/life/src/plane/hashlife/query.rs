//! Reading and editing a tree, in time that depends on what is asked for and not on the population.

use std::ops::ControlFlow;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::store::{Id, Store};
use crate::area::{Area, Coordinate};
use crate::plane::tile::{self, EMPTY, Key, ORIGIN, Square, Visit};

/// The highest level whose population is sure to fit a `u128`.
const COUNTABLE: u8 = 63;

/// A node in its place.
#[derive(Clone, Copy)]
pub struct Placed {
    pub node: Id,
    pub level: u8,
    /// Its top left cell.
    pub x: Coordinate,
    pub y: Coordinate,
}

impl Placed {
    pub fn root(node: Id, level: u8) -> Self {
        let half = 1 << (level - 1);
        Self { node, level, x: ORIGIN.0 - half, y: ORIGIN.1 - half }
    }

    pub fn area(self) -> Area {
        Area::new(self.x, self.y, 1 << self.level, 1 << self.level)
    }

    pub fn key(self) -> Key {
        Key::of(self.x, self.y)
    }

    fn shows_in(self, area: &Area) -> bool {
        self.node != 0 && self.area().meets(area)
    }
}

impl Store {
    pub fn quarters(&self, Placed { node, level, x, y }: Placed) -> [Placed; 4] {
        let (children, level) = (self.children(node), level - 1);
        std::array::from_fn(|corner| Placed {
            node: children[corner],
            level,
            x: x + ((corner as Coordinate % 2) << level),
            y: y + ((corner as Coordinate / 2) << level),
        })
    }

    pub fn exact_population(&mut self, node: Id, level: u8) -> BigUint {
        if level <= COUNTABLE || node == 0 {
            return self.population(node, level).into();
        }
        self.children(node).map(|child| self.exact_population(child, level - 1)).iter().sum()
    }

    pub fn population(&mut self, node: Id, level: u8) -> u128 {
        if let Some(&known) = if node == 0 { Some(&0) } else { self.populations.get(&node) } {
            return known;
        }
        let population = if level == tile::LEVEL {
            tile::population(&self.tile(node)).into()
        } else {
            let parts = self.children(node).map(|child| self.population(child, level - 1));
            parts.into_iter().fold(0, u128::saturating_add)
        };
        self.populations.insert(node, population);
        population
    }

    /// How many of its tiles are not empty, or `most` if there are more.
    pub fn count_tiles(&self, node: Id, level: u8, most: usize) -> usize {
        match node {
            _ if node == 0 || most == 0 => 0,
            _ if level == tile::LEVEL => 1,
            _ => (self.children(node).into_iter())
                .fold(0, |count, child| count + self.count_tiles(child, level - 1, most - count)),
        }
    }

    pub fn bounds(&self, root: Placed) -> Option<Area> {
        let gap = |near| self.gap(root.node, root.level, near, &mut HashMap::default());
        let Area { x, y } = root.area();
        Some(Area {
            x: x.start + gap([0, 2])?..x.end - gap([1, 3])?,
            y: y.start + gap([0, 1])?..y.end - gap([2, 3])?,
        })
    }

    /// The empty lines along the side of a node on which its `near` children lie.
    fn gap(
        &self,
        node: Id,
        level: u8,
        near: [usize; 2],
        known: &mut HashMap<Id, Option<Coordinate>>,
    ) -> Option<Coordinate> {
        if let Some(&gap) = if node == 0 { Some(&None) } else { known.get(&node) } {
            return gap;
        }
        let gap = if level == tile::LEVEL {
            let Area { x, y } = tile::extent(&self.tile(node));
            Some(match near {
                [0, 2] => x.start,
                [0, 1] => y.start,
                [1, 3] => (1 << level) - x.end,
                _ => (1 << level) - y.end,
            })
        } else {
            let children = self.children(node);
            let mut least = |pair: [usize; 2]| {
                pair.into_iter()
                    .filter_map(|it| self.gap(children[it], level - 1, near, known))
                    .min()
            };
            least(near).or_else(|| Some(least(near.map(|it| 3 - it))? + (1 << (level - 1))))
        };
        known.insert(node, gap);
        gap
    }

    /// Visits the nodes of `level`, or the root if it is lower, that have cells and meet `area`.
    pub fn descend(
        &mut self,
        from: Placed,
        level: u8,
        area: &Area,
        visit: &mut dyn FnMut(&mut Self, Placed),
    ) {
        match from {
            _ if !from.shows_in(area) => {}
            _ if from.level <= level => visit(self, from),
            _ => {
                self.quarters(from).into_iter().for_each(|it| self.descend(it, level, area, visit))
            }
        }
    }

    /// `band` is nodes of one level side by side.
    pub fn runs(&self, band: &[Placed], area: &Area, visit: Visit<'_>) -> ControlFlow<()> {
        if band.first().is_none_or(|first| first.level == tile::LEVEL) {
            let cells: Vec<_> = band.iter().map(|leaf| self.tile(leaf.node)).collect();
            let tiles: Vec<_> =
                band.iter().zip(&cells).map(|(leaf, it)| (leaf.key(), &**it)).collect();
            return if tiles.is_empty() {
                ControlFlow::Continue(())
            } else {
                tile::band_runs(&tiles, area, visit)
            };
        }
        [[0, 1], [2, 3]].into_iter().try_for_each(|half| {
            let quarters = band.iter().flat_map(|&parent| half.map(|it| self.quarters(parent)[it]));
            self.runs(&quarters.filter(|it| it.shows_in(area)).collect::<Vec<_>>(), area, visit)
        })
    }

    /// `place` with nothing in `area`.
    pub fn without(&mut self, place: Placed, area: &Area) -> Id {
        if !place.shows_in(area) {
            place.node
        } else if area.covers(&place.area()) {
            0
        } else if place.level == tile::LEVEL {
            let (rows, columns) = place.key().part_in(area);
            self.changed(place.node, |tile| rows.for_each(|row| tile::paint(tile, row, columns, 0)))
        } else {
            let children = self.quarters(place).map(|quarter| self.without(quarter, area));
            self.join(children, place.level)
        }
    }

    /// `place` with the cells of `tiles`, which all lie in it, put over its own.
    pub fn with(&mut self, place: Placed, tiles: &[(Key, &[Square])]) -> Id {
        match tiles {
            [] => place.node,
            [(_, over), ..] if place.level == tile::LEVEL => self.changed(place.node, |tile| {
                let cells = tile::occupied(over);
                for (own, over) in tile.iter_mut().zip(*over) {
                    *own = std::array::from_fn(|row| own[row] & !cells[row] | over[row]);
                }
            }),
            _ => {
                let quarters = self.quarters(place);
                let (middle, mut shares) = (quarters[3].key(), [const { Vec::new() }; 4]);
                for &(key, tile) in tiles {
                    shares[2 * usize::from(key.row >= middle.row)
                        + usize::from(key.column >= middle.column)]
                    .push((key, tile));
                }
                let children = std::array::from_fn(|it| self.with(quarters[it], &shares[it]));
                self.join(children, place.level)
            }
        }
    }

    fn changed(&mut self, leaf: Id, change: impl FnOnce(&mut [Square])) -> Id {
        let mut scratch = EMPTY;
        let tile = &mut scratch[..self.layers];
        tile.copy_from_slice(&self.tile(leaf));
        change(tile);
        self.node_of(tile)
    }
}
