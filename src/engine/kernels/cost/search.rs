//! The search itself, with no branch on what it finds.
//!
//! A bucket goes through several short loops, not one long one. A processor may make each load wait
//! until it knows where all earlier stores go. So what is slow to work out, such as which neighbours
//! got cheaper, is only written down in one loop, and decides where to store in the next.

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
        let offsets: [usize; 8] = std::array::from_fn(|step| {
            let (down, right) = Connectivity::Eight.steps()[step];
            (down * cols.cast_signed() + right).cast_unsigned()
        });
        let (mut taken, mut lowered) = (List::zeros(64), List::zeros(256));
        let (mut asked, mut steps, mut pace) = (List::new(), List::new(), Pace::default());
        let (mut limit, mut allowed) = (f64::INFINITY, TAKEN_PER_CELL * paid.len());
        while queue.advance(limit) {
            // A cell that has been lowered since it was queued is taken again, and lowers nothing.
            let count = queue.take(&mut taken);
            for [cell, lowers] in &mut taken[..count] {
                let (cell, exits) = (*cell as usize, exits[*cell as usize]);
                if exits == 0 {
                    asked.push(cell as u32);
                }
                let (here, mut bits) = (paid[cell], 0);
                unrolled!(for step in [7, 6, 5, 4, 3, 2, 1, 0] {
                    if CORNERS || step < 4 {
                        // With no exit that way the step stays put, which lowers nothing.
                        let is_exit = exits & (1 << step) != 0;
                        let near =
                            cell.wrapping_add(select_unpredictable(is_exit, offsets[step], 0));
                        let new = here + cost(near) * if step < 4 { 1.0 } else { self.diagonal };
                        // SAFETY: `cell` is in the grid, and no exit leads out of it.
                        let old = unsafe { paid.get_unchecked_mut(near) };
                        bits = 2 * bits + u32::from(new < *old);
                        *old = select_unpredictable(new < *old, new, *old);
                    }
                });
                *lowers = bits & u32::from(exits);
            }
            // Every neighbour is written down, and kept only if it was lowered.
            lowered.resize(lowered.len().max(8 * count), [0; 2]);
            let mut len = 0;
            for &[cell, lowers] in &taken[..count] {
                let (places, mut kept) = (&mut lowered[len..][..8], 0);
                for (step, &offset) in offsets[..if CORNERS { 8 } else { 4 }].iter().enumerate() {
                    places[kept][0] = cell.wrapping_add(offset as u32);
                    kept += (lowers as usize >> step) & 1;
                }
                len += kept;
            }
            queue.push_all(&mut lowered[..len], paid, cols);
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
