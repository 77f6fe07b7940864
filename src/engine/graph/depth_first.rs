//! Tarjan's depth-first search, and what it finds.

use super::{Graph, Node};
use crate::engine::List;
use crate::engine::interrupt::Pace;

/// A node that has left the search's notice has this place in the order.
const SETTLED: u32 = u32::MAX;

/// A node on the trail from the root.
struct Visit {
    node: Node,
    /// The earliest place in the order that one step from this node's subtree leads to.
    low: u32,
    /// How many successors were waiting before this node's own.
    waiting: usize,
}

/// Calls `leave` with each node that `roots` lead to, after all below it. It also gets the node's
/// parent, its `low`, and every node's place in the order of first visits, counted from 1.
#[inline(always)]
fn search(
    graph: &impl Graph,
    roots: impl Iterator<Item = Node>,
    mut leave: impl FnMut(Node, Option<Node>, u32, &mut [u32]),
) {
    let mut places = List::<u32>::zeros(graph.len());
    let (mut trail, mut waiting) = (List::<Visit>::new(), List::new());
    let (mut clock, mut pace) = (0, Pace::default());
    for root in roots {
        waiting.push(root);
        while !(waiting.is_empty() && trail.is_empty()) {
            pace.spend(1);
            if let Some(&Visit {
                node,
                low,
                waiting: own,
            }) = trail.last()
                && own == waiting.len()
            {
                trail.pop();
                leave(
                    node,
                    trail.last().map(|parent| parent.node),
                    low,
                    &mut places,
                );
                trail
                    .last_mut()
                    .into_iter()
                    .for_each(|parent| parent.low = parent.low.min(low));
            } else if let Some(node) = waiting.pop() {
                match (places[node as usize], trail.last_mut()) {
                    (0, _) => {
                        clock += 1;
                        places[node as usize] = clock;
                        trail.push(Visit {
                            node,
                            low: clock,
                            waiting: waiting.len(),
                        });
                        graph.successors(node, |next| waiting.push(next));
                    }
                    (place, Some(last)) => last.low = last.low.min(place),
                    (_, None) => {}
                }
            }
        }
    }
}

/// The nodes that `root` leads to, each after all that were first found from it.
pub fn post_order(graph: &impl Graph, root: Node) -> List<Node> {
    let mut order = List::new();
    search(graph, std::iter::once(root), |node, _, _, _| {
        order.push(node)
    });
    order
}

/// For each node, the number of the set of nodes that it reaches and is reached by; and how many
/// sets there are. A step from one set to another leads to a lower number.
pub fn strong_components(graph: &impl Graph) -> (List<Node>, usize) {
    let (mut numbers, mut count, mut left) = (List::zeros(graph.len()), 0, List::new());
    search(graph, 0..graph.len() as Node, |node, _, low, places| {
        left.push(node);
        let place = places[node as usize];
        if low == place {
            while let Some(&member) = left.last()
                && places[member as usize] >= place
            {
                (numbers[member as usize], places[member as usize]) = (count, SETTLED);
                left.pop();
            }
            count += 1;
        }
    });
    (numbers, count as usize)
}

/// Visits the nodes of a two-way graph without which those that `roots` lead to would fall into
/// more parts. A node may be visited more than once.
pub fn cut_nodes(
    graph: &impl Graph,
    roots: impl Iterator<Item = Node>,
    mut visit: impl FnMut(Node),
) {
    // A root cuts only if it has a second child, and a parent is known to be the root only once it
    // is left. So each cut waits for the next: the last of a tree is always its root's.
    let mut waiting = None;
    search(graph, roots, |_, parent, low, places| match parent {
        Some(parent) if low >= places[parent as usize] => {
            waiting.replace(parent).into_iter().for_each(&mut visit)
        }
        Some(_) => {}
        None => waiting = None,
    });
}
