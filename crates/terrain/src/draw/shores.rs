//! The shorelines of the future.

use ghostline_core::{Color, Ghost, Picture, Raster, View};

use super::Samples;
use crate::surface::Surface;

/// More shorelines than this would run together.
const MOST_SHORES: usize = 12;
const LINE_PIXELS: f64 = 1.3;
/// Bounds the pixels of a layer when the view is far larger than any screen.
const MOST_PIXELS: f64 = 16e6;

/// As many of `ghosts` as can be told apart, the last among them.
pub fn spread<Item>(ghosts: Vec<Item>) -> Vec<Item> {
    let step = ghosts.len().div_ceil(MOST_SHORES).max(1);
    let skipped = ghosts.len().saturating_sub(1) % step;
    ghosts.into_iter().skip(skipped).step_by(step).collect()
}

/// Tints the ground that is dry at `present` by how soon it will be wet, with a line at each shore.
pub fn future(
    present: Option<&Surface<'_>>,
    ghosts: &[(Ghost, Surface<'_>)],
    view: &View,
) -> Picture {
    let Some((_, first)) = ghosts.first() else { return Picture::blank() };
    let samples = Samples::new(first.map, view);
    // Band 0 is wet already, and the band after the ghosts' stays dry.
    let surfaces = [present].into_iter().chain(ghosts.iter().map(|(_, surface)| Some(surface)));
    let bands = samples.map(&|column, row| {
        let is_wet =
            |water: &Surface<'_>| water.shown_depth_at(row * water.map.columns + column) > 0.0;
        surfaces.clone().take_while(|it| !it.is_some_and(is_wet)).count() as u32
    });
    let tints = ghosts.iter().map(|(ghost, _)| ghost.tint(&view.palette));
    let styles = tints.map(|tint| (tint.faded(0.3), tint.faded(0.95)));
    let styles: Vec<_> = [Default::default()].into_iter().chain(styles).collect();
    outlined(&samples, &bands, &|band| styles.get(band as usize).copied(), view)
}

/// A line round every lake of the `full` map.
pub fn last_shoreline(full: &Surface<'_>, view: &View) -> Picture {
    let (samples, line) = (Samples::new(full.map, view), view.palette.ink.faded(0.75));
    let is_wet = |column, row| full.shown_depth_at(row * full.map.columns + column) > 0.0;
    let bands = samples.map(&|column, row| u32::from(!is_wet(column, row)));
    outlined(&samples, &bands, &|band| (band == 0).then_some((Color::CLEAR, line)), view)
}

/// Paints each sample in the first colour of its band's `style`, and in the second along those of
/// its sides that face a later band.
pub fn outlined(
    samples: &Samples,
    bands: &[u32],
    style: &dyn Fn(u32) -> Option<(Color, Color)>,
    view: &View,
) -> Picture {
    let (across, pixels) = (samples.across(), view.scale * samples.step as f64);
    let finest = (MOST_PIXELS / bands.len().max(1) as f64).sqrt();
    let split = (pixels / LINE_PIXELS).round().min(finest).clamp(1.0, 64.0) as usize;
    let mut colors = vec![Color::CLEAR; bands.len() * split * split];
    for (sample, &band) in bands.iter().enumerate() {
        let Some((inside, line)) = style(band) else { continue };
        let (column, row) = (sample % across, sample / across);
        let is_shore = |beside: Option<usize>| {
            beside.and_then(|it| bands.get(it)).is_some_and(|&it| it > band)
        };
        let [left, right, top, bottom] = [
            (column > 0).then(|| sample - 1),
            (column + 1 < across).then_some(sample + 1),
            sample.checked_sub(across),
            Some(sample + across),
        ]
        .map(is_shore);
        for y in 0..split {
            let part = &mut colors[((row * split + y) * across + column) * split..][..split];
            part.fill(if (top && y == 0) || (bottom && y + 1 == split) { line } else { inside });
            part[0] = if left { line } else { part[0] };
            part[split - 1] = if right { line } else { part[split - 1] };
        }
    }
    Raster::new(samples.area(), across * split, colors).into()
}
