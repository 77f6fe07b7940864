//! Reading a grid in any of its forms, and its legend.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyString};

use super::Any;
use super::array::{Array, is_listed, plain};
use super::scalar::{cell_value, code_points};
use crate::engine::batch::Source;
use crate::engine::{Cell, Element, Error, Fault, Field, Grid, Legend, Matrix, Value};
use crate::python::errors::{grid_error, shown, wrong_kind};
use crate::python::gil;
use crate::python::results::PackedGrid;

/// The legend that the `passable=` and `walls=` keywords give.
#[inline(always)]
pub fn legend(passable: Option<&Any<'_>>, walls: Option<&Any<'_>>) -> PyResult<Legend> {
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

fn listing(values: &Any<'_>, name: &str, are_open: bool) -> PyResult<Legend> {
    const WANTED: &str = "a collection of values such as [0, 2], or a string of characters";
    if let Ok(text) = values.cast::<PyString>() {
        let symbols = code_points(text)?.into_iter().map(Value::Symbol);
        return Ok(Legend::listing(symbols, are_open));
    }
    if values.is_instance_of::<PyDict>() {
        return Err(wrong_kind(name, WANTED, values));
    }
    let mut listed = Vec::new();
    for entry in values
        .try_iter()
        .map_err(|_| wrong_kind(name, WANTED, values))?
    {
        values.py().check_signals()?;
        let entry = entry?;
        match cell_value(&entry)? {
            Some(value @ (Value::Whole(_) | Value::Symbol(_))) => listed.push(value),
            _ => {
                let entry = shown(&entry);
                let message =
                    format!("{name} lists {entry}; use whole numbers or single characters");
                return Err(grid_error("bad_legend", message));
            }
        }
    }
    Ok(Legend::listing(listed, are_open))
}

/// A validated grid from a `grid` argument and its keywords.
#[inline(always)]
pub fn read<'a>(
    grid: &'a Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
) -> PyResult<Cow<'a, Grid>> {
    read_with(grid, &legend(passable, walls)?)
}

/// A validated grid.
#[inline(always)]
pub fn read_with<'a>(grid: &'a Any<'_>, legend: &Legend) -> PyResult<Cow<'a, Grid>> {
    let source = source(grid, legend)?;
    let cells = source.area();
    match source {
        Source::Packed(packed) => Ok(packed),
        Source::Matrix(matrix) => Ok(Cow::Owned(gil::run(grid.py(), cells, || {
            Grid::read(&matrix, legend)
        })??)),
    }
}

/// An array to be packed later, without the GIL, or a grid that had to be packed with it.
#[inline(always)]
pub fn source<'a>(grid: &'a Any<'_>, legend: &Legend) -> PyResult<Source<'a>> {
    if let Some(array) = Array::of(grid)
        && array.ndim == 2
    {
        return Ok(Source::Matrix(*array.matrix()));
    }
    if let Ok(packed) = grid.cast_exact::<PackedGrid>() {
        if let Legend::Listed(_) = legend {
            let message = "a Grid has its legend already; leave out passable= and walls=";
            return Err(grid_error("bad_legend", message.into()));
        }
        return Ok(Source::Packed(Cow::Borrowed(&packed.get().0)));
    }
    Ok(Source::Packed(Cow::Owned(convert(grid, legend)?)))
}

fn convert(grid: &Any<'_>, legend: &Legend) -> PyResult<Grid> {
    let grid = &plain(grid)?;
    if let Some(array) = Array::of(grid) {
        return match array.ndim {
            2 => Ok(read_with(grid, legend)?.into_owned()),
            1 if array.matrix().element.is_text() => convert(&grid.call_method0("tolist")?, legend),
            ndim => {
                let hint = if ndim == 3 {
                    "; gridaudit.batch takes stacks"
                } else {
                    ""
                };
                let message = format!("grid has shape {}; it must be 2-D{hint}", array.shape());
                Err(grid_error("bad_shape", message))
            }
        };
    }
    if let Ok(text) = grid.cast::<PyString>() {
        return from_rows(&lines(text)?, legend);
    }
    if !is_listed(grid) {
        let wanted = "a 2-D array, nested lists, a list of strings, a string or a Grid";
        return Err(wrong_kind("grid", wanted, grid));
    }
    from_rows(&grid.try_iter()?.collect::<PyResult<Vec<_>>>()?, legend)
}

/// A string's lines, without the empty ones that triple quotes leave at either end.
fn lines<'py>(text: &Bound<'py, PyString>) -> PyResult<Vec<Any<'py>>> {
    let text = text.call_method1("replace", ("\r\n", "\n"))?;
    let lines = text
        .call_method1("strip", ("\n",))?
        .call_method1("split", ("\n",))?;
    lines.try_iter()?.collect()
}

