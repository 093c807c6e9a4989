//! The window's colours, icons and small controls. They use neither the session nor the files, so the canvas,
//! the panels and the dialogs can all use them.

mod color;
pub mod finger;
pub mod icons;
pub mod numbers;
pub mod style;
pub mod widgets;

pub use color::color;
