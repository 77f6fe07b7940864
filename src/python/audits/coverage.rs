//! `coverage`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::engine::{self, List, Search};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells::Cells;
use crate::python::input::scalar;
use crate::python::input::{Any, Keywords};
use crate::python::output::vector;
use crate::python::pickles::{self, Stored};
use crate::python::results::{no_truth, repr, to_dict};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Coverage>(modules.single)?;
    pickles::add_class::<Coverages>(modules.batch)?;
    modules
        .single
        .add_function(wrap_pyfunction!(coverage, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::coverage, modules.batch)?)
}

bind! {
    coverage(grid, visits, fraction) [] {} + legend => one
}

fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    visits: &Any<'_>,
    fraction: &Any<'_>,
) -> PyResult<Coverage> {
    let (input, visits) = (keywords.read_grid(grid)?, Cells::read(visits, "visits")?);
    let fraction = scalar::fraction(fraction)?;
    let visits = visits.lend()?;
    input
        .ask(visits.listed(), |search| search.coverage(visits, fraction))
        .map(Coverage)
}

mod batch {
    use super::*;

    bind! {
        coverage(grids, visits, fraction) [] {} + legend + threads => many
    }
}

fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    visits: &Any<'py>,
    fraction: &Any<'py>,
) -> PyResult<Coverages> {
    let mut input = keywords.read_batch(grids)?;
    let (visits, fractions) = (input.visits(visits)?, input.fractions(fraction)?);
    let visits = visits.lend()?;
    let ask = |index, search: Search<'_>| {
        search.coverage(
            visits.get(index, "visits")?,
            *fractions.get(index, "fraction")?,
        )
    };
    let mut out = List::filled(engine::Coverage::default(), input.len());
    input.run(visits.work(out.len()), |batch| batch.each(&mut out, ask))?;
    Ok(Coverages(out))
}

/// The names of a coverage's attributes.
const FIELDS: &[&str] = &[
    "visited",
    "walkable",
    "percent",
    "needed",
    "remaining",
    "met",
];

#[doc = docstring!(Coverage)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Coverage(pub engine::Coverage);

#[pymethods]
impl Coverage {
    #[doc = docstring!(Coverage.visited)]
    #[getter]
    fn visited(&self) -> usize {
        self.0.visited
    }

    #[doc = docstring!(Coverage.walkable)]
    #[getter]
    fn walkable(&self) -> usize {
        self.0.walkable
    }

    #[doc = docstring!(Coverage.percent)]
    #[getter]
    fn percent(&self) -> f64 {
        self.0.percent()
    }

    #[doc = docstring!(Coverage.needed)]
    #[getter]
    fn needed(&self) -> usize {
        self.0.needed
    }

    #[doc = docstring!(Coverage.remaining)]
    #[getter]
    fn remaining(&self) -> usize {
        self.0.remaining()
    }

    #[doc = docstring!(Coverage.met)]
    #[getter]
    fn met(&self) -> bool {
        self.0.met()
    }

    #[doc = docstring!(Coverage.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, FIELDS)
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        repr(this, FIELDS)
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Coverage", ".met"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 1, (self.0.visited, self.0.walkable, self.0.needed))
    }
}

impl Stored for Coverage {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (visited, walkable, needed): (usize, usize, usize) = state.extract().ok()?;
        let coverage = engine::Coverage {
            visited,
            walkable,
            needed,
        };
        (visited.max(needed).max(1) <= walkable).then_some(Self(coverage))
    }
}

#[doc = docstring!(batch.Coverages)]
#[pyclass(module = "gridaudit.batch", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Coverages(pub List<engine::Coverage>);

#[pymethods]
impl Coverages {
    #[doc = docstring!(batch.Coverages.visited)]
    #[getter]
    fn visited<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.visited as i64))
    }

    #[doc = docstring!(batch.Coverages.walkable)]
    #[getter]
    fn walkable<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.walkable as i64))
    }

    #[doc = docstring!(batch.Coverages.percent)]
    #[getter]
    fn percent<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(engine::Coverage::percent))
    }

    #[doc = docstring!(batch.Coverages.needed)]
    #[getter]
    fn needed<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.needed as i64))
    }

    #[doc = docstring!(batch.Coverages.remaining)]
    #[getter]
    fn remaining<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.remaining() as i64))
    }

    #[doc = docstring!(batch.Coverages.met)]
    #[getter]
    fn met<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(engine::Coverage::met))
    }

    #[doc = docstring!(batch.Coverages.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, FIELDS)
    }

    fn __repr__(&self) -> String {
        let met = self.0.iter().filter(|each| each.met()).count();
        format!("Coverages({met} of {} met)", self.0.len())
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("batch of coverages", ".met.all() or .met.any()"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let columns = [self.visited(py)?, self.walkable(py)?, self.needed(py)?];
        let [a, b, c] = columns.map(|column| column.call_method0("tolist"));
        let rows = py.import("builtins")?.call_method1("zip", (a?, b?, c?))?;
        pickles::reduce::<Self>(py, 1, py.get_type::<PyList>().call1((rows,))?)
    }
}

impl Stored for Coverages {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(version: i64, state: &Any<'_>) -> Option<Self> {
        pickles::list(state, |each| Some(Coverage::restore(version, each)?.0)).map(Self)
    }
}
