//! A level as a graph of rooms.
//!
//! A room is a set of nodes that all reach each other without a door, so it makes no difference
//! where in it a player stands. Each node of a door is a room by itself.

use super::partition::Partition;
use crate::engine::List;
use crate::engine::graph::{
    Adjacency, BreadthFirst, Graph, Lists, Node, Reversed, strong_components,
};
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::item_graph::{ItemGraph, Placed, Ways};
use crate::engine::solve::items::{Item, ItemId, Items};

/// A room's number.
pub type Room = u32;

#[derive(Debug)]
pub struct RoomGraph {
    rooms: Partition,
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
    /// The rooms in which a player can stay, and those that lead to one. From any other they can
    /// only fall to their death.
    pub resting: BitSet,
    pub survivable: BitSet,
    /// The ends, and the rooms from which such a fall passes one, with no door on the way.
    pub ends_by_falling: BitSet,
}

impl RoomGraph {
    /// The largest rooms that there can be.
    pub fn between_doors(level: &ItemGraph<'_>, start: Node) -> Self {
        let is_door = |placed: &&Placed| matches!(level.items[placed.item], Item::Door(_));
        let doors = level.placed.iter().filter(is_door);
        Self::new(level, start, doors.map(|placed| placed.node))
    }

    /// Smaller rooms: each node with an item or the goal is one too. So a player who enters a room
    /// has met its items, and one who keeps out of it has not.
    pub fn between_items(level: &ItemGraph<'_>, start: Node) -> Self {
        let with_items = level.placed.iter().map(|placed| placed.node);
        Self::new(level, start, with_items.chain(level.goal_nodes()))
    }

    fn new(level: &ItemGraph<'_>, start_node: Node, apart: impl Iterator<Item = Node>) -> Self {
        let (rooms, steps) = Partition::new(level.ways, apart);
        let room_of = |node| rooms.room_of(node);
        let (len, items) = (steps.len(), level.items);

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
        for placed in level.placed {
            let room = room_of(placed.node);
            contents.push([room, placed.item]);
            if let Item::Door(_) = items[placed.item] {
                doors[room as usize] = Some(placed.item);
            }
        }
        let by_item = contents.iter().map(|&[room, item]| [item, room]);
        let everywhere = || BitSet::of(len, 0..len as Room);
        let ends = match level.goals {
            None => everywhere(),
            Some(_) => BitSet::of(len, level.goal_nodes().map(room_of)),
        };
        let (mut resting, mut survivable) = (everywhere(), everywhere());
        let mut ends_by_falling = ends.clone();
        if let Ways::Listed { .. } = level.ways {
            let rests = (0..level.len() as Node)
                .filter(|&node| level.is_resting(node))
                .map(room_of);
            resting = BitSet::of(len, rests.clone());
            let mut queue = BreadthFirst::new(&steps);
            queue.until(&Reversed(&steps), rests, |_| true, |_| false);
            survivable = BitSet::of(len, queue.order().iter().copied());
            let is_free_fall = |room: Room| !survivable.has(room) && doors[room as usize].is_none();
            let last = level
                .goal_nodes()
                .map(room_of)
                .filter(|&room| is_free_fall(room));
            queue.until(&Reversed(&steps), last, is_free_fall, |_| false);
            ends_by_falling.extend(
                queue
                    .order()
                    .iter()
                    .flat_map(|&room| steps.before(room))
                    .copied(),
            );
        }
        Self {
            two_way: Lists::new([len; 2], two_way.iter().copied()),
            one_way: Lists::new([len; 2], one_way.iter().copied()),
            has_one_way_steps: !one_way.is_empty(),
            components: strong_components(&steps).0,
            doors,
            items_in: Lists::new([len, items.len()], contents.iter().copied()),
            rooms_of: Lists::new([items.len(), len], by_item),
            start: room_of(start_node),
            start_node,
            ends,
            resting,
            survivable,
            ends_by_falling,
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

    #[inline(always)]
    pub fn room_of(&self, node: Node) -> Room {
        self.rooms.room_of(node)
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

    /// Whether a player who lives on can meet `item` in one room only. One that lies in several may
    /// have been met before they came to this one.
    pub fn has_one_room(&self, item: ItemId) -> bool {
        let rooms = self.rooms_of.of(item).iter();
        rooms
            .filter(|&&room| self.survivable.has(room))
            .nth(1)
            .is_none()
    }

    /// The work of looking at `room`.
    #[inline(always)]
    pub fn work(&self, room: Room) -> usize {
        2 + self.items_in.of(room).len() + self.steps.after(room).len()
    }

    /// For each of these rooms, the room of `larger` that it lies in.
    pub fn within(&self, larger: &Self) -> List<Room> {
        let mut outer = List::zeros(self.len());
        for node in self.rooms.landmarks() {
            outer[self.room_of(node) as usize] = larger.room_of(node);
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
