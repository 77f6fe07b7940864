//! The steps from some cells to the others, by any moves.

use super::{BreadthFirst, CellGraph, Graph, Node, Reversed};
use crate::engine::kernels::{self, Neighbourhood};
use crate::engine::{Cell, List};

/// Which way a search follows the steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Follow {
    Successors,
    Predecessors,
}

/// The steps between the starts and the cells that a search met.
pub enum Met {
    Few(BreadthFirst),
    Many(List<i32>),
}

impl Met {
    #[inline(always)]
    pub fn steps(&self, node: Node) -> Option<u32> {
        match self {
            Self::Few(queue) => queue.steps(node),
            Self::Many(table) => table[node as usize].try_into().ok(),
        }
    }
}

impl CellGraph<'_> {
    /// As [`kernels::distances`], by these moves. The sides must be the open cells.
    pub fn distances(&self, starts: &[Cell], goal: Option<Cell>, follow: Follow, out: &mut [i32]) {
        if let Some(stencil) = self.moves.as_stencil() {
            return kernels::distances(self.open, starts, goal, stencil, out);
        }
        let neighbourhood = Neighbourhood {
            stencil: self.moves.stencil(),
            stops: match follow {
                Follow::Successors => self.moves.irregular(),
                Follow::Predecessors => self.moves.irregular_ends(),
            },
            onward: &|cell, near: &mut List<Cell>| match follow {
                Follow::Successors => self.after(cell, |cell| near.push(cell)),
                Follow::Predecessors => self.before(cell, |cell| near.push(cell)),
            },
        };
        kernels::distances_by(self.open, starts, goal, neighbourhood, out);
    }

    /// Searches from the open cells `starts` as far as `goal`.
    pub fn search_to(&self, starts: &[Cell], goal: Cell, follow: Follow) -> Met {
        if let [start] = *starts
            && self.len() > 1 << 12
        {
            let (mut queue, from, to) =
                (BreadthFirst::new(self), self.node(start), self.node(goal));
            if match follow {
                Follow::Successors => queue.briefly(self, from, Some(to)),
                Follow::Predecessors => queue.briefly(&Reversed(self), from, Some(to)),
            } {
                return Met::Few(queue);
            }
        }
        let mut table = List::filled(-1, self.len());
        self.distances(starts, Some(goal), follow, &mut table);
        Met::Many(table)
    }
}
