//! The steps from some cells to the others, by any moves.

use super::{Graph, Node, Reversed, Spread, Ways};
use crate::engine::kernels::{self, Gait};
use crate::engine::{Cell, List};

/// Which way a search follows the steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Forwards,
    Backwards,
}

/// The steps between one cell and those that a search met.
pub enum Met {
    Few(Spread),
    Many(List<i32>),
}

impl Met {
    #[inline(always)]
    pub fn steps(&self, node: Node) -> Option<u32> {
        match self {
            Self::Few(spread) => spread.steps(node),
            Self::Many(table) => table[node as usize].try_into().ok(),
        }
    }
}

impl Ways<'_> {
    /// As [`kernels::spread`], by these moves. The sides must be the open cells.
    pub fn spread(&self, starts: &[Cell], goal: Option<Cell>, way: Way, out: &mut [i32]) {
        if let Some(connectivity) = self.steps.as_plain() {
            return kernels::spread(self.open, starts, goal, connectivity, out);
        }
        let (connectivity, open_sides) = self.steps.regular();
        let gait = Gait {
            connectivity,
            open_sides,
            stops: match way {
                Way::Forwards => self.steps.irregular(),
                Way::Backwards => self.steps.irregular_ends(),
            },
            onward: &|cell, near: &mut List<Cell>| match way {
                Way::Forwards => self.after(cell, |cell| near.push(cell)),
                Way::Backwards => self.before(cell, |cell| near.push(cell)),
            },
        };
        kernels::spread_by(self.open, starts, goal, gait, out);
    }

    /// Searches from the open cell `start` as far as `goal`.
    pub fn spread_to(&self, start: Cell, goal: Cell, way: Way) -> Met {
        if self.len() > 1 << 12 {
            let (mut spread, from, to) = (Spread::new(self), self.node(start), self.node(goal));
            if match way {
                Way::Forwards => spread.briefly(self, from, Some(to)),
                Way::Backwards => spread.briefly(&Reversed(self), from, Some(to)),
            } {
                return Met::Few(spread);
            }
        }
        let mut table = List::filled(-1, self.len());
        self.spread(&[start], Some(goal), way, &mut table);
        Met::Many(table)
    }
}
