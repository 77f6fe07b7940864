//! The classes that calls take as arguments. Their methods, which read arguments, are in `values`.

use pyo3::prelude::*;

use crate::engine::{self, Grid};

#[doc = docstring!(Grid)]
#[pyclass(name = "Grid", module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PackedGrid(pub Grid);

#[doc = docstring!(Moves)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Moves(pub engine::Moves);

#[doc = docstring!(Jump)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Jump(pub engine::Jump);

#[doc = docstring!(Step)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Step(pub engine::Step);

#[doc = docstring!(Tile)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Tile(pub engine::Tile);

#[doc = docstring!(Lock)]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Lock(pub engine::Lock);
