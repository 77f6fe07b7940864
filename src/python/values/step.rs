//! `Step`, and the keywords of `Moves` that take steps.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyString, PyTuple};

use crate::engine::{self, Field, Offset, Pattern, StepRules};
use crate::python::errors::{grid_error, reworded, shown, wrong_kind};
use crate::python::input::cells::{self, Nesting};
use crate::python::input::classes::{Step, Tile};
use crate::python::input::{Any, grid, options, scalar};
use crate::python::pickles::{self, Bits, Stored};
use crate::python::{gil, output};

/// The limits on all the steps of one `Moves`.
const MOST_STEPS: usize = 4096;
const MOST_CONDITIONS: usize = 16384;
const MOST_PATTERNS: usize = 256;
const MODES: usize = 256;

type Conditions = Vec<(Offset, Pattern)>;

fn too_many(name: &str, what: &str, most: usize) -> PyErr {
    grid_error(
        "too_large",
        format!("{name} has over {most} {what}, which is the limit"),
    )
}

/// The entries of an iterable, of which there may be `most`. An endless one is not read on.
fn entries<'py>(
    given: &Any<'py>,
    name: &str,
    wanted: &str,
    most: usize,
) -> PyResult<Vec<Any<'py>>> {
    let is_text = given.is_instance_of::<PyString>();
    let entries = given.try_iter().ok().filter(|_| !is_text);
    let entries = entries.ok_or_else(|| wrong_kind(name, wanted, given))?;
    let entries: Vec<_> = entries.take(most + 1).collect::<PyResult<_>>()?;
    match entries.len() > most {
        true => Err(too_many(name, "entries", most)),
        false => Ok(entries),
    }
}

fn read_offset(given: &Any<'_>, name: &'static str) -> PyResult<Offset> {
    let [down, right] = cells::point(given, Field::named(name))?;
    if down.unsigned_abs().max(right.unsigned_abs()) > 127 {
        let message = format!("{name} is ({down}, {right}); each part must be from -127 to 127");
        return Err(grid_error("bad_option", message));
    }
    Ok([down as i8, right as i8])
}

fn read_mode(given: &Any<'_>, name: &str) -> PyResult<u8> {
    if scalar::is_bool(given) {
        return Err(wrong_kind(name, "an integer", given));
    }
    let is_mode = |mode| u8::try_from(mode).is_ok();
    options::integer(given, name, "from 0 to 255", is_mode).map(|mode| mode as u8)
}

fn read_modes(given: &Any<'_>) -> PyResult<[u8; 2]> {
    let wanted = "a pair (before, after)";
    let pair: [Any<'_>; 2] = (entries(given, "mode", wanted, MODES)?.try_into()).map_err(|_| {
        grid_error(
            "bad_option",
            format!("mode is {}; it must be {wanted}", shown(given)),
        )
    })?;
    Ok([
        read_mode(&pair[0], "mode[0]")?,
        read_mode(&pair[1], "mode[1]")?,
    ])
}

fn read_pattern(given: &Any<'_>, place: &str) -> PyResult<Pattern> {
    const WANTED: &str = "a Tile, a 2-D bool mask or 'open'";
    if let Some(tile) = cells::tile(given) {
        return Ok(Pattern::Tile(tile));
    }
    if let Ok(text) = given.cast::<PyString>() {
        if text == "open" {
            return Ok(Pattern::Open);
        }
        let text = shown(given);
        let message = format!("{place} is {text}; it must be {WANTED}, such as Tile({text})");
        return Err(grid_error("bad_option", message));
    }
    // `Moves.to_dict` writes a tile so.
    if let Ok(dict) = given.cast::<PyDict>()
        && let (Some(values), 1) = (dict.get_item("tile")?, dict.len())
    {
        let values = values.cast::<PyList>()?.to_tuple();
        return read_pattern(&given.py().get_type::<Tile>().call1(values)?, place);
    }
    if !matches!(
        Nesting::of(given)?,
        Nesting {
            bools: true,
            depth: 2,
            ..
        }
    ) {
        return Err(wrong_kind(place, WANTED, given));
    }
    let renamed = |error| reworded(given.py(), error, |text| text.replacen("grid", place, 1));
    let mask = grid::packed(given, None, None).map_err(renamed)?;
    Ok(Pattern::Mask(Arc::new(mask)))
}

