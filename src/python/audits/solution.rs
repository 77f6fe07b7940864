//! `Solution`, the result of `solve`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::engine::solve::{Event, EventKind, Footing, Walk};
use crate::engine::{self, Cell, Error, Grid, List, Puzzle};
use crate::python::answers::{Answer, raised, store, stored};
use crate::python::errors::grid_error;
use crate::python::input::Any;
use crate::python::pickles::{self, Bits, Stored};
use crate::python::results::{no_truth, repr, to_dict};
use crate::python::{gil, output};

#[derive(Default)]
struct Answers {
    path: Answer<Option<Walk>>,
    /// Whether each target is reached, up to the last that is not.
    reached: Answer<Vec<bool>>,
    stuck: Answer<Option<Walk>>,
    in_reach: Answer<Grid>,
    in_reach_at_start: Answer<Grid>,
    in_reach_when_stuck: Answer<Option<Grid>>,
    footholds: Answer<Option<Grid>>,
}

#[expect(clippy::large_enum_variant, reason = "it is boxed with the answers")]
enum Origin {
    Solved(Puzzle),
    /// A pickle, which has every answer.
    Pickle,
    /// One of format 2, which has no events and no cells in reach.
    OlderPickle,
}

#[doc = docstring!(Solution)]
#[pyclass(module = "gridaudit", frozen)]
pub struct Solution {
    winnable: bool,
    inner: Box<(Origin, Answers)>,
}

/// A walk's cells, which are all that is compared of it.
fn cells(walk: &engine::Result<Option<Walk>>) -> Result<Option<&[Cell]>, &Error> {
    walk.as_ref()
        .map(|walk| walk.as_ref().map(|walk| &walk.cells[..]))
}

fn event_tuples<'py>(py: Python<'py>, events: &[Event]) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for event in events {
        let (kind, lock) = match event.kind {
            EventKind::Door(lock) => (pyo3::intern!(py, "door"), lock.cast_signed()),
            EventKind::Key(lock) => (pyo3::intern!(py, "key"), lock.cast_signed()),
            EventKind::Target => (pyo3::intern!(py, "target"), -1),
        };
        list.append((event.step, kind, lock, event.index, event.held))?;
    }
    Ok(list)
}

const FOOTINGS: [(Footing, &str); 4] = [
    (Footing::Ground, "ground"),
    (Footing::Ladder, "ladder"),
    (Footing::Air, "air"),
    (Footing::Link, "link"),
];

/// The names of the footings of `walk`, if there is a walk and it has any.
fn kinds<'py>(py: Python<'py>, walk: Option<&Walk>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let names = FOOTINGS.map(|(_, name)| PyString::intern(py, name));
    let tuple = |footings: &List<Footing>| {
        PyTuple::new(py, footings.iter().map(|&footing| &names[footing as usize]))
    };
    walk.and_then(|walk| walk.footings.as_ref())
        .map(tuple)
        .transpose()
}

impl Solution {
    pub fn new(py: Python<'_>, puzzle: Puzzle) -> PyResult<Self> {
        let winnable = match puzzle.plainly_winnable() {
            Some(winnable) => winnable,
            None => gil::run(py, usize::MAX, || puzzle.winnable())??,
        };
        let inner = Box::new((Origin::Solved(puzzle), Answers::default()));
        Ok(Self { winnable, inner })
    }

    fn answers(&self) -> &Answers {
        &self.inner.1
    }

    fn not_stored() -> PyErr {
        let message = "this Solution was pickled in format 2, which has only the walks; \
                       solve the level again";
        grid_error("older_format", message.into())
    }

    fn work_out<'a, T: Send>(
        &self,
        py: Python<'_>,
        answer: &'a Answer<T>,
        find: impl FnOnce(&Puzzle) -> engine::Result<T> + Send,
    ) -> PyResult<&'a engine::Result<T>> {
        if let (None, Origin::Solved(puzzle)) = (answer.get(), &self.inner.0) {
            let found = gil::run(py, usize::MAX, || find(puzzle))?;
            answer.get_or_init(|| found);
        }
        answer.get().ok_or_else(Self::not_stored)
    }

    fn winning_walk(&self, py: Python<'_>) -> PyResult<&engine::Result<Option<Walk>>> {
        self.work_out(py, &self.answers().path, |puzzle| puzzle.path())
    }

    fn losing_walk(&self, py: Python<'_>) -> PyResult<&engine::Result<Option<Walk>>> {
        self.work_out(py, &self.answers().stuck, |puzzle| puzzle.stuck())
    }

    fn reached(&self, py: Python<'_>) -> PyResult<&engine::Result<Vec<bool>>> {
        self.work_out(py, &self.answers().reached, |puzzle| {
            let mut reached = match self.winnable {
                true => Vec::new(),
                false => puzzle.reached()?,
            };
            let last_missed = reached.iter().rposition(|reached| !reached);
            reached.truncate(last_missed.map_or(0, |last| last + 1));
            Ok(reached)
        })
    }

    fn cells_in_reach(&self, py: Python<'_>) -> PyResult<&engine::Result<Grid>> {
        self.work_out(py, &self.answers().in_reach, |puzzle| puzzle.in_reach())
    }

    fn cells_in_reach_at_start(&self, py: Python<'_>) -> PyResult<&engine::Result<Grid>> {
        let answer = &self.answers().in_reach_at_start;
        self.work_out(py, answer, |puzzle| puzzle.in_reach_at_start())
    }

    fn cells_in_reach_when_stuck(&self, py: Python<'_>) -> PyResult<&engine::Result<Option<Grid>>> {
        let stuck = self.losing_walk(py)?;
        self.work_out(py, &self.answers().in_reach_when_stuck, |puzzle| {
            let walk = stuck.as_ref().map_err(Error::clone)?.as_ref();
            walk.map(|walk| puzzle.in_reach_after(walk)).transpose()
        })
    }

    fn foothold_cells(&self, py: Python<'_>) -> PyResult<&engine::Result<Option<Grid>>> {
        self.work_out(py, &self.answers().footholds, |puzzle| puzzle.footholds())
    }

    fn events<'py>(
        &self,
        py: Python<'py>,
        walk: &engine::Result<Option<Walk>>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        match (raised(walk)?, &self.inner.0) {
            (None, _) => Ok(None),
            (Some(_), Origin::OlderPickle) => Err(Self::not_stored()),
            (Some(walk), _) => event_tuples(py, &walk.events)?
                .as_sequence()
                .to_tuple()
                .map(Some),
        }
    }
}

