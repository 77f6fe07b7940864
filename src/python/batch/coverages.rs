//! The result of `batch.coverage`.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Coverage;
use crate::python::input::Any;
use crate::python::output::vector;
use crate::python::pickles;
use crate::python::results::{COVERAGE_FIELDS, no_truth, to_dict};

/// `Coverage`'s attributes for a batch, each as a new `(N,)` array. `bool()` of this raises.
#[pyclass(module = "gridaudit.batch", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Coverages(pub Vec<Coverage>);

#[pymethods]
impl Coverages {
    /// Distinct cells visited.
    #[getter]
    fn visited<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.visited as i64))
    }

    /// Open cells in each grid.
    #[getter]
    fn walkable<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.walkable as i64))
    }

    /// `100 * visited / walkable`.
    #[getter]
    fn percent<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(Coverage::percent))
    }

    /// The least counts whose shares of `walkable` reach the fraction.
    #[getter]
    fn needed<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.needed as i64))
    }

    /// Distinct cells still to visit; never negative.
    #[getter]
    fn remaining<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(|each| each.remaining() as i64))
    }

    /// Whether each target is met.
    #[getter]
    fn met<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        vector(py, self.0.iter().map(Coverage::met))
    }

    /// The attributes as a JSON-ready dict of lists.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, COVERAGE_FIELDS)
    }

    fn __repr__(&self) -> String {
        let met = self.0.iter().filter(|each| each.met()).count();
        format!("Coverages({met} of {} met)", self.0.len())
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("batch of coverages", ".met.all() or .met.any()"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let counts: Vec<_> = self.0.iter().map(pickles::counts).collect();
        pickles::reduce(py, "Coverages", counts)
    }
}
