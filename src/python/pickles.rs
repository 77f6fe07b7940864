//! The stored form of results: `gridaudit._native._restore(version, class, state)`.
//!
//! That name and every state of a released version must stay readable for good.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::batch::Coverages;
use super::errors::grid_error;
use super::input::Any;
use super::ledger::Ledger;
use super::results::{Components, Coverage, PackedGrid, Reachability, Region};
use crate::engine::{self, Connectivity, Grid};

const VERSION: i64 = 1;

/// What `__reduce__` returns for an object of `class`.
pub fn reduce<'py>(
    py: Python<'py>,
    class: &str,
    state: impl IntoPyObject<'py>,
) -> PyResult<Any<'py>> {
    let restore = py.import("gridaudit._native")?.getattr("_restore")?;
    (restore, (VERSION, class, state)).into_bound_py_any(py)
}

/// A grid as `(rows, cols, bytes)`.
#[derive(IntoPyObject, FromPyObject)]
pub struct Bits<'py>(usize, usize, Bound<'py, PyBytes>);

impl<'py> Bits<'py> {
    pub fn of(py: Python<'py>, grid: &Grid) -> Self {
        Self(grid.rows(), grid.cols(), PyBytes::new(py, &grid.to_bytes()))
    }

    fn grid(&self) -> Option<Grid> {
        Grid::from_bytes(self.0, self.1, self.2.as_bytes())
    }
}

/// A coverage as `(visited, walkable, needed)`.
type Counts = (usize, usize, usize);

pub fn counts(coverage: &engine::Coverage) -> Counts {
    (coverage.visited, coverage.walkable, coverage.needed)
}

fn coverage((visited, walkable, needed): Counts) -> Option<engine::Coverage> {
    (visited.max(needed).max(1) <= walkable).then_some(engine::Coverage {
        visited,
        walkable,
        needed,
    })
}

fn version_1<'py>(class: &str, state: &Any<'py>) -> Option<PyResult<Any<'py>>> {
    let py = state.py();
    let grid = || state.extract::<Bits<'py>>().ok()?.grid();
    Some(match class {
        "Grid" => PackedGrid(grid()?).into_bound_py_any(py),
        "Region" => Region(grid()?).into_bound_py_any(py),
        "Reachability" => Reachability(state.extract().ok()?).into_bound_py_any(py),
        "Coverage" => Coverage(coverage(state.extract().ok()?)?).into_bound_py_any(py),
        "Coverages" => {
            let each = state
                .extract::<Vec<Counts>>()
                .ok()?
                .into_iter()
                .map(coverage);
            Coverages(each.collect::<Option<_>>()?).into_bound_py_any(py)
        }
        "Components" => {
            let (bits, corners): (Bits<'py>, bool) = state.extract().ok()?;
            let connectivity = if corners {
                Connectivity::Eight
            } else {
                Connectivity::Four
            };
            Components(engine::Components::new(bits.grid()?, connectivity)).into_bound_py_any(py)
        }
        "Ledger" => {
            let (open, fraction, seen): (Bits<'py>, f64, Bits<'py>) = state.extract().ok()?;
            let ledger = engine::Ledger::resume(open.grid()?, fraction, seen.grid()?)?;
            Ledger(ledger).into_bound_py_any(py)
        }
        _ => return None,
    })
}

/// Rebuilds a pickled object.
#[pyfunction]
#[pyo3(name = "_restore", signature = (version, kind, state, /))]
pub fn restore<'py>(version: i64, kind: &str, state: &Any<'py>) -> PyResult<Any<'py>> {
    if version > VERSION {
        let message = format!("this {kind} was pickled in format {version}; upgrade gridaudit");
        return Err(grid_error("newer_format", message));
    }
    let object = if version == 1 {
        version_1(kind, state)
    } else {
        None
    };
    object.ok_or_else(|| grid_error("bad_pickle", format!("the pickled {kind} is damaged")))?
}
