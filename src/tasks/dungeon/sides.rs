//! Sharing the plots between two passages and two sides. Nothing here knows of cells.

use super::lattice::{Lattice, Pair, Plots, any_of, members, set_of};
use super::levels::DungeonSpec;
use super::scene::Orientation;
use crate::tasks::random::Random;

/// How many times, for each plot, one is offered to the other side.
const OFFERS: usize = 24;

/// A chain of plots from a home to a fork, which has both sides for neighbours.
pub(super) struct Passage {
    pub home: usize,
    pub fork: usize,
    /// A neighbour of the fork on each side.
    pub exits: Pair,
}

pub(super) struct Sides {
    pub lattice: Lattice,
    pub plots: [Plots; 2],
    pub passages: [Passage; 2],
    /// The corridors that hold each passage and each side together.
    pub joined: Vec<Pair>,
    /// The neighbours of different sides that a chest may lie between, in any order.
    pub chest_sites: Vec<Pair>,
}

impl Sides {
    /// One try.
    pub fn new(
        lattice: Lattice,
        spec: &DungeonSpec,
        orientation: Orientation,
        random: &mut Random,
    ) -> Option<Self> {
        let (mut free, length) = (lattice.all(), spec.passage);
        let mut wander = || wander(lattice, &mut free, length, random);
        let walks = [wander()?, wander()?];
        let forks = walks.each_ref().map(|walk| walk[length - 1]);
        let ways_out = forks.map(|fork| lattice.beside(1 << fork) & free);
        let has_choice = ways_out.iter().all(|ways| ways.count_ones() >= 2);
        (has_choice && lattice.is_connected(free)).then_some(())?;

        let ends = set_of([walks[0][0], walks[1][0], forks[0], forks[1]]);
        let for_chests = free
            & !if spec.secluded {
                lattice.beside(ends)
            } else {
                0
            };
        let plots = interleave(lattice, free, for_chests, ways_out, orientation, random)?;
        let mut passage = |at: usize| {
            let mut exit = |side: usize| any_of(ways_out[at] & plots[side], random);
            Some(Passage {
                home: walks[at][0],
                fork: forks[at],
                exits: [exit(0)?, exit(1)?],
            })
        };
        let passages = [passage(0)?, passage(1)?];
        let is_site = |&pair: &Pair| {
            plots
                .iter()
                .all(|side| side & for_chests & set_of(pair) != 0)
        };
        let mut chest_sites: Vec<Pair> = lattice.pairs().filter(is_site).collect();
        random.shuffle(&mut chest_sites);

        let mut joined = spanning_trees(lattice, plots, orientation, random);
        let steps = walks.iter().flat_map(|walk| walk.windows(2));
        joined.extend(steps.map(|step| ordered([step[0], step[1]])));
        Some(Self {
            lattice,
            plots,
            passages,
            joined,
            chest_sites,
        })
    }

    /// How many of the two plots each side has.
    pub fn shares(&self, pair: Pair) -> [u32; 2] {
        self.plots.map(|side| (side & set_of(pair)).count_ones())
    }
}

pub(super) fn ordered([a, b]: Pair) -> Pair {
    [a.min(b), a.max(b)]
}

/// Takes a random walk of `length` plots out of `free`.
fn wander(
    lattice: Lattice,
    free: &mut Plots,
    length: usize,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let mut within = *free;
    let step = |_| {
        let plot = any_of(within & *free, random)?;
        *free &= !(1 << plot);
        within = lattice.beside(1 << plot);
        Some(plot)
    };
    (0..length).map(step).collect()
}

/// Splits `free` into two connected sides of about one size, with a long border between them,
/// above all along `orientation` and among the plots `for_chests`.
///
/// One side begins as a single plot. Plots then change sides one at a time: always when that makes
/// the split no worse, and now and then when it does, so that it does not stick.
fn interleave(
    lattice: Lattice,
    free: Plots,
    for_chests: Plots,
    ways_out: [Plots; 2],
    orientation: Orientation,
    random: &mut Random,
) -> Option<[Plots; 2]> {
    let unevenness = |[a, b]: [Plots; 2]| a.count_ones().abs_diff(b.count_ones());
    let merit = |sides: [Plots; 2]| {
        let is_fork = |ways: &&Plots| sides.iter().all(|side| side & **ways != 0);
        let forks = ways_out.iter().filter(is_fork).count() as u32;
        let [level, upright] = lattice.border(sides);
        let along = if orientation == Orientation::LeftRight {
            level
        } else {
            upright
        };
        let near_chests: u32 = lattice.border(sides.map(|it| it & for_chests)).iter().sum();
        let borders = along + (level + upright) / 2 + near_chests;
        (borders + 4 * forks + Plots::BITS - unevenness(sides).max(2)) as usize
    };
    let first = 1 << any_of(ways_out[0], random)?;
    let mut sides = [first, free & !first];
    lattice.is_connected(sides[1]).then_some(())?;
    let mut best = merit(sides);
    for _ in 0..OFFERS * lattice.count {
        let plot = 1 << random.below(lattice.count) & free;
        let offer = sides.map(|side| side ^ plot);
        let (giver, taker) = if sides[0] & plot != 0 { (0, 1) } else { (1, 0) };
        if lattice.beside(plot) & sides[taker] == 0 {
            continue;
        }
        // A loss of n is borne one time in 2^n.
        let (offered, slack) = (merit(offer), random.next().trailing_zeros() as usize);
        if offered + slack >= best && lattice.is_connected(offer[giver]) {
            (sides, best) = (offer, offered);
        }
    }
    (unevenness(sides) <= 2).then_some(sides)
}

/// Corridors that join each side's plots without a loop, more of them along `orientation`.
fn spanning_trees(
    lattice: Lattice,
    sides: [Plots; 2],
    orientation: Orientation,
    random: &mut Random,
) -> Vec<Pair> {
    let mut turn = |[a, b]: Pair| {
        let is_usual = (b - a == 1) == (orientation == Orientation::LeftRight);
        (random.below(100) + if is_usual { 0 } else { 60 }, [a, b])
    };
    let is_inside = |&pair: &Pair| sides.iter().any(|side| set_of(pair) & !side == 0);
    let mut pairs: Vec<_> = lattice.pairs().filter(is_inside).map(&mut turn).collect();
    pairs.sort_unstable();
    let mut groups: Vec<Plots> = (0..lattice.count).map(|plot| 1 << plot).collect();
    let joins = |&[a, b]: &Pair| {
        let (is_new, group) = (groups[a] != groups[b], groups[a] | groups[b]);
        members(group).for_each(|plot| groups[plot] = group);
        is_new
    };
    pairs
        .into_iter()
        .map(|(_, pair)| pair)
        .filter(joins)
        .collect()
}
