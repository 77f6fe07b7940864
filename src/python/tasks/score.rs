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

/// The rewards for one reply, each from 0 to 1, as `score` returns them.
///
/// Attributes:
///     overall: The reward to train on.
///     answer_reward: 1 for the right count, otherwise 0.
///     annotation_reward: How well the boxes fit, whether or not the count is right.
///     format: 1 when the reply ends in exactly the JSON object that was asked for, otherwise 0.
///
/// Examples:
///     >>> from gridaudit import tasks
///     >>> score = tasks.score('{"answer": 1}', 1, [[0, 0, 10, 10]])
///     >>> score.overall, score.answer_reward, score.annotation_reward
///     (0.5, 1.0, 0.0)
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
    /// The formula's value, blended with `format` by `format_weight`.
    #[getter]
    fn overall(&self) -> f64 {
        self.0.overall
    }

    /// 1 for the right number, otherwise 0.
    #[getter]
    fn answer_reward(&self) -> f64 {
        self.0.answer_reward
    }

    /// The summed IoU of the best matching of boxes, over the larger count.
    #[getter]
    fn annotation_reward(&self) -> f64 {
        self.0.annotation_reward
    }

    /// 1 when an object with exactly the mode's keys ends the reply, otherwise 0.
    #[getter]
    fn format(&self) -> f64 {
        self.0.format
    }

    /// Name the four rewards, for a log.
    ///
    /// Returns:
    ///     A dict that is ready for JSON.
    ///
    /// Examples:
    ///     >>> from gridaudit import tasks
    ///     >>> tasks.score("1", 1, [], mode="answer_only").to_dict()
    ///     {'overall': 1.0, 'answer_reward': 1.0, 'annotation_reward': 0.0, 'format': 0.0}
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

/// Score a model's reply against an instance's `answer` and `annotation`.
///
/// Args:
///     response: The model's whole reply. Any text gets a score.
///     answer: The true count.
///     annotation: The true boxes, each `[x0, y0, x1, y1]`.
///     mode: What the prompt asked for: "answer_and_annotation" or "answer_only".
///     formula: How the count and the boxes combine: "gated" is answer × (1 + boxes) / 2, and
///         "additive" is (answer + boxes) / 2.
///     format_weight: The share of `overall`, from 0 to 1, that goes to the reply's format.
///     parse: "lenient" reads the answer that ends the reply, so a reply that was cut off earns 0.
///         "strict" follows Trace's exact rules, which also reward a guess in the reasoning.
///
/// Returns:
///     A `Score`. Train on its `overall`.
///
/// Raises:
///     GridError: An option is unknown or out of range, or a true box is malformed.
///     TypeError: An argument is of the wrong kind.
///
/// Examples:
///     >>> from gridaudit import tasks
///     >>> tasks.score('{"answer": 1, "annotation": [[0, 0, 10, 5]]}', 1, [[0, 0, 10, 10]])
///     Score(overall=0.75, answer_reward=1.0, annotation_reward=0.5, format=1.0)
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
