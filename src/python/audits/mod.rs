//! The questions: a file for each, with its single call, its batch form and its result.

mod barriers;
mod carve;
mod chokepoints;
mod components;
mod connect;
mod costs;
mod coverage;
mod diameter;
mod distances;
mod ledger;
mod path;
mod push;
mod reachable;
mod region;
mod solution;
mod solve;

use pyo3::prelude::*;

use super::bind::Modules;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    let files = [
        barriers::register,
        carve::register,
        chokepoints::register,
        components::register,
        connect::register,
        costs::register,
        diameter::register,
        coverage::register,
        distances::register,
        ledger::register,
        path::register,
        push::register,
        reachable::register,
        region::register,
        solve::register,
    ];
    files.iter().try_for_each(|register| register(modules))
}
