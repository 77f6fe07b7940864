//! A level as flights from origin to origin: footholds, things that are met, links and long falls.
//!
//! A *foothold* is a span of one band in which the player can stand or hold on throughout. They can
//! walk all along it, so it is one state.

use rustc_hash::FxHashSet;

use super::flight::{Flight, Motion, State, stretch_of};
use super::physics::Band;
use super::scenery::Scenery;
use super::span::Span;
use super::terrain::Terrain;
use super::zones::Zones;
use crate::engine::memory::require;
use crate::engine::{Cell, Grid, List};

/// The thing on a cell whose link is forced. It sorts after all others.
const FORCED: u32 = u32::MAX;
/// The thing on the goal's cells. It is met anew after anything else, which may be the last target.
pub const GOAL: u32 = FORCED - 1;

/// Where only the cells matter, so many states share a flight. Much of each is then dominated.
const MOST_TOGETHER: usize = 32;

/// What a flight begins from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A foothold, the end of a link, or a relay of a long fall.
    At(State),
    Meeting(Box<Meeting>),
}

/// All the ways in which one flight comes to the same new things. The player chooses among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Meeting {
    states: List<State>,
    met: List<u32>,
    /// Those, and all that was met earlier in the air and could be touched again.
    touched: List<u32>,
}

impl Origin {
    pub fn states(&self) -> &[State] {
        match self {
            Self::At(state) => std::slice::from_ref(state),
            Self::Meeting(meeting) => &meeting.states,
        }
    }

    pub fn is_foothold(&self) -> bool {
        self.states()[0].motion == Motion::Resting
    }
}

/// How a flight comes to the next origin.
#[derive(Clone, Copy)]
pub enum Ending {
    /// It is broken off, at one of its exits for each state.
    Exit,
    /// It lands anywhere in this span of the foothold.
    Landing(Span),
    /// It takes a link from anywhere in this span.
    Link(Band, Span),
}

#[derive(Debug)]
pub struct Course {
    pub terrain: Terrain,
    stops: Zones,
    /// The things of these zones index `arrivals`.
    links: Zones,
    arrivals: List<State>,
}

impl Course {
    /// The course through the `open` cells, on which flights stop at each of `things`.
    pub fn new(
        scenery: &Scenery,
        open: &Grid,
        door_tops: &[Cell],
        things: impl Iterator<Item = (Cell, u32)>,
    ) -> Self {
        let forced = scenery.forced.iter().map(|&cell| (cell, FORCED));
        let mut course = Self {
            terrain: Terrain::new(scenery, open, door_tops),
            stops: Zones::new(&scenery.physics, things.chain(forced)),
            links: Zones::default(),
            arrivals: List::new(),
        };
        let mut sources = List::new();
        for &[from, to] in &scenery.links {
            if let Some(arrival) = course.arrival(to) {
                sources.push(from);
                course.arrivals.push(arrival);
            }
        }
        course.links = Zones::new(&scenery.physics, sources.into_iter().zip(0..));
        course
    }

    /// A player who is put down with their feet in `cell`, if the body fits there alive.
    pub fn arrival(&self, cell: Cell) -> Option<State> {
        let (band, x) = self.terrain.place_on(cell)?;
        Some(State {
            band,
            span: Span::at(x),
            motion: Motion::SlidingDown { slide: 0, depth: 0 },
            air_jumps: 0,
        })
    }

    /// The foothold that has the place `x`, if one has.
    pub fn foothold(&self, band: Band, x: i64) -> Option<State> {
        let rest = self
            .terrain
            .band(band)
            .rests
            .overlapping(Span::at(x))
            .next()?;
        Some(State {
            band,
            span: self.stops.alike(band, x, rest.within(stretch_of(x))),
            motion: Motion::Resting,
            air_jumps: self.terrain.physics.air_jumps,
        })
    }

    /// Whether a player can walk all along `span`, if its doors are open.
    pub fn can_walk(&self, band: Band, span: Span) -> bool {
        let mut rests = self.terrain.band(band).rests.overlapping(span);
        let mut stops = self.stops.overlapping(band, span);
        rests.any(|rest| rest.contains(span)) && !stops.any(|stop| stop.1.contains(&FORCED))
    }

