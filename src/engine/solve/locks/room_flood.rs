//! The flood of [`super::cell_flood`] on a graph of rooms, from any player, and round any rooms.
//!
//! What it does not reach, no real player does.

use super::cell_flood::WaitingDoors;
use super::room_graph::{Player, Room, RoomGraph};
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::items::{Item, Items};
use crate::engine::{List, Result};

pub struct RoomFlood {
    /// The rooms that it entered, in order.
    pub rooms: List<Room>,
    /// The player's, with every key and target in those rooms.
    pub inventory: Inventory,
    found_from: List<Option<Room>>,
    /// Where each lock's first key was found.
    key_rooms: List<Option<Room>>,
}

impl RoomFlood {
    /// Floods from `player`, keeping out of the `avoided` rooms.
    pub fn new(
        graph: &RoomGraph,
        items: &Items,
        player: &Player,
        avoided: &BitSet,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (mut rooms, mut inventory) = (List::new(), player.inventory.clone());
        let mut found_from = List::filled(None, graph.len());
        let mut key_rooms = List::filled(None, items.locks.len());
        let (mut seen, mut waiting) = (avoided.clone(), WaitingDoors::new(items.locks.len()));
        if seen.insert(player.room) {
            rooms.push(player.room);
        }
        let (mut done, mut work) = (0, graph.len() / 8 + items.locks.len());
        while let Some(&room) = rooms.get(done) {
            for &item in graph.items_in.of(room) {
                match items[item] {
                    Item::Key(lock) if inventory.collect(items, item) => {
                        key_rooms[lock].get_or_insert(room);
                        waiting.release(lock, &mut rooms);
                    }
                    Item::Target => _ = inventory.collect(items, item),
                    _ => {}
                }
            }
            for &to in graph.steps.after(room) {
                if seen.insert(to) {
                    found_from[to as usize] = Some(room);
                    match graph.door(to) {
                        Some(door) if !inventory.can_pass(items, door) => {
                            waiting.add(items.lock_of(door), to);
                        }
                        _ => rooms.push(to),
                    }
                }
            }
            (done, work) = (done + 1, work + graph.work(room));
        }
        budget.spend(work)?;
        Ok(Self {
            rooms,
            inventory,
            found_from,
            key_rooms,
        })
    }

    /// The rooms by which it came to `room`, and to the keys for the doors on the way. A flood
    /// that avoided any other rooms would still come to `room`.
    pub fn route(&self, graph: &RoomGraph, items: &Items, room: Room) -> BitSet {
        let (mut route, mut waiting) = (BitSet::new(graph.len()), List::filled(room, 1));
        while let Some(room) = waiting.pop() {
            if route.insert(room) {
                waiting.extend(self.found_from[room as usize]);
                let key_room = |door| self.key_rooms[items.lock_of(door)];
                waiting.extend(graph.door(room).and_then(key_room));
            }
        }
        route
    }
}
