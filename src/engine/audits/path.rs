//! A shortest path, and its length.

use crate::engine::batch::{CellEach, Group, Marks};
use crate::engine::graph::{self, Follow, StepGraph};
use crate::engine::kernels::boards;
use crate::engine::search::Goals;
use crate::engine::{Cell, OneCell, Result, Search, kernels};

impl Search<'_> {
    /// The ends of a shortest way, with a `solid` goal opened. That changes no other step of such a
    /// way: where a diagonal step could pass the goal, a straight one would end the way sooner.
    #[inline(always)]
    fn open_ends(
        &mut self,
        start: impl OneCell,
        goal: impl OneCell,
        solid: bool,
    ) -> Result<Option<(Cell, Goals)>> {
        let ends = self.path_ends(&start, &goal, solid)?;
        if let Some((_, goals)) = ends.as_ref().filter(|_| solid) {
            let open = self.open.to_mut();
            goals.cells().iter().for_each(|&goal| open.set(goal, true));
        }
        Ok(ends)
    }

    /// The steps from `start` to `goal`, or to the nearest cell of a tile; `None` if there is no way.
    /// A `solid` goal is a blocker and may be a wall, and the last step enters it.
    pub fn path_length(
        mut self,
        start: impl OneCell,
        goal: impl OneCell,
        solid: bool,
    ) -> Result<Option<u32>> {
        if let Some(steps) = self.steps.take() {
            let length = |graph: StepGraph<'_>, start, goals: &_| graph.path_length(start, goals);
            return self.way_by_steps(&steps, (start, goal, solid), length);
        }
        let Some((start, goals)) = self.open_ends(start, goal, solid)? else {
            return Ok(None);
        };
        let graph = self.graph();
        Ok(match (&goals, self.moves.as_stencil()) {
            (&Goals::One(goal), Some(stencil)) => {
                kernels::path_length(&self.open, start, goal, stencil)
            }
            (&Goals::One(goal), None) => graph
                .search_to(&[start], goal, Follow::Successors)
                .steps(graph.node(goal)),
            (Goals::Several(goals), _) => graph
                .search_to(goals, start, Follow::Predecessors)
                .steps(graph.node(start)),
        })
    }

    /// A shortest path with both ends. Among equals, each step is the first of up, left, right,
    /// down, then the diagonals in row-major order, and then the links in theirs.
    pub fn shortest_path(
        mut self,
        start: impl OneCell,
        goal: impl OneCell,
        solid: bool,
    ) -> Result<Option<Vec<Cell>>> {
        if let Some(steps) = self.steps.take() {
            let path = |graph: StepGraph<'_>, start, goals: &_| graph.shortest_path(start, goals);
            return self.way_by_steps(&steps, (start, goal, solid), path);
        }
        let Some((start, goals)) = self.open_ends(start, goal, solid)? else {
            return Ok(None);
        };
        let graph = self.graph();
        let first = graph.node(start);
        let cost = |steps: Option<u32>| steps.map_or(0, |steps| u64::from(steps) + 1);
        let path = if let (&Goals::One(goal), Some(stencil)) = (&goals, self.moves.as_stencil()) {
            let remaining = kernels::Remaining::new(&self.open, start, goal, stencil);
            graph::descend(&graph, first, |node| {
                cost(remaining.steps(graph.cell(node)))
            })
        } else {
            let remaining = graph.search_to(goals.cells(), start, Follow::Predecessors);
            graph::descend(&graph, first, |node| cost(remaining.steps(node)))
        };
        Ok(path.map(|path| graph.cells(path)))
    }
}

impl Group<'_> {
    /// [`Search::path_length`] for these grids together, with -1 where there is no way.
    pub fn path_lengths(
        &self,
        starts: &CellEach<'_>,
        goals: &CellEach<'_>,
        solid: bool,
        out: &mut [i64],
    ) -> Option<()> {
        if self.has_step_rules() {
            return (!solid).then(|| self.path_lengths_by_steps(starts, goals, out))?;
        }
        (!self.prefers_single()).then_some(())?;
        let marks = [Marks::Start(starts), Marks::Goal(goals)];
        self.in_lanes(marks, (out, 1), |boards, out| {
            let [reached, goals] = boards.marks;
            if solid {
                // A start on a solid goal is left to the single call, which knows what to make of it.
                (!boards::overlap(reached, goals)).then_some(())?;
                boards::combine(boards.open, goals, |open, goals| open | goals);
            }
            boards::write(
                &boards.moves.path_lengths(boards.open, reached, goals),
                -1,
                out,
            )
        })
    }
}
