//! Where each board's cells lie in the lanes, and how they get there.

use std::array::from_fn;
use std::ops::Range;

use crate::engine::bits::low_bits;
use crate::engine::cpu::tuned;
use crate::engine::{Cell, List};

pub const MOST_BOARDS: usize = 32;
/// The most rows in the lanes. Sweeps over more would cost more than they save.
const MOST_ROWS: usize = 128;

/// One row of every board, as two vectors. One row's fill is a long chain of steps, and two chains
/// overlap. Board `b` is field `b / 8` of word `b % 8`.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [u64; 8]);

/// A set of cells on each board.
pub type Layer = List<Row>;

/// A number for each board.
pub type Counts = [u32; MOST_BOARDS];

/// How boards of one shape lie in the lanes.
#[derive(Clone, Copy)]
pub struct Packing {
    /// As the caller sees a board.
    pub shape: (usize, usize),
    /// The bits of a lane: 16, 32 or 64.
    pub width: usize,
    /// Whether a board lies on its side, with a column in each lane.
    pub turned: bool,
}

impl Packing {
    /// The way that takes the fewest vectors, unless the boards are too large.
    pub fn new(shape: (usize, usize)) -> Option<Self> {
        let way = |turned| {
            let (rows, cols): (usize, usize) = if turned { (shape.1, shape.0) } else { shape };
            let width = cols.min(65).next_power_of_two().max(16);
            let fits = (1..=MOST_ROWS).contains(&rows) && (1..=64).contains(&cols);
            fits.then_some(Self {
                shape,
                width,
                turned,
            })
        };
        let ways = [way(false), way(true)].into_iter().flatten();
        ways.min_by_key(|way| way.width * way.size().0)
    }

    /// How many boards there are lanes for.
    pub fn boards(self) -> usize {
        512 / self.width
    }

    /// The rows and the columns in the lanes.
    #[inline(always)]
    pub fn size(self) -> (usize, usize) {
        let Cell { row, col } = self.place(Cell::new(self.shape.0, self.shape.1));
        (row, col)
    }

    /// Where a board's `cell` is in the lanes.
    #[inline(always)]
    pub fn place(self, cell: Cell) -> Cell {
        if self.turned {
            Cell::new(cell.col, cell.row)
        } else {
            cell
        }
    }

    pub fn layer(self) -> Layer {
        List::filled(Row::default(), self.size().0)
    }

    /// The lowest bit in the lane of each of `boards`.
    pub fn lanes_of(self, boards: Range<usize>) -> Row {
        let mut row = Row::default();
        boards.for_each(|board| row.0[board % 8] |= 1 << (board / 8 * self.width));
        row
    }

    /// What the lane of `board` holds.
    #[inline(always)]
    pub fn lane(self, row: &Row, board: usize) -> u64 {
        (row.0[board % 8] >> (board / 8 * self.width)) & low_bits(self.width)
    }

    #[inline(always)]
    pub fn has(self, layer: &[Row], board: usize, cell: Cell) -> bool {
        let Cell { row, col } = self.place(cell);
        (self.lane(&layer[row], board) >> col) & 1 == 1
    }

    #[inline(always)]
    pub fn add(self, layer: &mut [Row], board: usize, cell: Cell) {
        let Cell { row, col } = self.place(cell);
        layer[row].0[board % 8] |= 1 << (board / 8 * self.width + col);
    }

    /// The number in each board's lane.
    pub fn numbers(self, row: &Row) -> Counts {
        let mut numbers = [0; MOST_BOARDS];
        for (board, number) in numbers[..self.boards()].iter_mut().enumerate() {
            *number = self.lane(row, board) as u32;
        }
        numbers
    }

