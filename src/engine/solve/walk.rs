//! Walks from cell to cell, with what happens on the way.

use super::inventory::Inventory;
use super::items::{Item, ItemId, Items};
use crate::engine::moves::jumping::Pose;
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

/// What holds a player with a jump in a cell of their walk, or brought them there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// They can stand there.
    Ground,
    /// They can hold on there.
    Ladder,
    /// They are jumping or falling.
    Air,
    /// They have just come by a link.
    Link,
}

/// A walk from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// Each cell in turn, the start first.
    pub cells: List<Cell>,
    /// What happens, in order.
    pub events: List<Event>,
    /// One for each cell, if the player has a jump. The cells are then those of the feet.
    pub footings: Option<List<Footing>>,
    /// Where such a player is stuck.
    pub(super) last_pose: Option<Pose>,
}

impl Walk {
    /// The walk over `cells` on which each of `met` is met at its step.
    pub(super) fn new(items: &Items, cells: List<Cell>, met: &[(usize, ItemId)]) -> Self {
        let mut inventory = Inventory::new(items);
        let event = |&(step, item): &(usize, ItemId)| {
            inventory.meet(items, item);
            let (kind, held) = match items[item] {
                Item::Door(lock) => (EventKind::Door(lock), inventory.held(lock)),
                Item::Key(lock) => (EventKind::Key(lock), inventory.held(lock)),
                Item::Target => (EventKind::Target, 0),
            };
            let index = items.index_in_list(item);
            Event {
                step,
                kind,
                index,
                held,
            }
        };
        Self::stored(cells, met.iter().map(event).collect(), None)
    }

    /// A walk that was found earlier.
    pub fn stored(cells: List<Cell>, events: List<Event>, footings: Option<List<Footing>>) -> Self {
        Self {
            cells,
            events,
            footings,
            last_pose: None,
        }
    }

    /// What a player has after this walk.
    pub(super) fn inventory(&self, items: &Items) -> Inventory {
        let item = |event: &Event| {
            let list = match event.kind {
                EventKind::Door(lock) => &items.locks[lock].doors,
                EventKind::Key(lock) => &items.locks[lock].keys,
                EventKind::Target => &items.targets,
            };
            list.start + event.index as ItemId
        };
        Inventory::after(items, self.events.iter().map(item))
    }
}
