//! Every cell's steps from the nearest start.

use std::mem::MaybeUninit;

use crate::engine::error::check_len;
use crate::engine::graph::Follow;
use crate::engine::{List, Places, Result, Search, memory};

impl Search<'_> {
    /// Each cell's steps from the nearest of `starts`, or -1, in row-major order.
    pub fn distances<'p>(&self, starts: impl Into<Places<'p>>) -> Result<Vec<i32>> {
        let mut steps = List::with_capacity(self.floor.area()).into_vec();
        let len = self
            .distances_into(starts, steps.spare_capacity_mut())?
            .len();
        // SAFETY: that many values at the start have been written.
        unsafe { steps.set_len(len) };
        Ok(steps)
    }

    /// As [`Search::distances`], into the start of `out`. Returns the part that is written.
    pub fn distances_into<'p, 'o>(
        &self,
        starts: impl Into<Places<'p>>,
        out: &'o mut [MaybeUninit<i32>],
    ) -> Result<&'o mut [i32]> {
        check_len("out", out.len(), self.floor.area())?;
        let (starts, mut cells) = (starts.into(), List::new());
        self.for_starts(starts, |_, cell| cells.push(cell))?;
        let out = memory::fill(&mut out[..self.floor.area()], -1);
        if let Some(steps) = &self.steps {
            self.by_steps(steps, &[], |graph| graph.distances(&cells, out))?;
        } else if !cells.is_empty() {
            self.graph()
                .distances(&cells, None, Follow::Successors, out);
        }
        Ok(out)
    }
}
