//! A level's doors, keys and targets, apart from where they lie.

use std::ops::{Index, Range};

use crate::engine::List;

/// An item's number among all those of its level.
pub type ItemId = u32;
/// A lock's place among those of its level.
pub type LockId = usize;

/// Something that a player meets by stepping on it. Those on one cell are met in this order: a
/// door must be opened before the rest is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Door(LockId),
    Key(LockId),
    Target,
}

/// The items of one lock.
#[derive(Debug)]
pub struct LockItems {
    pub keys: Range<ItemId>,
    pub doors: Range<ItemId>,
    /// Whether opening a door uses up a key.
    pub spent: bool,
}

/// The targets, and then each lock's keys and doors, each in the caller's order.
#[derive(Debug)]
pub struct Items {
    items: List<Item>,
    pub targets: Range<ItemId>,
    pub locks: List<LockItems>,
}

impl Items {
    /// So many targets, and so many locks to come.
    pub fn new(targets: usize, locks: usize) -> Self {
        let mut items = List::with_capacity(targets + 2 * locks);
        items.resize(targets, Item::Target);
        Self {
            items,
            targets: 0..targets as ItemId,
            locks: List::with_capacity(locks),
        }
    }

    /// Adds a lock with so many keys and doors.
    pub fn add_lock(&mut self, keys: usize, doors: usize, spent: bool) {
        let lock = self.locks.len();
        let mut add = |item, count| {
            let first = self.items.len();
            self.items.resize(first + count, item);
            first as ItemId..self.items.len() as ItemId
        };
        let (keys, doors) = (add(Item::Key(lock), keys), add(Item::Door(lock), doors));
        self.locks.push(LockItems { keys, doors, spent });
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The lock of a key or a door.
    #[inline(always)]
    pub fn lock_of(&self, item: ItemId) -> LockId {
        match self[item] {
            Item::Door(lock) | Item::Key(lock) => lock,
            Item::Target => unreachable!("a target has no lock"),
        }
    }

    #[inline(always)]
    pub fn is_spent(&self, lock: LockId) -> bool {
        self.locks[lock].spent
    }

    /// Whether opening any door uses up a key.
    pub fn spends_keys(&self) -> bool {
        let spends = |lock: &LockItems| lock.spent && !lock.doors.is_empty();
        self.locks.iter().any(spends)
    }

    /// The doors that open when `door` does: itself alone, or all those of a kept lock.
    pub fn opening_with(&self, door: ItemId) -> Range<ItemId> {
        match &self.locks[self.lock_of(door)] {
            LockItems { spent: true, .. } => door..door + 1,
            lock => lock.doors.clone(),
        }
    }

    /// The place of `item` in the caller's list of targets, or of its lock's keys or doors.
    pub fn index_in_list(&self, item: ItemId) -> usize {
        let list = match self[item] {
            Item::Door(lock) => &self.locks[lock].doors,
            Item::Key(lock) => &self.locks[lock].keys,
            Item::Target => &self.targets,
        };
        (item - list.start) as usize
    }
}

impl Index<ItemId> for Items {
    type Output = Item;

    #[inline(always)]
    fn index(&self, item: ItemId) -> &Item {
        &self.items[item as usize]
    }
}
