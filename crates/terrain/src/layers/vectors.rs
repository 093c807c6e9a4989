//! The layers that are polygons and lines.

use std::io::{self, Write};

use ghostline_core::{Measures, Point};

use super::outline::{Polygon, polygons};
use super::tables::lake_rows;
use crate::cells::{Run, Runs};
use crate::format::geojson::{self, Geometry, Position};
use crate::lakes::{Budget, Lakes};
use crate::{Map, Terrain};

pub fn lakes(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    let water = terrain.water();
    let Lakes { lakes, runs, of_run } = water.lakes();
    let shapes = polygons(runs, of_run, lakes.len());
    let mut features =
        lake_rows(terrain, &water).map(|(number, row)| (row, area(water.map, &shapes[number])));
    geojson::write("lakes", &water.map.place, &mut features, out)
}

pub fn catchments(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    let water = terrain.water();
    let (budget, mut shown) =
        (Budget::new(&water), Vec::from_iter(water.shown_lakes().map(|it| it.1)));
    shown.sort_unstable_by_key(|lake| lake.id());
    let (runs, ids) = regions(water.map, &|cell| budget.fed_by(cell));
    let place_of = |id| shown.partition_point(|lake| lake.id() < id) as u32;
    let shapes = polygons(&runs, &Vec::from_iter(ids.into_iter().map(place_of)), shown.len());
    let mut features = shown.iter().zip(shapes).map(|(lake, shape)| {
        let row = Measures::new()
            .with("id", lake.id())
            .with("catchment_area", budget.catchment_area(lake));
        (row.with("downstream_id", budget.downstream_id(lake)), area(water.map, &shape))
    });
    geojson::write("catchments", &water.map.place, &mut features, out)
}

pub fn overflows(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    let water = terrain.water();
    let (budget, system) = (Budget::new(&water), water.map.place.system);
    let overflowing = water.shown_lakes().filter(|(_, lake)| budget.pond(lake).overflow > 0.0);
    let mut features = overflowing.map(|(_, lake)| {
        let volume = water.rain.is_finite().then_some(budget.pond(lake).overflow);
        let row = (Measures::new()
            .with("id", lake.id())
            .with("downstream_id", budget.downstream_id(lake)))
        .with("overflow_volume", volume)
        .with("overflow_volume_m3", volume.and_then(|it| system.cubic_metres(it)));
        (row, line(water.map, budget.overflow(lake, &water)))
    });
    geojson::write("overflows", &water.map.place, &mut features, out)
}

pub fn streams(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    let (map, drainage) = (&*terrain.ground.map, terrain.ground.drainage());
    let streams = terrain.ground.streams(terrain.stream_area());
    let mut features = streams.links.iter().enumerate().map(|(index, link)| {
        let course: Vec<usize> = streams.course(link).collect();
        let length = course.array_windows().fold(0.0, |length, &[from, _]| {
            length
                + drainage
                    .step(from)
                    .map_or(0.0, |step| drainage.layout.lengths(from / map.columns)[step])
        });
        let row =
            (Measures::new().with("id", index + 1).with("strahler_order", u32::from(link.order)))
                .with("upstream_area", link.cells.last().map(|&cell| drainage.area(cell as usize)))
                .with("length", length)
                .with("downstream_id", link.downstream.map_or(0, |below| below + 1));
        (row, line(map, course))
    });
    geojson::write("streams", &map.place, &mut features, out)
}

pub fn watershed(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    let (map, drainage) = (&*terrain.ground.map, terrain.ground.drainage());
    let (outlet, _) = terrain.outlet().map_err(io::Error::other)?;
    let (cells, (x, y)) = (drainage.upstream(outlet), map.locate(outlet));
    let (runs, _) = regions(map, &|cell| cells.contains(cell).into());
    let row = (Measures::new()
        .with("cells", drainage.counts[outlet])
        .with("area", drainage.area(outlet)))
    .with("area_m2", map.place.system.square_metres(drainage.area(outlet)))
    .with("outlet_x", x)
    .with("outlet_y", y);
    let shape = area(map, &polygons(&runs, &vec![0; runs.len()], 1)[0]);
    geojson::write("watershed", &map.place, &mut [(row, shape)].into_iter(), out)
}

/// The runs of cells that have one `label` other than 0, and the label of each.
fn regions(map: &Map, label: &dyn Fn(usize) -> u32) -> (Runs, Vec<u32>) {
    let (mut runs, mut labels) = (Runs::default(), Vec::new());
    for row in 0..map.rows {
        let (own, mut end) = (Vec::from_iter(map.row_span(row).map(label)), 0);
        runs.push_runs(own.chunk_by(u32::eq).filter_map(|cells| {
            end += cells.len() as u32;
            labels.extend((cells[0] != 0).then_some(cells[0]));
            (cells[0] != 0).then_some(Run { start: end - cells.len() as u32, end })
        }));
    }
    (runs, labels)
}

/// Outer rings go against the clock in the map's coordinates, as RFC 7946 asks.
fn area(map: &Map, polygons: &[Polygon]) -> Geometry {
    let [_, a, b, _, c, d] = map.place.transform_or_cells();
    let ring = |corners: &Vec<[u32; 2]>| {
        let mut ring: Vec<Position> =
            corners.iter().map(|&[x, y]| map.place.locate(x.into(), y.into()).into()).collect();
        if a * d - b * c < 0.0 {
            ring.reverse();
        }
        ring
    };
    Geometry::MultiPolygon(polygons.iter().map(|rings| rings.iter().map(ring).collect()).collect())
}

/// Through the middles of some `cells`. A line needs two points, so that of a single cell goes on to its side.
fn line(map: &Map, cells: Vec<usize>) -> Geometry {
    let mut points: Vec<Point> = cells.iter().map(|&cell| map.middle(cell)).collect();
    if let [Point { x, y }] = points[..] {
        let outwards = |at: f64, limit: usize| {
            if at < 1.0 {
                -0.5
            } else if at + 1.0 > limit as f64 {
                0.5
            } else {
                0.0
            }
        };
        let (across, down) = (outwards(x, map.columns), outwards(y, map.rows));
        points.push(Point::new(
            x + across,
            y + if across == 0.0 && down == 0.0 { 0.5 } else { down },
        ));
    }
    Geometry::LineString(points.into_iter().map(|at| map.place.locate(at.x, at.y).into()).collect())
}
