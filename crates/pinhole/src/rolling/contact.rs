//! Where a ball touches the walls.

use super::{Laws, Motion, Segment};
use crate::vector::Vector;

const MOST_PUSHES: usize = 8;

#[derive(Clone, Copy)]
pub struct Contact<'walls> {
    pub wall: &'walls Segment,
    /// From the wall towards the ball.
    pub normal: Vector,
    /// To the ball's centre.
    pub distance: f64,
    pub gap: f64,
    pub corner: Option<Vector>,
}

pub type Contacts<'walls> = Vec<Contact<'walls>>;

impl<'walls> Contact<'walls> {
    /// A centre that lies on the very wall counts as above it.
    pub fn of(wall: &'walls Segment, center: Vector, radius: f64) -> Self {
        let (corner, height) = (wall.corner_at(center), wall.height(center));
        let (normal, distance) = match corner {
            Some(corner) => ((center - corner).normalize_or(Vector::Y), center.distance(corner)),
            None => {
                let side = if height == 0.0 { wall.direction.x } else { height };
                (side.signum() * wall.direction.perp(), height.abs())
            }
        };
        Self { wall, normal, distance, gap: distance - wall.reach(radius), corner }
    }

    pub fn is_sunk(&self) -> bool {
        self.gap < -self.wall.slack / 4.0
    }
}

/// Makes `contacts` those with the walls that are within `margin`, in an order that depends on their places alone.
#[inline]
pub fn find_contacts<'walls>(
    center: Vector,
    near: &[&'walls Segment],
    radius: f64,
    margin: f64,
    contacts: &mut Contacts<'walls>,
) {
    contacts.clear();
    for wall in near {
        if wall.height(center).abs() <= wall.reach(radius) + wall.slack + margin {
            let contact = Contact::of(wall, center, radius);
            if contact.gap <= wall.slack + margin {
                contacts.push(contact);
            }
        }
    }
    if contacts.len() > 1 {
        drop_hidden_corners(center, contacts);
        let place = |it: &Contact<'_>| {
            [it.normal, it.wall.ends[0], it.wall.ends[1]].map(|it| it.to_array())
        };
        contacts.sort_unstable_by(|one, other| {
            place(one).partial_cmp(&place(other)).unwrap_or(std::cmp::Ordering::Equal)
        });
    }
}

/// The corner of a joint does not stick out of the face beside it, so a ball must not trip over it.
fn drop_hidden_corners(center: Vector, contacts: &mut Contacts<'_>) {
    if contacts.iter().any(|contact| contact.corner.is_some()) {
        let faces: Contacts<'_> =
            contacts.iter().filter(|it| it.corner.is_none()).copied().collect();
        let is_hidden = |corner: Vector| {
            let hides = |face: &Contact<'_>| {
                (center - corner).dot(face.normal) >= face.distance - face.wall.slack
            };
            faces.iter().any(hides)
        };
        contacts.retain(|contact| !contact.corner.is_some_and(is_hidden));
    }
}

/// A place near `start` at which a ball is inside no wall, if it can get there without crossing one.
pub fn freed(start: Vector, laws: &Laws<'_>) -> Option<Vector> {
    let (mut center, mut near, mut contacts) = (start, Vec::new(), Vec::new());
    for _ in 0..MOST_PUSHES {
        laws.find_walls(&Motion::steady(center, Vector::ZERO), 0.0, &mut near);
        find_contacts(center, &near, laws.radius, 0.0, &mut contacts);
        let sunk = contacts.iter().filter(|contact| contact.is_sunk());
        let Some(deepest) = sunk.min_by(|one, other| one.gap.total_cmp(&other.gap)) else {
            let way = Motion::steady(start, center - start);
            laws.find_walls(&way, 1.0, &mut near);
            let is_crossed = |wall: &&Segment| {
                wall.height(start) * wall.height(center) < 0.0
                    && wall.first_touch(&way, 0.0, 1.0).is_some()
            };
            return (!near.iter().any(is_crossed)).then_some(center);
        };
        center += push(deepest, &contacts);
        if !(0.0..=2.0 * deepest.wall.reach(laws.radius)).contains(&center.distance(start)) {
            break;
        }
    }
    None
}

/// Straight out of `deepest`, or else to where that and the wall opposite both fit.
fn push(deepest: &Contact<'_>, contacts: &[Contact<'_>]) -> Vector {
    let straight = -deepest.gap * deepest.normal;
    let is_opposed = |other: &&Contact<'_>| {
        other.normal.dot(deepest.normal) < 0.0 && other.gap + other.normal.dot(straight) < 0.0
    };
    contacts.iter().find(is_opposed).map_or(straight, |other| {
        (other.gap * deepest.normal - deepest.gap * other.normal).perp()
            / other.normal.perp_dot(deepest.normal)
    })
}
