//! A shortest path, and its length.

use crate::engine::batch::{Boards, CellEach, Group, Marks};
use crate::engine::graph::{self, Follow};
use crate::engine::kernels::boards;
use crate::engine::search::Goals;
use crate::engine::{Cell, OneCell, Result, Search, kernels};

impl Search<'_> {
    /// The steps from `start` to `goal`, or to the nearest cell of a tile; `None` if there is no way.
    pub fn path_length(&self, start: impl OneCell, goal: impl OneCell) -> Result<Option<u32>> {
        let Some((start, goals)) = self.ends(&start, &goal, &self.open)? else {
            return Ok(None);
        };
        let graph = self.graph();
        Ok(match (&goals, self.moves.as_plain()) {
            (&Goals::One(goal), Some(connectivity)) => {
                kernels::path_length(&self.open, start, goal, connectivity)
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
        &self,
        start: impl OneCell,
        goal: impl OneCell,
    ) -> Result<Option<Vec<Cell>>> {
        let Some((start, goals)) = self.ends(&start, &goal, &self.open)? else {
            return Ok(None);
        };
        let graph = self.graph();
        let first = graph.node(start);
        let cost = |steps: Option<u32>| steps.map_or(0, |steps| u64::from(steps) + 1);
        let path = if let (&Goals::One(goal), Some(connectivity)) = (&goals, self.moves.as_plain())
        {
            let remaining = kernels::Remaining::new(&self.open, start, goal, connectivity);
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
        out: &mut [i64],
    ) -> Option<()> {
        self.in_lanes(
            [Marks::Start(starts), Marks::Goal(goals)],
            (out, 1),
            |Boards {
                 open,
                 marks: [reached, goals],
                 connectivity,
                 ..
             },
             out| {
                boards::write(
                    &boards::path_lengths(open, reached, goals, connectivity),
                    -1,
                    out,
                )
            },
        )
    }
}
