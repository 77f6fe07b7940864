//! A grid under step rules as a graph. Its nodes are states: a cell, and the player's mode there.

use super::{BreadthFirst, CostGraph, Graph, Node, Reversed, Terrain, descend};
use crate::engine::kernels::{StepBoards, step_boards};
use crate::engine::moves::GridSteps;
use crate::engine::{Cell, Grid, List};

/// The steps between the states on the open cells of a grid.
#[derive(Clone, Copy)]
pub struct StepGraph<'a> {
    pub steps: &'a GridSteps,
    /// The cells that may be entered.
    pub open: &'a Grid,
    /// The cells of each of the rules' patterns.
    pub matches: &'a [Grid],
    /// Closed cells that a way may end by touching, sorted. Each has one node, that of mode 0.
    pub solid_goals: &'a [Cell],
}

impl<'a> StepGraph<'a> {
    #[inline(always)]
    pub fn node(&self, cell: Cell, mode: usize) -> Node {
        (self.open.index_of(cell) * self.steps.rules.modes() + mode) as Node
    }

    /// The cell and the mode of `node`.
    #[inline(always)]
    pub fn state(&self, node: Node) -> (Cell, usize) {
        let (modes, cols) = (self.steps.rules.modes() as Node, self.open.cols() as Node);
        let (index, mode) = (node / modes, node % modes);
        (
            Cell::new((index / cols) as usize, (index % cols) as usize),
            mode as usize,
        )
    }

    pub fn cells(&self, nodes: &[Node]) -> Vec<Cell> {
        let cells = nodes.iter().map(|&node| self.state(node).0);
        cells.collect::<List<_>>().into_vec()
    }

    /// The cell of `node`, if it counts as reached there.
    #[inline(always)]
    pub fn reached_cell(&self, node: Node) -> Option<Cell> {
        let (cell, mode) = self.state(node);
        self.steps.rules.counts[mode].then_some(cell)
    }

