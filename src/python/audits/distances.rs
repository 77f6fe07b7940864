//! `distances`.

use std::mem::MaybeUninit;

use pyo3::prelude::*;

use crate::engine::batch::Group;
use crate::engine::{Error, Fault, Field, Search};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells::Cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    let Modules { single, batch } = *modules;
    single.add_function(wrap_pyfunction!(distances, single)?)?;
    batch.add_function(wrap_pyfunction!(batch::distances, batch)?)
}

bind! {
    distances(grid, starts) [] {} + search => steps
}

fn steps<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    starts: &Any<'_>,
) -> PyResult<Any<'py>> {
    let (input, starts) = (
        keywords.or_steps().read_grid(grid)?,
        Cells::one_or_many(starts, "starts")?,
    );
    let starts = starts.lend()?;
    output::overwritten(grid.py(), input.shape()?.into(), |out| {
        input.ask(starts.listed(), |search| search.distances_into(starts, out))
    })
}

mod batch {
    use super::*;

    bind! {
        distances(grids, starts) [] {} + search + threads => many
    }
}

fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_steps().read_batch(grids)?;
    let starts = input.starts(starts)?;
    let (starts, shape @ (rows, cols)) = (starts.lend()?, input.first_shape()?);
    let ask = |index, search: Search<'_>, out: &mut [MaybeUninit<i32>]| {
        if search.floor().shape() != shape {
            let fault = Fault::UnevenShape(search.floor().shape(), shape);
            return Err(Error::new(Field::named("grid"), fault));
        }
        starts.with(index, |starts| search.distances_into(starts, out).map(drop))
    };
    output::overwritten(grids.py(), [input.len(), rows, cols], |out| {
        input.run(input.cells()?, |batch| {
            let together =
                |group: &Group<'_>, out: &mut _| group.distances_by_steps(&starts, shape, out);
            batch.run(out, rows * cols, together, ask)
        })?;
        // SAFETY: every item has been answered, and each answer has set all of its part.
        Ok(unsafe { &mut *(std::ptr::from_mut(out) as *mut [i32]) })
    })
}
