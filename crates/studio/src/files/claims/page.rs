//! In a browser the page holds the locks. It asks which draft to claim, and tells of the others.

use std::path::{Path, PathBuf};

pub struct Claims {
    pub own: Option<PathBuf>,
    pub elsewhere: Vec<PathBuf>,
}

impl Claims {
    pub fn new(_data: &Path) -> Self {
        Self { own: None, elsewhere: Vec::new() }
    }

    /// Claims `draft`, and gives up any other.
    pub fn hold(&mut self, draft: Option<&Path>) {
        self.own = draft.map(Path::to_owned);
    }

    pub fn is_open_elsewhere(&self, draft: &Path) -> bool {
        self.elsewhere.iter().any(|other| other == draft)
    }
}
