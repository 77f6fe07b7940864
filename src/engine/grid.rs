//! A grid of open cells and walls, one bit each.

use super::bits::{low_bits, set_bits, transpose};
use super::cpu::{Cpu, tuned};
use super::error::check_len;
use super::interrupt::Pace;
use super::{Cell, Error, Fault, Field, List, MAX_CELLS, Point, Result};

/// A rectangle of cells, each open or a wall. It also serves as a set of cells, such as a region.
///
/// Each row takes whole words, with column `c` in bit `c % 64`. Bits past the last column are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    pub(super) words: List<u64>,
}

/// The cell at `point` in a grid of `shape`, or an error that names `field`.
#[inline(always)]
pub(super) fn locate(point: Point, shape: (usize, usize), field: Field) -> Result<Cell> {
    // A negative coordinate becomes a huge one, so one comparison checks both ends.
    let [row, col] = point.map(i64::cast_unsigned);
    if row < shape.0 as u64 && col < shape.1 as u64 {
        Ok(Cell::new(row as usize, col as usize))
    } else {
        Err(Error::new(field, Fault::Outside(point, shape)))
    }
}

impl Grid {
    /// Refuses a shape with no cell or with too many, before any memory is taken for it.
    #[inline]
    pub fn check_shape(rows: usize, cols: usize) -> Result<()> {
        let fault = match rows.saturating_mul(cols) {
            0 => Fault::Empty((rows, cols)),
            1..=MAX_CELLS => return Ok(()),
            _ => Fault::TooLarge((rows, cols)),
        };
        Err(Error::new(Field::named("grid"), fault))
    }

    /// A grid with no open cell.
    ///
    /// # Panics
    /// If it has more than [`MAX_CELLS`] cells or rows.
    pub fn walls(rows: usize, cols: usize) -> Self {
        assert!(rows.saturating_mul(cols.max(1)) <= MAX_CELLS);
        Self::blank(rows, cols)
    }

    /// As [`Grid::walls`], for a shape that a border may take past the limit.
    #[inline]
    pub(super) fn blank(rows: usize, cols: usize) -> Self {
        let words = List::zeros(rows * cols.div_ceil(64).max(1));
        Self { rows, cols, words }
    }

    /// A grid whose cells are open where `is_open` says so. It panics as [`Grid::walls`] does.
    pub fn from_fn(rows: usize, cols: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::walls(rows, cols);
        for row in 0..rows {
            for col in 0..cols {
                let cell = Cell::new(row, col);
                let at = grid.word_of(cell);
                grid.words[at] |= u64::from(is_open(cell)) << (col % 64);
            }
        }
        grid
    }

    /// Takes a new shape, for a caller that will write every word. It keeps the memory if it can.
    #[inline]
    pub(super) fn reset(&mut self, rows: usize, cols: usize) {
        (self.rows, self.cols) = (rows, cols);
        if self.words.len() != rows * self.stride() {
            self.words = List::zeros(rows * self.stride());
        }
    }

    /// The height.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    #[inline(always)]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// `(rows, cols)`.
    #[inline(always)]
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// How many cells there are, walls included.
    #[inline(always)]
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// Words per row.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.cols.div_ceil(64).max(1)
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    #[inline(always)]
    pub(super) fn word_of(&self, cell: Cell) -> usize {
        cell.row * self.stride() + cell.col / 64
    }

    /// The cell's place in a row-major array of this shape.
    #[inline(always)]
    pub(super) fn index_of(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at `point`, or an error that names `field`.
    #[inline(always)]
    pub fn locate(&self, point: Point, field: Field) -> Result<Cell> {
        locate(point, self.shape(), field)
    }

    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Whether `cell` is inside the grid and open.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && (self.words[self.word_of(cell)] >> (cell.col % 64)) & 1 == 1
    }

    /// Whether `point` is inside the grid and open.
    #[inline(always)]
    pub fn holds(&self, point: Point) -> bool {
        let [row, col] = point.map(|at| usize::try_from(at).unwrap_or(usize::MAX));
        self.is_open(Cell::new(row, col))
    }

