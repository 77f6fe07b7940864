//! Reading cells and lists of cells.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PySequence, PyString, PyTuple};

use super::Any;
use super::array::{Array, is_listed, plain};
use super::scalar::{is_bool, number, small_int};
use crate::engine::{Cell, Element, Field, MAX_CELLS, Matrix, Point};
use crate::python::errors::{grid_error, shown, wrong_kind};

const PAIR: &str = "a (row, col) pair of integers";
const PAIRS: &str = "an (n, 2) integer array or an iterable of (row, col) pairs";

/// One `(row, col)` pair.
#[inline(always)]
pub fn point(cell: &Any<'_>, field: Field) -> PyResult<Point> {
    if let Ok(pair) = cell.cast_exact::<PyTuple>()
        && pair.len() == 2
        && let Some(row) = small_int(&*pair.get_borrowed_item(0)?)
        && let Some(col) = small_int(&*pair.get_borrowed_item(1)?)
    {
        return Ok([row, col]);
    }
    any_point(cell, field)
}

fn any_point(cell: &Any<'_>, field: Field) -> PyResult<Point> {
    let not_a_pair =
        |found: String| grid_error("bad_cell", format!("{field} is {found}; it must be {PAIR}"));
    let pair = plain(cell)?;
    if let Some(array) = Array::of(&pair) {
        let matrix = numbers(array.matrix(), field.name)?;
        if array.ndim != 1 || matrix.shape.1 != 2 {
            return Err(not_a_pair(format!("an array of shape {}", array.shape())));
        }
        let coordinate = |col| matrix.value(Cell::new(0, col)).coordinate(field);
        return Ok([coordinate(0)?, coordinate(1)?]);
    }
    if !is_sequence(&pair) {
        return Err(wrong_kind(field, PAIR, cell));
    }
    if pair.len()? != 2 {
        return Err(not_a_pair(shown(cell)));
    }
    let coordinate = |at: usize| match number(&pair.get_item(at)?)? {
        Some(value) => Ok(value.coordinate(field)?),
        None => Err(wrong_kind(field, PAIR, cell)),
    };
    Ok([coordinate(0)?, coordinate(1)?])
}

fn is_string(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

fn is_sequence(value: &Any<'_>) -> bool {
    is_listed(value) || (!is_string(value) && value.cast::<PySequence>().is_ok())
}

/// `matrix`, if its elements can be coordinates.
fn numbers<'m, 'a>(matrix: &'m Matrix<'a>, name: &str) -> PyResult<&'m Matrix<'a>> {
    let found = match matrix.element {
        Element::Bool => "bools; np.argwhere turns a mask into cells",
        text if text.is_text() => "text",
        _ => return Ok(matrix),
    };
    Err(PyTypeError::new_err(format!(
        "{name} must hold integers, not {found}"
    )))
}

/// Refuses a list or a batch whose length is past the limit.
pub fn check_len(len: usize, name: &str) -> PyResult<()> {
    if len > MAX_CELLS {
        return Err(grid_error(
            "too_large",
            format!("{name} has over {MAX_CELLS} entries"),
        ));
    }
    Ok(())
}

/// Checks that an array's last two dimensions are a list of cells.
pub fn check_cell_array(array: &Array<'_>, ndim: usize, name: &str) -> PyResult<()> {
    let (len, width) = numbers(array.matrix(), name)?.shape;
    if array.ndim != ndim || width != 2 {
        let (shape, front) = (array.shape(), if ndim == 3 { "N, " } else { "" });
        let message = format!("{name} has shape {shape}; cells must have shape ({front}n, 2)");
        return Err(grid_error("bad_cell", message));
    }
    check_len(len, name)
}

/// An [`Array`], a list or a tuple with the entries of any iterable.
pub fn entries<'py>(values: &Any<'py>, name: &str, wanted: &str) -> PyResult<Any<'py>> {
    let values = plain(values)?;
    if is_listed(&values) || Array::of(&values).is_some() {
        return Ok(values);
    }
    let iterator = values.try_iter().ok().filter(|_| !is_string(&values));
    let list = PyList::empty(values.py());
    for entry in iterator.ok_or_else(|| wrong_kind(name, wanted, &values))? {
        list.append(entry?)?;
        check_len(list.len(), name)?;
        values.py().check_signals()?;
    }
    Ok(list.into_any())
}

