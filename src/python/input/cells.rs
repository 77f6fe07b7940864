//! Reading cells and lists of cells.

use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::array::{Array, Form, Held, is_listed, plain};
use super::lists::{self, is_sequence, is_string};
use super::scalar::{is_bool, number, small_int};
use super::{Any, classes, grid};
use crate::engine::{
    Cell, CellList, Element, Field, Grid, Kind, List, Place, Places, Point, Points, Source, Tile,
};
use crate::python::errors::{grid_error, reworded, shown, wrong_kind};
use crate::python::gil;

const PAIR: &str = "a (row, col) pair of integers";
const PAIRS: &str = "an (n, 2) integer array or an iterable of (row, col) pairs";

/// The `start` argument.
#[inline(always)]
pub fn start(cell: &Any<'_>) -> PyResult<Place<Tile>> {
    place(cell, Field::named("start"))
}

/// The `goal` argument.
#[inline(always)]
pub fn goal(cell: &Any<'_>) -> PyResult<Place<Tile>> {
    place(cell, Field::named("goal"))
}

/// The tile that `value` is, if it is one.
#[inline(always)]
pub fn tile(value: &Any<'_>) -> Option<Tile> {
    Some(value.cast_exact::<classes::Tile>().ok()?.get().0.clone())
}

/// One cell: a pair or a tile.
#[inline(always)]
pub fn place(cell: &Any<'_>, field: Field) -> PyResult<Place<Tile>> {
    match plain_pair(cell) {
        Some(point) => Ok(Place::At(point)),
        None => tile(cell).map_or_else(
            || any_point(cell, field).map(Place::At),
            |tile| Ok(Place::Tile(tile)),
        ),
    }
}

/// `places` in the plainest form that holds them.
pub fn cell_list(places: List<Place<Tile>>) -> CellList {
    let point = |place: &Place<Tile>| match place {
        Place::At(point) => Some(*point),
        Place::Tile(_) => None,
    };
    places
        .iter()
        .map(point)
        .collect::<Option<_>>()
        .map_or(CellList::Mixed(places), CellList::Points)
}

/// The cell of `cell in ...`.
#[inline(always)]
pub fn member(cell: &Any<'_>) -> PyResult<Point> {
    point(cell, Field::named("cell"))
}

/// A tuple or a list of two plain integers: the case worth a path of its own.
#[inline(always)]
pub fn plain_pair(cell: &Any<'_>) -> Option<Point> {
    let (mut pair, mut len) = ([0; 2], 0);
    lists::try_integers(
        cell,
        #[inline(always)]
        |number| {
            // With no index, the pair stays in registers.
            (pair, len) = ([pair[1], number], len + 1);
            (len <= 2).then_some(())
        },
    )?;
    (len == 2).then_some(pair)
}

/// A short, plain list of plain pairs.
pub fn plain_pairs(cells: &Any<'_>) -> Option<List<Point>> {
    let is_plain =
        cells.is_exact_instance_of::<PyList>() || cells.is_exact_instance_of::<PyTuple>();
    // Nothing here answers Ctrl-C.
    let mut points = List::with_capacity(
        is_plain
            .then(|| cells.len().ok())?
            .filter(|&len| len <= 1 << 20)?,
    );
    // SAFETY: `plain_pair` runs no Python code, and has a critical section only for a list.
    unsafe {
        lists::try_plainly(
            cells,
            #[inline(always)]
            |cell| {
                let _kept = cell.is_exact_instance_of::<PyList>().then(|| cell.clone());
                plain_pair(cell).map(|point| points.push(point))
            },
        )
    }?;
    Some(points)
}

/// One `(row, col)` pair.
#[inline(always)]
pub fn point(cell: &Any<'_>, field: Field) -> PyResult<Point> {
    plain_pair(cell).map_or_else(|| any_point(cell, field), Ok)
}

fn any_point(cell: &Any<'_>, field: Field) -> PyResult<Point> {
    let not_a_pair =
        |found: String| grid_error("bad_cell", format!("{field} is {found}; it must be {PAIR}"));
    if tile(cell).is_some() {
        return Err(no_tile(field));
    }
    let pair = plain(cell)?;
    // SAFETY: the two coordinates are copied out before any Python code runs.
    if let Some(array) = unsafe { Array::of(&pair) } {
        check_numbers(array.form, field.name)?;
        if array.form.ndim != 1 || array.form.shape[2] != 2 {
            return Err(not_a_pair(format!(
                "an array of shape {}",
                array.form.shown()
            )));
        }
        let coordinate = |col| array.stack.first.value(Cell::new(0, col)).coordinate(field);
        return Ok([coordinate(0)?, coordinate(1)?]);
    }
    if !is_sequence(&pair) {
        return Err(wrong_kind(field, PAIR, cell));
    }
    if lists::len(&pair, field)? != 2 {
        return Err(not_a_pair(shown(cell)));
    }
    let coordinate = |at: usize| match number(&pair.get_item(at)?)? {
        Some(value) => Ok(value.coordinate(field)?),
        None => Err(wrong_kind(field, PAIR, cell)),
    };
    Ok([coordinate(0)?, coordinate(1)?])
}

/// Refuses an array whose elements cannot be coordinates.
pub fn check_numbers(form: Form, name: &str) -> PyResult<()> {
    let found = match form.element {
        Element::Bool => "bools; np.argwhere turns a mask into cells",
        text if text.kind() == Kind::Characters => "text",
        _ => return Ok(()),
    };
    Err(PyTypeError::new_err(format!(
        "{name} must hold integers, not {found}"
    )))
}

