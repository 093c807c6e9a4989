//! Lakes and lengths in words.

use ghostline_core::Point;

use crate::{Terrain, crs::Length, surface::Surface};

/// The figures of the lake at a point.
pub fn describe(water: &Surface<'_>, at: Point) -> Option<String> {
    let map = water.map;
    let cell =
        map.cell_at(super::lattice(map).input_at(at)).filter(|&it| water.depth_at(it) > 0.0)?;
    let (_, lake) = water.shown_lake_at(cell)?;
    let (spill_height, system) = (water.spill(lake).height, map.place.system);
    let (unit, across) = (suffix(system.height_length()), suffix(system.ground_length()));
    let raised = |power| if across.is_empty() { String::new() } else { format!("{across}{power}") };
    let square = raised('²');
    // Feet of depth over square metres make a unit that nobody uses.
    let (volume, cube) = match system.cubic_metres(lake.volume) {
        _ if unit == across => (lake.volume, raised('³')),
        Some(volume) => (volume, " m³".to_owned()),
        None => (lake.volume, String::new()),
    };
    let state = if lake.level < spill_height { "filling" } else { "full" };
    let here = water.depth_at(cell);
    let [area, volume, deepest, here] = [lake.area, volume, lake.max_depth, here].map(figure);
    Some(format!(
        "Pond {}, {state}\nArea {area}{square}\nVolume {volume}{cube}\n\
         Depth {here}{unit} here, {deepest}{unit} at most\n\
         Level {:.2}{unit}, spills at {spill_height:.2}{unit}",
        lake.id(),
        lake.level,
    ))
}

/// The rain so far, and what is taken from it.
pub fn storm(terrain: &Terrain) -> String {
    let depth = |depth: f64| match terrain.ground.map.place.system.height_length() {
        Some(unit) if matches!(unit.plural(), Some("feet" | "inches")) => {
            figure(depth * unit.0 / 0.0254) + " in"
        }
        Some(Length(metres)) => figure(depth * metres * 1e3) + " mm",
        None => figure(depth),
    };
    let mut words = match terrain.rain.fallen() {
        0.0 => return "No rain yet".to_owned(),
        f64::INFINITY => return "After endless rain".to_owned(),
        fallen => format!("{} of rain", depth(fallen)),
    };
    if terrain.runoff.loss > 0.0 {
        words += &format!(", less {}", depth(terrain.runoff.loss));
    }
    match &terrain.ground.shares {
        Some(shares) => words += &format!(", runoff from {}", shares.name),
        None if terrain.runoff.share < 1.0 => {
            words += &format!(", {}% runoff", figure(100.0 * terrain.runoff.share))
        }
        None => {}
    }
    if terrain.is_full() { words + ": all is full" } else { words }
}

/// What follows a length, if its `unit` is known and has a symbol.
pub fn suffix(unit: Option<Length>) -> String {
    unit.and_then(Length::symbol).map(|symbol| format!(" {symbol}")).unwrap_or_default()
}

/// Three digits or all the whole ones, in groups.
pub fn figure(number: f64) -> String {
    let decimals = (0..9).find(|&decimals| number * 10_f64.powi(decimals) >= 100.0).unwrap_or(9);
    let mut text = format!("{number:.0$}", decimals as usize);
    if decimals > 0 {
        return text.trim_end_matches('0').trim_end_matches('.').to_owned();
    }
    (1..text.len().div_ceil(3)).rev().fold(text.len(), |end, _| {
        text.insert(end - 3, ',');
        end - 3
    });
    text
}
