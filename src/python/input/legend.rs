//! Reading `passable=` and `walls=`.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::array::{is_listed, plain};
use super::scalar::{cell_value, code_points, small_int, word};
use super::{Any, lists};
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

/// Enough for every 24-bit colour.
const MOST_ENTRIES: usize = 1 << 24;

fn listing(values: &Any<'_>, name: &str, are_open: bool) -> PyResult<Legend> {
    let is_collection = is_listed(values) || values.is_instance_of::<PyString>();
    let (listed, words) = match !is_collection && is_one_value(values)? {
        true => entries(PyTuple::new(values.py(), [plain(values)?])?.as_any(), name)?,
        false => entries(values, name)?,
    };
    Ok(Legend::with_words(listed, words, are_open))
}

fn is_one_value(value: &Any<'_>) -> PyResult<bool> {
    Ok(small_int(value).is_some()
        || (value.len().is_err() && cell_value(&plain(value)?)?.is_some()))
}

/// The numbers and characters that `values` lists, and the words.
pub fn entries(values: &Any<'_>, name: &str) -> PyResult<(List<Value>, List<String>)> {
    const WANTED: &str =
        "a number, a collection of values such as [0, 2], or a string of characters";
    let too_long = || {
        grid_error(
            "too_large",
            format!("{name} has over {MOST_ENTRIES} entries"),
        )
    };
    match values.len() {
        Ok(len) if len > MOST_ENTRIES => return Err(too_long()),
        Err(error) if error.is_instance_of::<PyOverflowError>(values.py()) => {
            return Err(too_long());
        }
        _ => {}
    }
    let mut listed = List::with_capacity(8);
    let plainly = lists::try_integers(values, |number| {
        listed.push(Value::Whole(number.into()));
        Some(())
    });
    if plainly.is_some() {
        return Ok((listed, List::new()));
    }
    listed.clear();
    if let Ok(text) = values.cast::<PyString>() {
        return Ok((
            code_points(text)?.into_iter().map(Value::Symbol).collect(),
            List::new(),
        ));
    }
    let entries = values
        .try_iter()
        .ok()
        .filter(|_| !values.is_instance_of::<PyDict>());
    let mut entries = entries.ok_or_else(|| wrong_kind(name, WANTED, values))?;
    let mut words = List::new();
    for (count, entry) in (1..=MOST_ENTRIES).zip(&mut entries) {
        let entry = entry?;
        match (cell_value(&entry)?, entry.cast::<PyString>()) {
            (Some(value @ (Value::Whole(_) | Value::Symbol(_))), _) => listed.push(value),
            (_, Ok(text)) if text.len()? > 1 => words.push(word(text)?),
            _ => {
                let message = format!(
                    "{name} lists {}; use whole numbers, characters or words",
                    shown(&entry)
                );
                return Err(grid_error("bad_legend", message));
            }
        }
        if count % 4096 == 0 {
            values.py().check_signals()?;
        }
    }
    if listed.len() + words.len() == MOST_ENTRIES && entries.next().is_some() {
        return Err(too_long());
    }
    Ok((listed, words))
}
