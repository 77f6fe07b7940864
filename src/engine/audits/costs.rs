//! Travel over cells that cost different amounts to enter.

use std::cell::OnceCell;
use std::mem::MaybeUninit;

use crate::engine::error::check_len;
use crate::engine::graph::{CostGraph, Node, Outcome, Paid, Terrain};
use crate::engine::kernels::{CostSearch, Exits, MOST_COST};
use crate::engine::read::{CellCosts, is_cost};
use crate::engine::{
    Cell, Costs, Error, Fault, Field, List, OneCell, Places, Result, Search, memory,
};

/// A packed grid of up to this many cells has all its costs checked, even for a short route.
const ALWAYS_CHECKED: usize = 1 << 16;

/// A search that prepares nothing spends as long on a cell as the kernel spends preparing this many.
const PREPARED_PER_CELL: usize = 128;

/// What steps cost: that of the cell which they enter, times `diagonal` for a diagonal one.
#[derive(Clone, Copy, Debug)]
pub struct StepCosts<'a> {
    /// Each open cell's must be finite and above 0.
    pub cells: Costs<'a>,
    /// It must be finite and above 0.
    pub diagonal: f64,
}

/// A cheapest way.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// With both ends.
    pub cells: Vec<Cell>,
    /// The sum of its steps' costs, added from the start on.
    pub cost: f64,
}

impl Search<'_> {
    /// Writes the least cost from any of `starts` to each cell, or infinity, to the start of the
    /// row-major `out`, and returns that part. `start_costs` has what each start begins at, or else 0.
    pub fn travel_costs_into<'p, 'o>(
        &self,
        starts: impl Into<Places<'p>>,
        costs: StepCosts<'_>,
        start_costs: Option<&[f64]>,
        out: &'o mut [MaybeUninit<f64>],
    ) -> Result<&'o mut [f64]> {
        check_len("out", out.len(), self.floor.area())?;
        let mut begun = List::new();
        let count = self.for_starts(starts.into(), |index, cell| {
            let cost = start_costs.and_then(|costs| costs.get(index));
            begun.push((self.graph().node(cell), cost.copied().unwrap_or(0.0)));
        })?;
        start_costs.map_or(Ok(()), |costs| check_start_costs(costs, count))?;
        let mut terrain = self.terrain(costs, &[])?;
        let out = memory::fill(&mut out[..self.floor.area()], f64::INFINITY);
        let is_usual = terrain.check()?;
        if let Some(steps) = &self.steps {
            self.travel_costs_by_steps(steps, &terrain, &begun, out)?;
        } else if !(is_usual && terrain.by_buckets(&begun, &[], out)) {
            out.copy_from_slice(&by_heap(&terrain, &begun, &[])?.costs);
        }
        terrain.bad_cost.take().map_or(Ok(out), Err)
    }

    /// A cheapest way from `start` to `goal`, or to any cell of a tile. Among equals it has the fewest
    /// steps, and then the rule of [`Search::shortest_path`] holds, as it does for `solid`.
    ///
    /// On a large packed grid, a short route reads and checks only the costs near it.
    ///
    /// ```
    /// use gridaudit::engine::{Costs, Element, Grid, Matrix, Rules, Search, StepCosts};
    ///
    /// let grid: Grid = "...\n...".parse()?;
    /// let mud = Matrix::dense(&[1, 9, 1, 1, 1, 1], 2, 3, Element::U8);
    /// let costs = StepCosts { cells: Costs::Matrix(mud), diagonal: 1.5 };
    /// let route = Search::new(&grid, Rules::default()).cheapest_path([0, 0], [0, 2], costs, false)?;
    /// assert_eq!(route.map(|route| (route.cells.len(), route.cost)), Some((5, 4.0)));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn cheapest_path(
        self,
        start: impl OneCell,
        goal: impl OneCell,
        costs: StepCosts<'_>,
        solid: bool,
    ) -> Result<Option<Route>> {
        if let Some(steps) = self.steps.clone() {
            return self.route_by_steps(&steps, (start, goal, solid), costs);
        }
        self.route(start, goal, costs, solid, |terrain, paid, start, goals| {
            Some(Route {
                cells: terrain.cells.cells(paid.way(terrain, start, goals)?),
                cost: paid.least(goals),
            })
        })
    }

    /// The cost of [`Search::cheapest_path`], which comes sooner without its cells.
    pub fn path_cost(
        self,
        start: impl OneCell,
        goal: impl OneCell,
        costs: StepCosts<'_>,
        solid: bool,
    ) -> Result<Option<f64>> {
        if self.steps.is_some() {
            return Ok(self
                .cheapest_path(start, goal, costs, solid)?
                .map(|route| route.cost));
        }
        self.route(start, goal, costs, solid, |_, paid, _, goals| {
            Some(paid.least(goals)).filter(|cost| cost.is_finite())
        })
    }

    /// Searches from the start as far as the goals, and gives `answer` what was found.
    fn route<T>(
        mut self,
        start: impl OneCell,
        goal: impl OneCell,
        costs: StepCosts<'_>,
        solid: bool,
        answer: impl FnOnce(&Terrain<'_>, &Paid, Node, &[Node]) -> Option<T>,
    ) -> Result<Option<T>> {
        let ends = self.path_ends(&start, &goal, solid)?;
        let cells = ends.as_ref().map_or(&[][..], |ends| ends.1.cells());
        let mut terrain = self.terrain(costs, if solid { cells } else { &[] })?;
        let is_lazy = self.is_packed() && self.floor.area() > ALWAYS_CHECKED;
        let checked = (!is_lazy).then(|| terrain.check()).transpose()?;
        let Some((start, _)) = ends else {
            return Ok(None);
        };
        let goals: List<_> = cells.iter().map(|&goal| terrain.cells.node(goal)).collect();
        let starts = [(terrain.cells.node(start), 0.0)];
        let nearby = terrain
            .is_near(start, cells)
            .then(|| terrain.briefly(&starts, &goals));
        let paid = match nearby.flatten() {
            Some(paid) => paid,
            None => {
                let is_usual = checked.map_or_else(|| terrain.check(), Ok)?;
                let mut paid = Paid::dense(terrain.len());
                match is_usual && terrain.by_buckets(&starts, &goals, &mut paid.costs) {
                    true => paid,
                    false => by_heap(&terrain, &starts, &goals)?,
                }
            }
        };
        let found = answer(&terrain, &paid, starts[0].0, &goals);
        terrain.bad_cost.take().map_or(Ok(found), Err)
    }

    pub(super) fn terrain<'t>(
        &'t self,
        costs: StepCosts<'t>,
        solid_goals: &'t [Cell],
    ) -> Result<Terrain<'t>> {
        if !is_cost(costs.diagonal) {
            let fault = Fault::Factor(costs.diagonal);
            return Err(Error::new(Field::named("diagonal"), fault));
        }
        Ok(Terrain {
            cells: self.graph(),
            costs: costs.cells.on(self.floor, self.values)?,
            diagonal: costs.diagonal,
            solid_goals,
            floor: self.floor,
            bad_cost: OnceCell::new(),
        })
    }
}

