//! Draws walls, as far as a player's ink and the level's zones allow.

use super::Thing;
use crate::extremes::Extremes;
use crate::rolling::Motion;
use crate::{Pinhole, PinholeError, vector::Vector, walls::Wall};

/// A freehand wall has no shorter pieces, except its last. They would only record the hand's trembling.
const SHORTEST_PIECE: f64 = 6.0;
/// A wall stops this far short of where it may not go.
const BERTH: f64 = 1e-3;

impl Pinhole {
    pub(super) fn check_pen(&self, at: Vector) -> Result<(), PinholeError> {
        match self.first_forbidden(at, at) {
            Some(_) => Err(PinholeError::NoDrawing),
            None if self.ink_left() < 0.5 => Err(PinholeError::NoInk),
            None => Ok(()),
        }
    }

    pub(super) fn draw_straight(
        &mut self,
        from: Vector,
        to: Vector,
        is_bouncy: bool,
    ) -> Option<Thing> {
        let to = Some(self.allowed(from, to)).filter(|&to| to != from)?;
        self.own_walls_mut().push(Wall { is_bouncy, ..Wall::straight([from, to]) });
        Some(Thing::Wall(self.own_walls().count() - 1))
    }

    /// Goes on with the freehand wall that is `held`, or begins one at `origin`.
    pub(super) fn draw_on(
        &mut self,
        held: Option<Thing>,
        origin: Vector,
        to: Vector,
        is_last: bool,
    ) -> Option<Thing> {
        let wall = match held {
            Some(Thing::Wall(number)) => self.own_walls().get(number).map(|it| (number, it)),
            _ => None,
        };
        let from = wall.and_then(|(_, wall)| wall.points.last().copied()).unwrap_or(origin);
        let allowed = self.allowed(from, to);
        let is_end = wall.is_some() && (is_last || allowed != to);
        match wall {
            _ if from.distance(allowed) < if is_end { 1.0 } else { SHORTEST_PIECE } => {}
            Some((number, wall)) => {
                let mut longer = wall.clone();
                longer.points.push(allowed);
                self.own_walls_mut().replace(number, longer);
            }
            None => return self.draw_straight(from, to, false),
        }
        held
    }

    /// Whether the player's walls are within the ink and out of the zones.
    pub(super) fn keeps_the_rules(&self) -> bool {
        self.ink_left() >= -1e-6
            && self.drawn.pieces().all(|[from, to]| self.first_forbidden(from, to).is_none())
    }

    pub(crate) fn ink_left(&self) -> f64 {
        let is_limited = self.settings.is_puzzle() && !self.settings.is_editing;
        if is_limited { self.settings.ink - self.drawn.length() } else { f64::INFINITY }
    }

    /// How far a wall gets on its way `to` a place.
    fn allowed(&self, from: Vector, to: Vector) -> Vector {
        let length = from.distance(to);
        let free = self.first_forbidden(from, to).map_or(length, |share| share * length - BERTH);
        match free.at_most(self.ink_left()).at_least(0.0) {
            allowed if allowed < length => from + (to - from) * (allowed / length),
            _ => to,
        }
    }

    /// The share of the way at which it enters a zone, or, in a puzzle, a ball at its spawn.
    fn first_forbidden(&self, from: Vector, to: Vector) -> Option<f64> {
        if self.settings.is_editing || !self.settings.is_rolling() {
            return None;
        }
        let (way, radius) = (Motion::steady(from, to - from), self.settings.radius);
        let zones = self.course.no_draw.iter().filter_map(|zone| zone.first_touch(&way, 0.0, 1.0));
        let spawns = self.course.spawns.iter().filter(|_| self.settings.is_puzzle());
        let balls = spawns.filter_map(|&spawn| match from.distance(spawn) < radius {
            true => Some(0.0),
            false => way.first_within(spawn, radius, 1e-9, 1.0),
        });
        zones.chain(balls).reduce(f64::at_most)
    }
}
