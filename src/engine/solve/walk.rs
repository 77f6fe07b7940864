//! Walks from cell to cell, with what happens on the way.

use super::bit_set::BitSet;
use super::inventory::Inventory;
use super::items::{Item, ItemId};
use super::level::Level;
use crate::engine::graph::{self, BreadthFirst, Graph, Node, Reversed};
use crate::engine::{Cell, List};

/// What a player does by stepping on an item for the first time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// Opens a door of the lock with this index.
    Door(usize),
    /// Takes a key of the lock with this index.
    Key(usize),
    /// Reaches a target.
    Target,
}

/// The first time that a walk steps on a door, a key or a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The index of that cell in the walk.
    pub step: usize,
    /// What happens.
    pub kind: EventKind,
    /// The item's place in the list of targets, or of its lock's keys or doors.
    pub index: usize,
    /// The keys of that lock in hand afterwards; 0 for a target.
    pub held: u32,
}

/// A walk from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// Each cell in turn, the start first.
    pub cells: List<Cell>,
    /// What happens, in order.
    pub events: List<Event>,
}

/// A player on the cells, who remembers every step.
pub struct Walker<'a> {
    level: &'a Level,
    /// The nodes that have an item.
    has_item: BitSet,
    queue: BreadthFirst,
    nodes: List<Node>,
    /// Each item that has been met, with the step at which that was.
    met: List<(usize, ItemId)>,
    inventory: Inventory,
}

impl<'a> Walker<'a> {
    pub fn new(level: &'a Level, start: Node) -> Self {
        let with_items = level.placed.iter().map(|placed| placed.node);
        let mut walker = Self {
            level,
            has_item: BitSet::of(level.graph().len(), with_items),
            queue: BreadthFirst::new(&level.graph()),
            nodes: List::new(),
            met: List::new(),
            inventory: Inventory::new(&level.items),
        };
        walker.step_to(start);
        walker
    }

    fn step_to(&mut self, node: Node) {
        if self.has_item.has(node) {
            for item in self.level.items_on(node) {
                if self.inventory.meet(&self.level.items, item) {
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
        let mut inventory = Inventory::new(&self.level.items);
        for &(_, item) in self.met.iter().take_while(|met| met.0 <= step) {
            inventory.meet(&self.level.items, item);
        }
        (self.nodes[step], inventory)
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
        let (level, items, inventory) = (self.level, &self.level.items, &self.inventory);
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
        let (graph, first) = (level.graph(), self.nodes[self.last_step()]);
        let Some(last) = self.queue.until(&graph, [first], may_enter, may_end) else {
            return false;
        };
        let way_back = graph::descend(&Reversed(&graph), last, |node| self.queue.cost(node));
        for node in way_back.into_iter().flatten().rev().skip(1) {
            if self.has_won() {
                break;
            }
            self.step_to(node);
        }
        true
    }

    /// The walk up to `step`, with that step.
    pub fn walk_to(&self, step: usize) -> Walk {
        let (items, graph) = (&self.level.items, self.level.graph());
        let mut inventory = Inventory::new(items);
        let event = |&(step, item): &(usize, ItemId)| {
            inventory.meet(items, item);
            let (kind, held) = match items[item] {
                Item::Door(lock) => (EventKind::Door(lock), inventory.held(lock)),
                Item::Key(lock) => (EventKind::Key(lock), inventory.held(lock)),
                Item::Target => (EventKind::Target, 0),
            };
            Event {
                step,
                kind,
                index: items.index_in_list(item),
                held,
            }
        };
        let met = self.met.iter().take_while(|met| met.0 <= step);
        Walk {
            cells: (self.nodes[..=step].iter().map(|&node| graph.cell(node))).collect(),
            events: met.map(event).collect(),
        }
    }
}

impl Walk {
    /// What a player has after this walk through `level`.
    pub(super) fn inventory(&self, level: &Level) -> Inventory {
        let (items, mut inventory) = (&level.items, Inventory::new(&level.items));
        for event in &self.events {
            let list = match event.kind {
                EventKind::Door(lock) => &items.locks[lock].doors,
                EventKind::Key(lock) => &items.locks[lock].keys,
                EventKind::Target => &items.targets,
            };
            inventory.meet(items, list.start + event.index as ItemId);
        }
        inventory
    }
}