    /// The nodes on which a way to `goal` may end. It is open, or one of the solid goals.
    pub fn ends(self, goal: Cell) -> impl Iterator<Item = Node> + use<'a> {
        let is_end = move |&mode: &usize| match self.open.is_open(goal) {
            true => self.steps.rules.counts[mode],
            false => mode == 0,
        };
        (0..self.steps.rules.modes())
            .filter(is_end)
            .map(move |mode| self.node(goal, mode))
    }

    /// Whether a cell is among those of a pattern, if the closed cell `target` alone were opened.
    fn as_if_open(&self, target: Cell) -> impl Fn(usize, Cell) -> bool {
        move |pattern, cell| {
            self.matches[pattern].is_open(cell)
                || (cell == target && Some(pattern) == self.steps.rules.open_pattern)
        }
    }

    /// Visits the nodes from which a solid `target` is touched: those that count as reached, and
    /// from which a step would enter it if it alone were open.
    pub fn touching(&self, target: Cell, mut visit: impl FnMut(Node)) {
        for mode in 0..self.steps.rules.modes() {
            self.before(target, mode, self.as_if_open(target), |node| {
                if self.reached_cell(node).is_some() {
                    visit(node);
                }
            });
        }
    }

    /// Visits the nodes one step before `cell` in `mode`. That cell need not be open itself.
    #[inline(always)]
    fn before(
        &self,
        cell: Cell,
        mode: usize,
        matches: impl Fn(usize, Cell) -> bool,
        mut visit: impl FnMut(Node),
    ) {
        for rule in &self.steps.rules.entering[mode] {
            if let Some(from) = self.steps.shifted(cell, rule.offset, -1)
                && self.open.is_open(from)
                && self.steps.allows(rule, from, cell, &matches)
            {
                visit(self.node(from, rule.from));
            }
        }
        self.steps.links_to.at(cell, |from| {
            if self.open.is_open(from) {
                visit(self.node(from, mode));
            }
        });
    }

    /// This grid as the one board of the kernels, if they can take it.
    fn board(&self, starts: &[Cell]) -> Option<Box<dyn StepBoards + 'a>> {
        let mut board = step_boards(self.steps, false).filter(|_| self.solid_goals.is_empty())?;
        board.load(0, self.open, self.matches);
        starts.iter().for_each(|&start| board.start_at(0, start));
        Some(board)
    }

    /// Every node that the open cells `starts` lead to.
    pub fn search(&self, starts: &[Cell]) -> BreadthFirst {
        let (mut queue, starts) = (BreadthFirst::new(self), starts.iter());
        queue.until(
            self,
            starts.map(|&start| self.node(start, 0)),
            |_| true,
            |_| false,
        );
        queue
    }

    /// The cells that the open cells `starts` reach.
    pub fn region(&self, starts: &[Cell]) -> Grid {
        let mut region = Grid::walls(self.open.rows(), self.open.cols());
        if let Some(mut board) = self.board(starts) {
            board.fill();
            board.region(0, &mut region);
        } else {
            let queue = self.search(starts);
            let cells = queue
                .order()
                .iter()
                .filter_map(|&node| self.reached_cell(node));
            cells.for_each(|cell| region.set(cell, true));
        }
        region
    }

    /// Writes the steps to each cell that the open cells `starts` reach.
    pub fn distances(&self, starts: &[Cell], out: &mut [i32]) {
        if let Some(mut board) = self.board(starts) {
            return board.distances(out);
        }
        let queue = self.search(starts);
        // The nearest of a cell's nodes is written last.
        for &node in queue.order().iter().rev() {
            if let (Some(cell), Some(steps)) = (self.reached_cell(node), queue.steps(node)) {
                out[self.open.index_of(cell)] = steps.cast_signed();
            }
        }
    }

    /// The steps from the open cell `start` to the nearest of `goals`.
    pub fn path_length(&self, start: Cell, goals: &[Cell]) -> Option<u32> {
        let Some(mut board) = self.board(&[start]) else {
            return self.search_back(start, goals).steps(self.node(start, 0));
        };
        goals.iter().for_each(|&goal| board.end_at(0, goal));
        let mut length = [0];
        board.path_lengths(&mut length);
        length[0].try_into().ok()
    }

    /// The cells of a shortest way from the open cell `start` to one of `goals`. Among equals, each
    /// step is the first in the rules' order, and then in the links'.
    pub fn shortest_path(&self, start: Cell, goals: &[Cell]) -> Option<Vec<Cell>> {
        let remaining = self.search_back(start, goals);
        let nodes = descend(self, self.node(start, 0), |node| remaining.cost(node))?;
        Some(self.cells(&nodes))
    }

    fn search_back(&self, start: Cell, goals: &[Cell]) -> BreadthFirst {
        let (mut queue, start) = (BreadthFirst::new(self), self.node(start, 0));
        let ends = goals.iter().flat_map(|&goal| self.ends(goal));
        queue.until(&Reversed(self), ends, |_| true, |node| node == start);
        queue
    }
}

impl Graph for StepGraph<'_> {
    fn len(&self) -> usize {
        self.open.area() * self.steps.rules.modes()
    }

    #[inline(always)]
    fn successors(&self, node: Node, mut visit: impl FnMut(Node)) {
        let (cell, mode) = self.state(node);
        if !self.open.is_open(cell) {
            return;
        }
        let matches = |pattern: usize, cell| self.matches[pattern].is_open(cell);
        let may_touch =
            |to| self.solid_goals.binary_search(&to).is_ok() && self.steps.rules.counts[mode];
        for rule in &self.steps.rules.leaving[mode] {
            let Some(to) = self.steps.shifted(cell, rule.offset, 1) else {
                continue;
            };
            if self.open.is_open(to) {
                if self.steps.allows(rule, cell, to, matches) {
                    visit(self.node(to, rule.to));
                }
            } else if may_touch(to) && self.steps.allows(rule, cell, to, self.as_if_open(to)) {
                visit(self.node(to, 0));
            }
        }
        self.steps.links_from.at(cell, |to| {
            if self.open.is_open(to) {
                visit(self.node(to, mode));
            } else if may_touch(to) {
                visit(self.node(to, 0));
            }
        });
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, visit: impl FnMut(Node)) {
        let (cell, mode) = self.state(node);
        match self.open.is_open(cell) {
            true => self.before(
                cell,
                mode,
                |pattern, cell| self.matches[pattern].is_open(cell),
                visit,
            ),
            false => self.touching(cell, visit),
        }
    }
}

