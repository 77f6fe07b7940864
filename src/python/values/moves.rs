//! `Moves`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::step::read_rules;
use crate::engine::{self, Connectivity, Field, List, Matrix, Places, Point, PointPair, Wrap};
use crate::python::errors::{grid_error, shown, wrong_kind};
use crate::python::input::array::{Held, plain};
use crate::python::input::cells;
use crate::python::input::classes::{Jump, Moves, Step};
use crate::python::input::{Any, lists, options};
use crate::python::pickles::{self, Stored};
use crate::python::results::to_dict;
use crate::python::{gil, output};

const FIELDS: &[&str] = &["connectivity", "open_sides", "wrap", "links", "cuts"];

/// Each name, and whether it joins the sides and the top and bottom.
const WRAPS: [(&str, bool, bool); 3] = [
    ("horizontal", true, false),
    ("vertical", false, true),
    ("both", true, true),
];

fn read_wrap(given: &Any<'_>) -> PyResult<Wrap> {
    const WANTED: &str = "'horizontal', 'vertical', 'both' or None";
    let name = given.extract::<&str>().ok();
    let (_, horizontal, vertical) = WRAPS
        .into_iter()
        .find(|wrap| Some(wrap.0) == name)
        .ok_or_else(|| {
            grid_error(
                "bad_option",
                format!("wrap is {}; it must be {WANTED}", shown(given)),
            )
        })?;
    Ok(Wrap {
        horizontal,
        vertical,
    })
}

fn read_steps(given: Option<&Any<'_>>, name: &'static str) -> PyResult<List<PointPair>> {
    const STEP: &str = "(from_cell, to_cell)";
    let Some(given) = given else {
        return Ok(List::new());
    };
    let mut steps = List::new();
    let given = lists::entries(
        given,
        name,
        "a list of (from_cell, to_cell), or an (n, 2, 2) array",
    )?;
    if let Some(array) = Held::of(&given, name).filter(|array| !array.form.is_hollow()) {
        return read_array(given.py(), &array);
    }
    lists::for_each(&given, name, "bad_cell", |index, step| {
        let (field, ends) = (Field::entry(name, index), plain(&step)?);
        if !lists::is_sequence(&ends) && Held::of(&ends, name).is_none() {
            return Err(wrong_kind(field, STEP, &step));
        }
        if lists::len(&ends, field)? != 2 || cells::Nesting::of(&ends)?.is_one_cell() {
            return Err(grid_error(
                "bad_cell",
                format!("{field} is {}; it must be {STEP}", shown(&step)),
            ));
        }
        let end = |at| cells::point(&ends.get_item(at)?, field);
        steps.push([end(0)?, end(1)?]);
        Ok(())
    })?;
    Ok(steps)
}

fn read_array(py: Python<'_>, array: &Held<'_>) -> PyResult<List<PointPair>> {
    let (form, name) = (array.form, array.name);
    cells::check_numbers(form, name)?;
    if form.ndim != 3 || form.shape[1..] != [2, 2] {
        return Err(grid_error(
            "bad_cell",
            format!("{name} has shape {}; it must be (n, 2, 2)", form.shown()),
        ));
    }
    let (len, stack) = (lists::check_len(form.shape[0], name)?, array.lend()?);
    // All the first ends are one `(n, 2)` array, and so are all the second ones.
    let ends = |end: isize| {
        let Matrix {
            origin, strides, ..
        } = stack.first;
        let matrix = Matrix {
            origin: origin.wrapping_add_signed(end * strides.0),
            shape: (len, 2),
            strides: (stack.stride, strides.1),
            ..stack.first
        };
        Places::Matrix(matrix).points(None, name)
    };
    let read = || {
        engine::Result::<_>::Ok(
            ends(0)?
                .iter()
                .zip(ends(1)?.iter())
                .map(PointPair::from)
                .collect(),
        )
    };
    Ok(gil::run(py, len, read)??)
}

fn steps_array<'py>(py: Python<'py>, steps: &[PointPair]) -> PyResult<Any<'py>> {
    output::array(py, [steps.len(), 2, 2], |out| {
        out.copy_from_slice(steps.as_flattened().as_flattened());
        Ok(())
    })
}

impl Moves {
    fn listed_steps(&self) -> Option<Vec<Step>> {
        let steps = self.0.steps()?.steps();
        Some(steps.iter().cloned().map(Step).collect())
    }

