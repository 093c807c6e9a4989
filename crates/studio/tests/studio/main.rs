//! The studio, driven as a user drives it: by pointer, keys and the names of its controls.

mod desk;
mod drafts;
mod fan;
mod files;
mod future;
mod game;
mod large_worlds;
mod life;
mod numbers;
mod own_world;
mod pinhole;
mod puddle;
mod slow_world;
mod terrain;
mod timeline;
mod view;
