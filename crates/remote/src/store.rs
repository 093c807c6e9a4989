//! The worker's states, and the way from one that it has to one that is asked about.

use std::collections::{BTreeMap, HashMap};

use ghostline_catalog::AnyWorld;
use ghostline_core::World;

use crate::place::{Address, BranchId, Fork};
use crate::protocol::Reply;
use crate::server::BadRequest;

const MOST_BYTES: usize = 512 << 20;
/// Bounds the time that choosing one to drop takes.
const MOST_STATES: usize = 2048;
/// So many of the latest states to be used stay, whatever their size.
const SPARED: u64 = 4;

/// Is told the steps that have been taken and the steps in all, and says whether to take more.
pub type GoOn<'work> = &'work mut dyn FnMut(u64, u64) -> bool;

pub struct Store {
    pub forks: HashMap<BranchId, Fork>,
    states: BTreeMap<Address, Kept>,
    /// What a state is taken to need at least. A footprint leaves out what a state works out for its pictures.
    least_bytes: usize,
    /// Counts the uses.
    clock: u64,
    /// The latest journey's end, and its length when it began.
    journey: (Address, u64),
}

struct Kept {
    state: AnyWorld,
    bytes: usize,
    used: u64,
}

impl Store {
    pub fn new(start: AnyWorld, least_bytes: usize) -> Self {
        let (forks, states) = Default::default();
        let mut store = Self { forks, states, least_bytes, clock: 0, journey: (Address::START, 0) };
        store.keep(Address::START, start);
        store
    }

    /// The state at `target`, or `None` if `go_on` has stopped the work on the way. The next call takes it up
    /// there. What the world has refused or failed at goes into `reply`.
    pub fn reach(
        &mut self,
        target: Address,
        go_on: GoOn<'_>,
        reply: &mut Reply,
    ) -> Result<Option<AnyWorld>, BadRequest> {
        // The last address that the way has on each branch, from the target back to a state at hand.
        let mut legs = vec![target];
        let (mut at, mut state) = loop {
            let end = legs[legs.len() - 1];
            if let Some((&at, kept)) =
                self.states.range_mut(Address { steps: 0, ..end }..=end).next_back()
            {
                self.clock += 1;
                kept.used = self.clock;
                break (at, kept.state.clone());
            }
            legs.push(self.forks.get(&end.branch).ok_or(BadRequest)?.from);
        };
        let mut left = legs.iter().fold(0_u64, |sum, leg| sum.saturating_add(leg.steps)) - at.steps;
        if self.journey.0 != target {
            self.journey = (target, left);
        }
        let (total, set_out_from) = (self.journey.1.max(left), at);
        let mut is_first = true;
        let mut may_go_on = |done: u64| go_on(done, total) | std::mem::take(&mut is_first);

        for end in legs.into_iter().rev() {
            if at.branch != end.branch {
                if !may_go_on(total - left) {
                    break;
                }
                let refusal = state.apply(&self.forks[&end.branch].input).err();
                reply.refusals.extend(refusal.map(|reason| (end.branch, reason.to_string())));
                at = Address { steps: 0, ..end };
            }
            if at == end {
                continue;
            }
            let taken = state
                .advance_while(end.steps - at.steps, &mut |done| may_go_on(total - left + done));
            (at, left) = (at.later(taken), left - taken);
            if at != end && state.failure().is_none() {
                break;
            }
            reply.dead_ends.extend((at != end).then_some(at));
            at = end;
        }
        if at != set_out_from {
            self.keep(at, state.clone());
        }
        Ok((at == target).then_some(state))
    }

    pub fn keep(&mut self, at: Address, state: AnyWorld) {
        self.clock += 1;
        let bytes = state.footprint().max(self.least_bytes);
        self.states.insert(at, Kept { state, bytes, used: self.clock });
        while self.is_overfull()
            && let Some(least_useful) = self.least_useful()
        {
            self.states.remove(&least_useful);
        }
    }

    fn is_overfull(&self) -> bool {
        let bytes = self.states.values().fold(0_usize, |sum, kept| sum.saturating_add(kept.bytes));
        bytes > MOST_BYTES || self.states.len() > MOST_STATES
    }

    /// On the branch that has gone longest unused, the state that is quickest to work out again.
    fn least_useful(&self) -> Option<Address> {
        let mut branch_used = HashMap::<BranchId, u64>::new();
        for (at, kept) in &self.states {
            let used = branch_used.entry(at.branch).or_default();
            *used = kept.used.max(*used);
        }
        // The start comes first, and so is never among these.
        let with_previous = self.states.keys().zip(self.states.iter().skip(1));
        let candidates = with_previous.filter(|(_, (_, kept))| kept.used + SPARED <= self.clock);
        let ranked = candidates.map(|(previous, (&at, _))| {
            let gap =
                if previous.branch == at.branch { at.steps - previous.steps } else { u64::MAX };
            (branch_used[&at.branch], gap, at)
        });
        ranked.min().map(|(.., at)| at)
    }
}
