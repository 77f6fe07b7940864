//! Turning plots into rooms, and pairs of plots into corridors.
//!
//! Plots have two cells of rock between them. All rooms of a lattice row share a row of cells, and
//! likewise for columns, so a corridor is straight and touches only the two rooms at its ends.

use std::ops::Range;

use super::lattice::Pair;
use super::levels::Shape;
use super::scene::{Corridor, Room, cells_between};
use super::sides::Sides;
use crate::engine::Cell;
use crate::tasks::random::Random;

const ROCK_BETWEEN_PLOTS: usize = 2;
const NARROWEST_PLOT: usize = 2;
/// A chest, and on either hand a cell that is floor or rock as the answer picks.
const SHORTEST_ALCOVE: usize = 3;
/// The share of boulders that lie between the two sides. The others lie between any two plots.
const BARRIER_PERCENT: usize = 60;

/// One row or column of plots, and the line of cells that all its rooms include.
struct Band {
    span: Range<usize>,
    spine: usize,
}

impl Band {
    /// Cuts `cells`, less a wall at each end, into `count` bands of uneven width.
    fn cut(cells: usize, count: usize, random: &mut Random) -> Vec<Self> {
        let usable = cells - 2 - ROCK_BETWEEN_PLOTS * (count - 1);
        let mut widths: Vec<usize> = (0..count).map(|band| (usable + band) / count).collect();
        if widths[count - 1] > NARROWEST_PLOT && count > 3 {
            widths[count - 1] -= 1;
            widths[0] += 1;
        }
        random.shuffle(&mut widths);
        let mut start = 1;
        let band = |width| {
            let (span, spine) = (start..start + width, start + random.below(width));
            start = span.end + ROCK_BETWEEN_PLOTS;
            Self { span, spine }
        };
        widths.into_iter().map(band).collect()
    }

    /// The whole band, or a cell less at an end that is not the spine.
    fn chamber_span(&self, random: &mut Random) -> Range<usize> {
        let Range { start, end } = self.span;
        match random.below(if end - start > 3 { 4 } else { 10 }) {
            _ if end - start == NARROWEST_PLOT => start..end,
            0 if self.spine > start => start + 1..end,
            1 if self.spine < end - 1 => start..end - 1,
            _ => start..end,
        }
    }
}

/// A room for each plot, and for each of the `chests` two rooms with space for an alcove between
/// them. About `junctions` percent of the rooms are bare junctions, as are any that make that space.
pub(super) fn rooms(
    shape: &Shape,
    sides: &Sides,
    chests: usize,
    junctions: usize,
    random: &mut Random,
) -> Option<(Vec<Room>, Vec<Pair>)> {
    let [rows, cols] = [0, 1].map(|axis| Band::cut(shape.cells[axis], shape.plots[axis], random));
    let bands = |plot: usize| [&rows[plot / cols.len()], &cols[plot % cols.len()]];
    let junction = |plot: usize| {
        let [rows, cols] = bands(plot).map(|band| band.spine..band.spine + 1);
        Room { rows, cols }
    };
    let room = |plot: usize| {
        let is_home = sides.passages.iter().any(|passage| passage.home == plot);
        if random.percent(junctions) && !is_home {
            return junction(plot);
        }
        let [rows, cols] = bands(plot).map(|band| band.chamber_span(random));
        Room { rows, cols }
    };
    let mut rooms: Vec<Room> = (0..sides.lattice.count).map(room).collect();

    let mut sites = sides.chest_sites.clone();
    sites.retain(|&[a, b]| junction(a).gap_to(&junction(b)) >= SHORTEST_ALCOVE);
    let mut alcoves: Vec<Pair> = Vec::with_capacity(chests);
    for _ in 0..chests {
        // Far from the others, whose alcoves then say little of the way that this one opens.
        let nearest = |site: Pair| {
            let steps = |&other: &Pair| sides.lattice.distance(site, other);
            alcoves.iter().map(steps).min()
        };
        let at = (0..sites.len()).max_by_key(|&at| nearest(sites[at]))?;
        let site @ [a, b] = sites.swap_remove(at);
        for plot in site {
            if rooms[a].gap_to(&rooms[b]) < SHORTEST_ALCOVE {
                rooms[plot] = junction(plot);
            }
        }
        alcoves.push(site);
    }
    Some((rooms, alcoves))
}

