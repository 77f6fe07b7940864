//! The way to a goal that needs the fewest cells cleared.

use std::collections::VecDeque;

use super::interrupt::Pace;
use super::{Cell, Connectivity, Grid};

/// A cost counts cleared cells in its high half and steps in its low half, so that the shorter
/// of two ways with equally many barriers wins.
const CLEARING: u64 = 1 << 32;

/// The closed cells on the cheapest way from `start` to `goal`, in the order they are met.
/// A cell that is not open in `open` can be entered only if `clearable` says so.
pub fn cheapest(
    open: &Grid,
    clearable: impl Fn(Cell) -> bool,
    start: Cell,
    goal: Cell,
    connectivity: Connectivity,
) -> Option<Vec<Cell>> {
    // Dijkstra's search from the goal. A cell costs the same from every side, so its first cost
    // is final. There are only two prices, so a first-in, first-out queue for each stays sorted.
    let mut costs = vec![0_u64; open.area()];
    let mut queues = [VecDeque::new(), VecDeque::new()];
    let mut enter = |queues: &mut [VecDeque<(u64, Cell)>; 2], cell: Cell, cost_before: u64| {
        let (cost, closed) = (&mut costs[open.index_of(cell)], !open.is_open(cell));
        if *cost == 0 && (!closed || clearable(cell)) {
            *cost = cost_before + 1 + CLEARING * u64::from(closed);
            queues[usize::from(closed)].push_back((*cost, cell));
        }
    };
    enter(&mut queues, goal, 0);
    let mut pace = Pace::default();
    loop {
        let next_cost =
            |queue: &&mut VecDeque<(u64, Cell)>| queue.front().map_or(u64::MAX, |e| e.0);
        let (cost, cell) = queues.iter_mut().min_by_key(next_cost)?.pop_front()?;
        if cell == start {
            break;
        }
        for near in open.neighbours(cell, connectivity) {
            enter(&mut queues, near, cost);
        }
        pace.spend(1);
    }
    let mut way = open.descend(start, goal, connectivity, |cell| costs[open.index_of(cell)])?;
    way.retain(|&cell| !open.is_open(cell));
    Some(way)
}
