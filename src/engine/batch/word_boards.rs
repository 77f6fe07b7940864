//! Region sizes for a stack of tiny boards.

use std::ops::Range;

use super::{Batch, Blocked, Each, Grids, Outcome};
use crate::engine::cpu::tuned;
use crate::engine::grid::locate;
use crate::engine::kernels::Board;
use crate::engine::read::ByteRule;
use crate::engine::{Connectivity, Field, Grid, Point, Stack};

/// A stack of byte boards that each fit one word. They go from the array straight into the lanes
/// of a vector, with no [`Grid`] in between.
pub struct WordBoards<'a> {
    batch: &'a Batch<'a>,
    stack: Stack<'a>,
    rule: ByteRule,
    board: Board,
}

impl<'a> WordBoards<'a> {
    const LANES: usize = 8;

    pub fn new(batch: &'a Batch<'a>) -> Option<Self> {
        let (Grids::Stack(stack), Blocked::Nothing) = (&batch.grids, &batch.blocked) else {
            return None;
        };
        let first = stack.first;
        batch.legend.check_kind(first.element.is_text()).ok()?;
        let dense = first.strides == (first.shape.1.cast_signed(), 1);
        (dense && first.bytes.len() >= 32).then_some(Self {
            batch,
            stack: *stack,
            rule: ByteRule::new(first.element, &batch.legend)?,
            board: Board::new(first.shape)?,
        })
    }

    pub fn region_sizes(
        &self,
        items: Range<usize>,
        starts: &Each<'_, Point>,
        out: &mut [i64],
    ) -> Outcome {
        const START: Field = Field::named("start");
        tuned!(|cpu| {
            // Copies stay in registers, where borrowed values would be read again for each board.
            let (stack, rule, rules) = (self.stack, self.rule, self.batch.rules);
            let (bytes, shape) = (stack.first.bytes, stack.first.shape);
            for (first, out) in items.step_by(Self::LANES).zip(out.chunks_mut(Self::LANES)) {
                let (mut open, mut seeds) = ([0; WordBoards::LANES], [0; WordBoards::LANES]);
                for lane in 0..out.len() {
                    let index = first + lane;
                    let failed = |error| (index, error);
                    let area = shape.0 * shape.1;
                    let (cells, bad) = rule.sort(cpu, bytes, stack.get(index).origin, area);
                    if bad != 0 {
                        Grid::read(&self.stack.get(index), &self.batch.legend).map_err(failed)?;
                    }
                    let start = locate(*starts.get(index), shape, START).map_err(failed)?;
                    let seed = cells & (1 << (start.row * shape.1 + start.col));
                    if !rules.allow_blocked_start {
                        rules
                            .admit(start, START, seed == 0, false)
                            .map_err(failed)?;
                    }
                    (open[lane], seeds[lane]) = (cells, seed);
                }
                let reached = match rules.connectivity {
                    Connectivity::Four => self.board.fill(open, seeds, Connectivity::Four),
                    Connectivity::Eight => self.board.fill(open, seeds, Connectivity::Eight),
                };
                for (size, reached) in out.iter_mut().zip(reached) {
                    *size = reached.count_ones().into();
                }
            }
            Ok(())
        })
    }
}
