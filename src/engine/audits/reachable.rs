//! Which targets a start reaches.

use crate::engine::graph::Ways;
use crate::engine::{Field, Point, Result, Search};

impl Search<'_> {
    /// Sets `reached[i]` to whether `start` reaches `targets[i]`. A `solid` target is a blocker,
    /// and counts when a step from a reached cell would enter it.
    pub fn reachable(
        mut self,
        start: Point,
        targets: &[Point],
        solid: bool,
        reached: &mut [bool],
    ) -> Result<()> {
        let floor = self.floor;
        let target = |index: usize| floor.locate(targets[index], Field::entry("targets", index));
        for index in 0..targets.len() {
            let cell = target(index)?;
            if solid {
                self.open.to_mut().set(cell, false);
            }
        }
        let region = self.region(start)?;
        let within = Ways {
            open: &region,
            ..self.ways()
        };
        for (index, reached) in reached.iter_mut().enumerate() {
            let cell = target(index)?;
            *reached = region.is_open(cell);
            if solid {
                within.before(cell, |_| *reached = true);
            }
        }
        Ok(())
    }
}
