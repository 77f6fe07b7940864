//! Region sizes for a stack of tiny boards.

use super::{CellEach, Grids, Group};
use crate::engine::Connectivity;
use crate::engine::cpu::tuned;
use crate::engine::grid::locate;
use crate::engine::kernels::Board;
use crate::engine::read::ByteRule;
use crate::engine::search::START;

const LANES: usize = 8;

impl Group<'_> {
    /// Byte boards that each fit one word go from the array straight into the lanes of a vector.
    pub fn region_sizes(&self, starts: &CellEach<'_>, out: &mut [i64]) -> Option<()> {
        let batch = self.batch;
        let (&Grids::Stack(stack), None, None) = (&batch.grids, &batch.blocked, &batch.moves)
        else {
            return None;
        };
        let (first, rules) = (stack.first, batch.rules);
        let (bytes, shape) = (first.bytes, first.shape);
        batch.legend.check_kind(first.element.kind()).ok()?;
        (first.strides == (shape.1.cast_signed(), 1) && bytes.len() >= 32).then_some(())?;
        for index in [self.items.start, self.items.end - 1] {
            stack.get(index, "grids").ok()?.check("grids").ok()?;
        }
        let (rule, board) = (
            ByteRule::new(first.element, batch.legend)?,
            Board::new(shape)?,
        );
        tuned!(|cpu| {
            for (first, out) in self.items.clone().step_by(LANES).zip(out.chunks_mut(LANES)) {
                let (mut open, mut seeds) = ([0; LANES], [0; LANES]);
                for lane in 0..out.len() {
                    let origin = stack.get(first + lane, "grids").ok()?.origin;
                    let (cells, bad) = rule.sort(cpu, bytes, origin, shape.0 * shape.1);
                    let start = locate(
                        starts
                            .get(first + lane, "starts")
                            .ok()?
                            .point(None, START, crate::engine::Role::Start, false)
                            .ok()??,
                        shape,
                        START,
                    )
                    .ok()?;
                    let seed = cells & (1 << (start.row * shape.1 + start.col));
                    (bad == 0 && (rules.allow_blocked_start || seed != 0)).then_some(())?;
                    (open[lane], seeds[lane]) = (cells, seed);
                }
                let reached = match rules.connectivity {
                    Connectivity::Four => board.fill(open, seeds, Connectivity::Four),
                    Connectivity::Eight => board.fill(open, seeds, Connectivity::Eight),
                };
                for (size, reached) in out.iter_mut().zip(reached) {
                    *size = reached.count_ones().into();
                }
            }
            Some(())
        })
    }
}
