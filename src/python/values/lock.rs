//! `Lock`.

use std::ops::RangeInclusive;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::engine::{self, CellList, Doors, Field, List, Place};
use crate::python::errors::reworded;
use crate::python::input::cells::{self, Cells, Nesting};
use crate::python::input::classes::{Lock, Tile};
use crate::python::input::{Any, lists, options};
use crate::python::pickles::{self, Stored};
use crate::python::{gil, output};

fn read_doors(doors: &Any<'_>) -> PyResult<Doors> {
    if let Some(tile) = cells::tile(doors) {
        return Ok(Doors::Each(tile));
    }
    let (py, mut read) = (doors.py(), List::new());
    let doors = lists::entries(
        doors,
        "doors",
        "a list of doors, each a cell or a list of cells",
    )?;
    cells::check_not_where(&doors, "doors")?;
    lists::for_each(&doors, "doors", "bad_cell", |index, door| {
        let field = Field::entry("doors", index);
        read.push(
            if cells::tile(&door).is_none() && Nesting::of(&door)?.is_one_cell() {
                CellList::Points(List::filled(cells::point(&door, field)?, 1))
            } else {
                let list = Cells::read(&door, "cells").and_then(|list| list.into_list(py, "cells"));
                list.map_err(|error| reworded(py, error, |text| format!("{field}: {text}")))?
            },
        );
        Ok(())
    })?;
    Ok(Doors::Listed(read))
}

fn place<'py>(py: Python<'py>, place: Place<engine::Tile>) -> PyResult<Any<'py>> {
    match place {
        Place::At([row, col]) => (row, col).into_bound_py_any(py),
        Place::Tile(tile) => Tile(tile).into_bound_py_any(py),
    }
}

fn list_of<'py>(
    py: Python<'py>,
    mut entries: impl Iterator<Item = PyResult<Any<'py>>>,
) -> PyResult<Any<'py>> {
    let list = PyList::empty(py);
    entries.try_for_each(|entry| list.append(entry?))?;
    Ok(list.into_any())
}

/// `cells` as a caller would write them: a tile, or a list of pairs and tiles.
pub fn written<'py>(py: Python<'py>, cells: &CellList) -> PyResult<Any<'py>> {
    match cells {
        CellList::Tile(tile) => place(py, Place::Tile(tile.clone())),
        CellList::Points(points) => {
            list_of(py, points.iter().map(|&point| place(py, Place::At(point))))
        }
        CellList::Mixed(places) => list_of(py, places.iter().map(|each| place(py, each.clone()))),
    }
}

/// `cells` as an `(n, 2)` array, unless a tile is among them.
fn as_array<'py>(py: Python<'py>, cells: &CellList) -> PyResult<Any<'py>> {
    match cells {
        CellList::Points(points) => output::array(py, [points.len(), 2], |out| {
            out.copy_from_slice(points.as_flattened());
            Ok(())
        }),
        _ => written(py, cells),
    }
}

impl Lock {
    /// The arguments that make this lock.
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, Any<'py>, bool)> {
        let door = |cells: &CellList| match cells {
            CellList::Points(points) if points.len() == 1 => place(py, Place::At(points[0])),
            _ => written(py, cells),
        };
        let doors = match &self.0.doors {
            Doors::Each(_) => self.doors(py)?,
            Doors::Listed(doors) => list_of(py, doors.iter().map(door))?,
        };
        Ok((written(py, &self.0.keys)?, doors, self.0.spent))
    }
}

#[pymethods]
impl Lock {
    #[new]
    #[pyo3(signature = (keys, doors, *, spent=false))]
    fn new(
        keys: &Any<'_>,
        doors: &Any<'_>,
        #[pyo3(from_py_with = options::spent)] spent: bool,
    ) -> PyResult<Self> {
        gil::guard(|| {
            let keys = Cells::read(keys, "keys")?.into_list(keys.py(), "keys")?;
            Ok(Self(engine::Lock {
                keys,
                doors: read_doors(doors)?,
                spent,
            }))
        })
    }

    #[doc = docstring!(Lock.keys)]
    #[getter]
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        as_array(py, &self.0.keys)
    }

    #[doc = docstring!(Lock.doors)]
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        match &self.0.doors {
            Doors::Each(tile) => place(py, Place::Tile(tile.clone())),
            Doors::Listed(doors) => {
                let doors = list_of(py, doors.iter().map(|door| as_array(py, door)))?;
                Ok(doors.cast::<PyList>()?.as_sequence().to_tuple()?.into_any())
            }
        }
    }

    #[doc = docstring!(Lock.spent)]
    #[getter]
    fn spent(&self) -> bool {
        self.0.spent
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let template = pyo3::intern!(py, "Lock(keys={!r}, doors={!r}, spent={})");
        template.call_method1("format", self.arguments(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pickles::reduce::<Self>(py, 2, self.arguments(py)?)
    }
}

impl Stored for Lock {
    const VERSIONS: RangeInclusive<i64> = 2..=2;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (keys, doors, spent): (Any<'_>, Any<'_>, bool) = state.extract().ok()?;
        Self::new(&keys, &doors, spent).ok()
    }
}
