//! A set of rooms on its way to being a trap, as [`super::traps`] decides about each door.

use super::room_graph::{Room, RoomGraph};
use crate::engine::List;
use crate::engine::graph::{BreadthFirst, Reversed};
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::items::{Item, ItemId, Items};

/// All that a root leads to through the doors that are open so far.
#[derive(Clone)]
pub struct Trap<'a> {
    graph: &'a RoomGraph,
    items: &'a Items,
    /// The root comes first.
    pub rooms: List<Room>,
    /// How many of those have been looked into.
    done: usize,
    has: BitSet,
    /// The doors that were not open when they came to be one step from the rooms.
    edge: List<Room>,
    on_edge: BitSet,
    /// The items in the rooms.
    pub contents: BitSet,
    targets_inside: u32,
    pub has_end: bool,
    /// For each lock, its keys in the rooms less its doors in them.
    pub surplus: List<i32>,
    open: BitSet,
    is_shut: BitSet,
    /// The doors that stay shut. One door of a kept lock stands for all.
    pub shut: List<ItemId>,
}

impl<'a> Trap<'a> {
    /// One with no room.
    pub fn new(graph: &'a RoomGraph, items: &'a Items) -> Self {
        Self {
            graph,
            items,
            rooms: List::new(),
            done: 0,
            has: BitSet::new(graph.len()),
            edge: List::new(),
            on_edge: BitSet::new(graph.len()),
            contents: BitSet::new(items.len()),
            targets_inside: 0,
            has_end: false,
            surplus: List::zeros(items.locks.len()),
            open: BitSet::new(items.len()),
            is_shut: BitSet::new(items.len()),
            shut: List::new(),
        }
    }

    /// Starts again from `root` alone, in the time that it took to grow. No door may be shut.
    pub fn restart(&mut self, root: Room) {
        for &room in &self.rooms {
            self.has.remove(room);
            for &item in self.graph.items_in.of(room) {
                self.contents.remove(item);
                if let Item::Door(lock) | Item::Key(lock) = self.items[item] {
                    self.surplus[lock] = 0;
                }
            }
        }
        self.edge.iter().for_each(|&room| self.on_edge.remove(room));
        self.rooms.clear();
        self.edge.clear();
        self.open = BitSet::new(self.items.len());
        (self.done, self.targets_inside, self.has_end) = (0, 0, false);
        self.add(root);
        self.graph
            .door(root)
            .into_iter()
            .for_each(|door| self.open(door));
    }

    #[inline(always)]
    pub fn has(&self, room: Room) -> bool {
        self.has.has(room)
    }

    fn add(&mut self, room: Room) {
        if self.has.insert(room) {
            self.rooms.push(room);
        }
    }

    /// Decides that the player can pass `door`.
    pub fn open(&mut self, door: ItemId) {
        if self.open.has(door) {
            return;
        }
        for door in self.items.opening_with(door) {
            self.open.insert(door);
            for &room in self.graph.rooms_of.of(door) {
                if self.on_edge.has(room) {
                    self.add(room);
                }
            }
        }
    }

    /// Decides that the player never passes `door`.
    pub fn keep_shut(&mut self, door: ItemId) {
        self.is_shut.extend(self.items.opening_with(door));
        self.shut.push(door);
    }

    /// Whether `room` is a door that stays shut.
    #[inline(always)]
    pub fn is_shut(&self, room: Room) -> bool {
        self.graph
            .door(room)
            .is_some_and(|door| self.is_shut.has(door))
    }

    /// The doors at the edge that are neither open nor shut as yet.
    pub fn undecided(&self) -> impl Iterator<Item = Room> {
        let is_undecided = |&room: &Room| !self.has(room) && !self.is_shut(room);
        self.edge.iter().copied().filter(is_undecided)
    }

    /// Adds all that the rooms lead to, and counts the `work`. Says false as soon as this can be
    /// no new trap: the level can be won in it, it holds the key to a kept lock that is to stay
    /// shut, or it has an `excluded` room.
    pub fn grow(&mut self, excluded: &BitSet, work: &mut usize) -> bool {
        let (graph, items) = (self.graph, self.items);
        while let Some(&room) = self.rooms.get(self.done) {
            self.done += 1;
            *work += graph.work(room);
            if excluded.has(room) || !graph.items_in.of(room).iter().all(|&item| self.count(item)) {
                return false;
            }
            self.has_end |= graph.ends_by_falling.has(room);
            if self.has_end && self.targets_inside == items.targets.end {
                return false;
            }
            for &to in graph.steps.after(room) {
                match graph.door(to) {
                    _ if !graph.survivable.has(to) => {}
                    Some(door) if !self.open.has(door) => {
                        self.edge.extend(self.on_edge.insert(to).then_some(to));
                    }
                    _ if excluded.has(to) => return false,
                    _ => self.add(to),
                }
            }
        }
        true
    }

    /// Counts `item` as inside, and says whether that agrees with the doors that stay shut.
    fn count(&mut self, item: ItemId) -> bool {
        if !self.contents.insert(item) {
            return true;
        }
        match self.items[item] {
            Item::Target => self.targets_inside += 1,
            Item::Door(lock) => self.surplus[lock] -= 1,
            Item::Key(lock) if self.items.is_spent(lock) => {
                self.surplus[lock] += i32::from(self.graph.has_one_room(item));
            }
            Item::Key(lock) => match self.items.locks[lock].doors.clone().next() {
                Some(door) if self.is_shut.has(door) => return false,
                Some(door) => self.open(door),
                None => {}
            },
        }
        true
    }

    /// Whether every room leads back to the root.
    pub fn is_strongly_connected(&self) -> bool {
        let (steps, root) = (&self.graph.steps, self.rooms[0]);
        let mut queue = BreadthFirst::new(steps);
        queue.until(&Reversed(steps), [root], |room| self.has(room), |_| false);
        queue.order().len() == self.rooms.len()
    }

    /// The memory that it holds, roughly.
    pub fn bytes(&self) -> usize {
        let lists = 4 * (self.rooms.len() + self.edge.len()) + 4 * self.surplus.len();
        lists + 2 * self.has.bytes() + 3 * self.contents.bytes()
    }
}
