//! The questions about one grid.
#![expect(
    clippy::too_many_arguments,
    reason = "each Python keyword is an argument"
)]

use pyo3::prelude::*;

use super::input::cells::{borrowed_points, one_or_many, point, points};
use super::input::options::{rules, search};
use super::input::{Any, grid, scalar};
use super::results::{Components, Coverage, Reachability, Region};
use super::{gil, output};
use crate::engine::{self, Cell, Field};

const START: Field = Field::named("start");
const GOAL: Field = Field::named("goal");

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(coverage, module)?)?;
    module.add_function(wrap_pyfunction!(region_size, module)?)?;
    module.add_function(wrap_pyfunction!(region, module)?)?;
    module.add_function(wrap_pyfunction!(reachable, module)?)?;
    module.add_function(wrap_pyfunction!(components, module)?)?;
    module.add_function(wrap_pyfunction!(distances, module)?)?;
    module.add_function(wrap_pyfunction!(shortest_path, module)?)?;
    module.add_function(wrap_pyfunction!(barriers, module)?)
}

/// How many distinct open cells `visits` covers, against a target `fraction` of them all.
///
/// Visits need not be next to each other. A visit on a wall is an error.
///
/// >>> ga.coverage(["..",
/// ...              ".#"], [(0, 0), (0, 1), (0, 0)], 1.0).remaining
/// 1
#[pyfunction]
#[pyo3(signature = (grid, visits, fraction, *, passable=None, walls=None))]
fn coverage(
    grid: &Any<'_>,
    visits: &Any<'_>,
    fraction: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
) -> PyResult<Coverage> {
    let floor = grid::read(grid, passable, walls)?;
    let (visits, fraction) = (
        borrowed_points(visits, "visits")?,
        scalar::fraction(fraction)?,
    );
    let audit = || engine::Coverage::of(&floor, &visits, fraction);
    Ok(Coverage(gil::run(
        grid.py(),
        floor.area() / 64 + visits.len(),
        audit,
    )??))
}

