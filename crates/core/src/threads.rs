//! Threads that are still there after a fork.
//!
//! A forked process inherits rayon's global pool but none of its threads, so work that is handed to
//! that pool waits for ever. Python's `multiprocessing` forks as a matter of course. Therefore all use of
//! rayon in Ghostline happens inside [`in_pool`], which gives a forked process a pool of its own.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The process that may have started the global pool, or 0 before any has.
static FIRST_PROCESS: AtomicU32 = AtomicU32::new(0);
/// The pool of a forked process, with that process's number. It is never dropped, since in a further
/// fork that would wait for threads that are not there.
static FORKED_POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);

/// Does `work`, which may use rayon, with a pool whose threads belong to this process.
pub fn in_pool<Done: Send>(work: impl FnOnce() -> Done + Send) -> Done {
    match forked_pool() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// How many threads [`in_pool`] has.
pub fn count() -> usize {
    forked_pool().map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads)
}

/// `None` if the pool at hand is sound: the caller's own, or the global one in the process that started it.
fn forked_pool() -> Option<&'static ThreadPool> {
    if cfg!(not(unix)) || rayon::current_thread_index().is_some() {
        return None;
    }
    let process = std::process::id();
    match FIRST_PROCESS.compare_exchange(0, process, Ordering::Relaxed, Ordering::Relaxed) {
        Err(first) if first != process => {}
        _ => return None,
    }
    let mut forked = FORKED_POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if forked.is_none_or(|(owner, _)| owner != process) {
        // Rayon's global pool fails in the same way if the system has no thread to give.
        let pool = ThreadPoolBuilder::new().build().expect("the system can start no thread");
        *forked = Some((process, Box::leak(Box::new(pool))));
    }
    forked.map(|(_, pool)| pool)
}