#[pymethods]
impl Solution {
    #[doc = docstring!(Solution.winnable)]
    #[getter]
    fn winnable(&self) -> bool {
        self.winnable
    }

    #[doc = docstring!(Solution.path)]
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(py, cells(self.winning_walk(py)?).map_err(Error::clone)?)
    }

    #[doc = docstring!(Solution.missed)]
    #[getter]
    fn missed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        output::indices(py, raised(self.reached(py)?)?, false)
    }

    #[doc = docstring!(Solution.stuck)]
    #[getter]
    fn stuck<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        output::cells_or_none(py, cells(self.losing_walk(py)?).map_err(Error::clone)?)
    }

    #[doc = docstring!(Solution.path_events)]
    #[getter]
    fn path_events<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.events(py, self.winning_walk(py)?)
    }

    #[doc = docstring!(Solution.stuck_events)]
    #[getter]
    fn stuck_events<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.events(py, self.losing_walk(py)?)
    }

    #[doc = docstring!(Solution.path_kinds)]
    #[getter]
    fn path_kinds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        kinds(py, raised(self.winning_walk(py)?)?.as_ref())
    }

    #[doc = docstring!(Solution.stuck_kinds)]
    #[getter]
    fn stuck_kinds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        kinds(py, raised(self.losing_walk(py)?)?.as_ref())
    }

    /// With a jump, the cells in reach in which the player can stand or hold on; or else None.
    #[getter(_footholds)]
    fn footholds<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let cells = raised(self.foothold_cells(py)?)?.as_ref();
        cells.map(|cells| output::mask(py, cells)).transpose()
    }

    /// The cells that some play can come to, if it may go on after it has won.
    #[getter(_in_reach)]
    fn in_reach<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, raised(self.cells_in_reach(py)?)?)
    }

    /// The same before any door is opened.
    #[getter(_in_reach_at_start)]
    fn in_reach_at_start<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::mask(py, raised(self.cells_in_reach_at_start(py)?)?)
    }

    /// The same for the plays that go on from the end of `stuck`; None if that is.
    #[getter(_in_reach_when_stuck)]
    fn in_reach_when_stuck<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let cells = raised(self.cells_in_reach_when_stuck(py)?)?.as_ref();
        cells.map(|cells| output::mask(py, cells)).transpose()
    }

    #[doc = docstring!(Solution.to_dict)]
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
            && cells(self.winning_walk(py)?) == cells(other.winning_walk(py)?)
            && self.reached(py)? == other.reached(py)?
            && cells(self.losing_walk(py)?) == cells(other.losing_walk(py)?))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        cells(self.winning_walk(py)?).ok().hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// Format 3 is the state of format 2, and then the events and the cells in reach. With a jump,
    /// format 4 is that state, and then the kinds and the footholds.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (path, stuck) = (self.winning_walk(py)?, self.losing_walk(py)?);
        let points = |walk: &Option<Walk>| {
            walk.as_ref()
                .map(|walk| pickles::cells(py, &walk.cells))
                .transpose()
        };
        let flags =
            |flags: &Vec<bool>| output::vector(py, flags.iter().copied())?.call_method0("tolist");
        let walks = (
            self.winnable,
            store(py, path, points)?,
            store(py, self.reached(py)?, flags)?,
            store(py, stuck, points)?,
        );
        if let Origin::OlderPickle = self.inner.0 {
            return pickles::reduce::<Self>(py, 2, walks);
        }
        let events = |walk: &engine::Result<Option<Walk>>| {
            event_tuples(
                py,
                walk.iter()
                    .flatten()
                    .next()
                    .map_or(&[], |walk| &walk.events),
            )
        };
        let bits = |cells: &Grid| Bits::of(py, cells);
        let when_stuck = self.cells_in_reach_when_stuck(py)?;
        let state = (
            walks,
            events(path)?,
            events(stuck)?,
            store(py, self.cells_in_reach(py)?, bits)?,
            store(py, self.cells_in_reach_at_start(py)?, bits)?,
            store(py, when_stuck, |cells| cells.as_ref().map(bits).transpose())?,
        );
        let footholds = self.foothold_cells(py)?;
        if let Ok(None) = footholds {
            return pickles::reduce::<Self>(py, 3, state);
        }
        let [won, lost] = [path, stuck].map(|walk| kinds(py, walk.iter().flatten().next()));
        let footholds = store(py, footholds, |cells| cells.as_ref().map(bits).transpose())?;
        pickles::reduce::<Self>(py, 4, (state, won?, lost?, footholds))
    }
}