    /// The things that the player meets at `origin`, and whether a link then fires.
    pub fn met<'a>(&'a self, origin: &'a Origin) -> (&'a [u32], bool) {
        let things = match origin {
            Origin::At(state) => self.stops.at(state.band, state.span.first),
            Origin::Meeting(meeting) => &meeting.met,
        };
        match things {
            [things @ .., FORCED] => (things, true),
            things => (things, false),
        }
    }

    /// The things that are no stops for a flight from `origin`.
    pub fn touched<'a>(&'a self, origin: &'a Origin) -> &'a [u32] {
        match origin {
            Origin::At(_) => self.met(origin).0,
            Origin::Meeting(meeting) => &meeting.touched,
        }
    }

    /// A flight that has not been made yet.
    pub fn flight(&self) -> Flight<'_> {
        Flight::new(&self.terrain, &self.stops)
    }

    /// Makes the flight from `origin`.
    pub fn fly(&self, flight: &mut Flight<'_>, origin: &Origin) {
        match self.met(origin) {
            (_, true) => flight.stay(origin.states()),
            (_, false) => flight.make(origin.states(), self.touched(origin)),
        }
    }

    /// Visits each origin that `flight` comes to, perhaps more than once.
    pub fn onward(&self, flight: &Flight<'_>, mut visit: impl FnMut(Origin, Ending)) {
        for &(band, covered) in &flight.covered {
            let rests = self.terrain.band(band).rests.overlapping(covered);
            for rest in rests.filter(|_| flight.can_land) {
                let mut left = rest.within(covered);
                while !left.is_empty()
                    && let Some(foothold) = self.foothold(band, left.first)
                {
                    visit(
                        Origin::At(foothold),
                        Ending::Landing(left.within(foothold.span)),
                    );
                    left.first = foothold.span.last + 1;
                }
            }
            for (zone, links) in self.links.overlapping(band, covered) {
                for &link in links {
                    let ending = Ending::Link(band, zone.within(covered));
                    visit(Origin::At(self.arrivals[link as usize]), ending);
                }
            }
        }
        let is_new = |thing: &u32| *thing == GOAL || !flight.touched.contains(thing);
        let with_new_things = |&(state, _): &(State, _)| {
            let things = self.stops.at(state.band, state.span.first).iter().copied();
            (things.filter(is_new).collect(), state)
        };
        let mut exits: List<(List<u32>, State)> =
            flight.exits.iter().map(with_new_things).collect();
        exits.sort_unstable_by(|one, other| (&one.0[..], one.1).cmp(&(&other.0[..], other.1)));
        for alike in exits.chunk_by(|one, other| one.0 == other.0) {
            let (met, states) = (&alike[0].0, alike.iter().map(|exit| exit.1));
            if met.is_empty() {
                states.for_each(|relay| visit(Origin::At(relay), Ending::Exit));
            } else {
                visit(
                    self.meeting(states.collect(), met, &flight.touched),
                    Ending::Exit,
                );
            }
        }
    }

    /// What lies above a player who can only fall is forgotten, so that falls which took different
    /// things become one again. The `states` are sorted.
    fn meeting(&self, states: List<State>, met: &[u32], earlier: &[u32]) -> Origin {
        let is_falling = |state: &State| {
            state.air_jumps == 0 && matches!(state.motion, Motion::SlidingDown { .. })
        };
        let highest = if states.iter().all(is_falling) {
            states[0].band
        } else {
            0
        };
        let earlier = earlier.iter().filter(|&&thing| thing != GOAL);
        let mut touched: List<u32> = earlier.chain(met).copied().collect();
        touched.retain(|&thing| self.stops.reaches_down_to(thing, highest));
        touched.sort_unstable();
        Origin::Meeting(Box::new(Meeting {
            states,
            met: met.into(),
            touched,
        }))
    }

    /// Adds the cells that the body overlaps in `flight` to `cells`.
    pub fn paint(&self, flight: &Flight<'_>, cells: &mut Grid) {
        for &(band, span) in &flight.covered {
            self.terrain.paint(band, span, cells);
        }
    }

    /// Adds all that the player can overlap after `first` to `cells`, and says whether they can
    /// ever stand or hold on. The course must have no things.
    pub fn explore(&self, first: State, cells: &mut Grid) -> bool {
        let mut seen = FxHashSet::from_iter([Origin::At(first)]);
        let (mut waiting, mut together) = (List::filled(Origin::At(first), 1), List::new());
        let (mut flight, mut can_rest) = (self.flight(), false);
        loop {
            if together.len() < MOST_TOGETHER
                && let Some(origin) = waiting.pop()
            {
                can_rest |= origin.is_foothold();
                if !self.met(&origin).1 {
                    together.extend_from_slice(origin.states());
                    continue;
                }
                flight.stay(origin.states());
            } else if together.is_empty() {
                return can_rest;
            } else {
                flight.make(&together, &[]);
                together.clear();
            }
            self.paint(&flight, cells);
            self.onward(&flight, |next, _| {
                require(seen.try_reserve(1));
                waiting.extend(seen.insert(next.clone()).then_some(next));
            });
        }
    }
}
