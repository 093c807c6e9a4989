//! The cells that get wet in each depression, from the lowest up.
//!
//! Sorting them is most of the work on a hierarchy. So a depression that an edit has left as it was shares
//! its list with its twin from before.

use std::sync::Arc;

use ghostline_core::Sets;
use rayon::prelude::*;

use super::Hierarchy;
use crate::Height;

/// A cell that can get wet.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub height: f64,
    pub row: u32,
    basin: u32,
}

pub type Shelves = Arc<[Shelf]>;

/// The shelves of each depression of a `hierarchy` that has been nested, and has these [`twins`] in the `former`.
pub fn of(
    hierarchy: &Hierarchy,
    twins: &[Option<u32>],
    former: Option<&Hierarchy>,
) -> Vec<Shelves> {
    let mut cells = unshared_cells(hierarchy, twins);
    // The row breaks ties, so that sums come out the same whatever the sort does.
    cells.par_sort_unstable_by_key(|shelf| (shelf.height.rank(), shelf.row));

    // Lets the water rise again, and notes what each cell is in by the time that it gets wet.
    let (basins, mut cells) = (hierarchy.len(), cells.into_iter().peekable());
    let (mut merged, mut lists) = (Sets::new(basins), vec![Vec::new(); twins.len()]);
    let mut outermost: Vec<usize> = (0..basins).collect();
    for parent in basins..=twins.len() {
        let child =
            hierarchy.depressions.get(parent).and_then(|it| Some(hierarchy.at(it.children?[0])));
        let level = child.map_or(f64::INFINITY, |child| child.spill_level);
        while let Some(shelf) = cells.next_if(|shelf| shelf.height < level) {
            lists[outermost[merged.first(shelf.basin)]].push(shelf);
        }
        if let Some(child) = child {
            merged.join(child.near, child.beyond);
            outermost[merged.first(child.near)] = parent;
        }
    }
    let shared = |twin: Option<u32>| Some(former?.shelves[twin? as usize].clone());
    twins.iter().zip(lists).map(|(&twin, own)| shared(twin).unwrap_or_else(|| own.into())).collect()
}

/// For each depression, the one of the `former` hierarchy that has the very same cells.
pub fn twins(hierarchy: &Hierarchy, former: Option<&Hierarchy>) -> Vec<Option<u32>> {
    let mut twins: Vec<Option<u32>> = Vec::with_capacity(hierarchy.depressions.len());
    for (index, depression) in hierarchy.depressions.iter().enumerate() {
        let twin = former.and_then(|former| {
            let twin = match depression.children {
                None => hierarchy.basins.basins[index].former?,
                Some(children) => {
                    let [one, other] = children.map(|it| former.at(twins[it as usize]?).parent);
                    one.filter(|_| one == other)?
                }
            };
            (former.at(twin).spill_level == depression.spill_level).then_some(twin)
        });
        twins.push(twin);
    }
    twins
}

/// The cells that can get wet, and are in no depression that has a twin.
fn unshared_cells(hierarchy: &Hierarchy, twins: &[Option<u32>]) -> Vec<Shelf> {
    // All that lies inside a depression with a twin has one too, so each basin is shared up to some height.
    let mut floors = vec![f64::NEG_INFINITY; twins.len()];
    for (index, depression) in hierarchy.depressions.iter().enumerate().rev() {
        if twins[index].is_some() {
            let of_parent = depression.parent.map_or(f64::NEG_INFINITY, |it| floors[it as usize]);
            floors[index] = of_parent.max(depression.spill_level);
        }
    }
    let wanted: Vec<_> = floors
        .into_iter()
        .zip(&hierarchy.full_levels)
        .map(|(floor, &level)| floor..level)
        .collect();
    let is_wanted: Vec<bool> = wanted.iter().map(|heights| !heights.is_empty()).collect();
    let (map, labels) = (&*hierarchy.basins.map, &hierarchy.basins.labels);
    let mut cells = Vec::new();
    for row in 0..map.rows {
        for (cell, &basin) in map.row_span(row).zip(&labels[map.row_span(row)]) {
            if is_wanted[basin as usize] && wanted[basin as usize].contains(&map.heights.at(cell)) {
                cells.push(Shelf { height: map.heights.at(cell), row: row as u32, basin });
            }
        }
    }
    cells
}
