//! Rain on a height map. Columns count from the left and rows from the top, both from 0.
//!
//! In memory a cell with no data is NaN, whatever stands for it in a file.

mod cells;
mod conditioning;
mod coordinates;
mod crs;
mod drainage;
mod draw;
mod error;
pub mod fill;
pub mod format;
mod grid;
mod ground;
mod kind;
mod lakes;
mod landscape;
pub mod layers;
mod map;
mod network;
mod number;
mod place;
mod rain;
mod remarks;
mod runoff;
mod saved;
mod scaling;
mod sculpt;
mod settings;
mod streamed;
mod study;
mod summary;
mod surface;
mod terrain;
mod watershed;
mod world;

pub use error::TerrainError;
pub use grid::{Connectivity, Grid, Height, NoData, Rules};
pub use kind::kind;
pub use map::Map;
pub use terrain::Terrain;
