//! `Jump`.

use std::ops::RangeInclusive;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::lock::written;
use crate::engine::{self, Area, CellList, Field, Place};
use crate::python::errors::{grid_error, shown, wrong_kind};
use crate::python::input::array::plain;
use crate::python::input::cells::Cells;
use crate::python::input::classes::{Jump, Tile};
use crate::python::input::{Any, lists, options, scalar};
use crate::python::pickles::{self, Bits, Stored};
use crate::python::{gil, output};

const AREAS: [&str; 3] = ["ladders", "platforms", "deadly"];

fn read_length(given: &Any<'_>, name: &str) -> PyResult<f64> {
    const WANTED: &str = "a number of tiles";
    match given.extract() {
        _ if scalar::is_bool(given) => Err(wrong_kind(name, WANTED, given)),
        Ok(length) => Ok(length),
        Err(error) if error.is_instance_of::<PyTypeError>(given.py()) => {
            Err(wrong_kind(name, WANTED, given))
        }
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(given.py()) => {
            Ok(f64::INFINITY)
        }
        Err(error) => Err(error),
    }
}

fn read_body(given: &Any<'_>) -> PyResult<[f64; 2]> {
    const WANTED: &str = "(width, height)";
    let sides = lists::entries(&plain(given)?, "body", WANTED)?;
    if lists::len(&sides, Field::named("body"))? != 2 {
        let message = format!("body is {}; it must be {WANTED}", shown(given));
        return Err(grid_error("bad_option", message));
    }
    let side = |at: usize| read_length(&sides.get_item(at)?, &format!("body[{at}]"));
    Ok([side(0)?, side(1)?])
}

fn read_air_jumps(given: &Any<'_>) -> PyResult<u8> {
    let most = engine::Jump::MOST_AIR_JUMPS;
    let is_allowed = |count| (0..=most.into()).contains(&count);
    Ok(options::integer(given, "air_jumps", &format!("from 0 to {most}"), is_allowed)? as u8)
}

fn read_area(given: Option<&Any<'_>>, name: &'static str) -> PyResult<Option<Area>> {
    let read = |given: &Any<'_>| match Cells::list_or_mask(given, name)? {
        Cells::Mask(mask) => Ok(Area::Mask(mask)),
        cells => cells.into_list(given.py(), name).map(Area::Cells),
    };
    given.map(read).transpose()
}

/// `area` as a caller would give it.
fn as_given<'py>(py: Python<'py>, area: &Option<Area>) -> PyResult<Option<Any<'py>>> {
    let write = |area: &Area| match area {
        Area::Mask(mask) => output::mask(py, mask),
        Area::Cells(cells) => written(py, cells),
    };
    area.as_ref().map(write).transpose()
}

impl Jump {
    fn areas(&self) -> [&Option<Area>; 3] {
        [&self.0.ladders, &self.0.platforms, &self.0.deadly]
    }
}

#[pymethods]
impl Jump {
    #[new]
    #[pyo3(
        signature = (height, distance, *, body=engine::Jump::BODY, air_jumps=0, ladders=None, platforms=None, drop_through=false, deadly=None),
        text_signature = "(height, distance, *, body=(0.75, 0.875), air_jumps=0, ladders=None, platforms=None, drop_through=False, deadly=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "each is a Python argument")]
    fn new(
        height: &Any<'_>,
        distance: &Any<'_>,
        #[pyo3(from_py_with = read_body)] body: [f64; 2],
        #[pyo3(from_py_with = read_air_jumps)] air_jumps: u8,
        ladders: Option<&Any<'_>>,
        platforms: Option<&Any<'_>>,
        #[pyo3(from_py_with = options::drop_through)] drop_through: bool,
        deadly: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        gil::guard(|| {
            let jump = engine::Jump {
                height: read_length(height, "height")?,
                distance: read_length(distance, "distance")?,
                body,
                air_jumps,
                ladders: read_area(ladders, "ladders")?,
                platforms: read_area(platforms, "platforms")?,
                drop_through,
                deadly: read_area(deadly, "deadly")?,
            };
            jump.check()?;
            Ok(Self(jump))
        })
    }

    #[doc = docstring!(Jump.height)]
    #[getter]
    fn height(&self) -> f64 {
        self.0.height
    }

    #[doc = docstring!(Jump.distance)]
    #[getter]
    fn distance(&self) -> f64 {
        self.0.distance
    }

    #[doc = docstring!(Jump.body)]
    #[getter]
    fn body(&self) -> (f64, f64) {
        self.0.body.into()
    }

    #[doc = docstring!(Jump.air_jumps)]
    #[getter]
    fn air_jumps(&self) -> u8 {
        self.0.air_jumps
    }

