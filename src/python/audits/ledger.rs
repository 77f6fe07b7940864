//! `Ledger`.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use super::coverage::Coverage;
use crate::engine::{self, Directions, Element, Field, Kind, List};
use crate::python::bind::Modules;
use crate::python::errors::{grid_error, wrong_kind};
use crate::python::input::array::Held;
use crate::python::input::cells;
use crate::python::input::{Any, grid, lists, scalar};
use crate::python::pickles::{self, Bits, Stored};
use crate::python::{gil, output};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Ledger>(modules.single)
}

#[doc = docstring!(Ledger)]
#[pyclass(module = "gridaudit", frozen)]
pub struct Ledger(Mutex<engine::Ledger>);

impl Ledger {
    /// No Python code may run while this is held: it could look at this ledger, as a generator of
    /// the cells not in it does, or let another thread in. So each method reads first.
    #[inline(always)]
    fn lock(&self) -> MutexGuard<'_, engine::Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy, so that other threads may go on visiting while it is used.
    fn snapshot(&self) -> PyResult<engine::Ledger> {
        gil::guard(|| Ok(self.lock().clone()))
    }
}

/// Gives `walk` the checked `directions`.
fn with_directions<T>(
    given: &Any<'_>,
    walk: impl FnOnce(&Directions<'_>) -> engine::Result<T>,
) -> PyResult<T> {
    const NAME: &str = "directions";
    const WANTED: &str = "an iterable of integers from 0 to 3";
    let given = lists::entries(given, NAME, WANTED)?;
    let Some(array) = Held::of(&given, NAME) else {
        let mut numbers = List::new();
        lists::for_each(&given, NAME, "bad_direction", |index, entry| {
            let wrong = || wrong_kind(Field::entry(NAME, index), "an integer from 0 to 3", &entry);
            scalar::number(&entry)?
                .map(|number| numbers.push(number))
                .ok_or_else(wrong)
        })?;
        return Ok(walk(&Directions::new(numbers)?)?);
    };
    if array.form.element == Element::Bool || array.form.element.kind() != Kind::Numbers {
        return Err(wrong_kind(NAME, WANTED, &given));
    }
    if array.form.ndim != 1 {
        return Err(grid_error(
            "bad_direction",
            format!("{NAME} has shape {}; it must be 1-D", array.form.shown()),
        ));
    }
    let (len, matrix) = (
        lists::check_len(array.form.shape[2], NAME)?,
        array.lend()?.first,
    );
    Ok(walk(&gil::run(given.py(), len / 16, || {
        Directions::read(&matrix)
    })??)?)
}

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
        let (grid, fraction) = (
            grid::packed(grid, passable, walls)?,
            scalar::fraction(fraction)?,
        );
        gil::guard(|| Ok(Self(engine::Ledger::new(grid, fraction)?.into())))
    }

    #[doc = docstring!(Ledger.visit)]
    fn visit(&self, cell: &Any<'_>) -> PyResult<bool> {
        let point = cells::point(cell, Field::named("cell"))?;
        let new = self.lock().visit(point);
        Ok(new?)
    }

    #[doc = docstring!(Ledger.extend)]
    fn extend(&self, cells: &Any<'_>) -> PyResult<()> {
        gil::guard(|| {
            let points = cells::points(cells, "cells")?;
            let outcome = self.lock().extend(&points);
            Ok(outcome?)
        })
    }

    #[doc = docstring!(Ledger.walk)]
    fn walk(&self, start: &Any<'_>, directions: &Any<'_>) -> PyResult<((usize, usize), usize)> {
        let start = cells::point(start, Field::named("start"))?;
        let (last, used) = gil::guard(|| {
            with_directions(directions, |directions| self.lock().walk(start, directions))
        })?;
        Ok(((last.row, last.col), used))
    }

    #[doc = docstring!(Ledger.met)]
    #[getter]
    fn met(&self) -> bool {
        self.lock().coverage().met()
    }

    #[doc = docstring!(Ledger.coverage)]
    #[getter]
    fn coverage(&self) -> Coverage {
        Coverage(self.lock().coverage())
    }

    #[doc = docstring!(Ledger.mask)]
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, self.snapshot()?.seen())
    }

    fn __contains__(&self, cell: &Any<'_>) -> PyResult<bool> {
        let point = cells::member(cell)?;
        Ok(self.lock().seen().holds(point))
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        let other = other.snapshot()?;
        Ok(*self.lock() == other)
    }

    fn __repr__(&self) -> String {
        let engine::Coverage {
            visited,
            walkable,
            needed,
        } = self.lock().coverage();
        format!("Ledger(visited={visited}, walkable={walkable}, needed={needed})")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let ledger = self.snapshot()?;
        let (open, seen) = (Bits::of(py, ledger.grid())?, Bits::of(py, ledger.seen())?);
        pickles::reduce::<Self>(py, 1, (open, ledger.fraction(), seen))
    }
}

impl Stored for Ledger {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (open, fraction, seen): (Bits<'_>, f64, Bits<'_>) = state.extract().ok()?;
        Some(Self(
            engine::Ledger::resume(open.grid()?, fraction, seen.grid()?)?.into(),
        ))
    }
}
