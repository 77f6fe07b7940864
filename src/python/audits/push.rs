//! `push`, `batch.push_steps` and `Pushes`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::solve::{PushPath, Pushing};
use crate::engine::{self, Fault, Search};
use crate::python::answers::{Answer, raised, store, stored};
use crate::python::bind::{Modules, bind};
use crate::python::input::cells::{self, Cells};
use crate::python::input::{Any, Keywords, options};
use crate::python::pickles::{self, Stored};
use crate::python::results::{no_truth, to_dict};
use crate::python::{gil, output};

/// About what the search of a small level costs, in cells.
const WORK_PER_LEVEL: usize = 1 << 12;

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Pushes>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(push, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(push_steps, modules.batch)?)
}

bind! {
    push(grid, start, boxes, goals) [] {max_states: u64 = 4000000} + pieces => one
}

fn one<'py>(
    keywords: &Keywords<'_, 'py>,
    grid: &Any<'py>,
    start: &Any<'_>,
    boxes: &Any<'_>,
    goals: &Any<'_>,
    max_states: u64,
) -> PyResult<Pushes> {
    let (input, start) = (keywords.read_grid(grid)?, cells::start(start)?);
    let boxes = Cells::list_or_mask(boxes, "boxes")?;
    let goals = Cells::list_or_mask(goals, "goals")?;
    let (boxes, goals) = (boxes.lend()?, goals.lend()?);
    let level = input.ask(boxes.listed() + goals.listed(), |search| {
        search.pushing(start, boxes, goals, max_states)
    })?;
    Ok(Pushes {
        level: Some(level),
        shortest: Answer::new(),
        any: Answer::new(),
    })
}

bind! {
    push_steps(grids, starts, boxes, goals) [undecided] {max_states: u64 = 4000000} + pieces + threads => many
}

fn many<'py>(
    keywords: &Keywords<'_, 'py>,
    grids: &Any<'py>,
    starts: &Any<'py>,
    boxes: &Any<'py>,
    goals: &Any<'py>,
    undecided: Option<&Any<'py>>,
    max_states: u64,
) -> PyResult<Any<'py>> {
    let read = |number| options::integer(number, "undecided", "within 64 bits, or None", |_| true);
    let undecided = undecided.map(read).transpose()?;
    let mut levels = keywords.read_batch(grids)?;
    let starts = levels.cell_each(starts, "starts")?;
    let boxes = levels.lists_or_masks(boxes, "boxes", true)?;
    let goals = levels.lists_or_masks(goals, "goals", true)?;
    let (starts, boxes, goals) = (starts.lend()?, boxes.lend()?, goals.lend()?);
    let ask = |index, search: Search<'_>| {
        let (boxes, goals) = (boxes.get(index, "boxes")?, goals.get(index, "goals")?);
        let level = search.pushing(starts.get(index, "starts")?, boxes, goals, max_states);
        match level.and_then(|level| level.fewest_moves()) {
            Ok(moves) => Ok(moves.map_or(-1, |moves| moves as i64)),
            Err(error) => match error.fault() {
                Fault::NoBox => Ok(-1),
                Fault::TooComplex(_) => undecided.ok_or(error),
                _ => Err(error),
            },
        }
    };
    // Even one small level may take long enough for Ctrl-C.
    let extra_work = gil::RELEASE_FROM.max(levels.len().saturating_mul(WORK_PER_LEVEL));
    levels.answers(extra_work, |_, _| None, ask)
}

#[doc = docstring!(Pushes)]
#[pyclass(module = "gridaudit", frozen)]
pub struct Pushes {
    /// `None` once unpickled, when both answers are known.
    level: Option<Pushing>,
    shortest: Answer<PushPath>,
    any: Answer<PushPath>,
}

impl Pushes {
    fn work_out<'a>(
        &self,
        py: Python<'_>,
        answer: &'a Answer<PushPath>,
        find: fn(&Pushing) -> engine::Result<PushPath>,
    ) -> PyResult<&'a engine::Result<PushPath>> {
        if let (None, Some(level)) = (answer.get(), &self.level) {
            let found = match self.known_solvable() {
                Some(false) => Ok(None),
                _ => gil::run(py, usize::MAX, || find(level))?,
            };
            answer.get_or_init(|| found);
        }
        Ok(answer
            .get()
            .expect("an answer is stored, or can be worked out"))
    }

    fn known_solvable(&self) -> Option<bool> {
        let mut found = [&self.shortest, &self.any]
            .into_iter()
            .filter_map(Answer::get)
            .flatten();
        found.next().map(Option::is_some)
    }

    fn shortest(&self, py: Python<'_>) -> PyResult<&engine::Result<PushPath>> {
        self.work_out(py, &self.shortest, Pushing::shortest_path)
    }

    fn any(&self, py: Python<'_>) -> PyResult<&engine::Result<PushPath>> {
        self.work_out(py, &self.any, Pushing::any_path)
    }
}

#[pymethods]
impl Pushes {
    #[doc = docstring!(Pushes.solvable)]
    #[getter]
    fn solvable(&self, py: Python<'_>) -> PyResult<bool> {
        match self.known_solvable() {
            Some(solvable) => Ok(solvable),
            None => Ok(raised(self.any(py)?)?.is_some()),
        }
    }

    #[doc = docstring!(Pushes.steps)]
    #[getter]
    fn steps(&self, py: Python<'_>) -> PyResult<i64> {
        let path = raised(self.shortest(py)?)?.as_ref();
        Ok(path.map_or(0, |path| path.len() as i64) - 1)
    }

    #[doc = docstring!(Pushes.path)]
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(py, raised(self.shortest(py)?)?.as_deref())
    }

    #[doc = docstring!(Pushes.any_path)]
    #[getter]
    fn any_path<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(py, raised(self.any(py)?)?.as_deref())
    }

    #[doc = docstring!(Pushes.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["steps", "solvable", "path"])
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(match self.any(py)? {
            Ok(Some(_)) => "Pushes(solvable=True)",
            Ok(None) => "Pushes(solvable=False)",
            Err(_) => "Pushes(<too complex>)",
        })
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(no_truth("Pushes", ".solvable"))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.shortest(py)? == other.shortest(py)? && self.any(py)? == other.any(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        self.any(py)?.as_ref().ok().hash(&mut hasher);
        Ok(hasher.finish())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let cells = |path: &PushPath| {
            path.as_ref()
                .map(|path| pickles::cells(py, path))
                .transpose()
        };
        let state = (
            store(py, self.shortest(py)?, cells)?,
            store(py, self.any(py)?, cells)?,
        );
        pickles::reduce::<Self>(py, 3, state)
    }
}

impl Stored for Pushes {
    const VERSIONS: RangeInclusive<i64> = 3..=3;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let [shortest, any]: [Any<'_>; 2] = state.extract().ok()?;
        let path = |cells: &Any<'_>| match cells.is_none() {
            true => Some(None),
            false => pickles::read_cells(cells)
                .filter(|cells| !cells.is_empty())
                .map(Some),
        };
        Some(Self {
            level: None,
            shortest: stored(&shortest, path)?,
            any: stored(&any, path)?,
        })
    }
}
