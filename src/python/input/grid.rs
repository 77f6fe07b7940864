//! Reading a grid in any of its forms.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::array::{Array, Form, is_listed, is_matrix, plain, reshaped};
use super::classes::PackedGrid;
use super::rows::Table;
use super::{Any, legend, lists};
use crate::engine::{Grid, Kind, Legend, Source};
use crate::python::errors::{grid_error, wrong_kind};
use crate::python::gil;

/// A grid's values, as a call was given them.
pub enum Values<'py> {
    Array(Any<'py>),
    Packed(Bound<'py, PackedGrid>),
    Table(Box<Table>),
}

impl<'py> Values<'py> {
    #[inline(always)]
    pub fn read(grid: &Any<'py>, legend: &Legend) -> PyResult<Self> {
        if is_matrix(grid) {
            Ok(Self::Array(grid.clone()))
        } else {
            Self::convert(grid, legend)
        }
    }

    fn convert(grid: &Any<'py>, legend: &Legend) -> PyResult<Self> {
        if let Ok(packed) = grid.cast_exact::<PackedGrid>() {
            if let Legend::Listed(_) = legend {
                let message = "a Grid has its legend already; leave out passable= and walls=";
                return Err(grid_error("bad_legend", message.into()));
            }
            return Ok(Self::Packed(packed.clone()));
        }
        refuse_path(grid, "grid")?;
        let grid = &plain(grid)?;
        if let Some(form) = Form::of(grid) {
            return match form.ndim {
                2 => Ok(Self::Array(grid.clone())),
                1 if form.element.kind() == Kind::Characters => {
                    Self::convert(&grid.call_method0("tolist")?, legend)
                }
                ndim => {
                    let hint = if ndim == 3 {
                        "; gridaudit.batch takes stacks"
                    } else {
                        ""
                    };
                    let message = format!("grid has shape {}; it must be 2-D{hint}", form.shown());
                    Err(grid_error("bad_shape", message))
                }
            };
        }
        if let Ok(text) = grid.cast::<PyString>() {
            return Self::convert(&lines(text)?, legend);
        }
        if !is_listed(grid) {
            let wanted = "a 2-D array, nested lists, a list of strings, a string or a Grid";
            return Err(wrong_kind("grid", wanted, grid));
        }
        Table::read(lists::collect(grid, "grid", "bad_shape")?, legend)
            .map(|table| Self::Table(Box::new(table)))
    }

    #[inline(always)]
    pub fn lend(&self) -> PyResult<Source<'_>> {
        Ok(match self {
            // SAFETY: a grid is lent only once all the arguments of its call have been read.
            Self::Array(array) => match unsafe { Array::of(array) } {
                Some(array) if array.form.ndim == 2 => Source::Matrix(array.stack.first),
                _ => return Err(reshaped("grid")),
            },
            Self::Packed(packed) => Source::Packed(&packed.get().0),
            Self::Table(table) => table.source(),
        })
    }
}

/// Refuses a file's path given where its map belongs.
pub fn refuse_path(value: &Any<'_>, name: &str) -> PyResult<()> {
    let is_plain = is_listed(value) || value.is_exact_instance_of::<PyString>();
    if !is_plain && value.get_type().hasattr("__fspath__")? {
        let message = format!(
            "{name} is a path; read the file with gridaudit.read_maps, and pass a map's .grid"
        );
        return Err(PyTypeError::new_err(message));
    }
    Ok(())
}

/// A string's lines, without the empty ones that triple quotes leave at either end.
fn lines<'py>(text: &Bound<'py, PyString>) -> PyResult<Any<'py>> {
    let text = text.call_method1("replace", ("\r\n", "\n"))?;
    text.call_method1("strip", ("\n",))?
        .call_method1("split", ("\n",))
}

/// A validated grid in memory of its own.
pub fn packed(
    grid: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
) -> PyResult<Grid> {
    gil::guard(|| {
        let legend = legend::read(passable, walls)?;
        let values = Values::read(grid, &legend)?;
        let source = values.lend()?;
        Ok(gil::run(grid.py(), source.area(), || {
            source.to_grid(&legend)
        })??)
    })
}
