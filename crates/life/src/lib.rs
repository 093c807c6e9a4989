//! Conway's Life and its relatives, on the unbounded plane and on bounded grids.

mod area;
mod b0;
mod bit_row;
mod cells;
mod census;
mod cycles;
mod draw;
mod edit;
mod engine;
mod error;
mod fate;
mod format;
mod grid;
mod life;
mod pace;
mod plane;
mod rule;
mod saved;
mod settings;
mod size;
mod soup;
mod start;
mod tools;
mod torus;
mod world;

pub use census::{Census, CensusError, Counted};
pub use cycles::{Cycle, CyclesError, cycles};
pub use error::LifeError;
pub use format::apgcode::is_likely as is_apgcode;
pub use format::{FormatError, PatternFormat};
pub use grid::GridError;
pub use life::Life;
pub use rule::{Neighborhood, Rule, RuleError};
pub use size::{Size, SizeError};
pub use start::{Opened, Start};
pub use torus::instruction_set;
