//! `region` and `region_size`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::{Grid, Search};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells;
use crate::python::input::{Any, Keywords};
use crate::python::output;
use crate::python::pickles::{self, Bits, Stored};
use crate::python::results::{png, to_dict};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Region>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(region_size, modules.single)?)?;
    modules
        .single
        .add_function(wrap_pyfunction!(region, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::region_size, modules.batch)?)
}

bind! {
    region_size(grid, start) [] {} + search => size
}

#[inline(always)]
fn size<'py>(keywords: &Keywords<'_, 'py>, grid: &Any<'py>, start: &Any<'_>) -> PyResult<usize> {
    let (input, start) = (keywords.or_jump().read_grid(grid)?, cells::start(start)?);
    input.ask(
        0,
        #[inline(always)]
        |search| search.region_size(start),
    )
}

bind! {
    region(grid, start) [] {} + search => members
}

fn members<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
) -> PyResult<Region> {
    let (input, start) = (keywords.or_jump().read_grid(grid)?, cells::start(start)?);
    input.ask(0, |search| search.region(start)).map(Region)
}

mod batch {
    use super::*;

    bind! {
        region_size(grids, starts) [] {} + search + threads => sizes
    }
}

fn sizes<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
) -> PyResult<Any<'py>> {
    let mut input = keywords.or_jump().read_batch(grids)?;
    let starts = input.cell_each(starts, "starts")?;
    let starts = starts.lend()?;
    let ask =
        |index, search: Search<'_>| Ok(search.region_size(starts.get(index, "starts")?)? as i64);
    input.answers(0, |group, out| group.region_sizes(&starts, out), ask)
}

#[doc = docstring!(Region)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Region(pub Grid);

#[pymethods]
impl Region {
    #[doc = docstring!(Region.size)]
    #[getter]
    fn size(&self) -> usize {
        self.0.count()
    }

    #[doc = docstring!(Region.cells)]
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::cells(py, self.0.count(), self.0.cells())
    }

    #[doc = docstring!(Region.mask)]
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, &self.0)
    }

    #[doc = docstring!(Region.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["size", "cells"])
    }

    fn __contains__(&self, cell: &Any<'_>) -> PyResult<bool> {
        Ok(self.0.holds(cells::member(cell)?))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Any<'py>>,
        copy: Option<bool>,
    ) -> PyResult<Any<'py>> {
        output::mask_as(py, &self.0, dtype, copy)
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        png(this)
    }

    fn __repr__(&self) -> String {
        format!(
            "Region(size={}, grid_shape={:?})",
            self.0.count(),
            self.0.shape()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 1, Bits::of(py, &self.0)?)
    }
}

impl Stored for Region {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        state.extract::<Bits<'_>>().ok()?.grid().map(Self)
    }
}