/// A chest's cell between two rooms, and the dead end that leads to it from the room `from`.
pub(super) fn alcove(
    [first, second]: Pair,
    from: usize,
    rooms: &[Room],
    random: &mut Random,
) -> (Cell, Corridor) {
    let mut cells = cells_between(&rooms[first], &rooms[second], random);
    let chest = *random.pick(&cells[1..cells.len() - 1]);
    if from == second {
        cells.reverse();
    }
    while cells.pop_if(|last| *last != chest).is_some() {}
    let to = None;
    (chest, Corridor { from, to, cells })
}

/// The open corridors, and besides them blocked ones, loops and dead ends. None of those is at a
/// fork, so they say nothing of the way that it leads.
pub(super) fn corridors(
    sides: &Sides,
    doors: [Pair; 2],
    alcoves: &[Pair],
    rooms: &[Room],
    boulders: usize,
    random: &mut Random,
) -> Option<(Vec<Corridor>, Vec<Cell>)> {
    let is_spare = |pair: &Pair| {
        let at_fork = sides.passages.iter().any(|it| pair.contains(&it.fork));
        !at_fork && !sides.joined.contains(pair) && !alcoves.contains(pair)
    };
    let mut spare: Vec<Pair> = sides.lattice.pairs().filter(is_spare).collect();
    random.shuffle(&mut spare);
    let mut take = |wanted: &dyn Fn(Pair) -> bool| {
        let at = spare.iter().position(|&pair| wanted(pair))?;
        Some(spare.swap_remove(at))
    };
    let barriers = (boulders * BARRIER_PERCENT).div_ceil(100);
    let blocked: Vec<Pair> = (0..boulders)
        .map(|at| take(&|pair| at >= barriers || sides.shares(pair) == [1, 1]))
        .collect::<Option<_>>()?;
    let is_loop = |pair| sides.shares(pair).contains(&2);
    let loops: Vec<Pair> = (0..random.below(3)).map_while(|_| take(&is_loop)).collect();

    let dig = |[from, to]: Pair, random: &mut Random| Corridor {
        from,
        to: Some(to),
        cells: cells_between(&rooms[from], &rooms[to], random),
    };
    let mut dug: Vec<(Pair, bool)> = blocked.into_iter().map(|pair| (pair, true)).collect();
    let open = sides.joined.iter().chain(&doors).chain(&loops);
    dug.extend(open.map(|&pair| (pair, false)));
    // In this order, a trace's ids do not give away how the dungeon was built.
    dug.sort_unstable();
    let mut corridors: Vec<Corridor> = dug.iter().map(|&(pair, _)| dig(pair, random)).collect();
    let mut boulders: Vec<Cell> = (0..dug.len())
        .filter(|&corridor| dug[corridor].1)
        .map(|corridor| *random.pick(&corridors[corridor].cells))
        .collect();
    boulders.sort_unstable();

    let dead_ends = random.between(1, 1 + rooms.len() / 12);
    let cut_short = |pair: Pair| {
        let Corridor {
            mut from,
            mut cells,
            ..
        } = dig(pair, random);
        (cells.len() >= 3).then_some(())?;
        if random.percent(50) {
            cells.reverse();
            from = pair[1];
        }
        cells.truncate(random.between(2, cells.len() - 1));
        Some(Corridor {
            from,
            to: None,
            cells,
        })
    };
    corridors.extend(spare.into_iter().filter_map(cut_short).take(dead_ends));
    Some((corridors, boulders))
}
