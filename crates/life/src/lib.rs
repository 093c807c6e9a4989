//! Conway's Life and its relatives, on a torus.

mod bit_row;
mod draw;
mod edit;
pub mod format;
mod life;
mod rule;
mod saved;
mod settings;
mod size;
mod soup;
mod start;
mod tools;
mod torus;
mod world;

pub use life::{Life, LifeError};
pub use rule::{Neighborhood, Rule, RuleError};
pub use size::{Size, SizeError};
pub use start::{Opened, Start};
pub use torus::instruction_set;
