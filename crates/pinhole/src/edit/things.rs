//! Picking, moving and removing what is in a level. A player can touch only the drawn walls.

use serde::{Deserialize, Serialize};

use super::GRASP;
use crate::course::{STAR_RADIUS, Zone};
use crate::extremes::Extremes;
use crate::limits::within_limits;
use crate::rolling::Motion;
use crate::walls::{End, Wall, Walls};
use crate::{Pinhole, PinholeError, vector::Vector};

/// Its numbers may come from a file, so they are never trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thing {
    /// The ends that meet in one place, which move together.
    Joint(Vec<End>),
    Wall(usize),
    Spawn(usize),
    Star(usize),
    Goal,
    Hazard(usize),
    NoDraw(usize),
}

impl Thing {
    pub fn includes(&self, end: End) -> bool {
        match self {
            Self::Joint(ends) => ends.contains(&end),
            _ => *self == Self::Wall(end.0),
        }
    }
}

impl Pinhole {
    /// The ends within grasp. The many points of a freehand wall are none, or it could never be picked.
    pub(super) fn ends_near(&self, at: Vector) -> impl Iterator<Item = (End, Vector)> {
        let walls = self.own_walls();
        let is_end = move |&((number, index), point): &(End, Vector)| {
            let next = walls.get(number).and_then(|wall| wall.points.get(index + 1));
            index == 0 || next.is_none_or(|next| next.distance(point) > 4.0 * GRASP)
        };
        walls.points_near(at, GRASP).into_iter().filter(is_end)
    }

    pub(super) fn pick_end(&self, at: Vector) -> Option<Thing> {
        let (_, nearest) = self
            .ends_near(at)
            .min_by(|one, other| one.1.distance(at).total_cmp(&other.1.distance(at)))?;
        Some(Thing::Joint(self.ends_near(at).filter(|it| it.1 == nearest).map(|it| it.0).collect()))
    }

    /// The smallest kind of thing at `at`, and of those the newest.
    pub(super) fn pick(&self, at: Vector) -> Option<Thing> {
        let is_near = |wall: &Wall| wall.segments().any(|segment| segment.distance(at) <= GRASP);
        let walls = self.own_walls();
        let newer = walls.iter().rev().position(is_near);
        let wall = newer.map(|newer| Thing::Wall(walls.count() - 1 - newer));
        if !self.settings.is_editing {
            return wall;
        }
        let disc = |centers: &[Vector], radius: f64| {
            centers.iter().rposition(|it| it.distance(at) <= radius)
        };
        let zone =
            |zones: &[Zone]| zones.iter().rposition(|it| it.distance_squared(at) <= GRASP * GRASP);
        let course = &self.course;
        (disc(&course.stars, STAR_RADIUS).map(Thing::Star))
            .or(disc(&course.spawns, self.settings.radius.at_least(GRASP)).map(Thing::Spawn))
            .or(wall)
            .or(zone(course.goal.as_slice()).map(|_| Thing::Goal))
            .or(zone(&course.hazards).map(Thing::Hazard))
            .or(zone(&course.no_draw).map(Thing::NoDraw))
    }

    /// The last ball stays.
    pub(super) fn remove(&mut self, thing: Thing) {
        fn remove<Item>(items: &mut Vec<Item>, index: usize) {
            (index < items.len()).then(|| items.remove(index));
        }
        match thing {
            Thing::Wall(number) => self.own_walls_mut().remove(number),
            Thing::Spawn(number) if self.settings.is_editing && self.balls.len() > 1 => {
                remove(&mut self.course.change().spawns, number)
            }
            Thing::Star(number) => remove(&mut self.course.change().stars, number),
            Thing::Goal => self.course.change().goal = None,
            Thing::Hazard(number) => remove(&mut self.course.change().hazards, number),
            Thing::NoDraw(number) => remove(&mut self.course.change().no_draw, number),
            Thing::Spawn(_) | Thing::Joint(_) => {}
        }
    }

    /// Removes the walls that the pointer crosses.
    pub(super) fn erase_along(&mut self, from: Vector, to: Vector) {
        let way = Motion::steady(from, to - from);
        let is_crossed =
            |wall: &Wall| wall.segments().any(|it| it.first_touch(&way, 2.0, 1.0).is_some());
        if self.own_walls().iter().any(is_crossed) {
            let spared = self.own_walls().iter().filter(|wall| !is_crossed(wall));
            *self.own_walls_mut() = Walls::new(spared.cloned().collect());
        }
    }

    /// The point by which a thing is carried.
    pub(super) fn place_of(&self, thing: &Thing) -> Option<Vector> {
        let (walls, course) = (self.own_walls(), &self.course);
        match *thing {
            Thing::Joint(ref ends) => {
                ends.first().and_then(|end| walls.get(end.0)?.points.get(end.1))
            }
            Thing::Wall(number) => walls.get(number)?.points.first(),
            Thing::Spawn(number) => course.spawns.get(number),
            Thing::Star(number) => course.stars.get(number),
            Thing::Goal => course.goal.as_ref().map(|zone| &zone.corner),
            Thing::Hazard(number) => course.hazards.get(number).map(|zone| &zone.corner),
            Thing::NoDraw(number) => course.no_draw.get(number).map(|zone| &zone.corner),
        }
        .copied()
    }

    /// It stays where it is while `to` would break a puzzle's rules, and until the pointer has moved.
    pub(super) fn carry(&mut self, thing: &Thing, to: Vector) -> Result<(), PinholeError> {
        let Some(from) = self.place_of(thing).filter(|from| from.distance(to) > 1e-6) else {
            return Ok(());
        };
        let (to, before) = (within_limits(self.snapped(to, Some(thing)))?, self.drawn.clone());
        match *thing {
            Thing::Joint(_) | Thing::Wall(_) => {
                let mut walls: Vec<Wall> = self.own_walls().iter().cloned().collect();
                for (number, wall) in walls.iter_mut().enumerate() {
                    for (index, point) in wall.points.iter_mut().enumerate() {
                        if thing.includes((number, index)) {
                            *point = within_limits(to + (*point - from))?;
                        }
                    }
                }
                *self.own_walls_mut() = Walls::new(walls);
            }
            Thing::Spawn(number) => self.course.change().spawns[number] = to,
            Thing::Star(number) => self.course.change().stars[number] = to,
            Thing::Goal => {
                if let Some(goal) = &mut self.course.change().goal {
                    goal.corner = to;
                }
            }
            Thing::Hazard(number) => self.course.change().hazards[number].corner = to,
            Thing::NoDraw(number) => self.course.change().no_draw[number].corner = to,
        }
        if !self.keeps_the_rules() {
            self.drawn = before;
        }
        Ok(())
    }
}
