//! A world that is worked out in a browser's worker, so that the page never waits for it.
//!
//! Steps are deterministic, so a state is named by the way that leads to it: which inputs, after how many
//! steps. The page holds only such names, each in a stand-in that is itself a `World`. Stepping it and giving
//! it inputs cost nothing. Anything else is a question for the worker, whose answer is kept. Until that
//! arrives, the stand-in gives a provisional one, as `ghostline_core::waiting` describes.
//!
//! [`Remotely`] is the page's end, and [`Server`] is the worker's. They exchange bytes, and know nothing of
//! JavaScript.

mod documents;
mod library;
mod link;
mod model_files;
mod place;
mod protocol;
mod scripts;
mod server;
mod stand_in;
mod store;
mod worker_files;

pub use documents::{encode_link, write_document};
pub use library::Remotely;
pub use link::{News, Workers};
pub use scripts::{Code, first_failure};
pub use server::{BadRequest, Server};
