//! A level's title, its hint and the player's ink. A recording has them in a band over the window.

use ghostline_core::{Game, Picture, Rect, Shape, Verdict, View};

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

const LOSSES: &[(Verdict, &str)] = &[
    (Verdict::Extinct, "touches a hazard"),
    (Verdict::Escapes, "leaves the level"),
    (Verdict::Steady, "comes to rest short of the goal"),
    (Verdict::Cycle, "begins to go round for ever, short of the goal,"),
];

pub fn told(game: &Pinhole) -> Game {
    let (course, settings) = (&game.course, &game.settings);
    let line = match &game.score {
        _ if !is_needed(game) => "",
        score if score.is_lost => "A ball has touched a hazard.",
        score if score.is_won(course) => "Goal!",
        _ if settings.is_editing => "You are changing the level. Set the mode to play to try it.",
        _ => &course.hint,
    };
    let ink = game.ink_left().at_most(settings.ink).at_least(0.0);
    Game {
        title: course.title.clone(),
        line: line.to_owned(),
        gauge: settings.is_puzzle().then(|| (format!("ink {ink:.0}"), ink / settings.ink)),
        area: WINDOW,
        is_puzzle: settings.is_puzzle() && !settings.is_editing,
        // With no goal to reach, only a hazard is a loss.
        losses: if course.goal.is_some() && settings.is_rolling() { LOSSES } else { &LOSSES[..1] },
    }
}

pub fn draw(game: &Pinhole, view: &View) -> Picture {
    // Its words could not be read in a thumbnail.
    if !is_needed(game) || view.has_banner || view.scale < 0.5 {
        return Picture::blank();
    }
    let (Game { title, line, gauge, .. }, palette) = (told(game), view.palette);
    let (left, right, base) = (WINDOW.min.x + 4.0, WINDOW.max.x - 4.0, WINDOW.max.y);
    let faint = palette.scenery.mix(palette.ink, 0.5);
    let color = match &game.score {
        score if score.is_lost => DANGER,
        score if score.is_won(&game.course) => palette.highlight,
        _ => faint,
    };
    let words = Picture::text(title, (left, base + 30.0), 16.0, palette.ink).under(Picture::text(
        line,
        (left, base + 11.0),
        11.5,
        color,
    ));
    let Some((ink, share)) = gauge else { return words };
    let bar = |share: f64| {
        Shape::rectangle(Rect::new(right - GAUGE_WIDTH, base + 31.0, share * GAUGE_WIDTH, 8.0))
    };
    words
        .under(Picture::text(
            format!("{ink:>14}"),
            (right - GAUGE_WIDTH - 106.0, base + 31.0),
            11.5,
            faint,
        ))
        .under(bar(1.0).fill(palette.scenery.faded(0.4)))
        .under(bar(share).fill(palette.ink))
}
