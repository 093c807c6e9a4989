//! Pinhole through its public face.

mod classic;
mod game;
mod rolling;
