//! A bound on how many keys a growing [`Trap`] can still use up.
//!
//! A room's *drain*, for one spent lock, is 1 if it is a door of that lock, less its keys. A trap
//! with a shut door has a total drain of at least 0, or the player would have a key for that door.
//!
//! Most of a dungeon is *branches*: trees of rooms that hang from the rest by one connection, and
//! hold no root. A branch is entered only through its top, so the most that it can drain is a sum:
//! its top's drain, the branches below that no door closes, and those of the others that drain
//! more than 0. Here `D` is a door, `k` a key, and the trap is on the left.
//!
//! ```text
//! D - k - D - .        the last door drains 1; with the key 0; with the first door 1
//! D - kk - D - .       1; -1; 0
//! ```
//!
//! The rooms on no branch are the *core*. Each is taken to drain as much as it can with its own
//! branches, or to be left out, whichever is more.

use super::room_graph::{Room, RoomGraph};
use super::trap::Trap;
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::items::{Item, ItemId, Items, LockId};
use crate::engine::{List, Result};

pub struct KeyBound<'a> {
    graph: &'a RoomGraph,
    items: &'a Items,
    /// Each room of a branch with the room that it hangs from. Those further out come first.
    branches: List<(Room, Room)>,
    on_branch: BitSet,
    /// For each lock, the most that each room drains with its branches. Empty until it is needed.
    drains: List<List<i32>>,
}

impl<'a> KeyBound<'a> {
    /// Finds the branches, by taking away rooms with one neighbour for as long as there are any.
    pub fn new(graph: &'a RoomGraph, items: &'a Items, roots: &[Room]) -> Self {
        // A room that a one-way step leaves or enters stays in the core.
        let mut in_core = BitSet::of(graph.len(), roots.iter().copied());
        for room in graph
            .all()
            .filter(|&room| !graph.one_way.of(room).is_empty())
        {
            in_core.extend(graph.one_way.of(room).iter().copied().chain([room]));
        }
        let mut neighbours: List<usize> = graph
            .all()
            .map(|room| graph.two_way.of(room).len())
            .collect();
        let (mut branches, mut on_branch) = (List::new(), BitSet::new(graph.len()));
        for mut room in graph.all() {
            while neighbours[room as usize] == 1
                && !in_core.has(room)
                && let Some(&above) = graph
                    .two_way
                    .of(room)
                    .iter()
                    .find(|&&near| !on_branch.has(near))
            {
                on_branch.insert(room);
                branches.push((room, above));
                neighbours[room as usize] = 0;
                neighbours[above as usize] -= 1;
                room = above;
            }
        }
        Self {
            graph,
            items,
            branches,
            on_branch,
            drains: List::filled(List::new(), items.locks.len()),
        }
    }

    pub fn is_on_branch(&self, room: Room) -> bool {
        self.on_branch.has(room)
    }

    /// For each room, the most keys of `lock` that it can drain with its branches.
    pub fn drains(&mut self, lock: LockId, budget: &mut Budget) -> Result<&[i32]> {
        let (graph, items) = (self.graph, self.items);
        if self.drains[lock].is_empty() {
            budget.spend(8 * graph.len())?;
            let drain = |&item: &ItemId| {
                i32::from(items[item] == Item::Door(lock))
                    - i32::from(items[item] == Item::Key(lock) && graph.has_one_room(item))
            };
            let own = |room| graph.items_in.of(room).iter().map(drain).sum();
            let mut drains: List<i32> = graph.all().map(own).collect();
            for &(room, above) in &self.branches {
                drains[above as usize] += match graph.door(room) {
                    Some(_) => drains[room as usize].max(0),
                    None => drains[room as usize],
                };
            }
            self.drains[lock] = drains;
        }
        Ok(&self.drains[lock])
    }

    /// Whether, however `trap` grows without an `excluded` room, it holds a key for a shut door.
    pub fn leaves_a_key(
        &mut self,
        trap: &Trap<'_>,
        excluded: &BitSet,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (graph, items) = (self.graph, self.items);
        let locks = trap.shut.iter().map(|&door| items.lock_of(door));
        let is_in_surplus = |&lock: &LockId| items.is_spent(lock) && trap.surplus[lock] > 0;
        let mut locks: List<LockId> = locks.filter(is_in_surplus).collect();
        locks.sort_unstable();
        locks.dedup();
        if locks.is_empty() {
            return Ok(false);
        }
        // The branches at the edge, and the core rooms that could yet be added.
        let mut ahead: List<Room> = trap
            .undecided()
            .filter(|&room| !excluded.has(room))
            .collect();
        let (mut seen, mut done) = (BitSet::of(graph.len(), ahead.iter().copied()), 0);
        while let Some(&room) = ahead.get(done) {
            for &to in graph.steps.after(room) {
                let is_out = self.is_on_branch(to) || trap.is_shut(to) || excluded.has(to);
                if !is_out && !trap.has(to) && seen.insert(to) {
                    ahead.push(to);
                }
            }
            budget.spend(graph.work(room) + locks.len())?;
            done += 1;
        }
        for lock in locks {
            let drains = self.drains(lock, budget)?;
            let most: i32 = ahead.iter().map(|&room| drains[room as usize].max(0)).sum();
            if trap.surplus[lock] > most {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
