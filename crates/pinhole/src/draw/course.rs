//! The goal, the stars, the zones and the editor's grid.

use std::f64::consts::PI;

use ghostline_core::{Color, Picture, Point, Rect, Shape, Transform, View};

use super::DANGER;
use crate::course::{STAR_RADIUS, Zone};
use crate::extremes::Extremes;
use crate::{Pinhole, pinhole::WINDOW, vector::Vector};

const GOLD: Color = Color::hex(0xf2b632);
const HATCH_SPACING: f64 = 12.0;

pub fn draw(game: &Pinhole, view: &View) -> Picture {
    let (course, palette) = (&game.course, view.palette);
    let grid =
        if game.settings.is_editing { grid(game.settings.snap, view) } else { Picture::blank() };
    if !game.keeps_score() {
        return grid;
    }
    let no_draw = course.no_draw.iter().map(|zone| hatched(zone.rect(), palette.scenery, view));
    let hazards = course.hazards.iter().map(|zone| framed(zone, DANGER, 0.3));
    let goal = course.goal.map(|zone| {
        let color = if game.score.is_open(course) { palette.highlight } else { GOLD };
        let Point { x, y } = zone.rect().center();
        let fits = zone.rect().width() >= 34.0 && zone.rect().height() >= 14.0;
        let word = fits.then(|| Picture::text("GOAL", (x - 14.5, y - 4.0), 12.0, color));
        framed(&zone, color, 0.18).under(word.unwrap_or_default())
    });
    let stars = course.stars.iter().enumerate().map(|(number, &center)| {
        match game.score.stars.binary_search(&number) {
            Ok(_) => star(center).stroke(GOLD.faded(0.5), 1.0),
            Err(_) => star(center).fill(GOLD),
        }
    });
    grid.under(no_draw.chain(hazards).chain(goal).chain(stars).collect())
}

fn framed(zone: &Zone, color: Color, opacity: f64) -> Picture {
    let outline = Shape::rectangle(zone.rect().grown(0.5));
    outline.clone().fill(color.faded(opacity)).under(outline.stroke(color, 1.5))
}

fn hatched(area: Rect, color: Color, view: &View) -> Picture {
    let (least, most) = (Vector::new(area.min.x, area.min.y), Vector::new(area.max.x, area.max.y));
    let least = least.max(Vector::new(view.area.min.x, view.area.min.y));
    let most = most.min(Vector::new(view.area.max.x, view.area.max.y));
    let spacing = HATCH_SPACING.at_least(4.0 / view.scale);
    // Along each line, x - y is constant.
    let offsets =
        multiples(spacing, least.x - most.y, most.x - least.y).filter(|_| least.cmplt(most).all());
    let lines = offsets.map(|offset| {
        let ends = [least.x.at_least(least.y + offset), most.x.at_most(most.y + offset)];
        Shape::line(ends.map(|x| (x, x - offset))).stroke(color.faded(0.4), 1.0)
    });
    Shape::rectangle(area).fill(color.faded(0.13)).under(lines.collect())
}

fn star(center: Vector) -> Shape {
    Shape::polygon((0..10).map(|corner| {
        let place = Transform::rotate(f64::from(corner) * PI / 5.0)
            .then(Transform::translate(center.x, center.y));
        place.apply(Point::new(0.0, STAR_RADIUS * if corner % 2 == 0 { 1.25 } else { 0.55 }))
    }))
}

/// Over the window, where the lines are far enough apart to be of help.
fn grid(spacing: f64, view: &View) -> Picture {
    let (Rect { min, max }, color) = (WINDOW, view.palette.scenery.faded(0.16));
    let line = |ends: [(f64, f64); 2]| Shape::line(ends).stroke(color, 1.0 / view.scale);
    let upright = multiples(spacing, min.x, max.x).map(|x| line([(x, min.y), (x, max.y)]));
    let level = multiples(spacing, min.y, max.y).map(|y| line([(min.x, y), (max.x, y)]));
    if spacing * view.scale >= 6.0 { upright.chain(level).collect() } else { Picture::blank() }
}

fn multiples(spacing: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    let counts = (from / spacing).ceil() as i64..=(to / spacing).floor() as i64;
    counts.take(2000).map(move |count| count as f64 * spacing)
}
