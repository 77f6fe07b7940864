//! Reading `passable=` and `walls=`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::Any;
use super::scalar::{cell_value, code_points};
use crate::engine::{Legend, List, Value};
use crate::python::errors::{grid_error, shown, wrong_kind};

/// The legend that the `passable=` and `walls=` keywords give.
#[inline(always)]
pub fn read(passable: Option<&Any<'_>>, walls: Option<&Any<'_>>) -> PyResult<Legend> {
    match (passable, walls) {
        (None, None) => Ok(Legend::Standard),
        (Some(values), None) => listing(values, "passable", true),
        (None, Some(values)) => listing(values, "walls", false),
        (Some(_), Some(_)) => Err(grid_error(
            "bad_legend",
            "give passable= or walls=, not both: what one does not list is the other".into(),
        )),
    }
}

fn listing(values: &Any<'_>, name: &str, are_open: bool) -> PyResult<Legend> {
    const WANTED: &str = "a collection of values such as [0, 2], or a string of characters";
    if let Ok(text) = values.cast::<PyString>() {
        let symbols = code_points(text)?.into_iter().map(Value::Symbol);
        return Ok(Legend::listing(symbols, are_open));
    }
    if values.is_instance_of::<PyDict>() {
        return Err(wrong_kind(name, WANTED, values));
    }
    let mut listed = List::new();
    for entry in values
        .try_iter()
        .map_err(|_| wrong_kind(name, WANTED, values))?
    {
        values.py().check_signals()?;
        let entry = entry?;
        match cell_value(&entry)? {
            Some(value @ (Value::Whole(_) | Value::Symbol(_))) => listed.push(value),
            _ => {
                let entry = shown(&entry);
                let message =
                    format!("{name} lists {entry}; use whole numbers or single characters");
                return Err(grid_error("bad_legend", message));
            }
        }
    }
    Ok(Legend::listing(listed, are_open))
}
