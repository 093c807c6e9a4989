//! The borders of regions of cells, as polygons that a GIS takes for valid.
//!
//! Such a polygon must hold together by more than a point, and none of its rings may touch itself. So cells
//! that only meet at a corner are different polygons. And where one polygon meets itself at a corner, its
//! border turns so as to keep the two outsides there in different rings.

use ghostline_core::Sets;

use crate::cells::Runs;

/// A corner of cells, by its column and row.
pub type Corner = [u32; 2];
/// Its outer ring, which goes clockwise as the cells are drawn, and then those of its holes. Each ends
/// where it begins.
pub type Polygon = Vec<Vec<Corner>>;

/// The polygons of each of so many `regions`. `region_of` has the region of each of the `runs`.
pub fn polygons(runs: &Runs, region_of: &[u32], regions: usize) -> Vec<Vec<Polygon>> {
    let mut parts = Sets::new(runs.len());
    for row in 1..runs.rows() {
        runs.pairs(row, (runs, row - 1), 0, |(own, _), (above, _)| {
            if region_of[own] == region_of[above] {
                parts.join(own as u32, above as u32);
            }
        });
    }
    let part_of: Vec<usize> = (0..runs.len() as u32).map(|run| parts.first(run)).collect();

    // Every ring goes up the left side of some run. That of a part's first run is on its outer ring.
    let mut all: Vec<Vec<Polygon>> = vec![Vec::new(); regions];
    let (mut is_traced, mut polygon_of) = (vec![false; runs.len()], vec![0; runs.len()]);
    for (row, index, run) in runs.iter() {
        let (part, polygons) = (part_of[index], &mut all[region_of[index] as usize]);
        if part == index {
            polygon_of[part] = polygons.len();
            polygons.push(Vec::new());
        }
        if !is_traced[index] {
            let run_at = |(x, y): (i64, i64)| {
                runs.at(x as usize, y as usize).filter(|&it| part_of[it] == part)
            };
            polygons[polygon_of[part]].push(ring(
                (run.start.into(), row as i64),
                run_at,
                &mut is_traced,
            ));
        }
    }
    all
}

/// Follows the border from the left side of the `first` cell, with the inside to the right.
fn ring(
    first: (i64, i64),
    run_at: impl Fn((i64, i64)) -> Option<usize>,
    is_traced: &mut [bool],
) -> Vec<Corner> {
    const UP: (i64, i64) = (0, -1);
    let (mut cell, mut heading, mut corners) = (first, UP, Vec::new());
    loop {
        if heading == UP
            && let Some(run) = run_at(cell)
        {
            is_traced[run] = true;
        }
        let left = (heading.1, -heading.0);
        let ahead = (cell.0 + heading.0, cell.1 + heading.1);
        let ahead_left = (ahead.0 + left.0, ahead.1 + left.1);
        let corner = [cell.0 + (heading.0 + left.0 + 1) / 2, cell.1 + (heading.1 + left.1 + 1) / 2];
        let before = heading;
        if run_at(ahead_left).is_some() {
            (cell, heading) = (ahead_left, left);
        } else if run_at(ahead).is_some() {
            cell = ahead;
        } else {
            heading = (-left.0, -left.1);
        }
        corners.extend((heading != before).then(|| corner.map(|it| it as u32)));
        if (cell, heading) == (first, UP) {
            corners.push(corners[0]);
            return corners;
        }
    }
}
