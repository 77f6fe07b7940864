//! `Grid` and the frozen results of the single calls.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::input::{Any, cells, grid};
use super::{gil, output, pickles};
use crate::engine::{self, Field, Grid};

/// A dict of the named attributes of `result`, with arrays and tuples as lists.
pub fn to_dict<'py>(result: &Any<'py>, names: &[&str]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(result.py());
    for &name in names {
        let value = result.getattr(name)?;
        let value = match value.cast::<PyTuple>() {
            Ok(tuple) => tuple.to_list().into_any(),
            Err(_) if value.hasattr("tolist")? => value.call_method0("tolist")?,
            Err(_) => value,
        };
        dict.set_item(name, value)?;
    }
    Ok(dict)
}

/// `Name(field=value, ...)` for the named attributes of `result`.
pub fn repr(result: &Any<'_>, names: &[&str]) -> PyResult<String> {
    let field = |name: &&str| Ok(format!("{name}={}", result.getattr(*name)?.repr()?));
    let fields = names.iter().map(field).collect::<PyResult<Vec<_>>>()?;
    Ok(format!(
        "{}({})",
        result.get_type().name()?,
        fields.join(", ")
    ))
}

/// The error of `bool()` on a result that would otherwise always be true.
pub fn no_truth(class: &str, instead: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "a {class} is neither true nor false; use {instead}"
    ))
}

/// Whether the cell `cell` is in `set`. A cell outside the grid is not.
#[inline]
pub fn holds(set: &Grid, cell: &Any<'_>) -> PyResult<bool> {
    let field = Field::named("cell");
    let cell = set.locate(cells::point(cell, field)?, field);
    Ok(cell.is_ok_and(|cell| set.is_open(cell)))
}

/// A grid that is validated and packed once, for asking many questions. It is immutable.
///
/// >>> grid = ga.Grid([[0, 0], [2, 0]], walls=[2])
/// >>> grid
/// Grid(shape=(2, 2), open=3)
/// >>> ga.region_size(grid, (0, 0))
/// 3
#[pyclass(name = "Grid", module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PackedGrid(pub Grid);

#[pymethods]
impl PackedGrid {
    #[new]
    #[pyo3(signature = (cells, *, passable=None, walls=None))]
    fn new(cells: &Any<'_>, passable: Option<&Any<'_>>, walls: Option<&Any<'_>>) -> PyResult<Self> {
        Ok(Self(grid::read(cells, passable, walls)?.into_owned()))
    }

    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    /// A new bool array, true at the open cells.
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, &self.0)
    }

    fn __repr__(&self) -> String {
        format!("Grid(shape={:?}, open={})", self.0.shape(), self.0.count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce(py, "Grid", pickles::Bits::of(py, &self.0))
    }
}

/// The names of a coverage's attributes.
pub const COVERAGE_FIELDS: &[&str] = &[
    "visited",
    "walkable",
    "percent",
    "needed",
    "remaining",
    "met",
];

/// How much of a grid a walk has covered. Test `.met`: `bool()` of this raises.
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Coverage(pub engine::Coverage);

#[pymethods]
impl Coverage {
    /// Distinct cells visited.
    #[getter]
    fn visited(&self) -> usize {
        self.0.visited
    }

    /// Open cells in the grid.
    #[getter]
    fn walkable(&self) -> usize {
        self.0.walkable
    }

    /// `100 * visited / walkable`.
    #[getter]
    fn percent(&self) -> f64 {
        self.0.percent()
    }

    /// The least count whose share of `walkable` reaches the fraction.
    #[getter]
    fn needed(&self) -> usize {
        self.0.needed
    }

    /// Distinct cells still to visit; never negative.
    #[getter]
    fn remaining(&self) -> usize {
        self.0.remaining()
    }

    /// Whether the target is met.
    #[getter]
    fn met(&self) -> bool {
        self.0.met()
    }

    /// The attributes as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, COVERAGE_FIELDS)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr(this, COVERAGE_FIELDS)
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Coverage", ".met"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce(py, "Coverage", pickles::counts(&self.0))
    }
}

