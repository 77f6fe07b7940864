//! Reading `cost=` and `start_costs=`.

use std::collections::HashSet;

use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use super::array::{Held, as_array, is_array, is_listed};
use super::{Any, cells, classes, lists, scalar};
use crate::engine::batch::{CostsEach, Each};
use crate::engine::{Costs, Kind, List, Tile};
use crate::python::errors::{grid_error, reworded, shown, wrong_kind};

const WANTED: &str = "an array of numbers of the grid's shape, or a dict from tiles to numbers";

/// One grid's costs, as a call was given them.
pub enum HeldCosts<'py> {
    Uniform,
    Array(Held<'py>),
    Tiles(List<(Tile, f64)>),
}

impl<'py> HeldCosts<'py> {
    pub fn read(cost: Option<&Any<'py>>) -> PyResult<Self> {
        let Some(cost) = cost.filter(|cost| !cost.is_none()) else {
            return Ok(Self::Uniform);
        };
        if is_mapping(cost) {
            return by_tile(cost.cast()?).map(Self::Tiles);
        }
        let array = numbers(cost, "cost", WANTED)?;
        if array.form.ndim != 2 {
            let message = format!("cost has shape {}; it must be 2-D", array.form.shown());
            return Err(grid_error("bad_shape", message));
        }
        Ok(Self::Array(array))
    }

    pub fn lend(&self) -> PyResult<Costs<'_>> {
        Ok(match self {
            Self::Uniform => Costs::Uniform,
            Self::Array(array) => Costs::Matrix(array.lend()?.first),
            Self::Tiles(tiles) => Costs::Tiles(tiles),
        })
    }
}

/// The costs of each grid of a batch.
pub enum HeldCostsEach<'py> {
    Each(Each<HeldCosts<'py>>),
    Stack(Held<'py>),
}

impl HeldCostsEach<'_> {
    pub fn lend(&self) -> PyResult<CostsEach<'_>> {
        Ok(match self {
            Self::Each(costs) => CostsEach::Each(costs.try_map(HeldCosts::lend)?),
            Self::Stack(array) => CostsEach::Stack(array.lend()?),
        })
    }
}

pub fn is_mapping(value: &Any<'_>) -> bool {
    !is_array(value) && value.cast::<PyMapping>().is_ok()
}

/// A key is a `Tile`, or one value that a `Tile` would take.
fn by_tile(costs: &Bound<'_, PyMapping>) -> PyResult<List<(Tile, f64)>> {
    let (py, mut tiles, mut seen) = (costs.py(), List::new(), HashSet::new());
    for item in costs.items()? {
        let (key, cost): (Any<'_>, Any<'_>) = item.extract()?;
        let name = format!("cost[{}]", shown(&key));
        let tile = match cells::tile(&key) {
            Some(tile) => tile,
            None => {
                let made = py.get_type::<classes::Tile>().call1((key,));
                let made =
                    made.map_err(|error| reworded(py, error, |text| format!("{name}: {text}")));
                made?.cast::<classes::Tile>()?.get().0.clone()
            }
        };
        let (values, words) = tile.values();
        let values = values.map(|value| value.to_string());
        for value in values.chain(words.iter().map(|word| format!("{word:?}"))) {
            if let Some(value) = seen.replace(value) {
                let message = format!("{name} gives the tile {value} a second cost");
                return Err(grid_error("bad_cost", message));
            }
        }
        tiles.push((tile, scalar::real(&cost, &name)?));
    }
    Ok(tiles)
}

/// An array, or nested lists, as an array of numbers that the engine can read.
pub fn numbers<'py>(value: &Any<'py>, name: &'static str, wanted: &str) -> PyResult<Held<'py>> {
    let py = value.py();
    let is_numeric = |array: &Held<'_>| array.form.element.kind() == Kind::Numbers;
    if let Some(array) = Held::of(value, name).filter(is_numeric) {
        return Ok(array);
    }
    let array = if is_listed(value) {
        lists::len(value, name)?;
        let numpy = py.import(intern!(py, "numpy"))?;
        let array = numpy.call_method1(intern!(py, "asarray"), (value,));
        array.map_err(|error| match error.is_instance_of::<PyValueError>(py) {
            true => grid_error("ragged_rows", format!("{name} has rows of unequal lengths")),
            false => error,
        })?
    } else {
        as_array(value)?.ok_or_else(|| wrong_kind(name, wanted, value))?
    };
    let untyped = array.cast::<PyUntypedArray>()?;
    if untyped.ndim() > 3 {
        let message = format!("{name} has shape {:?}", untyped.shape());
        return Err(grid_error("bad_shape", message));
    }
    // Long floats and Python's own numbers, which may be beyond 64 bits, have no `Form`.
    let is_unread = matches!(untyped.dtype().kind(), b'f' | b'O') && !is_array(&array);
    let array = match is_unread {
        true => array.call_method1("astype", ("float64",)).ok(),
        false => Some(array),
    };
    let held = array.and_then(|array| Held::of(&array, name));
    held.filter(is_numeric)
        .ok_or_else(|| wrong_kind(name, wanted, value))
}

/// A number for each start. One start's may stand alone.
pub fn start_costs(given: &Any<'_>) -> PyResult<List<f64>> {
    const NAME: &str = "start_costs";
    const EACH: &str = "a number for each start";
    if cells::Nesting::of(given)?.depth == 0 {
        return Ok(List::filled(scalar::real(given, NAME)?, 1));
    }
    let array = numbers(&lists::entries(given, NAME, EACH)?, NAME, EACH)?;
    if array.form.ndim != 1 {
        let message = format!("{NAME} has shape {}; give {EACH}", array.form.shown());
        return Err(grid_error("bad_shape", message));
    }
    Ok(array.lend()?.first.floats())
}
