//! What a task's folder gives the registry.

use super::TaskError;
use super::instance::{Contract, Instance, Request};
use super::parameters::Parameter;

/// A task's contract, parameters and generator.
pub(super) struct Entry {
    pub contract: &'static Contract,
    pub parameters: &'static [Parameter],
    /// Refuses parameters that are each in range, but impossible together.
    pub check: fn(&Request) -> Result<(), TaskError>,
    pub generate: fn(&Request) -> Result<Instance, TaskError>,
}
