//! The open world's past, present and future. Nothing here paints, and no step is taken on the window's
//! thread: the present, the ghosts and the plot each have a `Stepper`, and the fate has a `Job`.

mod allowance;
mod delay;
mod fate;
mod history;
mod lookahead;
mod player;
mod sampler;
mod selection_fate;
mod session;
mod steering;
mod stepper;

pub use allowance::Allowance;
pub use delay::Delay;
pub use lookahead::Lookahead;
pub use player::Player;
pub use sampler::{Sample, Samples};
pub use selection_fate::SelectionFate;
pub use session::{Session, after};
pub use steering::{DragStart, Part, Steering};
use stepper::Stepper;
pub use stepper::{Share, USUAL_GRACE};
