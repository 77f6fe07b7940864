//! The search itself, with no branch on what it finds.

use std::hint::select_unpredictable;

use super::Exits;
use super::buckets::Buckets;
use crate::engine::cpu::{tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::{Connectivity, List};

/// While no cost, factor or start's cost is further from 0 than this, no sum can overflow.
pub const MOST_COST: f64 = 1e140;

/// With buckets of a good width, a cell is taken once or twice.
const TAKEN_PER_CELL: usize = 4;

/// Appends where the steps from a cell lead, each with its cost.
type Onward<'a> = &'a mut dyn FnMut(u32, &mut List<(u32, f64)>);

/// A search for travel costs. Cells are numbered in row-major order.
pub struct CostSearch<'a> {
    pub exits: &'a Exits,
    /// What a diagonal step's cost is multiplied by.
    pub diagonal: f64,
    /// A cost that few steps are cheaper than. It decides only the speed.
    pub cheap_step: f64,
    /// Each with the cost that it begins at.
    pub starts: &'a [(u32, f64)],
    /// Sorted, and with no exits. The search ends with the cheapest of them.
    pub goals: &'a [u32],
    /// The steps from the other cells with no exit.
    pub onward: Onward<'a>,
}

impl CostSearch<'_> {
    /// Lowers `paid`, which holds infinity, to each cell's travel cost. With goals, the cells that are
    /// dearer than the cheapest goal may be left too high.
    ///
    /// It gives up, and is false, if it has to lower the same cells again and again. That takes whole
    /// districts of steps that are far cheaper than `cheap_step`.
    pub fn run<T: Copy + Into<f64>>(self, costs: Option<&[T]>, paid: &mut [f64]) -> bool {
        macro_rules! with {
            ($cost:expr) => {
                match self.exits.connectivity {
                    Connectivity::Four => tuned!(|_| self.lower::<false>($cost, paid)),
                    Connectivity::Eight => tuned!(|_| self.lower::<true>($cost, paid)),
                }
            };
        }
        let area = self.exits.shape.0 * self.exits.shape.1;
        assert!(paid.len() == area && costs.is_none_or(|costs| costs.len() == area));
        match costs {
            // SAFETY: `lower` asks only for cells of the grid, and there is a cost for each.
            Some(costs) => with!(|cell| unsafe { *costs.get_unchecked(cell) }.into()),
            None => with!(|_| 1.0),
        }
    }

    #[inline(always)]
    fn lower<const CORNERS: bool>(self, cost: impl Fn(usize) -> f64, paid: &mut [f64]) -> bool {
        let (exits, cols) = (&self.exits.bytes[..paid.len()], self.exits.shape.1);
        let origin = self.starts.iter().map(|start| start.1).reduce(f64::min);
        let mut queue = Buckets::new(origin.unwrap_or(0.0), self.cheap_step);
        for &(cell, cost) in self.starts {
            if cost < paid[cell as usize] {
                paid[cell as usize] = cost;
                queue.push(cell, cost);
            }
        }
        let (mut lowered, mut asked, mut pace) = (List::zeros(256), List::new(), Pace::default());
        let mut steps = List::new();
        let (mut limit, mut allowed) = (f64::INFINITY, TAKEN_PER_CELL * paid.len());
        while queue.advance(limit) {
            // A cell that has been lowered since it was queued is taken again, and lowers nothing.
            let mut len = 0;
            queue.take(
                #[inline(always)]
                |cell| {
                    let (cell, exits) = (cell as usize, exits[cell as usize]);
                    if exits == 0 {
                        return asked.push(cell as u32);
                    }
                    if lowered.len() < len + 8 {
                        lowered.resize(2 * len + 8, 0);
                    }
                    let (here, places) = (paid[cell], &mut lowered[len..][..8]);
                    let mut kept = 0;
                    unrolled!(for step in [0, 1, 2, 3, 4, 5, 6, 7] {
                        if CORNERS || step < 4 {
                            let (down, right) = Connectivity::Eight.steps()[step];
                            let near = cell.wrapping_add_signed(down * cols.cast_signed() + right);
                            // With no exit that way the step stays put, which lowers nothing.
                            let near = select_unpredictable(exits & (1 << step) != 0, near, cell);
                            let factor = if step < 4 { 1.0 } else { self.diagonal };
                            let new = here + cost(near) * factor;
                            // SAFETY: `cell` is in the grid, and no exit leads out of it.
                            let old = unsafe { paid.get_unchecked_mut(near) };
                            // Every neighbour is written down, and kept only if it is lowered.
                            // SAFETY: each step before this one has kept one place at most.
                            *unsafe { places.get_unchecked_mut(kept) } = near as u32;
                            kept += usize::from(new < *old);
                            *old = select_unpredictable(new < *old, new, *old);
                        }
                    });
                    len += kept;
                },
            );
            for &cell in &lowered[..len] {
                queue.push(cell, paid[cell as usize]);
            }
            while let Some(cell) = asked.pop() {
                let here = paid[cell as usize];
                if self.goals.binary_search(&cell).is_ok() {
                    limit = limit.min(here);
                } else {
                    (self.onward)(cell, &mut steps);
                }
                while let Some((near, cost)) = steps.pop() {
                    if here + cost < paid[near as usize] {
                        paid[near as usize] = here + cost;
                        queue.push(near, here + cost);
                        len += 1;
                    }
                }
            }
            match allowed.checked_sub(len) {
                Some(left) => allowed = left,
                None => return false,
            }
            pace.spend(len + 1);
        }
        true
    }
}
