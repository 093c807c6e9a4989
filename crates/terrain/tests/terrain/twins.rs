//! Small random maps, with slow, obvious twins of the fill and of rain.

use ghostline_terrain::{Connectivity, NoData, Rules, Terrain};
use proptest::prelude::*;

use crate::water::{bits, with};

#[derive(Clone, Debug)]
pub struct Case {
    pub columns: usize,
    pub heights: Vec<f64>,
    pub rules: Rules,
}

impl Case {
    pub fn terrain(&self) -> Terrain {
        let connectivity = if self.rules.connectivity == Connectivity::Four { "4" } else { "8" };
        let nodata = &format!("{:?}", self.rules.nodata);
        let terrain = Terrain::new(self.columns, self.heights.clone()).unwrap();
        with(terrain, &[("connectivity", connectivity), ("nodata", nodata)])
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.heights.len()
    }

    pub fn offset(&self, from: usize, to: usize) -> (usize, usize) {
        (
            (from % self.columns).abs_diff(to % self.columns),
            (from / self.columns).abs_diff(to / self.columns),
        )
    }

    pub fn touch(&self, one: usize, other: usize) -> bool {
        let offset = self.offset(one, other);
        matches!(offset, (0, 1) | (1, 0))
            || (offset == (1, 1) && self.rules.connectivity == Connectivity::Eight)
    }

    pub fn around(&self, cell: usize) -> Vec<usize> {
        let near =
            cell.saturating_sub(self.columns + 1)..self.heights.len().min(cell + self.columns + 2);
        near.filter(|&other| self.touch(cell, other)).collect()
    }

    fn is_on_edge(&self, cell: usize) -> bool {
        [0, self.columns - 1].contains(&(cell % self.columns))
            || cell < self.columns
            || cell + self.columns >= self.heights.len()
    }

    pub fn is_outlet(&self, cell: usize) -> bool {
        let is_void = |cell: usize| self.heights[cell].is_nan();
        let drains = |void: usize| match self.rules.nodata {
            NoData::Collar => self.region(void, is_void).into_iter().any(|it| self.is_on_edge(it)),
            role => role == NoData::Drain,
        };
        self.is_on_edge(cell) || self.around(cell).into_iter().any(|it| is_void(it) && drains(it))
    }

    /// Lowers a flood until nothing changes. Ground with no way out stays infinitely deep.
    pub fn relaxed(&self, rise: fn(f64) -> f64) -> Vec<f64> {
        let start = |cell| {
            if self.is_outlet(cell) || self.heights[cell].is_nan() {
                self.heights[cell]
            } else {
                f64::INFINITY
            }
        };
        let mut surface: Vec<f64> = self.cells().map(start).collect();
        loop {
            let before = bits(&surface);
            for cell in self.cells().filter(|&cell| !self.heights[cell].is_nan()) {
                let lowest =
                    self.around(cell).iter().map(|&it| surface[it]).fold(f64::INFINITY, f64::min);
                surface[cell] = surface[cell].min(rise(lowest).max(self.heights[cell]));
            }
            if bits(&surface) == before {
                return surface;
            }
        }
    }

