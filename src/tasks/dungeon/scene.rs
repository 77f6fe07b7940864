//! A dungeon: rooms and corridors, with boulders, chests and the player in them.

use std::ops::Range;

use serde::Serialize;

use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

pub(super) struct Dungeon {
    pub layout: Layout,
    pub player: Cell,
    /// In row-major order, as are the chests.
    pub boulders: Vec<Boulder>,
    pub chests: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(super) struct Boulder {
    pub corridor: usize,
    pub cell: Cell,
}

impl Dungeon {
    /// The floor without the cells under boulders.
    pub fn open(&self) -> Grid {
        let mut open = self.layout.floor.clone();
        for boulder in &self.boulders {
            open.set(boulder.cell, false);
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

    /// Whether `count` chests are reached, and the same ones if chests are solid.
    pub fn plainly_reaches(&self, count: usize) -> bool {
        let mut open = self.open();
        self.chests.iter().for_each(|&chest| open.set(chest, false));
        let region = open.region(self.player, Connectivity::Four);
        let touched = |&at: &usize| sides(self.chests[at]).iter().any(|&it| region.is_open(it));
        let reached = self.reached_chests();
        reached.len() == count && (0..self.chests.len()).filter(touched).eq(reached)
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

    /// The cells of a room that are not in front of a corridor.
    pub fn spots(&self, room: usize) -> impl Iterator<Item = Cell> + '_ {
        let room = &self.rooms[room];
        let leads_out = |side: &Cell| {
            let inside = room.rows.contains(&side.row) && room.cols.contains(&side.col);
            !inside && self.floor.is_open(*side)
        };
        room.cells()
            .filter(move |&cell| !sides(cell).iter().any(leads_out))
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

    pub fn any_cell(&self, random: &mut Random) -> Cell {
        let [row, col] = [&self.rows, &self.cols].map(|span| span.start + random.below(span.len()));
        Cell::new(row, col)
    }

    pub fn centre(&self) -> Cell {
        Cell::new(
            (self.rows.start + self.rows.end) / 2,
            (self.cols.start + self.cols.end) / 2,
        )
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

/// The four neighbours of a floor cell, which is never on the map's edge.
fn sides(Cell { row, col }: Cell) -> [Cell; 4] {
    [
        (row - 1, col),
        (row, col - 1),
        (row, col + 1),
        (row + 1, col),
    ]
    .map(|(r, c)| Cell::new(r, c))
}

/// How far apart two cells are with nothing in the way.
pub(super) fn steps(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}

/// How far apart two cells are, a diagonal step counting as one.
pub(super) fn gap(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
