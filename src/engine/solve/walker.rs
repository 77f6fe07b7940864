//! A player who goes from node to node, and remembers every step.

use super::bit_set::BitSet;
use super::inventory::Inventory;
use super::item_graph::ItemGraph;
use super::items::ItemId;
use crate::engine::List;
use crate::engine::graph::{self, BreadthFirst, Graph, Node, Reversed};

/// Each node in turn, the start first; and each item that is met, with the step at which that is.
#[derive(Debug)]
pub struct Play {
    pub nodes: List<Node>,
    pub met: List<(usize, ItemId)>,
}

pub struct Walker<'a> {
    level: &'a ItemGraph<'a>,
    /// The nodes that have an item.
    has_item: BitSet,
    queue: BreadthFirst,
    nodes: List<Node>,
    /// Each item that has been met, with the step at which that was.
    met: List<(usize, ItemId)>,
    inventory: Inventory,
}

impl<'a> Walker<'a> {
    pub fn new(level: &'a ItemGraph<'a>, start: Node) -> Self {
        let with_items = level.placed.iter().map(|placed| placed.node);
        let mut walker = Self {
            level,
            has_item: BitSet::of(level.len(), with_items),
            queue: BreadthFirst::new(level),
            nodes: List::new(),
            met: List::new(),
            inventory: Inventory::new(level.items),
        };
        walker.step_to(start);
        walker
    }

    fn step_to(&mut self, node: Node) {
        if self.has_item.has(node) {
            for item in self.level.items_on(node) {
                if self.inventory.meet(self.level.items, item) {
                    self.met.push((self.nodes.len(), item));
                }
            }
        }
        self.nodes.push(node);
    }

    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// The index of the last step. The start is step 0.
    pub fn last_step(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Where the player is after `step`, and with what.
    pub fn after(&self, step: usize) -> (Node, Inventory) {
        let met = self.met.iter().take_while(|met| met.0 <= step);
        (
            self.nodes[step],
            Inventory::after(self.level.items, met.map(|met| met.1)),
        )
    }

    /// Goes on to the nearest node on which the player can stay, if there is one.
    pub fn come_to_rest(&mut self) {
        let level = self.level;
        self.go(|node, _| level.is_resting(node), |_, _| true);
    }

    /// The start, and each step after which the player can stay where they are.
    pub fn resting_steps(&self) -> List<usize> {
        let is_resting = |&step: &usize| step == 0 || self.level.is_resting(self.nodes[step]);
        (0..self.nodes.len()).filter(is_resting).collect()
    }

    pub fn has_won(&self) -> bool {
        self.inventory.targets_left() == 0 && self.level.ends_on(self.nodes[self.last_step()])
    }

    /// Walks to the nearest node that `is_end`, over `allowed` nodes and open doors, and says
    /// whether there was one. It stops early if it wins. Both tests are also given the items on the
    /// node that matter to the player.
    pub fn go(
        &mut self,
        is_end: impl Fn(Node, &[ItemId]) -> bool,
        allowed: impl Fn(Node, &[ItemId]) -> bool,
    ) -> bool {
        let (level, items, inventory) = (self.level, self.level.items, &self.inventory);
        let test = |test: &dyn Fn(Node, &[ItemId]) -> bool, node| {
            let matters = |&item: &ItemId| inventory.matters(items, item);
            test(
                node,
                &level.items_on(node).filter(matters).collect::<List<_>>(),
            )
        };
        let may_enter = |node| match self.has_item.has(node) {
            false => allowed(node, &[]) || is_end(node, &[]),
            true => match level.door_on(node) {
                Some(door) if !inventory.can_pass(items, door) => false,
                Some(door) if !inventory.is_open(items, door) => test(&is_end, node),
                _ => test(&allowed, node) || test(&is_end, node),
            },
        };
        let may_end = |node| match self.has_item.has(node) {
            false => is_end(node, &[]),
            true => test(&is_end, node),
        };
        let first = self.nodes[self.last_step()];
        let Some(last) = self.queue.until(level, [first], may_enter, may_end) else {
            return false;
        };
        let way_back = graph::descend(&Reversed(level), last, |node| self.queue.cost(node));
        for node in way_back.into_iter().flatten().rev().skip(1) {
            if self.has_won() {
                break;
            }
            self.step_to(node);
        }
        true
    }

    /// The play up to `step`, with that step.
    pub fn play_to(&self, step: usize) -> Play {
        let met = self.met.iter().take_while(|met| met.0 <= step);
        Play {
            nodes: self.nodes[..=step].into(),
            met: met.copied().collect(),
        }
    }
}
