//! Stopping long work from outside.
//!
//! Kernels pass a checkpoint every few milliseconds at most. Inside [`watch`], a checkpoint asks
//! the watcher whether to stop, and unwinds to it if so. No kernel returns a partial answer.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The work was stopped by its watcher.
#[derive(Debug, PartialEq, Eq)]
pub struct Interrupted;

type Watcher = Box<dyn FnMut() -> bool>;

thread_local! {
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
}

/// Runs `work` on this thread, abandoning it soon after `should_stop` returns true.
pub fn watch<T>(
    should_stop: impl FnMut() -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Interrupted> {
    let outer = WATCHER.replace(Some(Box::new(should_stop)));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    WATCHER.set(outer);
    outcome.map_err(|cause| match cause.downcast::<Interrupted>() {
        Ok(interrupted) => *interrupted,
        Err(panic) => resume_unwind(panic),
    })
}

#[cold]
pub(super) fn checkpoint() {
    // The watcher is taken out while it runs, because it may call the engine itself.
    if let Some(mut should_stop) = WATCHER.take() {
        if should_stop() {
            resume_unwind(Box::new(Interrupted));
        }
        WATCHER.set(Some(should_stop));
    }
}

/// Counts a loop's steps and passes a checkpoint now and then.
#[derive(Default)]
pub(super) struct Pace(usize);

impl Pace {
    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.0 += steps;
        if self.0 >= 1 << 14 {
            self.0 = 0;
            checkpoint();
        }
    }
}