/// The plain search, which takes any costs.
pub(super) fn by_heap(
    graph: &impl CostGraph,
    starts: &[(Node, f64)],
    goals: &[Node],
) -> Result<Paid> {
    let mut paid = Paid::dense(graph.len());
    match paid.search(graph, starts, goals, usize::MAX) {
        Outcome::Overflowed => Err(Error::new(Field::named("cost"), Fault::CostOverflow)),
        _ => Ok(paid),
    }
}

fn check_start_costs(costs: &[f64], starts: usize) -> Result<()> {
    const NAME: &str = "start_costs";
    if costs.len() != starts {
        let fault = Fault::StartCosts(costs.len(), starts);
        return Err(Error::new(Field::named(NAME), fault));
    }
    match costs.iter().position(|cost| !cost.is_finite()) {
        Some(at) => Err(Error::new(
            Field::entry(NAME, at),
            Fault::StartCost(costs[at]),
        )),
        None => Ok(()),
    }
}

impl Terrain<'_> {
    /// Refuses any bad cost, and says whether they are all small enough for the kernel.
    pub(super) fn check(&mut self) -> Result<bool> {
        let is_usual = self.costs.check(self.cells.open, MOST_COST)?;
        let of_goals = self.solid_goals.iter().filter_map(|&goal| self.cost(goal));
        let dearest = of_goals.fold(self.diagonal, f64::max);
        let bad_cost = self.bad_cost.take();
        bad_cost.map_or(Ok(is_usual && dearest <= MOST_COST), Err)
    }

    /// Whether [`Terrain::briefly`] has a chance, as the crow flies.
    fn is_near(&self, start: Cell, goals: &[Cell]) -> bool {
        goals.iter().any(|goal| {
            let away = goal.row.abs_diff(start.row) + goal.col.abs_diff(start.col) + 1;
            self.cells.moves.irregular().is_some() || away * away <= self.len() / PREPARED_PER_CELL
        })
    }

    /// Searches with nothing prepared, and gives up once the kernel would have been quicker.
    fn briefly(&self, starts: &[(Node, f64)], goals: &[Node]) -> Option<Paid> {
        let mut paid = Paid::sparse();
        let outcome = paid.search(self, starts, goals, self.len() / PREPARED_PER_CELL);
        (outcome == Outcome::Finished).then_some(paid)
    }

    /// As [`CostSearch::run`], once the costs are checked. The kernel asks for the steps from the
    /// cells whose moves are irregular, and from those before a solid goal.
    fn by_buckets(&self, starts: &[(Node, f64)], goals: &[Node], paid: &mut [f64]) -> bool {
        if starts.iter().any(|start| start.1.abs() > MOST_COST) {
            return false;
        }
        let cells = self.cells;
        let mut exits = Exits::new(cells.open, cells.moves.stencil());
        if let Some(irregular) = cells.moves.irregular() {
            irregular.cells().for_each(|cell| exits.stop_at(cell));
        }
        for &goal in goals {
            exits.stop_at(cells.cell(goal));
        }
        for &goal in self.solid_goals {
            cells.before(goal, |cell| exits.stop_at(cell));
        }
        let search = CostSearch {
            exits: &exits,
            diagonal: self.diagonal,
            cheap_step: self.cheap_cell() * self.diagonal.min(1.0),
            starts,
            goals,
            onward: &mut |node, steps| self.steps_from(node, |to, cost| steps.push((to, cost))),
        };
        match &self.costs {
            CellCosts::Uniform => search.run(None::<&[u8]>, paid),
            CellCosts::Bytes(costs) => search.run(Some(costs), paid),
            CellCosts::Floats(costs) => search.run(Some(costs), paid),
            CellCosts::Other(_) => unreachable!("checked costs are quick to read"),
        }
    }

    /// The least cost in a sample of the open cells. Unlike the least of all, it is not thrown by a
    /// few that are nearly free.
    fn cheap_cell(&self) -> f64 {
        let open = self.cells.open;
        let words = (0..open.words.len()).step_by(open.words.len().div_ceil(32) | 1);
        let sample = words.filter(|&word| open.words[word] != 0);
        let cells = sample.filter_map(|word| open.first_from(word));
        let costs = cells
            .chain(open.first_from(0))
            .filter_map(|cell| self.cost(cell));
        costs.reduce(f64::min).unwrap_or(1.0)
    }
}
