//! The stored form of every native class: `gridaudit._native._restore(version, class, state)`.
//!
//! That name and every state of a released version must stay readable for good. A state keeps the
//! version that introduced it, so that an older release opens what it can, and says "upgrade" for
//! the rest.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::{IntoPyObjectExt, PyClass};

use super::errors::grid_error;
use super::gil;
use super::input::Any;
use crate::engine::{Cell, Grid, List, Point};

/// A class that pickles.
pub trait Stored: PyClass + for<'py> IntoPyObject<'py> {
    /// The versions in which the class has a state.
    const VERSIONS: RangeInclusive<i64>;

    /// The object with this state; `None` if the state is damaged.
    fn restore(version: i64, state: &Any<'_>) -> Option<Self>;
}

type Restorer = for<'py> fn(i64, &Any<'py>) -> Option<PyResult<Any<'py>>>;

static CLASSES: Mutex<Vec<(&str, RangeInclusive<i64>, Restorer)>> = Mutex::new(Vec::new());

/// Adds the class `T` to `module`, and to those that can be unpickled.
pub fn add_class<T: Stored>(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let restorer: Restorer =
        |version, state| Some(T::restore(version, state)?.into_bound_py_any(state.py()));
    let class = (<T as PyClass>::NAME, T::VERSIONS, restorer);
    CLASSES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(class);
    module.add_class::<T>()
}

/// What `__reduce__` returns for a `T`.
pub fn reduce<'py, T: Stored>(
    py: Python<'py>,
    version: i64,
    state: impl IntoPyObject<'py>,
) -> PyResult<Any<'py>> {
    let restore = py.import("gridaudit._native")?.getattr("_restore")?;
    (restore, (version, <T as PyClass>::NAME, state)).into_bound_py_any(py)
}

/// Rebuilds a pickled object.
#[pyfunction]
#[pyo3(name = "_restore", signature = (version, kind, state, /))]
pub fn restore<'py>(version: i64, kind: &str, state: &Any<'py>) -> PyResult<Any<'py>> {
    let classes = CLASSES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone();
    let class = classes.iter().find(|class| class.0 == kind);
    if version > class.map_or(1, |class| *class.1.end()) {
        let message = format!("this {kind} was pickled in format {version}; upgrade gridaudit");
        return Err(grid_error("newer_format", message));
    }
    let known = class.filter(|class| class.1.contains(&version));
    gil::guard(|| {
        let object = known.and_then(|class| class.2(version, state));
        object.ok_or_else(|| grid_error("bad_pickle", format!("the pickled {kind} is damaged")))?
    })
}

/// What `read` makes of each entry of a stored list.
pub fn list<'py, T>(state: &Any<'py>, read: impl Fn(&Any<'py>) -> Option<T>) -> Option<List<T>> {
    let entries = state.cast_exact::<pyo3::types::PyList>().ok()?;
    entries.iter().map(|entry| read(&entry)).collect()
}

/// Points as bytes: each coordinate in eight, the lowest first.
pub fn points<'py>(py: Python<'py>, points: &[Point]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, size_of_val(points), |out| {
        let pairs = out.as_chunks_mut().0.iter_mut().zip(points.as_flattened());
        pairs.for_each(|(out, coordinate)| *out = coordinate.to_le_bytes());
        Ok(())
    })
}

/// The inverse of [`points`].
pub fn read_points(stored: &Any<'_>) -> Option<List<Point>> {
    let bytes = stored.cast::<PyBytes>().ok()?.as_bytes();
    let pairs = bytes.as_chunks::<8>().0.as_chunks::<2>().0.iter();
    (bytes.len() % 16 == 0).then(|| pairs.map(|pair| pair.map(i64::from_le_bytes)).collect())
}

/// Cells as [`points`] stores them.
pub fn cells<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyBytes>> {
    gil::guard(|| {
        points(
            py,
            &cells.iter().map(|&cell| cell.into()).collect::<List<_>>(),
        )
    })
}

/// The inverse of [`cells`].
pub fn read_cells(stored: &Any<'_>) -> Option<List<Cell>> {
    let cell = |[row, col]: Point| Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?));
    read_points(stored)?.into_iter().map(cell).collect()
}

/// A grid as `(rows, cols, bytes)`.
#[derive(IntoPyObject, FromPyObject)]
pub struct Bits<'py>(usize, usize, Bound<'py, PyBytes>);

impl<'py> Bits<'py> {
    pub fn of(py: Python<'py>, grid: &Grid) -> PyResult<Self> {
        let bytes = gil::guard(|| Ok(grid.to_bytes()))?;
        let stored = PyBytes::new_with(py, bytes.len(), |out| {
            out.copy_from_slice(&bytes);
            Ok(())
        });
        Ok(Self(grid.rows(), grid.cols(), stored?))
    }

    pub fn grid(&self) -> Option<Grid> {
        Grid::from_bytes(self.0, self.1, self.2.as_bytes())
    }
}