    pub fn region(&self, start: usize, belongs: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut region, mut next) = (vec![start], 0);
        while let Some(&cell) = region.get(next) {
            let new: Vec<_> = self
                .around(cell)
                .into_iter()
                .filter(|it| belongs(*it) && !region.contains(it))
                .collect();
            region.extend(new);
            next += 1;
        }
        region
    }

    /// The neighbours that the water of a cell runs to, by the steepest slope or else the least height.
    pub fn downhill(&self, cell: usize, is_steepest: bool) -> Vec<usize> {
        let slope = |&next: &usize| {
            let run =
                if is_steepest && self.offset(cell, next) == (1, 1) { 2_f64.sqrt() } else { 1.0 };
            (self.heights[cell] - self.heights[next]) / run
        };
        let most = self.around(cell).iter().map(slope).fold(0.0, f64::max);
        self.around(cell).into_iter().filter(|next| most > 0.0 && slope(next) == most).collect()
    }

    /// The same ground after one of the eight ways of turning and mirroring it, and where each cell went.
    pub fn turned(&self, way: u8) -> (Self, Vec<usize>) {
        let (columns, rows) = (self.columns, self.heights.len() / self.columns);
        let goes_to = |cell: usize| {
            let column = if way & 1 == 0 { cell % columns } else { columns - 1 - cell % columns };
            let row = if way & 2 == 0 { cell / columns } else { rows - 1 - cell / columns };
            if way & 4 == 0 { row * columns + column } else { column * rows + row }
        };
        let (places, mut turned): (Vec<_>, _) = (self.cells().map(goes_to).collect(), self.clone());
        turned.columns = if way & 4 == 0 { columns } else { rows };
        self.cells().for_each(|cell| turned.heights[places[cell]] = self.heights[cell]);
        (turned, places)
    }

    /// Pours each cell's rain by itself, on ground with no two equal heights. `None` where a lake could
    /// spill two ways at one height.
    pub fn poured(&self, rain: f64, is_steepest: bool) -> Option<Vec<f64>> {
        let mut surface = self.heights.clone();
        for mut cell in self.cells() {
            let mut water = rain;
            while water > 0.0 && !self.is_outlet(cell) {
                if let Some(&lower) = self.downhill(cell, is_steepest).first() {
                    cell = lower;
                    continue;
                }
                let level = surface[cell];
                let lake = self.region(cell, |it| surface[it] == level);
                let shore: Vec<_> = lake
                    .iter()
                    .flat_map(|&it| self.around(it))
                    .filter(|it| !lake.contains(it))
                    .collect();
                let below: Vec<_> =
                    shore.iter().copied().filter(|&it| surface[it] < level).collect();
                if lake.iter().any(|&it| self.is_outlet(it)) {
                    break;
                } else if let Some(&next) = below.first() {
                    // Whichever of its lower neighbours the overflow takes, it must end in one pit.
                    let pit = |&start: &usize| {
                        let down = |&cell: &usize| {
                            self.downhill(cell, is_steepest)
                                .first()
                                .copied()
                                .filter(|_| !self.is_outlet(cell))
                        };
                        std::iter::successors(Some(start), down)
                            .last()
                            .filter(|&end| !self.is_outlet(end))
                    };
                    cell = below.iter().all(|it| pit(it) == pit(&next)).then_some(next)?;
                } else {
                    let brim = shore.iter().map(|&it| surface[it]).fold(f64::INFINITY, f64::min);
                    let raised = brim.min(level + water / lake.len() as f64);
                    water -= if raised < brim { water } else { (brim - level) * lake.len() as f64 };
                    lake.iter().for_each(|&it| surface[it] = raised);
                }
            }
        }
        Some(surface)
    }
}

pub fn rules() -> impl Strategy<Value = Rules> {
    (any::<bool>(), prop::sample::select(&[NoData::Drain, NoData::Wall, NoData::Collar][..]))
        .prop_map(|(four, nodata)| Rules {
            connectivity: if four { Connectivity::Four } else { Connectivity::Eight },
            nodata,
        })
}

pub fn routings() -> impl Strategy<Value = &'static str> {
    prop_oneof![Just("steepest"), Just("lowest")]
}

/// With few heights there are many flats and ties.
pub fn cases() -> impl Strategy<Value = Case> {
    (
        1..18_usize,
        1..18_usize,
        prop_oneof![Just(2), Just(5), Just(1000)],
        prop_oneof![Just(0), Just(1), Just(8)],
        rules(),
    )
        .prop_flat_map(|(columns, rows, levels, gaps, rules)| {
            let height =
                (0..20, -1..levels).prop_map(
                    move |(gap, height)| if gap < gaps { f64::NAN } else { f64::from(height) },
                );
            prop::collection::vec(height, columns * rows).prop_map(move |heights| Case {
                columns,
                heights,
                rules,
            })
        })
}
