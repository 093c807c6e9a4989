//! The band over the window, with a level's title, its hint and the player's ink.

use ghostline_core::{Picture, Rect, Shape, View};

use super::DANGER;
use crate::extremes::Extremes;
use crate::{Pinhole, pinhole::WINDOW};

pub const HEIGHT: f64 = 50.0;
const GAUGE_WIDTH: f64 = 130.0;

pub fn is_needed(game: &Pinhole) -> bool {
    let (course, settings) = (&game.course, &game.settings);
    !course.title.is_empty()
        || !course.hint.is_empty()
        || settings.is_puzzle()
        || settings.is_editing
}

pub fn draw(game: &Pinhole, view: &View) -> Picture {
    // Its words could not be read in a thumbnail.
    if !is_needed(game) || view.scale < 0.5 {
        return Picture::blank();
    }
    let (course, palette) = (&game.course, view.palette);
    let (left, right, base) = (WINDOW.min.x + 4.0, WINDOW.max.x - 4.0, WINDOW.max.y);
    let faint = palette.scenery.mix(palette.ink, 0.5);
    let (line, color) = match &game.score {
        score if score.is_lost => ("A ball has touched a hazard.", DANGER),
        score if score.is_won(course) => ("Goal!", palette.highlight),
        _ if game.settings.is_editing => {
            ("You are changing the level. Set the mode to play to try it.", faint)
        }
        _ => (course.hint.as_str(), faint),
    };
    let words = Picture::text(&course.title, (left, base + 30.0), 16.0, palette.ink)
        .under(Picture::text(line, (left, base + 11.0), 11.5, color));
    if !game.settings.is_puzzle() {
        return words;
    }
    let ink = game.ink_left().at_most(game.settings.ink).at_least(0.0);
    let bar = |share: f64| {
        Shape::rectangle(Rect::new(right - GAUGE_WIDTH, base + 31.0, share * GAUGE_WIDTH, 8.0))
    };
    let label = format!("{:>14}", format!("ink {ink:.0}"));
    words
        .under(Picture::text(label, (right - GAUGE_WIDTH - 106.0, base + 31.0), 11.5, faint))
        .under(bar(1.0).fill(palette.scenery.faded(0.4)))
        .under(bar(ink / game.settings.ink).fill(palette.ink))
}
