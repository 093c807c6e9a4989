//! Life through its public face. These are one program, since each program would be linked anew.

mod editing;
mod engines;
mod fates;
mod formats;
mod identify;
mod machines;
mod many;
mod marks;
mod ranges;
mod tables;
mod torus;
mod twin;
