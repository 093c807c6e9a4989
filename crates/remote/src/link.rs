//! The page's line to one worker: what it has been told, and what it still wants to know.
//!
//! A frame asks again whatever it still needs. So the worker is sent the unanswered questions of the latest
//! frame alone, and spends no time on a state that the user has left behind.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ghostline_core::waiting::{self, Urgency};
use ghostline_core::wire::{self, Wire};
use ghostline_model::Script;
use xxhash_rust::xxh3::xxh3_64;

use crate::place::{Address, BranchId, Place};
use crate::protocol::{Key, Query, Reply, Request};

/// Past this, the answers that have gone longest unused are dropped.
const MOST_ANSWER_BYTES: usize = 64 << 20;
/// What keeping an answer costs beside its bytes.
const ANSWER_OVERHEAD: usize = 256;
/// The worker starts its table of forks anew once so much has been added to it. A pattern that follows the
/// pointer makes a fork for each place.
const MOST_FORK_BYTES: usize = 64 << 20;
const FORK_OVERHEAD: usize = 128;

/// How a page runs workers, each with a [`Server`](crate::Server) in it.
pub trait Workers: Send + Sync {
    /// Starts one that has the files for opening `source`.
    fn start(&self, number: u32, source: &str);
    /// Has a sandbox with Python started for this number's next request, and again after each that has stopped.
    fn start_sandbox(&self, number: u32);
    /// Its reply must be given to [`Remotely::hear`](crate::Remotely::hear), later.
    fn send(&self, number: u32, request: Vec<u8>);
    /// Ends it at once.
    fn stop(&self, number: u32);
}

/// What a reply has brought. A frame takes time from the worker where cores are few, so not every reply gets one.
#[derive(Clone, Copy, PartialEq)]
pub enum News {
    /// The worker is still on its way to a state.
    None,
    /// Some answers, and more will follow.
    Some,
    /// All that was wanted for the present and the ghosts, or for the plot.
    Enough,
}

/// Its worker ends when it is dropped.
pub struct Link {
    pub number: u32,
    workers: Arc<dyn Workers>,
    known: Mutex<Known>,
}

pub struct Question<'asker> {
    pub query: Query,
    /// It is about the first, and may name the others.
    pub places: &'asker [&'asker Place],
    /// Questions of one topic are alike enough for the latest answer to stand in for one that is awaited.
    pub topic: Option<Key>,
}

struct Wanted {
    key: Key,
    query: Query,
    places: Vec<Place>,
    topic: Option<Key>,
    urgency: Urgency,
}

#[derive(Default)]
struct Known {
    /// Each with the frame that last used it.
    answers: HashMap<Key, (Arc<[u8]>, u64)>,
    answer_bytes: usize,
    latest_by_topic: HashMap<Key, Arc<[u8]>>,
    refusals: HashMap<BranchId, String>,
    dead_ends: HashMap<BranchId, u64>,
    frame: u64,
    /// The unanswered questions of this frame, and of the one before.
    asked: Vec<Wanted>,
    wanted: Vec<Wanted>,
    /// While a request is under way, the topics of its questions.
    under_way: Option<HashMap<Key, Key>>,
    sent_forks: HashSet<BranchId>,
    /// The size of those that were not sent with the first request after the table was emptied.
    added_fork_bytes: usize,
    progress: (u64, u64),
    /// The root of the first question that is under way.
    suspect: BranchId,
    /// The latest text, if the worker is a sandbox.
    script: Option<Script>,
}

impl Link {
    pub fn new(number: u32, workers: Arc<dyn Workers>, script: Option<Script>) -> Self {
        Self { number, workers, known: Known { script, ..Known::default() }.into() }
    }

    pub fn script(&self) -> Option<Script> {
        self.known().script.clone()
    }

    pub fn set_script(&self, script: Script) {
        self.known().script = Some(script);
    }

    /// The answer if it is there. Otherwise this is a miss, and gives the latest answer on the topic.
    pub fn ask<Answer: Wire>(&self, question: Question<'_>) -> Option<Answer> {
        let key = key_of(&question);
        let bytes = self.known().look_up(key, question)?;
        wire::decode(&bytes)
    }

    /// For a question that does something, and so must reach the worker each time that it is meant.
    pub fn ask_once<Answer: Wire>(&self, question: Question<'_>) -> Option<Answer> {
        let key = key_of(&question);
        let answer = self.ask(question);
        let known = &mut *self.known();
        known.answer_bytes -= known.answers.remove(&key).map_or(0, |(bytes, _)| cost(&bytes));
        answer
    }

    /// The latest answer on a `topic`, with no question asked.
    pub fn recall<Answer: Wire>(&self, topic: Key) -> Option<Answer> {
        let bytes = self.known().latest_by_topic.get(&topic)?.clone();
        wire::decode(&bytes)
    }

    /// Nothing is asked about a place whose root has been refused.
    pub fn refusal(&self, branch: BranchId) -> Option<String> {
        self.known().refusals.get(&branch).cloned()
    }

    /// The most steps that a branch is known to have.
    pub fn length_of(&self, branch: BranchId) -> u64 {
        self.known().dead_ends.get(&branch).copied().unwrap_or(u64::MAX)
    }

    pub fn has_caught_up(&self) -> bool {
        self.known().has_caught_up()
    }

    pub fn progress(&self) -> (u64, u64) {
        self.known().progress
    }

    pub fn set_progress(&self, done: u64, total: u64) {
        self.known().progress = (done, total);
    }

