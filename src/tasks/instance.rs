//! The steps that every task shares: retrying a scene, and packing it with its picture and trace.

use std::sync::LazyLock;

use serde::Serialize;

use super::parameters::count;
use super::picture::{Canvas, Frame, KeyColors, PixelBox};
use super::prompt::{Bundle, Phrasing};
use super::random::{Purpose, Random, Streams};
use super::{BoxScale, DEFAULT_LEVEL, GENERATOR_VERSION, Parameters, TaskError};
use crate::engine::{Cell, Grid, Rules, Search};

/// Far more than the hardest requests need, which are the largest answers on the smallest boards.
const MAX_ATTEMPTS: u32 = 2000;

/// One question with its picture.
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
    /// The prompts that ask for the answer alone, and for the answer with its boxes.
    pub prompts: [String; 2],
}

/// The names and the words that a task's contract gives it.
pub(super) struct Contract {
    pub name: &'static str,
    pub id: &'static str,
    pub domain: &'static str,
    pub scene_id: &'static str,
    pub prompts: LazyLock<Bundle>,
}

/// All that an instance depends on.
pub(super) struct Request {
    pub contract: &'static Contract,
    pub level: usize,
    pub seed: u64,
    pub index: u64,
    pub parameters: Parameters,
}

/// A finished scene and its picture. `details` holds the task's own trace fields.
pub(super) struct Drawn<Details> {
    pub attempts: u32,
    /// Where one can walk.
    pub open: Grid,
    pub boulders: Vec<Cell>,
    pub start: Cell,
    /// A box for each thing counted.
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
    difficulty: Difficulty,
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
    #[serde(flatten)]
    phrasing: Phrasing<'a>,
}

#[derive(Serialize)]
struct Difficulty {
    level: usize,
    steps: usize,
}

impl Request {
    pub fn new(contract: &'static Contract, seed: u64, index: u64, parameters: Parameters) -> Self {
        Self {
            contract,
            level: count(parameters.level).unwrap_or(DEFAULT_LEVEL),
            seed,
            index,
            parameters,
        }
    }

    /// Each level and each size of scene has its own, so that what a model has memorised of one
    /// says nothing of another. The picture's size and the unit of its boxes change no draw.
    pub fn streams(&self) -> Streams {
        let given = self.parameters;
        let sizes = [given.rows, given.cols, given.total_chest_count].map(word);
        let streams = Streams::new(self.contract.name, self.seed, self.index);
        streams.branch([self.level as u64]).branch(sizes)
    }

    /// The first scene that `build` accepts, and how many tries that took.
    pub fn first_valid<Scene>(
        &self,
        mut build: impl FnMut(&mut Random) -> Option<Scene>,
    ) -> Result<(Scene, u32), TaskError> {
        // Two fixed answers would otherwise give maps that differ in a few cells, and which no
        // check for overlap would take for one.
        let streams = self.streams().branch([word(self.parameters.answer)]);
        (1..=MAX_ATTEMPTS)
            .find_map(|tries| Some((build(&mut streams.attempt(Purpose::Scene, tries))?, tries)))
            .ok_or_else(|| {
                TaskError::NoScene(format!(
                    "no {} scene met every constraint in {MAX_ATTEMPTS} tries (seed {}, index {})",
                    self.contract.name, self.seed, self.index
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
        let contract = self.contract;
        let prompt_draw = self.streams().get(Purpose::Prompt).next();
        let (prompts, phrasing) =
            contract
                .prompts
                .write(prompt_draw, drawn.frame.image_size, box_scale);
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
            difficulty: Difficulty {
                level: self.level,
                steps: steps_to_farthest(&drawn.open, drawn.start),
            },
            grid: &grid_text(&drawn.open, &drawn.boulders),
            start: pair(drawn.start),
            answer: annotation.len(),
            box_scale,
            annotation: &annotation,
            annotation_px: &drawn.witnesses,
            frame: drawn.frame,
            key_colors: &drawn.key_colors,
            details: &drawn.details,
            phrasing,
        };
        Instance {
            answer: annotation.len(),
            trace: serde_json::to_string(&trace).expect("a trace has only string keys"),
            annotation,
            png: drawn.canvas.png(),
            image_size: drawn.frame.image_size,
            prompts,
        }
    }
}

/// A parameter as a word for [`Streams::branch`].
fn word(given: Option<i64>) -> u64 {
    given.map_or(u64::MAX, i64::cast_unsigned)
}

/// The steps from `start` to the farthest cell that it reaches.
fn steps_to_farthest(open: &Grid, start: Cell) -> usize {
    let start = [start.row, start.col].map(|at| at as i64);
    let steps = Search::new(open, Rules::default()).distances(&[start]);
    let steps = steps.expect("a scene's start is open");
    steps.into_iter().fold(0, i32::max) as usize
}

/// A cell as a trace has it.
pub(super) fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// A trace's `grid`: `#` wall, `.` open, `O` boulder.
fn grid_text(floor: &Grid, boulders: &[Cell]) -> Vec<String> {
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
        let contract = crate::tasks::board::ENTRY.contract;
        let request = Request::new(contract, 1, 2, Parameters::default());
        let mut tries = 0;
        let outcome = request.first_valid(|_| {
            tries += 1;
            None::<()>
        });
        assert_eq!(outcome.unwrap_err().code(), "no_scene");
        assert_eq!(tries, MAX_ATTEMPTS);
    }
}
