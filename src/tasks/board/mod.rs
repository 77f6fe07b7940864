//! The board task: how many cells can be reached from S?

mod letter;
mod picture;
mod scene;

use std::ops::RangeInclusive;

use serde::Serialize;

use super::instance::{Drawn, Instance, Request, grid_text, pair};
use super::random::Purpose;
use super::{Contract, TaskError};
use picture::Style;
use scene::{Board, MAX_ANSWER};

pub(super) const CONTRACT: Contract = Contract {
    name: "reachable_region_size",
    id: "task_puzzles__cell_board__reachable_region_size",
    domain: "puzzles",
    scene_id: "cell_board",
};

const SIDES: RangeInclusive<usize> = 6..=32;
/// Boards this large hold a region of nearly every size, so their layout hints at no answer.
const USUAL_SIDES: RangeInclusive<usize> = 9..=12;

#[derive(Serialize)]
struct Details {
    reachable_cells: Vec<[usize; 2]>,
    distractor_sizes: Vec<usize>,
    cell_inset_px: usize,
    style: Style,
}

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let (task, given, streams) = (request.task, request.parameters, request.streams());
    task.without("total_chest_count", given.total_chest_count)?;
    let mut sizes = streams.get(Purpose::Size);
    let mut usual_side = || sizes.between(*USUAL_SIDES.start(), *USUAL_SIDES.end());
    let rows = task
        .within("rows", given.rows, SIDES)?
        .unwrap_or(usual_side());
    let cols = task
        .within("cols", given.cols, SIDES)?
        .unwrap_or(usual_side());
    let answer = task.within("answer", given.answer, 1..=MAX_ANSWER)?;
    let answer = answer.unwrap_or_else(|| streams.get(Purpose::Answer).between(1, MAX_ANSWER));

    let (board, attempts) = request.first_valid(|random| Board::new(rows, cols, answer, random))?;
    let picture = picture::draw(&board, streams);
    Ok(request.finish(Drawn {
        attempts,
        grid: grid_text(&board.open, &[]),
        start: board.start,
        answer: board.reached.len(),
        witnesses: board
            .reached
            .iter()
            .map(|&cell| picture.frame.cell_box(cell))
            .collect(),
        frame: picture.frame,
        canvas: picture.canvas,
        key_colors: picture.key_colors,
        details: Details {
            reachable_cells: board.reached.into_iter().map(pair).collect(),
            distractor_sizes: board.distractor_sizes,
            cell_inset_px: picture.inset,
            style: picture.style,
        },
    }))
}
