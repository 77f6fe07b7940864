//! Running native work: releasing the GIL if it is large, and raising what stops it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::engine::{interrupt, memory};

/// Work on fewer cells keeps the GIL: it ends sooner than the GIL might come back.
pub const RELEASE_FROM: usize = 1 << 17;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `job`, which goes through about `cells` cells.
#[inline(always)]
pub fn run<T: Send>(py: Python<'_>, cells: usize, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    guard(|| run_guarded(py, cells, job))
}

/// As [`run`], for a caller that is inside a [`guard`] already.
#[inline(always)]
pub fn run_guarded<T: Send>(
    py: Python<'_>,
    cells: usize,
    job: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    if cells < RELEASE_FROM {
        Ok(job())
    } else {
        detached(py, job)
    }
}

/// Runs `job`, and raises `MemoryError` if one of its lists cannot grow.
#[inline(always)]
pub fn guard<T>(job: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    memory::catch(job)
        .unwrap_or_else(|_| Err(PyMemoryError::new_err("gridaudit ran out of memory")))
}

#[inline(never)]
fn detached<T: Send>(py: Python<'_>, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let raised = Rc::new(Cell::new(None));
        interrupt::watch(signal_watcher(Rc::clone(&raised)), job).map_err(|_| {
            raised
                .take()
                .expect("the watcher stops only after storing an error")
        })
    })
}

/// Runs Python's signal handlers now and then, and stops the work if one raises.
fn signal_watcher(raised: Rc<Cell<Option<PyErr>>>) -> impl FnMut() -> bool {
    let mut checked = Instant::now();
    move || {
        if checked.elapsed() < SIGNAL_INTERVAL {
            return false;
        }
        let error = Python::try_attach(|py| py.check_signals().err()).flatten();
        checked = Instant::now();
        error.map(|error| raised.set(Some(error))).is_some()
    }
}
