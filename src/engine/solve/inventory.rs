//! The rules of keys, doors and targets. Every search and every walk plays by these.

use super::bit_set::BitSet;
use super::items::{Item, ItemId, Items, LockId};
use crate::engine::List;

/// What a player has taken, opened and reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inventory {
    met: BitSet,
    /// The keys in hand, for each lock.
    held: List<u32>,
    targets_left: u32,
}

impl Inventory {
    /// That of a player who has done nothing.
    pub fn new(items: &Items) -> Self {
        Self {
            met: BitSet::new(items.len()),
            held: List::zeros(items.locks.len()),
            targets_left: items.targets.end,
        }
    }

    /// That of a player who has met each of `met` in turn.
    pub fn after(items: &Items, met: impl Iterator<Item = ItemId>) -> Self {
        let mut inventory = Self::new(items);
        met.for_each(|item| _ = inventory.meet(items, item));
        inventory
    }

    #[inline(always)]
    pub fn has_met(&self, item: ItemId) -> bool {
        self.met.has(item)
    }

    #[inline(always)]
    pub fn held(&self, lock: LockId) -> u32 {
        self.held[lock]
    }

    #[inline(always)]
    pub fn targets_left(&self) -> u32 {
        self.targets_left
    }

    /// Whether the player may step onto `door`, perhaps at the cost of a key.
    #[inline(always)]
    pub fn can_pass(&self, items: &Items, door: ItemId) -> bool {
        self.has_met(door) || self.held(items.lock_of(door)) > 0
    }

    /// Steps onto `item`, and says whether it was for the first time. A door must be one that the
    /// player can pass.
    #[inline(always)]
    pub fn meet(&mut self, items: &Items, item: ItemId) -> bool {
        let is_new = self.met.insert(item);
        match items[item] {
            _ if !is_new => {}
            Item::Door(lock) => self.held[lock] -= u32::from(items.is_spent(lock)),
            Item::Key(lock) => self.held[lock] += 1,
            Item::Target => self.targets_left = self.targets_left.saturating_sub(1),
        }
        is_new
    }

    /// Whether meeting `item` would change what the player can do or has left to do. A kept door
    /// does not, and nor does a second kept key.
    #[inline(always)]
    pub fn matters(&self, items: &Items, item: ItemId) -> bool {
        !self.has_met(item)
            && match items[item] {
                Item::Door(lock) => items.is_spent(lock),
                Item::Key(lock) => items.is_spent(lock) || self.held(lock) == 0,
                Item::Target => self.targets_left > 0,
            }
    }

    /// Meets `item` only if it matters, and says whether it did. A search does so, in order that
    /// players who differ in nothing that matters are one state.
    #[inline(always)]
    pub fn collect(&mut self, items: &Items, item: ItemId) -> bool {
        self.matters(items, item) && self.meet(items, item)
    }

    /// Whether the player may step onto `door` at no cost.
    #[inline(always)]
    pub fn is_open(&self, items: &Items, door: ItemId) -> bool {
        self.can_pass(items, door) && !self.matters(items, door)
    }

    /// The same for a player who needs no target.
    pub fn without_targets(mut self) -> Self {
        self.targets_left = 0;
        self
    }

    /// Forgets having met any item that is not in `remembered`, and drops the keys of each lock
    /// that `is_past`. The caller knows that the player will never come to those again.
    pub fn forget(&mut self, remembered: &BitSet, is_past: impl Fn(LockId) -> bool) {
        self.met.intersect(remembered);
        for (lock, held) in self.held.iter_mut().enumerate() {
            *held *= u32::from(!is_past(lock));
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.met.bytes() + size_of_val(&self.held[..])
    }
}
