//! A grid, its moves and its cells' costs as a graph.

use std::cell::OnceCell;

use super::{CellGraph, CostGraph, Node};
use crate::engine::read::{CellCosts, checked};
use crate::engine::{Cell, Error, Grid};

/// A step costs what the cell that it enters does, times `diagonal` if it is one.
pub struct Terrain<'a> {
    pub cells: CellGraph<'a>,
    pub costs: CellCosts<'a>,
    pub diagonal: f64,
    /// Closed cells that a way may end by stepping into, sorted.
    pub solid_goals: &'a [Cell],
    /// The cells that have a cost. A solid goal that is a wall costs 1.
    pub floor: &'a Grid,
    /// The first bad cost that a search has come upon. The step to it was left out.
    pub bad_cost: OnceCell<Error>,
}

impl Terrain<'_> {
    /// What it costs to enter `cell`, if a step may.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        if !self.cells.open.is_open(cell) {
            self.solid_goals.binary_search(&cell).ok()?;
            if !self.floor.is_open(cell) {
                return Some(1.0);
            }
        }
        let cost = checked(cell, self.costs.of(cell, self.floor.index_of(cell)));
        cost.map_err(|error| self.bad_cost.set(error)).ok()
    }

    #[inline(always)]
    fn factor(&self, is_diagonal: bool) -> f64 {
        if is_diagonal { self.diagonal } else { 1.0 }
    }
}

impl CostGraph for Terrain<'_> {
    fn len(&self) -> usize {
        self.floor.area()
    }

    #[inline(always)]
    fn steps_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let cells = &self.cells;
        cells.moves.steps_from(
            cells.cell(node),
            cells.sides,
            #[inline(always)]
            |to, is_diagonal| {
                if let Some(cost) = self.cost(to) {
                    visit(cells.node(to), cost * self.factor(is_diagonal));
                }
            },
        );
    }

    #[inline(always)]
    fn steps_to(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let (cells, to) = (&self.cells, self.cells.cell(node));
        let Some(cost) = self.cost(to) else { return };
        cells.moves.steps_to(
            to,
            cells.sides,
            #[inline(always)]
            |from, is_diagonal| {
                if cells.open.is_open(from) {
                    visit(cells.node(from), cost * self.factor(is_diagonal));
                }
            },
        );
    }
}
