//! The way to a goal through the fewest dear nodes.

use std::collections::VecDeque;

use super::{Graph, Node};
use crate::engine::interrupt::Pace;
use crate::engine::memory::{List, require};

/// A cost counts dear nodes in its high half and steps in its low half, so that the shorter of
/// two ways with equally many wins.
const DEAR: u64 = 1 << 32;

/// The way from `start` to any of `goals`, with both ends, that enters the fewest nodes that are `dear`.
pub fn cheapest(
    graph: &impl Graph,
    dear: impl Fn(Node) -> bool,
    start: Node,
    goals: impl IntoIterator<Item = Node>,
) -> Option<List<Node>> {
    // Dijkstra's search from the goals. A node costs the same from every side, so its first cost
    // is final. There are only two prices, so a first-in, first-out queue for each stays sorted.
    let mut costs = List::<u64>::zeros(graph.len());
    let mut queues = [VecDeque::new(), VecDeque::new()];
    let mut enter = |queues: &mut [VecDeque<(u64, Node)>; 2], node: Node, cost_before: u64| {
        let cost = &mut costs[node as usize];
        if *cost == 0 {
            let dear = dear(node);
            *cost = cost_before + 1 + DEAR * u64::from(dear);
            let queue = &mut queues[usize::from(dear)];
            require(queue.try_reserve(1));
            queue.push_back((*cost, node));
        }
    };
    let mut pace = Pace::default();
    for goal in goals {
        enter(&mut queues, goal, 0);
        pace.spend(1);
    }
    loop {
        let next_cost =
            |queue: &&mut VecDeque<(u64, Node)>| queue.front().map_or(u64::MAX, |e| e.0);
        let (cost, node) = queues.iter_mut().min_by_key(next_cost)?.pop_front()?;
        if node == start {
            return descend(graph, start, |node| costs[node as usize]);
        }
        graph.predecessors(node, |before| enter(&mut queues, before, cost));
        pace.spend(1);
    }
}

/// Walks from `start` to a goal, always to the first of the successors with the least `cost`.
///
/// The low half of a cost counts the nodes of the way from there, with both ends. So it is 1 on a
/// goal, and 0 where there is no way.
pub fn descend(graph: &impl Graph, start: Node, cost: impl Fn(Node) -> u64) -> Option<List<Node>> {
    let mut path = (cost(start) > 0).then(|| List::filled(start, 1))?;
    let (mut node, mut pace) = (start, Pace::default());
    while cost(node) % DEAR != 1 {
        let mut least = (u64::MAX, None);
        graph.successors(node, |next| {
            let cost = cost(next).wrapping_sub(1);
            if cost < least.0 {
                least = (cost, Some(next));
            }
        });
        node = least.1?;
        path.push(node);
        pace.spend(1);
    }
    Some(path)
}
