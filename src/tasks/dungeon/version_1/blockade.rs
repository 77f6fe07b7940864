//! Placing the boulders and the player so that no glance tells open chambers from shut ones.

use std::ops::RangeInclusive;

use crate::engine::Cell;
use crate::tasks::dungeon::scene::{Boulder, Layout, Room, gap, steps};
use crate::tasks::random::Random;

/// Chambers needed on each side of the boulders, not counting the player's own.
const MIN_CHAMBERS_PER_SIDE: usize = 4;
const TRIES_PER_LAYOUT: usize = 100;

/// By how many tenths of a cell one side's chambers may lie further apart than the other's.
const SPREAD_TENTHS: usize = 15;

/// Something that can be seen of a chamber without tracing a path.
struct Cue {
    read: fn(chamber: Cell, player: Cell, boulders: &[Boulder]) -> usize,
    /// The mean over open chambers less that over shut ones, in tenths. A range is off centre
    /// where chance leans the other way, as it does in putting open chambers nearer the player.
    allowed: RangeInclusive<isize>,
}

const CUES: [Cue; 5] = [
    // The two sides are mingled. Otherwise chests bunched together would mean "all" or "none".
    Cue {
        read: |chamber, _, _| chamber.row,
        allowed: -70..=70,
    },
    Cue {
        read: |chamber, _, _| chamber.col,
        allowed: -70..=70,
    },
    Cue {
        read: |chamber, player, _| steps(chamber, player),
        allowed: -20..=25,
    },
    Cue {
        read: boulders_between,
        allowed: -4..=5,
    },
    Cue {
        read: nearest_boulder,
        allowed: -9..=7,
    },
];

pub(super) struct Blockade {
    pub player: Cell,
    /// In row-major order.
    pub boulders: Vec<Boulder>,
    /// The chambers that the player can walk to, besides their own.
    pub open: Vec<usize>,
    pub shut: Vec<usize>,
}

impl Blockade {
    /// Blocks `count` random corridors until both sides are large enough and look alike.
    pub fn find(layout: &Layout, count: usize, random: &mut Random) -> Option<Self> {
        let rooms = &layout.rooms;
        let chambers = (0..rooms.len()).filter(|&room| rooms[room].is_chamber());
        let chambers = Rooms(chambers.fold(0, |set, room| set | 1 << room));
        let centres: Vec<Cell> = rooms.iter().map(Room::centre).collect();
        let mut corridors: Vec<usize> = (0..layout.corridors.len()).collect();
        for _ in 0..TRIES_PER_LAYOUT {
            let (blocked, clear) = random.split(&mut corridors, count);
            let Some(inside) = large_enough_side(layout, clear, chambers) else {
                continue;
            };
            let shut = Rooms(chambers.0 & !inside.0);
            let boulder = |&corridor: &usize| Boulder {
                corridor,
                cell: *random.pick(&layout.corridors[corridor].cells),
            };
            let mut boulders: Vec<Boulder> = blocked.iter().map(boulder).collect();
            let shut_spread = spread(steps_among(&centres, shut), shut);
            let inside_steps = steps_among(&centres, inside);
            let mut homes: Vec<usize> = inside.iter().collect();
            random.shuffle(&mut homes);
            for home in homes {
                let open = Rooms(inside.0 & !(1 << home));
                let open_steps = inside_steps - steps_to_all(&centres, home, inside);
                if spread(open_steps, open).abs_diff(shut_spread) > SPREAD_TENTHS {
                    continue;
                }
                let player = rooms[home].any_cell(random);
                let looks_alike = |cue: &Cue| {
                    let read = |room: usize| 10 * (cue.read)(centres[room], player, &boulders);
                    let mean = |side: Rooms| side.iter().map(read).sum::<usize>() / side.len();
                    cue.allowed
                        .contains(&(mean(open) as isize - mean(shut) as isize))
                };
                if CUES.iter().all(looks_alike) {
                    boulders.sort_unstable_by_key(|boulder| boulder.cell);
                    let [open, shut] = [open, shut].map(|side| side.iter().collect());
                    return Some(Self {
                        player,
                        boulders,
                        open,
                        shut,
                    });
                }
            }
        }
        None
    }
}

/// A group of chambers joined by the `clear` corridors that leaves enough inside it and outside.
fn large_enough_side(layout: &Layout, clear: &[usize], chambers: Rooms) -> Option<Rooms> {
    let mut neighbours = [0u32; 32];
    for corridor in clear.iter().map(|&corridor| &layout.corridors[corridor]) {
        let to = corridor.to.unwrap_or(corridor.from);
        neighbours[corridor.from] |= 1 << to;
        neighbours[to] |= 1 << corridor.from;
    }
    let mut unseen = chambers;
    while unseen.len() > MIN_CHAMBERS_PER_SIDE {
        let (mut joined, mut newest) = (0, 1 << unseen.0.trailing_zeros());
        while newest != 0 {
            joined |= newest;
            newest = Rooms(newest)
                .iter()
                .fold(0, |set, room| set | neighbours[room])
                & !joined;
        }
        let inside = Rooms(joined & chambers.0);
        if inside.len() > MIN_CHAMBERS_PER_SIDE {
            return (chambers.len() - inside.len() >= MIN_CHAMBERS_PER_SIDE).then_some(inside);
        }
        unseen.0 &= !joined;
    }
    None
}

/// The boulders in or beside the rectangle that the chamber and the player span.
pub(super) fn boulders_between(chamber: Cell, player: Cell, boulders: &[Boulder]) -> usize {
    let spans = |a: usize, b: usize, at: usize| (a.min(b) <= at + 1) & (at <= a.max(b) + 1);
    let is_between = |Boulder { cell, .. }: &&Boulder| {
        spans(chamber.row, player.row, cell.row) & spans(chamber.col, player.col, cell.col)
    };
    boulders.iter().filter(is_between).count()
}

pub(super) fn nearest_boulder(chamber: Cell, _player: Cell, boulders: &[Boulder]) -> usize {
    boulders
        .iter()
        .map(|boulder| gap(boulder.cell, chamber))
        .min()
        .unwrap_or(0)
}

fn steps_to_all(centres: &[Cell], from: usize, rooms: Rooms) -> usize {
    rooms
        .iter()
        .map(|to| steps(centres[from], centres[to]))
        .sum()
}

/// The distances between every two of the rooms, added up.
fn steps_among(centres: &[Cell], rooms: Rooms) -> usize {
    let to_earlier = |room: usize| steps_to_all(centres, room, Rooms(rooms.0 & ((1 << room) - 1)));
    rooms.iter().map(to_earlier).sum()
}

/// The mean distance between two of the rooms, in tenths of a cell.
fn spread(steps_among: usize, rooms: Rooms) -> usize {
    steps_among * 20 / (rooms.len() * (rooms.len() - 1))
}

/// A set of rooms, one bit each.
#[derive(Clone, Copy)]
struct Rooms(u32);

impl Rooms {
    fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let room = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(room)
        })
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}
