//! `chokepoints`.

use pyo3::prelude::*;

use crate::python::bind::{Modules, bind};
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(chokepoints, modules.single)?)
}

bind! {
    chokepoints(grid) [] {} + layout => mask
}

fn mask<'py>(keywords: &Keywords<'_, 'py>, grid: &Any<'py>) -> PyResult<Any<'py>> {
    let input = keywords.read_grid(grid)?;
    // Under some moves, each cell near a cut is tried by a search of its own.
    let extra_work = if input.moves.is_some() {
        64 * input.area()?
    } else {
        0
    };
    output::mask(
        grid.py(),
        &input.ask(extra_work, |search| search.chokepoints())?,
    )
}
