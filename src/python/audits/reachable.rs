//! `reachable`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::engine::batch::{CellLists, Group};
use crate::engine::{Error, Fault, Field, Places, Search};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells::{self, Cells};
use crate::python::input::{Any, Keywords};
use crate::python::output;
use crate::python::pickles::{self, Stored};
use crate::python::results::{no_truth, repr, to_dict};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Reachability>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(reachable, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::reachable_count, modules.batch)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::reachable, modules.batch)?)
}

bind! {
    /// Which of `targets` can be reached from `start`.
    ///
    /// `targets` is a list of cells, a `Tile` or a bool mask. A target counts when its own cell is
    /// reached. With `solid=True` targets block the way, may sit on walls, and count when a reached
    /// cell is next to them. Returns a `Reachability`, and raises `GridError` for a start on a wall
    /// or a cell outside the grid.
    ///
    /// >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)])
    /// Reachability(count=2, total=3, reached=(0, 1), missed=(2,))
    /// >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)], solid=True).reached
    /// (0,)
    reachable(grid, start, targets) [] {solid: bool = false} + search => one
}

fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    targets: &Any<'_>,
    solid: bool,
) -> PyResult<Reachability> {
    let (input, start) = (keywords.or_jump().read_grid(grid)?, cells::start(start)?);
    let targets = Cells::list_or_mask(targets, "targets")?;
    let targets = targets.lend()?;
    input
        .ask(targets.listed(), |search| {
            search.reachable(start, targets, solid)
        })
        .map(Reachability)
}

mod batch {
    use super::*;

    bind! {
        /// Which targets each start reaches, as an `(N, T)` bool array.
        ///
        /// `targets` is one list for all grids, or one for each, all of the same length.
        ///
        /// >>> ga.batch.reachable([["..."], [".#."]], (0, 0), [(0, 0), (0, 2)]).tolist()
        /// [[True, True], [True, False]]
        reachable(grids, starts, targets) [] {solid: bool = false} + search + threads => table
    }

    bind! {
        /// How many targets each start reaches, as an `(N,)` array. Grids may differ in their
        /// number of targets.
        ///
        /// >>> grids, start, chests = [["CSC"], ["S#C"]], ga.Tile("S"), ga.Tile("C")
        /// >>> ga.batch.reachable_count(grids, start, chests, walls="#").tolist()
        /// [2, 0]
        reachable_count(grids, starts, targets) [] {solid: bool = false} + search + threads => counts
    }
}

fn counts<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    targets: &Any<'py>,
    solid: bool,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_jump().read_batch(grids)?;
    let (starts, targets) = (
        input.cell_each(starts, "starts")?,
        input.lists(targets, "targets")?,
    );
    let (starts, targets) = (starts.lend()?, targets.lend()?);
    let ask = |index, search: Search<'_>| {
        let reached = search.reachable(
            starts.get(index, "starts")?,
            targets.get(index, "targets")?,
            solid,
        )?;
        Ok(reached.into_iter().filter(|&reached| reached).count() as i64)
    };
    let together = |group: &Group<'_>, out: &mut [i64]| {
        (!solid).then(|| group.reachable_counts(&starts, &targets, out))?
    };
    input.answers(targets.work(input.len()), together, ask)
}

fn table<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    targets: &Any<'py>,
    solid: bool,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_jump().read_batch(grids)?;
    let (starts, targets) = (
        input.cell_each(starts, "starts")?,
        input.lists(targets, "targets")?,
    );
    let (starts, targets) = (starts.lend()?, targets.lend()?);
    let (len, total) = (
        input.len(),
        match (&targets, targets.get(0, "targets")) {
            (CellLists::Stack(stack), _) => stack.first.shape.0,
            (_, Ok(set @ (Places::Tile(_) | Places::Mask(_)))) => input
                .peek(|search| Ok(search.points(set, "targets")?.len()))?
                .unwrap_or(0),
            (_, first) => first.map_or(0, |list| list.listed()),
        },
    );
    let ask = |index, search: Search<'_>, out: &mut [bool]| {
        let (start, targets) = (starts.get(index, "starts")?, targets.get(index, "targets")?);
        let reached = search.reachable(start, targets, solid)?;
        if reached.len() != total {
            return Err(Error::new(
                Field::named("targets"),
                Fault::Uneven(reached.len(), total),
            ));
        }
        out.copy_from_slice(&reached);
        Ok(())
    };
    let together = |group: &Group<'_>, out: &mut [bool]| {
        (!solid).then(|| group.reachable(&starts, &targets, total, out))?
    };
    output::array(grids.py(), [len, total], |out| {
        input.run(targets.work(len), |batch| {
            batch.run(out, total, together, ask)
        })
    })
}

/// Which targets a start reaches. Test `.all`: `bool()` of this raises.
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Reachability(pub Vec<bool>);

#[pymethods]
impl Reachability {
    /// How many targets are reached. One that is listed twice counts twice.
    #[getter]
    fn count(&self) -> usize {
        self.0.iter().filter(|&&reached| reached).count()
    }

    /// How many targets were given.
    #[getter]
    fn total(&self) -> usize {
        self.0.len()
    }

    /// Whether every target is reached.
    #[getter]
    fn all(&self) -> bool {
        !self.0.contains(&false)
    }

    /// The indices of the reached targets.
    #[getter]
    fn reached<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, &self.0, true)
    }

    /// The indices of the other targets.
    #[getter]
    fn missed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, &self.0, false)
    }

    /// The attributes as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["count", "total", "all", "reached", "missed"])
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        repr(this, &["count", "total", "reached", "missed"])
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Reachability", ".all or .count"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(
            py,
            1,
            output::vector(py, self.0.iter().copied())?.call_method0("tolist")?,
        )
    }
}

impl Stored for Reachability {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        Some(Self(
            pickles::list(state, |flag| flag.extract().ok())?.into_vec(),
        ))
    }
}
