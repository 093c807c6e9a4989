//! The values in a level's JSON. Each is checked as it is read, so that an error has its line.

use ghostline_core::{GhostStyle, Ghosts, text::integer};
use serde::{Deserialize, Serialize};

use crate::course::Zone;
use crate::{Ball, PinholeError, limits::within_limits, vector::Vector, walls::Wall};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub struct Place(f64, f64);

impl TryFrom<[f64; 2]> for Place {
    type Error = PinholeError;

    fn try_from(pair: [f64; 2]) -> Result<Self, PinholeError> {
        within_limits(pair.into()).map(Self::from)
    }
}

impl From<Vector> for Place {
    fn from(vector: Vector) -> Self {
        Self(vector.x, vector.y)
    }
}

impl From<Place> for Vector {
    fn from(Place(x, y): Place) -> Self {
        Self::new(x, y)
    }
}

/// A whole number up to `MOST`, which may be written as `6.0`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub struct Whole<const MOST: u64 = { u64::MAX }>(pub u64);

impl<const MOST: u64> TryFrom<serde_json::Number> for Whole<MOST> {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        let whole = integer(&number.to_string()).and_then(|whole| whole.try_into().ok());
        let refusal = || format!("found {number}; expected a whole number from 0 to {MOST}");
        whole.filter(|&whole| whole <= MOST).map(Self).ok_or_else(refusal)
    }
}

/// A corner and a size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area([Place; 2]);

impl From<Zone> for Area {
    fn from(Zone { corner, size }: Zone) -> Self {
        Self([corner.into(), size.into()])
    }
}

impl From<Area> for Zone {
    fn from(Area([corner, size]): Area) -> Self {
        Self { corner: corner.into(), size: size.into() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Vec<Place>")]
pub struct Line(Vec<Place>);

impl TryFrom<Vec<Place>> for Line {
    type Error = &'static str;

    fn try_from(points: Vec<Place>) -> Result<Self, Self::Error> {
        if points.len() < 2 { Err("a wall needs two points or more") } else { Ok(Self(points)) }
    }
}

impl From<&Wall> for Line {
    fn from(wall: &Wall) -> Self {
        Self(wall.points.iter().map(|&point| point.into()).collect())
    }
}

impl From<Line> for Wall {
    fn from(Line(points): Line) -> Self {
        Self { points: points.into_iter().map(Vector::from).collect(), is_bouncy: false }
    }
}

/// x, y, vx, vy and theta, and then the speed of the rim and the calm frames, which may be left out.
#[derive(Serialize, Deserialize)]
pub struct State(
    Number,
    Number,
    Number,
    Number,
    Number,
    #[serde(default)] f64,
    #[serde(default)] u8,
);

impl From<Ball> for State {
    fn from(ball: Ball) -> Self {
        let [x, y, vx, vy, angle, ..] = ball.numbers().map(Number::from);
        Self(x, y, vx, vy, angle, ball.rim, ball.calm)
    }
}

impl From<State> for Ball {
    fn from(State(x, y, vx, vy, angle, rim, calm): State) -> Self {
        let [x, y, vx, vy, angle] = [x, y, vx, vy, angle].map(f64::from);
        Self { center: Vector::new(x, y), velocity: Vector::new(vx, vy), angle, rim, calm }
    }
}

/// A classic ball's numbers may have overflowed, and JSON has no numbers for that.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number")]
enum Number {
    Finite(f64),
    Overflowed(Overflow),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Overflow {
    Infinity,
    MinusInfinity,
    NotANumber,
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        match number {
            f64::INFINITY => Self::Overflowed(Overflow::Infinity),
            f64::NEG_INFINITY => Self::Overflowed(Overflow::MinusInfinity),
            _ if number.is_nan() => Self::Overflowed(Overflow::NotANumber),
            _ => Self::Finite(number),
        }
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        match number {
            Number::Finite(number) => number,
            Number::Overflowed(Overflow::Infinity) => f64::INFINITY,
            Number::Overflowed(Overflow::MinusInfinity) => f64::NEG_INFINITY,
            Number::Overflowed(Overflow::NotANumber) => f64::NAN,
        }
    }
}

/// How a level's future is best shown.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Future {
    ghosts: Whole<255>,
    every: Whole<255>,
    #[serde(default)]
    curve: bool,
}

impl From<Ghosts> for Future {
    fn from(Ghosts { count, every, style, .. }: Ghosts) -> Self {
        Self {
            ghosts: Whole(count.into()),
            every: Whole(every.into()),
            curve: style == GhostStyle::Curve,
        }
    }
}

impl From<Future> for Ghosts {
    fn from(Future { ghosts, every, curve }: Future) -> Self {
        let style = if curve { GhostStyle::Curve } else { GhostStyle::Ghosts };
        Self::new(ghosts.0 as u32, every.0 as u32).style(style)
    }
}
