//! A map of an oscillator in which each cell has the colour of its own period, beside a legend.

use std::collections::BTreeMap;

use ghostline_core::text::counted;
use ghostline_core::{Color, Picture, Raster, Rect, Shape, Theme};

use crate::Life;
use crate::area::Area;

/// About how many pixels the map has along its longer side, and how many lines of the legend fit in that.
const SIDE_PIXELS: f64 = 420.0;
const LINES: f64 = 20.0;

/// `periods` has one for each cell of `area`, row by row, and 0 where a cell never lives.
pub fn picture(life: &Life, area: &Area, periods: &[u32]) -> Picture {
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    periods
        .iter()
        .filter(|&&period| period > 0)
        .for_each(|&period| *counts.entry(period).or_default() += 1);
    let drawn = super::lattice(life).area_of(area.rect());
    let side = drawn.width().max(drawn.height());
    let view = super::stage(life).view(drawn, SIDE_PIXELS / side, Theme::Light);
    let rotors = counts.range(2..).count().max(2) as f64;
    let color_of = |period: u32| match period {
        1 => view.palette.background.mix(view.palette.ink, 0.4),
        _ => Color::ramp(counts.range(2..period).count() as f64 / (rotors - 1.0)),
    };
    let colors: BTreeMap<_, _> = counts.keys().map(|&period| (period, color_of(period))).collect();
    let cells = periods.iter().map(|period| colors.get(period).copied().unwrap_or(Color::CLEAR));
    let map = super::with_gaps(
        life,
        Raster::new(area.rect(), area.width() as usize, cells.collect()),
        &view,
    );

    let line = side / LINES.max(counts.len() as f64);
    let entry = |(row, (&period, &count)): (usize, (&u32, &u64))| {
        let (x, y) = (drawn.max.x + line, drawn.min.y + row as f64 * line);
        let name = if period == 1 { "stator".to_owned() } else { format!("period {period}") };
        let words = format!("{name}, {}", counted(count, "cell"));
        Shape::rectangle(Rect::new(x, y, 0.7 * line, 0.7 * line))
            .fill(colors[&period])
            .under(Picture::text(words, (x + line, y + 0.6 * line), 0.65 * line, view.palette.ink))
    };
    map.under(counts.iter().rev().enumerate().map(entry).collect())
}
