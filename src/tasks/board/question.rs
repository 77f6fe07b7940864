//! How many cells can be reached from S?

use serde::Serialize;

use super::picture::{self, Style};
use super::scene::Board;
use crate::engine::{Cell, Connectivity};
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Drawn, Instance, Request, pair};

#[derive(Serialize)]
struct Details {
    reachable_cells: Vec<[usize; 2]>,
    distractor_sizes: Vec<usize>,
    cell_inset_px: usize,
    style: Style,
}

pub(super) fn ask(request: &Request, board: Board, attempts: u32) -> Result<Instance, TaskError> {
    let picture = picture::draw(&board, request.streams(), Limits::new(&request.parameters))?;
    let region = board.open.region(board.start, Connectivity::Four);
    let reached: Vec<Cell> = region.cells().collect();
    let cell_box = |&cell| picture.frame.cell_box(cell);
    Ok(request.finish(Drawn {
        attempts,
        open: board.open,
        boulders: Vec::new(),
        start: board.start,
        witnesses: reached.iter().map(cell_box).collect(),
        frame: picture.frame,
        canvas: picture.canvas,
        key_colors: picture.key_colors,
        details: Details {
            reachable_cells: reached.into_iter().map(pair).collect(),
            distractor_sizes: board.distractor_sizes,
            cell_inset_px: picture.inset,
            style: picture.style,
        },
    }))
}
