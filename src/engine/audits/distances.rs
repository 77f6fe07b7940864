//! Every cell's steps from the nearest start.

use std::mem::MaybeUninit;

use crate::engine::error::check_len;
use crate::engine::graph::Follow;
use crate::engine::interrupt::Pace;
use crate::engine::search::START;
use crate::engine::{Error, Fault, Field, List, Places, Result, Role, Search};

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
        let given = starts.into();
        let starts = self.points(given, "starts")?;
        if let Places::Tile(tile) = given
            && starts.is_empty()
            && !self.allow_blocked_start
        {
            return Err(Error::new(
                Field::named("starts"),
                Fault::NoMatch(Role::Start, tile.to_string()),
            ));
        }
        let (mut cells, mut pace) = (List::with_capacity(starts.len()), Pace::default());
        for (index, point) in starts.iter().enumerate() {
            let field = match starts.len() {
                1 => START,
                _ => Field::entry("starts", index),
            };
            let cell = self.floor.locate(point, field)?;
            cells.extend(self.admit(cell, field)?.then_some(cell));
            pace.spend(1);
        }
        let out = unreached(&mut out[..self.floor.area()]);
        if !cells.is_empty() {
            self.graph()
                .distances(&cells, None, Follow::Successors, out);
        }
        Ok(out)
    }
}

fn unreached(out: &mut [MaybeUninit<i32>]) -> &mut [i32] {
    out.fill(MaybeUninit::new(-1));
    // SAFETY: every value has just been written, and the two types have one layout.
    unsafe { &mut *(std::ptr::from_mut(out) as *mut [i32]) }
}
