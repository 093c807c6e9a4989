//! Stars, hazards and the goal. They watch the balls, and never steer them.

use serde::{Deserialize, Serialize};

use crate::course::{Course, STAR_RADIUS};
use crate::extremes::Extremes;
use crate::rolling::Motion;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    /// The numbers of the stars that have been taken, in rising order.
    pub stars: Vec<usize>,
    /// Likewise the balls that have touched the goal since the last star was taken.
    pub home: Vec<usize>,
    /// Whether a ball has touched a hazard, which stops them all.
    pub is_lost: bool,
}

impl Score {
    pub fn is_won(&self, course: &Course) -> bool {
        self.home.len() == course.spawns.len()
    }

    pub fn is_open(&self, course: &Course) -> bool {
        self.stars.len() == course.stars.len()
    }

    pub fn is_possible(&self, course: &Course) -> bool {
        let fit = |numbers: &[usize], count| {
            numbers.is_sorted_by(|one, next| one < next) && numbers.iter().all(|&it| it < count)
        };
        fit(&self.stars, course.stars.len()) && fit(&self.home, course.spawns.len())
    }

    /// Takes in one leg of a `ball`.
    #[inline]
    pub fn watch(
        &mut self,
        course: &Course,
        radius: f64,
        ball: usize,
        motion: &Motion,
        duration: f64,
    ) {
        if self.is_lost || self.is_won(course) {
            return;
        }
        let hazards =
            course.hazards.iter().filter_map(|it| it.first_touch(motion, radius, duration));
        let end = hazards.reduce(f64::at_most);
        let (duration, mut opening) = (end.unwrap_or(duration), 0.0_f64);
        for (number, &star) in course.stars.iter().enumerate() {
            let reach = radius + STAR_RADIUS;
            let time = match motion.position.distance_squared(star) <= reach * reach {
                true => Some(0.0),
                false => motion.first_within(star, reach, 1e-9, duration),
            };
            if let Some(time) = time
                && insert(&mut self.stars, number)
            {
                opening = opening.at_least(time);
            }
        }
        if let Some(goal) = course.goal.filter(|_| self.is_open(course))
            && goal.first_touch(&motion.after(opening), radius, duration - opening).is_some()
        {
            insert(&mut self.home, ball);
        }
        self.is_lost = end.is_some() && !self.is_won(course);
    }
}

/// Says whether `number` is new.
fn insert(numbers: &mut Vec<usize>, number: usize) -> bool {
    numbers.binary_search(&number).map_err(|place| numbers.insert(place, number)).is_err()
}
