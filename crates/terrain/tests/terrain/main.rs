//! Terrain through its public face.

mod formats;
mod twins;
mod water;
