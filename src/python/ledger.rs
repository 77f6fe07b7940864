//! `Ledger`.

use pyo3::prelude::*;

use super::input::{Any, cells, grid, scalar};
use super::output;
use super::pickles::{self, Bits};
use super::results::{Coverage, holds};
use crate::engine::{self, Field};

/// The coverage audit, one visit at a time. `cell in ledger` says whether a cell was visited.
///
/// On a disconnected grid a walk may never reach the fraction, so bound a loop on `met`.
///
/// >>> ledger = ga.Ledger(["..", ".#"], 0.5)
/// >>> ledger.visit((0, 0)), ledger.visit((0, 0)), ledger.met
/// (True, False, False)
/// >>> ledger.extend([(1, 0), (0, 0)])
/// >>> ledger.met, ledger.coverage.visited, (0, 1) in ledger
/// (True, 2, False)
#[pyclass(module = "gridaudit", eq)]
#[derive(PartialEq)]
pub struct Ledger(pub engine::Ledger);

// Reading an argument may run Python code that looks at this ledger, such as a generator of the
// cells not in it. So each method reads first and borrows the ledger afterwards.
#[pymethods]
impl Ledger {
    #[new]
    #[pyo3(signature = (grid, fraction, *, passable=None, walls=None))]
    fn new(
        grid: &Any<'_>,
        fraction: &Any<'_>,
        passable: Option<&Any<'_>>,
        walls: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let grid = grid::read(grid, passable, walls)?.into_owned();
        Ok(Self(engine::Ledger::new(
            grid,
            scalar::fraction(fraction)?,
        )?))
    }

    /// Record one visit, and return whether the cell was new. A refused visit changes nothing.
    fn visit(this: &Bound<'_, Self>, cell: &Any<'_>) -> PyResult<bool> {
        let point = cells::point(cell, Field::named("cell"))?;
        Ok(this.try_borrow_mut()?.0.visit(point)?)
    }

    /// Record many visits: all of them, or none if one is refused.
    fn extend(this: &Bound<'_, Self>, cells: &Any<'_>) -> PyResult<()> {
        let points = cells::points(cells, "cells")?;
        Ok(this.try_borrow_mut()?.0.extend(&points)?)
    }

    /// Whether the target is met.
    #[getter]
    fn met(&self) -> bool {
        self.0.coverage().met()
    }

    /// The audit of all visits so far.
    #[getter]
    fn coverage(&self) -> Coverage {
        Coverage(self.0.coverage())
    }

    /// A new bool array of the grid's shape, true at the visited cells.
    #[getter]
    fn mask<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        // A copy, so that other threads may go on visiting while the GIL is released.
        let seen = this.try_borrow()?.0.seen().clone();
        output::mask(this.py(), &seen)
    }

    fn __contains__(&self, cell: &Any<'_>) -> PyResult<bool> {
        holds(self.0.seen(), cell)
    }

    fn __repr__(&self) -> String {
        let engine::Coverage {
            visited,
            walkable,
            needed,
        } = self.0.coverage();
        format!("Ledger(visited={visited}, walkable={walkable}, needed={needed})")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (open, seen) = (Bits::of(py, self.0.grid()), Bits::of(py, self.0.seen()));
        pickles::reduce(py, "Ledger", (open, self.0.fraction(), seen))
    }
}