/// A list of cells.
#[inline]
pub fn points(cells: &Any<'_>, name: &'static str) -> PyResult<Vec<Point>> {
    let mut points = Vec::new();
    read_points(cells, name, &mut points)?;
    Ok(points)
}

/// A list of cells that may be long, read where it lies if it can be.
pub fn borrowed_points<'a>(cells: &'a Any<'_>, name: &'static str) -> PyResult<Cow<'a, [Point]>> {
    check_list(cells, name)?;
    match Array::of(cells).and_then(|array| array.matrix().as_points()) {
        Some(borrowed) => Ok(Cow::Borrowed(borrowed)),
        None => points(cells, name).map(Cow::Owned),
    }
}

/// Refuses an [`Array`], a list or a tuple whose form alone shows that it is no list of cells.
pub fn check_list(cells: &Any<'_>, name: &str) -> PyResult<()> {
    if let Some(array) = Array::of(cells) {
        let empty = array.ndim == 1 && array.matrix().shape.1 == 0;
        return if empty {
            Ok(())
        } else {
            check_cell_array(&array, 2, name)
        };
    }
    let is_vector = |part: Any<'_>| Array::of(&part).is_some_and(|array| array.ndim == 1);
    if let Ok(parts) = cells.cast::<PyTuple>()
        && parts.len() == 2
        && parts.iter().all(is_vector)
    {
        let message = format!(
            "{name} is a tuple of two 1-D arrays, which could be two cells or np.where's rows and \
             columns; use np.argwhere, or a list of cells"
        );
        return Err(grid_error("bad_cell", message));
    }
    Ok(())
}

/// Reads a list of cells into the empty `points`, which after an error holds those before it.
pub fn read_points(cells: &Any<'_>, name: &'static str, points: &mut Vec<Point>) -> PyResult<()> {
    check_list(cells, name)?;
    match Array::of(cells) {
        Some(array) if array.ndim == 1 => return Ok(()),
        Some(array) => return Ok(array.matrix().read_points(name, points)?),
        None if !is_listed(cells) => {
            return read_points(&entries(cells, name, PAIRS)?, name, points);
        }
        None => {}
    }
    points.reserve(cells.len()?);
    for (index, cell) in cells.try_iter()?.enumerate() {
        points.push(point(&cell?, Field::entry(name, index))?);
        if index % 4096 == 4095 {
            cells.py().check_signals()?;
        }
    }
    Ok(())
}

/// What the first entries of nested values show, which is all that decides their meaning.
pub struct Nesting {
    /// Levels of lists or dimensions of arrays, counted up to 4.
    pub depth: usize,
    /// Whether the innermost list is empty.
    pub hollow: bool,
    /// Whether the innermost values are bools.
    pub bools: bool,
}

impl Nesting {
    pub fn of(values: &Any<'_>) -> PyResult<Self> {
        let (mut inner, mut depth, mut hollow, mut bools) = (values.clone(), 0, false, false);
        while depth < 4 && small_int(&inner).is_none() {
            inner = plain(&inner)?;
            if let Some(array) = Array::of(&inner) {
                depth += array.ndim;
                hollow = array.ndim == 1 && array.matrix().shape.1 == 0;
                bools = array.matrix().element == Element::Bool;
                break;
            }
            if !is_sequence(&inner) {
                // A set or an iterator cannot be a pair, so it is a list of cells.
                let iterable = !is_string(&inner) && inner.hasattr("__iter__")?;
                depth += 2 * usize::from(iterable);
                bools = is_bool(&inner);
                break;
            }
            depth += 1;
            hollow = inner.len()? == 0;
            if hollow {
                break;
            }
            inner = inner.get_item(0)?;
        }
        Ok(Self {
            depth,
            hollow,
            bools,
        })
    }

    /// Whether the values are one cell rather than a list of them.
    pub fn is_one_cell(&self) -> bool {
        self.depth <= 1 && !self.hollow
    }
}

/// One cell or a list of them.
pub fn one_or_many(cells: &Any<'_>, name: &'static str) -> PyResult<Vec<Point>> {
    if Nesting::of(cells)?.is_one_cell() {
        Ok(vec![point(cells, Field::named(name))?])
    } else {
        points(cells, name)
    }
}
