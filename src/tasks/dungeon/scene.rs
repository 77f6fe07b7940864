//! A dungeon: rooms and corridors, with boulders, chests and the player in them.

use std::ops::Range;

use serde::Serialize;

use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

pub(super) struct Dungeon {
    pub layout: Layout,
    pub player: Cell,
    /// In row-major order, as are the chests.
    pub boulders: Vec<Cell>,
    pub chests: Vec<Cell>,
}

impl Dungeon {
    /// The floor without the cells under boulders.
    pub fn open(&self) -> Grid {
        let mut open = self.layout.floor.clone();
        for &boulder in &self.boulders {
            open.set(boulder, false);
        }
        open
    }

    /// Which of the chests the engine reaches from the player.
    pub fn reached_chests(&self) -> Vec<usize> {
        let region = self.open().region(self.player, Connectivity::Four);
        (0..self.chests.len())
            .filter(|&at| region.is_open(self.chests[at]))
            .collect()
    }
}

/// The rooms and corridors, before anything is put in them.
pub(super) struct Layout {
    /// The name of the map's shape.
    pub profile: &'static str,
    pub orientation: Orientation,
    pub rooms: Vec<Room>,
    pub corridors: Vec<Corridor>,
    pub floor: Grid,
}

impl Layout {
    pub fn new(
        profile: &'static str,
        [rows, cols]: [usize; 2],
        orientation: Orientation,
        rooms: Vec<Room>,
        corridors: Vec<Corridor>,
    ) -> Self {
        let mut floor = Grid::from_fn(rows, cols, |_| false);
        let dug = corridors.iter().flat_map(|corridor| &corridor.cells);
        for cell in rooms.iter().flat_map(Room::cells).chain(dug.copied()) {
            floor.set(cell, true);
        }
        Self {
            profile,
            orientation,
            rooms,
            corridors,
            floor,
        }
    }
}

/// The way that most corridors run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Orientation {
    LeftRight,
    TopBottom,
}

impl Orientation {
    pub const BOTH: [Self; 2] = [Self::LeftRight, Self::TopBottom];
}

/// A chamber, or a junction of one cell.
#[derive(Clone)]
pub(super) struct Room {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Room {
    pub fn is_chamber(&self) -> bool {
        self.rows.len() > 1
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows
            .clone()
            .flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// How many cells lie between this room and one that is straight to its right or below it.
    pub fn gap_to(&self, next: &Self) -> usize {
        let gap = |a: &Range<usize>, b: &Range<usize>| b.start.saturating_sub(a.end);
        gap(&self.rows, &next.rows) + gap(&self.cols, &next.cols)
    }

    pub fn any_cell(&self, random: &mut Random) -> Cell {
        let [row, col] = [&self.rows, &self.cols].map(|span| span.start + random.below(span.len()));
        Cell::new(row, col)
    }
}

pub(super) struct Corridor {
    pub from: usize,
    /// `None` for a dead end.
    pub to: Option<usize>,
    /// In order from the room `from`.
    pub cells: Vec<Cell>,
}

/// A straight way from `first` to `second`, which is to its right or below it.
pub(super) fn cells_between(first: &Room, second: &Room, random: &mut Random) -> Vec<Cell> {
    let mut shared = |a: &Range<usize>, b: &Range<usize>| {
        random.between(a.start.max(b.start), a.end.min(b.end) - 1)
    };
    if first.cols.end < second.cols.start {
        let row = shared(&first.rows, &second.rows);
        (first.cols.end..second.cols.start)
            .map(|col| Cell::new(row, col))
            .collect()
    } else {
        let col = shared(&first.cols, &second.cols);
        (first.rows.end..second.rows.start)
            .map(|row| Cell::new(row, col))
            .collect()
    }
}
