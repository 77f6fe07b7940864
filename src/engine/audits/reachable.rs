//! Which targets a start reaches.

use crate::engine::graph::Ways;
use crate::engine::interrupt::Pace;
use crate::engine::{Field, List, OneCell, Places, Result, Search};

impl Search<'_> {
    /// Whether `start` reaches each of `targets`. A `solid` target is a blocker, and counts when
    /// a step from a reached cell would enter it.
    pub fn reachable<'p>(
        mut self,
        start: impl OneCell,
        targets: impl Into<Places<'p>>,
        solid: bool,
    ) -> Result<Vec<bool>> {
        let (floor, targets) = (self.floor, self.points(targets, "targets")?);
        let cells = || {
            targets
                .iter()
                .enumerate()
                .map(|(index, point)| floor.locate(point, Field::entry("targets", index)))
        };
        let mut pace = Pace::default();
        for cell in cells() {
            let cell = cell?;
            if solid {
                self.open.to_mut().set(cell, false);
            }
            pace.spend(1);
        }
        let region = self.region(start)?;
        let within = Ways {
            open: &region,
            ..self.ways()
        };
        let mut reached = List::with_capacity(targets.len());
        for cell in cells() {
            let cell = cell?;
            let mut counts = region.is_open(cell);
            if solid {
                within.before(cell, |_| counts = true);
            }
            reached.push(counts);
            pace.spend(1);
        }
        Ok(reached.into_vec())
    }
}