/// How many cells can be reached from `start`, itself included.
///
/// >>> grid = ["..#",
/// ...         "##."]
/// >>> ga.region_size(grid, (0, 0)), ga.region_size(grid, (0, 0), connectivity=8)
/// (2, 3)
#[pyfunction]
#[pyo3(signature = (
    grid, start, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn region_size(
    grid: &Any<'_>,
    start: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<usize> {
    let floor = grid::read(grid, passable, walls)?;
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let start = point(start, START)?;
    Ok(gil::run(grid.py(), floor.area(), || {
        search.region_size(start)
    })??)
}

/// The cells that can be reached from `start`, itself included.
///
/// >>> found = ga.region(["..#",
/// ...                    "#.."], (0, 0), blocked=[(1, 2)])
/// >>> found.cells.tolist(), (1, 2) in found
/// ([[0, 0], [0, 1], [1, 1]], False)
#[pyfunction]
#[pyo3(signature = (
    grid, start, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn region(
    grid: &Any<'_>,
    start: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<Region> {
    let floor = grid::read(grid, passable, walls)?;
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let start = point(start, START)?;
    Ok(Region(gil::run(grid.py(), floor.area(), || {
        search.region(start)
    })??))
}

/// Which of `targets` can be reached from `start`.
///
/// A target counts when its own cell is reached. With `solid=True` targets block the way, may
/// sit on walls, and count when a reached cell is next to them.
///
/// >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)])
/// Reachability(count=2, total=3, reached=(0, 1), missed=(2,))
/// >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)], solid=True).reached
/// (0,)
#[pyfunction]
#[pyo3(signature = (
    grid, start, targets, *, solid=false, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn reachable(
    grid: &Any<'_>,
    start: &Any<'_>,
    targets: &Any<'_>,
    solid: bool,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<Reachability> {
    let floor = grid::read(grid, passable, walls)?;
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let (start, targets) = (point(start, START)?, points(targets, "targets")?);
    let mut reached = vec![false; targets.len()];
    let audit = || search.reachable(start, &targets, solid, &mut reached);
    gil::run(grid.py(), floor.area() + targets.len(), audit)??;
    Ok(Reachability(reached))
}

/// All the regions of the grid.
///
/// >>> found = ga.components([".#..",
/// ...                        "##.#"])
/// >>> found
/// Components(count=2, sizes=[1, 3])
/// >>> print(found.labels)
/// [[1 0 2 2]
///  [0 0 2 0]]
#[pyfunction]
#[pyo3(signature = (grid, *, passable=None, walls=None, blocked=None, connectivity=4))]
fn components(
    grid: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
) -> PyResult<Components> {
    let floor = grid::read(grid, passable, walls)?;
    let search = search(&floor, blocked, rules(connectivity, false)?)?;
    gil::run(grid.py(), floor.area(), || Components(search.components()))
}

/// Each cell's steps from the nearest of `starts`, as an int32 array with -1 where unreached.
///
/// `starts` is one cell or a list of them.
///
/// >>> print(ga.distances(["..#.",
/// ...                     "#..#"], (0, 0)))
/// [[ 0  1 -1 -1]
///  [-1  2  3 -1]]
#[pyfunction]
#[pyo3(signature = (
    grid, starts, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn distances<'py>(
    grid: &Any<'py>,
    starts: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<Any<'py>> {
    let (py, floor) = (grid.py(), grid::read(grid, passable, walls)?);
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let starts = one_or_many(starts, "starts")?;
    output::overwritten(py, [floor.rows(), floor.cols()], |out| {
        Ok(gil::run(py, floor.area(), || {
            search.distances(&starts, out)
        })??)
    })
}

fn cells_or_none(py: Python<'_>, cells: Option<Vec<Cell>>) -> PyResult<Option<Any<'_>>> {
    cells
        .map(|cells| output::cells(py, cells.len(), cells.into_iter()))
        .transpose()
}

/// A shortest path as an `(n, 2)` array with both ends, or None if there is no way.
///
/// Among equal paths, each step is the first of up, left, right, down, and then the diagonals.
///
/// >>> ga.shortest_path(["..",
/// ...                   ".."], (0, 0), (1, 1)).tolist()
/// [[0, 0], [0, 1], [1, 1]]
#[pyfunction]
#[pyo3(signature = (
    grid, start, goal, *, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn shortest_path<'py>(
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<Option<Any<'py>>> {
    let (py, floor) = (grid.py(), grid::read(grid, passable, walls)?);
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let (start, goal) = (point(start, START)?, point(goal, GOAL)?);
    cells_or_none(
        py,
        gil::run(py, floor.area(), || search.shortest_path(start, goal))??,
    )
}

/// The fewest blockers to clear between `start` and `goal`, as an `(n, 2)` array in walking order.
///
/// With `dig=True` walls may be cleared too. The array is empty if the way is open already, and
/// the result is None if no clearing would help. Among equals, the shortest way wins.
///
/// >>> ga.barriers(["...#."], (0, 0), (0, 2), blocked=[(0, 1)]).tolist()
/// [[0, 1]]
/// >>> ga.barriers(["...#."], (0, 0), (0, 4), blocked=[(0, 1)], dig=True).tolist()
/// [[0, 1], [0, 3]]
#[pyfunction]
#[pyo3(signature = (
    grid, start, goal, *, dig=false, passable=None, walls=None, blocked=None, connectivity=4,
    allow_blocked_start=false,
))]
fn barriers<'py>(
    grid: &Any<'py>,
    start: &Any<'_>,
    goal: &Any<'_>,
    dig: bool,
    passable: Option<&Any<'_>>,
    walls: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    connectivity: i64,
    allow_blocked_start: bool,
) -> PyResult<Option<Any<'py>>> {
    let (py, floor) = (grid.py(), grid::read(grid, passable, walls)?);
    let search = search(&floor, blocked, rules(connectivity, allow_blocked_start)?)?;
    let (start, goal) = (point(start, START)?, point(goal, GOAL)?);
    cells_or_none(
        py,
        gil::run(py, floor.area(), || search.barriers(start, goal, dig))??,
    )
}
