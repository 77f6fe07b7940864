//! `Grid`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;

use crate::python::input::classes::PackedGrid;
use crate::python::input::{Any, grid};
use crate::python::output;
use crate::python::pickles::{self, Bits, Stored};
use crate::python::results::png;

#[pymethods]
impl PackedGrid {
    #[new]
    #[pyo3(signature = (cells, *, passable=None, walls=None))]
    fn new(cells: &Any<'_>, passable: Option<&Any<'_>>, walls: Option<&Any<'_>>) -> PyResult<Self> {
        grid::packed(cells, passable, walls).map(Self)
    }

    #[doc = docstring!(Grid.shape)]
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    #[doc = docstring!(Grid.mask)]
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, &self.0)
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
        format!("Grid(shape={:?}, open={})", self.0.shape(), self.0.count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 1, Bits::of(py, &self.0)?)
    }
}

impl Stored for PackedGrid {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        state.extract::<Bits<'_>>().ok()?.grid().map(Self)
    }
}
