//! The fewest moves on a board that fits one word.
//!
//! A plain breadth-first search has a state for each arrangement of the boxes and each cell of the
//! player. Most of its moves are walks, which leave the boxes alone. So this one keeps an entry
//! for each *arrangement*, with the player's cells as a set of bits, and walks them all at once:
//!
//! ```text
//! for each layer of moves:
//!     for each arrangement, with the cells that the player first came to in this layer:
//!         walk:  shift those cells each way; keep what is floor, no box, and not yet seen
//!         push:  for each box that a shift ran into and that has room to move,
//!                look up the arrangement that results, and add the box's old cell to it
//! ```
//!
//! Only a push needs a look into the table. The layers are kept, and the path is read off backwards.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::level::Level;
use crate::engine::bits::set_bits;
use crate::engine::cpu::{tuned, unrolled};
use crate::engine::memory::require;
use crate::engine::solve::Budget;
use crate::engine::{Cell, Grid, List, Result};

/// With more ways than this to place the boxes, a search that is guided to the goals is quicker.
const MOST_ARRANGEMENTS: u64 = 1 << 18;
const WORK_PER_ARRANGEMENT: usize = 128;
const WORK_PER_FRONT: usize = 32;

/// The fewest moves of a solution, whose cells go to `path` if there is one. `None` if the level is
/// too large for this method.
pub fn shortest(
    level: &Level,
    path: Option<&mut List<Cell>>,
    budget: &mut Budget,
) -> Option<Result<Option<usize>>> {
    match (level.floor.area(), level.floor.cols()) {
        (..=64, ..64) => tuned!(|_| solve::<u64>(level, path, budget)),
        (..=128, ..=64) => tuned!(|_| solve::<u128>(level, path, budget)),
        _ => None,
    }
}

/// A set of cells, a bit for each in row-major order.
trait Cells:
    Copy
    + Eq
    + Hash
    + From<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;

    fn len(self) -> u64;

    /// The first cell alone.
    fn first(self) -> Self;

    /// The number of the first cell.
    fn index(self) -> usize;
}

