//! All that a player can do without regret: visit the rooms that lead back, and take what is there.
//!
//! A tour grows in rounds. Each round adds the rooms that the player can enter for free and return
//! from, and then takes their keys and targets. A kept key may open the way for another round.

use super::room_graph::{Player, Room, RoomGraph};
use crate::engine::List;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::items::{Item, ItemId, Items};

/// How a room stands to the tour.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Unseen,
    /// It is on the tour, in this round.
    Toured(u32),
    /// It is a closed door, one two-way step from the tour.
    Beside,
    /// It is one step from the tour, with no step back.
    Beyond,
}

/// A room that a player may regret entering: a door that costs a key, or one with no way back as yet.
#[derive(Clone, Copy)]
pub struct Choice {
    pub room: Room,
    /// Whether one step leads from it back to the tour.
    pub is_beside: bool,
}

/// Where a round ends in the tour's lists.
#[derive(Clone, Copy)]
pub struct Round {
    pub rooms: usize,
    pub taken: usize,
    pub targets_left: u32,
}

/// The last tour that was made. The next one reuses the memory.
pub struct Tour<'a> {
    graph: &'a RoomGraph,
    items: &'a Items,
    /// The rooms that the player keeps out of.
    avoided: &'a BitSet,
    standings: List<Standing>,
    pub rooms: List<Room>,
    /// The keys and targets that were new.
    pub taken: List<ItemId>,
    pub rounds: List<Round>,
    /// The rooms that are or were one step from the tour.
    edge: List<Room>,
    /// The rooms that [`Tour::add_loops`] has come to. It is empty between calls.
    ahead: BitSet,
    /// What the tour cost.
    pub work: usize,
}

impl<'a> Tour<'a> {
    pub fn new(graph: &'a RoomGraph, items: &'a Items, avoided: &'a BitSet) -> Self {
        Self {
            graph,
            items,
            avoided,
            standings: List::filled(Standing::Unseen, graph.len()),
            rooms: List::new(),
            taken: List::new(),
            rounds: List::new(),
            edge: List::new(),
            ahead: BitSet::new(graph.len()),
            work: 0,
        }
    }

    /// Makes the tour, and leaves `player` with all that was on it.
    pub fn make(&mut self, player: &mut Player) {
        for &room in self.rooms.iter().chain(&self.edge) {
            self.standings[room as usize] = Standing::Unseen;
        }
        self.rooms.clear();
        self.taken.clear();
        self.rounds.clear();
        self.edge.clear();
        self.work = 0;
        self.add(player.room);
        let mut done = 0;
        while done < self.rooms.len() {
            self.add_two_way_rooms(player, done);
            let new_rooms = done..self.rooms.len();
            done = new_rooms.end;
            self.end_round(player, new_rooms);
            if done == self.rooms.len() && self.graph.has_one_way_steps {
                self.add_loops(player);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, room: Room) {
        self.standings[room as usize] = Standing::Toured(self.rounds.len() as u32);
        self.rooms.push(room);
    }

    /// Adds all that free two-way steps lead to, from the room at index `done` on.
    fn add_two_way_rooms(&mut self, player: &Player, mut done: usize) {
        let graph = self.graph;
        while let Some(&room) = self.rooms.get(done) {
            for &to in graph.two_way.of(room) {
                let standing = self.standings[to as usize];
                if matches!(standing, Standing::Toured(_)) || self.avoided.has(to) {
                    continue;
                }
                if player.enters_freely(graph, self.items, to) {
                    self.add(to);
                    continue;
                }
                if standing == Standing::Unseen {
                    self.edge.push(to);
                }
                self.standings[to as usize] = Standing::Beside;
            }
            for &to in graph.one_way.of(room) {
                if self.standings[to as usize] == Standing::Unseen && !self.avoided.has(to) {
                    self.standings[to as usize] = Standing::Beyond;
                    self.edge.push(to);
                }
            }
            self.work += graph.work(room);
            done += 1;
        }
    }

    /// Takes what is in the rooms at these indices. The doors that this opens begin the next round.
    fn end_round(&mut self, player: &mut Player, new_rooms: std::ops::Range<usize>) {
        let (graph, items, first_taken) = (self.graph, self.items, self.taken.len());
        for &room in &self.rooms[new_rooms] {
            for &item in graph.items_in.of(room) {
                if player.inventory.collect(items, item) {
                    self.taken.push(item);
                }
            }
        }
        self.rounds.push(Round {
            rooms: self.rooms.len(),
            taken: self.taken.len(),
            targets_left: player.inventory.targets_left(),
        });
        for at in first_taken..self.taken.len() {
            if let Item::Key(lock) = items[self.taken[at]]
                && !items.is_spent(lock)
            {
                let doors = items.locks[lock].doors.clone();
                for &room in doors.flat_map(|door| graph.rooms_of.of(door)) {
                    self.work += 1;
                    if self.standings[room as usize] == Standing::Beside {
                        self.add(room);
                    }
                }
            }
        }
    }

    /// Adds the rooms on the free ways that leave the tour by a one-way step and come back to it.
    fn add_loops(&mut self, player: &Player) {
        let (graph, component) = (self.graph, self.graph.component(player.room));
        let is_free = |tour: &Self, room: Room| {
            graph.component(room) == component
                && !tour.has(room)
                && !tour.avoided.has(room)
                && player.enters_freely(graph, tour.items, room)
        };
        let exits = self.edge.iter().copied();
        let mut ahead: List<Room> = exits.filter(|&room| is_free(self, room)).collect();
        self.ahead.extend(ahead.iter().copied());
        self.work += self.edge.len();
        let (mut done, mut leading_back) = (0, List::new());
        while let Some(&room) = ahead.get(done) {
            for &to in graph.steps.after(room) {
                if self.has(to) {
                    leading_back.push(room);
                } else if is_free(self, to) && self.ahead.insert(to) {
                    ahead.push(to);
                }
            }
            self.work += graph.work(room);
            done += 1;
        }
        while let Some(room) = leading_back.pop() {
            if self.ahead.has(room) {
                self.ahead.remove(room);
                self.add(room);
                leading_back.extend_from_slice(graph.steps.before(room));
            }
        }
        ahead.iter().for_each(|&room| self.ahead.remove(room));
    }

    /// The round in which `room` was added, if it was.
    #[inline(always)]
    pub fn round_of(&self, room: Room) -> Option<usize> {
        match self.standings[room as usize] {
            Standing::Toured(round) => Some(round as usize),
            _ => None,
        }
    }

    #[inline(always)]
    fn has(&self, room: Room) -> bool {
        self.round_of(room).is_some()
    }

    /// Where `player` can go on to.
    pub fn choices(&self, player: &Player) -> impl DoubleEndedIterator<Item = Choice> {
        let is_choice =
            |&room: &Room| !self.has(room) && player.can_enter(self.graph, self.items, room);
        self.edge
            .iter()
            .copied()
            .filter(is_choice)
            .map(|room| Choice {
                room,
                is_beside: self.standings[room as usize] == Standing::Beside,
            })
    }
}
