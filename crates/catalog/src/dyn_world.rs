//! An object-safe twin of `World`, so that a world of any type can be carried and called.

use std::any::Any;

use ghostline_core::abilities::Abilities;
use ghostline_core::{
    Action, Budget, Failure, Fate, Ghost, Ghosts, Glide, Input, InputError, Measures, Parameter,
    Picture, Point, Rect, Stage, Tool, Value, Verdict, View, World,
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::AnyWorld;

/// Declares each of these methods in the twin, and passes it on from `AnyWorld` to the twin and from
/// there to the world. The methods of `World` that name `Self` are written out.
macro_rules! twins {
    ($(fn $method:ident($this:ident: $receiver:ty, $inner:ident $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {
        pub trait DynWorld: Any + Send + Sync {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)?;)*
            fn draw_ghosts(&self, ghosts: &mut dyn Iterator<Item = (Ghost, AnyWorld)>, view: &View) -> Picture;
            fn fate(&self, budget: &Budget) -> Fate<AnyWorld>;
            fn boxed_clone(&self) -> Box<dyn DynWorld>;
            fn equals(&self, other: &dyn Any) -> bool;
            fn to_json(&self) -> serde_json::Result<Box<RawValue>>;
        }

        impl<W: World + Serialize + Send + Sync + 'static> DynWorld for W {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
                World::$method($this $(, $argument)*)
            })*

            fn draw_ghosts(&self, ghosts: &mut dyn Iterator<Item = (Ghost, AnyWorld)>, view: &View) -> Picture {
                let own = ghosts.filter_map(|(ghost, any)| Some((ghost, any.into_inner()?)));
                World::draw_ghosts(self, own, view)
            }

            fn fate(&self, budget: &Budget) -> Fate<AnyWorld> {
                World::fate(self, budget).map(AnyWorld::new)
            }

            fn boxed_clone(&self) -> Box<dyn DynWorld> {
                Box::new(self.clone())
            }

            fn equals(&self, other: &dyn Any) -> bool {
                other.downcast_ref() == Some(self)
            }

            fn to_json(&self) -> serde_json::Result<Box<RawValue>> {
                serde_json::value::to_raw_value(self)
            }
        }

        impl World for AnyWorld {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
                DynWorld::$method($this.$inner() $(, $argument)*)
            })*

            fn draw_ghosts(&self, mut ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
                DynWorld::draw_ghosts(self.inner(), &mut ghosts, view)
            }

            fn fate(&self, budget: &Budget) -> Fate<Self> {
                DynWorld::fate(self.inner(), budget)
            }
        }
    };
}

twins! {
    fn step(self: &mut Self, inner_mut);
    fn draw(self: &Self, inner, view: &View) -> Picture;
    fn name(self: &Self, inner) -> &'static str;
    fn advance(self: &mut Self, inner_mut, steps: u64);
    fn advance_while(self: &mut Self, inner_mut, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64;
    fn ending(self: &Self, inner) -> Option<Verdict>;
    fn failure(self: &Self, inner) -> Option<Failure>;
    fn measures(self: &Self, inner) -> Measures;
    fn summary(self: &Self, inner) -> Measures;
    fn footprint(self: &Self, inner) -> usize;
    fn stage(self: &Self, inner) -> Stage;
    fn ghosts(self: &Self, inner) -> Ghosts;
    fn ghost(self: &Self, inner, view: &View, ghost: Ghost) -> Picture;
    fn outlook(self: &Self, inner, view: &View) -> Picture;
    fn focus(self: &Self, inner) -> Option<Rect>;
    fn positions(self: &Self, inner) -> Vec<Point>;
    fn glides(self: &Self, inner) -> Vec<Vec<Glide>>;
    fn describe(self: &Self, inner, at: Point) -> Option<String>;
    fn notes(self: &Self, inner) -> Vec<String>;
    fn sketch(self: &Self, inner) -> Option<String>;
    fn parameters(self: &Self, inner) -> Vec<(Parameter, Value)>;
    fn values_between(self: &Self, inner, name: &str, least: &str, greatest: &str) -> Option<Result<Vec<String>, InputError>>;
    fn actions(self: &Self, inner) -> Vec<Action>;
    fn tools(self: &Self, inner) -> Vec<Tool>;
    fn copy(self: &Self, inner, area: Rect) -> Option<String>;
    fn abilities(self: &Self, inner) -> Abilities<'_>;
    fn set(self: &mut Self, inner_mut, name: &str, value: &Value) -> Result<(), InputError>;
    fn handle(self: &mut Self, inner_mut, input: &Input) -> Result<(), InputError>;
    fn apply(self: &mut Self, inner_mut, input: &Input) -> Result<(), InputError>;
}