    #[doc = docstring!(Jump.ladders)]
    #[getter]
    fn ladders<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        as_given(py, &self.0.ladders)
    }

    #[doc = docstring!(Jump.platforms)]
    #[getter]
    fn platforms<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        as_given(py, &self.0.platforms)
    }

    #[doc = docstring!(Jump.drop_through)]
    #[getter]
    fn drop_through(&self) -> bool {
        self.0.drop_through
    }

    #[doc = docstring!(Jump.deadly)]
    #[getter]
    fn deadly<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        as_given(py, &self.0.deadly)
    }

    #[doc = docstring!(Jump.to_dict)]
    pub(super) fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("height", self.height())?;
        dict.set_item("distance", self.distance())?;
        dict.set_item("body", self.0.body)?;
        dict.set_item("air_jumps", self.air_jumps())?;
        dict.set_item("drop_through", self.drop_through())?;
        for (name, area) in AREAS.into_iter().zip(self.areas()) {
            let listed = area.as_ref().map(|area| gil::guard(|| as_json(py, area)));
            dict.set_item(name, listed.transpose()?)?;
        }
        Ok(dict)
    }

    pub(super) fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let jump = &self.0;
        let mut given = vec![format!(
            "height={:?}, distance={:?}",
            jump.height, jump.distance
        )];
        given.extend((jump.body != engine::Jump::BODY).then(|| format!("body={:?}", self.body())));
        given.extend((jump.air_jumps > 0).then(|| format!("air_jumps={}", jump.air_jumps)));
        for (name, area) in AREAS.into_iter().zip(self.areas()) {
            given.push(match area {
                None => continue,
                Some(Area::Mask(mask)) => format!("{name}=<{} cells>", mask.count()),
                Some(Area::Cells(CellList::Points(points))) if points.len() > 4 => {
                    format!("{name}=<{} cells>", points.len())
                }
                Some(Area::Cells(cells)) => format!("{name}={}", written(py, cells)?.repr()?),
            });
        }
        given.extend(jump.drop_through.then(|| "drop_through=True".into()));
        Ok(format!("Jump({})", given.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let [ladders, platforms, deadly] = self.areas().map(|area| match area {
            Some(Area::Mask(mask)) => Bits::of(py, mask)?.into_bound_py_any(py).map(Some),
            _ => as_given(py, area),
        });
        let lengths = (self.height(), self.distance(), self.body());
        let areas = (ladders?, platforms?, deadly?);
        pickles::reduce::<Self>(
            py,
            3,
            (lengths, self.air_jumps(), self.drop_through(), areas),
        )
    }
}

fn as_json<'py>(py: Python<'py>, area: &Area) -> PyResult<Any<'py>> {
    let place = |place: &Place<engine::Tile>| match place {
        Place::At(point) => point.into_bound_py_any(py),
        Place::Tile(tile) => {
            let values = Tile(tile.clone())
                .into_bound_py_any(py)?
                .getattr("values")?;
            let dict = PyDict::new(py);
            dict.set_item("tile", values.cast::<pyo3::types::PyTuple>()?.to_list())?;
            Ok(dict.into_any())
        }
    };
    match area {
        Area::Mask(mask) => output::cells(py, mask.count(), mask.cells())?.call_method0("tolist"),
        Area::Cells(CellList::Tile(tile)) => place(&Place::Tile(tile.clone())),
        Area::Cells(CellList::Points(points)) => points[..].into_bound_py_any(py),
        Area::Cells(CellList::Mixed(places)) => {
            (places.iter().map(place).collect::<PyResult<Vec<_>>>()?).into_bound_py_any(py)
        }
    }
}

impl Stored for Jump {
    const VERSIONS: RangeInclusive<i64> = 3..=3;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let [lengths, air_jumps, drop_through, areas]: [Any<'_>; 4] = state.extract().ok()?;
        let (height, distance, body) = lengths.extract().ok()?;
        let areas: [Option<Any<'_>>; 3] = areas.extract().ok()?;
        let [ladders, platforms, deadly] = areas.map(|area| {
            match area
                .as_ref()
                .and_then(|area| area.extract::<Bits<'_>>().ok())
            {
                Some(bits) => Some(Some(Area::Mask(bits.grid()?))),
                None => read_area(area.as_ref(), "cells").ok(),
            }
        });
        let jump = engine::Jump {
            height,
            distance,
            body,
            air_jumps: read_air_jumps(&air_jumps).ok()?,
            ladders: ladders?,
            platforms: platforms?,
            drop_through: drop_through.extract().ok()?,
            deadly: deadly?,
        };
        jump.check().ok().map(|()| Self(jump))
    }
}
