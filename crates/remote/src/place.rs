//! The name of a state: the way that leads to it from the start.

use std::iter;
use std::sync::Arc;

use ghostline_core::wire::{self, Wire};
use ghostline_core::{Input, wire_enum, wire_struct};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of all that leads to a branch, so the same edit of the same state always has the same one.
pub type BranchId = u64;

/// So many steps along a branch. A branch is the run that begins at the start or with an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub branch: BranchId,
    pub steps: u64,
}

/// How a branch begins.
#[derive(Clone)]
pub enum Fork {
    /// With an input to the state at an address.
    Edit(Address, Input),
    /// With the start of a model, from the name and the text of its file.
    Script(String, String),
}

wire_struct!(Address { branch, steps });
wire_enum!(Fork { Edit(from, input), Script(file, source) });

impl Address {
    /// That of the source which the worker has opened.
    pub const START: Self = Self { branch: 0, steps: 0 };

    pub fn later(self, steps: u64) -> Self {
        Self { steps: self.steps.saturating_add(steps), ..self }
    }

    pub fn after(self, input: &Input) -> Self {
        let mut bytes = wire::encode(&self);
        input.put(&mut bytes);
        Self { branch: xxh3_64(&bytes), steps: 0 }
    }
}

/// An address with the whole way to it. Places share what their ways have in common.
#[derive(Clone)]
pub struct Place {
    pub address: Address,
    /// The branch that the way begins on.
    pub root: BranchId,
    latest: Option<Arc<Branch>>,
}

pub struct Branch {
    pub id: BranchId,
    pub fork: Fork,
    earlier: Option<Arc<Branch>>,
}

impl Place {
    pub const START: Self =
        Self { address: Address::START, root: Address::START.branch, latest: None };

    pub fn of_script(file: String, source: String) -> Self {
        let fork = Fork::Script(file, source);
        let id = xxh3_64(&wire::encode(&fork));
        let latest = Some(Branch { id, fork, earlier: None }.into());
        Self { address: Address { branch: id, steps: 0 }, root: id, latest }
    }

    pub fn after(&self, input: &Input) -> Self {
        let (address, fork) = (self.address.after(input), Fork::Edit(self.address, input.clone()));
        let branch = Branch { id: address.branch, fork, earlier: self.latest.clone() };
        Self { address, root: self.root, latest: Some(branch.into()) }
    }

    /// The latest comes first.
    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        iter::successors(self.latest.as_deref(), |branch| branch.earlier.as_deref())
    }

    /// The step of a `start` on the way here and the inputs since then, if this place is at `step`.
    pub fn history_since(&self, start: &Self, step: u64) -> (u64, Vec<(u64, Input)>) {
        let (mut step, mut inputs) = (step.saturating_sub(self.address.steps), Vec::new());
        for branch in self.branches().take_while(|branch| branch.id != start.address.branch) {
            if let Fork::Edit(from, input) = &branch.fork {
                inputs.push((step, input.clone()));
                step = step.saturating_sub(from.steps);
            }
        }
        inputs.reverse();
        (step, inputs)
    }
}

/// Left to itself it would recurse once for each edit, and a long drag has more than the stack has room for.
impl Drop for Branch {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut branch) = next.and_then(Arc::into_inner) {
            next = branch.earlier.take();
        }
    }
}
