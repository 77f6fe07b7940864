//! Following a corridor, where each cell leads to just one more and no queue is needed.

use crate::engine::cpu::{prefetch, tuned};
use crate::engine::{Cell, Connectivity, Grid};

const UP: u32 = 0;
const LEFT: u32 = 1;
const RIGHT: u32 = 2;
const DOWN: u32 = 3;

/// A reached cell, and the number of the step that entered it.
#[derive(Clone, Copy)]
pub struct Tip {
    pub row: u32,
    pub col: u32,
    pub step: u32,
}

impl Tip {
    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

/// Moves a whole front of one or two `tips`, reached in `steps`, along their corridors for as long
/// as both can, up to `most` steps. Returns how far that was.
#[inline(always)]
pub fn run_on(
    grid: &Grid,
    tips: &mut [Tip],
    (steps, most): (i32, usize),
    connectivity: Connectivity,
    out: &mut [i32],
) -> usize {
    if !tips.iter().all(|&tip| is_fresh(grid, tip, out)) {
        return 0;
    }
    // One tip at a time stays in registers. The first takes back what the second cannot match.
    let mut go = |tip, other: Tip, most, labels| {
        follow(grid, tip, (other.cell(), most), connectivity, labels, out)
    };
    let (first, last) = (tips[0], tips[tips.len() - 1]);
    let (mut end, mut run) = go(first, last, most, (steps, 1));
    if let [_, second] = tips {
        let ahead = run;
        (*second, run) = go(last, end, ahead, (steps, 1));
        if run < ahead {
            end = go(first, last, run, (steps, 1)).0;
            go(end, last, ahead - run, (-1, 0));
        }
    }
    tips[0] = end;
    run
}

/// Whether `tip` came by a straight step, and has no reached cell ahead of it or beside it. Further
/// on, the only reached cell that it can meet is the other tip.
#[inline(always)]
fn is_fresh(grid: &Grid, tip: Tip, out: &[i32]) -> bool {
    let is_reached = |step: u32| {
        let (down, right) = Connectivity::Four.steps()[step as usize];
        let Cell { row, col } = tip.cell();
        let near = Cell::new(
            row.wrapping_add_signed(down),
            col.wrapping_add_signed(right),
        );
        grid.is_open(near) && out[grid.index_of(near)] >= 0
    };
    tip.step <= DOWN && !(UP..=DOWN).any(|step| step + tip.step != DOWN && is_reached(step))
}

/// Follows the corridor from `tip` for at most `most` steps, and stops short of `other`. It writes
/// `label`, raised by `rise` with each step. Returns where it stopped, and the steps taken.
#[inline(never)]
fn follow(
    grid: &Grid,
    tip: Tip,
    (other, most): (Cell, usize),
    connectivity: Connectivity,
    (label, rise): (i32, i32),
    out: &mut [i32],
) -> (Tip, usize) {
    tuned!(|_| {
        let mut cursor = Cursor {
            words: &grid.words,
            stride: grid.stride(),
            cols: grid.cols(),
            other: grid.index_of(other),
            word: grid.word_of(tip.cell()),
            at: grid.index_of(tip.cell()),
            col: tip.col as usize,
            step: tip.step,
            left: most,
            label,
            rise,
            out,
        };
        // With diagonal steps, a bend can be cut short.
        let bends = connectivity == Connectivity::Four;
        while cursor.left > 0 && cursor.go_on(bends) {}
        let (row, col, step) = (
            (cursor.word / cursor.stride) as u32,
            cursor.col as u32,
            cursor.step,
        );
        (Tip { row, col, step }, most - cursor.left)
    })
}

struct Cursor<'a> {
    words: &'a [u64],
    stride: usize,
    cols: usize,
    other: usize,
    /// The current cell's place in `words`, in `out` and in its row, and the step that entered it.
    word: usize,
    at: usize,
    col: usize,
    step: u32,
    /// The steps that may still be taken.
    left: usize,
    label: i32,
    rise: i32,
    out: &'a mut [i32],
}