    /// Opens or closes `cell`.
    ///
    /// # Panics
    /// If `cell` is outside the grid, as a slice does for an index.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, open: bool) {
        assert!(self.contains(cell));
        let (at, bit) = (self.word_of(cell), cell.col % 64);
        self.words[at] = (self.words[at] & !(1 << bit)) | (u64::from(open) << bit);
    }

    /// Opens the cells in `cols` of `row`.
    #[inline]
    pub(super) fn open_run(&mut self, row: usize, cols: std::ops::RangeInclusive<usize>) {
        let ((first, last), row_start) = (cols.into_inner(), row * self.stride());
        assert!(self.contains(Cell::new(row, last)));
        for at in first / 64..=last / 64 {
            let from_first = u64::MAX << first.saturating_sub(64 * at);
            self.words[row_start + at] |= from_first & low_bits((last + 1 - 64 * at).min(64));
        }
    }

    /// Opens every cell that is open in `other`, which has the same shape.
    pub(super) fn add(&mut self, other: &Grid) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    /// Closes every cell that is open in `other`, which has the same shape.
    pub(super) fn subtract(&mut self, other: &Grid) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= !other;
        }
    }

    /// Opens every cell.
    pub(super) fn open_all(&mut self) {
        let stride = self.stride();
        let last = ((1_u128 << (self.cols - 64 * (stride - 1))) - 1) as u64;
        self.words.fill(u64::MAX);
        self.words
            .chunks_exact_mut(stride)
            .for_each(|row| row[stride - 1] = last);
    }

    /// The open cells without those that are known to have only open cells round them. It does not
    /// look from one word into the next.
    pub(super) fn shore(&self) -> Self {
        let (mut shore, stride) = (self.clone(), self.stride());
        for (word, three) in shore
            .words
            .iter_mut()
            .skip(stride)
            .zip(self.words.windows(2 * stride + 1))
        {
            let column = three[0] & three[stride] & three[2 * stride];
            *word ^= column & (column << 1) & (column >> 1);
        }
        shore
    }

    /// A grid of the same shape with no wall.
    pub(super) fn all_open(&self) -> Self {
        let mut grid = self.clone();
        grid.open_all();
        grid
    }

    /// How many cells are open.
    pub fn count(&self) -> usize {
        tuned!(|_| {
            let mut count = 0;
            for word in &self.words {
                count += word.count_ones() as usize;
            }
            count
        })
    }

    /// The first open cell in word number `word` or a later one.
    pub(super) fn first_from(&self, word: usize) -> Option<Cell> {
        let at = word + self.words[word..].iter().position(|&word| word != 0)?;
        Some(Cell::new(
            at / self.stride(),
            at % self.stride() * 64 + self.words[at].trailing_zeros() as usize,
        ))
    }

    /// The open cells in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.rows).flat_map(move |row| {
            let words = self.row(row).iter().enumerate();
            words.flat_map(move |(at, &word)| {
                set_bits(word).map(move |bit| Cell::new(row, at * 64 + bit))
            })
        })
    }

    /// Writes 1 for each open cell and 0 for each wall, with rows `stride` bytes apart.
    pub fn unpack(&self, out: &mut [u8], stride: usize) -> Result<()> {
        if self.area() > 0 {
            check_len("a row of out", stride, self.cols)?;
            let last_row = stride.saturating_mul(self.rows - 1);
            check_len("out", out.len(), last_row.saturating_add(self.cols))?;
            self.unpack_rows(out, stride);
        }
        Ok(())
    }

    pub(super) fn unpack_rows(&self, out: &mut [u8], stride: usize) {
        let mut pace = Pace::default();
        tuned!(
            |cpu| for (row, out) in out.chunks_mut(stride).take(self.rows).enumerate() {
                self.unpack_row(cpu, row, out);
                pace.spend(self.stride());
            }
        );
    }

    #[inline(always)]
    pub(super) fn unpack_row(&self, cpu: Cpu, row: usize, out: &mut [u8]) {
        let words = self.row(row);
        let bits = |at: usize| (words[at / 2] >> (at % 2 * 32)) as u32;
        let (whole, rest) = out[..self.cols].as_chunks_mut();
        for (at, bytes) in whole.iter_mut().enumerate() {
            *bytes = cpu.push_bits([0; 32], bits(at));
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&cpu.push_bits([0; 32], bits(whole.len()))[..rest.len()]);
        }
    }

    /// The cells as bits, lowest first, with each row starting on a new byte.
    pub fn to_bytes(&self) -> List<u8> {
        let row_bytes = |row| self.row(row).iter().flat_map(|word| word.to_le_bytes());
        let rows = (0..self.rows).flat_map(|row| row_bytes(row).take(self.cols.div_ceil(8)));
        rows.collect()
    }

    /// The inverse of [`Grid::to_bytes`]; `None` if no grid of this shape has these bytes.
    pub fn from_bytes(rows: usize, cols: usize, bytes: &[u8]) -> Option<Self> {
        Self::check_shape(rows, cols).ok()?;
        let width = cols.div_ceil(8);
        let mut grid = (bytes.len() == rows * width).then(|| Self::walls(rows, cols))?;
        let stride = grid.stride();
        for (words, bytes) in grid.words.chunks_mut(stride).zip(bytes.chunks(width)) {
            for (at, &byte) in bytes.iter().enumerate() {
                words[at / 8] |= u64::from(byte) << (at % 8 * 8);
            }
            if words[stride - 1] > low_bits(cols - 64 * (stride - 1)) {
                return None;
            }
        }
        Some(grid)
    }

    /// The 64 cells from `cell` on in its row, with walls past the row's end.
    #[inline(always)]
    pub(super) fn word_from(&self, cell: Cell) -> u64 {
        let words = &self.row(cell.row)[cell.col / 64..];
        let next = words.get(1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(words[0])) >> (cell.col % 64)) as u64
    }

    /// The `rows` by `cols` cells from `corner`, which are all inside the grid.
    pub(super) fn crop(&self, corner: Cell, rows: usize, cols: usize) -> Self {
        let mut part = Self::blank(rows, cols);
        let stride = part.stride();
        for (row, words) in (corner.row..).zip(part.words.chunks_exact_mut(stride)) {
            for (col, word) in (0..cols).step_by(64).zip(words) {
                *word = self.word_from(Cell::new(row, corner.col + col))
                    & low_bits((cols - col).min(64));
            }
        }
        part
    }

    /// Becomes `source` with its rows and columns exchanged.
    pub(super) fn transpose_from(&mut self, source: &Grid) {
        self.reset(source.cols, source.rows);
        let (from_stride, to_stride) = (source.stride(), self.stride());
        tuned!(|_| for down in 0..to_stride {
            for across in 0..from_stride {
                let mut square = [0; 64];
                let from = source.words[down * 64 * from_stride + across..].iter();
                for (word, from) in square.iter_mut().zip(from.step_by(from_stride)) {
                    *word = *from;
                }
                transpose(&mut square);
                let to = self.words[across * 64 * to_stride + down..].iter_mut();
                for (word, to) in square.iter().zip(to.step_by(to_stride)) {
                    *to = *word;
                }
            }
        });
    }
}
