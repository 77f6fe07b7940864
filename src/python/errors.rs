//! Raising `gridaudit.GridError` and `TypeError`.

use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::engine::{Error, Fault, Role, Value};

pyo3::import_exception!(gridaudit._errors, GridError);

/// A `GridError` with its stable `code`.
#[cold]
pub fn grid_error(code: &'static str, message: String) -> PyErr {
    GridError::new_err((message, code))
}

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        let (error, advice) = match *error.fault() {
            Fault::LegendKind { lists_open, .. } => (
                error.renamed(if lists_open { "passable" } else { "walls" }),
                "",
            ),
            Fault::Value(_, Value::Fractional(number)) => (
                error,
                match number.is_finite() {
                    true => ", or pass a mask of the open cells, such as grid > 0.5",
                    false => ", or pass a mask of the open cells, such as np.isfinite(grid)",
                },
            ),
            Fault::Value(_, value) if !value.is_line_end() => {
                (error, "; say what is open with passable= or walls=")
            }
            Fault::NoMatch(Role::Start | Role::Goal, _) => (
                error,
                "; with allow_blocked_start=True that reaches nothing",
            ),
            Fault::ManyMatches(Role::Start | Role::Goal, ..) => {
                (error, "; allow_blocked_start=True takes the first")
            }
            Fault::NoValues => (
                error,
                "; pass the array or the text that the Grid was made from",
            ),
            Fault::Uneven(..) => (
                error,
                "; batch.reachable_count takes any numbers of targets",
            ),
            Fault::Cost(..) => (
                error,
                "; to close a cell, make it a wall or give it in blocked=",
            ),
            Fault::TooComplex(_) => (error, "; a higher max_states= allows more time and memory"),
            Fault::StartOnWall(_)
            | Fault::StartOnBlocker(_)
            | Fault::StartOnDoor(_)
            | Fault::BodyDoesNotFit(_) => (
                error,
                "; allow_blocked_start=True makes such a start reach nothing",
            ),
            Fault::StartOnBox(_) | Fault::BoxOnWall(_) | Fault::BoxTwice(_) => (
                error,
                "; allow_blocked_start=True makes such a level unsolvable",
            ),
            _ => (error, ""),
        };
        let raised = grid_error(error.code(), format!("{error}{advice}"));
        if advice.is_empty() {
            return raised;
        }
        let kept = Python::attach(|py| raised.value(py).setattr("_advice", advice));
        kept.err().unwrap_or(raised)
    }
}

/// A `TypeError` that says what `field` would accept.
#[cold]
pub fn wrong_kind(field: impl Display, wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{field} must be {wanted}, not {}", shown(found)))
}

/// A value's `repr` if that is short, or else the name of its type.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let repr = value
        .len()
        .map_or(true, |len| len <= 40)
        .then(|| value.repr().ok());
    match repr.flatten().map(|repr| repr.to_string()) {
        Some(repr) if repr.len() <= 60 && !repr.contains('\n') => repr,
        _ => format!(
            "this {}",
            value
                .get_type()
                .name()
                .map_or("value".into(), |n| n.to_string())
        ),
    }
}

/// A `GridError` or a `TypeError` with its message changed. Other errors pass through.
pub fn reworded(py: Python<'_>, error: PyErr, reword: impl FnOnce(String) -> String) -> PyErr {
    let message = reword(error.value(py).to_string());
    match error.value(py).getattr("code") {
        Ok(code) if error.is_instance_of::<GridError>(py) => {
            GridError::new_err((message, code.unbind()))
        }
        _ if error.is_instance_of::<PyTypeError>(py) => PyTypeError::new_err(message),
        _ => error,
    }
}