/// A mapping from offsets to patterns, or a list of such pairs. They are sorted by offset.
fn read_conditions(given: Option<&Any<'_>>, name: &str) -> PyResult<Conditions> {
    const WANTED: &str = "a dict from offsets to tiles, masks or 'open'";
    let Some(given) = given else {
        return Ok(Vec::new());
    };
    let pairs = match given.cast::<PyMapping>() {
        Ok(mapping) => mapping.call_method0("items")?,
        Err(_) => given.clone(),
    };
    let read = |pair: &Any<'_>| {
        let pair: Result<[Any<'_>; 2], _> = pair.extract();
        let [offset, pattern] = pair.map_err(|_| wrong_kind(name, WANTED, given))?;
        let in_place = |error| reworded(given.py(), error, |text| format!("in {name}, {text}"));
        let offset @ [down, right] = read_offset(&offset, "an offset").map_err(in_place)?;
        Ok((
            offset,
            read_pattern(&pattern, &format!("{name}[{down}, {right}]"))?,
        ))
    };
    let pairs = entries(&pairs, name, WANTED, MOST_CONDITIONS)?;
    let mut conditions: Conditions = pairs.iter().map(read).collect::<PyResult<_>>()?;
    conditions.sort_by_key(|condition| condition.0);
    if let Some(same) = conditions.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let [down, right] = same[0].0;
        return Err(grid_error(
            "bad_option",
            format!("{name} has ({down}, {right}) twice"),
        ));
    }
    Ok(conditions)
}

/// `pattern` as a caller writes it.
fn written<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Any<'py>> {
    match pattern {
        Pattern::Open => "open".into_bound_py_any(py),
        Pattern::Tile(tile) => Tile(tile.clone()).into_bound_py_any(py),
        Pattern::Mask(mask) => output::mask(py, mask),
    }
}

/// `conditions` as a list of `[offset, pattern]`, with each pattern as `write` makes it.
fn pairs<'py>(
    py: Python<'py>,
    conditions: &Conditions,
    write: impl Fn(&Pattern) -> PyResult<Any<'py>>,
) -> PyResult<Vec<[Any<'py>; 2]>> {
    let pair = |(offset, pattern): &(Offset, Pattern)| {
        Ok([offset.into_bound_py_any(py)?, write(pattern)?])
    };
    conditions.iter().map(pair).collect()
}

fn as_dict<'py>(py: Python<'py>, conditions: &Conditions) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for ([down, right], pattern) in conditions {
        dict.set_item((down, right), written(py, pattern)?)?;
    }
    Ok(dict)
}

#[pymethods]
impl Step {
    #[new]
    #[pyo3(
        signature = (offset, *, when=None, unless=None, mode=None),
        text_signature = "(offset, *, when=None, unless=None, mode=(0, 0))"
    )]
    fn new(
        offset: &Any<'_>,
        when: Option<&Any<'_>>,
        unless: Option<&Any<'_>>,
        mode: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        gil::guard(|| {
            Ok(Self(engine::Step {
                offset: read_offset(offset, "offset")?,
                when: read_conditions(when, "when")?,
                unless: read_conditions(unless, "unless")?,
                mode: mode.map(read_modes).transpose()?.unwrap_or_default(),
            }))
        })
    }

    #[doc = docstring!(Step.offset)]
    #[getter]
    fn offset(&self) -> (i8, i8) {
        self.0.offset.into()
    }

    #[doc = docstring!(Step.when)]
    #[getter]
    fn when<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, &self.0.when)
    }

    #[doc = docstring!(Step.unless)]
    #[getter]
    fn unless<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, &self.0.unless)
    }

    #[doc = docstring!(Step.mode)]
    #[getter]
    fn mode(&self) -> (u8, u8) {
        self.0.mode.into()
    }

    #[doc = docstring!(Step.to_dict)]
    pub(super) fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let as_json = |pattern: &Pattern| {
            let value = written(py, pattern)?;
            match pattern {
                Pattern::Open => Ok(value),
                Pattern::Mask(_) => value.call_method0("tolist"),
                Pattern::Tile(_) => {
                    let (dict, values) = (PyDict::new(py), value.getattr("values")?);
                    dict.set_item("tile", values.cast::<PyTuple>()?.to_list())?;
                    Ok(dict.into_any())
                }
            }
        };
        let dict = PyDict::new(py);
        dict.set_item("offset", self.0.offset)?;
        dict.set_item("when", pairs(py, &self.0.when, as_json)?)?;
        dict.set_item("unless", pairs(py, &self.0.unless, as_json)?)?;
        dict.set_item("mode", self.0.mode.map(u32::from))?;
        Ok(dict)
    }

    pub(super) fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let entry = |([down, right], pattern): &(Offset, Pattern)| {
            let pattern = match pattern {
                Pattern::Mask(mask) => format!("<mask of shape {:?}>", mask.shape()),
                _ => written(py, pattern)?.repr()?.to_string(),
            };
            Ok(format!("({down}, {right}): {pattern}"))
        };
        let mut text = format!("Step({:?}", self.offset());
        for (name, conditions) in [("when", &self.0.when), ("unless", &self.0.unless)] {
            if !conditions.is_empty() {
                let entries: Vec<_> = conditions.iter().map(entry).collect::<PyResult<_>>()?;
                text += &format!(", {name}={{{}}}", entries.join(", "));
            }
        }
        if self.0.mode != [0, 0] {
            text += &format!(", mode={:?}", self.mode());
        }
        Ok(text + ")")
    }

    /// A mask is stored as bits, and any other pattern as it is written.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let store = |pattern: &Pattern| match pattern {
            Pattern::Mask(mask) => Bits::of(py, mask)?.into_bound_py_any(py),
            _ => written(py, pattern),
        };
        let (when, unless) = (
            pairs(py, &self.0.when, store)?,
            pairs(py, &self.0.unless, store)?,
        );
        pickles::reduce::<Self>(py, 3, (self.offset(), when, unless, self.mode()))
    }
}

