//! The open world's past, present and future. Nothing here paints, and nothing waits: long work gets
//! an [`Allowance`] on each frame, or a thread.

mod allowance;
mod fan;
pub mod fate;
mod history;
mod player;
mod prospect;
mod session;
mod survey;

pub use allowance::{Allowance, jumps};
pub use fan::{Blade, Fan};
pub use player::Player;
pub use prospect::Prospect;
pub use session::{Session, after};
pub use survey::{Sample, Samples};
