//! The window's colours, icons and small controls. They know nothing of the open world, so the canvas,
//! the panels and the dialogs can all use them.

mod color;
pub mod finger;
pub mod icons;
pub mod numbers;
pub mod style;
pub mod widgets;

pub use color::color;
