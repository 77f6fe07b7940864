//! `diameter`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::{self, Cell};
use crate::python::bind::{Modules, bind};
use crate::python::gil;
use crate::python::input::{Any, Keywords};
use crate::python::pickles::{self, Stored};
use crate::python::results::repr;

/// At worst every cell is searched from, so even a small grid may take long enough for Ctrl-C.
const WORK_PER_CELL: usize = 64;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Diameter>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(diameter, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::diameter, modules.batch)?)
}

bind! {
    diameter(grid) [] {exact: bool = true} + layout => one
}

fn one<'py>(keywords: &Keywords<'_, 'py>, grid: &Any<'py>, exact: bool) -> PyResult<Diameter> {
    let input = keywords.read_grid(grid)?;
    input
        .ask(WORK_PER_CELL * input.area()?, |search| {
            search.diameter(exact)
        })
        .map(Diameter)
}

mod batch {
    use super::*;

    bind! {
        diameter(grids) [] {exact: bool = true} + layout + threads => many
    }
}

fn many<'py>(keywords: &Keywords<'_, 'py>, grids: &Any<'py>, exact: bool) -> PyResult<Any<'py>> {
    let input = keywords.read_batch(grids)?;
    let extra_work = gil::RELEASE_FROM.max(input.len() * 256);
    input.answers(
        extra_work,
        |_, _| None,
        |_, search| Ok(i64::from(search.diameter_steps(exact)?)),
    )
}

type Pair = (usize, usize);

#[doc = docstring!(Diameter)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Diameter(engine::Diameter);

#[pymethods]
impl Diameter {
    #[doc = docstring!(Diameter.steps)]
    #[getter]
    fn steps(&self) -> u32 {
        self.0.steps
    }

    #[doc = docstring!(Diameter.ends)]
    #[getter]
    fn ends(&self) -> Option<(Pair, Pair)> {
        self.0
            .ends
            .map(|ends| ends.map(|cell| (cell.row, cell.col)).into())
    }

    #[doc = docstring!(Diameter.to_dict)]
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("steps", self.0.steps)?;
        dict.set_item(
            "ends",
            self.0
                .ends
                .map(|ends| ends.map(|cell| [cell.row, cell.col])),
        )?;
        Ok(dict)
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        repr(this, &["steps", "ends"])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 2, (self.steps(), self.ends()))
    }
}

impl Stored for Diameter {
    const VERSIONS: RangeInclusive<i64> = 2..=2;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (steps, ends): (u32, Option<(Pair, Pair)>) = state.extract().ok()?;
        let ends = ends.map(|(one, other)| [one, other].map(|(row, col)| Cell::new(row, col)));
        Some(Self(engine::Diameter { steps, ends }))
    }
}
