//! The rooms between items as a [`Game`] for the plain search. This is the last resort.
//!
//! Two things are left out, since they change neither who can win nor who can get stuck.
//! A player is not followed from room to room while nothing happens and every step can be taken
//! back. And of the like items that lie loose in one room, only the first is taken next.

use super::room_graph::{Player, Room, RoomGraph};
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::items::{Item, ItemId};
use crate::engine::solve::walker::Walker;
use crate::engine::solve::{Budget, Game, search};
use crate::engine::{List, Result};

struct RoomGame<'a> {
    level: &'a ItemGraph<'a>,
    graph: &'a RoomGraph,
}

impl RoomGame<'_> {
    fn entering(&self, mut player: Player, room: Room) -> Player {
        player.room = room;
        for &item in self.graph.items_in.of(room) {
            player.inventory.collect(self.level.items, item);
        }
        player
    }

    fn is_goal(&self, room: Room) -> bool {
        self.level.goals.is_some() && self.graph.ends.has(room)
    }

    /// Whether nothing happens to `player` in `room`.
    fn is_idle(&self, player: &Player, room: Room) -> bool {
        let matters = |&item: &ItemId| player.inventory.matters(self.level.items, item);
        let wins = player.inventory.targets_left() == 0 && self.is_goal(room);
        !wins && !self.graph.items_in.of(room).iter().any(matters)
    }

    /// The rooms to which `player` can go and from which they can return while nothing happens, as
    /// a list and as a set.
    fn idle_rooms(&self, player: &Player) -> (List<Room>, BitSet) {
        let (graph, items) = (self.graph, self.level.items);
        let mut idle = List::filled(player.room, 1);
        let (mut seen, mut done) = (BitSet::of(graph.len(), [player.room]), 0);
        while let Some(&room) = idle.get(done) {
            for &to in graph.two_way.of(room) {
                if player.can_enter(graph, items, to) && self.is_idle(player, to) && seen.insert(to)
                {
                    idle.push(to);
                }
            }
            done += 1;
        }
        (idle, seen)
    }

    /// The one key or target in `room`, if that lies loose: its only steps are to and from one
    /// other room, so that it is on the way to nothing, and it lies nowhere else.
    fn loose_item(&self, room: Room) -> Option<Item> {
        let (graph, steps) = (self.graph, &self.graph.steps);
        let is_loose = matches!(steps.after(room), [_]) && steps.before(room) == steps.after(room);
        match *graph.items_in.of(room) {
            [item]
                if is_loose
                    && graph.rooms_of.of(item).len() == 1
                    && graph.door(room).is_none()
                    && !self.is_goal(room) =>
            {
                Some(self.level.items[item])
            }
            _ => None,
        }
    }
}

impl Game for RoomGame<'_> {
    type State = Player;
    /// The room that is entered.
    type Event = Room;

    fn start(&self) -> Player {
        self.entering(Player::new(self.graph, self.level.items), self.graph.start)
    }

    fn successors(&self, player: &Player, mut visit: impl FnMut(Room, Player)) {
        let (graph, items) = (self.graph, self.level.items);
        let (idle, mut seen) = self.idle_rooms(player);
        for &room in &idle {
            let mut taken = List::new();
            for &to in graph.steps.after(room) {
                if !player.can_enter(graph, items, to) || !seen.insert(to) {
                    continue;
                }
                let loose = self.loose_item(to);
                if loose.is_none_or(|item| !taken.contains(&item)) {
                    taken.extend(loose);
                    visit(to, self.entering(player.clone(), to));
                }
            }
        }
    }

    fn has_won(&self, player: &Player) -> bool {
        player.inventory.targets_left() == 0 && self.graph.ends.has(player.room)
    }

    fn can_rest(&self, player: &Player) -> bool {
        let (idle, _) = self.idle_rooms(player);
        idle.iter().any(|&room| self.graph.resting.has(room))
    }

    fn state_cost(&self) -> usize {
        self.start().inventory.bytes() + 2 * self.graph.len()
    }
}

/// A walker who can no longer win, if there can be one. `graph` has the rooms between items.
pub fn by_every_play<'a>(
    level: &'a ItemGraph<'a>,
    graph: &RoomGraph,
    budget: &mut Budget,
) -> Result<Option<Walker<'a>>> {
    let Some(rooms) = search(&RoomGame { level, graph }, budget)?.dead_end else {
        return Ok(None);
    };
    let mut walker = Walker::new(level, graph.start_node);
    for room in rooms {
        let has_no_target_left = walker.inventory().targets_left() == 0;
        let is_idle = |node, items: &[ItemId]| {
            items.is_empty() && !(has_no_target_left && level.ends_on(node))
        };
        let arrived = walker.go(|node, _| graph.room_of(node) == room, is_idle);
        assert!(arrived, "each event of a play can be walked");
    }
    Ok(Some(walker))
}
