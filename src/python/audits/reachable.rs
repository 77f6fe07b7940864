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
        reachable(grids, starts, targets) [] {solid: bool = false} + search + threads => table
    }

    bind! {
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

#[doc = docstring!(Reachability)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Reachability(pub Vec<bool>);

#[pymethods]
impl Reachability {
    #[doc = docstring!(Reachability.count)]
    #[getter]
    fn count(&self) -> usize {
        self.0.iter().filter(|&&reached| reached).count()
    }

    #[doc = docstring!(Reachability.total)]
    #[getter]
    fn total(&self) -> usize {
        self.0.len()
    }

    #[doc = docstring!(Reachability.all)]
    #[getter]
    fn all(&self) -> bool {
        !self.0.contains(&false)
    }

    #[doc = docstring!(Reachability.reached)]
    #[getter]
    fn reached<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, &self.0, true)
    }

    #[doc = docstring!(Reachability.missed)]
    #[getter]
    fn missed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, &self.0, false)
    }

    #[doc = docstring!(Reachability.to_dict)]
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