    /// The keyword `steps` for a `repr`, which lists only the first few.
    fn shown_steps(&self, py: Python<'_>) -> PyResult<Option<String>> {
        const MOST: usize = 12;
        let Some(steps) = self.listed_steps() else {
            return Ok(None);
        };
        let first = steps.iter().take(MOST).map(|step| step.__repr__(py));
        let mut shown = first.collect::<PyResult<Vec<_>>>()?;
        shown.extend((steps.len() > MOST).then(|| format!("<{} more>", steps.len() - MOST)));
        Ok(Some(format!("steps=[{}]", shown.join(", "))))
    }
}

#[pymethods]
impl Moves {
    #[new]
    #[pyo3(
        signature = (*, connectivity=4, open_sides=0, wrap=None, links=None, cuts=None, jump=None, steps=None, reached_in=None),
        text_signature = "(*, connectivity=4, open_sides=0, wrap=None, links=(), cuts=(), jump=None, steps=None, reached_in=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "each is a Python argument")]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = options::connectivity)] connectivity: i64,
        #[pyo3(from_py_with = options::open_sides)] open_sides: i64,
        wrap: Option<&Any<'_>>,
        links: Option<&Any<'_>>,
        cuts: Option<&Any<'_>>,
        jump: Option<&Any<'_>>,
        steps: Option<&Any<'_>>,
        reached_in: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        gil::guard(|| {
            let connectivity = match connectivity {
                8 => Connectivity::Eight,
                _ => Connectivity::Four,
            };
            let wrap = wrap.map(read_wrap).transpose()?.unwrap_or_default();
            let mut bare = engine::Moves::new(connectivity, open_sides as u8, wrap);
            if let Some(jump) = jump {
                let wrong = |_| wrong_kind("jump", "a gridaudit.Jump", jump);
                bare = bare.with_jump(jump.cast_exact::<Jump>().map_err(wrong)?.get().0.clone())?;
            }
            if let Some(rules) = read_rules(steps, reached_in)? {
                bare = bare.with_steps(rules)?;
            }
            let (links, cuts) = (read_steps(links, "links")?, read_steps(cuts, "cuts")?);
            gil::run(py, 64 * (links.len() + cuts.len()), || {
                Self(bare.with_links(links).with_cuts(cuts))
            })
        })
    }

    #[doc = docstring!(Moves.connectivity)]
    #[getter]
    fn connectivity(&self) -> usize {
        match self.0.connectivity() {
            Connectivity::Four => 4,
            Connectivity::Eight => 8,
        }
    }

    #[doc = docstring!(Moves.open_sides)]
    #[getter]
    fn open_sides(&self) -> u8 {
        self.0.open_sides()
    }

    #[doc = docstring!(Moves.wrap)]
    #[getter]
    fn wrap(&self) -> Option<&'static str> {
        let Wrap {
            horizontal,
            vertical,
        } = self.0.wrap();
        Some(
            WRAPS
                .into_iter()
                .find(|wrap| (wrap.1, wrap.2) == (horizontal, vertical))?
                .0,
        )
    }

    #[doc = docstring!(Moves.links)]
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        steps_array(py, self.0.links())
    }

    #[doc = docstring!(Moves.cuts)]
    #[getter]
    fn cuts<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        steps_array(py, self.0.cuts())
    }

    #[doc = docstring!(Moves.jump)]
    #[getter]
    fn jump(&self) -> PyResult<Option<Jump>> {
        gil::guard(|| Ok(self.0.jump().cloned().map(Jump)))
    }

    #[doc = docstring!(Moves.steps)]
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.listed_steps()
            .map(|steps| PyTuple::new(py, steps))
            .transpose()
    }

    #[doc = docstring!(Moves.reached_in)]
    #[getter]
    fn reached_in<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let modes = self.0.steps().and_then(engine::StepRules::reached_in);
        modes.map(|modes| PyTuple::new(py, modes)).transpose()
    }

    #[doc = docstring!(Moves.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let dict = to_dict(this, FIELDS)?;
        if let Some(jump) = this.get().jump()? {
            dict.set_item("jump", jump.to_dict(this.py())?)?;
        }
        if let Some(steps) = this.get().listed_steps() {
            let dicts: PyResult<Vec<_>> =
                steps.iter().map(|step| step.to_dict(this.py())).collect();
            dict.set_item("steps", dicts?)?;
            dict.update(to_dict(this, &["reached_in"])?.as_mapping())?;
        }
        Ok(dict)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let jump = self.jump()?.map(|jump| jump.__repr__(py)).transpose()?;
        let steps = |name, steps: &[PointPair]| {
            let cell = |[row, col]: Point| (row, col);
            match steps.len() {
                0 => None,
                1..=4 => Some(format!(
                    "{name}={:?}",
                    Vec::from_iter(steps.iter().map(|step| (cell(step[0]), cell(step[1]))))
                )),
                len => Some(format!("{name}=<{len} steps>")),
            }
        };
        let given = [
            (self.connectivity() == 8).then(|| "connectivity=8".into()),
            (self.open_sides() > 0).then(|| format!("open_sides={}", self.open_sides())),
            self.wrap().map(|wrap| format!("wrap='{wrap}'")),
            steps("links", self.0.links()),
            steps("cuts", self.0.cuts()),
            jump.map(|jump| format!("jump={jump}")),
            self.shown_steps(py)?,
            self.reached_in(py)?
                .map(|modes| format!("reached_in={modes}")),
        ];
        let given = Vec::from_iter(given.into_iter().flatten());
        Ok(format!("Moves({})", given.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (links, cuts) = (self.0.links(), self.0.cuts());
        let (links, cuts) = (
            pickles::points(py, links.as_flattened())?,
            pickles::points(py, cuts.as_flattened())?,
        );
        let walking = (
            self.connectivity(),
            self.open_sides(),
            self.wrap(),
            links,
            cuts,
        );
        if let Some(steps) = self.steps(py)? {
            return pickles::reduce::<Self>(py, 3, (walking, steps, self.reached_in(py)?));
        }
        match self.jump()? {
            None => pickles::reduce::<Self>(py, 2, walking),
            Some(jump) => pickles::reduce::<Self>(py, 3, (walking, jump)),
        }
    }
}

