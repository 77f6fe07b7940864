//! A level's flights as a graph, with the items that are met on each node.

use crate::engine::graph::{Adjacency, Graph, Node};
use crate::engine::moves::jumping::{
    Course, Flight, GOAL, Leg, Motion, Origin, Pose, Scenery, State, Zones,
};
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::{ItemGraph, Placed, Ways};
use crate::engine::solve::items::{Item, ItemId, Items};
use crate::engine::solve::level::Level;
use crate::engine::solve::numbered::Numbered;
use crate::engine::{Cell, List, Result};

/// What a node stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    At(Origin),
    /// Opening the door with this index among several that the body comes into at once. A node has
    /// at most one door, and that of the origin itself is the last.
    Opening(Origin, usize),
    /// Touching a sensed target, in the flight from the origin with this node.
    Touching(Node, ItemId),
}

/// Which sensed targets count. See [`super`].
#[derive(Clone, Copy)]
pub enum Counting {
    Certain,
    Possible,
}

#[derive(Debug)]
pub struct FlightGraph {
    pub course: Course,
    /// The targets that are only sensed, and where.
    pub sensed: BitSet,
    pub sensors: Zones,
    /// The start is the first.
    pub moments: Numbered<Moment>,
    steps: Adjacency,
    pub resting: BitSet,
    goals: Option<List<Node>>,
    /// For each way of counting.
    placed: [List<Placed>; 2],
}

/// The things of `level` on their cells: its items, and the goal.
pub fn things_of(level: &Level) -> impl Iterator<Item = (Cell, u32)> + '_ {
    let items = level.placed.iter().map(|placed| (placed.node, placed.item));
    let goals = (level.goals.iter().flatten()).map(|&node| (node, GOAL));
    (items.chain(goals)).map(|(node, thing)| (level.graph().cell(node), thing))
}

/// The cells of doors whose tops are in the open while those doors are shut.
fn door_tops(level: &Level) -> List<Cell> {
    let (graph, doors) = (level.graph(), level.item_graph());
    let is_top = |cell: &Cell| {
        let door_on = |row| doors.door_on(graph.node(Cell::new(row, cell.col)));
        let above = cell.row.checked_sub(1).and_then(door_on);
        let opens_with =
            |door| above.is_some_and(|above| level.items.opening_with(door).contains(&above));
        !door_on(cell.row).is_some_and(opens_with)
    };
    level
        .doors
        .cells()
        .filter(|&cell| level.open.is_open(cell))
        .filter(is_top)
        .collect()
}

/// The course of `level` on which flights stop at all but the `sensed` targets.
pub fn course_of(level: &Level, scenery: &Scenery, sensed: &BitSet) -> Course {
    let stops = things_of(level).filter(|thing| thing.1 == GOAL || !sensed.has(thing.1));
    Course::new(scenery, &level.open, &door_tops(level), stops)
}

/// The doors among `things`, with one for all that open together.
pub fn doors_among(things: &[u32], items: &Items) -> List<ItemId> {
    let is_door = |&thing: &u32| thing != GOAL && matches!(items[thing], Item::Door(_));
    let doors = things.iter().copied().filter(is_door);
    let mut doors: List<ItemId> = doors.map(|door| items.opening_with(door).start).collect();
    doors.dedup();
    doors
}

/// A way into a sensed target: the state in which a leg first touches it.
#[derive(Clone, Copy)]
pub struct Touch {
    pub target: ItemId,
    pub state: State,
    pub leg: Leg,
}

/// The ways of `flight` into the sensed targets, sorted by target.
pub fn touches(flight: &Flight<'_>, sensors: &Zones) -> List<Touch> {
    let mut touches = List::new();
    for &leg in &flight.legs {
        for (zone, targets) in sensors.overlapping(leg.state.band, leg.to) {
            if let Some(state) = leg.state.entering(zone.within(leg.to)) {
                touches.extend(targets.iter().map(|&target| Touch { target, state, leg }));
            }
        }
    }
    touches.sort_by_key(|touch| touch.target);
    touches
}

/// The one of `touches` that is made without leaving the foothold, if there is one.
pub fn on_foot(touches: &[Touch]) -> Option<&Touch> {
    touches
        .iter()
        .find(|touch| touch.state.motion == Motion::Resting)
}

/// Makes the flight that goes on from `touches`, which are of the flight from `origin`.
pub fn fly_on(course: &Course, flight: &mut Flight<'_>, origin: &Origin, touches: &[Touch]) {
    let states: List<State> = touches.iter().map(|touch| touch.state).collect();
    flight.make(&states, course.touched(origin));
}

/// A graph as it is listed.
struct Listing<'a> {
    course: &'a Course,
    sensors: &'a Zones,
    items: &'a Items,
    budget: &'a mut Budget,
    flight: Flight<'a>,
    moments: Numbered<Moment>,
    steps: List<[Node; 2]>,
    goals: List<Node>,
    placed: [List<Placed>; 2],
}

