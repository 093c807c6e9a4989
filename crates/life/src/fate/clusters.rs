//! Parts a pattern of a long range into groups of cells that lie too far apart to see one cell together.

use foldhash::HashMap;
use ghostline_core::Sets;

use crate::Life;
use crate::area::{Coordinate, Run};

/// Each group has single cells in reading order. Cells are taken in squares as wide as the range, so groups
/// that are up to twice as far apart as they need be may be left together.
pub fn clusters(life: &Life) -> Vec<Vec<Run>> {
    let side = Coordinate::from(life.rule().range());
    let runs = life.cells.all_runs().into_iter();
    let cells: Vec<_> = runs.flat_map(Run::cells).collect();
    let square_of = |cell: &Run| (cell.x.div_euclid(side), cell.y.div_euclid(side));
    let mut squares = HashMap::default();
    for cell in &cells {
        let next = squares.len() as u32;
        squares.entry(square_of(cell)).or_insert(next);
    }
    let mut groups = Sets::new(squares.len());
    for (&(x, y), &own) in &squares {
        let around = (-2..=2).flat_map(|across| (-2..=2).map(move |down| (x + across, y + down)));
        around
            .filter_map(|square| squares.get(&square))
            .for_each(|&other| _ = groups.join(own, other));
    }
    let mut members: Vec<_> =
        cells.iter().map(|cell| (groups.first(squares[&square_of(cell)]), *cell)).collect();
    members.sort_unstable();
    members
        .chunk_by(|one, other| one.0 == other.0)
        .map(|group| group.iter().map(|it| it.1).collect())
        .collect()
}
