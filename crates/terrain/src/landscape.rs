//! Made-up hills and hollows. A document holds only their seed, so no bit of this may change.

use ghostline_core::threads::in_pool;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::crs::CellUnit;
use crate::grid::{checked_size, zeroed};
use crate::number::NumberType;
use crate::place::Place;
use crate::{Height, Map, TerrainError};

const CELL_METRES: f64 = 10.0;
const RELIEF_METRES: f64 = 110.0;
/// The cells from one of the largest hills to the next.
const WIDEST_HILL: f64 = 150.0;
const OCTAVES: usize = 5;
/// The noise repeats after this many hills.
const PERIOD: usize = 256;

/// Gradient noise at several scales. Fine detail is kept off steep slopes and out of the valleys,
/// which looks like erosion and leaves a few large lakes in place of countless pits.
pub fn generate(columns: usize, rows: usize, seed: u64) -> Result<Map, TerrainError> {
    checked_size(columns as u64, rows as u64)?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut slope = || f64::from(random.next_u32()) / f64::from(1_u32 << 31) - 1.0;
    let slopes: Vec<[f64; 2]> = (0..PERIOD * PERIOD).map(|_| [slope(), slope()]).collect();

    let mut heights: Vec<f32> = zeroed(columns * rows)?;
    let fill_row = |(row, heights): (usize, &mut [f32])| {
        for (column, height) in heights.iter_mut().enumerate() {
            let (mut x, mut y) = (column as f64 / WIDEST_HILL, row as f64 / WIDEST_HILL);
            let (mut sum, mut weight) = (0.0, 1.0);
            for _ in 0..OCTAVES {
                // Creases, rounded at the bottom, make the valleys.
                let noise = noise(&slopes, x, y);
                let crease = (noise * noise + 0.004).sqrt();
                sum += weight * crease;
                weight *= (0.2 + 0.9 * sum).min(0.48);
                // Turned and doubled, so that no two scales line up.
                (x, y) = (1.6 * x - 1.2 * y + 17.3, 1.2 * x + 1.6 * y + 5.7);
            }
            *height = f32::rounded(200.0 + 2.0 * RELIEF_METRES * sum);
        }
    };
    in_pool(|| heights.par_chunks_mut(columns).enumerate().for_each(fill_row));
    let transform = [0.0, CELL_METRES, 0.0, rows as f64 * CELL_METRES, 0.0, -CELL_METRES];
    let place = Place::new(transform, CellUnit::METRES);
    Ok(Map { place, ..Map::new(columns, heights.into(), NumberType::F32)? })
}

fn noise(slopes: &[[f64; 2]], x: f64, y: f64) -> f64 {
    let (left, top) = (x.floor(), y.floor());
    let corner = |across: f64, down: f64| {
        let [column, row] =
            [left + across, top + down].map(|it| it.rem_euclid(PERIOD as f64) as usize);
        let [slope_x, slope_y] = slopes[row * PERIOD + column];
        slope_x * (x - left - across) + slope_y * (y - top - down)
    };
    let blend = |from: f64, to: f64, share: f64| {
        from + (to - from) * share * share * share * (share * (share * 6.0 - 15.0) + 10.0)
    };
    let along = |down: f64| blend(corner(0.0, down), corner(1.0, down), x - left);
    blend(along(0.0), along(1.0), y - top)
}
