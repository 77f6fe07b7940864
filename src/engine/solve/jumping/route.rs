//! Turning a play of a [`FlightGraph`] into the way that the body really goes.
//!
//! A node says only that the player can be anywhere in a span. So the way is found backwards: where
//! each flight must end decides where it begins.

use super::graph::{FlightGraph, Moment, Touch, fly_on, on_foot, things_of, touches};
use crate::engine::graph::Node;
use crate::engine::interrupt::Pace;
use crate::engine::moves::jumping::{
    Course, Ending, Flight, GOAL, Leg, Origin, Pose, Span, State, Terrain, Zones,
};
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::items::ItemId;
use crate::engine::solve::level::Level;
use crate::engine::solve::{Footing, Walk};
use crate::engine::{Cell, List};

/// A corner of the body's way. From one to the next it slides, goes into the next band, or takes a link.
#[derive(Clone, Copy)]
struct Corner {
    pose: Pose,
    is_after_link: bool,
    /// The foothold on which the player arrives here.
    lands_on: Option<Node>,
}

/// The way back through a play.
struct Tracer<'a> {
    graph: &'a FlightGraph,
    flight: Flight<'a>,
    /// The last comes first.
    corners: List<Corner>,
    /// The state in which the last flight that was traced begins.
    first: State,
}

impl Tracer<'_> {
    fn x(&self) -> i64 {
        self.corners[self.corners.len() - 1].pose.x
    }

    fn add(&mut self, pose: Pose) -> &mut Corner {
        self.corners.push(Corner {
            pose,
            is_after_link: false,
            lands_on: None,
        });
        self.corners.last_mut().expect("one was just added")
    }

    fn trace(&mut self, leg: Leg, x: i64) {
        let mut poses = List::new();
        self.first = self.flight.trace(leg, x, &mut poses);
        poses.into_iter().for_each(|pose| _ = self.add(pose));
    }

    /// Makes the flight from `origin`, and gives its ways into `target`.
    fn touches_of(&mut self, origin: &Origin, target: ItemId) -> List<Touch> {
        self.graph.course.fly(&mut self.flight, origin);
        let all = touches(&self.flight, &self.graph.sensors).into_iter();
        all.filter(|touch| touch.target == target).collect()
    }

    /// Goes back along the last flight, which is from the span `from`, from its end at `to`, which
    /// is `node`.
    fn trace_flight(&mut self, from: Span, to: &Origin, node: Node) {
        let mut endings = List::new();
        (self.graph.course).onward(&self.flight, |next, ending| {
            endings.extend((next == *to).then_some(ending));
        });
        let nearest = |span: Span| span.nearest(from.nearest(span.first));
        let length = |ending: &Ending| match *ending {
            Ending::Exit => 0,
            Ending::Landing(span) | Ending::Link(_, span) => {
                nearest(span).abs_diff(from.nearest(nearest(span)))
            }
        };
        let State { band, span, .. } = to.states()[0];
        let pose = match endings.into_iter().min_by_key(length) {
            Some(Ending::Exit) => {
                let exit = self.flight.exits.iter().find(|exit| exit.0 == self.first);
                return self.trace(exit.expect("each state was an exit").1, self.x());
            }
            Some(Ending::Landing(span)) => {
                let pose = Pose {
                    band,
                    x: nearest(span),
                };
                self.add(pose).lands_on = Some(node);
                pose
            }
            Some(Ending::Link(link_band, link_span)) => {
                self.add(Pose {
                    band,
                    x: span.first,
                })
                .is_after_link = true;
                Pose {
                    band: link_band,
                    x: nearest(link_span),
                }
            }
            None => unreachable!("each step of the graph is a flight"),
        };
        self.trace(self.flight.leg_to(pose), pose.x);
    }

    /// Goes back from `to` to `from`.
    fn trace_step(&mut self, from: Node, to: Node) {
        let (graph, course) = (self.graph, &self.graph.course);
        let (origin, touched) = origin_and_touch(graph, from);
        let span = origin.states()[0].span;
        match (touched, origin_and_touch(graph, to)) {
            (None, (next, None)) => {
                course.fly(&mut self.flight, origin);
                self.trace_flight(span, next, to);
            }
            (Some(target), (next, _)) => {
                let touches = self.touches_of(origin, target);
                if on_foot(&touches).is_none() {
                    fly_on(course, &mut self.flight, origin, &touches);
                    self.trace_flight(span, next, to);
                }
            }
            (None, (_, Some(target))) => {
                let touches = self.touches_of(origin, target);
                let goes_on = touches.iter().find(|touch| touch.state == self.first);
                // A play may end with the touch, and then any will do.
                let touch = on_foot(&touches).or(goes_on).unwrap_or(&touches[0]);
                self.trace(touch.leg, touch.state.span.nearest(self.x()));
            }
        }
    }
}

