//! `solve` and `batch.winnable`.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::solution::Solution;
use crate::engine::batch::Each;
use crate::engine::{self, CellList, Field, List, Search};
use crate::python::bind::{Modules, bind};
use crate::python::errors::wrong_kind;
use crate::python::input::array::is_listed;
use crate::python::input::cells::{self, Cells};
use crate::python::input::classes::Lock;
use crate::python::input::lists;
use crate::python::input::{Any, Keywords};
use crate::python::{gil, pickles};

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
    solve(grid, start; targets) [goal, locks] {solid: bool = false, max_states: u64 = 4000000} + search => one
}

#[expect(clippy::too_many_arguments, reason = "each is a Python argument")]
fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    targets: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    locks: Option<&Any<'_>>,
    solid: bool,
    max_states: u64,
) -> PyResult<Solution> {
    let (level, start, targets) = (
        keywords.or_jump().read_grid(grid)?,
        cells::start(start)?,
        match targets {
            Some(targets) => Cells::list_or_mask(targets, "targets")?,
            None => Cells::List(CellList::Points(List::new())),
        },
    );
    let (goal, locks) = (goal.map(cells::goal).transpose()?, read_locks(locks)?);
    let (targets, locks) = (targets.lend()?, lend(&locks));
    let puzzle = level.ask(16 * (targets.listed() + locks.len()), |search| {
        search.puzzle(start, targets, goal, &locks, solid, max_states)
    })?;
    Solution::new(grid.py(), puzzle)
}

mod batch {
    use super::*;

    bind! {
        winnable(grids, starts; targets) [goals, locks] {solid: bool = false, max_states: u64 = 4000000} + search + threads => many
    }
}

#[expect(clippy::too_many_arguments, reason = "each is a Python argument")]
fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    targets: Option<&Any<'py>>,
    goals: Option<&Any<'py>>,
    locks: Option<&Any<'py>>,
    solid: bool,
    max_states: u64,
) -> PyResult<Any<'py>> {
    let mut levels = keywords.or_jump().read_batch(grids)?;
    let no_targets = PyList::empty(grids.py()).into_any();
    let (starts, targets) = (
        levels.cell_each(starts, "starts")?,
        levels.lists(targets.unwrap_or(&no_targets), "targets")?,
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
            .puzzle(
                start,
                targets,
                goal,
                locks.get(index, "locks")?,
                solid,
                max_states,
            )?
            .winnable()
    };
    // Even one small level may take long enough for Ctrl-C.
    let extra_work = targets
        .work(levels.len())
        .saturating_add(gil::RELEASE_FROM.max(levels.len() * 512));
    levels.answers(extra_work, |_, _| None, ask)
}
