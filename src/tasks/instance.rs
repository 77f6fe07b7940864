//! The steps that every task shares: retrying a scene, and packing it with its picture and trace.

use serde::Serialize;

use super::picture::{Canvas, Frame, KeyColors, PixelBox};
use super::random::{Purpose, Random, Streams};
use super::{BoxScale, GENERATOR_VERSION, Parameters, Task, TaskError};
use crate::engine::{Cell, Grid};

/// The hardest request, an 8 on a 6 × 6 board, succeeds about once in 6 tries.
const MAX_ATTEMPTS: u32 = 2000;

/// One question with its picture. The words of the prompt are the caller's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The count that the engine measured.
    pub answer: usize,
    /// One box for each thing counted, in row-major order and in the requested unit.
    pub annotation: Vec<PixelBox>,
    /// The picture.
    pub png: Vec<u8>,
    /// The picture's width and height.
    pub image_size: [usize; 2],
    /// A JSON object that records the scene and how it was drawn.
    pub trace: String,
    /// Random bits for choosing a phrasing, independent of everything else.
    pub prompt_draw: u64,
}

/// All that an instance depends on, besides the generator version.
pub(super) struct Request {
    pub task: Task,
    pub seed: u64,
    pub index: u64,
    pub parameters: Parameters,
}

/// A finished scene and its picture. `details` holds the task's own trace fields.
pub(super) struct Drawn<Details> {
    pub attempts: u32,
    pub grid: Vec<String>,
    pub start: Cell,
    pub answer: usize,
    pub witnesses: Vec<PixelBox>,
    pub frame: Frame,
    pub canvas: Canvas,
    pub key_colors: KeyColors,
    pub details: Details,
}

#[derive(Serialize)]
struct Trace<'a, Details> {
    task: &'static str,
    domain: &'static str,
    scene_id: &'static str,
    query_id: &'static str,
    generator_version: u32,
    seed: u64,
    index: u64,
    parameters: Parameters,
    attempts: u32,
    grid: &'a [String],
    start: [usize; 2],
    answer: usize,
    box_scale: BoxScale,
    annotation: &'a [PixelBox],
    annotation_px: &'a [PixelBox],
    #[serde(flatten)]
    frame: Frame,
    key_colors: &'a KeyColors,
    #[serde(flatten)]
    details: &'a Details,
}

impl Request {
    pub fn streams(&self) -> Streams {
        Streams::new(self.task.name(), self.seed, self.index)
    }

    /// The first scene that `build` accepts, and how many tries that took.
    pub fn first_valid<Scene>(
        &self,
        mut build: impl FnMut(&mut Random) -> Option<Scene>,
    ) -> Result<(Scene, u32), TaskError> {
        let streams = self.streams();
        (1..=MAX_ATTEMPTS)
            .find_map(|tries| Some((build(&mut streams.attempt(Purpose::Scene, tries))?, tries)))
            .ok_or_else(|| {
                TaskError::NoScene(format!(
                    "no {} scene met every constraint in {MAX_ATTEMPTS} tries (seed {}, index {})",
                    self.task.name(),
                    self.seed,
                    self.index
                ))
            })
    }

    pub fn finish(&self, drawn: Drawn<impl Serialize>) -> Instance {
        let box_scale = self.parameters.box_scale;
        let rescale = |&pixels| match box_scale {
            BoxScale::Pixels => pixels,
            BoxScale::Thousandths => drawn.frame.thousandths(pixels),
        };
        let annotation: Vec<PixelBox> = drawn.witnesses.iter().map(rescale).collect();
        let contract = self.task.contract();
        let trace = Trace {
            task: contract.id,
            domain: contract.domain,
            scene_id: contract.scene_id,
            query_id: "single",
            generator_version: GENERATOR_VERSION,
            seed: self.seed,
            index: self.index,
            parameters: self.parameters,
            attempts: drawn.attempts,
            grid: &drawn.grid,
            start: pair(drawn.start),
            answer: drawn.answer,
            box_scale,
            annotation: &annotation,
            annotation_px: &drawn.witnesses,
            frame: drawn.frame,
            key_colors: &drawn.key_colors,
            details: &drawn.details,
        };
        Instance {
            answer: drawn.answer,
            trace: serde_json::to_string(&trace).expect("a trace has only string keys"),
            annotation,
            png: drawn.canvas.png(),
            image_size: drawn.frame.image_size,
            prompt_draw: self.streams().get(Purpose::Prompt).next(),
        }
    }
}

/// A cell as a trace has it.
pub(super) fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// A trace's `grid`: `#` wall, `.` open, `O` boulder.
pub(super) fn grid_text(floor: &Grid, boulders: &[Cell]) -> Vec<String> {
    let symbol = |row, col| {
        if floor.is_open(Cell::new(row, col)) {
            '.'
        } else {
            '#'
        }
    };
    let line = |row| (0..floor.cols()).map(|col| symbol(row, col)).collect();
    let mut lines: Vec<String> = (0..floor.rows()).map(line).collect();
    for boulder in boulders {
        lines[boulder.row].replace_range(boulder.col..=boulder.col, "O");
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_that_never_passes_is_an_error_after_bounded_tries() {
        let parameters = Parameters::default();
        let request = Request {
            task: Task::ReachableRegionSize,
            seed: 1,
            index: 2,
            parameters,
        };
        let mut tries = 0;
        let outcome = request.first_valid(|_| {
            tries += 1;
            None::<()>
        });
        assert_eq!(outcome.unwrap_err().code(), "no_scene");
        assert_eq!(tries, MAX_ATTEMPTS);
    }
}