impl Stored for Moves {
    const VERSIONS: RangeInclusive<i64> = 2..=3;

    /// Format 3 is the state of format 2, and then a jump, or else the steps and `reached_in`.
    fn restore(version: i64, state: &Any<'_>) -> Option<Self> {
        if let (3, Ok([walking, steps, modes])) = (version, state.extract::<[Any<'_>; 3]>()) {
            let rules = read_rules(Some(&steps), Some(&modes).filter(|modes| !modes.is_none()));
            return Self::restore(2, &walking)?
                .0
                .with_steps(rules.ok()??)
                .ok()
                .map(Self);
        }
        if version == 3 {
            let (walking, jump): (Any<'_>, Bound<'_, Jump>) = state.extract().ok()?;
            let moves = Self::restore(2, &walking)?.0;
            return moves.with_jump(jump.get().0.clone()).ok().map(Self);
        }
        let [connectivity, open_sides, wrap, links, cuts]: [Any<'_>; 5] = state.extract().ok()?;
        let steps = |stored| match pickles::read_points(stored)?.as_chunks() {
            (steps, []) => Some(List::from(steps)),
            _ => None,
        };
        let (connectivity, open_sides) = (
            options::connectivity(&connectivity).ok()?,
            options::open_sides(&open_sides).ok()?,
        );
        let plain = Self::new(
            state.py(),
            connectivity,
            open_sides,
            Some(&wrap).filter(|wrap| !wrap.is_none()),
            None,
            None,
            None,
            None,
            None,
        )
        .ok()?;
        Some(Self(
            plain.0.with_links(steps(&links)?).with_cuts(steps(&cuts)?),
        ))
    }
}

/// The neighbours of `cells` as an `(n, connectivity, 2)` array, with -1 past an edge.
#[pyfunction]
#[pyo3(name = "_neighbours")]
pub fn neighbours<'py>(
    shape: (usize, usize),
    cells: &Any<'py>,
    moves: &Moves,
) -> PyResult<Any<'py>> {
    let (py, count) = (cells.py(), moves.connectivity());
    let points = gil::guard(|| cells::points(cells, "cells"))?;
    output::array(py, [points.len(), count, 2], |out: &mut [i64]| {
        for (index, out) in out.as_chunks_mut().0.chunks_mut(count).enumerate() {
            let near = moves
                .0
                .neighbours(shape, points[index], Field::entry("cells", index))?;
            out.copy_from_slice(&near.map(|cell| cell.map_or([-1, -1], Point::from))[..count]);
        }
        Ok(())
    })
}
