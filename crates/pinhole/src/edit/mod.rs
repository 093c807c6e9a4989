//! What the pointer does, in play and in the editor. Every drag acts at once, so the future follows it.

mod pen;
mod things;
mod tools;

use ghostline_core::Input;
use serde::{Deserialize, Serialize};

use crate::course::Zone;
use crate::limits::within_limits;
use crate::saved::Place;
use crate::vector::{Vector, vector};
use crate::walls::Walls;
use crate::{Pinhole, PinholeError, shared::Shared};
use things::Thing;
use tools::Implement;

/// How near the pointer must be to take hold of something, or to be drawn to a wall's end.
const GRASP: f64 = 8.0;

/// A drag that has not ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    tool: Implement,
    /// Where it began. For a thing that is carried, that is counted from the thing.
    origin: Place,
    /// What it has made or is carrying.
    held: Option<Thing>,
}

impl Pinhole {
    /// This game after an input of the pointer.
    pub(crate) fn pointed(&self, input: &Input) -> Result<Self, PinholeError> {
        let mut game = self.clone();
        match input {
            &Input::Press(at) => game.press(Implement::Wall, within_limits(vector(at))?)?,
            Input::PressWith(name, at) => {
                let tool = self.kit().find(|it| it.tool().name == name).unwrap_or(Implement::Wall);
                game.press(tool, within_limits(vector(*at))?)?
            }
            &Input::Drag(to) => game.drag(within_limits(vector(to))?, false)?,
            &Input::Release(to) => game.drag(within_limits(vector(to))?, true)?,
            _ => {}
        }
        if (&game.course, &game.level, &game.drawn) != (&self.course, &self.level, &self.drawn) {
            game.check_size()?;
            game.disturb();
        }
        Ok(game)
    }

    pub(crate) fn remove_newest_wall(&mut self) {
        if let Some(newest) = self.own_walls().count().checked_sub(1) {
            self.gesture = None;
            self.own_walls_mut().remove(newest);
            self.disturb();
        }
    }

    /// The editor has only the level. A puzzle's drawn walls were a try at it, and any others join it.
    pub(crate) fn change_mode(&mut self) {
        if !self.settings.is_puzzle() {
            self.level = Shared::new(self.flattened());
        }
        (self.drawn, self.gesture) = (Shared::default(), None);
        self.restart();
    }

    /// All the walls as a level's, in the order that keeps every classic visit as it is now.
    pub(crate) fn flattened(&self) -> Walls {
        let drawn = self.drawn.iter().rev().cloned();
        let drawn = drawn.flat_map(|wall| match self.settings.is_rolling() {
            true => vec![wall],
            false => wall.pieces().rev().map(crate::walls::Wall::straight).collect(),
        });
        Walls::new(self.level.iter().cloned().chain(drawn).collect())
    }

    fn press(&mut self, tool: Implement, at: Vector) -> Result<(), PinholeError> {
        let (snapped, mut origin, mut held) = (self.snapped(at, None), at, None);
        match tool {
            Implement::Wall | Implement::Freehand | Implement::Bouncy => {
                self.check_pen(snapped)?;
                origin = snapped;
            }
            Implement::Goal | Implement::Hazard | Implement::NoDraw => origin = snapped,
            Implement::Erase => {
                if let Some(thing) = self.pick(at) {
                    self.remove(thing);
                }
            }
            Implement::Move => held = self.pick_end(at).or_else(|| self.pick(at)),
            Implement::Ball => {
                held = Some(Thing::Spawn(self.course.spawns.len()));
                self.course.change().spawns.push(snapped);
            }
            Implement::Star => {
                held = Some(Thing::Star(self.course.stars.len()));
                self.course.change().stars.push(snapped);
            }
        }
        origin -= held.as_ref().and_then(|thing| self.place_of(thing)).unwrap_or_default();
        self.gesture = Some(Gesture { tool, origin: origin.into(), held });
        Ok(())
    }

    fn drag(&mut self, to: Vector, is_last: bool) -> Result<(), PinholeError> {
        let Some(Gesture { tool, origin, mut held }) = self.gesture.take() else { return Ok(()) };
        let mut origin = Vector::from(origin);
        match tool {
            Implement::Freehand => held = self.draw_on(held, origin, to, is_last),
            Implement::Erase => self.erase_along(std::mem::replace(&mut origin, to), to),
            Implement::Move | Implement::Ball | Implement::Star => {
                if let Some(thing) = &held {
                    self.carry(thing, to - origin)?;
                }
            }
            _ => {
                // What the drag has made so far gives way to what it makes now.
                if let Some(thing) = held.take() {
                    self.remove(thing);
                }
                let to = self.snapped(to, None);
                held = match tool {
                    _ if to == origin => None,
                    Implement::Wall | Implement::Bouncy => {
                        self.draw_straight(origin, to, tool == Implement::Bouncy)
                    }
                    _ => Some(self.mark(tool, Zone::between(origin, to))),
                };
            }
        }
        self.gesture = (!is_last).then(|| Gesture { tool, origin: origin.into(), held });
        Ok(())
    }

    fn mark(&mut self, tool: Implement, zone: Zone) -> Thing {
        let course = self.course.change();
        let (zones, thing): (_, fn(usize) -> Thing) = match tool {
            Implement::Hazard => (&mut course.hazards, Thing::Hazard),
            Implement::NoDraw => (&mut course.no_draw, Thing::NoDraw),
            _ => {
                course.goal = Some(zone);
                return Thing::Goal;
            }
        };
        zones.push(zone);
        thing(zones.len() - 1)
    }

    /// In the editor, the nearest end of a wall that is not `carried`, or else the nearest place on the grid.
    fn snapped(&self, at: Vector, carried: Option<&Thing>) -> Vector {
        let spacing = self.settings.snap;
        if !self.settings.is_editing || spacing < 1e-3 {
            return at;
        }
        let ends =
            self.ends_near(at).filter(|(end, _)| !carried.is_some_and(|it| it.includes(*end)));
        let nearest = ends
            .map(|(_, end)| end)
            .min_by(|one, other| one.distance(at).total_cmp(&other.distance(at)));
        nearest.unwrap_or((at / spacing).round() * spacing + 0.0)
    }
}
