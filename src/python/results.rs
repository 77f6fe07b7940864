//! What the frozen results share.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::input::Any;

/// A dict of the named attributes of `result`, with arrays and tuples as lists.
pub fn to_dict<'py>(result: &Any<'py>, names: &[&str]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(result.py());
    for &name in names {
        let value = result.getattr(name)?;
        let value = match value.cast::<PyTuple>() {
            Ok(tuple) => tuple.as_sequence().to_list()?.into_any(),
            Err(_) if value.hasattr("tolist")? => value.call_method0("tolist")?,
            Err(_) => value,
        };
        dict.set_item(name, value)?;
    }
    Ok(dict)
}

/// `Name(field=value, ...)` for the named attributes of `result`.
pub fn repr<'py>(result: &Any<'py>, names: &[&str]) -> PyResult<Any<'py>> {
    let field = |name: &&str| format!("{name}={{0.{name}!r}}");
    let fields: Vec<_> = names.iter().map(field).collect();
    let template = format!("{}({})", result.get_type().name()?, fields.join(", "));
    PyString::new(result.py(), &template).call_method1("format", (result,))
}

/// The error of `bool()` on a result that would otherwise always be true.
pub fn no_truth(class: &str, instead: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "a {class} is neither true nor false; use {instead}"
    ))
}

/// A picture of `this` for a notebook, as the bytes of a PNG.
pub fn png<'py>(this: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let notebook = this.py().import("gridaudit.reports.pictures.notebook")?;
    notebook.call_method1("png_of", (this,))
}