/// Checks that an array's last two dimensions are a list of cells.
#[inline]
pub fn check_cell_array(form: Form, ndim: usize, name: &str) -> PyResult<()> {
    check_numbers(form, name)?;
    if form.ndim != ndim || form.shape[2] != 2 {
        let (shape, front) = (form.shown(), if ndim == 3 { "N, " } else { "" });
        let message = format!("{name} has shape {shape}; cells must have shape ({front}n, 2)");
        return Err(grid_error("bad_cell", message));
    }
    lists::check_len(form.shape[1], name).map(drop)
}

/// Refuses what `np.where` returns.
pub fn check_not_where(cells: &Any<'_>, name: &str) -> PyResult<()> {
    let is_vector = |part: Any<'_>| Form::of(&part).is_some_and(|form| form.ndim == 1);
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

/// Some cells, as a call was given them.
pub enum Cells<'py> {
    Array(Held<'py>),
    List(CellList),
    Mask(Grid),
}

impl<'py> Cells<'py> {
    /// A list of cells, or a tile.
    #[inline(always)]
    pub fn read(cells: &Any<'py>, name: &'static str) -> PyResult<Self> {
        match Held::of(cells, name) {
            Some(array) if array.form.is_hollow() => Ok(Self::List(CellList::Points(List::new()))),
            Some(array) => check_cell_array(array.form, 2, name).map(|()| Self::Array(array)),
            None => Self::read_objects(cells, name),
        }
    }

    fn read_objects(cells: &Any<'py>, name: &'static str) -> PyResult<Self> {
        if let Some(points) = plain_pairs(cells) {
            return Ok(Self::List(CellList::Points(points)));
        }
        if let Some(tile) = tile(cells) {
            return Ok(Self::List(CellList::Tile(tile)));
        }
        if !is_listed(cells) {
            return Self::read(&lists::entries(cells, name, PAIRS)?, name);
        }
        check_not_where(cells, name)?;
        if let Some([row, col]) = plain_pair(cells) {
            let message =
                format!("{name} must be a list of cells; for one, write [({row}, {col})]");
            return Err(PyTypeError::new_err(message));
        }
        let mut places = List::new();
        lists::for_each(cells, name, "bad_cell", |index, cell| {
            place(&cell, Field::entry(name, index)).map(|place| places.push(place))
        })?;
        Ok(Self::List(cell_list(places)))
    }

    /// One cell, a list of them or a bool mask.
    pub fn one_or_many(cells: &Any<'py>, name: &'static str) -> PyResult<Self> {
        if plain_pair(cells).is_some()
            || (tile(cells).is_none() && Nesting::of(cells)?.is_one_cell())
        {
            return Ok(Self::List(CellList::Points(List::filled(
                point(cells, Field::named(name))?,
                1,
            ))));
        }
        Self::list_or_mask(cells, name)
    }

    /// A list of cells or a bool mask.
    pub fn list_or_mask(cells: &Any<'py>, name: &'static str) -> PyResult<Self> {
        let py = cells.py();
        if let Some(points) = plain_pairs(cells) {
            return Ok(Self::List(CellList::Points(points)));
        }
        if let Some(tile) = tile(cells) {
            return Ok(Self::List(CellList::Tile(tile)));
        }
        let nesting = Nesting::of(cells)?;
        if nesting.bools && nesting.depth > 0 {
            let renamed = |error| reworded(py, error, |text| text.replacen("grid", name, 1));
            return grid::packed(cells, None, None)
                .map(Self::Mask)
                .map_err(renamed);
        }
        Self::read(cells, name).map_err(|error| match nesting.depth {
            2 => reworded(py, error, |text| text + " (a mask holds bools)"),
            _ => error,
        })
    }

    #[inline(always)]
    pub fn lend(&self) -> PyResult<Places<'_>> {
        Ok(match self {
            Self::Array(array) => Places::Matrix(array.lend()?.first),
            Self::List(list) => list.into(),
            Self::Mask(mask) => Places::Mask(Source::Packed(mask)),
        })
    }

    /// The cells in memory of their own. An error calls them `name`.
    pub fn into_list(self, py: Python<'_>, name: &'static str) -> PyResult<CellList> {
        if let Self::List(list) = self {
            return Ok(list);
        }
        let places = self.lend()?;
        let copy = || places.points(None, name).map(Points::into_list);
        Ok(CellList::Points(gil::run(py, places.listed(), copy)??))
    }
}

/// A list of cells in memory of its own, where no tile can be looked for.
pub fn points(cells: &Any<'_>, name: &'static str) -> PyResult<List<Point>> {
    match Cells::read(cells, name)?.into_list(cells.py(), name)? {
        CellList::Points(points) => Ok(points),
        _ => Err(no_tile(name)),
    }
}

fn no_tile(name: impl Display) -> PyErr {
    grid_error(
        "bad_cell",
        format!(
            "{name} cannot be a Tile, since no values are kept here to look for it in; give (row, col)"
        ),
    )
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
            if let Some(form) = Form::of(&inner) {
                depth += form.ndim;
                (hollow, bools) = (form.is_hollow(), form.element == Element::Bool);
                break;
            }
            if !is_sequence(&inner) {
                // A set or an iterator cannot be a pair, so it is a list of cells.
                let iterable = !is_string(&inner) && inner.hasattr("__iter__")?;
                depth += 2 * usize::from(iterable) + usize::from(tile(&inner).is_some());
                bools = is_bool(&inner);
                break;
            }
            depth += 1;
            // The length is not asked: it may be false, and reading the list will say so.
            let first = inner.try_iter()?.next().transpose()?;
            hollow = first.is_none();
            let Some(first) = first else { break };
            inner = first;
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