    /// Sends what the frame has asked, unless the worker is busy. Says whether it has asked anything.
    pub fn end_frame(&self) -> bool {
        let mut known = self.known();
        known.wanted = std::mem::take(&mut known.asked);
        known.wanted.sort_by_key(|wanted| wanted.urgency);
        known.frame += 1;
        known.drop_old_answers();
        let has_asked = !known.wanted.is_empty();
        known.drop_needless_questions();
        self.send(known);
        has_asked
    }

    /// Takes the worker's reply, or why it has stopped.
    pub fn hear(&self, reply: Result<&[u8], &str>) -> News {
        let mut known = self.known();
        let reply =
            reply.and_then(|bytes| wire::decode(bytes).ok_or("the worker's reply is garbled"));
        // A sandbox starts anew, for the model's other texts. Any other worker has only the one root.
        let reply = reply.unwrap_or_else(|reason| {
            known.sent_forks.clear();
            Reply { refusals: vec![(known.suspect, reason.to_owned())], ..Reply::default() }
        });
        let has_news = !reply.answers.is_empty() || !reply.refusals.is_empty();
        let was_behind = !known.has_caught_up();
        known.learn(reply);
        let is_enough = known.wanted.is_empty() || (was_behind && known.has_caught_up());
        // What the latest frame still lacks is the best guess at what the next will ask.
        self.send(known);
        match (has_news, is_enough) {
            (false, _) => News::None,
            (true, false) => News::Some,
            (true, true) => News::Enough,
        }
    }

    fn send(&self, mut known: MutexGuard<'_, Known>) {
        let request = known.next_request();
        drop(known);
        if let Some(request) = request {
            self.workers.send(self.number, wire::encode(&request));
        }
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.workers.stop(self.number);
    }
}

impl Known {
    fn look_up(
        &mut self,
        key: Key,
        Question { query, places, topic }: Question<'_>,
    ) -> Option<Arc<[u8]>> {
        if let Some((bytes, used)) = self.answers.get_mut(&key) {
            *used = self.frame;
            self.latest_by_topic.extend(topic.map(|topic| (topic, bytes.clone())));
            return Some(bytes.clone());
        }
        if !self.refusals.contains_key(&places[0].root) {
            waiting::miss();
            let places = places.iter().map(|&place| place.clone()).collect();
            self.asked.push(Wanted { key, query, places, topic, urgency: waiting::urgency() });
        }
        self.latest_by_topic.get(&topic?).cloned()
    }

    fn learn(&mut self, Reply { answers, refusals, dead_ends }: Reply) {
        let topics = self.under_way.take().unwrap_or_default();
        self.refusals.extend(refusals);
        for Address { branch, steps } in dead_ends {
            self.dead_ends
                .entry(branch)
                .and_modify(|known| *known = steps.min(*known))
                .or_insert(steps);
        }
        for (key, bytes) in answers {
            let bytes = Arc::<[u8]>::from(bytes);
            self.latest_by_topic.extend(topics.get(&key).map(|&topic| (topic, bytes.clone())));
            self.answer_bytes += cost(&bytes);
            self.answer_bytes -=
                self.answers.insert(key, (bytes, self.frame)).map_or(0, |(old, _)| cost(&old));
            self.progress = (0, 0);
        }
        self.drop_needless_questions();
    }

    fn has_caught_up(&self) -> bool {
        self.wanted.iter().all(|wanted| wanted.urgency == Urgency::Plot)
    }

    fn drop_needless_questions(&mut self) {
        let mut seen = HashSet::new();
        self.wanted.retain(|Wanted { key, places, .. }| {
            !self.answers.contains_key(key)
                && !self.refusals.contains_key(&places[0].root)
                && seen.insert(*key)
        });
    }

    fn next_request(&mut self) -> Option<Request> {
        if self.under_way.is_some() {
            return None;
        }
        self.suspect = self.wanted.first()?.places[0].root;
        self.under_way =
            Some(self.wanted.iter().filter_map(|it| Some((it.key, it.topic?))).collect());

        let forgets_forks = self.added_fork_bytes > MOST_FORK_BYTES;
        if forgets_forks {
            self.sent_forks.clear();
        }
        let mut forks = Vec::new();
        for place in self.wanted.iter().flat_map(|wanted| &wanted.places) {
            let unsent = place.branches().take_while(|branch| self.sent_forks.insert(branch.id));
            forks.extend(unsent.map(|branch| (branch.id, branch.fork.clone())));
        }
        let added: usize = forks.iter().map(|fork| wire::encode(fork).len() + FORK_OVERHEAD).sum();
        self.added_fork_bytes = if forgets_forks { 0 } else { self.added_fork_bytes + added };
        let questions =
            self.wanted.iter().map(|it| (it.key, it.places[0].address, it.query.clone()));
        Some(Request { forgets_forks, forks, questions: questions.collect() })
    }

    /// Never one that the latest frames have used or may be about to, or it would be asked for without end.
    fn drop_old_answers(&mut self) {
        if self.answer_bytes <= MOST_ANSWER_BYTES {
            return;
        }
        let mut by_age: Vec<_> =
            self.answers.iter().map(|(&key, &(_, used))| (used, key)).collect();
        by_age.sort_unstable();
        for (used, key) in by_age {
            if self.answer_bytes <= MOST_ANSWER_BYTES / 2 || used + 2 >= self.frame {
                break;
            }
            self.answer_bytes -= self.answers.remove(&key).map_or(0, |(bytes, _)| cost(&bytes));
        }
    }
}

fn key_of(question: &Question<'_>) -> Key {
    let mut bytes = wire::encode(&question.places[0].address);
    question.query.put(&mut bytes);
    xxh3_64(&bytes)
}

fn cost(answer: &[u8]) -> usize {
    answer.len() + ANSWER_OVERHEAD
}
