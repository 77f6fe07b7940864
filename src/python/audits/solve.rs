//! `solve` and `batch.winnable`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::engine::batch::Each;
use crate::engine::{self, Cell, Error, Fault, Field, List, Point, Puzzle, Search};
use crate::python::bind::{Modules, bind};
use crate::python::errors::wrong_kind;
use crate::python::input::array::is_listed;
use crate::python::input::cells::{self, Cells};
use crate::python::input::classes::Lock;
use crate::python::input::lists;
use crate::python::input::{Any, Keywords};
use crate::python::pickles::{self, Stored};
use crate::python::results::{no_truth, repr, to_dict};
use crate::python::{gil, output};

const _: () = assert!(
    engine::MAX_STATES == 4_000_000,
    "the signatures below show it"
);
const LOCKS: &str = "a list of Lock";

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Solution>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(solve, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::winnable, modules.batch)?)
}

fn read_locks<'py>(given: Option<&Any<'py>>) -> PyResult<List<Bound<'py, Lock>>> {
    let mut locks = List::new();
    if let Some(given) = given {
        lists::for_each(
            &lists::entries(given, "locks", LOCKS)?,
            "locks",
            "bad_lock",
            |index, lock| {
                let wrong = |_| wrong_kind(Field::entry("locks", index), "a gridaudit.Lock", &lock);
                lock.cast_exact()
                    .map(|lock| locks.push(lock.clone()))
                    .map_err(wrong)
            },
        )?;
    }
    Ok(locks)
}

fn lend<'a>(locks: &'a [Bound<'_, Lock>]) -> List<&'a engine::Lock> {
    locks.iter().map(|lock| &lock.get().0).collect()
}

bind! {
    /// Whether one walk can enter every target and then end on `goal`, through the doors of
    /// `locks`; and whether a player can get stuck.
    ///
    /// `targets` may be `[]` if there is a goal. An answer that needs more than `max_states`
    /// states is refused as `too_complex`.
    ///
    /// >>> lock = ga.Lock(keys=ga.Tile("k"), doors=ga.Tile("D"), spent=True)
    /// >>> result = ga.solve([".DSkDC"], ga.Tile("S"), ga.Tile("C"), locks=[lock], walls="#")
    /// >>> result.winnable, result.stuck[:, 1].tolist()
    /// (True, [2, 3, 2, 1])
    solve(grid, start, targets) [goal, locks] {max_states: u64 = 4000000} + search => one
}

fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    targets: &Any<'_>,
    goal: Option<&Any<'_>>,
    locks: Option<&Any<'_>>,
    max_states: u64,
) -> PyResult<Solution> {
    let (level, start, targets) = (
        keywords.read_grid(grid)?,
        cells::start(start)?,
        Cells::read(targets, "targets")?,
    );
    let (goal, locks) = (goal.map(cells::goal).transpose()?, read_locks(locks)?);
    let (targets, locks) = (targets.lend()?, lend(&locks));
    let puzzle = level.ask(16 * (targets.listed() + locks.len()), |search| {
        search.puzzle(start, targets, goal, &locks, max_states)
    })?;
    let winnable = match puzzle.plainly_winnable() {
        Some(winnable) => winnable,
        None => gil::run(grid.py(), usize::MAX, || puzzle.winnable())??,
    };
    Ok(Solution {
        winnable,
        puzzle: Some(Box::new(puzzle)),
        path: OnceLock::new(),
        reached: OnceLock::new(),
        stuck: OnceLock::new(),
    })
}

mod batch {
    use super::*;

    bind! {
        /// Whether each level can be won, as an `(N,)` bool array. Grids may differ in their number
        /// of targets. `locks` is one list for all grids, or one for each.
        ///
        /// >>> start, chests, lock = ga.Tile("S"), ga.Tile("C"), ga.Lock(ga.Tile("k"), ga.Tile("D"))
        /// >>> ga.batch.winnable([["SkDC"], ["SDkC"]], start, chests, locks=[lock], walls="#").tolist()
        /// [True, False]
        winnable(grids, starts, targets) [goals, locks] {max_states: u64 = 4000000} + search + threads => many
    }
}

fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    targets: &Any<'py>,
    goals: Option<&Any<'py>>,
    locks: Option<&Any<'py>>,
    max_states: u64,
) -> PyResult<Any<'py>> {
    let mut levels = keywords.read_batch(grids)?;
    let (starts, targets) = (
        levels.cell_each(starts, "starts")?,
        levels.lists(targets, "targets")?,
    );
    let goals = goals
        .map(|goals| levels.cell_each(goals, "goals"))
        .transpose()?;
    let locks = match locks
        .map(|locks| lists::entries(locks, "locks", LOCKS))
        .transpose()?
    {
        Some(each) if each.get_item(0).is_ok_and(|first| is_listed(&first)) => {
            Each::PerGrid(levels.per_grid(&each, "locks", |_, own| read_locks(Some(own)))?)
        }
        shared => Each::Shared(read_locks(shared.as_ref())?),
    };
    let (starts, targets, locks) = (
        starts.lend()?,
        targets.lend()?,
        locks.try_map(|locks| PyResult::Ok(lend(locks)))?,
    );
    let goals = goals.as_ref().map(|goals| goals.lend()).transpose()?;
    let ask = |index, search: Search<'_>| {
        let (start, targets) = (starts.get(index, "starts")?, targets.get(index, "targets")?);
        let goal = goals.map(|goals| goals.get(index, "goals")).transpose()?;
        search
            .puzzle(start, targets, goal, locks.get(index, "locks")?, max_states)?
            .winnable()
    };
    // Even one small level may take long enough for Ctrl-C.
    let extra_work = targets
        .work(levels.len())
        .saturating_add(gil::RELEASE_FROM.max(levels.len() * 512));
    levels.answers(extra_work, |_, _| None, ask)
}

type Walk = Option<Vec<Cell>>;
type Answer<T> = OnceLock<engine::Result<T>>;

/// Whether a level can be won, and whether a player can get stuck. Test `.winnable`: `bool()` of
/// this raises. The other attributes are worked out when they are first read.
#[pyclass(module = "gridaudit", frozen)]
pub struct Solution {
    winnable: bool,
    /// `None` once unpickled, when every answer is known.
    puzzle: Option<Box<Puzzle>>,
    path: Answer<Walk>,
    /// Whether each target is reached, up to the last that is not.
    reached: Answer<Vec<bool>>,
    stuck: Answer<Walk>,
}

impl Solution {
    fn work_out<'a, T: Send>(
        &self,
        py: Python<'_>,
        answer: &'a Answer<T>,
        find: impl FnOnce(&Puzzle) -> engine::Result<T> + Send,
    ) -> PyResult<&'a engine::Result<T>> {
        if let (None, Some(puzzle)) = (answer.get(), &self.puzzle) {
            let found = gil::run(py, usize::MAX, || find(puzzle))?;
            answer.get_or_init(|| found);
        }
        Ok(answer
            .get()
            .expect("an answer is stored, or can be worked out"))
    }

    fn winning_walk(&self, py: Python<'_>) -> PyResult<&engine::Result<Walk>> {
        self.work_out(py, &self.path, |puzzle| {
            if self.winnable {
                puzzle.path()
            } else {
                Ok(None)
            }
        })
    }

    fn losing_walk(&self, py: Python<'_>) -> PyResult<&engine::Result<Walk>> {
        self.work_out(py, &self.stuck, Puzzle::stuck)
    }

    fn reached(&self, py: Python<'_>) -> PyResult<&engine::Result<Vec<bool>>> {
        self.work_out(py, &self.reached, |puzzle| {
            let mut reached = if self.winnable {
                Vec::new()
            } else {
                puzzle.reached()?
            };
            reached.truncate(
                reached
                    .iter()
                    .rposition(|reached| !reached)
                    .map_or(0, |last| last + 1),
            );
            Ok(reached)
        })
    }
}