    /// How many cells each board has in `layer`.
    pub fn sizes(self, layer: &[Row]) -> Counts {
        let mut sums = [0; 8];
        tuned!(|_| for row in layer {
            // The bits are added up in twos, fours, eights and sixteens.
            for (sum, &bits) in sums.iter_mut().zip(&row.0) {
                let twos = bits - ((bits >> 1) & 0x5555_5555_5555_5555);
                let fours = (twos & 0x3333_3333_3333_3333) + ((twos >> 2) & 0x3333_3333_3333_3333);
                let eights = (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
                *sum += (eights + (eights >> 8)) & 0x00ff_00ff_00ff_00ff;
            }
        });
        for (half, low) in [(16, 0x0000_ffff_0000_ffff), (32, 0xffff_ffff)] {
            if half < self.width {
                sums = sums.map(|sum| (sum + (sum >> half)) & low);
            }
        }
        self.numbers(&Row(sums))
    }

    /// Leaves only each board's first cell, in the caller's row-major order.
    pub fn keep_first(self, layer: &mut [Row]) {
        let ones = self.lanes_of(0..self.boards()).0[0];
        let tops = ones << (self.width - 1);
        // With its top bit set, a lane can lose 1 without borrowing from the next.
        let less_one = |lanes: u64| ((lanes | tops) - ones) ^ (!lanes & tops);
        let mut wanted = [u64::MAX; 8];
        if self.turned {
            // The caller's first row is the lowest bit that any row here has.
            let any = (layer.iter()).fold([0; 8], |any, row| from_fn(|at| any[at] | row.0[at]));
            wanted = any.map(|any| any & !less_one(any));
        }
        for Row(row) in layer {
            for (lanes, wanted) in row.iter_mut().zip(&mut wanted) {
                *lanes &= *wanted;
                *lanes &= !less_one(*lanes);
                // Only an empty lane gains its top bit by losing 1.
                let empty = (less_one(*lanes) & !*lanes & tops) >> (self.width - 1);
                *wanted &= empty.wrapping_mul(low_bits(self.width));
            }
        }
    }

    /// Reads `boards` boards into `layer`, and empties the other lanes. `words` has their cells in
    /// row-major order, with `stride` bits from each row to the next, and as many from each board's
    /// last row to the next one's first.
    pub fn load(self, words: &[u64], stride: usize, boards: usize, layer: &mut [Row]) {
        if !self.turned {
            return self.load_columns(words, stride, boards, 0..self.shape.1, layer);
        }
        let mut square = [Row::default(); 64];
        for (part, layer) in layer.chunks_mut(self.width).enumerate() {
            let (first, square) = (part * self.width, &mut square[..self.width]);
            let (upright, rest) = square.split_at_mut(self.shape.0);
            self.load_columns(words, stride, boards, first..first + layer.len(), upright);
            rest.fill(Row::default());
            transpose_lanes(square);
            layer.copy_from_slice(&square[..layer.len()]);
        }
    }

    /// As [`Packing::load`], for as many columns as fit a lane, and never turned.
    fn load_columns(
        self,
        words: &[u64],
        stride: usize,
        boards: usize,
        cols: Range<usize>,
        layer: &mut [Row],
    ) {
        let (mask, at_once) = (low_bits(cols.len()), 1 + (64 - cols.len()) / stride);
        tuned!(
            |_| for (part, layer) in layer.chunks_mut(at_once).enumerate() {
                // As many of each board's rows as fit one word.
                let (mut bits, first) = ([0; MOST_BOARDS], part * at_once * stride + cols.start);
                for (board, bits) in bits[..boards].iter_mut().enumerate() {
                    *bits = bits_from(words, board * self.shape.0 * stride + first);
                }
                for (skipped, row) in (0..).step_by(stride).zip(layer) {
                    let mut lanes = [0; 8];
                    let fields = bits[..self.boards()].as_chunks::<8>().0;
                    for (field, bits) in fields.iter().enumerate() {
                        for (lanes, bits) in lanes.iter_mut().zip(bits) {
                            *lanes |= ((bits >> skipped) & mask) << (field * self.width);
                        }
                    }
                    *row = Row(lanes);
                }
            }
        );
    }
}

/// The 64 bits from bit `at` of `words`. Those past the end are arbitrary.
#[inline(always)]
pub fn bits_from(words: &[u64], at: usize) -> u64 {
    let next = words[(at / 64 + 1).min(words.len() - 1)];
    ((u128::from(next) << 64 | u128::from(words[at / 64])) >> (at % 64)) as u64
}

/// Transposes the square of bits in each lane, which has as many bits as there are rows, by swapping
/// ever smaller blocks.
fn transpose_lanes(square: &mut [Row]) {
    let mut half = square.len() / 2;
    tuned!(|_| while half > 0 {
        // The low half of every `2 * half` bits: 0x00ff00ff..., 0x0f0f..., 0x3333..., 0x5555...
        let low = u64::MAX / ((1 << half) + 1);
        for pair in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (Row(upper), Row(lower)) in upper.iter_mut().zip(lower) {
                let swapped: [u64; 8] = from_fn(|at| ((upper[at] >> half) ^ lower[at]) & low);
                *upper = from_fn(|at| upper[at] ^ (swapped[at] << half));
                *lower = from_fn(|at| lower[at] ^ swapped[at]);
            }
        }
        half /= 2;
    });
}

/// Sets each word of `layer` to what `with` makes of it and of that of `other`.
#[inline(always)]
pub fn combine(layer: &mut [Row], other: &[Row], with: impl Fn(u64, u64) -> u64) {
    for (Row(own), Row(other)) in layer.iter_mut().zip(other) {
        *own = from_fn(|at| with(own[at], other[at]));
    }
}

#[inline(always)]
fn any_word(layer: &[Row], other: &[Row], of: impl Fn(u64, u64) -> u64) -> bool {
    let mut any = [0; 8];
    for (Row(own), Row(other)) in layer.iter().zip(other) {
        any = from_fn(|at| any[at] | of(own[at], other[at]));
    }
    any != [0; 8]
}

/// Whether any cell is in both.
pub fn overlap(layer: &[Row], other: &[Row]) -> bool {
    any_word(layer, other, |own, other| own & other)
}

/// Whether every cell of `layer` is in `other`.
pub fn is_within(layer: &[Row], other: &[Row]) -> bool {
    !any_word(layer, other, |own, other| own & !other)
}

/// Writes as many of `counts` as fit to `out`, each plus `shift`.
#[inline(always)]
pub fn write(counts: &Counts, shift: i64, out: &mut [i64]) -> Option<()> {
    out.iter_mut()
        .zip(counts)
        .for_each(|(out, &count)| *out = i64::from(count) + shift);
    Some(())
}
