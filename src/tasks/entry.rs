//! What a task's folder gives the registry.

use super::TaskError;
use super::instance::{Contract, Instance, Request};
use super::parameters::Parameter;

/// A task's contract, parameters and generators.
pub(super) struct Entry {
    pub contract: &'static Contract,
    pub parameters: &'static [Parameter],
    /// Refuses parameters that are each in range, but impossible together.
    pub check: fn(&Request) -> Result<(), TaskError>,
    /// From version 1 on.
    pub versions: &'static [Generator],
}

type Generator = fn(&Request) -> Result<Instance, TaskError>;
