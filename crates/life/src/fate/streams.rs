//! Sorts what a machine puts out in a lap into streams, each of one object at even intervals.

use ghostline_core::{Measures, Point};

use super::ash::Object;
use super::endless::Guess;
use super::names;
use super::orbit::{Shift, divisors};
use crate::area::{Coordinate, Run};
use crate::{Rule, draw};

/// A record for each, with the ships first.
pub fn of(guess: &Guess, rule: &Rule) -> Vec<Measures> {
    let mut streams = Vec::new();
    for (&drift, fronts) in &guess.fronts {
        let mut left: Vec<_> =
            fronts.iter().map(|it| (it, place_in_ray(guess, it, 0, drift))).collect();
        while let Some(&(object, _)) = left.first() {
            // What was put out `period` generations before an object is now where that will be then.
            let members = |period: u64| {
                (0..guess.lap / period)
                    .map(move |it| place_in_ray(guess, object, it * period, drift))
            };
            let is_whole = |period: u64| {
                [guess.shift.0, guess.shift.1]
                    .iter()
                    .all(|it| it * period as i64 % guess.lap as i64 == 0)
            };
            let mut periods = divisors(guess.lap).filter(|&it| is_whole(it));
            let period = periods
                .find(|&it| members(it).all(|member| left.iter().any(|it| it.1 == member)))
                .unwrap_or(guess.lap);
            let members: Vec<_> = members(period).collect();
            left.retain(|(_, place)| !members.contains(place));
            let (code, name) = names::code_and_name(&object.orbit, rule);
            let direction = direction(object.orbit.shift, rule);
            streams.push((direction.is_none(), name, code, direction, period));
        }
    }
    streams.sort();
    let record = |(_, name, code, direction, period)| {
        Measures::new()
            .with("apgcode", code)
            .with("name", name)
            .with("direction", direction)
            .with("period", period)
    };
    streams.into_iter().map(record).collect()
}

/// The cells of `object` so many `generations` on, as seen from the engine, and the same for each of its copies along the ray.
fn place_in_ray(guess: &Guess, object: &Object, generations: u64, drift: Shift) -> Vec<Run> {
    let [across, down] = [guess.shift.0, guess.shift.1]
        .map(|it| Coordinate::from(it * generations as i64 / guess.lap as i64));
    let runs: Vec<_> = object.at(generations.into()).map(|run| run.moved(-across, -down)).collect();
    let (x, y) = (Coordinate::from(drift.0), Coordinate::from(drift.1));
    let laps =
        runs.first().map_or(0, |first| (first.x * x + first.y * y).div_euclid(x * x + y * y));
    runs.into_iter().map(|run| run.moved(-laps * x, -laps * y)).collect()
}

/// Such as `southeast`, with north at the top of the picture. An oblique ship gets one such as `east-southeast`.
fn direction((across, down): Shift, rule: &Rule) -> Option<String> {
    let Point { x, y } = draw::lattice_of(rule).drawn(Point::new(across as f64, down as f64));
    let (side, end) =
        (if x > 0.0 { "east" } else { "west" }, if y > 0.0 { "south" } else { "north" });
    Some(match (x.abs(), y.abs()) {
        (0.0, 0.0) => return None,
        (_, 0.0) => side.to_owned(),
        (0.0, _) => end.to_owned(),
        (x, y) if x == y || rule.is_hexagonal() => format!("{end}{side}"),
        (x, y) => format!("{}-{end}{side}", if x > y { side } else { end }),
    })
}
