//! The two ways in which Ghostline uses threads beside a sweep's own: a pool, and a worker that is watched.
//!
//! A forked process inherits rayon's global pool but none of its threads, so work that is handed to
//! that pool waits for ever. Python's `multiprocessing` forks as a matter of course. Therefore all use of
//! rayon in Ghostline happens inside [`in_pool`], which gives a forked process a pool of its own.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Progress;

/// As much stack as a program's main thread has, so that moving work off that changes nothing for it.
const WORKER_STACK: usize = 8 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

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