/// The same graph with costs. Each step costs what the cell that it ends on does.
pub struct StepTerrain<'a> {
    pub graph: StepGraph<'a>,
    pub terrain: &'a Terrain<'a>,
}

impl CostGraph for StepTerrain<'_> {
    fn len(&self) -> usize {
        Graph::len(&self.graph)
    }

    fn steps_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.graph.successors(node, |to| {
            if let Some(cost) = self.terrain.cost(self.graph.state(to).0) {
                visit(to, cost);
            }
        });
    }

    fn steps_to(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        if let Some(cost) = self.terrain.cost(self.graph.state(node).0) {
            self.graph.predecessors(node, |from| visit(from, cost));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::testing::{Random, on_each_backend};
    use crate::engine::{Connectivity, Moves, Pattern, Step, StepRules, Wrap};

    /// Rules in three modes, with one mask, which is `marked`.
    fn random_moves(random: &mut Random, marked: &Grid) -> Moves {
        let offset = |random: &mut Random| {
            let reach = [1, 1, 1, 2, 70][random.below(5)];
            [(); 2].map(|()| (random.below(2 * reach + 1) as i32 - reach as i32) as i8)
        };
        let conditions = |random: &mut Random| {
            let pattern = Pattern::Mask(Arc::new(marked.clone()));
            Vec::from_iter((random.below(3) == 0).then(|| (offset(random), pattern)))
        };
        let step = |_| Step {
            offset: offset(random),
            when: conditions(random),
            unless: conditions(random),
            mode: [(); 2].map(|()| random.below(3) as u8),
        };
        let steps = StepRules::new((0..30).map(step).collect(), Some(vec![0, 2]));
        let [horizontal, vertical] = [(); 2].map(|()| random.below(3) == 0);
        let wrap = Wrap {
            horizontal,
            vertical,
        };
        Moves::new(Connectivity::Four, 0, wrap)
            .with_steps(steps)
            .unwrap()
    }

    #[test]
    fn whole_rows_agree_with_the_queue_in_every_width_of_lane() {
        on_each_backend(|| {
            let mut random = Random(1);
            for (rows, cols) in [(1, 1), (9, 16), (5, 17), (22, 32), (3, 33), (64, 64)].repeat(10) {
                let start = random.cell((rows, cols));
                let mut noise =
                    || Grid::from_fn(rows, cols, |cell| cell == start || random.below(4) > 0);
                let (open, matches) = (&noise(), &[noise()]);
                let moves = random_moves(&mut random, &matches[0]);
                let steps = &moves.steps_on((rows, cols)).unwrap().unwrap();
                let graph = StepGraph {
                    steps,
                    open,
                    matches,
                    solid_goals: &[],
                };
                let queue = graph.search(&[start]);
                let steps_to = |cell| {
                    let nodes = graph.ends(cell).filter(|_| open.is_open(cell));
                    nodes.filter_map(|node| queue.steps(node)).min()
                };
                let goal = open.cells().nth(random.below(open.count())).unwrap();
                for many in [false, true] {
                    let mut boards = step_boards(steps, many).unwrap();
                    let last = boards.capacity() - 1;
                    let reload = |boards: &mut dyn StepBoards| {
                        boards.clear();
                        boards.load(last, open, matches);
                        boards.start_at(last, start);
                        boards.end_at(last, goal);
                    };
                    let (mut region, mut lengths) = (Grid::default(), vec![0; last + 1]);
                    reload(&mut *boards);
                    boards.fill();
                    boards.region(last, &mut region);
                    assert_eq!(
                        region,
                        Grid::from_fn(rows, cols, |cell| steps_to(cell).is_some())
                    );
                    reload(&mut *boards);
                    boards.path_lengths(&mut lengths);
                    assert_eq!(lengths[last], steps_to(goal).map_or(-1, i64::from));
                }
            }
        });
    }
}
