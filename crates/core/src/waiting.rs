//! For a world that stands in for one that is worked out elsewhere, as a large one in a browser is.
//!
//! Such a world never blocks. Asked for something that it has not been told yet, it notes the question,
//! gives a provisional answer, and calls [`miss`]. Whoever keeps a result runs the work through
//! [`attempt`], and does it again later if the result was provisional. An ordinary world never misses, so
//! the same code serves both.

use std::cell::Cell;

/// Which questions are answered first. The first is the most urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// The present cannot be shown or moved without it.
    Present,
    /// It is for the ghosts.
    Future,
    /// It is for the plot.
    Plot,
}

thread_local! {
    static MISSES: Cell<u64> = const { Cell::new(0) };
    static URGENCY: Cell<Urgency> = const { Cell::new(Urgency::Present) };
}

/// Says that an answer has just been provisional.
pub fn miss() {
    MISSES.set(MISSES.get().wrapping_add(1));
}

/// Does `work`, and also says whether its result is final.
pub fn attempt<Done>(work: impl FnOnce() -> Done) -> (Done, bool) {
    let before = MISSES.get();
    let done = work();
    (done, MISSES.get() == before)
}

/// The result of `work`, if that is final.
pub fn if_final<Done>(work: impl FnOnce() -> Done) -> Option<Done> {
    let (done, is_final) = attempt(work);
    is_final.then_some(done)
}

/// Does `work`, whose questions have this `urgency`.
pub fn with_urgency<Done>(urgency: Urgency, work: impl FnOnce() -> Done) -> Done {
    let former = URGENCY.replace(urgency);
    let done = work();
    URGENCY.set(former);
    done
}

/// That of a question which is asked now.
pub fn urgency() -> Urgency {
    URGENCY.get()
}
