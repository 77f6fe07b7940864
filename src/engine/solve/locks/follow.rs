//! Turning the choices of a plan into a play, node by node.

use super::room_graph::{Player, RoomGraph};
use super::tour::Tour;
use super::win_search::{Objective, Plan};
use crate::engine::List;
use crate::engine::graph::Node;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::items::{Item, ItemId, Items};
use crate::engine::solve::walker::{Play, Walker};

/// What a walk is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It enters every target.
    Win,
    /// It keeps off the targets, the goal and the keys that it does not need, where it can.
    Lose,
}

/// A play that wins by `plan`.
pub fn winning_play(level: &ItemGraph<'_>, graph: &RoomGraph, plan: &Plan) -> Play {
    let mut walker = Walker::new(level, graph.start_node);
    let (objective, purpose) = (Objective::win(graph), Purpose::Win);
    follow(&mut walker, level, graph, plan, &objective, purpose);
    assert!(walker.has_won(), "a plan that wins can be walked");
    walker.play_to(walker.last_step())
}

/// The player of `graph` that `walker` is.
pub fn player_of(walker: &Walker<'_>, graph: &RoomGraph, purpose: Purpose) -> Player {
    let (node, inventory) = walker.after(walker.last_step());
    Player {
        room: graph.room_of(node),
        inventory: match purpose {
            Purpose::Win => inventory,
            Purpose::Lose => inventory.without_targets(),
        },
    }
}

/// The spent keys that `player` takes on the tours of `plan`, but does not need. Each door is
/// paid for with a key that was in hand already, or else with the nearest on the latest tour.
fn spare_keys(
    tour: &mut Tour<'_>,
    graph: &RoomGraph,
    items: &Items,
    mut player: Player,
    plan: &Plan,
) -> BitSet {
    let locks = 0..items.locks.len();
    let mut in_hand: List<u32> = locks.map(|lock| player.inventory.held(lock)).collect();
    let mut unused = List::filled(List::new(), items.locks.len());
    for &room in plan {
        tour.make(&mut player);
        for &item in tour.taken.iter().rev() {
            match items[item] {
                Item::Key(lock) if items.is_spent(lock) => unused[lock].push(item),
                _ => {}
            }
        }
        let costs_a_key = |&door: &ItemId| player.inventory.matters(items, door);
        match graph
            .door(room)
            .filter(costs_a_key)
            .map(|door| items.lock_of(door))
        {
            Some(lock) if in_hand[lock] > 0 => in_hand[lock] -= 1,
            Some(lock) => _ = unused[lock].pop(),
            None => {}
        }
        player.enter(graph, items, room);
    }
    tour.make(&mut player);
    let is_spent_key =
        |&item: &ItemId| matches!(items[item], Item::Key(lock) if items.is_spent(lock));
    let on_last_tour = tour.taken.iter().copied().filter(is_spent_key);
    BitSet::of(
        items.len(),
        unused.into_iter().flatten().chain(on_last_tour),
    )
}

/// Makes each tour and each choice of `plan`, and goes on to an end of `objective`. A walker who
/// wins on the way stops there.
pub fn follow(
    walker: &mut Walker<'_>,
    level: &ItemGraph<'_>,
    graph: &RoomGraph,
    plan: &Plan,
    objective: &Objective,
    purpose: Purpose,
) {
    let (items, mut player) = (level.items, player_of(walker, graph, purpose));
    let mut tour = Tour::new(graph, items, &objective.avoided);
    let spare = spare_keys(&mut tour, graph, items, player.clone(), plan);
    let mut wanted = BitSet::new(items.len());
    // Then no open door leads off the tour, and that saves looking up the room of every cell.
    let all_lead_back = !graph.has_one_way_steps && objective.avoided.is_empty();
    for choice in plan.iter().copied().map(Some).chain([None]) {
        tour.make(&mut player);
        // Only the rooms of the rounds so far are sure to lead back.
        let is_toured_by = |round: usize, node| {
            let own = tour.round_of(graph.room_of(node));
            own.is_some_and(|own| own <= round)
        };
        let go = |walker: &mut Walker<'_>,
                  round: usize,
                  is_end: &dyn Fn(Node, &[ItemId]) -> bool| {
            let is_toured = |node| all_lead_back || is_toured_by(round, node);
            let has_no_target_left = walker.inventory().targets_left() == 0;
            let changes_nothing = |node, items: &[ItemId]| {
                items.is_empty() && !(has_no_target_left && level.ends_on(node)) && is_toured(node)
            };
            let arrived = walker.has_won()
                || (purpose == Purpose::Lose && walker.go(is_end, changes_nothing))
                || walker.go(is_end, |node, _| is_toured(node));
            assert!(arrived, "the rooms of a tour reach each other");
        };
        let (mut rooms_done, mut taken_done, mut has_end) = (0, 0, false);
        for (number, round) in tour.rounds.iter().enumerate() {
            let new_rooms = &tour.rooms[rooms_done..round.rooms];
            has_end |= new_rooms.iter().any(|&room| objective.ends.has(room));
            let is_last = choice.is_none() && has_end && round.targets_left == 0;
            let is_needed =
                |&item: &ItemId| !spare.has(item) && (!is_last || items[item] == Item::Target);
            let needed = tour.taken[taken_done..round.taken]
                .iter()
                .copied()
                .filter(is_needed);
            wanted.extend(needed.clone());
            let has_wanted = |node, items: &[ItemId]| {
                items.iter().any(|&item| wanted.has(item)) && is_toured_by(number, node)
            };
            for item in needed {
                // The nearest comes first, whichever that is.
                while walker.inventory().matters(items, item) && !walker.has_won() {
                    go(walker, number, &has_wanted);
                }
            }
            if is_last {
                let is_end = |node, _: &[ItemId]| {
                    let room = graph.room_of(node);
                    (purpose == Purpose::Lose || level.ends_on(node))
                        && objective.ends.has(room)
                        && tour.round_of(room).is_some()
                };
                return go(walker, number, &is_end);
            }
            (rooms_done, taken_done) = (round.rooms, round.taken);
        }
        if let Some(room) = choice {
            go(walker, tour.rounds.len(), &|node, _| {
                graph.room_of(node) == room
            });
            player.enter(graph, items, room);
        }
    }
}
