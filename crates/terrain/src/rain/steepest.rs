//! The basins of steepest descent. They are numbered in reading order of their pits.
//!
//! After an edit, only the cells upstream of it can belong to another basin, and only the basins downstream
//! of it can have another catchment or other passes. All the rest is taken over from before.

use std::sync::{Arc, OnceLock};

use super::basins::{Basin, Basins};
use super::flow::Flow;
use super::passes::{self, Crossing};
use crate::Map;
use crate::cells::{CellSet, Layout};
use crate::map::Heights;
use crate::network::OUTSIDE;

/// The label of a cell whose basin has yet to be found, and the new number of a basin that is gone.
const UNKNOWN: u32 = u32::MAX;

/// What the basins were found from, which is kept for the next edit.
pub struct SteepestDescent {
    pub flow: Flow,
    crossings: Vec<Crossing>,
    /// It can take most of the map to add up, and only a summary needs it. So after an edit it waits to be asked for.
    catchment_of_the_edge: OnceLock<f64>,
}

impl SteepestDescent {
    pub fn catchment_of_the_edge(
        &self,
        labels: &[u32],
        count: usize,
        shares: Option<&Heights>,
    ) -> f64 {
        *self.catchment_of_the_edge.get_or_init(|| {
            self.flow.catchments(&CellSet::full(labels.len()), (labels, count), shares)[0]
        })
    }
}

pub fn basins(
    layout: Arc<Layout>,
    map: Arc<Map>,
    shares: Option<&Heights>,
    former: Option<&Basins>,
) -> Basins {
    let former = former.and_then(|basins| Some((basins, basins.descent.as_ref()?)));
    let (flow, unsettled) =
        Flow::new(layout.clone(), map.clone(), former.map(|(_, descent)| &descent.flow));
    let mut basins = find_pits(&flow, &unsettled, former.map_or(&[], |it| &it.0.basins));

    let (labels, feeders, kept) = match former {
        None => {
            let mut labels = vec![UNKNOWN; layout.cells()];
            label(&flow, &unsettled, &basins, &mut labels);
            (labels, unsettled, Vec::new())
        }
        Some((before, descent)) => {
            let (labels, numbers) = relabel(&flow, &unsettled, before, &mut basins);
            let is_kept = |basin: u32| is_untouched(&basins, basin);
            let kept = descent.crossings.iter().map(|crossing| crossing.renumbered(&numbers));
            let kept = kept.filter(|crossing| crossing.basins.into_iter().all(is_kept)).collect();
            (labels, feeders_of_the_touched(&flow, &basins), kept)
        }
    };

    let catchments = |shares| flow.catchments(&feeders, (&labels, basins.len()), shares);
    let ((areas, weighed), crossings) = rayon::join(
        || (catchments(None), shares.map(|_| catchments(shares))),
        || passes::ranked(&flow, &labels, &feeders, &|basin| is_untouched(&basins, basin), kept),
    );
    let weighed = weighed.as_ref().unwrap_or(&areas);
    for (index, basin) in basins.iter_mut().enumerate().filter(|it| it.1.former.is_none()) {
        (basin.area, basin.catchment) = (areas[index], weighed[index]);
    }
    let (passes, saddles) = passes::spanning(&flow, &crossings, basins.len());
    let catchment_of_the_edge = former.map_or(weighed[0].into(), |_| OnceLock::new());
    let descent = Some(SteepestDescent { flow, crossings, catchment_of_the_edge });
    Basins { layout, map, labels, basins, passes, saddles, descent }
}

/// The outside is never gone over as a whole. Its passes are found from the other side.
fn is_untouched(basins: &[Basin], basin: u32) -> bool {
    basin == OUTSIDE || basins.get(basin as usize).is_some_and(|it| it.former.is_some())
}

