//! `travel_costs`, `cheapest_path` and `batch.path_cost`.
#![expect(
    clippy::approx_constant,
    reason = "only a literal shows in a signature"
)]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::{self, Cell, List, Point, Search, StepCosts};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells::{self, Cells};
use crate::python::input::costs::{self, HeldCosts};
use crate::python::input::{Any, Keywords};
use crate::python::output;
use crate::python::pickles::{self, Stored};
use crate::python::results::to_dict;

/// A cell with a cost takes about as long as this many without.
const WORK_PER_CELL: usize = 8;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    let Modules { single, batch } = *modules;
    pickles::add_class::<Route>(single)?;
    single.add_function(wrap_pyfunction!(travel_costs, single)?)?;
    single.add_function(wrap_pyfunction!(cheapest_path, single)?)?;
    batch.add_function(wrap_pyfunction!(path_cost, batch)?)
}

bind! {
    travel_costs(grid, starts) [cost, start_costs] {diagonal: f64 = 1.4142135623730951} + search => field
}

fn field<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    starts: &Any<'_>,
    cost: Option<&Any<'_>>,
    start_costs: Option<&Any<'_>>,
    diagonal: f64,
) -> PyResult<Any<'py>> {
    let input = keywords.or_steps().read_grid(grid)?;
    let (starts, cost) = (
        Cells::one_or_many(starts, "starts")?,
        HeldCosts::read(cost)?,
    );
    let start_costs = start_costs.map(costs::start_costs).transpose()?;
    let (starts, cells) = (starts.lend()?, cost.lend()?);
    let work = starts.listed() + WORK_PER_CELL * input.area()?;
    output::overwritten(grid.py(), input.shape()?.into(), |out| {
        let costs = StepCosts { cells, diagonal };
        input.ask(work, |search| {
            search.travel_costs_into(starts, costs, start_costs.as_deref(), out)
        })
    })
}

bind! {
    cheapest_path(grid, start, goal) [cost] {diagonal: f64 = 1.4142135623730951, solid: bool = false} + search => one
}

fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    cost: Option<&Any<'_>>,
    diagonal: f64,
    solid: bool,
) -> PyResult<Option<Route>> {
    let input = keywords.or_steps().read_grid(grid)?;
    let (start, goal) = (cells::start(start)?, cells::goal(goal)?);
    let cost = HeldCosts::read(cost)?;
    let cells = cost.lend()?;
    let route = input.ask(WORK_PER_CELL * input.area()?, |search| {
        search.cheapest_path(start, goal, StepCosts { cells, diagonal }, solid)
    })?;
    Ok(route.map(Route))
}

bind! {
    path_cost(grids, starts, goals) [cost] {diagonal: f64 = 1.4142135623730951, solid: bool = false} + search + threads => many
}

fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    goals: &Any<'py>,
    cost: Option<&Any<'py>>,
    diagonal: f64,
    solid: bool,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_steps().read_batch(grids)?;
    let starts = input.cell_each(starts, "starts")?;
    let (goals, cost) = (input.cell_each(goals, "goals")?, input.costs(cost)?);
    let (starts, goals, cost) = (starts.lend()?, goals.lend()?, cost.lend()?);
    let ask = |index, search: Search<'_>| {
        let (start, goal) = (starts.get(index, "starts")?, goals.get(index, "goals")?);
        let cells = cost.get(index)?;
        let found = search.path_cost(start, goal, StepCosts { cells, diagonal }, solid)?;
        Ok(found.unwrap_or(f64::INFINITY))
    };
    let work = input.cells()?.saturating_mul(WORK_PER_CELL);
    input.answers(work, |_, _| None, ask)
}

#[doc = docstring!(Route)]
#[pyclass(module = "gridaudit", frozen, eq)]
#[derive(PartialEq)]
pub struct Route(engine::Route);

#[pymethods]
impl Route {
    #[doc = docstring!(Route.cells)]
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::cells(py, self.0.cells.len(), self.0.cells.iter().copied())
    }

    #[doc = docstring!(Route.cost)]
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost
    }

    #[doc = docstring!(Route.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["cells", "cost"])
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.cells.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        let steps = self.0.cells.len() - 1;
        format!("Route(steps={steps}, cost={:?})", self.0.cost)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let points = || Ok(self.0.cells.iter().copied().map(Point::from).collect());
        let points: List<_> = crate::python::gil::guard(points)?;
        pickles::reduce::<Self>(py, 3, (pickles::points(py, &points)?, self.0.cost))
    }
}

impl Stored for Route {
    const VERSIONS: RangeInclusive<i64> = 3..=3;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (points, cost): (Any<'_>, f64) = state.extract().ok()?;
        let cell = |[row, col]: Point| Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?));
        let cells = pickles::read_points(&points)?.into_iter().map(cell);
        let cells = cells.collect::<Option<List<_>>>()?.into_vec();
        (!cells.is_empty() && cost.is_finite()).then_some(Self(engine::Route { cells, cost }))
    }
}