impl Listing<'_> {
    fn add_step(&mut self, from: Node, to: Moment) -> Result<Node> {
        let (to, _) = self.moments.add(&to, self.budget)?;
        self.steps.push([from, to]);
        Ok(to)
    }

    fn place(&mut self, node: Node, item: ItemId) {
        (self.placed.iter_mut()).for_each(|placed| placed.push(Placed { node, item }));
    }

    fn doors_at(&self, origin: &Origin) -> List<ItemId> {
        doors_among(self.course.met(origin).0, self.items)
    }

    /// The moment in which the player opens the door with this index, or is past all.
    fn opening(&self, origin: Origin, index: usize) -> Moment {
        match index + 1 < self.doors_at(&origin).len() {
            true => Moment::Opening(origin, index),
            false => Moment::At(origin),
        }
    }

    /// Where the last flight leads.
    fn onward(&mut self) -> Result<List<Origin>> {
        let mut onward = List::new();
        self.course
            .onward(&self.flight, |next, _| onward.push(next));
        let bytes: usize = onward.iter().map(|next| size_of_val(next.states())).sum();
        self.budget.spend(2 * self.flight.legs.len() + bytes)?;
        Ok(onward)
    }

    fn add_steps(&mut self, from: Node, onward: List<Origin>) -> Result<()> {
        let mut onward = onward.into_iter();
        onward.try_for_each(|next| self.add_step(from, self.opening(next, 0)).map(drop))
    }

    fn add_origin(&mut self, node: Node, origin: &Origin) -> Result<()> {
        let (course, items) = (self.course, self.items);
        if let Some(door) = self.doors_at(origin).pop() {
            self.place(node, door);
        }
        for &thing in course.met(origin).0 {
            if thing == GOAL {
                self.goals.push(node);
            } else if !matches!(items[thing], Item::Door(_)) {
                self.place(node, thing);
            }
        }
        course.fly(&mut self.flight, origin);
        let onward = self.onward()?;
        self.add_steps(node, onward)?;

        let (touches, can_go_on) = (touches(&self.flight, self.sensors), self.flight.can_land);
        self.budget.spend(touches.len())?;
        for touches in touches.chunk_by(|one, other| one.target == other.target) {
            let item = touches[0].target;
            self.placed[Counting::Possible as usize].push(Placed { node, item });
            if !can_go_on {
                continue;
            }
            let touching = self.add_step(node, Moment::Touching(node, item))?;
            if on_foot(touches).is_none() {
                fly_on(course, &mut self.flight, origin, touches);
                let onward = self.onward()?;
                if !onward.contains(origin) {
                    self.add_steps(touching, onward)?;
                    continue;
                }
            }
            // The player can return, and do anything else from there.
            self.steps.push([touching, node]);
        }
        Ok(())
    }
}

impl FlightGraph {
    /// All that `start` leads to on `course`, which was made for the same `sensed` targets.
    pub fn new(
        level: &Level,
        course: Course,
        sensed: BitSet,
        start: Origin,
        budget: &mut Budget,
    ) -> Result<Self> {
        let sensors = things_of(level).filter(|thing| thing.1 != GOAL && sensed.has(thing.1));
        let sensors = Zones::new(&course.terrain.physics, sensors);
        let mut listing = Listing {
            course: &course,
            sensors: &sensors,
            items: &level.items,
            budget,
            flight: course.flight(),
            moments: Numbered::new(0),
            steps: List::new(),
            goals: List::new(),
            placed: Default::default(),
        };
        listing.moments.add(&Moment::At(start), listing.budget)?;
        let (mut len, mut resting) = (0, List::new());
        while let Some(moment) = listing.moments.get(len).cloned() {
            match moment {
                Moment::At(origin) => {
                    resting.extend(origin.is_foothold().then_some(len));
                    listing.add_origin(len, &origin)?;
                }
                Moment::Opening(origin, index) => {
                    listing.place(len, listing.doors_at(&origin)[index]);
                    listing.add_step(len, listing.opening(origin, index + 1))?;
                }
                Moment::Touching(_, target) => listing.place(len, target),
            }
            len += 1;
        }
        let Listing {
            moments,
            steps,
            goals,
            placed,
            ..
        } = listing;
        Ok(Self {
            course,
            sensed,
            sensors,
            moments,
            steps: Adjacency::new(len as usize, steps.iter().copied()),
            resting: BitSet::of(len as usize, resting),
            goals: level.goals.is_some().then_some(goals),
            placed,
        })
    }

    /// The origin that `node` is, if it is one.
    pub fn origin(&self, node: Node) -> Option<&Origin> {
        match self.moments.get(node)? {
            Moment::At(origin) => Some(origin),
            _ => None,
        }
    }

    /// The node of the foothold that has `pose`, which is in reach.
    pub fn foothold(&self, Pose { band, x }: Pose) -> Node {
        let foothold = self.course.foothold(band, x).map(Origin::At);
        let mut nodes = 0..self.steps.len() as Node;
        let node =
            nodes.find(|&node| self.origin(node) == foothold.as_ref() && self.resting.has(node));
        node.expect("each foothold in reach is a node")
    }

    /// The game in which the sensed targets count in this way.
    pub fn game<'a>(&'a self, items: &'a Items, counting: Counting) -> ItemGraph<'a> {
        ItemGraph {
            ways: Ways::Listed {
                steps: &self.steps,
                resting: &self.resting,
            },
            items,
            placed: &self.placed[counting as usize],
            goals: self.goals.as_deref(),
        }
    }
}