/// The origin of `node`, and the sensed target that is touched there.
fn origin_and_touch(graph: &FlightGraph, node: Node) -> (&Origin, Option<ItemId>) {
    match &graph.moments.all()[node as usize] {
        Moment::At(origin) | Moment::Opening(origin, _) => (origin, None),
        &Moment::Touching(from, target) => (origin_and_touch(graph, from).0, Some(target)),
    }
}

/// The corners of a way that makes the play `nodes`, in order.
fn corners_of(graph: &FlightGraph, nodes: &[Node]) -> List<Corner> {
    let is_opening = |node| matches!(graph.moments.get(node), Some(Moment::Opening(..)));
    let play: List<Node> = nodes
        .iter()
        .copied()
        .filter(|&node| !is_opening(node))
        .collect();
    let first = origin_and_touch(graph, play[play.len() - 1]).0.states();
    // Of the ways to meet the last thing, the lowest is the likeliest to be on foot.
    let first = first[first.len() - 1];
    let mut tracer = Tracer {
        graph,
        flight: graph.course.flight(),
        corners: List::new(),
        first,
    };
    tracer.add(Pose {
        band: first.band,
        x: first.span.first,
    });
    for pair in play.windows(2).rev() {
        tracer.trace_step(pair[0], pair[1]);
    }
    tracer.corners.reverse();
    // The way ends where it arrives. The last corner was only something to aim for.
    if play.len() > 1 {
        tracer.corners.pop();
    }
    tracer.corners
}

/// The things that the body overlaps on the way through `poses`, in the order of first touches.
fn things_along(things: &Zones, poses: impl Iterator<Item = Pose>) -> List<u32> {
    let (mut met, mut last) = (List::new(), None);
    for Pose { band, x } in poses {
        let from = last.replace(x).unwrap_or(x);
        let mut zones: List<_> = things.overlapping(band, Span::between(from, x)).collect();
        zones.sort_unstable_by_key(|zone| zone.0.nearest(from).abs_diff(from));
        for &thing in zones.iter().flat_map(|zone| zone.1) {
            met.extend((!met.contains(&thing)).then_some(thing));
        }
    }
    met
}

/// The same way, but on foot wherever a jump meets just what walking would.
fn without_needless_jumps(course: &Course, things: &Zones, corners: &[Corner]) -> List<Corner> {
    let (mut kept, mut at) = (List::new(), 0);
    while let Some(&corner) = corners.get(at) {
        kept.push(corner);
        let mut next = at + 1;
        if corner.lands_on.is_some() {
            let from = corner.pose;
            let flight = corners[next..].split_inclusive(|corner| corner.lands_on.is_some());
            let flight = flight
                .take(1)
                .flatten()
                .take_while(|corner| !corner.is_after_link);
            let can_be_walked_to = |&end: &usize| {
                let to = corners[end].pose;
                let flown = corners[at..=end].iter().map(|corner| corner.pose);
                to.band == from.band
                    && course.can_walk(from.band, Span::between(from.x, to.x))
                    && things_along(things, flown) == things_along(things, [from, to].into_iter())
            };
            next = (next..next + flight.count())
                .rfind(can_be_walked_to)
                .unwrap_or(next);
        }
        at = next;
    }
    kept
}

