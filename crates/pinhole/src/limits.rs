//! How large a level may be.

use crate::{PinholeError, vector::Vector};

/// Keeps the squares of lengths far from overflowing.
pub const FARTHEST: f64 = 1e9;
pub const MOST_PIECES: usize = 1_000_000;
pub const MOST_BALLS: usize = 10_000;
/// Of stars and zones together.
pub const MOST_MARKS: usize = 1_000;

pub fn within_limits(place: Vector) -> Result<Vector, PinholeError> {
    let is_too_far = |coordinate: &f64| !(-FARTHEST..=FARTHEST).contains(coordinate);
    place
        .to_array()
        .into_iter()
        .find(is_too_far)
        .map_or(Ok(place), |it| Err(PinholeError::TooFar(it)))
}
