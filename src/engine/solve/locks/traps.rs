//! Listing the traps: the sets of rooms in which a lost player could end up.
//!
//! Let a lost player play on, taking and opening whatever they can, until nothing more can change.
//! The rooms that they can then visit are a *trap*:
//!
//! 1. The rooms all reach each other, and every step out of them is onto a shut door.
//! 2. They lack the goal, or a target that the player never entered.
//! 3. They hold no key of a kept lock that has a shut door.
//! 4. Of a spent lock that has a shut door, they hold no more keys than doors. The player has
//!    taken all those keys and has none left. Every one was taken after they first entered the
//!    trap, and since then they have paid only for doors in it.
//! 5. They hold a *root*: the start, or a room that a one-way step leads to. A two-way step into
//!    the trap would lead back out of it.
//! 6. The player came to that root without the shut doors, their kept keys, or that target.
//!
//! With a jump, the player does so without dying, so a fall that can only kill is no step out. A key
//! that a player could have touched outside the trap may be spent already, and does not count in 4.
//!
//! So a level with no trap has no dead end. No order of play comes into this, and the search is
//! over sets: grow from each root, and decide at each door whether it is open or stays shut.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::key_bound::KeyBound;
use super::room_flood::RoomFlood;
use super::room_graph::{Player, Room, RoomGraph};
use super::trap::Trap;
use crate::engine::graph::post_order;
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::items::ItemId;
use crate::engine::{List, Result};

/// The rooms between items, on which it shows what a player can keep off.
pub struct SmallRooms {
    pub graph: RoomGraph,
    /// The room between doors that each lies in.
    pub within: List<Room>,
}

/// A way to a trap's root, as far as a [`RoomFlood`] of the small rooms can tell.
pub struct WayIn {
    /// What a player must keep off, if they are to be lost in the trap.
    pub avoided: BitSet,
    pub route: BitSet,
}

pub struct Traps<'a> {
    pub level: &'a ItemGraph<'a>,
    pub graph: &'a RoomGraph,
    small_rooms: OnceCell<SmallRooms>,
}

impl<'a> Traps<'a> {
    pub fn new(level: &'a ItemGraph<'a>, graph: &'a RoomGraph) -> Self {
        Self {
            level,
            graph,
            small_rooms: OnceCell::new(),
        }
    }

    pub fn small_rooms(&self) -> &SmallRooms {
        self.small_rooms.get_or_init(|| {
            let graph = RoomGraph::between_items(self.level, self.graph.start_node);
            let within = graph.within(self.graph);
            SmallRooms { graph, within }
        })
    }

    /// The roots that a player might reach, each after those that it leads to where that can be.
    fn roots(&self, budget: &mut Budget) -> Result<List<Room>> {
        let (graph, items) = (self.graph, self.level.items);
        if !graph.has_one_way_steps {
            return Ok(List::filled(graph.start, 1));
        }
        let (player, avoided) = (Player::new(graph, items), BitSet::new(graph.len()));
        let reached = RoomFlood::new(graph, items, &player, &avoided, budget)?.rooms;
        let led_to = reached
            .iter()
            .flat_map(|&room| graph.one_way.of(room))
            .copied();
        let mut is_root = BitSet::of(graph.len(), led_to.chain([graph.start]));
        is_root.intersect(&BitSet::of(graph.len(), reached));
        is_root.intersect(&graph.survivable);
        let in_order = post_order(&graph.steps, graph.start).into_iter();
        Ok(in_order.filter(|&room| is_root.has(room)).collect())
    }

