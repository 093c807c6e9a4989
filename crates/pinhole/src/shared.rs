use std::ops::Deref;
use std::sync::Arc;

/// What a game's clones have in common. They compare it in no time, and copy it only to change it.
#[derive(Clone, Debug, Default)]
pub struct Shared<Part>(Arc<Part>);

impl<Part: Clone> Shared<Part> {
    pub fn new(part: Part) -> Self {
        Self(part.into())
    }

    pub fn change(&mut self) -> &mut Part {
        Arc::make_mut(&mut self.0)
    }
}

impl<Part> Deref for Shared<Part> {
    type Target = Part;

    fn deref(&self) -> &Part {
        &self.0
    }
}

impl<Part: PartialEq> PartialEq for Shared<Part> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