/// The common length of `rows`.
pub fn width(rows: &[Any<'_>], name: &str) -> PyResult<usize> {
    let cols = rows.first().map_or(Ok(0), Any::len)?;
    for (index, row) in rows.iter().enumerate() {
        let len = row.len()?;
        if len != cols {
            let message = format!("{name} row {index} has {len} cells, but row 0 has {cols}");
            return Err(grid_error("ragged_rows", message));
        }
    }
    Ok(cols)
}

fn from_rows(rows: &[Any<'_>], legend: &Legend) -> PyResult<Grid> {
    let rows = rows.iter().map(plain).collect::<PyResult<Vec<_>>>()?;
    for (index, row) in rows.iter().enumerate() {
        let is_row = is_listed(row)
            || row.is_instance_of::<PyString>()
            || Array::of(row).is_some_and(|array| array.ndim == 1);
        if !is_row {
            let bytes = row.is_instance_of::<PyBytes>() || row.is_instance_of::<PyByteArray>();
            let hint = if bytes { "; decode bytes first" } else { "" };
            let row = shown(row);
            let message = format!("grid row {index} is {row}; a row is a list or a string{hint}");
            return Err(grid_error("bad_shape", message));
        }
    }
    let cols = width(&rows, "grid")?;
    Grid::check_shape(rows.len(), cols)?;
    if let Some(text) = ascii(&rows, cols) {
        return Ok(Grid::read(&Matrix::text(&text, rows.len(), cols), legend)?);
    }
    let mut marks = Marks {
        open: Vec::with_capacity(rows.len() * cols),
        cols,
        legend,
        text: None,
    };
    for (index, row) in rows.iter().enumerate() {
        marks.push_row(row)?;
        if marks.open.len() != (index + 1) * cols {
            let message = format!("grid row {index} changed its length while it was read");
            return Err(grid_error("ragged_rows", message));
        }
        row.py().check_signals()?;
    }
    let matrix = Matrix::dense(&marks.open, rows.len(), cols, Element::Bool);
    Ok(Grid::read(&matrix, &Legend::Standard)?)
}

/// The rows end to end, if all are ASCII strings.
fn ascii(rows: &[Any<'_>], cols: usize) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    for row in rows {
        let row = row.cast_exact::<PyString>().ok()?.to_str().ok()?;
        (row.len() == cols).then_some(())?;
        text.reserve(rows.len() * cols - text.len());
        text.extend_from_slice(row.as_bytes());
    }
    Some(text)
}

/// Cells read one Python object at a time.
struct Marks<'a> {
    open: Vec<u8>,
    cols: usize,
    legend: &'a Legend,
    /// Whether the grid is text, which its first cell decides.
    text: Option<bool>,
}

impl Marks<'_> {
    fn push_row(&mut self, row: &Any<'_>) -> PyResult<()> {
        if let Ok(list) = row.cast::<PyList>() {
            self.push_objects(list.iter().map(Ok))
        } else if let Ok(text) = row.cast::<PyString>() {
            let mut symbols = code_points(text)?.into_iter().map(Value::Symbol);
            symbols.try_for_each(|symbol| self.push(symbol))
        } else if let Some(array) = Array::of(row) {
            let matrix = array.matrix();
            (0..matrix.shape.1).try_for_each(|col| self.push(matrix.value(Cell::new(0, col))))
        } else {
            self.push_objects(row.try_iter()?)
        }
    }

    #[inline(always)]
    fn push_objects<'py>(&mut self, row: impl Iterator<Item = PyResult<Any<'py>>>) -> PyResult<()> {
        // A map is mostly the same two objects over and over, which are known by their addresses.
        let mut known: [Option<Any<'py>>; 2] = [None, None];
        for object in row {
            let object = object?;
            let is = |mark: usize| known[mark].as_ref().is_some_and(|known| known.is(&object));
            let (wall, open) = (is(0), is(1));
            if wall | open {
                self.open.push(open.into());
                continue;
            }
            match cell_value(&object)? {
                Some(value) => self.push(value)?,
                None => return Err(self.refuse(&shown(&object), "a number or one character")),
            }
            known[usize::from(self.open.last() == Some(&1))] = Some(object);
        }
        Ok(())
    }

    fn next_cell(&self) -> Cell {
        Cell::new(self.open.len() / self.cols, self.open.len() % self.cols)
    }

    fn refuse(&self, found: &str, wanted: &str) -> PyErr {
        let cell = self.next_cell();
        grid_error(
            "bad_value",
            format!("grid cell {cell} is {found}; it must be {wanted}"),
        )
    }

    #[inline(always)]
    fn push(&mut self, value: Value) -> PyResult<()> {
        let text = matches!(value, Value::Symbol(_));
        if self.text != Some(text) {
            if self.text.replace(text).is_some() {
                let wanted = if text { "a number" } else { "a character" };
                return Err(self.refuse(&value.to_string(), &format!("{wanted} like the first")));
            }
            self.legend.check_kind(text)?;
        }
        let bad = || Error::new(Field::named("grid"), Fault::Value(self.next_cell(), value));
        let open = self.legend.is_open(value).ok_or_else(bad)?;
        self.open.push(open.into());
        Ok(())
    }
}
