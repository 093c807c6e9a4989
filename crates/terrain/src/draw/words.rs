//! Lakes and lengths in words.

use ghostline_core::Point;

use crate::{crs::Length, ground::Surface};

/// The figures of the lake at a point.
pub fn describe(water: &Surface<'_>, at: Point) -> Option<String> {
    let map = &water.ground.map;
    let inside = |at: f64, limit: usize| (0.0..limit as f64).contains(&at).then_some(at as usize);
    let (column, row) = (inside(at.x, map.columns)?, inside(at.y, map.rows)?);
    let number = water.lakes().at(column, row)?;
    let lake = water.lakes().lakes[number];
    let (spill_height, system) = (water.spill(&lake).height, map.place.system);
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
    let here = water.depth_at(row * map.columns + column);
    let [area, volume, deepest, here] = [lake.area, volume, lake.max_depth, here].map(figure);
    Some(format!(
        "Lake {}, {state}\nArea {area}{square}\nVolume {volume}{cube}\n\
         Depth {here}{unit} here, {deepest}{unit} at most\n\
         Level {:.2}{unit}, spills at {spill_height:.2}{unit}",
        number + 1,
        lake.level,
    ))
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
