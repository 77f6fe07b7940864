//! The `gridaudit._native` extension: arrays and lists in, frozen results and errors out.

// Defines `docstring!`, which build.rs makes from the stubs. It must come before the modules.
include!(concat!(env!("OUT_DIR"), "/docstring.rs"));

mod answers;
mod audits;
mod bind;
mod errors;
mod gil;
mod input;
mod output;
mod pickles;
mod results;
mod tasks;
mod values;

use pyo3::prelude::*;

/// Adds `gridaudit._native.<name>` so that it can be imported and its functions pickled.
fn submodule<'py>(parent: &Bound<'py, PyModule>, name: &str) -> PyResult<Bound<'py, PyModule>> {
    let (py, path) = (parent.py(), format!("gridaudit._native.{name}"));
    let module = PyModule::new(py, &path)?;
    py.import("sys")?
        .getattr("modules")?
        .set_item(path, &module)?;
    parent.setattr(name, &module).map(|()| module)
}

#[pymodule(gil_used = false)]
fn _native(single: &Bound<'_, PyModule>) -> PyResult<()> {
    single.add("__version__", env!("CARGO_PKG_VERSION"))?;
    single.add("_backend", crate::engine::backend())?;
    single.add_function(wrap_pyfunction!(pickles::restore, single)?)?;
    tasks::fill(&submodule(single, "tasks")?)?;
    values::register(single)?;
    let batch = &submodule(single, "batch")?;
    audits::register(&bind::Modules { single, batch })
}
