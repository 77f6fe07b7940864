//! The `gridaudit._native` extension: arrays and lists in, frozen results and errors out.

mod audits;
mod batch;
mod carve;
mod errors;
mod gil;
mod input;
mod ledger;
mod output;
mod pickles;
mod results;
mod tasks;

use pyo3::prelude::*;

/// Adds `gridaudit._native.<name>` so that it can be imported and its functions pickled.
fn add_submodule(
    parent: &Bound<'_, PyModule>,
    name: &str,
    fill: fn(&Bound<'_, PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let py = parent.py();
    let path = format!("gridaudit._native.{name}");
    let module = PyModule::new(py, &path)?;
    fill(&module)?;
    py.import("sys")?
        .getattr("modules")?
        .set_item(path, &module)?;
    parent.setattr(name, module)
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    add_submodule(module, "tasks", tasks::fill)?;
    module.add("_backend", crate::engine::backend())?;
    module.add_class::<results::PackedGrid>()?;
    module.add_class::<results::Coverage>()?;
    module.add_class::<results::Region>()?;
    module.add_class::<results::Reachability>()?;
    module.add_class::<results::Components>()?;
    module.add_class::<ledger::Ledger>()?;
    module.add_function(wrap_pyfunction!(carve::carve_percent_target, module)?)?;
    module.add_function(wrap_pyfunction!(pickles::restore, module)?)?;
    audits::register(module)?;
    add_submodule(module, "batch", batch::register)?;
    Ok(())
}
