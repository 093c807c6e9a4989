use ghostline_core::{
    Action, Budget, Failure, Fate, Ghost, Ghosts, Glide, Input, InputError, Measures, Parameter,
    Picture, Point, Rect, Stage, Tool, Value, Verdict, View, World,
};
use ghostline_life::Life;
use ghostline_pinhole::Pinhole;
use ghostline_puddle::Puddle;
use ghostline_terrain::Terrain;
use serde::Serialize;

/// Whichever of the built-in worlds a source turned out to be.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyWorld {
    /// Life or one of its relatives.
    Life(Life),
    /// Rain on a row of walls.
    Puddle(Puddle),
    /// The falling-ball game.
    Pinhole(Pinhole),
    /// Rain on a height map.
    Terrain(Terrain),
}

macro_rules! conversions {
    ($($world:ident),*) => {$(
        impl From<$world> for AnyWorld {
            fn from(world: $world) -> Self {
                Self::$world(world)
            }
        }

        /// Gives back a world of another kind.
        impl TryFrom<AnyWorld> for $world {
            type Error = AnyWorld;

            fn try_from(any: AnyWorld) -> Result<Self, AnyWorld> {
                if let AnyWorld::$world(world) = any { Ok(world) } else { Err(any) }
            }
        }
    )*};
}

conversions!(Life, Puddle, Pinhole, Terrain);

macro_rules! with_world {
    ($any:expr, $world:ident => $body:expr) => {
        match $any {
            AnyWorld::Life($world) => $body,
            AnyWorld::Puddle($world) => $body,
            AnyWorld::Pinhole($world) => $body,
            AnyWorld::Terrain($world) => $body,
        }
    };
}

/// Passes each of these methods on to the world inside.
macro_rules! delegate {
    ($(fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {$(
        fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
            with_world!($this, world => world.$method($($argument),*))
        }
    )*};
}

impl World for AnyWorld {
    delegate! {
        fn step(self: &mut Self);
        fn draw(self: &Self, view: &View) -> Picture;
        fn name(self: &Self) -> &'static str;
        fn advance(self: &mut Self, steps: u64);
        fn advance_while(self: &mut Self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64;
        fn ending(self: &Self) -> Option<Verdict>;
        fn failure(self: &Self) -> Option<Failure>;
        fn measures(self: &Self) -> Measures;
        fn summary(self: &Self) -> Measures;
        fn footprint(self: &Self) -> usize;
        fn stage(self: &Self) -> Stage;
        fn ghosts(self: &Self) -> Ghosts;
        fn ghost(self: &Self, view: &View, ghost: Ghost) -> Picture;
        fn outlook(self: &Self, view: &View) -> Picture;
        fn focus(self: &Self) -> Option<Rect>;
        fn positions(self: &Self) -> Vec<Point>;
        fn glides(self: &Self) -> Vec<Vec<Glide>>;
        fn describe(self: &Self, at: Point) -> Option<String>;
        fn notes(self: &Self) -> Vec<String>;
        fn sketch(self: &Self) -> Option<String>;
        fn parameters(self: &Self) -> Vec<(Parameter, Value)>;
        fn values_between(self: &Self, name: &str, least: &str, greatest: &str) -> Option<Result<Vec<String>, InputError>>;
        fn actions(self: &Self) -> Vec<Action>;
        fn tools(self: &Self) -> Vec<Tool>;
        fn copy(self: &Self, area: Rect) -> Option<String>;
        fn try_copy(self: &Self, area: Rect) -> Result<String, InputError>;
        fn parts_of(self: &Self, area: Rect) -> Vec<Rect>;
        fn before_paste(self: &Self, text: &str) -> Result<Option<(Option<Input>, String)>, InputError>;
        fn set(self: &mut Self, name: &str, value: &Value) -> Result<(), InputError>;
        fn handle(self: &mut Self, input: &Input) -> Result<(), InputError>;
    }

    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        with_world!(self, world => {
            world.draw_ghosts(ghosts.filter_map(|(ghost, any)| Some((ghost, any.try_into().ok()?))), view)
        })
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        with_world!(self, world => world.fate(budget).map(Self::from))
    }
}
