//! Steps a map of tiles under a rule of any range.
//!
//! A tile would be far too small a piece of work, with up to 500 cells to read on each side of it. So the
//! plane is cut into bands that are several ranges high, and within a band all that lies close together
//! makes one rectangle.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::range_sums::{Counter, Window};
use super::tile::{self, BLANK, Key, ORIGIN, SIDE, Square};
use super::tiles::Tiles;
use crate::area::{Area, Coordinate};
use crate::grid::Grid;
use crate::rule::range::RangeRule;

/// A band is at least this many ranges high, which keeps the share of the rows that are read twice down.
const RANGES_IN_A_BAND: Coordinate = 16;
const LOWEST_BAND: Coordinate = 128;
/// A rectangle is cut after so many cells, or at this many ranges if that is more, so that its sums stay in the cache.
const WIDEST: Coordinate = 2048;
const RANGES_ACROSS: Coordinate = 16;

struct Sweep<'rule> {
    rule: &'rule RangeRule,
    grid: Area,
    /// The ways in which the grid is moved to lie beside itself. On a torus there are up to nine.
    laps: Vec<(Coordinate, Coordinate)>,
    window: Window,
    counter: Counter,
}

impl Tiles {
    /// Returns how many tiles it worked out. A side of the `grid` must be at least the range, or have no end.
    pub fn advance_in_range(
        &mut self,
        level: Level,
        (rule, states): (&RangeRule, u16),
        grid: &Grid,
        generations: u64,
    ) -> u64 {
        let (window, counter) = (Window::default(), Counter::new());
        let mut sweep = Sweep { rule, grid: grid.area(), laps: grid.laps(), window, counter };
        let (mut keys, mut lives, mut work) = (Vec::new(), Vec::new(), 0);
        self.wakes = Default::default();
        for _ in 0..generations {
            for rectangle in sweep.rectangles(self) {
                let (first, last) = corners(&rectangle);
                let start = keys.len();
                for row in first.row..=last.row {
                    keys.extend((first.column..=last.column).map(|column| Key { row, column }));
                }
                lives.resize(keys.len(), BLANK);
                sweep.fill_window(self, &rectangle);
                let first_row = (rectangle.y.start - first.area().y.start) as usize;
                sweep.counter.step(level, rule, &sweep.window, &mut lives[start..], first_row);
            }
            work += keys.len() as u64;
            let mut has_changed = false;
            for (key, lives) in keys.drain(..).zip(&mut lives) {
                if *grid != Grid::PLANE {
                    let columns = key.part_in(&sweep.grid).1;
                    lives.iter_mut().for_each(|row| *row &= columns);
                }
                if !tile::is_empty(std::slice::from_ref(lives)) || self.find(key).is_some() {
                    self.change_quietly(key, |tile| has_changed |= follow(tile, lives, states));
                }
            }
            lives.clear();
            if !has_changed {
                break;
            }
        }
        work
    }
}

fn corners(Area { x, y }: &Area) -> (Key, Key) {
    (Key::of(x.start, y.start), Key::of(x.end - 1, y.end - 1))
}

