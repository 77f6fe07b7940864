//! `shortest_path` and `path_length`.

use pyo3::prelude::*;

use crate::engine::Search;
use crate::python::bind::{Modules, bind};
use crate::python::input::cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(shortest_path, modules.single)?)?;
    modules
        .single
        .add_function(wrap_pyfunction!(path_length, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::path_length, modules.batch)?)
}

bind! {
    shortest_path(grid, start, goal) [] {solid: bool = false} + search => path
}

fn path<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    solid: bool,
) -> PyResult<Option<Any<'py>>> {
    let (input, start, goal) = (
        keywords.or_steps().read_grid(grid)?,
        cells::start(start)?,
        cells::goal(goal)?,
    );
    let path = input.ask(0, |search| search.shortest_path(start, goal, solid))?;
    output::cells_or_none(grid.py(), path.as_deref())
}

bind! {
    path_length(grid, start, goal) [] {solid: bool = false} + search => length
}

fn length<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    solid: bool,
) -> PyResult<i64> {
    let (input, start, goal) = (
        keywords.or_steps().read_grid(grid)?,
        cells::start(start)?,
        cells::goal(goal)?,
    );
    Ok(input
        .ask(0, |search| search.path_length(start, goal, solid))?
        .map_or(-1, i64::from))
}

mod batch {
    use super::*;

    bind! {
        path_length(grids, starts, goals) [] {solid: bool = false} + search + threads => lengths
    }
}

fn lengths<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    goals: &Any<'py>,
    solid: bool,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_steps().read_batch(grids)?;
    let (starts, goals) = (
        input.cell_each(starts, "starts")?,
        input.cell_each(goals, "goals")?,
    );
    let (starts, goals) = (starts.lend()?, goals.lend()?);
    let ask = |index, search: Search<'_>| {
        let steps = search.path_length(
            starts.get(index, "starts")?,
            goals.get(index, "goals")?,
            solid,
        )?;
        Ok(steps.map_or(-1, i64::from))
    };
    input.answers(
        0,
        |group, out| group.path_lengths(&starts, &goals, solid, out),
        ask,
    )
}
