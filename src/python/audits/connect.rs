//! `connect`.

use pyo3::prelude::*;

use crate::python::bind::{Modules, bind};
use crate::python::input::cells::Cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(connect, modules.single)?)
}

bind! {
    connect(grid) [diggable] {} + layout => to_dig
}

fn to_dig<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    diggable: Option<&Any<'_>>,
) -> PyResult<Option<Any<'py>>> {
    let input = keywords.read_grid(grid)?;
    let diggable = diggable
        .map(|cells| Cells::list_or_mask(cells, "diggable"))
        .transpose()?;
    let diggable = diggable.as_ref().map(Cells::lend).transpose()?;
    let walls = input.ask(diggable.map_or(0, |cells| cells.listed()), |search| {
        search.connect(diggable)
    })?;
    output::cells_or_none(grid.py(), walls.as_deref())
}
