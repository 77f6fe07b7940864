//! `gridaudit.batch`: one question put to many grids.
#![expect(
    clippy::too_many_arguments,
    reason = "each Python keyword is an argument"
)]

mod arguments;
mod coverages;

use pyo3::prelude::*;

use super::input::grid::legend;
use super::input::{Any, options};
use super::output;
use crate::engine::batch::{Batch, Each, ItemError};
use crate::engine::{Coverage, Legend, Point, Rules};
use arguments::{Held, Lists, Reader};
pub use coverages::Coverages;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Coverages>()?;
    module.add_function(wrap_pyfunction!(region_size, module)?)?;
    module.add_function(wrap_pyfunction!(reachable, module)?)?;
    module.add_function(wrap_pyfunction!(coverage, module)?)?;
    module.add_function(wrap_pyfunction!(component_count, module)?)?;
    module.add_function(wrap_pyfunction!(largest_region_size, module)?)?;
    module.add_function(wrap_pyfunction!(path_length, module)?)
}

type Question = fn(&Batch<'_>, &[Each<'_, Point>], &mut [i64]) -> Result<(), ItemError>;

/// Puts a question whose answer is one number, and which takes the named `cells`, to each grid.
fn numbers<'py>(
    grids: &Any<'py>,
    cells: &[(&Any<'py>, &'static str)],
    (legend, blocked, rules): (Legend, Option<&Any<'py>>, Rules),
    threads: Option<i64>,
    ask: Question,
) -> PyResult<Any<'py>> {
    let (py, grids) = (grids.py(), Held::grids(grids)?);
    let blocked = blocked
        .map(|lists| Lists::new(lists, "blocked"))
        .transpose()?;
    let mut reader = Reader::new(py, &grids);
    let batch = reader.batch(&grids, legend, blocked.as_ref(), rules, threads)?;
    let cells = cells
        .iter()
        .map(|(values, name)| reader.points(values, name));
    let cells = cells.collect::<PyResult<Vec<_>>>()?;
    output::array(py, [reader.len], |out| {
        reader.run(batch, None, |batch| ask(batch, &cells, out))
    })
}

/// The size of the region around each start, as an `(N,)` array.
///
/// `starts` is one cell for all grids, or one for each.
///
/// >>> ga.batch.region_size([["..", "#."], [".#", "#."]], (0, 0)).tolist()
/// [3, 1]
#[pyfunction]
#[pyo3(signature = (
    grids, starts, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false, threads=None,
))]
fn region_size<'py>(
    grids: &Any<'py>,
    starts: &Any<'py>,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    connectivity: i64,
    allow_blocked_start: bool,
    threads: Option<i64>,
) -> PyResult<Any<'py>> {
    let rules = options::rules(connectivity, allow_blocked_start)?;
    let shared = (legend(passable, walls)?, blocked, rules);
    numbers(
        grids,
        &[(starts, "starts")],
        shared,
        threads,
        |batch, cells, out| batch.region_size(&cells[0], out),
    )
}

/// Which targets each start reaches, as an `(N, T)` bool array.
///
/// `targets` is one list for all grids, or one for each, all of the same length.
///
/// >>> ga.batch.reachable([["..."], [".#."]], (0, 0), [(0, 0), (0, 2)]).tolist()
/// [[True, True], [True, False]]
#[pyfunction]
#[pyo3(signature = (
    grids, starts, targets, *, solid=false, passable=None, walls=None, blocked=None,
    connectivity=4, allow_blocked_start=false, threads=None,
))]
fn reachable<'py>(
    grids: &Any<'py>,
    starts: &Any<'py>,
    targets: &Any<'py>,
    solid: bool,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    connectivity: i64,
    allow_blocked_start: bool,
    threads: Option<i64>,
) -> PyResult<Any<'py>> {
    let rules = options::rules(connectivity, allow_blocked_start)?;
    let (py, grids, targets) = (
        grids.py(),
        Held::grids(grids)?,
        Lists::new(targets, "targets")?,
    );
    let blocked = blocked
        .map(|lists| Lists::new(lists, "blocked"))
        .transpose()?;
    let mut reader = Reader::new(py, &grids);
    let batch = reader.batch(
        &grids,
        legend(passable, walls)?,
        blocked.as_ref(),
        rules,
        threads,
    )?;
    let (starts, targets) = (
        reader.points(starts, "starts")?,
        reader.lists(&targets, "targets")?,
    );
    let total = reader.common_len(&targets)?;
    output::array(py, [reader.len, total], |out| {
        let ask = |batch: &Batch<'_>| batch.reachable(&starts, &targets, total, solid, out);
        reader.run(batch, Some(&targets), ask)
    })
}

