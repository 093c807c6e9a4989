//! Moves the balls of a pile. Every move is swept, so no weight can press a ball into a wall.

use super::Pile;
use crate::extremes::Extremes;
use crate::rolling::contact::{Contact, Contacts, find_contacts, freed};
use crate::rolling::{Motion, Segment, pairs::Pair};
use crate::{Ball, vector::Vector};

/// A wall that is nearer than this may bear a ball.
const HOVER: f64 = 0.05;
/// Overlaps below the first are left alone. Past the second, parting goes on.
pub const OVERLAPS: [f64; 2] = [0.1, 0.3];
const MOST_PARTINGS: usize = 24;
const MOST_DEFLECTIONS: usize = 4;

/// What the overlaps that a pile allows are scaled by, so that they are small beside a small ball too.
pub fn fineness(radius: f64) -> f64 {
    (radius / 2.0).at_most(1.0)
}

pub struct Mover<'pile, 'walls> {
    pile: &'pile Pile<'pile, 'walls>,
    /// How far each ball can still move with no look at the walls.
    room: Vec<f64>,
    near: Vec<&'walls Segment>,
}

impl<'pile, 'walls> Mover<'pile, 'walls> {
    /// Frees the `balls` that are inside walls.
    pub fn new(balls: &mut [Ball], pile: &'pile Pile<'pile, 'walls>) -> Self {
        let mut mover = Self { pile, room: Vec::with_capacity(balls.len()), near: Vec::new() };
        for ball in balls {
            let (radius, margin) = (pile.laws.radius, pile.leeway + OVERLAPS[1]);
            mover.look(Motion::steady(ball.center, Vector::ZERO), margin);
            let gaps =
                mover.near.iter().map(|wall| wall.distance(ball.center) - radius - wall.padding());
            let room = gaps.fold(margin, f64::at_most);
            if room < 0.0
                && mover.near.iter().any(|wall| Contact::of(wall, ball.center, radius).is_sunk())
            {
                ball.center = freed(ball.center, pile.laws).unwrap_or(ball.center);
            }
            mover.room.push(room);
        }
        mover
    }

    /// The walls that a ball lies on, and the first that it is about to meet. One that it only passes
    /// would trip it.
    pub fn contacts(&mut self, place: usize, ball: &Ball) -> Contacts<'walls> {
        let laws = self.pile.laws;
        let way = Motion::steady(ball.center, ball.velocity + laws.gravity);
        if way.range(1.0) + HOVER < self.room[place] {
            return Contacts::new();
        }
        self.look(way, HOVER);
        let mut contacts = Contacts::new();
        find_contacts(ball.center, &self.near, laws.radius, HOVER, &mut contacts);
        self.near.retain(|wall| wall.distance(ball.center) > laws.radius + HOVER);
        if contacts.is_empty()
            && let Some((time, met)) = self.first_touch(&way)
        {
            contacts.push(Contact { gap: -time * way.velocity.dot(met.normal), ..met });
        }
        contacts
    }

    /// Moves a ball by `offset`, sliding along the walls that it meets.
    pub fn shift(&mut self, place: usize, ball: &mut Ball, mut offset: Vector) {
        self.room[place] -= offset.abs().element_sum();
        if self.room[place] > 0.0 {
            return ball.center += offset;
        }
        for _ in 0..MOST_DEFLECTIONS {
            let way = Motion::steady(ball.center, offset);
            self.look(way, 0.0);
            let Some((time, Contact { normal, gap, wall, .. })) = self.first_touch(&way) else {
                return ball.center += offset;
            };
            // The search reports a touch only once the ball is a little way into the wall, by up to
            // twice the wall's slack. So the ball is moved back out by that much.
            ball.center += time * offset - gap.clamp(-2.0 * wall.slack, 0.0) * normal;
            offset = (1.0 - time) * (offset - offset.dot(normal) * normal);
            ball.velocity -= ball.velocity.dot(normal).at_most(0.0) * normal;
        }
    }

    /// Whether a ball may have touched a wall since this mover was made.
    pub fn is_near_wall(&self, place: usize) -> bool {
        self.room[place] <= HOVER
    }

    /// Pushes overlapping balls apart, and leaves their velocities alone.
    pub fn part(&mut self, balls: &mut [Ball], pairs: &[Pair]) {
        let reach = 2.0 * self.pile.laws.radius;
        let [allowed, worst] = OVERLAPS.map(|it| it * fineness(self.pile.laws.radius));
        for _ in 0..MOST_PARTINGS {
            let mut deepest = 0.0_f64;
            for pair in pairs {
                let offset = balls[pair.balls[0]].center - balls[pair.balls[1]].center;
                if offset.length_squared() < (reach - allowed) * (reach - allowed) {
                    // Balls in the very same place each go their own way.
                    let aside =
                        || Vector::from(libm::sincos((pair.balls[0] + 2 * pair.balls[1]) as f64));
                    let (normal, distance) =
                        (offset.try_normalize().unwrap_or_else(aside), offset.length());
                    deepest = deepest.at_least(reach - distance);
                    for (place, side) in pair.balls.into_iter().zip([0.5, -0.5]) {
                        let mut moved = balls[place];
                        self.shift(place, &mut moved, side * (reach - allowed - distance) * normal);
                        balls[place].center = moved.center;
                    }
                }
            }
            if deepest <= worst {
                return;
            }
        }
    }

    fn look(&mut self, way: Motion, margin: f64) {
        let mut wider = *self.pile.laws;
        wider.radius += margin;
        wider.find_walls(&way, 1.0, &mut self.near);
    }

    fn first_touch(&self, way: &Motion) -> Option<(f64, Contact<'walls>)> {
        let radius = self.pile.laws.radius;
        let touches = self.near.iter().filter_map(|wall| {
            let time = wall.first_touch(way, radius, 1.0)?;
            Some((time, Contact::of(wall, way.after(time).position, radius)))
        });
        let order = |(time, contact): &(f64, Contact<'_>)| (*time, contact.normal.to_array());
        touches.reduce(|first, next| if order(&next) < order(&first) { next } else { first })
    }
}