    /// Visits each trap, until `visit` has seen enough.
    pub fn for_each(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&Trap<'a>, &mut Budget) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (graph, items, roots) = (self.graph, self.level.items, self.roots(budget)?);
        let mut bound = KeyBound::new(graph, items, &roots);
        // Every trap with one of these roots has been listed.
        let mut finished = BitSet::new(graph.len());
        let grow = |trap: &mut Trap<'_>, finished: &BitSet, budget: &mut Budget| {
            let mut work = 0;
            let is_possible = trap.grow(finished, &mut work);
            budget.spend(work).map(|()| is_possible)
        };
        let (mut first, mut waiting) = (Trap::new(graph, items), List::new());
        for root in roots {
            first.restart(root);
            if grow(&mut first, &finished, budget)? {
                waiting.push(first.clone());
            }
            while let Some(mut trap) = waiting.pop() {
                budget.spend(trap.bytes())?;
                if bound.leaves_a_key(&trap, &finished, budget)? {
                    continue;
                }
                let Some(way_in) = self.find_way_in(&trap, budget, |way_in, _| Ok(Some(way_in)))?
                else {
                    continue;
                };
                if let Some(door) = self.next_door(&trap, &way_in, &mut bound, budget)? {
                    let mut opened = trap.clone();
                    opened.open(door);
                    if grow(&mut opened, &finished, budget)? {
                        waiting.push(opened);
                    }
                    trap.keep_shut(door);
                    waiting.push(trap);
                } else if trap.is_strongly_connected()
                    && !self.has_key_to_spare(&trap, budget)?
                    && visit(&trap, budget)?.is_break()
                {
                    return Ok(());
                }
            }
            finished.insert(root);
        }
        Ok(())
    }

    /// Whether the finished `trap` breaks 4 by the keys that lie in several rooms. Those count if no
    /// play can come to one of their rooms outside it.
    fn has_key_to_spare(&self, trap: &Trap<'_>, budget: &mut Budget) -> Result<bool> {
        let (graph, items) = (self.graph, self.level.items);
        let locks = trap.shut.iter().map(|&door| items.lock_of(door));
        let mut locks: List<_> = locks.filter(|&lock| items.is_spent(lock)).collect();
        locks.sort_unstable();
        locks.dedup();
        let uncounted = |lock: usize| {
            let keys = items.locks[lock].keys.clone();
            keys.filter(|&key| trap.contents.has(key) && !graph.has_one_room(key))
        };
        if locks.iter().all(|&lock| uncounted(lock).next().is_none()) {
            return Ok(false);
        }
        let shut = BitSet::of(graph.len(), graph.all().filter(|&room| trap.is_shut(room)));
        let flood = RoomFlood::new(graph, items, &Player::new(graph, items), &shut, budget)?;
        let is_outside = |&room: &Room| !trap.has(room) && graph.survivable.has(room);
        let outside = BitSet::of(graph.len(), flood.rooms.into_iter().filter(is_outside));
        let is_only_inside =
            |&key: &ItemId| !graph.rooms_of.of(key).iter().any(|&room| outside.has(room));
        let spare =
            |lock| trap.surplus[lock] + uncounted(lock).filter(is_only_inside).count() as i32;
        Ok(locks.into_iter().any(|lock| spare(lock) > 0))
    }

    /// The door to decide about next. Any would do; this order finds a contradiction soonest.
    /// First come the doors that the way in needs, then the core, then the branches that drain the
    /// most. Any other kept door can stay shut at no cost, so those come last.
    fn next_door(
        &self,
        trap: &Trap<'_>,
        way_in: &WayIn,
        bound: &mut KeyBound<'_>,
        budget: &mut Budget,
    ) -> Result<Option<ItemId>> {
        let (items, mut best) = (self.level.items, None);
        for (room, door) in trap
            .undecided()
            .filter_map(|room| Some((room, self.graph.door(room)?)))
        {
            let lock = items.lock_of(door);
            let is_needed = self.barred_by(door).any(|room| way_in.route.has(room));
            let drain = match items.is_spent(lock) {
                true => Some((
                    !bound.is_on_branch(room),
                    bound.drains(lock, budget)?[room as usize],
                )),
                false => None,
            };
            best = best.max(Some((is_needed, drain, door)));
            budget.spend(4)?;
        }
        Ok(best.map(|(_, _, door)| door))
    }

    /// The small rooms that a player has kept off if `door` stays shut: itself, or its kept keys.
    fn barred_by(&self, door: ItemId) -> impl Iterator<Item = Room> {
        let lock = &self.level.items.locks[self.level.items.lock_of(door)];
        let barred = if lock.spent {
            door..door + 1
        } else {
            lock.keys.clone()
        };
        barred
            .flat_map(|item| self.small_rooms().graph.rooms_of.of(item))
            .copied()
    }

    /// The first thing that `accept` makes of a way into `trap`. There is one for each target that
    /// could be the one that is left out, or just one if the trap lacks the goal.
    pub fn find_way_in<T>(
        &self,
        trap: &Trap<'_>,
        budget: &mut Budget,
        mut accept: impl FnMut(WayIn, &mut Budget) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (SmallRooms { graph, within }, items) = (self.small_rooms(), self.level.items);
        let player = Player::new(graph, items);
        let route = |avoided: &BitSet, budget: &mut Budget| -> Result<Option<BitSet>> {
            let flood = RoomFlood::new(graph, items, &player, avoided, budget)?;
            let root = flood
                .rooms
                .iter()
                .find(|&&room| within[room as usize] == trap.rooms[0]);
            Ok(root.map(|&root| flood.route(graph, items, root)))
        };
        let barred = trap.shut.iter().flat_map(|&door| self.barred_by(door));
        let mut avoided = BitSet::of(graph.len(), barred);
        if items.targets.is_empty() {
            // The first step onto the goal would win.
            avoided.extend(graph.all().filter(|&room| graph.ends.has(room)));
        }
        let Some(first_route) = route(&avoided, budget)? else {
            return Ok(None);
        };
        if !trap.has_end {
            return accept(
                WayIn {
                    avoided,
                    route: first_route,
                },
                budget,
            );
        }
        let rooms_of = |target| graph.rooms_of.of(target).iter().copied();
        let is_on_route = |target| rooms_of(target).any(|room| first_route.has(room));
        budget.spend(items.targets.len())?;
        for needs_another_route in [false, true] {
            for target in items.targets.clone() {
                if trap.contents.has(target) || is_on_route(target) != needs_another_route {
                    continue;
                }
                let mut avoided = avoided.clone();
                avoided.extend(rooms_of(target));
                let route = match needs_another_route {
                    true => route(&avoided, budget)?,
                    false => Some(first_route.clone()),
                };
                if let Some(route) = route
                    && let Some(found) = accept(WayIn { avoided, route }, budget)?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
