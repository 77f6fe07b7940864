//! `gridaudit._native.tasks`, which `gridaudit.tasks` completes with prompts.

mod score;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyString};

use super::errors::grid_error;
use crate::tasks::{self, BoxScale, GENERATOR_VERSION, Parameters, PixelBox, Task, TaskError};

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let ids = PyDict::new(module.py());
    for task in Task::ALL {
        ids.set_item(task.name(), task.id())?;
    }
    module.add("TASK_IDS", ids)?;
    module.add("GENERATOR_VERSION", GENERATOR_VERSION)?;
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(encode_png, module)?)?;
    score::fill(module)
}

impl From<TaskError> for PyErr {
    fn from(error: TaskError) -> Self {
        grid_error(error.code(), error.to_string())
    }
}

/// The task's short name, the answer, the boxes, the PNG, its size, the trace and the prompt draw.
type Generated = (
    &'static str,
    usize,
    Vec<PixelBox>,
    Vec<u8>,
    [usize; 2],
    String,
    u64,
);

#[pyfunction]
#[pyo3(signature = (task, seed, index, *, answer, total_chest_count, rows, cols, box_scale))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn generate(
    task: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    index: &Bound<'_, PyAny>,
    answer: Option<&Bound<'_, PyAny>>,
    total_chest_count: Option<&Bound<'_, PyAny>>,
    rows: Option<&Bound<'_, PyAny>>,
    cols: Option<&Bound<'_, PyAny>>,
    box_scale: &Bound<'_, PyAny>,
) -> PyResult<Generated> {
    let py = task.py();
    let name = text("task", task)?.to_string_lossy();
    let Some(task) = Task::named(&name) else {
        let known = Task::ALL.map(Task::name).join(" or ");
        return Err(grid_error(
            "unknown_task",
            format!("task must be {known}, not {}", shown(task)),
        ));
    };
    let seed = integer("seed", seed, "from 0 to 2**64 - 1")?;
    let index = integer("index", index, "from 0 to 2**64 - 1")?;
    let optional = |name, value: Option<&Bound<'_, PyAny>>| {
        value
            .map(|value| integer(name, value, "within the task's range"))
            .transpose()
    };
    let parameters = Parameters {
        answer: optional("answer", answer)?,
        total_chest_count: optional("total_chest_count", total_chest_count)?,
        rows: optional("rows", rows)?,
        cols: optional("cols", cols)?,
        box_scale: read_box_scale(box_scale)?,
    };
    let made = py.detach(|| task.generate(seed, index, &parameters))?;
    let tasks::Instance {
        answer,
        annotation,
        png,
        image_size,
        trace,
        prompt_draw,
    } = made;
    Ok((
        task.name(),
        answer,
        annotation,
        png,
        image_size,
        trace,
        prompt_draw,
    ))
}

fn read_box_scale(value: &Bound<'_, PyAny>) -> PyResult<BoxScale> {
    if value.cast::<PyString>().is_ok_and(|text| text == "pixels") {
        Ok(BoxScale::Pixels)
    } else if value.extract::<i64>().is_ok_and(|scale| scale == 1000) {
        Ok(BoxScale::Thousandths)
    } else {
        Err(bad_parameter("box_scale", "'pixels' or 1000", value))
    }
}

/// A PNG of rows of palette indices. `palette` holds red, green and blue bytes for each colour.
#[pyfunction]
fn encode_png<'py>(
    py: Python<'py>,
    pixels: &[u8],
    width: &Bound<'py, PyAny>,
    height: &Bound<'py, PyAny>,
    palette: &[u8],
) -> PyResult<Bound<'py, PyBytes>> {
    let width = integer("width", width, "a picture's width")?;
    let height = integer("height", height, "a picture's height")?;
    let png = py.detach(|| tasks::encode_png(pixels, width, height, palette))?;
    Ok(PyBytes::new(py, &png))
}

/// Any integer but a bool. `range` says in words what fits in `T`.
fn integer<T: TryFrom<i128>>(name: &str, value: &Bound<'_, PyAny>, range: &str) -> PyResult<T> {
    let fitted = match value.extract::<i128>() {
        Ok(wide) if !value.is_instance_of::<PyBool>() => T::try_from(wide).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        _ => return Err(wrong_kind(name, "an integer", value)),
    };
    fitted.ok_or_else(|| bad_parameter(name, range, value))
}

fn text<'a, 'py>(name: &str, value: &'a Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, PyString>> {
    value
        .cast()
        .map_err(|_| wrong_kind(name, "a string", value))
}

#[cold]
fn bad_parameter(name: &str, allowed: &str, value: &Bound<'_, PyAny>) -> PyErr {
    TaskError::Parameter(format!("{name} must be {allowed}, not {}", shown(value))).into()
}

#[cold]
fn wrong_kind(name: &str, kind: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let actual = value
        .get_type()
        .name()
        .map_or_else(|_| "that".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {kind}, not {actual}"))
}

/// The value's `repr`, cut short. Python refuses to print integers of thousands of digits.
fn shown(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 60;
    let Ok(repr) = value.repr() else {
        return "a value too large to print".into();
    };
    let repr = repr.to_string_lossy();
    match repr.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &repr[..end]),
        None => repr.into_owned(),
    }
}
