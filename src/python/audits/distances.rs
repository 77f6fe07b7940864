//! `distances`.

use pyo3::prelude::*;

use crate::python::bind::{Modules, bind};
use crate::python::input::cells::Cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(distances, modules.single)?)
}

bind! {
    /// Each cell's steps from the nearest of `starts`, as an int32 array with -1 where unreached.
    ///
    /// `starts` is one cell or a list of them.
    ///
    /// >>> print(ga.distances(["..#.",
    /// ...                     "#..#"], (0, 0)))
    /// [[ 0  1 -1 -1]
    ///  [-1  2  3 -1]]
    distances(grid, starts) [] {} + search => steps
}

fn steps<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    starts: &Any<'_>,
) -> PyResult<Any<'py>> {
    let (input, starts) = (
        keywords.read_grid(grid)?,
        Cells::one_or_many(starts, "starts")?,
    );
    let starts = starts.lend()?;
    output::overwritten(grid.py(), input.shape()?.into(), |out| {
        input.ask(starts.listed(), |search| search.distances_into(starts, out))
    })
}
