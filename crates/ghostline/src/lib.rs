//! A workbench for deterministic worlds in which you can see the future.
//!
//! A [`World`] is a value with a deterministic step and a way to draw itself. From that it gets a
//! [`Future`] and its [`Ghosts`], a [`Fate`], a [`Timeline`], a [`Recording`], a [`Sweep`] and
//! a [`document`].
//! With the `studio` feature, which is on by default, `play` opens it in a window.
//!
//! ```
//! use ghostline::{Budget, ImageFormat, Picture, Recording, Shape, View, World};
//!
//! #[derive(Clone, PartialEq)]
//! struct Hailstone(u32);
//!
//! impl World for Hailstone {
//!     fn step(&mut self) {
//!         self.0 = if self.0 % 2 == 0 { self.0 / 2 } else { 3 * self.0 + 1 };
//!     }
//!
//!     fn draw(&self, view: &View) -> Picture {
//!         Shape::circle((f64::from(self.0), 0.0), 2.0).fill(view.palette.ink)
//!     }
//! }
//!
//! let seven = Hailstone(7);
//! assert_eq!(seven.future().nth(2).unwrap().0, 34);
//! assert_eq!(seven.fate(&Budget::default()).to_string(), "repeats every 3 steps from step 14");
//!
//! let mut gif = Vec::new();
//! Recording::new().future(seven.ghosts()).write(seven, ImageFormat::Gif, &mut gif)?;
//! # Ok::<(), ghostline::RecordError>(())
//! ```
//!
//! The built-in worlds are in [`life`], [`puddle`], [`pinhole`] and [`terrain`], and
//! a [`Source`] opens any of them:
//!
//! ```
//! use ghostline::{Budget, Source, life::Life};
//!
//! let mut timeline = Source::new("glider").set("torus", 8).open()?.timeline;
//! assert_eq!(timeline.seek_fate(&Budget::default()).period, Some(32));
//! assert_eq!(Life::try_from(timeline.present().clone()).unwrap().live_cells().count(), 5);
//! # Ok::<(), ghostline::Error>(())
//! ```
//!
//! To put a world of your own among them, [`register`] its [`Kind`]. With the `cli` feature,
//! `command_line` then gives it every command of the `ghostline` program.
//!
//! All that is documented here keeps working in later releases. What is hidden from these pages, and
//! the `ghostline-*` crates behind this one, may change at any time. So may the details of a fault
//! in a world's file, which are there to be displayed. The built-in worlds implement serde's traits
//! for JSON, and for no other format.

#[cfg(all(feature = "studio", not(target_family = "wasm")))]
mod studio;

// Nothing in Rust calls it, and a crate that is never named is not linked. The page's scripts call it.
#[cfg(all(feature = "studio", target_family = "wasm"))]
use ghostline_web as _;

use std::path::Path;

pub use ghostline_catalog::{AnyWorld, Cause, Error, NameTaken, Opened, Source, register};
pub use ghostline_catalog::{layers::save_layer, save::Saved, save::save};
pub use ghostline_core::{
    Action, Axis, Budget, Color, Failure, Fate, Figure, Future, Ghost, GhostStyle, Ghosts, Input,
    InputError, Mark, Measures, Palette, Parameter, ParameterKind, Picture, Placement, Point,
    Progress, Raster, Rect, Row, Shape, Stage, Sweep, SweepError, Theme, Timeline, Tool, ToolKind,
    Transform, Value, Verdict, View, World,
};
pub use ghostline_core::{keep_name, keep_names, kind::Kind, text::Located};
pub use ghostline_render::{ImageFormat, ImageSize, RecordError, Recorded, Recording};
#[cfg(all(feature = "studio", not(target_family = "wasm")))]
pub use {
    ghostline_studio::WindowError,
    studio::{play, play_with_documents},
};

/// `.ghost` documents, for any world that serde can write and read.
///
/// ```
/// use ghostline::{Timeline, document, puddle::Puddle};
///
/// let (mut timeline, mut text) = (Timeline::new(Puddle::new(vec![2, 0, 3])?), Vec::new());
/// timeline.advance(5);
/// document::write(&timeline, &mut text)?;
/// let again = document::read::<Puddle>(str::from_utf8(&text)?)?;
/// assert_eq!((again.step(), again.present()), (5, timeline.present()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod document {
    pub use ghostline_catalog::document::{DocumentError, read, write};
}

/// Conway's Life and its relatives.
pub mod life {
    pub use ghostline_life::{
        Census, CensusError, CombineError, Counted, Cycle, CyclesError, Life, LifeError, Lifespan,
        Neighborhood, PatternFormat, Rule, RuleError, Symmetry, SymmetryError, cycles,
    };
}

/// Rain on a row of walls.
pub mod puddle {
    pub use ghostline_puddle::{Puddle, PuddleError};
}

/// The falling-ball game.
pub mod pinhole {
    pub use ghostline_pinhole::{Ball, Pinhole, PinholeError};
}

/// Rain on a height map.
pub mod terrain {
    pub use ghostline_terrain::{Terrain, TerrainError};
}

/// Records a world, or a timeline from its present on, in the format that the extension of `path`
/// names. The file appears whole or not at all. A PNG or a GIF of a map that has coordinates gets a world file.
///
/// ```
/// # use ghostline::{Recording, Source};
/// # let folder = tempfile::tempdir()?;
/// let timeline = Source::new("glider").set("torus", 8).open()?.timeline;
/// let recorded = ghostline::record(timeline, folder.path().join("loop.gif"), &Recording::new())?;
/// assert_eq!(recorded.frames, 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn record<W: World>(
    world: impl Into<Timeline<W>>,
    path: impl AsRef<Path>,
    options: &Recording,
) -> Result<Recorded, RecordError> {
    ghostline_catalog::recording::save(world, path.as_ref(), options)
}

/// Runs the `ghostline` program on this process's arguments, with every kind of world that has been
/// [registered](register). Return what it gives from `main`.
///
/// It takes over the process: it handles Ctrl-C, and exits by itself after help or bad usage.
///
/// A browser has no command line. There it returns at once, and the page starts the studio.
#[cfg(feature = "cli")]
pub fn command_line() -> std::process::ExitCode {
    std::cfg_select! {
        target_family = "wasm" => std::process::ExitCode::SUCCESS,
        _ => ghostline_cli::main(std::env::args_os()).into(),
    }
}

#[cfg(all(doctest, feature = "studio", feature = "cli"))]
#[doc = include_str!("../../../docs/your-own-world.md")]
struct Tutorial;
