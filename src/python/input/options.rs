//! The keywords that all searches share.

use pyo3::prelude::*;

use super::cells::{Nesting, points};
use super::{Any, grid};
use crate::engine::{Connectivity, Grid, Legend, Rules, Search};
use crate::python::errors::{grid_error, reworded};

/// The rules that `connectivity=` and `allow_blocked_start=` give.
#[inline(always)]
pub fn rules(connectivity: i64, allow_blocked_start: bool) -> PyResult<Rules> {
    let connectivity = match connectivity {
        4 => Connectivity::Four,
        8 => Connectivity::Eight,
        other => {
            let message = format!("connectivity is {other}; it must be 4 or 8");
            return Err(grid_error("bad_option", message));
        }
    };
    Ok(Rules {
        connectivity,
        allow_blocked_start,
    })
}

/// A search of `grid` with the cells of `blocked=` closed.
#[inline(always)]
pub fn search<'a>(grid: &'a Grid, blocked: Option<&Any<'_>>, rules: Rules) -> PyResult<Search<'a>> {
    let mut search = Search::new(grid, rules);
    if let Some(blocked) = blocked {
        block(&mut search, blocked)?;
    }
    Ok(search)
}

fn block(search: &mut Search<'_>, blocked: &Any<'_>) -> PyResult<()> {
    if Nesting::of(blocked)?.bools {
        return Ok(search.block_mask(&mask(blocked)?)?);
    }
    let with_hint = |error| reworded(blocked.py(), error, |text| text + " (a mask holds bools)");
    Ok(search.block(&points(blocked, "blocked").map_err(with_hint)?)?)
}

/// A bool mask given as `blocked=`.
pub fn mask(blocked: &Any<'_>) -> PyResult<Grid> {
    match grid::read_with(blocked, &Legend::Standard) {
        Ok(mask) => Ok(mask.into_owned()),
        Err(error) => Err(about_the_mask(blocked.py(), error)),
    }
}

/// An error from reading a mask as a grid, told in the caller's words.
pub fn about_the_mask(py: Python<'_>, error: PyErr) -> PyErr {
    reworded(py, error, |text| text.replacen("grid", "blocked", 1))
}
