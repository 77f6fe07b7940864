//! `gridaudit.tasks.score` and its result.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyIterator, PyString};

use super::arguments::{integer, text};
use crate::python::errors::{shown, wrong_kind};
use crate::python::gil;
use crate::python::pickles::{self, Stored};
use crate::tasks::{self, Formula, MAX_TRUE_BOXES, Mode, Parse, Scorer, TaskError};

const FIELDS: [&str; 4] = ["overall", "answer_reward", "annotation_reward", "format"];

/// The version of the format, and the values in the order of `FIELDS`.
type Pickled = (i64, [f64; 4]);

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    pickles::add_class::<Score>(module)?;
    module.add_function(wrap_pyfunction!(has_answer, module)?)?;
    module.add_function(wrap_pyfunction!(score, module)?)
}

#[doc = docstring!(tasks.Score)]
#[pyclass(frozen, eq, hash, module = "gridaudit.tasks")]
#[derive(PartialEq)]
struct Score(tasks::Score);

impl Score {
    fn values(&self) -> [f64; 4] {
        [
            self.0.overall,
            self.0.answer_reward,
            self.0.annotation_reward,
            self.0.format,
        ]
    }
}

impl Stored for Score {
    const VERSIONS: RangeInclusive<i64> = 1..=1;

    fn restore(_: i64, state: &Bound<'_, PyAny>) -> Option<Self> {
        let [overall, answer_reward, annotation_reward, format] = state.extract().ok()?;
        Some(Self(tasks::Score {
            overall,
            answer_reward,
            annotation_reward,
            format,
        }))
    }
}

impl Hash for Score {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding 0 turns -0 into 0, which it equals.
        self.values()
            .map(|value| (value + 0.0).to_bits())
            .hash(state);
    }
}

#[pymethods]
impl Score {
    #[doc = docstring!(tasks.Score.overall)]
    #[getter]
    fn overall(&self) -> f64 {
        self.0.overall
    }

    #[doc = docstring!(tasks.Score.answer_reward)]
    #[getter]
    fn answer_reward(&self) -> f64 {
        self.0.answer_reward
    }

    #[doc = docstring!(tasks.Score.annotation_reward)]
    #[getter]
    fn annotation_reward(&self) -> f64 {
        self.0.annotation_reward
    }

    #[doc = docstring!(tasks.Score.format)]
    #[getter]
    fn format(&self) -> f64 {
        self.0.format
    }

    #[doc = docstring!(tasks.Score.to_dict)]
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        FIELDS.into_iter().zip(self.values()).into_py_dict(py)
    }

    fn __repr__(&self) -> String {
        let fields = FIELDS.into_iter().zip(self.values());
        let fields: Vec<_> = fields
            .map(|(name, value)| format!("{name}={value:?}"))
            .collect();
        format!("Score({})", fields.join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (1, self.values()),
        ))
    }

    /// The name under which a stored `Score` finds the shared scheme.
    #[staticmethod]
    fn _restore<'py>(version: i64, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        pickles::restore(version, "Score", state)
    }
}

#[doc = docstring!(tasks.score)]
#[pyfunction]
#[pyo3(signature = (
    response, answer, annotation, *, mode="answer_and_annotation", formula="gated", format_weight=0.0,
    parse="lenient"
))]
fn score(
    response: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    annotation: &Bound<'_, PyAny>,
    mode: &str,
    formula: &str,
    format_weight: f64,
    parse: &str,
) -> PyResult<Score> {
    let mode = match mode {
        "answer_and_annotation" => Mode::AnswerAndAnnotation,
        "answer_only" => Mode::AnswerOnly,
        _ => {
            return Err(unknown(
                "mode",
                "'answer_and_annotation' or 'answer_only'",
                mode,
            ));
        }
    };
    let formula = match formula {
        "gated" => Formula::Gated,
        "additive" => Formula::Additive,
        _ => return Err(unknown("formula", "'gated' or 'additive'", formula)),
    };
    let answer = integer("answer", answer, "a count from 0 to 2**32 - 1")?;
    let scorer = Scorer::new(
        answer,
        &true_boxes(annotation)?,
        mode,
        formula,
        format_weight,
    )?
    .parsing(read_parse(parse)?);
    read_reply(response, |reply| Score(scorer.score(reply)))
}

/// Whether any number can be read from the reply as its answer, right or wrong.
#[pyfunction]
#[pyo3(signature = (response, parse="lenient"))]
fn has_answer(response: &Bound<'_, PyAny>, parse: &str) -> PyResult<bool> {
    let parse = read_parse(parse)?;
    read_reply(response, |reply| parse.answer_in(reply).is_some())
}

/// Lone surrogates become question marks.
fn read_reply<T>(response: &Bound<'_, PyAny>, read: impl FnOnce(&str) -> T) -> PyResult<T> {
    let response = text("response", response)?;
    if let Ok(reply) = response.to_str() {
        return gil::guard(|| Ok(read(reply)));
    }
    let encoded = response
        .py()
        .get_type::<PyString>()
        .call_method1("encode", (response, "utf-8", "replace"))?;
    let reply = String::from_utf8_lossy(encoded.cast::<PyBytes>()?.as_bytes());
    gil::guard(|| Ok(read(&reply)))
}

fn read_parse(parse: &str) -> PyResult<Parse> {
    match parse {
        "strict" => Ok(Parse::Strict),
        "lenient" => Ok(Parse::Lenient),
        _ => Err(unknown("parse", "'strict' or 'lenient'", parse)),
    }
}

#[cold]
fn unknown(name: &str, allowed: &str, value: &str) -> PyErr {
    TaskError::Parameter(format!("{name} must be {allowed}, not '{value:.60}'")).into()
}

fn true_boxes(annotation: &Bound<'_, PyAny>) -> PyResult<Vec<[f64; 4]>> {
    let items = items_of(annotation)
        .ok_or_else(|| wrong_kind("annotation", "a list of boxes", annotation))?;
    let mut boxes = Vec::new();
    // One past the limit is enough for the scorer to refuse them.
    for (at, item) in items.take(MAX_TRUE_BOXES + 1).enumerate() {
        let item = item?;
        boxes.push(corners(&item).ok_or_else(|| {
            TaskError::Truth(format!(
                "annotation[{at}] is {}, not [x0, y0, x1, y1]",
                shown(&item)
            ))
        })?);
    }
    Ok(boxes)
}

fn corners(item: &Bound<'_, PyAny>) -> Option<[f64; 4]> {
    let mut edges = items_of(item)?;
    let mut corners = [0.0; 4];
    for corner in &mut corners {
        *corner = edges.next()?.ok()?.extract().ok()?;
    }
    edges.next().is_none().then_some(corners)
}

/// The items of anything that iterates, except the kinds that would be misread.
fn items_of<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyIterator>> {
    let misread = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>();
    if misread { None } else { value.try_iter().ok() }
}
