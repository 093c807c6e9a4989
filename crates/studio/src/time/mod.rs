//! The open world's past, present and future. Nothing here paints, and nothing waits: long work gets
//! an [`Allowance`] on each frame, or a thread.

mod allowance;
mod fan;
mod fate;
mod history;
mod lookahead;
mod player;
mod sampler;
mod session;

pub use allowance::{Allowance, jumps};
pub use fan::{Fan, Variant};
pub use lookahead::Lookahead;
pub use player::Player;
pub use sampler::{Sample, Samples};
pub use session::{Session, after};
