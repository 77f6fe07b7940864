//! A grid's cells gathered into rooms: sets of cells that all reach each other.
//!
//! The kernels label the regular cells. Each other cell is a part by itself, and only the small
//! graph of all these parts is searched.

use super::depth_first::strong_components;
use super::{Adjacency, CellGraph, Node};
use crate::engine::interrupt::Pace;
use crate::engine::kernels::Atlas;
use crate::engine::{Cell, Grid, List};

/// The cells of a set, numbered in row-major order.
#[derive(Clone, Debug)]
pub struct Ranked {
    pub cells: Grid,
    /// How many lie before each word.
    before: List<u32>,
    pub len: usize,
}

impl Ranked {
    pub fn new(cells: Grid) -> Self {
        let mut len = 0;
        let count = |word: &u64| {
            len += word.count_ones();
            len - word.count_ones()
        };
        let before = cells.words.iter().map(count).collect();
        Self {
            cells,
            before,
            len: len as usize,
        }
    }

    /// The number of `cell`, if it is in the set.
    #[inline(always)]
    pub fn rank(&self, cell: Cell) -> Option<usize> {
        let at = self.cells.word_of(cell);
        let up_to = self.cells.words[at] << (63 - cell.col % 64);
        (up_to >> 63 == 1).then(|| (self.before[at] + up_to.count_ones() - 1) as usize)
    }
}

/// Every open cell's room.
#[derive(Clone, Debug)]
pub struct Rooms {
    regular: Atlas,
    singles: Ranked,
    /// The steps between parts. The singles are numbered first.
    steps: List<[Node; 2]>,
    room_of_part: List<Node>,
    len: usize,
}

impl Rooms {
    /// Each cell of `apart` is a room by itself, and no way through it joins two others.
    pub fn new(ways: CellGraph<'_>, apart: Option<&Grid>) -> Self {
        let (mut regular, mut singles) = (ways.open.clone(), ways.open.clone());
        [ways.moves.irregular(), apart]
            .into_iter()
            .flatten()
            .for_each(|cells| regular.subtract(cells));
        for side in apart
            .into_iter()
            .flat_map(Grid::cells)
            .filter(|&cell| ways.sides.is_open(cell))
        {
            ways.moves.passing(side, |near| regular.set(near, false));
        }
        singles.subtract(&regular);
        let mut rooms = Self {
            regular: Atlas::new(regular, ways.moves.reach()),
            singles: Ranked::new(singles),
            steps: List::new(),
            room_of_part: List::new(),
            len: 0,
        };
        let parts = rooms.singles.len + rooms.regular.sizes().len();
        let (mut steps, mut is_apart, mut pace) =
            (List::new(), List::filled(false, parts), Pace::default());
        for (cell, part) in rooms.singles.cells.cells().zip(0..) {
            is_apart[part as usize] = apart.is_some_and(|apart| apart.is_open(cell));
            ways.after(cell, |to| steps.push([part, rooms.part(to)]));
            ways.before(cell, |from| {
                if !rooms.singles.cells.is_open(from) {
                    steps.push([rooms.part(from), part]);
                }
            });
            pace.spend(1);
        }
        let joining = steps
            .iter()
            .copied()
            .filter(|step| !step.iter().any(|&part| is_apart[part as usize]));
        (rooms.room_of_part, rooms.len) = strong_components(&Adjacency::new(parts, joining));
        Self { steps, ..rooms }
    }

    #[inline(always)]
    fn part(&self, cell: Cell) -> Node {
        match self.singles.rank(cell) {
            Some(rank) => rank as Node,
            None => self.singles.len as Node + self.regular.number(cell) - 1,
        }
    }

    /// The room of the open cell `cell`.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> Node {
        self.room_of_part[self.part(cell) as usize]
    }

    /// Each room's cells.
    pub fn sizes(&self) -> List<u32> {
        let mut sizes = List::zeros(self.len);
        let of_parts = std::iter::repeat_n(1, self.singles.len).chain(self.regular.sizes());
        for (&room, size) in self.room_of_part.iter().zip(of_parts) {
            sizes[room as usize] += size;
        }
        sizes
    }

    /// Some of the open cells, among them the first of every room in row-major order.
    pub fn landmarks(&self) -> Grid {
        let mut cells = self.regular.run_starts();
        cells.add(&self.singles.cells);
        cells
    }

    /// The steps between rooms.
    pub fn graph(&self) -> Adjacency {
        let steps = self
            .steps
            .iter()
            .map(|step| step.map(|part| self.room_of_part[part as usize]));
        Adjacency::new(self.len, steps)
    }
}
