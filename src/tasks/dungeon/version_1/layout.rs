//! Chambers and corridors, before anything is put in them.
//!
//! The map is cut into a lattice of plots with two cells of rock between them. Each plot holds a
//! chamber or a bare junction, and corridors join neighbouring plots. All rooms of a lattice row
//! share a row of cells, and likewise for columns, so a corridor is straight and touches only the
//! two rooms at its ends.

use std::ops::Range;

use crate::tasks::dungeon::scene::{Corridor, Layout, Orientation, Room, cells_between};
use crate::tasks::random::Random;

/// The shape of the map. Pairs are rows, then columns.
pub(super) struct Profile {
    name: &'static str,
    cells: [usize; 2],
    plots: [usize; 2],
}

pub(super) const PROFILES: [Profile; 4] = [
    Profile {
        name: "landscape",
        cells: [19, 25],
        plots: [3, 4],
    },
    Profile {
        name: "portrait",
        cells: [25, 19],
        plots: [4, 3],
    },
    Profile {
        name: "square",
        cells: [23, 23],
        plots: [4, 4],
    },
    Profile {
        name: "wide",
        cells: [18, 29],
        plots: [3, 5],
    },
];

const ROCK_BETWEEN_PLOTS: usize = 2;
const MIN_CHAMBER_SIDE: usize = 3;

/// A connected map with at least two loops.
pub(super) fn dig(profile: &Profile, orientation: Orientation, random: &mut Random) -> Layout {
    let rooms = place_rooms(profile, random);
    let corridors = dig_corridors(&rooms, profile.plots[1], orientation, random);
    Layout::new(profile.name, profile.cells, orientation, rooms, corridors)
}

/// One row or column of plots, and the line of cells that all its rooms include.
struct Band {
    span: Range<usize>,
    spine: usize,
}

impl Band {
    /// Cuts `cells`, less a wall at each end, into `count` bands.
    fn cut(cells: usize, count: usize, random: &mut Random) -> Vec<Self> {
        let usable = cells - 2 - ROCK_BETWEEN_PLOTS * (count - 1);
        let mut widths: Vec<usize> = (0..count).map(|band| (usable + band) / count).collect();
        random.shuffle(&mut widths);
        let mut start = 1;
        let band = |width| {
            let span = start..start + width;
            start = span.end + ROCK_BETWEEN_PLOTS;
            Self {
                spine: random.between(span.start + 1, span.end - 2),
                span,
            }
        };
        widths.into_iter().map(band).collect()
    }

    fn chamber_span(&self, random: &mut Random) -> Range<usize> {
        let length = random.between(MIN_CHAMBER_SIDE, self.span.len());
        let earliest = self.span.start.max((self.spine + 1).saturating_sub(length));
        let start = random.between(earliest, self.spine.min(self.span.end - length));
        start..start + length
    }
}

fn place_rooms(profile: &Profile, random: &mut Random) -> Vec<Room> {
    let [rows, cols] =
        [0, 1].map(|axis| Band::cut(profile.cells[axis], profile.plots[axis], random));
    let plots = rows.len() * cols.len();
    let chambers = random.between(plots / 4 + 7, plots / 4 + 8);
    let mut is_chamber: Vec<bool> = (0..plots).map(|plot| plot < chambers).collect();
    random.shuffle(&mut is_chamber);
    let room = |(plot, is_chamber): (usize, bool)| {
        let [rows, cols] = [&rows[plot / cols.len()], &cols[plot % cols.len()]].map(|band| {
            if is_chamber {
                band.chamber_span(random)
            } else {
                band.spine..band.spine + 1
            }
        });
        Room { rows, cols }
    };
    is_chamber.into_iter().enumerate().map(room).collect()
}

/// A random spanning tree, a few more corridors that close loops, and a few dead ends.
fn dig_corridors(
    rooms: &[Room],
    across: usize,
    orientation: Orientation,
    random: &mut Random,
) -> Vec<Corridor> {
    let mut pairs = Vec::with_capacity(2 * rooms.len());
    for room in 0..rooms.len() {
        let right = (room % across + 1 < across).then_some((room + 1, Orientation::LeftRight));
        let below =
            (room + across < rooms.len()).then_some((room + across, Orientation::TopBottom));
        for (other, way) in right.into_iter().chain(below) {
            let turn = random.below(100) + if way == orientation { 0 } else { 35 };
            pairs.push((turn, room, other));
        }
    }
    pairs.sort_unstable();

    let mut groups: Vec<usize> = (0..rooms.len()).collect();
    let mut loops = random.between(2, rooms.len() / 4);
    let mut dead_ends = random.between(1, 3);
    let mut corridors = Vec::with_capacity(pairs.len());
    for (_, from, to) in pairs {
        let mut cells = cells_between(&rooms[from], &rooms[to], random);
        let (kept, merged) = (groups[from], groups[to]);
        if kept != merged || loops > 0 {
            loops -= usize::from(kept == merged);
            groups
                .iter_mut()
                .filter(|group| **group == merged)
                .for_each(|group| *group = kept);
            corridors.push(Corridor {
                from,
                to: Some(to),
                cells,
            });
        } else if dead_ends > 0 && cells.len() >= 3 {
            dead_ends -= 1;
            let from = if random.percent(50) {
                from
            } else {
                cells.reverse();
                to
            };
            cells.truncate(random.between(2, cells.len() - 1));
            corridors.push(Corridor {
                from,
                to: None,
                cells,
            });
        }
    }
    corridors
}
