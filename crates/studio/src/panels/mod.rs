//! Everything around the canvas.

mod fan;
mod gallery;
mod help;
pub mod icons;
mod messages;
pub mod numbers;
mod parameters;
mod plot;
mod side;
pub mod style;
mod timeline;
mod top_bar;
mod unsaved;
pub mod widgets;

pub use gallery::{Gallery, Pick};
pub use help::{key_strip, key_table};
pub use messages::messages;
pub use plot::Plot;
pub use side::side;
pub use timeline::timeline;
pub use top_bar::TopBar;
