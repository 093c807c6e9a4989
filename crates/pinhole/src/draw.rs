//! Pinhole as a picture, in the game's own pixels.

use ghostline_core::{Color, Ghost, Palette, Picture, Shape, Stage, Theme, Transform, View};

use crate::{Ball, Pinhole, pinhole::WINDOW, walls::Wall};

/// The velocity segment shows this many frames of travel.
const VELOCITY_FRAMES: f32 = 5.0;
/// The original's ghosts would vanish this many frames ahead.
const HORIZON: f64 = 50_000.0;

pub fn stage() -> Stage {
    let mut classic = Palette::DARK;
    (classic.background, classic.ink) = (Color::BLACK, Color::WHITE);
    (classic.scenery, classic.highlight) = (Color::hex(0x808080), Color::hex(0x00ff00));
    (classic.soon, classic.late) = (Color::WHITE, Color::hex(0x808080));
    Stage::new(WINDOW).y_up().scale(1.0).speed(60.0).classic(classic)
}

pub fn present(game: &Pinhole, view: &View) -> Picture {
    // In a thumbnail, walls of their true width would fade away.
    let width = if view.theme == Theme::Classic { 1.5 } else { 2.5_f64.max(1.5 / view.scale) };
    let line = |wall: &Wall, color| Shape::line(*wall).stroke(color, width);
    let level = game.walls.level().iter().map(|wall| line(wall, view.palette.scenery));
    let drawn = game
        .walls
        .drawn()
        .iter()
        .chain(&game.walls.dragged)
        .map(|wall| line(wall, view.palette.ink));
    let balls = game.balls.iter().map(|one| ball(one, game, view, view.palette.ink, width));
    level.chain(drawn).chain(balls).collect()
}

/// One strength sets a ghost's brightness, opacity and thickness, and falls with the logarithm of time.
pub fn ghost(game: &Pinhole, view: &View, ghost: Ghost) -> Picture {
    let strength = (1.0 - libm::log(ghost.ahead.max(1) as f64) / libm::log(HORIZON)).max(0.05);
    let (color, thickness) = match view.theme {
        Theme::Classic => (Color::BLACK.mix(Color::WHITE, strength), strength),
        _ => (ghost.tint(&view.palette), 2.0 * strength),
    };
    game.balls.iter().map(|one| ball(one, game, view, color.faded(strength), thickness)).collect()
}

fn ball(ball: &Ball, game: &Pinhole, view: &View, color: Color, thickness: f64) -> Picture {
    let (center, radius) = (ball.center(), f64::from(game.settings.radius));
    let ring = Shape::circle((0.0, 0.0), radius).stroke(color, thickness);
    let spoke = |x: f64, y: f64| Shape::line([(-x, -y), (x, y)]).stroke(color, 1.0);
    let place = Transform::rotate(ball.angle()).then(Transform::translate(center.x, center.y));
    let velocity = Shape::line([ball.center, ball.center + VELOCITY_FRAMES * ball.velocity]);
    (ring.under(spoke(radius, 0.0)).under(spoke(0.0, radius)).transformed(place))
        .under(velocity.stroke(view.palette.highlight, 1.0))
}
