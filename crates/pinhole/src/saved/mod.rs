//! A game as JSON. What the original's levels lack is left out where it has its default, and the
//! original passes over it.

mod values;

use ghostline_core::{Parameter, Value, text::printable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::course::Course;
use crate::rolling::{Load, Version};
use crate::settings::{PHYSICS, PHYSICS_VERSION, Settings};
use crate::walls::{Wall, Walls};
use crate::{Ball, Pinhole, PinholeError, edit::Gesture, score::Score, shared::Shared};
use values::{Area, Future, Line, State};
pub use values::{Place, Whole};

pub const VERSION: u64 = 1;
/// As many letters as fit across the window.
const LONGEST_TEXT: usize = 90;
/// A rolling ball's numbers stay below this for longer than anyone can step.
const LARGEST_STATE: f64 = 1e50;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(skip_serializing)]
    version: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Whole>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    hint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    physics: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    physics_version: Option<Whole>,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    parameters: serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    future: Option<Future>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Area>,
    spawn: Place,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_spawns: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stars: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hazards: Vec<Area>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    no_draw: Vec<Area>,
    walls: Vec<Line>,
    /// Places in `walls`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bouncy: Vec<Whole>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drawn: Vec<Line>,
    #[serde(rename = "grip", skip_serializing_if = "Option::is_none")]
    gesture: Option<Gesture>,
    /// Unless every ball is at its spawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    balls: Option<Vec<State>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    loads: Vec<Load>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
}

fn converted<From, To: std::convert::From<From>>(items: impl IntoIterator<Item = From>) -> Vec<To> {
    items.into_iter().map(To::from).collect()
}

impl Saved {
    pub fn of(game: &Pinhole) -> Self {
        let (course, is_rolling) = (Course::clone(&game.course), game.settings.is_rolling());
        let defaults = Settings::default().all();
        let has_own_key = |parameter| [PHYSICS, PHYSICS_VERSION].contains(&parameter);
        let changed = game
            .settings
            .all()
            .into_iter()
            .filter(|it| !has_own_key(it.0) && !defaults.contains(it));
        // A classic game has a version too, which it must keep for a later switch to rolling.
        let version = Some(game.settings.version).filter(|&it| is_rolling || it != Version::First);
        let json = |value: Value| value.as_number().map_or(value.to_string().into(), Into::into);
        Self {
            version: None,
            step: None,
            title: course.title,
            hint: course.hint,
            physics: is_rolling.then(|| "rolling".to_owned()),
            physics_version: version.map(|version| Whole(version as u64)),
            parameters: changed
                .map(|(parameter, value)| (parameter.name.into(), json(value)))
                .collect(),
            future: course.ghosts.map(Future::from),
            goal: course.goal.map(Area::from),
            spawn: course.spawns[0].into(),
            more_spawns: converted(course.spawns.into_iter().skip(1)),
            stars: converted(course.stars),
            hazards: converted(course.hazards),
            no_draw: converted(course.no_draw),
            walls: converted(game.level.iter()),
            bouncy: (game.level.iter().zip(0..))
                .filter_map(|(wall, number)| wall.is_bouncy.then_some(Whole(number)))
                .collect(),
            drawn: converted(game.drawn.iter()),
            gesture: game.gesture.clone(),
            balls: (game.balls != game.spawned_balls())
                .then(|| converted(game.balls.iter().copied())),
            loads: game.loads.clone(),
            score: Some(game.score.clone()).filter(|score| *score != Score::default()),
        }
    }

    pub fn into_game(self) -> Result<Pinhole, PinholeError> {
        for (what, version, newest) in [
            ("format", self.version, VERSION),
            ("physics", self.physics_version, Version::NEWEST as u64),
        ] {
            if let Some(Whole(version)) = version.filter(|version| version.0 > newest) {
                return Err(PinholeError::Newer(what, version));
            }
        }
        let settings = self.settings()?;
        let course = Course {
            title: line(&self.title),
            hint: line(&self.hint),
            spawns: converted([self.spawn].into_iter().chain(self.more_spawns)),
            goal: self.goal.map(Into::into),
            stars: converted(self.stars),
            hazards: converted(self.hazards),
            no_draw: converted(self.no_draw),
            ghosts: self.future.map(Into::into),
        };
        let mut walls: Vec<Wall> = converted(self.walls);
        for Whole(number) in self.bouncy {
            let wall = usize::try_from(number).ok().and_then(|number| walls.get_mut(number));
            wall.ok_or(PinholeError::Unmatched(
                "bouncy",
                "list places in `walls`, counted from 0",
            ))?
            .is_bouncy = true;
        }
        let mut game = Pinhole::new(course, walls, settings);
        game.drawn = Shared::new(Walls::new(converted(self.drawn)));
        game.balls = self.balls.map_or(game.balls, converted);
        (game.gesture, game.loads, game.score) =
            (self.gesture, self.loads, self.score.unwrap_or_default());
        game.check_size().and_then(|()| check_state(&game)).map(|()| game)
    }

    fn settings(&self) -> Result<Settings, PinholeError> {
        let mut settings = Settings::default();
        if let Some(Whole(number)) = self.physics_version {
            settings.version = Version::numbered(number);
        }
        let typed =
            |value: &serde_json::Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let parameters = self.parameters.iter().map(|(name, value)| (name.as_str(), typed(value)));
        for (name, typed) in parameters.chain(self.physics.clone().map(|it| (PHYSICS.name, it))) {
            let parameter = Parameter::find(settings.all().map(|it| it.0), name)?;
            settings.set(parameter.name, &parameter.parse(&typed)?);
        }
        Ok(settings)
    }
}

fn check_state(game: &Pinhole) -> Result<(), PinholeError> {
    let (balls, loads) = (&game.balls, &game.loads);
    let faults = [
        (balls.len() != game.course.spawns.len(), "balls", "have one entry for each spawn"),
        (
            game.settings.is_rolling() && !balls.iter().all(can_roll),
            "balls",
            "have only finite numbers",
        ),
        (!loads.iter().all(|load| load.is_possible(balls.len())), "loads", "fit the balls"),
        (!loads.is_sorted_by_key(Load::key), "loads", "be in rising order"),
        (!game.score.is_possible(&game.course), "score", "list stars and balls in rising order"),
    ];
    let fault = faults.into_iter().find(|fault| fault.0);
    fault.map_or(Ok(()), |(_, key, rule)| Err(PinholeError::Unmatched(key, rule)))
}

pub fn can_roll(ball: &Ball) -> bool {
    ball.numbers().iter().all(|number| number.abs() < LARGEST_STATE)
}

impl Serialize for Pinhole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pinhole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.into_game().map_err(Error::custom)
    }
}

/// A title or a hint, as a level keeps it.
pub fn line(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).map(printable).collect()
}
