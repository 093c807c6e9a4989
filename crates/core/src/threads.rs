//! The two ways in which Ghostline uses threads beside a sweep's own: a pool, and a worker that is watched.
//!
//! A forked process inherits rayon's global pool but none of its threads, so work that is handed to
//! that pool waits for ever. Python's `multiprocessing` forks as a matter of course. Therefore all use of
//! rayon in Ghostline happens inside [`in_pool`] or [`beside`], which give a forked process a pool of its own.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Progress;

/// As much stack as a program's main thread has, so that moving work off that changes nothing for it.
const WORKER_STACK: usize = 8 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// The process that may have started the global pool, or 0 before any has.
static FIRST_PROCESS: AtomicU32 = AtomicU32::new(0);
/// How many threads have been [asked for](set_count), or 0 for the global pool's number.
static CHOSEN_COUNT: AtomicUsize = AtomicUsize::new(0);
/// The pool that stands in for the global one, after the process and the count that it was made for.
static OWN_POOL: Mutex<Option<(u32, usize, Arc<ThreadPool>)>> = Mutex::new(None);

/// Does `work`, which may use rayon, with a pool whose threads belong to this process.
pub fn in_pool<Done: Send>(work: impl FnOnce() -> Done + Send) -> Done {
    match own_pool() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Does `own` on this thread, and meanwhile `other` as [`in_pool`] would. With one thread they take turns.
pub fn beside<Own, Other: Send>(
    own: impl FnOnce() -> Own,
    other: impl FnOnce() -> Other + Send,
) -> (Own, Other) {
    if count() == 1 {
        return (own(), in_pool(other));
    }
    let mut done = None;
    let slot = &mut done;
    let both = |scope: &_| {
        rayon::Scope::spawn(scope, move |_| *slot = Some(other()));
        own()
    };
    let own = match own_pool() {
        Some(pool) => pool.in_place_scope(both),
        None => rayon::in_place_scope(both),
    };
    (own, done.expect("a scope ends only after its work"))
}

/// How many threads [`in_pool`] has.
pub fn count() -> usize {
    own_pool().map_or_else(rayon::current_num_threads, |pool| pool.current_num_threads())
}

/// Gives [`in_pool`] this many threads from now on, or with 0 one for each core.
pub fn set_count(count: usize) {
    CHOSEN_COUNT.store(count, Ordering::Relaxed);
}

/// Does `work` on another thread, and meanwhile has this one `look` at its progress twenty times a
/// second. An error from `look` cancels the work, and is returned once that has stopped.
pub fn watched<Done: Send, Stop>(
    work: impl FnOnce(&Progress) -> Done + Send,
    mut look: impl FnMut(&Progress) -> Result<(), Stop>,
) -> Result<Done, Stop> {
    let progress = &Progress::new();
    thread::scope(|scope| {
        // Nothing is ever sent. The wait ends when the worker drops the sender, also by a panic.
        let (working, finished) = mpsc::channel::<()>();
        let worker =
            thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, move || {
                let _working = working;
                work(progress)
            });
        let worker = worker.expect("the system can start no thread");
        while finished.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
            look(progress).inspect_err(|_| progress.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

/// `None` if the pool at hand will do: the caller's own, or the global one in the process that started it.
fn own_pool() -> Option<Arc<ThreadPool>> {
    if cfg!(target_family = "wasm") || rayon::current_thread_index().is_some() {
        return None;
    }
    let (process, count) = (std::process::id(), CHOSEN_COUNT.load(Ordering::Relaxed));
    let first = FIRST_PROCESS.compare_exchange(0, process, Ordering::Relaxed, Ordering::Relaxed);
    if count == 0 && !first.is_err_and(|first| first != process) {
        return None;
    }
    let mut own = OWN_POOL.lock().unwrap_or_else(PoisonError::into_inner);
    // Dropping a parent's pool would wait for threads that are not here.
    mem::forget(own.take_if(|(owner, ..)| *owner != process));
    own.take_if(|(_, made_for, _)| *made_for != count);
    let (.., pool) = own.get_or_insert_with(|| {
        // Rayon's global pool fails in the same way if the system has no thread to give.
        let pool = ThreadPoolBuilder::new().num_threads(count).build();
        (process, count, pool.expect("the system can start no thread").into())
    });
    Some(pool.clone())
}
