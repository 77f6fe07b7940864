//! Every jump and fall from one place, up to where each lands or comes to a *stop*: a zone with
//! something that the player has not touched.
//!
//! It sweeps the bands upwards with all that rises, and then downwards with all that falls, once
//! for each number of air jumps left. Few spans are needed in a band, by dominance. A rising player
//! may let go of any speed, so the one with most left to rise can copy the others. A falling player
//! need not steer, so the slowest can.

use std::cmp::Reverse;

use super::physics::Band;
use super::span::{Span, Spans, overlapping};
use super::terrain::Terrain;
use super::zones::Zones;
use crate::engine::List;
use crate::engine::interrupt::Pace;

/// What a player is doing in a band. Each number but a `slide` is a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motion {
    /// Standing, or holding a ladder.
    Resting,
    /// At the bottom line, about to rise so far or less.
    Rising(u16),
    /// Free to go `slide` sideways, and then rising in the band above.
    SlidingUp { slide: u16, depth: u16 },
    /// Free to go `slide` sideways, and then falling at the bottom line.
    SlidingDown { slide: u16, depth: u16 },
}

/// A player who may be anywhere in `span`, as they choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub band: Band,
    pub span: Span,
    pub motion: Motion,
    pub air_jumps: u8,
}

impl State {
    /// Whether this player can do all that `other` can, in the same band.
    fn dominates(&self, other: &Self) -> bool {
        use Motion::{Rising, SlidingDown, SlidingUp};
        let is_freer = match (self.motion, other.motion) {
            (Rising(own), Rising(other)) => own >= other,
            (
                SlidingUp { slide, depth },
                SlidingUp {
                    slide: its,
                    depth: its_depth,
                },
            ) => slide >= its && depth >= its_depth,
            (
                SlidingDown { slide, depth },
                SlidingDown {
                    slide: its,
                    depth: its_depth,
                },
            ) => slide >= its && depth <= its_depth,
            _ => false,
        };
        is_freer && self.air_jumps >= other.air_jumps && self.span.contains(other.span)
    }

    /// This sliding player as they come into `zone`, if they can.
    pub fn entering(mut self, zone: Span) -> Option<Self> {
        let gap = (zone.first - self.span.last).max(self.span.first - zone.last);
        if gap <= 0 {
            self.span = self.span.within(zone);
            return Some(self);
        }
        let (Motion::SlidingUp { slide, .. } | Motion::SlidingDown { slide, .. }) =
            &mut self.motion
        else {
            return None;
        };
        *slide = slide.checked_sub(gap.try_into().ok()?)?;
        self.span = Span::at(zone.nearest(self.span.first));
        Some(self)
    }
}

/// One place of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub band: Band,
    pub x: i64,
}

/// A leg's place in its flight.
type LegId = u32;

/// One slide: from somewhere in the span of `state` to somewhere in `to`.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub state: State,
    pub to: Span,
    after: Option<LegId>,
}

/// Players at the bottom line of a band, and the leg that brought them.
#[derive(Clone, Copy)]
struct Front {
    band: Band,
    depth: u16,
    span: Span,
    after: Option<LegId>,
}

/// A long fall is a state of its own at every band of this many, so that all the falls down one
/// shaft share what lies below.
const BANDS_PER_RELAY: Band = 32;

/// The stretch of 16 tiles that `x` is in. No foothold or relay spans two, so each flight is local.
pub fn stretch_of(x: i64) -> Span {
    Span::new(x & !511, x | 511)
}

/// The last flight that was made. The next one reuses the memory.
pub struct Flight<'a> {
    terrain: &'a Terrain,
    stops: &'a Zones,
    /// The things that the player has touched already, which are no stops.
    pub touched: List<u32>,
    air_jumps: u8,
    pub legs: List<Leg>,
    /// The states at which the flight is broken off, each with its last leg.
    pub exits: List<(State, Leg)>,
    /// The places that the body comes to.
    pub covered: List<(Band, Span)>,
    /// Whether it can land on all of those that are rests.
    pub can_land: bool,
    /// What each sweep has yet to come to. `jumping` is for the next one up.
    rising: List<Front>,
    falling: List<Front>,
    jumping: List<Front>,
    /// Room for the work in one band.
    in_band: [List<Front>; 2],
    seen: Spans,
    pace: Pace,
}