fn stored_event(state: &Any<'_>) -> Option<Event> {
    let (step, kind, lock, index, held): (_, String, isize, _, _) = state.extract().ok()?;
    let kind = match (kind.as_str(), usize::try_from(lock)) {
        ("door", Ok(lock)) => EventKind::Door(lock),
        ("key", Ok(lock)) => EventKind::Key(lock),
        ("target", Err(_)) => EventKind::Target,
        _ => return None,
    };
    Some(Event {
        step,
        kind,
        index,
        held,
    })
}

fn stored_walk(state: &Any<'_>, events: List<Event>) -> Option<Answer<Option<Walk>>> {
    stored(state, |points| {
        if points.is_none() {
            return Some(None);
        }
        let cells = pickles::read_cells(points)?;
        Some(Some(Walk::stored(cells, events, None)))
    })
}

/// The state of format 2, with the events of its two walks.
fn stored_walks(state: &Any<'_>, [won, lost]: [List<Event>; 2]) -> Option<(bool, Answers)> {
    let (winnable, path, reached, stuck): (bool, Any<'_>, Any<'_>, Any<'_>) =
        state.extract().ok()?;
    let flags =
        |flags: &Any<'_>| pickles::list(flags, |flag| flag.extract().ok()).map(List::into_vec);
    let answers = Answers {
        path: stored_walk(&path, won)?,
        reached: stored(&reached, flags)?,
        stuck: stored_walk(&stuck, lost)?,
        footholds: Answer::from(Ok(None)),
        ..Answers::default()
    };
    Some((winnable, answers))
}

fn stored_cells_or_none(state: &Any<'_>) -> Option<Answer<Option<Grid>>> {
    stored(state, |bits| {
        match bits.extract::<Option<Bits<'_>>>().ok()? {
            Some(bits) => bits.grid().map(Some),
            None => Some(None),
        }
    })
}

/// Gives `walk`, if there is one, the footings that `kinds` names.
fn restore_footings(walk: &mut Answer<Option<Walk>>, kinds: &Any<'_>) -> Option<()> {
    if let Some(Ok(Some(walk))) = walk.get_mut() {
        let footing = |kind: Any<'_>| {
            let kind: &str = kind.extract().ok()?;
            Some(FOOTINGS.into_iter().find(|own| own.1 == kind)?.0)
        };
        let footings: List<_> = kinds
            .cast::<PyTuple>()
            .ok()?
            .iter()
            .map(footing)
            .collect::<Option<_>>()?;
        walk.footings = Some((footings.len() == walk.cells.len()).then_some(footings)?);
    }
    Some(())
}

impl Stored for Solution {
    const VERSIONS: RangeInclusive<i64> = 2..=4;

    fn restore(version: i64, state: &Any<'_>) -> Option<Self> {
        if version == 2 {
            let (winnable, answers) = stored_walks(state, Default::default())?;
            let inner = Box::new((Origin::OlderPickle, answers));
            return Some(Self { winnable, inner });
        }
        if version == 4 {
            let [earlier, won, lost, footholds]: [Any<'_>; 4] = state.extract().ok()?;
            let mut solution = Self::restore(3, &earlier)?;
            let answers = &mut solution.inner.1;
            restore_footings(&mut answers.path, &won)?;
            restore_footings(&mut answers.stuck, &lost)?;
            answers.footholds = stored_cells_or_none(&footholds)?;
            return Some(solution);
        }
        let [walks, won, lost, in_reach, at_start, when_stuck]: [Any<'_>; 6] =
            state.extract().ok()?;
        let events = [
            pickles::list(&won, stored_event)?,
            pickles::list(&lost, stored_event)?,
        ];
        let (winnable, answers) = stored_walks(&walks, events)?;
        let grid = |bits: &Any<'_>| bits.extract::<Bits<'_>>().ok()?.grid();
        let answers = Answers {
            in_reach: stored(&in_reach, grid)?,
            in_reach_at_start: stored(&at_start, grid)?,
            in_reach_when_stuck: stored_cells_or_none(&when_stuck)?,
            ..answers
        };
        let inner = Box::new((Origin::Pickle, answers));
        Some(Self { winnable, inner })
    }
}
