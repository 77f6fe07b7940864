//! `gridaudit._native.tasks`, which `gridaudit.tasks` wraps.

mod arguments;
mod score;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyRange, PyString};

use super::errors::{grid_error, shown};
use super::gil;
use crate::tasks::{
    self, BoxScale, DEFAULT_LEVEL, GENERATOR_VERSION, Parameters, PixelBox, Ranges, Task, TaskError,
};
use arguments::{bad_parameter, flag, integer, text};

/// More values than any parameter has, so a longer range is refused without being read whole.
const LONGEST_RANGE: usize = 256;

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let registry = PyDict::new(module.py());
    for task in Task::ALL {
        registry.set_item(task.name(), describe(module.py(), task)?)?;
    }
    module.add("REGISTRY", registry)?;
    module.add("GENERATOR_VERSION", GENERATOR_VERSION)?;
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(encode_png, module)?)?;
    score::fill(module)
}

/// The fields of a `Task` of `gridaudit.tasks._registry`.
fn describe(py: Python<'_>, task: Task) -> PyResult<Bound<'_, PyDict>> {
    let range = |values: &std::ops::RangeInclusive<usize>| {
        PyRange::new(py, *values.start() as isize, *values.end() as isize + 1)
    };
    let (meanings, allowed) = (PyDict::new(py), PyDict::new(py));
    for parameter in task.parameters() {
        let by_level: PyResult<Vec<_>> = parameter.by_level.iter().map(range).collect();
        meanings.set_item(parameter.name, parameter.meaning)?;
        allowed.set_item(parameter.name, by_level?)?;
    }
    let fields = PyDict::new(py);
    fields.set_item("id", task.id())?;
    fields.set_item("levels", range(&task.levels())?)?;
    fields.set_item("default_level", DEFAULT_LEVEL)?;
    fields.set_item("meanings", meanings)?;
    fields.set_item("allowed", allowed)?;
    Ok(fields)
}

impl From<TaskError> for PyErr {
    fn from(error: TaskError) -> Self {
        grid_error(error.code(), error.to_string())
    }
}

/// The task's short name, the answer, the PNG, the boxes, the prompts and the trace.
type Generated = (
    &'static str,
    usize,
    Vec<u8>,
    Vec<PixelBox>,
    [String; 2],
    String,
);

/// `options` holds the keywords of `gridaudit.tasks.generate`.
#[pyfunction]
fn generate(
    task: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    index: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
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
    let option = |name| options.as_any().get_item(name);
    let fixed = |name| {
        let value = option(name)?;
        let given = (!value.is_none()).then(|| integer(name, &value, "within the task's range"));
        given.transpose()
    };
    let fixed_or_range = |name| match option(name)?.cast::<PyRange>() {
        Ok(range) => Ok((None, read_range(name, range)?)),
        Err(_) => fixed(name).map(|value| (value, Vec::new())),
    };
    let ((answer, answers), (level, levels)) =
        (fixed_or_range("answer")?, fixed_or_range("level")?);
    let ranges = Ranges {
        answer: answers,
        level: levels,
    };
    let parameters = Parameters {
        answer,
        total_chest_count: fixed("total_chest_count")?,
        rows: fixed("rows")?,
        cols: fixed("cols")?,
        box_scale: read_box_scale(&option("box_scale")?)?,
        level,
        twin: flag("twin", &option("twin")?)?,
        image_multiple: fixed("image_multiple")?,
        min_pixels: fixed("min_pixels")?,
        max_pixels: fixed("max_pixels")?,
        version: fixed("version")?,
    };
    let made =
        gil::guard(|| Ok(py.detach(|| task.generate_among(seed, index, &parameters, &ranges))?))?;
    Ok((
        task.name(),
        made.answer,
        made.png,
        made.annotation,
        made.prompts,
        made.trace,
    ))
}

/// The values in rising order, so that ranges of the same values draw alike.
fn read_range(name: &str, range: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    let mut values: Vec<i64> = Vec::new();
    for value in range.try_iter()?.take(LONGEST_RANGE) {
        values.push(integer(name, &value?, "within the task's range")?);
    }
    if values.is_empty() {
        return Err(bad_parameter(name, "a range with a value in it", range));
    }
    values.sort_unstable();
    Ok(values)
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
    let png = gil::run(py, pixels.len(), || {
        tasks::encode_png(pixels, width, height, palette)
    })??;
    PyBytes::new_with(py, png.len(), |bytes| {
        bytes.copy_from_slice(&png);
        Ok(())
    })
}
