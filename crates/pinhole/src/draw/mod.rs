//! Pinhole as a picture, in the game's own pixels.

mod course;
mod heading;

use ghostline_core::{Color, Ghost, Palette, Picture, Shape, Stage, Theme, Transform, View};

use crate::extremes::Extremes;
use crate::{Ball, Pinhole, pinhole::WINDOW, vector::point};
pub use heading::told;

/// The velocity segment shows this many frames of travel.
const VELOCITY_FRAMES: f64 = 5.0;
/// The original's ghosts would vanish this many frames ahead.
const HORIZON: f64 = 50_000.0;
/// A ball with a smaller radius is drawn as a dot.
const SMALLEST_RING: f64 = 7.0;
const DANGER: Color = Color::hex(0xf0505a);

pub fn stage(game: &Pinhole) -> Stage {
    let mut classic = Palette::DARK;
    (classic.background, classic.ink) = (Color::BLACK, Color::WHITE);
    (classic.scenery, classic.highlight) = (Color::hex(0x808080), Color::hex(0x00ff00));
    (classic.soon, classic.late) = (Color::WHITE, Color::hex(0x808080));
    let mut area = WINDOW;
    area.max.y += if heading::is_needed(game) { heading::HEIGHT } else { 0.0 };
    Stage::new(area).y_up().scale(1.0).speed(60.0).classic(classic)
}

pub fn present(game: &Pinhole, view: &View) -> Picture {
    // In a thumbnail, walls of their true width would fade away.
    let width = if view.theme == Theme::Classic { 1.5 } else { 2.5_f64.at_least(1.5 / view.scale) };
    let Palette { scenery, ink, accent, highlight, .. } = view.palette;
    let mut picture = course::draw(game, view).under(heading::draw(game, view));
    let own = if game.settings.is_editing { scenery.mix(ink, 0.5) } else { scenery };
    let walls = game.level.iter().map(|it| (it, own)).chain(game.drawn.iter().map(|it| (it, ink)));
    for (wall, color) in walls {
        let is_bouncy = wall.is_bouncy && game.settings.is_rolling();
        let (color, width) = if is_bouncy { (accent, 1.6 * width) } else { (color, width) };
        let piece = |[from, to]: [_; 2]| match from == to && game.settings.is_rolling() {
            true => Shape::circle(point(from), width * 0.8).fill(color),
            false => Shape::line([from, to].map(point)).stroke(color, width),
        };
        picture = wall.pieces().map(piece).fold(picture, Picture::under);
    }
    let balls = game.balls.iter().enumerate().map(|(number, one)| {
        let color = match game.score.home.binary_search(&number) {
            Ok(_) => highlight,
            Err(_) if game.score.is_lost => DANGER,
            Err(_) => ink,
        };
        ball(one, game, view, color, width)
    });
    balls.fold(picture, Picture::under)
}

/// One strength sets a ghost's brightness, opacity and thickness, and falls with the logarithm of time.
pub fn ghost(game: &Pinhole, view: &View, ghost: Ghost) -> Picture {
    let strength = (1.0 - libm::log(ghost.ahead.max(1) as f64) / libm::log(HORIZON)).at_least(0.05);
    let (color, thickness) = match view.theme {
        _ if game.score.is_lost => (DANGER, 2.0),
        _ if ghost.wins => (ghost.tint(&view.palette), 3.0 * strength),
        Theme::Classic => (Color::BLACK.mix(Color::WHITE, strength), strength),
        _ => (ghost.tint(&view.palette), 2.0 * strength),
    };
    let color = color.faded(if ghost.wins { strength + 0.3 } else { strength });
    game.balls.iter().map(|one| ball(one, game, view, color, thickness)).collect()
}

fn ball(ball: &Ball, game: &Pinhole, view: &View, color: Color, thickness: f64) -> Picture {
    let (center, radius) = (ball.center(), game.settings.radius);
    if game.settings.is_rolling() && radius < SMALLEST_RING {
        return Shape::circle(center, radius.at_least(thickness * 1.2)).fill(color);
    }
    // A rolling ball touches with the outside of its ring.
    let inset = if game.settings.is_rolling() { thickness.at_most(radius) / 2.0 } else { 0.0 };
    let ring = Shape::circle((0.0, 0.0), radius - inset).stroke(color, thickness);
    let spoke = |x: f64, y: f64| Shape::line([(-x, -y), (x, y)]).stroke(color, 1.0);
    let place = Transform::rotate(ball.angle()).then(Transform::translate(center.x, center.y));
    let wheel =
        ring.under(spoke(radius - inset, 0.0)).under(spoke(0.0, radius - inset)).transformed(place);
    if game.settings.is_rolling() {
        // Green is for winning here.
        return wheel;
    }
    let velocity = [ball.center, ball.center + VELOCITY_FRAMES * ball.velocity];
    wheel.under(Shape::line(velocity.map(point)).stroke(view.palette.highlight, 1.0))
}
