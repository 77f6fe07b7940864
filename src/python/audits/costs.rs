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
    /// The least cost from any of `starts` to each cell, as a float64 array with inf where unreached.
    ///
    /// `starts` is one cell, a list of them, a `Tile` or a bool mask. A step costs the `cost` of the
    /// cell that it enters, times `diagonal` if it is one. `cost` is an array of the grid's shape, or
    /// a dict from tiles to numbers with 1 for the rest. `start_costs` has the number, which may be
    /// negative, at which each start begins. The other keywords are those of `distances`.
    ///
    /// Raises `GridError` with the code `bad_cost` if an open cell's cost is not finite and above 0.
    ///
    /// >>> print(ga.travel_costs([".~.",
    /// ...                        "..#"], (0, 0), cost={"~": 5}, walls="#"))
    /// [[ 0.  5.  6.]
    ///  [ 1.  2. inf]]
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
    /// A cheapest way from `start` to `goal` as a `Route`, with `.cells` and `.cost`, or None.
    ///
    /// `cost` and `diagonal` are as for `travel_costs`, and so is the error `bad_cost`. A goal that is
    /// a `Tile` means the cheapest of its cells to reach. With `solid=True` the goal may be a wall or a
    /// blocker, and the last step enters it. Among equal ways the fewest steps win, and then the rule
    /// of `shortest_path`, whose other keywords it takes.
    ///
    /// >>> route = ga.cheapest_path([".~.",
    /// ...                           "..."], (0, 0), (0, 2), cost={"~": 5}, walls="#")
    /// >>> route.cost, route.cells.tolist()
    /// (4.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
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
    /// The cost of each grid's `cheapest_path`, as an `(N,)` float64 array; inf where there is no way.
    ///
    /// `cost` is one dict or `(H, W)` array for all grids, or an `(N, H, W)` array, or a list with
    /// either for each grid. The other keywords and the errors are those of `cheapest_path`.
    ///
    /// >>> grids = [[".~."], [".#."]]
    /// >>> ga.batch.path_cost(grids, (0, 0), (0, 2), cost={"~": 5}, walls="#").tolist()
    /// [6.0, inf]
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

/// A cheapest way from a start to a goal, as `cheapest_path` returns it.
///
/// >>> ga.cheapest_path(["..."], (0, 0), (0, 2), cost=[[1, 2, 0.5]])
/// Route(steps=2, cost=2.5)
#[pyclass(module = "gridaudit", frozen, eq)]
#[derive(PartialEq)]
pub struct Route(engine::Route);

#[pymethods]
impl Route {
    /// A new `(n, 2)` array of its cells, with both ends.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::cells(py, self.0.cells.len(), self.0.cells.iter().copied())
    }

    /// The sum of its steps' costs. The start's own cell costs nothing.
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost
    }

    /// `cells` and `cost` as a JSON-ready dict.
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
