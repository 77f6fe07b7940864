//! Sharing a list of items between threads that end with the call.
//!
//! No pool outlives a call: a pool's threads would be missing in a forked child.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::engine::interrupt::{checkpoint, watch};
use crate::engine::{Error, memory};

/// Work is counted in cells, at very roughly a nanosecond each.
const WORK_PER_CHUNK: usize = 1 << 17;
/// A thread is started for each half millisecond of work, so under about 1 ms none is.
const WORK_PER_THREAD: usize = 1 << 19;
const MOST_THREADS: usize = 1024;

/// The index of a bad item, and what is wrong with it.
pub type ItemError = (usize, Error);

/// How `items` items, worth `work` in all, are to be shared.
#[derive(Clone, Copy)]
pub struct Plan {
    pub items: usize,
    pub work: usize,
    pub threads: Option<NonZeroUsize>,
}

impl Plan {
    fn thread_count(self) -> usize {
        match (self.work / WORK_PER_THREAD).min(self.items) {
            0 | 1 => 1,
            useful => {
                let allowed = self
                    .threads
                    .or_else(|| thread::available_parallelism().ok());
                allowed.map_or(1, usize::from).min(useful).min(MOST_THREADS)
            }
        }
    }

    /// Calls `run` with consecutive ranges of items and their `width` entries each of `out`.
    /// Ranges are handed out in order and always finished, so the error is the first bad item's.
    pub fn run<T: Send>(
        self,
        out: &mut [T],
        width: usize,
        run: impl Fn(std::ops::Range<usize>, &mut [T]) -> Result<(), ItemError> + Sync,
    ) -> Result<(), ItemError> {
        let chunk = (WORK_PER_CHUNK / (self.work / self.items.max(1)).max(1)).max(1);
        // Small grids go through vectors in whole groups.
        let chunk = match chunk {
            ..4 => chunk,
            4..16 => chunk.next_multiple_of(8),
            _ => chunk.next_multiple_of(32),
        };
        let state = Mutex::new((0, out, None::<ItemError>));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || {
            let (next, out, error) = &mut *lock();
            let items = *next..(*next + chunk).min(self.items);
            *next = items.end;
            let out = out.split_off_mut(..items.len() * width)?;
            (error.is_none() && !items.is_empty()).then_some((items, out))
        };
        let drain = || {
            while let Some((items, out)) = take() {
                if let Err(new) = run(items, out) {
                    let first = &mut lock().2;
                    if first.as_ref().is_none_or(|old| new.0 < old.0) {
                        *first = Some(new);
                    }
                }
                checkpoint();
            }
        };
        match self.thread_count() {
            1 => drain(),
            threads => in_parallel(threads, &drain),
        }
        lock().2.take().map_or(Ok(()), Err)
    }
}

/// Runs `work` on this thread and `threads - 1` others, which stop if this one is interrupted.
fn in_parallel(threads: usize, work: &(dyn Fn() + Sync)) {
    let stop = Arc::new(AtomicBool::new(false));
    let starved = &AtomicBool::new(false);
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last of the other threads ends.
        let (alive, all_ended) = mpsc::channel::<()>();
        for _ in 1..threads {
            let (alive, stop) = (alive.clone(), Arc::clone(&stop));
            let worker = move || {
                let _alive = alive;
                if memory::catch(|| watch(move || stop.load(Ordering::Relaxed), work)).is_err() {
                    starved.store(true, Ordering::Relaxed);
                }
            };
            // If the system has no thread to spare, those already running do all the work.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(alive);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            work();
            let tick = Duration::from_millis(20);
            while all_ended.recv_timeout(tick) == Err(mpsc::RecvTimeoutError::Timeout) {
                checkpoint();
            }
        }));
        if let Err(cause) = outcome {
            stop.store(true, Ordering::Relaxed);
            resume_unwind(cause);
        }
    });
    if starved.load(Ordering::Relaxed) {
        memory::exhausted();
    }
}
