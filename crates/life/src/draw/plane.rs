//! The raster of tiles or a tree. Its bins are a power of two wide and lie as the tree's nodes do, so
//! a tree is drawn in time that depends on the pixels alone.

use ghostline_core::{Color, Ghost, Raster, View};

use super::{band, colors, shade, tint};
use crate::area::{Area, Coordinate, cell_at};
use crate::plane::tile::{self, Key, ORIGIN, Square};
use crate::{Life, cells::Cells};

/// Bounds the memory of a view of everything.
const MOST_BINS: Coordinate = 1 << 24;

/// Wider bins than 2 to this power show only their density, since their colours take a look at every cell.
const COARSEST_IN_COLOR: u8 = 3;

pub fn present(life: &Life, ink: Color, view: &View) -> Raster {
    let mut canvas = Canvas::new(life, life.cells.bounds().filter(|_| !life.background), view, 0);
    let rule = life.rule();
    let colors: Vec<_> =
        (1..rule.states).map(|it| colors::of_state(rule, it as u8, ink, &view.palette)).collect();
    match canvas.level {
        1.. if rule.marks().is_some() => {
            canvas.paint_beneath(&life.live(), false, &colors[..1]);
            canvas.paint_beneath(&life.cells, false, &colors[1..]);
        }
        1..=COARSEST_IN_COLOR if colors::has_own(rule) => canvas.paint_means(&life.cells, &colors),
        1.. if colors::has_own(rule) => {
            canvas.paint_beneath(&life.cells, false, &[view.palette.ink])
        }
        _ => canvas.paint_beneath(&life.cells, life.background, &colors),
    }
    canvas.raster()
}