/// A connected set of cells. `cell in region` tests one.
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Region(pub Grid);

#[pymethods]
impl Region {
    /// How many cells it has.
    #[getter]
    fn size(&self) -> usize {
        self.0.count()
    }

    /// A new `(size, 2)` array of its cells in row-major order.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::cells(py, self.0.count(), self.0.cells())
    }

    /// A new bool array of the grid's shape, true at its cells.
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, &self.0)
    }

    /// `size` and `cells` as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["size", "cells"])
    }

    fn __contains__(&self, cell: &Any<'_>) -> PyResult<bool> {
        holds(&self.0, cell)
    }

    fn __repr__(&self) -> String {
        format!(
            "Region(size={}, grid_shape={:?})",
            self.0.count(),
            self.0.shape()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce(py, "Region", pickles::Bits::of(py, &self.0))
    }
}

/// Which targets a start reaches. Test `.all`: `bool()` of this raises.
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Reachability(pub Vec<bool>);

impl Reachability {
    fn indices<'py>(&self, py: Python<'py>, reached: bool) -> PyResult<Bound<'py, PyTuple>> {
        let indices = (0..self.0.len()).filter(|&index| self.0[index] == reached);
        PyTuple::new(py, indices.collect::<Vec<_>>())
    }
}

#[pymethods]
impl Reachability {
    /// How many targets are reached. One that is listed twice counts twice.
    #[getter]
    fn count(&self) -> usize {
        self.0.iter().filter(|&&reached| reached).count()
    }

    /// How many targets were given.
    #[getter]
    fn total(&self) -> usize {
        self.0.len()
    }

    /// Whether every target is reached.
    #[getter]
    fn all(&self) -> bool {
        !self.0.contains(&false)
    }

    /// The indices of the reached targets.
    #[getter]
    fn reached<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.indices(py, true)
    }

    /// The indices of the other targets.
    #[getter]
    fn missed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.indices(py, false)
    }

    /// The attributes as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["count", "total", "all", "reached", "missed"])
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr(this, &["count", "total", "reached", "missed"])
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Reachability", ".all or .count"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce(py, "Reachability", &self.0)
    }
}

/// All the regions of a grid, numbered from 1 in the row-major order of their first cells.
#[pyclass(module = "gridaudit", frozen, eq)]
#[derive(PartialEq)]
pub struct Components(pub engine::Components);

#[pymethods]
impl Components {
    /// How many regions there are.
    #[getter]
    fn count(&self) -> usize {
        self.0.sizes().len()
    }

    /// A new int32 array of the grid's shape: each cell's region, or 0 for a wall or a blocker.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.0.grid();
        output::array(py, [grid.rows(), grid.cols()], |out| {
            gil::run(py, grid.area(), || self.0.write_labels(out))
        })
    }

    /// A new array of the regions' sizes; `sizes[0]` is that of label 1.
    #[getter]
    fn sizes<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::vector(py, self.0.sizes().map(i64::from))
    }

    /// The largest region, the first of equals; empty when nothing is open.
    #[getter]
    fn largest(&self, py: Python<'_>) -> PyResult<Region> {
        gil::run(py, self.0.grid().area(), || Region(self.0.largest()))
    }

    /// `count`, `sizes` and `labels` as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["count", "sizes", "labels"])
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.grid().hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        let sizes = self.0.sizes();
        let first: Vec<_> = self
            .0
            .sizes()
            .take(8)
            .map(|size| size.to_string())
            .collect();
        let more = if sizes.len() > first.len() {
            ", ..."
        } else {
            ""
        };
        format!(
            "Components(count={}, sizes=[{}{more}])",
            sizes.len(),
            first.join(", ")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let corners = self.0.connectivity() == engine::Connectivity::Eight;
        pickles::reduce(
            py,
            "Components",
            (pickles::Bits::of(py, self.0.grid()), corners),
        )
    }
}