impl<'a> Flight<'a> {
    pub fn new(terrain: &'a Terrain, stops: &'a Zones) -> Self {
        Self {
            terrain,
            stops,
            touched: List::new(),
            air_jumps: 0,
            legs: List::new(),
            exits: List::new(),
            covered: List::new(),
            can_land: false,
            rising: List::new(),
            falling: List::new(),
            jumping: List::new(),
            in_band: Default::default(),
            seen: Spans::default(),
            pace: Pace::default(),
        }
    }

    fn clear(&mut self) {
        self.legs.clear();
        self.exits.clear();
        self.covered.clear();
    }

    /// A flight that goes nowhere from any of `states`.
    pub fn stay(&mut self, states: &[State]) {
        self.clear();
        self.can_land = false;
        for &state in states {
            self.add_leg(state, state.span, None);
            self.covered.push((state.band, state.span));
        }
    }

    /// Flies from all of `states`, with `touched` as no stops.
    pub fn make(&mut self, states: &[State], touched: &[u32]) {
        self.clear();
        self.can_land = true;
        self.touched.clear();
        self.touched.extend_from_slice(touched);
        let most = states.iter().map(|state| state.air_jumps).max();
        for air_jumps in (0..=most.unwrap_or(0)).rev() {
            self.air_jumps = air_jumps;
            std::mem::swap(&mut self.rising, &mut self.jumping);
            for &state in states.iter().filter(|state| state.air_jumps == air_jumps) {
                self.begin(state);
            }
            self.rise();
            self.fall();
        }
        self.drop_dominated_exits();
    }

    fn begin(&mut self, state: State) {
        let (places, height) = (self.terrain.band(state.band), self.terrain.physics.height);
        let front = |band, span, depth, after| Front {
            band,
            depth,
            span,
            after,
        };
        let free = places.free.overlapping(state.span).next();
        let free = free.expect("the body fits wherever a player is");
        match state.motion {
            Motion::Resting => {
                let motion = Motion::SlidingDown { slide: 1, depth: 0 };
                self.slide(State { motion, ..state }, free, None);
                let leg = Some(self.add_leg(state, state.span, None));
                self.rising.push(front(state.band, state.span, height, leg));
                // A climber can take off from the top of their band too.
                for hold in places
                    .holds
                    .overlapping(state.span)
                    .filter(|_| state.band > 0)
                {
                    self.rising
                        .push(front(state.band - 1, hold.within(state.span), height, leg));
                }
            }
            Motion::Rising(depth) => {
                let leg = Some(self.add_leg(state, state.span, None));
                self.rising.push(front(state.band, state.span, depth, leg));
            }
            _ => self.slide(state, free, None),
        }
    }

    #[inline(always)]
    fn add_leg(&mut self, state: State, to: Span, after: Option<LegId>) -> LegId {
        self.legs.push(Leg { state, to, after });
        self.legs.len() as LegId - 1
    }

    /// Breaks the flight off at `exit`, which `state` comes to in its band.
    fn add_exit(&mut self, exit: State, state: State, after: Option<LegId>) {
        let to = exit.span;
        self.exits.push((exit, Leg { state, to, after }));
    }

    /// The first stop that shares a place with `span`.
    #[inline(always)]
    fn first_stop(&self, band: Band, span: Span) -> Option<Span> {
        if span.is_empty() {
            return None;
        }
        let is_new = |thing: &u32| !self.touched.contains(thing);
        let mut zones = self.stops.overlapping(band, span);
        zones.find_map(|(zone, things)| things.iter().any(is_new).then_some(zone))
    }

    /// Makes an exit of each part of `state` that is in a stop. Visits each other part, with the
    /// places round it that are in no stop, as far as `range` goes.
    #[inline(always)]
    fn part_at_stops(
        &mut self,
        state: State,
        range: Span,
        after: Option<LegId>,
        mut visit: impl FnMut(&mut Self, State, Span),
    ) {
        let mut first = range.first;
        loop {
            let stop = self.first_stop(state.band, Span::new(first, range.last));
            let between = Span::new(first, stop.map_or(range.last, |stop| stop.first - 1));
            let span = state.span.within(between);
            if !span.is_empty() {
                visit(self, State { span, ..state }, between);
            }
            let Some(stop) = stop else { return };
            let is_next_on_the_right = first <= state.span.last;
            let is_next_on_the_left = || {
                let to_state = Span::new(stop.last + 1, state.span.first);
                self.first_stop(state.band, to_state).is_none()
            };
            if is_next_on_the_right
                && is_next_on_the_left()
                && let Some(exit) = state.entering(stop)
            {
                self.add_exit(exit, state, after);
            }
            first = stop.last + 1;
        }
    }