macro_rules! cells {
    ($($word:ty),+) => {$(
        impl Cells for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn len(self) -> u64 {
                self.count_ones().into()
            }

            #[inline(always)]
            fn first(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )+};
}
cells!(u64, u128);

/// What never changes. The directions are up, left, right and down, so `3 - way` is the way back.
struct Board<C> {
    cols: usize,
    /// For each direction, how far a step moves a bit.
    offsets: [isize; 4],
    goals: C,
    /// For each direction, the floor cells that a step that way can end on.
    entered: [C; 4],
    /// For each direction, the cells from which a box can be pushed that way, and not be dead.
    pushable: [C; 4],
    /// The cells from which a lone box can be pushed to a goal.
    live: C,
}

#[inline(always)]
fn pack<C: Cells>(grid: &Grid) -> C {
    let rows = grid.words.iter().rev();
    rows.fold(C::NONE, |cells, &row| (cells << grid.cols()) | row.into())
}

impl<C: Cells> Board<C> {
    #[inline(always)]
    fn new(level: &Level) -> Self {
        let (floor, goals, cols) = (
            pack::<C>(&level.floor),
            pack(&level.goals),
            level.floor.cols(),
        );
        let first_col = (0..level.floor.rows()).fold(C::NONE, |col, _| (col << cols) | 1.into());
        let last_col = first_col << (cols - 1);
        let mut board = Self {
            cols,
            offsets: [-cols.cast_signed(), -1, 1, cols.cast_signed()],
            goals,
            entered: [floor, floor & !last_col, floor & !first_col, floor],
            pushable: [C::NONE; 4],
            live: goals,
        };
        // A box is live if it can be pushed to a live cell.
        loop {
            let before = board.live;
            unrolled!(for way in [0, 1, 2, 3] {
                board.pushable[way] = board.step(floor, way) & board.step(board.live, 3 - way);
                board.live = board.live | board.pushable[way];
            });
            if board.live == before {
                return board;
            }
        }
    }

    /// The floor cells that lie one step that way from `cells`.
    #[inline(always)]
    fn step(&self, cells: C, way: usize) -> C {
        self.entered[way]
            & match way {
                0 => cells >> self.cols,
                1 => cells >> 1,
                2 => cells << 1,
                _ => cells << self.cols,
            }
    }

    /// Whether a box off the goals can never move again. All boxes are taken to be frozen, and
    /// those with room along a row or a column are freed, until no more are.
    #[inline(always)]
    fn is_deadlocked(&self, boxes: C) -> bool {
        let [up, left, right, down] = self.pushable;
        let mut frozen = boxes;
        loop {
            let in_column = (up | down) & !(self.step(frozen, 0) | self.step(frozen, 3));
            let in_row = (left | right) & !(self.step(frozen, 1) | self.step(frozen, 2));
            let freed = frozen & (in_column | in_row);
            frozen = frozen ^ freed;
            if freed == C::NONE || frozen & !self.goals == C::NONE {
                return frozen & !self.goals != C::NONE;
            }
        }
    }
}

struct Arrangement<C> {
    boxes: C,
    /// The cells where the player has been, or cannot be.
    seen: C,
    /// Its latest place among the fronts.
    front: usize,
}

/// The cells that the player first comes to in some layer, under one arrangement.
#[derive(Clone, Copy)]
struct Front<C> {
    arrangement: u32,
    players: C,
}

impl<C: Cells> Front<C> {
    const EMPTY: Self = Self {
        arrangement: 0,
        players: C::NONE,
    };
}

struct Layers<C> {
    board: Board<C>,
    arrangements: List<Arrangement<C>>,
    numbers: HashTable<u32>,
    /// Every layer, one after another, and then at least one empty front.
    fronts: List<Front<C>>,
    filled: usize,
    /// Where each layer begins.
    firsts: List<usize>,
}

#[inline(always)]
fn solve<C: Cells>(
    level: &Level,
    path: Option<&mut List<Cell>>,
    budget: &mut Budget,
) -> Option<Result<Option<usize>>> {
    let (board, boxes) = (Board::<C>::new(level), pack::<C>(&level.boxes));
    if boxes & !board.live != C::NONE {
        return Some(Ok(None));
    }
    let (cells, count) = (board.live.len(), boxes.len());
    (0..count.min(cells - count)).try_fold(1, |ways, placed| {
        Some(ways * (cells - placed) / (placed + 1)).filter(|&ways| ways <= MOST_ARRANGEMENTS)
    })?;
    let start = C::from(1) << level.floor.index_of(level.start);
    let mut layers = Layers {
        board,
        arrangements: List::with_capacity(128),
        numbers: HashTable::with_capacity(112),
        fronts: List::filled(Front::EMPTY, 64),
        filled: 0,
        firsts: List::with_capacity(64),
    };
    let win = layers.search(boxes, start, budget);
    if let (Ok(Some(win)), Some(path)) = (&win, path) {
        let cols = level.floor.cols();
        let cell = |player: &C| Cell::new(player.index() / cols, player.index() % cols);
        let cells = layers.path_to(*win);
        path.extend(
            cells
                .iter()
                .rev()
                .map(|player| level.uncropped(cell(player))),
        );
    }
    Some(win.map(|win| win.map(|_| layers.firsts.len() - 1)))
}

impl<C: Cells> Layers<C> {
    /// The number of the arrangement `boxes`.
    #[inline(always)]
    fn number(&mut self, boxes: C, budget: &mut Budget) -> Result<u32> {
        let (known, hash) = (&self.arrangements, FxBuildHasher.hash_one(boxes));
        if let Some(&number) = self
            .numbers
            .find(hash, |&at| known[at as usize].boxes == boxes)
        {
            return Ok(number);
        }
        budget.spend(WORK_PER_ARRANGEMENT)?;
        let number = known.len() as u32;
        let rehash = |&at: &u32| FxBuildHasher.hash_one(known[at as usize].boxes);
        require(self.numbers.try_reserve(1, rehash));
        self.numbers.insert_unique(hash, number, rehash);
        let seen = match self.board.is_deadlocked(boxes) {
            true => !C::NONE,
            false => boxes,
        };
        self.arrangements.push(Arrangement {
            boxes,
            seen,
            front: 0,
        });
        Ok(number)
    }

    /// Puts the new ones of `players` into the layer that begins at `first`. Whether there are any
    /// cannot be predicted, so it writes to a front either way, and keeps a new one only if so.
    #[inline(always)]
    fn add(&mut self, arrangement: u32, players: C, first: usize) {
        let entry = &mut self.arrangements[arrangement as usize];
        let (players, is_in_layer) = (players & !entry.seen, entry.front >= first);
        let at = select_unpredictable(is_in_layer, entry.front, self.filled);
        let opens_front = !is_in_layer & (players != C::NONE);
        entry.seen = entry.seen | players;
        entry.front = select_unpredictable(opens_front, at, entry.front);
        let players = self.fronts[at].players | players;
        self.fronts[at] = Front {
            arrangement,
            players,
        };
        self.filled += usize::from(opens_front);
        if self.filled == self.fronts.len() {
            self.fronts.resize(2 * self.filled, Front::EMPTY);
        }
    }

    /// The boxes and the player at the first win.
    #[inline(always)]
    fn search(&mut self, boxes: C, start: C, budget: &mut Budget) -> Result<Option<(C, C)>> {
        self.firsts.push(0);
        if boxes & !self.board.goals == C::NONE {
            return Ok(Some((boxes, start)));
        }
        let arrangement = self.number(boxes, budget)?;
        (self.fronts[0], self.filled) = (
            Front {
                arrangement,
                players: start,
            },
            1,
        );
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.firsts.push(layer.end);
            budget.spend(WORK_PER_FRONT * layer.len())?;
            for at in layer.clone() {
                let Front {
                    arrangement,
                    players,
                } = self.fronts[at];
                let boxes = self.arrangements[arrangement as usize].boxes;
                let (mut walked, mut pushed, mut ways) = (C::NONE, [C::NONE; 4], 0);
                unrolled!(for way in [0, 1, 2, 3] {
                    let entered = self.board.step(players, way);
                    let has_room = self.board.pushable[way] & !self.board.step(boxes, 3 - way);
                    (walked, pushed[way]) = (walked | entered, entered & boxes & has_room);
                    ways |= u64::from(pushed[way] != C::NONE) << way;
                });
                self.add(arrangement, walked, layer.end);
                for way in set_bits(ways) {
                    while pushed[way] != C::NONE {
                        let player = pushed[way].first();
                        let ahead = player.index().wrapping_add_signed(self.board.offsets[way]);
                        let moved = (boxes ^ player) | (C::from(1) << ahead);
                        if moved & !self.board.goals == C::NONE {
                            return Ok(Some((moved, player)));
                        }
                        let moved = self.number(moved, budget)?;
                        self.add(moved, player, layer.end);
                        pushed[way] = pushed[way] ^ player;
                    }
                }
            }
            layer = layer.end..self.filled;
        }
        Ok(None)
    }

    /// The player's cells from the win back to the start.
    #[inline(always)]
    fn path_to(&self, (mut boxes, mut player): (C, C)) -> List<C> {
        let mut path = List::with_capacity(self.firsts.len() + 1);
        path.push(player);
        for layer in self.firsts.windows(2).rev() {
            let around = [0, 1, 2, 3].map(|way| self.board.step(player, way));
            let beside = around[0] | around[1] | around[2] | around[3];
            let came_from = |front: &Front<C>| {
                if front.players & beside == C::NONE {
                    return None;
                }
                let before = self.arrangements[front.arrangement as usize].boxes;
                let by = |way: usize| {
                    let is_move = before == boxes || before ^ boxes == player | around[way];
                    let from = front.players & around[3 - way];
                    (is_move && from != C::NONE).then_some((before, from))
                };
                (0..4).find_map(by)
            };
            let found = self.fronts[layer[0]..layer[1]].iter().find_map(came_from);
            (boxes, player) = found.expect("each layer comes from the one before");
            path.push(player);
        }
        path
    }
}
