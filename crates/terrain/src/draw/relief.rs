//! Hill shading.

use ghostline_core::{Color, Theme};

use crate::Map;

/// From low ground to high, muted so that water stands out.
const TINTS: [Color; 4] =
    [Color::hex(0x86a47a), Color::hex(0xb5b585), Color::hex(0xc4a985), Color::hex(0xece4da)];
/// Every map is shaded as if this were its usual slope, so that plains show and alps are not black.
const SHOWN_SLOPE: f64 = 0.42;
const SAMPLES: usize = 20_000;

/// How high and how steep a map is.
#[derive(Clone)]
pub struct Relief {
    lowest: f64,
    per_height: f64,
    /// What a rise of one in a cell counts for, across and down.
    steepness: (f64, f64),
}

impl Relief {
    pub fn of(map: &Map) -> Self {
        let cells = || (0..map.cells()).step_by((map.cells() / SAMPLES) | 1);
        let heights = cells().map(|cell| map.heights.at(cell));
        let (lowest, highest) =
            heights.fold((f64::NAN, f64::NAN), |(low, high), it| (low.min(it), high.max(it)));
        let (width, height) = map.place.cell_size(map.columns, map.rows as f64 / 2.0);
        let slopes = cells().map(|cell| rise(map, (cell % map.columns, cell / map.columns), 1));
        let slopes = slopes.map(|(across, down)| libm::hypot(across / width, down / height));
        let (sum, count) = slopes
            .filter(|&it| it > 0.0)
            .fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        let exaggeration = if sum > 0.0 { SHOWN_SLOPE * count / sum } else { 0.0 };
        let per_height = (highest - lowest).max(f64::MIN_POSITIVE).recip();
        Self { lowest, per_height, steepness: (exaggeration / width, exaggeration / height) }
    }

    /// From 0 for the lowest ground to 1 for the highest.
    pub fn share_of_height(&self, height: f64) -> f64 {
        (height - self.lowest) * self.per_height
    }

    pub fn tint(share_of_height: f64, theme: Theme) -> Color {
        let share = 3.0 * share_of_height;
        let tint =
            TINTS[0].mix(TINTS[1], share).mix(TINTS[2], share - 1.0).mix(TINTS[3], share - 2.0);
        match theme {
            Theme::Dark => tint.mix(Color::hex(0x1c2433), 0.38),
            Theme::Classic => Color::hex(0xc8c8c8),
            _ => tint,
        }
    }

    /// `color` in light from the top left, as on printed maps. The slope is taken over `step` cells.
    pub fn shaded(
        &self,
        color: Color,
        strength: f64,
        map: &Map,
        cell: (usize, usize),
        step: usize,
    ) -> Color {
        let (across, down) = rise(map, cell, step);
        let (across, down) = (across * self.steepness.0, down * self.steepness.1);
        let light = (1.0 + 0.7 * (across + down)) / (1.0 + across * across + down * down).sqrt();
        match strength * (light - 1.0) {
            gain if gain > 0.0 => color.mix(Color::WHITE, 0.7 * gain),
            gain if gain < 0.0 => color.mix(super::DARK, -0.62 * gain.max(-1.2)),
            _ => color,
        }
    }
}

/// How much the ground rises in a cell, to the right and downwards.
fn rise(map: &Map, (column, row): (usize, usize), step: usize) -> (f64, f64) {
    let cell = row * map.columns + column;
    let here = map.heights.at(cell);
    let along = |at: usize, limit: usize, stride: usize| {
        let (back, on) = (step.min(at), step.min(limit - 1 - at));
        let [before, after] = [cell - back * stride, cell + on * stride]
            .map(|it| Some(map.heights.at(it)).filter(|it| !it.is_nan()).unwrap_or(here));
        (after - before) / (back + on).max(1) as f64
    };
    (along(column, map.columns, 1), along(row, map.rows, map.columns))
}