/// A ghost on a live background would hide all that came after it, and is left out.
pub fn ghosts(life: &Life, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Raster {
    let mut ghosts: Vec<_> = ghosts.filter(|(_, state)| !state.background).collect();
    // The last of each band stands for it, unless it is too near to lie outside the present's own bins.
    ghosts.reverse();
    ghosts.dedup_by(|(one, _), (other, _)| {
        band(one, view).is_some() && band(one, view) == band(other, view)
    });
    ghosts.retain(|(ghost, _)| ghost.ahead as f64 * view.scale >= 1.0);
    let bounds = ghosts.iter().filter_map(|(_, state)| state.cells.bounds()).reduce(Area::union);
    let mut canvas =
        Canvas::new(life, Some(bounds.unwrap_or_default()), view, (view.scale < 1.0).into());
    for (ghost, state) in ghosts.iter().rev() {
        canvas.paint_beneath(&state.cells, false, &[tint(*ghost, view)]);
    }
    canvas.raster()
}

pub struct Canvas {
    /// On whole bins.
    pub area: Area,
    /// A bin is 2 to this power wide.
    pub level: u8,
    columns: usize,
    colors: Vec<Color>,
}

impl Canvas {
    /// Covers what is visible of the grid, and of `bounds` if there are any.
    pub fn new(life: &Life, bounds: Option<Area>, view: &View, coarseness: u8) -> Self {
        let [left, top, right, bottom] =
            [view.area.min.x, view.area.min.y, view.area.max.x.ceil(), view.area.max.y.ceil()]
                .map(cell_at);
        let visible = Area { x: left..right, y: top..bottom }.overlap(&life.settings.grid.area());
        let visible = bounds.map_or(visible.clone(), |bounds| bounds.overlap(&visible));
        let finest =
            ((0.75 / view.scale).ceil() as u128).clamp(1, 1 << 68).next_power_of_two().ilog2()
                as u8;
        let mut level = finest + coarseness;
        loop {
            let bins = |span: &std::ops::Range<Coordinate>, origin: Coordinate| {
                let first = (span.start - origin) >> level;
                first..if visible.is_empty() {
                    first
                } else {
                    ((span.end - 1 - origin) >> level) + 1
                }
            };
            let bins = Area { x: bins(&visible.x, ORIGIN.0), y: bins(&visible.y, ORIGIN.1) };
            if bins.width().saturating_mul(bins.height()) <= MOST_BINS {
                let area = Area::new(
                    bins.x.start << level,
                    bins.y.start << level,
                    bins.width() << level,
                    bins.height() << level,
                );
                let colors = vec![Color::CLEAR; (bins.width() * bins.height()) as usize];
                return Self {
                    area: area.moved(ORIGIN.0, ORIGIN.1),
                    level,
                    columns: bins.width() as usize,
                    colors,
                };
            }
            level += 1;
        }
    }

    /// Gives each bin the mean of its cells' `colors`, which are those of the states from 1 on.
    fn paint_means(&mut self, cells: &Cells, colors: &[Color]) {
        let mut sums = vec![[0_u16; 4]; self.colors.len()];
        cells.runs(&self.area, |run| {
            let [red, green, blue, _] = colors[usize::from(run.state - 1)].rgba();
            for x in run.columns() {
                let sum = &mut sums[self.bin(x, run.y)];
                sum.iter_mut()
                    .zip([red, green, blue, 1])
                    .for_each(|(sum, more)| *sum += u16::from(more));
            }
        });
        let full = f64::from(1 << (2 * self.level));
        for (own, [red, green, blue, count]) in
            self.colors.iter_mut().zip(sums).filter(|it| it.1[3] > 0)
        {
            let mean = u32::from_be_bytes([0, red, green, blue].map(|sum| (sum / count) as u8));
            *own = shade(Color::hex(mean), f64::from(count) / full);
        }
    }

    /// Paints wherever nothing has been painted yet. `colors` are those of the states from 1 on, and any
    /// further state is left out. In bins, every state has the first.
    pub fn paint_beneath(&mut self, cells: &Cells, background: bool, colors: &[Color]) {
        if self.level == 0 && !background {
            return cells.runs(&self.area.clone(), |run| {
                let first = self.bin(run.x, run.y);
                for own in self.colors[first..][..run.length as usize]
                    .iter_mut()
                    .filter(|it| **it == Color::CLEAR)
                {
                    *own = colors.get(usize::from(run.state - 1)).copied().unwrap_or(Color::CLEAR);
                }
            });
        }
        let shades: [Color; 256] = std::array::from_fn(|it| shade(colors[0], it as f64 / 255.0));
        let (counts, full) = (self.counts(cells), ((1_u128 << self.level) as f64).powi(2));
        for (own, count) in self.colors.iter_mut().zip(counts) {
            let count = if background { full - f64::from(count) } else { count.into() };
            if count > 0.0 && *own == Color::CLEAR {
                *own = shades[((count / full * 255.0) as usize).min(255)];
            }
        }
    }

    fn counts(&self, cells: &Cells) -> Vec<f32> {
        let mut counts = vec![0.0; self.colors.len()];
        match cells {
            Cells::Tree(tree) if self.level >= tile::LEVEL => {
                tree.for_each_count(self.level, &self.area, &mut |place, count| {
                    counts[self.bin(place.x.start, place.y.start)] += count as f32;
                });
            }
            Cells::Tree(tree) => tree.for_each_tile(&self.area, &mut |key, tile| {
                self.count_tile(key, tile, &mut counts)
            }),
            Cells::Tiles(tiles) => tiles
                .within(&self.area)
                .into_iter()
                .for_each(|(key, tile)| self.count_tile(key, tile, &mut counts)),
            Cells::Torus(_) => cells.runs(&self.area, |run| {
                run.columns().for_each(|x| counts[self.bin(x, run.y)] += 1.0)
            }),
        }
        counts
    }

    fn count_tile(&self, key: Key, tile: &[Square], counts: &mut [f32]) {
        let (place, (rows, columns)) = (key.area(), key.part_in(&self.area));
        if self.level >= tile::LEVEL {
            counts[self.bin(place.x.start, place.y.start)] += tile::population(tile) as f32;
            return;
        }
        let (cells, left) = (tile::occupied(tile), columns.trailing_zeros());
        let first = self
            .bin(place.x.start + Coordinate::from(left), place.y.start + rows.start as Coordinate);
        let one_bin = (1 << (1 << self.level)) - 1;
        for (row, &cells) in cells[rows].iter().enumerate() {
            let (mut cells, counts) = (
                (cells & columns) >> left,
                &mut counts[first + (row >> self.level) * self.columns..],
            );
            while cells != 0 {
                let bin = cells.trailing_zeros() >> self.level;
                let own = cells & one_bin << (bin << self.level);
                counts[bin as usize] += own.count_ones() as f32;
                cells ^= own;
            }
        }
    }

    fn bin(&self, x: Coordinate, y: Coordinate) -> usize {
        let [column, row] =
            [x - self.area.x.start, y - self.area.y.start].map(|it| (it >> self.level) as usize);
        row * self.columns + column
    }

    pub fn raster(self) -> Raster {
        Raster::new(self.area.rect(), self.columns, self.colors)
    }
}
