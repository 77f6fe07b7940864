//! The carve record: the coverage audit under its contract's names and limits.

use std::fmt::Display;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use crate::engine::{
    Cell, Coverage, Element, Error, Field, Grid, Legend, List, Matrix, Point, Value,
};
use crate::python::bind::Modules;
use crate::python::errors::{grid_error, shown, wrong_kind};
use crate::python::gil;
use crate::python::input::array::{is_array, is_listed, plain};
use crate::python::input::scalar::{fraction, number};
use crate::python::input::{Any, cells, lists, rows};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    modules
        .single
        .add_function(wrap_pyfunction!(carve_percent_target, modules.single)?)
}

const BOARD: &str = "walkableCellBoard";
const VISITS: &str = "visitedCellCoordinates";
const FRACTION: &str = "callerTargetCarveFraction";
const FIELDS: [&str; 3] = [BOARD, VISITS, FRACTION];

const MOST_PER_SIDE: usize = 32;
/// The contract's limit for lists. Its limit of 128 rows for matrices is not applied to visits.
const MOST_VISITS: usize = 10_000;

#[doc = docstring!(carve_percent_target)]
#[pyfunction]
pub fn carve_percent_target<'py>(record: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
    gil::guard(|| audit(record))
}

fn audit<'py>(record: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
    let py = record.py();
    let [board, visits, share] = fields(record)?;
    let (board, visits) = (read_board(&board)?, read_visits(&visits)?);
    if number(&share)?.is_none() {
        return Err(refuse(
            "bad_fraction",
            FRACTION,
            &share,
            "a number from 0 to 1",
        ));
    }
    let coverage =
        Coverage::of(&board, &visits[..], fraction(&share)?).map_err(in_contract_terms)?;
    let result = PyDict::new(py);
    result.set_item(
        intern!(py, "distinctVisitedWalkableCells"),
        coverage.visited,
    )?;
    result.set_item(intern!(py, "totalDeclaredWalkableCells"), coverage.walkable)?;
    result.set_item(
        intern!(py, "observedVisitedSharePercent"),
        coverage.percent(),
    )?;
    result.set_item(
        intern!(py, "additionalUniqueCellsToCallerTarget"),
        coverage.remaining(),
    )?;
    result.set_item(intern!(py, "callerTargetMet"), coverage.met())?;
    Ok(result)
}

fn in_contract_terms(error: Error) -> Error {
    match error.field().name {
        "grid" => error.renamed(BOARD),
        "visits" => error.renamed(VISITS),
        _ => error.renamed(FRACTION),
    }
}

fn refuse(code: &'static str, place: impl Display, found: &Any<'_>, wanted: &str) -> PyErr {
    grid_error(
        code,
        format!("{place} is {}; it must be {wanted}", shown(found)),
    )
}

fn fields<'py>(record: &Any<'py>) -> PyResult<[Any<'py>; 3]> {
    let mapping = record.cast::<PyMapping>();
    let mapping = mapping.map_err(|_| wrong_kind("record", "a dict", record))?;
    let wrong = |problem: String| {
        let message = format!("the record {problem}; its fields are {}", FIELDS.join(", "));
        grid_error("bad_record", message)
    };
    for key in mapping.keys()? {
        if !key.extract::<&str>().is_ok_and(|key| FIELDS.contains(&key)) {
            return Err(wrong(format!("has the extra field {}", shown(&key))));
        }
    }
    let field = |name| match mapping.contains(name)? {
        true => mapping.get_item(name),
        false => Err(wrong(format!("has no field '{name}'"))),
    };
    Ok([field(BOARD)?, field(VISITS)?, field(FRACTION)?])
}

/// The entries of a list, a tuple or an array that has at most `most` of them.
fn list<'py>(
    value: &Any<'py>,
    place: impl Display,
    code: &'static str,
    most: usize,
) -> PyResult<List<Any<'py>>> {
    let value = &plain(value)?;
    if !is_listed(value) && !is_array(value) {
        return Err(refuse(code, place, value, "a list"));
    }
    let len = lists::len(value, &place)?;
    if len > most {
        let message = format!("{place} has {len} entries; the limit is {most}");
        return Err(grid_error("too_large", message));
    }
    lists::collect(value, place, code)
}

/// A good board of plain lists and integers. Any other is read again, to say what is wrong.
fn plain_board(rows: &[Any<'_>]) -> Option<Grid> {
    let (mut bytes, mut cols) = ([[0; MOST_PER_SIDE]; MOST_PER_SIDE], None);
    for (row, bytes) in rows.iter().zip(&mut bytes) {
        let mut len = 0;
        lists::try_integers(row, |number| {
            *bytes.get_mut(len)? = number.try_into().ok()?;
            len += 1;
            Some(())
        })?;
        (*cols.get_or_insert(len) == len).then_some(())?;
    }
    let whole = Matrix::dense(
        bytes.as_flattened(),
        MOST_PER_SIDE,
        MOST_PER_SIDE,
        Element::U8,
    );
    Grid::read(
        &Matrix {
            shape: (rows.len(), cols?),
            ..whole
        },
        &Legend::Standard,
    )
    .ok()
}

fn read_board(board: &Any<'_>) -> PyResult<Grid> {
    let rows = list(board, BOARD, "bad_shape", MOST_PER_SIDE)?;
    if let Some(grid) = plain_board(&rows) {
        return Ok(grid);
    }
    let mut values = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let place = format_args!("{BOARD} row {index}");
        values.push(list(row, place, "bad_shape", MOST_PER_SIDE)?);
    }
    let cols = rows::width(&rows, BOARD)?;
    Grid::check_shape(rows.len(), cols).map_err(in_contract_terms)?;
    let mut grid = Grid::walls(rows.len(), cols);
    for (row, values) in values.iter().enumerate() {
        for (col, value) in values.iter().take(cols).enumerate() {
            let cell = Cell::new(row, col);
            let Some(Value::Whole(bit @ (0 | 1))) = number(value)? else {
                let place = format_args!("{BOARD} cell {cell}");
                return Err(refuse("bad_value", place, value, "the number 0 or 1"));
            };
            grid.set(cell, bit == 1);
        }
    }
    Ok(grid)
}

fn read_visits(visits: &Any<'_>) -> PyResult<List<Point>> {
    if let Some(points) = cells::plain_pairs(visits).filter(|points| points.len() <= MOST_VISITS) {
        return Ok(points);
    }
    let read = |(index, visit): (usize, &Any<'_>)| {
        let field = Field::entry(VISITS, index);
        let pair = &plain(visit)?;
        if (is_listed(pair) || is_array(pair))
            && pair.len()? == 2
            && let (Some(row), Some(col)) =
                (number(&pair.get_item(0)?)?, number(&pair.get_item(1)?)?)
        {
            return Ok([row.coordinate(field)?, col.coordinate(field)?]);
        }
        Err(refuse(
            "bad_cell",
            field,
            visit,
            "[row, column] in whole numbers",
        ))
    };
    list(visits, VISITS, "bad_cell", MOST_VISITS)?
        .iter()
        .enumerate()
        .map(read)
        .collect()
}