/// The basins of the pits among the `unsettled` cells, and those of the `former` whose pits lie elsewhere.
fn find_pits(flow: &Flow, unsettled: &CellSet, former: &[Basin]) -> Vec<Basin> {
    let kept = (0..).zip(former).skip(1).filter(|(_, it)| !unsettled.contains(it.pit as usize));
    let kept = kept.map(|(number, &basin)| Basin { former: Some(number), ..basin });
    let mut basins = Vec::from_iter([Basin::default()].into_iter().chain(kept));
    let mut seen = CellSet::empty(flow.layout.cells());
    for cell in unsettled.iter().filter(|&cell| flow.is_in_pit(cell)) {
        if !seen.contains(cell) {
            basins.push(Basin { pit: cell as u32, ..Basin::default() });
            seen.spread([cell], |cell| rest_of_pit(flow, cell));
        }
    }
    // The first cell of the map is an exit, so the outside stays first.
    basins.sort_by_key(|basin| basin.pit);
    basins
}

fn rest_of_pit(flow: &Flow, cell: usize) -> impl Iterator<Item = usize> {
    let around = flow.is_in_pit(cell).then(|| flow.layout.around(cell)).into_iter().flatten();
    around.map(|(_, next)| next).filter(|&next| flow.is_in_pit(next))
}

/// Finds the basin of each of these `cells`, which must be all whose labels are unknown.
fn label(flow: &Flow, cells: &CellSet, basins: &[Basin], labels: &mut [u32]) {
    let mut seen = CellSet::empty(labels.len());
    for (number, basin) in (0..).zip(basins).skip(1).filter(|it| it.1.former.is_none()) {
        seen.spread([basin.pit as usize], |cell| {
            labels[cell] = number;
            rest_of_pit(flow, cell)
        });
    }
    let mut way = Vec::new();
    for mut cell in cells.iter() {
        while labels[cell] == UNKNOWN {
            way.push(cell);
            match flow.receiver(cell) {
                Some(next) => cell = next,
                None => labels[cell] = OUTSIDE,
            }
        }
        let basin = labels[cell];
        way.drain(..).for_each(|cell| labels[cell] = basin);
    }
}

/// The labels after an edit, and the new number of each basin from `before`. Notes in `basins` which of them the
/// edit has touched.
fn relabel(
    flow: &Flow,
    unsettled: &CellSet,
    before: &Basins,
    basins: &mut [Basin],
) -> (Vec<u32>, Vec<u32>) {
    let mut numbers = vec![UNKNOWN; before.basins.len()];
    numbers[OUTSIDE as usize] = OUTSIDE;
    for (number, basin) in (0..).zip(&*basins) {
        if let Some(former) = basin.former {
            numbers[former as usize] = number;
        }
    }
    let old_label = |cell: usize| numbers[before.labels[cell] as usize];
    let mut labels: Vec<u32> = before.labels.iter().map(|&it| numbers[it as usize]).collect();
    let mut upstream = CellSet::empty(labels.len());
    upstream.spread(unsettled.iter(), |cell| {
        labels[cell] = UNKNOWN;
        flow.donors(cell)
    });
    label(flow, &upstream, basins, &mut labels);

    let mut touch = |basin: u32| basins.get_mut(basin as usize).map(|it| it.former = None);
    let beside = |cell| flow.layout.around(cell).map(|(_, next)| next);
    // Water that has changed its way went to a neighbour before, so those are followed too.
    let mut downstream = CellSet::empty(labels.len());
    downstream.spread(unsettled.iter().flat_map(|cell| beside(cell).chain([cell])), |cell| {
        touch(labels[cell]);
        touch(old_label(cell));
        flow.receivers(cell)
    });
    // Where the outside has gained or lost cells, its neighbours have other passes to it.
    let has_crossed = |&cell: &usize| (labels[cell] == OUTSIDE) != (old_label(cell) == OUTSIDE);
    upstream.iter().filter(has_crossed).flat_map(beside).for_each(|it| _ = touch(labels[it]));
    (labels, numbers)
}

/// The cells that send any of their water to a basin that the edit has touched.
fn feeders_of_the_touched(flow: &Flow, basins: &[Basin]) -> CellSet {
    let pits = basins[1..].iter().filter(|it| it.former.is_none()).map(|it| it.pit as usize);
    let mut feeders = CellSet::empty(flow.layout.cells());
    feeders.spread(pits, |cell| flow.donors(cell).chain(rest_of_pit(flow, cell)));
    feeders
}
