//! What a user should know about a terrain, given its settings.

use ghostline_core::Notice;
use ghostline_core::text::counted;

use crate::cells::Voids;
use crate::draw::{figure, suffix};
use crate::map::with_cells;
use crate::{Grid, Height, Map, NoData, Rules, Terrain, coordinates, fill::fill};

pub fn of(terrain: &Terrain) -> Vec<Notice> {
    let (ground, map, mut notices) = (&*terrain.ground, &*terrain.ground.map, Vec::new());
    if let Some(cell) = ground.leak() {
        let place = coordinates::spelled(map, map.middle(cell));
        notices.push(keeping_holes(format!(
            "a hole with no data, beside {place}, drains a depression"
        )));
    }
    if let Some(shares) = ground.shares.as_ref().filter(|_| terrain.has_resampled_shares) {
        let name = &shares.name;
        notices.push(
            format!(
                "resampled {name} to the map's grid; each cell has the mean of the shares over it"
            )
            .into(),
        );
    }
    if let strays @ 1.. = ground.conditioning.culverts.strays(map) {
        notices.push(
            format!("passed over {} off the ground", counted(strays as u64, "culvert")).into(),
        );
    }
    if let Ok((cell, distance)) = terrain.outlet() {
        let (place, unit) =
            (coordinates::spelled(map, map.middle(cell)), map.place.system.ground_length());
        let distance = figure(distance) + &suffix(unit);
        notices.push(format!("moved the outlet by {distance}, to the stream at {place}").into());
    }
    notices
}

pub fn keeping_holes(finding: String) -> Notice {
    Notice::from(finding).or_set(
        "nodata",
        "collar",
        "lets only the no data at the map's edge drain",
    )
}

/// A cell from which water drains into a hole inside the map, and which would otherwise lie under a lake.
pub fn find_leak(map: &Map, rules: Rules) -> Option<usize> {
    fn of<H: Height>(columns: usize, heights: &[H], rules: Rules) -> Option<usize> {
        let grid = Grid::of(columns, heights);
        let voids = Some(Voids::of(grid)).filter(|voids| voids.has_holes(rules.connectivity))?;
        let kept = fill(grid, Rules { nodata: NoData::Collar, ..rules });
        voids.outlets(rules).into_iter().find(|&cell| kept[cell] > heights[cell])
    }
    let drains = rules.nodata == NoData::Drain;
    drains.then(|| with_cells!(&map.heights, cells => of(map.columns, cells, rules)))?
}
