//! `barriers`.

use pyo3::prelude::*;

use crate::python::bind::{Modules, bind};
use crate::python::input::cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(barriers, modules.single)?)
}

bind! {
    barriers(grid, start, goal) [] {dig: bool = false} + search => to_clear
}

fn to_clear<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    dig: bool,
) -> PyResult<Option<Any<'py>>> {
    let (input, start, goal) = (
        keywords.read_grid(grid)?,
        cells::start(start)?,
        cells::goal(goal)?,
    );
    let cells = input.ask(0, |search| search.barriers(start, goal, dig))?;
    output::cells_or_none(grid.py(), cells.as_deref())
}
