//! A pond's curve, as hydrologists draw it: the level upwards, against the area and against the volume.

use ghostline_core::{Color, Palette, Picture, Rect, Shape};

use super::words::figure;
use super::{LETTER_WIDTH, MIDDLING};
use crate::lakes::Curve;
use crate::number::round_up;
use crate::settings::Units;

/// In pixels, like everything here.
const FRAMES: [Rect; 2] =
    [Rect::new(80.0, 70.0, 360.0, 380.0), Rect::new(480.0, 70.0, 360.0, 380.0)];
const LETTERS: f64 = 15.0;
const INK: Color = Palette::LIGHT.ink;

pub fn plot(curve: &Curve, units: &Units) -> Picture {
    let ([bottom, ..], top) = (curve.points[0], curve.points[curve.points.len() - 1]);
    let titled = |name: &str, symbol: &str| {
        if symbol.is_empty() { name.to_owned() } else { format!("{name} ({symbol})") }
    };
    let with_unit = |text: String, symbol: &str| format!("{text} {symbol}").trim_end().to_owned();
    let title = format!(
        "Pond {} holds {} when it spills at {}",
        curve.id,
        with_unit(figure(top[2]), units.volume.symbol),
        with_unit(format!("{:.2}", top[0]), units.height.symbol),
    );
    let mut parts = vec![
        Picture::text(title, (FRAMES[0].min.x, 24.0), LETTERS + 3.0, INK),
        label(
            titled("level", units.height.symbol),
            FRAMES[0].min.x + 14.0,
            FRAMES[0].min.y - 14.0,
            1.0,
        ),
    ];
    let levels = ticks(bottom, top[0], 6.0);
    for (index, (name, unit)) in
        [("area", units.area), ("volume", units.volume)].into_iter().enumerate()
    {
        let (frame, amounts) = (FRAMES[index], ticks(0.0, top[index + 1], 3.0));
        let share = |ticks: &[f64], it: f64| (it - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
        let x = |amount| frame.min.x + frame.width() * share(&amounts, amount);
        let y = |level| frame.max.y - frame.height() * share(&levels, level);
        for &level in &levels {
            parts.push(
                Shape::line([(frame.min.x, y(level)), (frame.max.x, y(level))])
                    .stroke(INK.faded(0.15), 1.0),
            );
            parts.extend(
                (index == 0)
                    .then(|| label(level.to_string(), frame.min.x - 8.0, y(level) + 5.0, 1.0)),
            );
        }
        for &amount in &amounts {
            parts.push(
                Shape::line([(x(amount), frame.min.y), (x(amount), frame.max.y)])
                    .stroke(INK.faded(0.15), 1.0),
            );
            let anchor = if amount == amounts[amounts.len() - 1] { 0.8 } else { 0.5 };
            parts.push(label(figure(amount), x(amount), frame.max.y + 22.0, anchor));
        }
        parts.push(label(titled(name, unit.symbol), frame.center().x, frame.max.y + 48.0, 0.5));
        parts.push(
            Shape::line(curve.points.iter().map(|it| (x(it[index + 1]), y(it[0]))))
                .stroke(MIDDLING, 2.5),
        );
    }
    parts.into_iter().collect()
}

/// Round numbers that reach from `low` to `high` in about so many `steps`. There are at least two.
fn ticks(low: f64, high: f64, steps: f64) -> Vec<f64> {
    let step = round_up((high - low) / steps).max(high.abs() * 1e-9).max(1e-30);
    let (first, last) = ((low / step).floor(), (high / step).ceil());
    let tick = |index: u32| (first + f64::from(index)) * step;
    (0..=((last - first) as u32).clamp(1, 20))
        .map(|it| format!("{:.12e}", tick(it)).parse().unwrap_or(tick(it)))
        .collect()
}

/// `anchor` is the share of its width that lies left of `x`.
fn label(words: String, x: f64, y: f64, anchor: f64) -> Picture {
    let start = x - anchor * LETTER_WIDTH * LETTERS * words.chars().count() as f64;
    Picture::text(words, (start, y), LETTERS, INK.faded(0.85))
}