impl Sweep<'_> {
    /// They hold every cell that is not dead or may be born, are whole tiles wide, and share no tile.
    fn rectangles(&self, tiles: &Tiles) -> Vec<Area> {
        let (range, side) = (Coordinate::from(self.rule.range), SIDE as Coordinate);
        let extent = |(key, tile): (Key, _)| {
            tile::extent(tile).moved(key.area().x.start, key.area().y.start)
        };
        let extents: Vec<Area> = tiles.iter().map(extent).collect();
        let Some(bounds) = extents.iter().cloned().reduce(Area::union) else { return Vec::new() };
        let is_alone = self.laps.len() == 1 || self.grid.covers(&bounds.grown(range));
        let room = if is_alone {
            bounds.grown(self.rule.spread.into()).overlap(&self.grid)
        } else {
            self.grid.clone()
        };
        // Bands begin with the pattern, so that a small one is never cut in two.
        let top = Key::of(0, bounds.y.start - range).area().y.start;
        let band_level = (RANGES_IN_A_BAND * range).max(LOWEST_BAND).ilog2();
        let mut bands: BTreeMap<Coordinate, Vec<Area>> = BTreeMap::new();
        for seen in extents.iter().map(|extent| extent.grown(range)) {
            let laps =
                if is_alone || self.grid.covers(&seen) { &self.laps[..1] } else { &self.laps };
            for &(across, down) in laps {
                let near = seen.moved(across, down).overlap(&room);
                if near.is_empty() {
                    continue;
                }
                for band in
                    (near.y.start - top) >> band_level..=(near.y.end - 1 - top) >> band_level
                {
                    let rows = top + (band << band_level)..top + ((band + 1) << band_level);
                    let y = rows.start.max(near.y.start)..rows.end.min(near.y.end);
                    let x = near.x.start & !(side - 1)..(near.x.end + side - 1) & !(side - 1);
                    bands.entry(band).or_default().push(Area { x, y });
                }
            }
        }
        const { assert!(ORIGIN.0 == 0) };
        let (widest, mut rectangles) =
            ((RANGES_ACROSS * range).max(WIDEST) & !(side - 1), Vec::new());
        for mut areas in bands.into_values() {
            areas.sort_unstable_by_key(|area| area.x.start);
            // A gap that is narrower than the margins is quicker to count than to leave out.
            areas.dedup_by(|next, kept| {
                let joins = next.x.start <= kept.x.end + 2 * range;
                if joins {
                    *kept = kept.clone().union(next.clone());
                }
                joins
            });
            for Area { x, y } in areas {
                let starts = x.clone().step_by(widest as usize);
                rectangles.extend(
                    starts.map(|left| Area { x: left..x.end.min(left + widest), y: y.clone() }),
                );
            }
        }
        rectangles
    }

    fn fill_window(&mut self, tiles: &Tiles, rectangle: &Area) {
        let (range, window) = (Coordinate::from(self.rule.range), &mut self.window);
        window.margin = (self.rule.range as usize + 2).div_ceil(SIDE);
        window.width = rectangle.width() as usize / SIDE + 2 * window.margin;
        let margin = (window.margin * SIDE) as Coordinate;
        let area = Area {
            x: rectangle.x.start - margin..rectangle.x.end + margin,
            y: rectangle.y.start - range - 1..rectangle.y.end + range,
        };
        window.words.clear();
        window.words.resize(window.width * area.height() as usize, 0);
        for &(across, down) in &self.laps {
            let seen = area.moved(-across, -down);
            for (key, tile) in tiles.within(&seen.overlap(&self.grid)) {
                let (place, (rows, columns)) = (key.area(), key.part_in(&seen));
                let (left, top) = (place.x.start - seen.x.start, place.y.start - seen.y.start);
                let (word, shift) = ((left >> tile::LEVEL) as isize, left as u32 % SIDE as u32);
                for row in rows {
                    let cells = u64::from(tile[0][row] & columns) << shift;
                    let first = (top as isize + row as isize) * window.width as isize + word;
                    // A half that lies outside the window has no cells left in it.
                    for (index, half) in
                        [(first, cells as u32), (first + 1, (cells >> SIDE) as u32)]
                    {
                        if let Some(own) = window.words.get_mut(index as usize) {
                            *own |= half;
                        }
                    }
                }
            }
        }
    }
}

/// Moves `tile` on to where the rule has its `lives`, and says whether that changes it. A live cell that
/// does not survive begins to age, and none is born where one is ageing.
fn follow(tile: &mut [Square], lives: &Square, states: u16) -> bool {
    let [alive, ages @ ..] = tile else { return false };
    let (before, mut dying, mut is_oldest) = (*alive, BLANK, [u32::MAX; SIDE]);
    for (digit, age) in ages.iter().enumerate() {
        let wanted = u32::from((states - 2) >> digit & 1).wrapping_neg();
        for row in 0..SIDE {
            dying[row] |= age[row];
            is_oldest[row] &= !(age[row] ^ wanted);
        }
    }
    *alive = std::array::from_fn(|row| lives[row] & !dying[row]);
    let mut carry: Square = std::array::from_fn(|row| dying[row] | before[row] & !alive[row]);
    for age in ages {
        for row in 0..SIDE {
            (age[row], carry[row]) =
                ((age[row] ^ carry[row]) & !is_oldest[row], age[row] & carry[row]);
        }
    }
    (0..SIDE).fold(0, |any, row| any | dying[row] | (alive[row] ^ before[row])) != 0
}
