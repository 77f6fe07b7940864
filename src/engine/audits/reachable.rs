//! Which targets a start reaches.

use crate::engine::batch::{CellEach, CellLists, Each, Group, Marks};
use crate::engine::graph::CellGraph;
use crate::engine::grid::locate;
use crate::engine::interrupt::Pace;
use crate::engine::kernels::boards;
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
        if let Some(steps) = self.steps.as_ref().filter(|_| solid) {
            return self.touched_by_steps(steps, start, &targets);
        }
        let region = self.region(start)?;
        let within = CellGraph {
            open: &region,
            ..self.graph()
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

impl Group<'_> {
    /// [`Search::reachable`] for these grids together, which have `total` targets each that are
    /// not solid.
    pub fn reachable(
        &self,
        starts: &CellEach<'_>,
        targets: &CellLists<'_>,
        total: usize,
        out: &mut [bool],
    ) -> Option<()> {
        self.for_targets(starts, targets, (out, total), |reached, out| {
            (reached.len() == total).then(|| out.copy_from_slice(reached))
        })
    }

    /// How many targets that are not solid each start reaches, for these grids together.
    pub fn reachable_counts(
        &self,
        starts: &CellEach<'_>,
        targets: &CellLists<'_>,
        out: &mut [i64],
    ) -> Option<()> {
        // A cell that is listed twice counts twice, so only sets of cells can be a layer.
        if self.has_step_rules()
            || !matches!(
                targets,
                CellLists::Masks(_)
                    | CellLists::Each(Each::Shared(Places::Tile(_) | Places::Mask(_)))
            )
        {
            return self.for_targets(starts, targets, (out, 1), |reached, out| {
                out[0] = reached.iter().filter(|&&reached| reached).count() as i64;
                Some(())
            });
        }
        let marks = [Marks::Start(starts), Marks::All(targets)];
        self.in_lanes(marks, (out, 1), |boards, out| {
            let [reached, targets] = boards.marks;
            boards.moves.fill(boards.open, reached);
            boards::combine(reached, targets, |reached, targets| reached & targets);
            boards::write(&boards.packing.sizes(reached), 0, out)
        })
    }

    /// Gives `answer` which of each grid's listed targets are reached, and its part of `out`.
    fn for_targets<T>(
        &self,
        starts: &CellEach<'_>,
        targets: &CellLists<'_>,
        (out, width): (&mut [T], usize),
        answer: impl Fn(&[bool], &mut [T]) -> Option<()>,
    ) -> Option<()> {
        if self.has_step_rules() {
            return self.targets_by_steps(starts, targets, (out, width), answer);
        }
        let (mut flags, mut pace) = (List::new(), Pace::default());
        self.in_lanes([Marks::Start(starts)], (out, width), |boards, out| {
            let ([reached], packing) = (boards.marks, boards.packing);
            boards.moves.fill(boards.open, reached);
            for (board, index) in boards.items.enumerate() {
                flags.clear();
                let own = targets.get(index, "targets").ok()?;
                own.check_mask(packing.shape, "targets").ok()?;
                let values = self.grid(index)?;
                for point in own.points(Some(&values), "targets").ok()?.iter() {
                    let cell = locate(point, packing.shape, Field::named("targets")).ok()?;
                    flags.push(packing.has(reached, board, cell));
                }
                answer(&flags, &mut out[board * width..][..width])?;
                pace.spend(flags.len());
            }
            Some(())
        })
    }
}
