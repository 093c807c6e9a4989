//! Terrain through its public face.

mod budget;
mod drainage;
mod formats;
mod twins;
mod water;