    /// Makes the slide of `state` within the span `free`.
    #[inline(always)]
    fn slide(&mut self, state: State, free: Span, after: Option<LegId>) {
        let (slide, depth, is_up) = match state.motion {
            Motion::SlidingUp { slide, depth } => (slide, depth, true),
            Motion::SlidingDown { slide, depth } => (slide, depth, false),
            _ => unreachable!("only a sliding player slides"),
        };
        let range = state.span.widened(slide).within(free);
        self.part_at_stops(
            state,
            range,
            after,
            #[inline(always)]
            |flight, part, span| {
                let after = Some(flight.add_leg(part, span, after));
                let band = state.band - Band::from(is_up);
                let fronts = match (is_up, state.air_jumps == flight.air_jumps) {
                    (false, _) => &mut flight.falling,
                    (true, true) => &mut flight.rising,
                    (true, false) => &mut flight.jumping,
                };
                fronts.push(Front {
                    band,
                    depth,
                    span,
                    after,
                });
            },
        );
    }

    #[inline(always)]
    fn state(&self, band: Band, span: Span, motion: Motion) -> State {
        let air_jumps = self.air_jumps;
        State {
            band,
            span,
            motion,
            air_jumps,
        }
    }

    /// Sweeps upwards, until all that was rising is falling.
    fn rise(&mut self) {
        let [mut fronts, mut active] = std::mem::take(&mut self.in_band);
        self.rising.sort_unstable_by_key(|front| front.band);
        while let Some(&Front { band, .. }) = self.rising.last() {
            fronts.clear();
            while let Some(&front) = self.rising.last().filter(|front| front.band == band) {
                self.rising.pop();
                for free in self.terrain.band(band).free.overlapping(front.span) {
                    let span = front.span.within(free);
                    let state = self.state(band, span, Motion::Rising(front.depth));
                    self.part_at_stops(state, span, front.after, |_, State { span, .. }, _| {
                        fronts.push(Front { span, ..front });
                    });
                }
            }
            fronts.sort_unstable_by_key(|front| (front.depth, front.span.last - front.span.first));
            active.clear();
            let deepest = fronts.last().map_or(0, |front| front.depth);
            for depth in (self.terrain.physics.least_depth(band)..=deepest).rev() {
                while let Some(&new) = fronts.last().filter(|front| front.depth == depth) {
                    fronts.pop();
                    if !active.iter().any(|front| front.span.contains(new.span)) {
                        active.retain(|front| !new.span.contains(front.span));
                        active.push(new);
                    }
                }
                for &front in &active {
                    self.rise_through(front, depth);
                }
            }
        }
        self.in_band = [fronts, active];
    }

    /// Takes `front` through its band, on an arc whose top is `depth` above the bottom line.
    #[inline(always)]
    fn rise_through(&mut self, front: Front, depth: u16) {
        let (physics, band, air_jumps) = (&self.terrain.physics, front.band, self.air_jumps);
        let (slide, thickness) = (physics.slide(band, depth), physics.thickness(band));
        if thickness < depth && depth < front.depth && slide == physics.slide(band, depth + 1) {
            // One more eighth of height would cost nothing.
            return;
        }
        let free = self.terrain.band(band).free.overlapping(front.span).next();
        let free = free.expect("a front is cut to where the body fits");
        let mut slide_up = |rise: u16, air_jumps| {
            if band > 0 && rise >= thickness + physics.least_depth(band - 1) {
                let motion = Motion::SlidingUp {
                    slide,
                    depth: rise - thickness,
                };
                let state = State {
                    band,
                    span: front.span,
                    motion,
                    air_jumps,
                };
                self.slide(state, free, front.after);
            }
        };
        slide_up(depth, air_jumps);
        if depth <= thickness {
            // The top of the arc is in this band. There the player jumps again, or comes down.
            if air_jumps > 0 {
                slide_up(depth + physics.height, air_jumps - 1);
            }
            let motion = Motion::SlidingDown {
                slide: 2 * slide,
                depth,
            };
            self.slide(self.state(band, front.span, motion), free, front.after);
        }
    }

