//! The audits under step rules. Each audit's own file checks its arguments, and comes here.

use std::mem::MaybeUninit;

use super::costs::{Route, StepCosts, by_heap};
use crate::engine::batch::{CellEach, CellLists, Group, Starts};
use crate::engine::graph::{Node, StepGraph, StepTerrain, Terrain};
use crate::engine::moves::{GridSteps, Pattern};
use crate::engine::{Cell, Field, Grid, List, OneCell, Points, Result, Search, memory};

impl Search<'_> {
    /// The cells of each of the rules' patterns.
    #[inline]
    pub(in crate::engine) fn matches(&self, steps: &GridSteps) -> Result<List<Grid>> {
        let find = |(pattern, field): (&Pattern, Field)| match pattern {
            Pattern::Open => Ok(Grid::clone(&self.open)),
            Pattern::Tile(tile) => tile.find(self.values, field),
            Pattern::Mask(mask) => Ok(Grid::clone(mask)),
        };
        steps.rules.patterns().map(find).collect()
    }

    /// Puts `question` to the graph of states.
    pub(super) fn by_steps<T>(
        &self,
        steps: &GridSteps,
        solid_goals: &[Cell],
        question: impl FnOnce(StepGraph<'_>) -> T,
    ) -> Result<T> {
        Ok(question(StepGraph {
            steps,
            open: &self.open,
            matches: &self.matches(steps)?,
            solid_goals,
        }))
    }

    /// Whether each of the solid `targets`, which are closed, is touched.
    pub(super) fn touched_by_steps(
        &self,
        steps: &GridSteps,
        start: impl OneCell,
        targets: &Points<'_>,
    ) -> Result<Vec<bool>> {
        let mut cells = self.located(targets)?;
        let listed = cells.clone();
        cells.sort_unstable();
        let start = self.start(&start)?;
        self.by_steps(steps, &cells, |graph| {
            let queue = graph.search(start.as_slice());
            let is_touched = |&cell: &Cell| queue.steps(graph.node(cell, 0)).is_some();
            listed
                .iter()
                .map(is_touched)
                .collect::<List<_>>()
                .into_vec()
        })
    }

    pub(in crate::engine) fn located(&self, targets: &Points<'_>) -> Result<List<Cell>> {
        let locate = |(index, point)| self.floor.locate(point, Field::entry("targets", index));
        targets.iter().enumerate().map(locate).collect()
    }

    /// What `answer` makes of the start and the goals, unless there is no way on the face of it.
    pub(super) fn way_by_steps<T>(
        mut self,
        steps: &GridSteps,
        (start, goal, solid): (impl OneCell, impl OneCell, bool),
        answer: impl FnOnce(StepGraph<'_>, Cell, &[Cell]) -> Option<T>,
    ) -> Result<Option<T>> {
        let ends = self.path_ends(&start, &goal, solid)?;
        let goals = ends.as_ref().map_or(&[][..], |ends| ends.1.cells());
        let solid_goals = if solid { goals } else { &[] };
        self.by_steps(steps, solid_goals, |graph| {
            answer(graph, ends.as_ref()?.0, goals)
        })
    }

    /// Lowers each cell's cost in `out` to the least from `starts`, which are nodes of `terrain`.
    pub(super) fn travel_costs_by_steps(
        &self,
        steps: &GridSteps,
        terrain: &Terrain<'_>,
        starts: &[(Node, f64)],
        out: &mut [f64],
    ) -> Result<()> {
        self.by_steps(steps, &[], |graph| {
            let state =
                |&(node, cost): &(Node, f64)| (graph.node(terrain.cells.cell(node), 0), cost);
            let starts: List<_> = starts.iter().map(state).collect();
            let paid = by_heap(&StepTerrain { graph, terrain }, &starts, &[])?;
            for (out, modes) in out.iter_mut().zip(paid.costs.chunks(steps.rules.modes())) {
                let counted = modes.iter().zip(&steps.rules.counts).filter(|mode| *mode.1);
                *out = counted.fold(*out, |least, mode| least.min(*mode.0));
            }
            Ok(())
        })?
    }

    /// As [`Search::cheapest_path`].
    pub(super) fn route_by_steps(
        mut self,
        steps: &GridSteps,
        (start, goal, solid): (impl OneCell, impl OneCell, bool),
        costs: StepCosts<'_>,
    ) -> Result<Option<Route>> {
        let ends = self.path_ends(&start, &goal, solid)?;
        let goals = ends.as_ref().map_or(&[][..], |ends| ends.1.cells());
        let mut terrain = self.terrain(costs, if solid { goals } else { &[] })?;
        terrain.check()?;
        self.by_steps(steps, terrain.solid_goals, |graph| {
            let Some(start) = ends.as_ref().map(|ends| graph.node(ends.0, 0)) else {
                return Ok(None);
            };
            let ends: List<_> = goals.iter().flat_map(|&goal| graph.ends(goal)).collect();
            let terrain = StepTerrain {
                graph,
                terrain: &terrain,
            };
            let paid = by_heap(&terrain, &[(start, 0.0)], &ends)?;
            Ok(paid.way(&terrain, start, &ends).map(|nodes| Route {
                cells: graph.cells(&nodes),
                cost: paid.least(&ends),
            }))
        })?
    }
}

/// Each of these declines unless the batch has step rules that the kernels can take.
impl Group<'_> {
    pub(super) fn region_sizes_by_steps(
        &self,
        starts: &CellEach<'_>,
        out: &mut [i64],
    ) -> Option<()> {
        self.regions_by_steps(
            starts,
            (out, 1),
            |_, _| Ok(()),
            |region, (), out| {
                out[0] = region.count() as i64;
                Some(())
            },
        )
    }

    /// Gives `answer` which of each grid's targets are reached, and its part of `out`.
    pub(super) fn targets_by_steps<T>(
        &self,
        starts: &CellEach<'_>,
        targets: &CellLists<'_>,
        out: (&mut [T], usize),
        answer: impl Fn(&[bool], &mut [T]) -> Option<()>,
    ) -> Option<()> {
        let mut flags = List::new();
        self.regions_by_steps(
            starts,
            out,
            |index, search| {
                search.located(&search.points(targets.get(index, "targets")?, "targets")?)
            },
            |region, targets, out| {
                flags.clear();
                flags.extend(targets.iter().map(|&cell| region.is_open(cell)));
                answer(&flags, out)
            },
        )
    }

    /// Gives `answer` each grid's region, with what `note` made of that grid.
    fn regions_by_steps<T, Note>(
        &self,
        starts: &CellEach<'_>,
        (out, width): (&mut [T], usize),
        note: impl Fn(usize, &Search<'_>) -> Result<Note>,
        mut answer: impl FnMut(&Grid, &Note, &mut [T]) -> Option<()>,
    ) -> Option<()> {
        let mut region = Grid::default();
        self.on_step_boards(
            (out, width),
            |index, search, boards, board| {
                if let Some(start) = search.start(&starts.get(index, "starts")?)? {
                    boards.start_at(board, start);
                }
                note(index, search)
            },
            |boards, notes, out| {
                boards.fill();
                notes.iter().enumerate().try_for_each(|(board, note)| {
                    boards.region(board, &mut region);
                    answer(&region, note, &mut out[board * width..][..width])
                })
            },
        )
    }

    pub(super) fn path_lengths_by_steps(
        &self,
        starts: &CellEach<'_>,
        goals: &CellEach<'_>,
        out: &mut [i64],
    ) -> Option<()> {
        self.on_step_boards(
            (out, 1),
            |index, search, boards, board| {
                let (start, goal) = (starts.get(index, "starts")?, goals.get(index, "goals")?);
                if let Some((start, goals)) = search.ends(&start, &goal, &search.open)? {
                    boards.start_at(board, start);
                    goals
                        .cells()
                        .iter()
                        .for_each(|&goal| boards.end_at(board, goal));
                }
                Ok(())
            },
            |boards, _, out| {
                boards.path_lengths(out);
                Some(())
            },
        )
    }

    /// [`Search::distances`] for these grids together, which are all of `shape`.
    pub fn distances_by_steps(
        &self,
        starts: &Starts<'_>,
        shape: (usize, usize),
        out: &mut [MaybeUninit<i32>],
    ) -> Option<()> {
        self.on_step_boards(
            (out, shape.0 * shape.1),
            |index, search, boards, board| {
                starts.with(index, |starts| {
                    search.for_starts(starts, |_, start| boards.start_at(board, start))
                })?;
                Ok(search.floor.shape() == shape)
            },
            |boards, fits, out| fits[0].then(|| boards.distances(memory::fill(out, -1))),
        )
    }
}