impl Cursor<'_> {
    /// The word `down` rows and `right` words from the current one, or walls if there is none.
    #[inline(always)]
    fn read(&self, down: isize, right: isize) -> u64 {
        let by = down * self.stride.cast_signed() + right;
        *self
            .words
            .get(self.word.wrapping_add_signed(by))
            .unwrap_or(&0)
    }

    #[inline(always)]
    fn is_open(&self, step: u32) -> bool {
        let bits = match (step, self.col % 64) {
            (UP, bit) => self.read(-1, 0) >> bit,
            (DOWN, bit) => self.read(1, 0) >> bit,
            (LEFT, 0) => u64::from(self.col > 0) & (self.read(0, -1) >> 63),
            (LEFT, bit) => self.read(0, 0) >> (bit - 1),
            (_, 63) => u64::from(self.col + 1 < self.cols) & self.read(0, 1),
            (_, bit) => self.read(0, 0) >> (bit + 1),
        };
        bits & 1 == 1
    }

    /// Takes one step or more, if the current cell has just one way on.
    #[inline(always)]
    fn go_on(&mut self, bends: bool) -> bool {
        macro_rules! after {
            ($step:expr, $one:expr, $other:expr, $straight:ident) => {
                match (
                    self.is_open($one),
                    self.is_open($other),
                    self.is_open($step),
                ) {
                    (false, false, true) => self.$straight($step) || (bends && self.take($step)),
                    (true, false, false) => bends && self.take($one),
                    (false, true, false) => bends && self.take($other),
                    _ => false,
                }
            };
        }
        match self.step {
            UP => after!(UP, LEFT, RIGHT, along_column),
            DOWN => after!(DOWN, LEFT, RIGHT, along_column),
            LEFT => after!(LEFT, UP, DOWN, along_row),
            _ => after!(RIGHT, UP, DOWN, along_row),
        }
    }

    /// Takes `step` to an open cell, unless that is the other tip.
    #[inline(always)]
    fn take(&mut self, step: u32) -> bool {
        let (down, right) = Connectivity::Four.steps()[step as usize];
        let at = self
            .at
            .wrapping_add_signed(down * self.cols.cast_signed() + right);
        if at == self.other {
            return false;
        }
        let col = self.col.wrapping_add_signed(right);
        let word = self
            .word
            .wrapping_add_signed(down * self.stride.cast_signed());
        (self.at, self.word) = (at, word + col / 64 - self.col / 64);
        (self.col, self.step) = (col, step);
        (self.label, self.left) = (self.label + self.rise, self.left - 1);
        self.out[at] = self.label;
        true
    }

    /// Goes on for as long as the cells ahead have walls on both sides. Says whether it moved.
    #[inline(always)]
    fn along_column(&mut self, step: u32) -> bool {
        let (down, before) = (Connectivity::Four.steps()[step as usize].0, self.left);
        let (own, bit) = (1_u64 << (self.col % 64), self.col % 64);
        // A neighbour in another word is rare, and is left to single steps.
        if (bit == 0 && self.col > 0) || (bit == 63 && self.col + 1 < self.cols) {
            return false;
        }
        let three = own | (own << 1) | (own >> 1);
        while self.left > 0 && self.read(down, 0) & three == own && self.take(step) {
            // Each write is to a new cache line, and stores wait for theirs one at a time.
            let ahead = self
                .at
                .wrapping_add_signed(8 * down * self.cols.cast_signed());
            prefetch(self.out.as_ptr().wrapping_add(ahead));
        }
        self.left < before
    }

    /// As [`Cursor::along_column`], up to the end of the word.
    #[inline(always)]
    fn along_row(&mut self, step: u32) -> bool {
        let (alone, bit) = (
            self.read(0, 0) & !self.read(-1, 0) & !self.read(1, 0),
            self.col % 64,
        );
        let (cells, to_other) = match step {
            LEFT => (
                (alone << (63 - bit)).leading_ones(),
                self.at.wrapping_sub(self.other),
            ),
            _ => (
                (alone >> bit).trailing_ones(),
                self.other.wrapping_sub(self.at),
            ),
        };
        let run = (cells as usize - 1)
            .min(self.left)
            .min(to_other.wrapping_sub(1));
        let last = self.label + self.rise * run as i32;
        let (by, first, label, slope) = match step {
            LEFT => (run.wrapping_neg(), self.at - run, last, -self.rise),
            _ => (run, self.at + 1, self.label + self.rise, self.rise),
        };
        for (out, along) in self.out[first..][..run].iter_mut().zip(0..) {
            *out = label + slope * along;
        }
        (self.at, self.col) = (self.at.wrapping_add(by), self.col.wrapping_add(by));
        (self.label, self.left) = (last, self.left - run);
        run > 0
    }
}
