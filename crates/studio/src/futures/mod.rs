//! The futures that are drawn beside the world's own: fans, and a pinned one. They need only a timeline, so
//! an export draws them just as the window does.

mod fan;
mod pinned;

pub use fan::{Fan, Fans, Variant};
pub use pinned::{PinnedRecipe, amber, draw_pinned};
