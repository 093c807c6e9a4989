//! What a user can choose in the gallery.

use std::path::PathBuf;

use crate::files::drafts::{Discarded, Draft};

pub enum Pick {
    Example(&'static str),
    File(PathBuf),
    Resume(Draft),
    Discard(Draft),
    Restore(Discarded),
    Delete(Discarded),
}