impl Stored for Step {
    const VERSIONS: RangeInclusive<i64> = 3..=3;

    fn restore(_: i64, state: &Any<'_>) -> Option<Self> {
        let [offset, when, unless, mode]: [Any<'_>; 4] = state.extract().ok()?;
        let condition = |pair: &Any<'_>| {
            let [offset, pattern]: [Any<'_>; 2] = pair.extract().ok()?;
            let pattern = match pattern.extract::<Bits<'_>>() {
                Ok(bits) => Pattern::Mask(Arc::new(bits.grid()?)),
                Err(_) => read_pattern(&pattern, "").ok()?,
            };
            Some((read_offset(&offset, "").ok()?, pattern))
        };
        Some(Self(engine::Step {
            offset: read_offset(&offset, "").ok()?,
            when: pickles::list(&when, condition)?.into_vec(),
            unless: pickles::list(&unless, condition)?.into_vec(),
            mode: read_modes(&mode).ok()?,
        }))
    }
}

fn read_step(given: &Any<'_>, field: Field) -> PyResult<engine::Step> {
    let py = given.py();
    let step = match given.cast::<PyDict>() {
        Ok(keywords) => (py.get_type::<Step>().call((), Some(keywords)))
            .map_err(|error| reworded(py, error, |text| format!("{field}: {text}")))?,
        Err(_) => given.clone(),
    };
    let step = step
        .cast_exact::<Step>()
        .map_err(|_| wrong_kind(field, "a gridaudit.Step", given))?;
    Ok(step.get().0.clone())
}

/// The keywords `steps` and `reached_in` of `Moves`.
pub fn read_rules(
    steps: Option<&Any<'_>>,
    reached_in: Option<&Any<'_>>,
) -> PyResult<Option<StepRules>> {
    let bad_option = |message: &str| Err(grid_error("bad_option", message.into()));
    let Some(steps) = steps else {
        return match reached_in {
            Some(_) => bad_option("reached_in lists modes of steps, and there is no steps="),
            None => Ok(None),
        };
    };
    let (mut read, mut conditions) = (Vec::new(), 0);
    for (index, step) in entries(steps, "steps", "a list of Step", MOST_STEPS)?
        .iter()
        .enumerate()
    {
        let step = read_step(step, Field::entry("steps", index))?;
        conditions += step.when.len() + step.unless.len();
        if conditions > MOST_CONDITIONS {
            return Err(too_many("steps", "conditions in all", MOST_CONDITIONS));
        }
        read.push(step);
    }
    let mut modes = None;
    if let Some(given) = reached_in {
        let listed = entries(given, "reached_in", "a list of modes", MOST_STEPS)?;
        let mode = |(index, mode)| read_mode(mode, &format!("reached_in[{index}]"));
        let modes: &mut Vec<u8> = modes.insert(
            listed
                .iter()
                .enumerate()
                .map(mode)
                .collect::<PyResult<_>>()?,
        );
        modes.sort_unstable();
        modes.dedup();
        if modes.is_empty() {
            return bad_option(
                "reached_in is empty, so nothing could be reached; None means every mode",
            );
        }
    }
    let rules = StepRules::new(read, modes);
    if rules.patterns().len() > MOST_PATTERNS {
        return Err(too_many(
            "steps",
            "different tiles and masks",
            MOST_PATTERNS,
        ));
    }
    Ok(Some(rules))
}