#[pymethods]
impl Solution {
    /// Whether one walk enters every target, and then ends on the goal if there is one.
    #[getter]
    fn winnable(&self) -> bool {
        self.winnable
    }

    /// Such a walk as a new `(n, 2)` array, not always the shortest; None if there is none.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(
            py,
            self.winning_walk(py)?
                .as_ref()
                .map_err(Error::clone)?
                .as_deref(),
        )
    }

    /// The indices of the targets that no walk enters.
    #[getter]
    fn missed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, self.reached(py)?.as_ref().map_err(Error::clone)?, false)
    }

    /// A walk whose last step makes the level impossible to win, or None if there is none. It is
    /// the start alone if the level is not winnable.
    #[getter]
    fn stuck<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(
            py,
            self.losing_walk(py)?
                .as_ref()
                .map_err(Error::clone)?
                .as_deref(),
        )
    }

    /// The attributes as a JSON-ready dict.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["winnable", "path", "missed", "stuck"])
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        repr(this, &["winnable"])
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Solution", ".winnable, and .stuck is None"))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.winnable == other.winnable
            && self.winning_walk(py)? == other.winning_walk(py)?
            && self.reached(py)? == other.reached(py)?
            && self.losing_walk(py)? == other.losing_walk(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        self.winning_walk(py)?.as_ref().ok().hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// Each answer is stored as it is, or as the limit that it went past.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let limit = |error: &Error| match *error.fault() {
            Fault::TooComplex(max_states) => max_states.into_bound_py_any(py),
            _ => Err(error.clone().into()),
        };
        let walk = |walk: &Walk| {
            let points = |cells: &[Cell]| {
                pickles::points(
                    py,
                    &cells
                        .iter()
                        .map(|&cell| Point::from(cell))
                        .collect::<List<_>>(),
                )
            };
            gil::guard(|| walk.as_deref().map(points).transpose())?.into_bound_py_any(py)
        };
        let flags =
            |flags: &Vec<bool>| output::vector(py, flags.iter().copied())?.call_method0("tolist");
        let state = (
            self.winnable,
            self.winning_walk(py)?.as_ref().map_or_else(limit, walk)?,
            self.reached(py)?.as_ref().map_or_else(limit, flags)?,
            self.losing_walk(py)?.as_ref().map_or_else(limit, walk)?,
        );
        pickles::reduce::<Self>(py, 2, state)
    }
}

fn stored<T>(state: &Any<'_>, read: impl FnOnce(&Any<'_>) -> Option<T>) -> Option<Answer<T>> {
    Some(OnceLock::from(match state.extract() {
        Ok(max_states) => Err(Error::new(
            Field::named("the level"),
            Fault::TooComplex(max_states),
        )),
        Err(_) => Ok(read(state)?),
    }))
}

fn stored_walk(state: &Any<'_>) -> Option<Walk> {
    if state.is_none() {
        return Some(None);
    }
    let cell = |[row, col]: Point| Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?));
    let cells: Option<List<Cell>> = pickles::read_points(state)?.into_iter().map(cell).collect();
    Some(Some(cells?.into_vec()))
}

impl Stored for Solution {
    const VERSIONS: RangeInclusive<i64> = 2..=2;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let (winnable, path, reached, stuck): (bool, Any<'_>, Any<'_>, Any<'_>) =
            state.extract().ok()?;
        Some(Self {
            winnable,
            puzzle: None,
            path: stored(&path, stored_walk)?,
            reached: stored(&reached, |flags| {
                pickles::list(flags, |flag| flag.extract().ok()).map(List::into_vec)
            })?,
            stuck: stored(&stuck, stored_walk)?,
        })
    }
}
