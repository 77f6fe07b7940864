//! A level as the searches see it: a graph with items on its nodes.

use super::bit_set::BitSet;
use super::items::{Item, ItemId, Items};
use crate::engine::graph::{Adjacency, CellGraph, Graph, Node};

/// An item on a node. It may be on several, as a wide door is, or a target that counts from beside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub node: Node,
    pub item: ItemId,
}

/// The steps that there are once every door may be entered.
#[derive(Clone, Copy)]
pub enum Ways<'a> {
    /// A node is a cell.
    Cells(CellGraph<'a>),
    /// A player can be stuck only on a `resting` node. On the others they are in mid-air.
    Listed {
        steps: &'a Adjacency,
        resting: &'a BitSet,
    },
}

#[derive(Clone, Copy)]
pub struct ItemGraph<'a> {
    pub ways: Ways<'a>,
    pub items: &'a Items,
    /// By node, and on each node in the order in which they are met. A node has at most one door.
    pub placed: &'a [Placed],
    /// A winning play ends on one of these, which are sorted. With `None` it ends anywhere.
    pub goals: Option<&'a [Node]>,
}

impl<'a> ItemGraph<'a> {
    /// The items on `node`, in the order in which they are met.
    #[inline]
    pub fn items_on(&self, node: Node) -> impl Iterator<Item = ItemId> + use<'a> {
        let first = self.placed.partition_point(|placed| placed.node < node);
        let from_first = self.placed[first..].iter();
        from_first.map_while(move |placed| (placed.node == node).then_some(placed.item))
    }

    /// The door on `node`, if there is one.
    #[inline]
    pub fn door_on(&self, node: Node) -> Option<ItemId> {
        let first = self.items_on(node).next();
        first.filter(|&item| matches!(self.items[item], Item::Door(_)))
    }

    pub fn goal_nodes(&self) -> impl Iterator<Item = Node> + use<'a> {
        self.goals.into_iter().flatten().copied()
    }

    /// Whether a player with no target left wins on `node`.
    pub fn ends_on(&self, node: Node) -> bool {
        (self.goals).is_none_or(|goals| goals.binary_search(&node).is_ok())
    }

    /// Whether a player can stay on `node`.
    pub fn is_resting(&self, node: Node) -> bool {
        match self.ways {
            Ways::Cells(_) => true,
            Ways::Listed { resting, .. } => resting.has(node),
        }
    }
}

impl Graph for ItemGraph<'_> {
    fn len(&self) -> usize {
        match self.ways {
            Ways::Cells(cells) => cells.len(),
            Ways::Listed { steps, .. } => steps.len(),
        }
    }

    #[inline(always)]
    fn successors(&self, node: Node, visit: impl FnMut(Node)) {
        match &self.ways {
            Ways::Cells(cells) => cells.successors(node, visit),
            Ways::Listed { steps, .. } => steps.successors(node, visit),
        }
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, visit: impl FnMut(Node)) {
        match &self.ways {
            Ways::Cells(cells) => cells.predecessors(node, visit),
            Ways::Listed { steps, .. } => steps.predecessors(node, visit),
        }
    }
}
