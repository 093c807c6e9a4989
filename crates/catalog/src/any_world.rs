//! A world of whichever kind a source turned out to be.

use std::any::Any;
use std::fmt;

use ghostline_core::World;
use ghostline_life::Life;
use ghostline_pinhole::Pinhole;
use ghostline_puddle::Puddle;
use ghostline_terrain::Terrain;
use serde::{Serialize, Serializer, ser};

use crate::dyn_world;

/// A world of whichever kind a source turned out to be.
// The first four variants are promised to users. No further world needs one: it is an `Other`.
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
    /// A world of any other type, which [`AnyWorld::get`] gives.
    #[doc(hidden)]
    Other(OtherWorld),
}

/// A world whose type is known only to itself.
pub struct OtherWorld(Box<dyn dyn_world::DynWorld>);

macro_rules! variants {
    ($($world:ident),*) => {
        impl AnyWorld {
            /// Holds a world of any type. To be saved or opened, its kind must be [registered](crate::register).
            pub fn new<W: World + Serialize + Send + Sync + 'static>(world: W) -> Self {
                let mut world = Some(world);
                let slot: &mut dyn Any = &mut world;
                let own = None$(.or_else(|| slot.downcast_mut::<Option<$world>>()?.take().map(Self::$world)))*;
                let other = || world.map(|world| Self::Other(OtherWorld(Box::new(world))));
                own.or_else(other).expect("the world is taken only once")
            }

            /// The world inside, if it is a `W`.
            pub(crate) fn into_inner<W: 'static>(self) -> Option<W> {
                let boxed: Box<dyn Any> = match self {
                    $(Self::$world(world) => Box::new(world),)*
                    Self::Other(other) => other.0,
                };
                Some(*boxed.downcast().ok()?)
            }

            pub(crate) fn inner(&self) -> &dyn dyn_world::DynWorld {
                match self {
                    $(Self::$world(world) => world,)*
                    Self::Other(other) => &*other.0,
                }
            }

            pub(crate) fn inner_mut(&mut self) -> &mut dyn dyn_world::DynWorld {
                match self {
                    $(Self::$world(world) => world,)*
                    Self::Other(other) => &mut *other.0,
                }
            }
        }

        $(impl From<$world> for AnyWorld {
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
        })*
    };
}

variants!(Life, Puddle, Pinhole, Terrain);

impl AnyWorld {
    /// The world inside, if it is a `W`.
    pub fn get<W: 'static>(&self) -> Option<&W> {
        self.untyped().downcast_ref()
    }

    pub(crate) fn untyped(&self) -> &dyn Any {
        self.inner()
    }
}

impl Clone for OtherWorld {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}

impl PartialEq for OtherWorld {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl fmt::Debug for OtherWorld {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.name())
    }
}

impl Serialize for OtherWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_json().map_err(ser::Error::custom)?.serialize(serializer)
    }
}
