//! A level of any size, with one arrangement of its boxes set out at a time.

use super::level::Level;
use crate::engine::graph::{BreadthFirst, Graph, Node};
use crate::engine::solve::Budget;
use crate::engine::{Cell, Grid, List, Result};

/// The bytes of the tables that have an entry for each cell.
const WORK_PER_CELL: usize = 32;

/// The pushes to a goal from a dead cell.
pub const NEVER: u32 = u32::MAX;

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Wall,
    Free,
    Box,
    /// A box that [`Board::is_deadlocked`] has yet to find a way to move.
    Frozen,
}

/// The box on `from` goes one cell on. Directions are up, left, right and down.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub from: Node,
    pub way: u8,
}

/// The cells are numbered in row-major order, with a border of walls. As a graph, it has the
/// player's walks.
pub struct Board {
    stride: Node,
    contents: List<Content>,
    /// For each cell, the pushes that take a lone box from it to the nearest goal.
    pub nearest: List<u32>,
    pub goals: List<Node>,
    /// The boxes under suspicion of being frozen, and those of them to look at again.
    suspects: [List<Node>; 2],
}

impl Board {
    /// The board with no box on it.
    pub fn new(level: &Level, budget: &mut Budget) -> Result<Self> {
        let (rows, stride) = (level.floor.rows() + 2, level.floor.cols() + 2);
        budget.spend(WORK_PER_CELL * rows * stride)?;
        let mut board = Self {
            stride: stride as Node,
            contents: List::filled(Content::Wall, rows * stride),
            nearest: List::new(),
            goals: List::new(),
            suspects: [List::new(), List::new()],
        };
        board.lift(&board.nodes(&level.floor));
        board.goals = board.nodes(&level.goals);
        board.nearest = board.pushes_to(&board.goals);
        Ok(board)
    }

    pub fn node(&self, cell: Cell) -> Node {
        (cell.row as Node + 1) * self.stride + cell.col as Node + 1
    }

    pub fn cell(&self, node: Node) -> Cell {
        let (row, col) = (node / self.stride - 1, node % self.stride - 1);
        Cell::new(row as usize, col as usize)
    }

    pub fn nodes(&self, cells: &Grid) -> List<Node> {
        cells.cells().map(|cell| self.node(cell)).collect()
    }

    /// The cells up, left, right and down from one that is no wall. `3 - way` is the way back.
    #[inline(always)]
    pub fn around(&self, node: Node) -> [Node; 4] {
        [node - self.stride, node - 1, node + 1, node + self.stride]
    }

    /// Where the player stands for `push`, and where the box ends.
    #[inline(always)]
    pub fn ends(&self, push: Push) -> (Node, Node) {
        let (around, way) = (self.around(push.from), usize::from(push.way));
        (around[3 - way], around[way])
    }

    #[inline(always)]
    pub fn is_wall(&self, node: Node) -> bool {
        self.contents[node as usize] == Content::Wall
    }

    #[inline(always)]
    pub fn is_free(&self, node: Node) -> bool {
        self.contents[node as usize] == Content::Free
    }

    #[inline(always)]
    pub fn is_goal(&self, node: Node) -> bool {
        self.nearest[node as usize] == 0
    }

    /// Whether a lone box can be pushed from `node` to a goal.
    #[inline(always)]
    pub fn is_live(&self, node: Node) -> bool {
        self.nearest[node as usize] != NEVER
    }

    /// Sets boxes down.
    #[inline(always)]
    pub fn place(&mut self, boxes: &[Node]) {
        boxes
            .iter()
            .for_each(|&node| self.contents[node as usize] = Content::Box);
    }

    /// Takes boxes away.
    #[inline(always)]
    pub fn lift(&mut self, boxes: &[Node]) {
        boxes
            .iter()
            .for_each(|&node| self.contents[node as usize] = Content::Free);
    }

    /// For each cell, the pushes that take a lone box from it to the nearest of `goals`, if the
    /// player could always get behind it.
    pub fn pushes_to(&self, goals: &[Node]) -> List<u32> {
        let mut queue = BreadthFirst::new(self);
        queue.until(&Pulls(self), goals.iter().copied(), |_| true, |_| false);
        let nodes = 0..self.len() as Node;
        nodes
            .map(|node| queue.steps(node).unwrap_or(NEVER))
            .collect()
    }

    /// Whether the box on `node` has room along its row or column, beside cells that `block`.
    #[inline(always)]
    fn has_room(&self, node: Node, blocks: Content) -> bool {
        let [up, left, right, down] = self.around(node);
        let is_clear = |node| !self.is_wall(node) && self.contents[node as usize] != blocks;
        let along = |one, other| {
            is_clear(one) && is_clear(other) && (self.is_live(one) || self.is_live(other))
        };
        along(left, right) || along(up, down)
    }

    /// Whether a box off the goals can never move again, among the box on `node` and those that
    /// touch it. They are all taken to be frozen, and those with room are freed, until no more are.
    pub fn is_deadlocked(&mut self, node: Node, budget: &mut Budget) -> Result<bool> {
        if self.has_room(node, Content::Box) {
            return Ok(false);
        }
        let [mut group, mut waiting] = std::mem::take(&mut self.suspects);
        group.clear();
        waiting.push(node);
        while let Some(node) = waiting.pop() {
            if self.contents[node as usize] == Content::Box {
                self.contents[node as usize] = Content::Frozen;
                group.push(node);
                waiting.extend_from_slice(&self.around(node));
            }
        }
        waiting.extend_from_slice(&group);
        while let Some(node) = waiting.pop() {
            if self.contents[node as usize] == Content::Frozen
                && self.has_room(node, Content::Frozen)
            {
                self.contents[node as usize] = Content::Box;
                waiting.extend_from_slice(&self.around(node));
            }
        }
        let is_lost =
            |&node: &Node| self.contents[node as usize] == Content::Frozen && !self.is_goal(node);
        let is_deadlocked = group.iter().any(is_lost);
        self.place(&group);
        budget.spend(8 * group.len())?;
        self.suspects = [group, waiting];
        Ok(is_deadlocked)
    }
}

impl Graph for Board {
    fn len(&self) -> usize {
        self.contents.len()
    }

    #[inline(always)]
    fn successors(&self, node: Node, mut visit: impl FnMut(Node)) {
        for near in self.around(node) {
            if self.is_free(near) {
                visit(near);
            }
        }
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, visit: impl FnMut(Node)) {
        self.successors(node, visit);
    }
}

/// The moves of a lone box, backwards.
struct Pulls<'a>(&'a Board);

impl Graph for Pulls<'_> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn successors(&self, node: Node, mut visit: impl FnMut(Node)) {
        for (way, near) in self.0.around(node).into_iter().enumerate() {
            if !self.0.is_wall(near) && !self.0.is_wall(self.0.around(near)[way]) {
                visit(near);
            }
        }
    }

    fn predecessors(&self, node: Node, mut visit: impl FnMut(Node)) {
        let around = self.0.around(node);
        for way in 0..4 {
            if !self.0.is_wall(around[way]) && !self.0.is_wall(around[3 - way]) {
                visit(around[way]);
            }
        }
    }
}