/// The cell of the feet at `pose`, and what holds the player there.
fn footing_at(terrain: &Terrain, Pose { band, x }: Pose) -> (Cell, Footing) {
    let feet = terrain.physics.feet(band, x);
    let footholds = terrain.footholds(band, Span::at(x));
    match footholds.min_by_key(|&(cell, stands)| (!stands, cell.col.abs_diff(feet.col))) {
        Some((cell, true)) => (cell, Footing::Ground),
        Some((cell, false)) => (Cell::new(feet.row, cell.col), Footing::Ladder),
        None => (feet, Footing::Air),
    }
}

/// How far a [`Route`] has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub node: Node,
    pose: Pose,
    cells: usize,
    met: usize,
}

/// The way that the body goes, and all that it really meets, up to a win.
pub struct Route<'a> {
    level: &'a Level,
    cells: List<(Cell, Footing)>,
    /// Each item that is met, with the step at which that is.
    pub met: List<(usize, ItemId)>,
    /// The start, and then each landing.
    pub landings: List<Progress>,
    pub has_won: bool,
}

impl<'a> Route<'a> {
    pub fn new(level: &'a Level, graph: &FlightGraph, nodes: &[Node]) -> Self {
        let (terrain, items) = (&graph.course.terrain, &level.items);
        let things = Zones::new(&terrain.physics, things_of(level));
        let (cells, met, landings) = Default::default();
        let mut route = Self {
            level,
            cells,
            met,
            landings,
            has_won: false,
        };
        let (mut inventory, mut pace) = (Inventory::new(items), Pace::default());
        let corners = without_needless_jumps(&graph.course, &things, &corners_of(graph, nodes));
        let mut x = corners[0].pose.x;
        for Corner {
            pose,
            is_after_link,
            lands_on,
        } in corners
        {
            if is_after_link {
                x = pose.x;
                route
                    .cells
                    .push((terrain.physics.feet(pose.band, x), Footing::Link));
            }
            loop {
                let step = footing_at(terrain, Pose { x, ..pose });
                route
                    .cells
                    .extend((route.cells.last() != Some(&step)).then_some(step));
                route.meet(things.at(pose.band, x), &mut inventory);
                pace.spend(1);
                if x == pose.x || route.has_won {
                    break;
                }
                x += (pose.x - x).signum();
            }
            if let Some(node) = lands_on.or(route.landings.is_empty().then_some(nodes[0])) {
                let (cells, met) = (route.cells.len(), route.met.len());
                route.landings.push(Progress {
                    node,
                    pose,
                    cells,
                    met,
                });
            }
            if route.has_won {
                break;
            }
        }
        route
    }

    fn meet(&mut self, things: &[u32], inventory: &mut Inventory) {
        let items = &self.level.items;
        let (own, goal) = things.split_at(things.partition_point(|&thing| thing != GOAL));
        let mut new: List<ItemId> = own
            .iter()
            .copied()
            .filter(|&item| !inventory.has_met(item))
            .collect();
        new.sort_unstable_by_key(|&item| (items[item], item));
        for item in new {
            inventory.meet(items, item);
            self.met.push((self.cells.len() - 1, item));
        }
        self.has_won =
            inventory.targets_left() == 0 && (self.level.goals.is_none() || !goal.is_empty());
    }

    /// What the player has by then.
    pub fn inventory_at(&self, progress: Progress) -> Inventory {
        let met = self.met[..progress.met].iter().map(|met| met.1);
        Inventory::after(&self.level.items, met)
    }

    /// The whole route as a walk, or the part up to `end`.
    pub fn walk(&self, end: Option<Progress>) -> Walk {
        let (cells, met) = end.map_or((self.cells.len(), self.met.len()), |end| {
            (end.cells, end.met)
        });
        let steps = self.cells[..cells].iter();
        Walk {
            footings: Some(steps.clone().map(|step| step.1).collect()),
            last_pose: end.map(|end| end.pose),
            ..Walk::new(
                &self.level.items,
                steps.map(|step| step.0).collect(),
                &self.met[..met],
            )
        }
    }
}
