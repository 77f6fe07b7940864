//! `Tile`.

use std::ops::RangeInclusive;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::engine::{self, Kind, Value};
use crate::python::errors::{grid_error, reworded};
use crate::python::gil;
use crate::python::input::classes::Tile;
use crate::python::input::{Any, legend};
use crate::python::pickles::{self, Stored};

#[pymethods]
impl Tile {
    #[new]
    #[pyo3(signature = (*values))]
    fn new(values: &Bound<'_, PyTuple>) -> PyResult<Self> {
        gil::guard(|| {
            let hint = |error| reworded(values.py(), error, |text| text + ", each as an argument");
            let (listed, words) = legend::entries(values, "Tile").map_err(hint)?;
            if let Some(huge) = listed
                .iter()
                .find(|value| matches!(value.key(), Some(i128::MIN | i128::MAX)))
            {
                return Err(grid_error("bad_legend", format!("Tile lists {huge}")));
            }
            let kinds = listed
                .iter()
                .map(|value| value.kind())
                .chain(words.iter().map(|_| Kind::Words));
            let numbers = kinds.filter(|&kind| kind == Kind::Numbers).count();
            if values.is_empty() || ![0, values.len()].contains(&numbers) {
                let message = "a Tile takes some numbers, such as Tile(2, 3), or some strings, such as Tile('S', '@')";
                return Err(grid_error("bad_legend", message.into()));
            }
            Ok(Self(engine::Tile::new(listed, words)))
        })
    }

    #[doc = docstring!(Tile.values)]
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let ((values, words), list) = (self.0.values(), PyList::empty(py));
        for value in values {
            list.append(match value {
                Value::Symbol(point) => py.import("builtins")?.call_method1("chr", (point,))?,
                number => number.key().into_bound_py_any(py)?,
            })?;
        }
        words.iter().try_for_each(|word| list.append(word))?;
        list.sort()?;
        list.as_sequence().to_tuple()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let values = self.values(py)?.repr()?.to_string();
        Ok(format!(
            "Tile{})",
            values.trim_end_matches(')').trim_end_matches(',')
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 2, self.values(py)?)
    }
}

impl Stored for Tile {
    const VERSIONS: RangeInclusive<i64> = 2..=2;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        Self::new(state.cast().ok()?).ok()
    }
}
