//! The worker's states, and the way from one that it has to one that is asked about.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ghostline_catalog::{AnyWorld, PYTHON_EXTENSION, Source};
use ghostline_core::World;

use crate::place::{Address, BranchId, Fork};
use crate::protocol::Reply;
use crate::server::BadRequest;

const MOST_BYTES: usize = 512 << 20;
/// Bounds the memory of worlds that understate their footprint.
const MOST_STATES: usize = 2048;
/// So many of the latest states to be used stay, whatever their size.
const SPARED: u64 = 4;

/// Is told the steps that have been taken and the steps in all, and says whether to take more.
pub type GoOn<'work> = &'work mut dyn FnMut(u64, u64) -> bool;

#[derive(Default)]
pub struct Store {
    pub forks: HashMap<BranchId, Fork>,
    states: BTreeMap<Address, Kept>,
    /// What a state is taken to need at least. A footprint leaves out what a state works out for its pictures.
    pub least_bytes: usize,
    /// Those of the states, added up.
    bytes: usize,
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
    /// The state at `target`, or `None` if `go_on` has stopped the work on the way or its script has been refused. The next call takes it up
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
            match self.forks.get(&end.branch).ok_or(BadRequest)? {
                Fork::Edit(from, _) => legs.push(*from),
                Fork::Script(file, source) => {
                    match Source::new(file).format(PYTHON_EXTENSION).read(source.as_bytes()) {
                        Ok(opened) => self
                            .keep(Address { steps: 0, ..end }, opened.timeline.present().clone()),
                        Err(error) => {
                            reply.refusals.push((end.branch, error.cause().to_string()));
                            return Ok(None);
                        }
                    }
                }
            }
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
                let Fork::Edit(_, input) = &self.forks[&end.branch] else { return Err(BadRequest) };
                let refusal = state.apply(input).err();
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
        let bytes = state.footprint().clamp(self.least_bytes.min(MOST_BYTES), MOST_BYTES);
        self.bytes += bytes;
        self.bytes -= self
            .states
            .insert(at, Kept { state, bytes, used: self.clock })
            .map_or(0, |old| old.bytes);
        if self.bytes > MOST_BYTES || self.states.len() > MOST_STATES {
            self.make_room();
        }
    }

    /// Drops a quarter at a time, since ranking them takes a while.
    fn make_room(&mut self) {
        for at in self.least_useful_first() {
            if self.bytes <= MOST_BYTES / 4 * 3 && self.states.len() <= MOST_STATES / 4 * 3 {
                break;
            }
            self.bytes -= self.states.remove(&at).map_or(0, |kept| kept.bytes);
        }
    }

    /// The branch that has gone longest unused comes first. On a branch, every other state comes before the rest,
    /// so that no long stretch is left bare, and among those the quickest to work out again.
    fn least_useful_first(&self) -> impl Iterator<Item = Address> + use<> {
        let mut branch_used = HashMap::<BranchId, u64>::new();
        for (at, kept) in &self.states {
            let used = branch_used.entry(at.branch).or_default();
            *used = kept.used.max(*used);
        }
        // The first is never among them. Where a source has been opened, that is its start.
        let with_previous = self.states.keys().zip(self.states.iter().skip(1)).enumerate();
        let candidates =
            with_previous.filter(|(_, (_, (_, kept)))| kept.used + SPARED <= self.clock);
        let ranked = candidates.map(|(index, (previous, (&at, _)))| {
            let gap = (previous.branch == at.branch).then(|| at.steps - previous.steps);
            (branch_used[&at.branch], gap.is_none(), index % 2, gap, at)
        });
        BTreeSet::from_iter(ranked).into_iter().map(|(.., at)| at)
    }
}