    /// Sweeps downwards, until all that was falling has landed or died.
    fn fall(&mut self) {
        let (terrain, mut fronts) = (self.terrain, std::mem::take(&mut self.in_band[0]));
        self.falling
            .sort_unstable_by_key(|front| Reverse(front.band));
        while let Some(&Front { band, .. }) = self.falling.last() {
            let others = self.falling.partition_point(|front| front.band > band);
            fronts.clear();
            fronts.extend_from_slice(&self.falling[others..]);
            self.falling.truncate(others);
            fronts.sort_unstable_by_key(|front| (front.depth, front.span.first - front.span.last));
            self.seen.clear();
            for &front in &fronts {
                if !self.seen.insert(front.span) {
                    continue;
                }
                if self.air_jumps > 0 {
                    let depth = terrain.physics.height;
                    self.jumping.push(Front { depth, ..front });
                }
                let holes = &terrain.band(band).holes;
                for &(hole, free) in overlapping(holes, |hole| hole.0, front.span) {
                    self.fall_through(front, hole.within(front.span), free);
                }
            }
            self.covered
                .extend(self.seen.all().iter().map(|&span| (band, span)));
            self.pace.spend(fronts.len());
        }
        self.in_band[0] = fronts;
    }

    /// Takes the part `span` of `front` through the band below, where it is in the span `free`.
    #[inline(always)]
    fn fall_through(&mut self, front: Front, span: Span, free: Span) {
        let (physics, band) = (&self.terrain.physics, front.band + 1);
        let depth = (front.depth + physics.thickness(band)).min(physics.deepest);
        let slide = physics.slide(band, depth);
        let state = self.state(band, span, Motion::SlidingDown { slide, depth });
        let is_relayed = depth == physics.deepest && band.is_multiple_of(BANDS_PER_RELAY);
        if !is_relayed || self.stops.overlapping(band, span).next().is_some() {
            return self.slide(state, free, front.after);
        }
        let mut first = span.first;
        while first <= span.last {
            let span = span.within(stretch_of(first));
            self.add_exit(State { span, ..state }, state, front.after);
            first = span.last + 1;
        }
    }

    fn drop_dominated_exits(&mut self) {
        // A player comes before all whom they dominate.
        self.exits.sort_unstable_by_key(|&(state, _)| {
            let lack = match state.motion {
                Motion::Resting => (0, 0),
                Motion::Rising(depth) => (0, !depth),
                Motion::SlidingUp { slide, depth } => (!slide, !depth),
                Motion::SlidingDown { slide, depth } => (!slide, depth),
            };
            (
                state.band,
                !state.air_jumps,
                lack,
                state.span.first - state.span.last,
                state,
            )
        });
        let mut kept = 0;
        for at in 0..self.exits.len() {
            let state = self.exits[at].0;
            let earlier = self.exits[..kept].iter().rev();
            let mut in_band = earlier.take_while(|other| other.0.band == state.band);
            if !in_band.any(|other| other.0.dominates(&state)) {
                self.exits.swap(kept, at);
                kept += 1;
            }
            self.pace.spend(1);
        }
        self.exits.truncate(kept);
    }

    /// A leg at whose end the player is at the bottom line of `band`, on `x`, which is covered.
    pub fn leg_to(&self, Pose { band, x }: Pose) -> Leg {
        let ends_there = |leg: &&Leg| {
            let is_down = !self.can_land || matches!(leg.state.motion, Motion::SlidingDown { .. });
            is_down && leg.state.band == band && leg.to.contains(Span::at(x))
        };
        *self
            .legs
            .iter()
            .find(ends_there)
            .expect("a leg leads to each place that is covered")
    }

    /// Appends the way to `x` at the end of `leg`, backwards. Gives the state in which it begins.
    pub fn trace(&self, mut leg: Leg, mut x: i64, poses: &mut List<Pose>) -> State {
        loop {
            let (band, from) = (leg.state.band, leg.state.span.nearest(x));
            poses.extend([x, from].map(|x| Pose { band, x }));
            match leg.after {
                Some(before) => (leg, x) = (self.legs[before as usize], from),
                None => return leg.state,
            }
        }
    }
}
