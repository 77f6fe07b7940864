//! A level as a graph of rooms.
//!
//! A room is a set of cells that all reach each other without a door, so it makes no difference
//! where in it a player stands. Each cell of a door is a room by itself.

use crate::engine::graph::{Adjacency, Graph, Lists, Node, Rooms, strong_components};
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::items::{Item, ItemId, Items};
use crate::engine::solve::level::Level;
use crate::engine::{Cell, Grid, List};

/// A room's number.
pub type Room = u32;

#[derive(Debug)]
pub struct RoomGraph {
    rooms: Rooms,
    cols: Node,
    pub steps: Adjacency,
    /// The steps from each room that one step takes back, and the others.
    pub two_way: Lists,
    pub one_way: Lists,
    pub has_one_way_steps: bool,
    /// Each room's strongly connected component once every door is open. A step from one
    /// component to another leads to a lower number, and nothing ever leads back.
    components: List<u32>,
    doors: List<Option<ItemId>>,
    /// The items in each room, and the rooms of each item.
    pub items_in: Lists,
    pub rooms_of: Lists,
    pub start: Room,
    pub start_node: Node,
    /// The rooms in which a player with no target left can win.
    pub ends: BitSet,
}

impl RoomGraph {
    /// The largest rooms that there can be.
    pub fn between_doors(level: &Level, start: Node) -> Self {
        Self::new(level, start, &level.doors)
    }

    /// Smaller rooms: each cell with an item or the goal is one too. So a player who enters a room
    /// has met its items, and one who keeps out of it has not.
    pub fn between_items(level: &Level, start: Node) -> Self {
        let mut apart = level.doors.clone();
        let with_items = level.placed.iter().map(|placed| placed.node);
        for node in with_items.chain(level.goal_nodes()) {
            apart.set(level.graph().cell(node), true);
        }
        Self::new(level, start, &apart)
    }

    fn new(level: &Level, start_node: Node, apart: &Grid) -> Self {
        let rooms = Rooms::new(level.graph(), Some(apart));
        let room_of = |node| rooms.of(level.graph().cell(node));
        let steps = rooms.graph();
        let (len, items) = (steps.len(), &level.items);

        let (mut two_way, mut one_way) = (List::new(), List::new());
        let mut last_led_to = List::filled(Room::MAX, len);
        for room in 0..len as Room {
            for &from in steps.before(room) {
                last_led_to[from as usize] = room;
            }
            for &to in steps.after(room) {
                match last_led_to[to as usize] == room {
                    true => two_way.push([room, to]),
                    false => one_way.push([room, to]),
                }
            }
        }

        let (mut doors, mut contents) = (List::filled(None, len), List::new());
        for placed in &level.placed {
            let room = room_of(placed.node);
            contents.push([room, placed.item]);
            if let Item::Door(_) = items[placed.item] {
                doors[room as usize] = Some(placed.item);
            }
        }
        let by_item = contents.iter().map(|&[room, item]| [item, room]);
        Self {
            cols: level.open.cols() as Node,
            two_way: Lists::new([len; 2], two_way.iter().copied()),
            one_way: Lists::new([len; 2], one_way.iter().copied()),
            has_one_way_steps: !one_way.is_empty(),
            components: strong_components(&steps).0,
            doors,
            items_in: Lists::new([len, items.len()], contents.iter().copied()),
            rooms_of: Lists::new([items.len(), len], by_item),
            start: room_of(start_node),
            start_node,
            ends: match level.goals {
                None => BitSet::of(len, 0..len as Room),
                Some(_) => BitSet::of(len, level.goal_nodes().map(room_of)),
            },
            rooms,
            steps,
        }
    }

    pub fn len(&self) -> usize {
        self.doors.len()
    }

    /// Every room.
    pub fn all(&self) -> std::ops::Range<Room> {
        0..self.len() as Room
    }

    /// The room of an open cell.
    #[inline(always)]
    pub fn room_of_cell(&self, cell: Cell) -> Room {
        self.rooms.of(cell)
    }

    #[inline(always)]
    pub fn room_of(&self, node: Node) -> Room {
        let (row, col) = (node / self.cols, node % self.cols);
        self.room_of_cell(Cell::new(row as usize, col as usize))
    }

    /// The door that `room` is, if it is one.
    #[inline(always)]
    pub fn door(&self, room: Room) -> Option<ItemId> {
        self.doors[room as usize]
    }

    #[inline(always)]
    pub fn component(&self, room: Room) -> u32 {
        self.components[room as usize]
    }

    /// The work of looking at `room`.
    #[inline(always)]
    pub fn work(&self, room: Room) -> usize {
        2 + self.items_in.of(room).len() + self.steps.after(room).len()
    }

    /// For each of these rooms, the room of `larger` that it lies in.
    pub fn within(&self, larger: &Self) -> List<Room> {
        let mut outer = List::zeros(self.len());
        for cell in self.rooms.landmarks().cells() {
            outer[self.room_of_cell(cell) as usize] = larger.room_of_cell(cell);
        }
        outer
    }
}

/// A player somewhere in a room.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub room: Room,
    pub inventory: Inventory,
}

impl Player {
    /// One at the start, who has met nothing yet.
    pub fn new(graph: &RoomGraph, items: &Items) -> Self {
        Self {
            room: graph.start,
            inventory: Inventory::new(items),
        }
    }

    /// Whether `room` is no door, or one that the player has opened or holds a key for.
    #[inline(always)]
    pub fn can_enter(&self, graph: &RoomGraph, items: &Items, room: Room) -> bool {
        (graph.door(room)).is_none_or(|door| self.inventory.can_pass(items, door))
    }

    /// Whether entering `room` would cost nothing.
    #[inline(always)]
    pub fn enters_freely(&self, graph: &RoomGraph, items: &Items, room: Room) -> bool {
        (graph.door(room)).is_none_or(|door| self.inventory.is_open(items, door))
    }

    /// Steps into `room`, and pays for it if it is a door.
    #[inline(always)]
    pub fn enter(&mut self, graph: &RoomGraph, items: &Items, room: Room) {
        self.room = room;
        if let Some(door) = graph.door(room) {
            self.inventory.collect(items, door);
        }
    }
}