/// The coverage of each walk, with `Coverage`'s attributes as `(N,)` arrays.
///
/// `visits` is one list for all grids, or one of any length for each. So is `fraction` one number
/// or one for each.
///
/// >>> walks = [[(0, 0)], [(0, 0), (0, 2), (0, 0)]]
/// >>> ga.batch.coverage([["..."], [".#."]], walks, 0.5).met.tolist()
/// [False, True]
#[pyfunction]
#[pyo3(signature = (grids, visits, fraction, *, passable=None, walls=None, threads=None))]
fn coverage<'py>(
    grids: &Any<'py>,
    visits: &Any<'py>,
    fraction: &Any<'py>,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    threads: Option<i64>,
) -> PyResult<Coverages> {
    let (py, grids, visits) = (
        grids.py(),
        Held::grids(grids)?,
        Lists::new(visits, "visits")?,
    );
    let mut reader = Reader::new(py, &grids);
    let batch = reader.batch(
        &grids,
        legend(passable, walls)?,
        None,
        Rules::default(),
        threads,
    )?;
    let (visits, fractions) = (
        reader.lists(&visits, "visits")?,
        reader.fractions(fraction)?,
    );
    let mut out = vec![Coverage::default(); reader.len];
    reader.run(batch, Some(&visits), |batch| {
        batch.coverage(&visits, &fractions, &mut out)
    })?;
    Ok(Coverages(out))
}

/// How many regions each grid has, as an `(N,)` array.
///
/// >>> ga.batch.component_count([[".#."], ["###"]]).tolist()
/// [2, 0]
#[pyfunction]
#[pyo3(signature = (
    grids, *, passable=None, walls=None, blocked=None, connectivity=4, threads=None,
))]
fn component_count<'py>(
    grids: &Any<'py>,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    connectivity: i64,
    threads: Option<i64>,
) -> PyResult<Any<'py>> {
    let shared = (
        legend(passable, walls)?,
        blocked,
        options::rules(connectivity, false)?,
    );
    numbers(grids, &[], shared, threads, |batch, _, out| {
        batch.component_count(out)
    })
}

/// The size of each grid's largest region, as an `(N,)` array; 0 where nothing is open.
///
/// >>> ga.batch.largest_region_size([[".#.."], ["###"]]).tolist()
/// [2, 0]
#[pyfunction]
#[pyo3(signature = (
    grids, *, passable=None, walls=None, blocked=None, connectivity=4, threads=None,
))]
fn largest_region_size<'py>(
    grids: &Any<'py>,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    connectivity: i64,
    threads: Option<i64>,
) -> PyResult<Any<'py>> {
    let shared = (
        legend(passable, walls)?,
        blocked,
        options::rules(connectivity, false)?,
    );
    numbers(grids, &[], shared, threads, |batch, _, out| {
        batch.largest_region_size(out)
    })
}

/// The steps from each start to its goal, as an `(N,)` array; -1 where there is no way.
///
/// >>> ga.batch.path_length([["..."], [".#."]], (0, 0), (0, 2)).tolist()
/// [2, -1]
#[pyfunction]
#[pyo3(signature = (
    grids, starts, goals, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false, threads=None,
))]
fn path_length<'py>(
    grids: &Any<'py>,
    starts: &Any<'py>,
    goals: &Any<'py>,
    passable: Option<&Any<'py>>,
    walls: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    connectivity: i64,
    allow_blocked_start: bool,
    threads: Option<i64>,
) -> PyResult<Any<'py>> {
    let rules = options::rules(connectivity, allow_blocked_start)?;
    let shared = (legend(passable, walls)?, blocked, rules);
    let ends = [(starts, "starts"), (goals, "goals")];
    numbers(grids, &ends, shared, threads, |batch, cells, out| {
        batch.path_length(&cells[0], &cells[1], out)
    })
}
