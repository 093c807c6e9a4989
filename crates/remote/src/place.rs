//! The name of a state: the way that leads to it from the start.

use std::iter;
use std::sync::Arc;

use ghostline_core::wire::{self, Wire};
use ghostline_core::{Input, wire_struct};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of all that leads to a branch, so the same edit of the same state always has the same one.
pub type BranchId = u64;

/// So many steps along a branch. A branch is the run that begins at the start or with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub branch: BranchId,
    pub steps: u64,
}

/// Where a branch begins.
#[derive(Clone)]
pub struct Fork {
    pub from: Address,
    pub input: Input,
}

wire_struct! {
    Address { branch, steps }
    Fork { from, input }
}

impl Address {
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
    latest: Option<Arc<Edit>>,
}

pub struct Edit {
    pub branch: BranchId,
    pub fork: Fork,
    earlier: Option<Arc<Edit>>,
}

impl Place {
    pub const START: Self = Self { address: Address::START, latest: None };

    pub fn after(&self, input: &Input) -> Self {
        let address = self.address.after(input);
        let fork = Fork { from: self.address, input: input.clone() };
        let edit = Edit { branch: address.branch, fork, earlier: self.latest.clone() };
        Self { address, latest: Some(edit.into()) }
    }

    /// The latest comes first.
    pub fn edits(&self) -> impl Iterator<Item = &Edit> {
        iter::successors(self.latest.as_deref(), |edit| edit.earlier.as_deref())
    }

    /// The step of the start and the inputs since then, if this place is at `step`.
    pub fn history(&self, step: u64) -> (u64, Vec<(u64, Input)>) {
        let (mut step, mut inputs) = (step.saturating_sub(self.address.steps), Vec::new());
        for Edit { fork, .. } in self.edits() {
            inputs.push((step, fork.input.clone()));
            step = step.saturating_sub(fork.from.steps);
        }
        inputs.reverse();
        (step, inputs)
    }
}

/// Left to itself it would recurse once for each edit, and a long drag has more than the stack has room for.
impl Drop for Edit {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut edit) = next.and_then(Arc::into_inner) {
            next = edit.earlier.take();
        }
    }
}
