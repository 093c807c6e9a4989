//! The cells of a plane as a map of the tiles that hold any.

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use foldhash::HashMap;

use super::sweep::Wakes;
use super::tile::{self, BLANK, EMPTY, Key, ORIGIN, SIDE, Square, Visit};
use crate::area::{Area, Coordinate, Run};
use crate::vectors::Vectors;

/// No tile in it is empty, so equal cells are equal maps.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub(super) layers: usize,
    /// Where in `squares` each tile starts.
    pub(super) slots: HashMap<Key, usize>,
    pub(super) squares: Vec<Square>,
    /// Slots that are blank and unused.
    free: Vec<usize>,
    pub(super) wakes: Wakes,
}

impl Tiles {
    pub fn new(layers: usize) -> Self {
        let (slots, wakes) = Default::default();
        Self { layers, slots, squares: Vec::new(), free: Vec::new(), wakes }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn layers(&self) -> usize {
        self.layers
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.squares[..]) + self.slots.capacity() * size_of::<(Key, usize)>()
    }

    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<&[Square]> {
        self.slots.get(&key).map(|&slot| &self.squares[slot..slot + self.layers])
    }

    #[inline(always)]
    pub fn tile(&self, key: Key) -> &[Square] {
        self.find(key).unwrap_or(&EMPTY[..self.layers])
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &[Square])> {
        self.slots.iter().map(|(&key, &slot)| (key, &self.squares[slot..slot + self.layers]))
    }

    /// The tiles that meet `area`, in no particular order.
    pub fn within(&self, area: &Area) -> Vec<(Key, &[Square])> {
        if area.is_empty() {
            return Vec::new();
        }
        let area = area.overlap(&Area::EVERYWHERE.grown(-64));
        let (first, last) =
            (Key::of(area.x.start, area.y.start), Key::of(area.x.end - 1, area.y.end - 1));
        let (rows, columns) = (first.row..=last.row, first.column..=last.column);
        let places = (first.row.abs_diff(last.row) + 1)
            .saturating_mul(first.column.abs_diff(last.column) + 1);
        if places < self.len() as u64 / 4 {
            let keys = rows.flat_map(|row| columns.clone().map(move |column| Key { row, column }));
            keys.filter_map(|key| Some((key, self.find(key)?))).collect()
        } else {
            self.iter()
                .filter(|(key, _)| rows.contains(&key.row) && columns.contains(&key.column))
                .collect()
        }
    }

    pub fn state(&self, x: Coordinate, y: Coordinate) -> u8 {
        let key = Key::of(x, y);
        let Area { x: columns, y: rows } = key.area();
        tile::state_at(self.tile(key), (y - rows.start) as usize, (x - columns.start) as usize)
    }

    pub fn population(&self) -> u64 {
        let mut population = 0;
        dispatch!(Vectors::best().level, _ => for tile in self.squares.chunks_exact(self.layers) {
            population += u64::from(tile::population(tile));
        });
        population
    }

    pub fn bounds(&self) -> Option<Area> {
        let mut bounds: Option<Area> = None;
        for (key, tile) in self.iter() {
            let place = key.area();
            if bounds.as_ref().is_none_or(|bounds| !bounds.covers(&place)) {
                let own = tile::extent(tile).moved(place.x.start, place.y.start);
                bounds = bounds.into_iter().chain([own]).reduce(Area::union);
            }
        }
        bounds
    }

    pub fn runs(&self, area: &Area, visit: Visit<'_>) -> ControlFlow<()> {
        let mut tiles = self.within(area);
        tiles.sort_unstable_by_key(|&(key, _)| key);
        (tiles.chunk_by(|(one, _), (other, _)| one.row == other.row))
            .try_for_each(|band| tile::band_runs(band, area, visit))
    }

    pub fn paint(&mut self, run: Run) {
        let (mut key, mut left) = (Key::of(run.x, run.y), run.length);
        let row = (run.y - ORIGIN.1) as usize % SIDE;
        let mut column = (run.x - ORIGIN.0) as usize % SIDE;
        while left > 0 {
            let width = left.min((SIDE - column) as Coordinate) as usize;
            self.wakes.stir(key);
            tile::paint(self.tile_mut(key), row, u32::MAX >> (SIDE - width) << column, run.state);
            (key, column, left) = (key.beside(1, 0), 0, left - width as Coordinate);
        }
    }

    pub fn clear(&mut self, area: &Area) {
        let keys: Vec<Key> = self.within(area).into_iter().map(|(key, _)| key).collect();
        for key in keys {
            let (rows, columns) = key.part_in(area);
            self.change(key, |tile| rows.for_each(|row| tile::paint(tile, row, columns, 0)));
        }
    }

    /// Exchanges the living and the dead of a two-state `area`.
    pub fn invert(&mut self, area: &Area) {
        let (first, last) =
            (Key::of(area.x.start, area.y.start), Key::of(area.x.end - 1, area.y.end - 1));
        for row in first.row..=last.row {
            for key in (first.column..=last.column).map(|column| Key { row, column }) {
                let (rows, columns) = key.part_in(area);
                self.change(key, |tile| tile[0][rows].iter_mut().for_each(|row| *row ^= columns));
            }
        }
    }

    pub fn change(&mut self, key: Key, change: impl FnOnce(&mut [Square])) {
        self.wakes.stir(key);
        self.change_quietly(key, change);
    }

    /// The caller sees to the waking.
    #[inline(always)]
    pub(super) fn change_quietly(&mut self, key: Key, change: impl FnOnce(&mut [Square])) {
        let tile = self.tile_mut(key);
        change(tile);
        if tile::is_empty(tile) {
            self.free.extend(self.slots.remove(&key));
        }
    }

    #[inline(always)]
    fn tile_mut(&mut self, key: Key) -> &mut [Square] {
        let slot = *self.slots.entry(key).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.squares.resize(self.squares.len() + self.layers, BLANK);
                self.squares.len() - self.layers
            })
        });
        &mut self.squares[slot..slot + self.layers]
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(key, tile)| other.find(key) == Some(tile))
    }
}
