//! Turning an array's values into a grid's bits. Validation rides on the same vector pass.

use super::narrow::{self, ByteRule};
use crate::engine::bits::low_bits;
use crate::engine::cpu::{Cpu, tuned};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Error, Fault, Field, Grid, Legend, Matrix, Result};

/// Wide values are narrowed this many at a time, into memory that stays in the nearest cache.
const STRIP: usize = 2048;

/// Sorts the 32 bytes from `at`, or as many as there are. `bytes` has at least 32.
#[inline(always)]
fn sort_from(cpu: Cpu, rule: &ByteRule, bytes: &[u8], at: usize) -> (u64, u64) {
    if let Some(block) = bytes[at..].first_chunk() {
        let (open, bad) = rule.sort(cpu, block);
        return (open.into(), bad.into());
    }
    // Near the end, the block starts early and the bytes before `at` are shifted out.
    let (open, bad) = rule.sort(cpu, bytes.last_chunk().expect("there are 32 bytes"));
    let early = at + 32 - bytes.len();
    (u64::from(open) >> early, u64::from(bad) >> early)
}

/// Sorts the `len` bytes from `at`, for `len` in 1..=64. `bytes` has at least 32.
#[inline(always)]
fn sort(cpu: Cpu, rule: &ByteRule, bytes: &[u8], at: usize, len: usize) -> (u64, u64) {
    let (mut open, mut bad) = sort_from(cpu, rule, bytes, at);
    if len > 32 {
        let high = sort_from(cpu, rule, bytes, at + 32);
        (open, bad) = (open | (high.0 << 32), bad | (high.1 << 32));
    }
    (open & low_bits(len), bad & low_bits(len))
}

/// Packs rows of adjacent bytes into `words`, and says whether `rule` covered them all.
#[inline(always)]
fn pack_rows(
    cpu: Cpu,
    rule: ByteRule,
    mut matrix: Matrix<'_>,
    words: &mut [u64],
    pace: &mut Pace,
) -> bool {
    let (bytes, cols, mut any_bad) = (matrix.bytes, matrix.shape.1, 0);
    let stride = cols.div_ceil(64);
    if stride == 1 && words.len() <= STRIP {
        // The commonest case has a loop of its own: each row is the start of one block.
        let mut words = words;
        if let (..=32, Ok(step @ 1..)) = (cols, usize::try_from(matrix.strides.0)) {
            let (mut rest, mut done) = (&bytes[matrix.origin..], 0);
            while let (Some(word), Some(block)) = (words.get_mut(done), rest.first_chunk()) {
                let (open, bad) = rule.sort(cpu, block);
                (*word, any_bad) = (u64::from(open) & low_bits(cols), any_bad | u64::from(bad));
                (rest, done) = (rest.get(step..).unwrap_or_default(), done + 1);
            }
            any_bad &= low_bits(cols);
            (words, matrix.origin) = (&mut words[done..], matrix.offset(done, 0));
        }
        for (row, word) in words.iter_mut().enumerate() {
            let (open, bad) = sort(cpu, &rule, bytes, matrix.offset(row, 0), cols);
            (*word, any_bad) = (open, any_bad | bad);
        }
        return any_bad == 0;
    }
    for (row, words) in words.chunks_exact_mut(stride).enumerate() {
        let at = matrix.offset(row, 0);
        let (blocks, _) = bytes[at..][..cols].as_chunks();
        for (word, [low, high]) in words.iter_mut().zip(blocks.as_chunks().0) {
            let (low, high) = (rule.sort(cpu, low), rule.sort(cpu, high));
            *word = u64::from(low.0) | (u64::from(high.0) << 32);
            any_bad |= u64::from(low.1 | high.1);
        }
        if let rest @ 1.. = cols % 64 {
            let (open, bad) = sort(cpu, &rule, bytes, at + cols - rest, rest);
            (words[stride - 1], any_bad) = (open, any_bad | bad);
        }
        pace.spend(stride);
    }
    any_bad == 0
}

/// [`pack_rows`], compiled for each kind of rule. `matrix` has at least 32 bytes.
#[inline(always)]
fn pack_bytes(rule: &ByteRule, matrix: &Matrix<'_>, words: &mut [u64], pace: &mut Pace) -> bool {
    tuned!(|cpu| match *rule {
        ByteRule::Pair { open, wall } =>
            pack_rows(cpu, ByteRule::Pair { open, wall }, *matrix, words, pace),
        ByteRule::Set { open } => pack_rows(cpu, ByteRule::Set { open }, *matrix, words, pace),
        ByteRule::Sets { open, bad } =>
            pack_rows(cpu, ByteRule::Sets { open, bad }, *matrix, words, pace),
    })
}

impl Grid {
    /// Validates and packs an array.
    #[inline]
    pub fn read(matrix: &Matrix<'_>, legend: &Legend) -> Result<Self> {
        let mut grid = Self::default();
        grid.read_again(matrix, legend)?;
        Ok(grid)
    }

    /// As [`Grid::read`], into this grid's memory.
    pub fn read_again(&mut self, matrix: &Matrix<'_>, legend: &Legend) -> Result<()> {
        let (rows, cols) = matrix.shape;
        Self::check_shape(rows, cols)?;
        matrix.check("grid")?;
        legend.check_kind(matrix.element.kind())?;
        let size = matrix.element.size().cast_signed();
        let by_column = matrix.strides.0 == size && matrix.strides.1 != size;
        let covered = if by_column && rows >= 16 && cols >= 16 {
            let mut columns = Self::default();
            let covered = columns.pack(&matrix.transposed(), legend);
            self.transpose_from(&columns);
            covered
        } else {
            self.pack(matrix, legend)
        };
        if covered {
            Ok(())
        } else {
            find_bad_value(matrix, legend)
        }
    }

    /// Packs row by row, and says whether the legend covered every cell.
    fn pack(&mut self, matrix: &Matrix<'_>, legend: &Legend) -> bool {
        let (rows, cols) = matrix.shape;
        self.reset(rows, cols);
        let (narrowing, rule) = narrow::choose(matrix.element, legend);
        let (stride, mut pace) = (self.stride(), Pace::default());
        if matrix.element.size() == 1 && matrix.strides.1 == 1 && matrix.bytes.len() >= 32 {
            return pack_bytes(&rule, matrix, &mut self.words, &mut pace);
        }
        // A strip is several whole rows, or a part of one.
        let (mut strip, height) = ([0; STRIP], (STRIP / cols).max(1));
        let is_gapless = matrix.strides.1.checked_mul(cols.cast_signed()) == Some(matrix.strides.0);
        for (band, words) in self.words.chunks_mut(height * stride).enumerate() {
            let (top, height) = (band * height, words.len() / stride);
            for (part, words) in words
                .chunks_mut(if cols > STRIP { STRIP / 64 } else { usize::MAX })
                .enumerate()
            {
                let (left, width) = (part * STRIP, (cols - part * STRIP).min(STRIP));
                let pieces =
                    strip[..height * width].chunks_mut(if is_gapless { STRIP } else { width });
                for (row, piece) in (top..).zip(pieces) {
                    matrix.narrow(narrowing, Cell::new(row, left), piece);
                }
                if !pack_bytes(
                    &rule,
                    &Matrix::text(&strip, height, width),
                    words,
                    &mut pace,
                ) {
                    return false;
                }
                pace.spend(STRIP / 8);
            }
        }
        true
    }
}

/// Names the first cell that the legend does not cover. There may be none after all, if another
/// thread has written to the array since it was packed.
#[cold]
fn find_bad_value(matrix: &Matrix<'_>, legend: &Legend) -> Result<()> {
    let mut pace = Pace::default();
    for row in 0..matrix.shape.0 {
        for col in 0..matrix.shape.1 {
            let cell = Cell::new(row, col);
            let value = matrix.value(cell);
            if legend.is_open(value).is_none() {
                return Err(Error::new(Field::named("grid"), Fault::Value(cell, value)));
            }
            pace.spend(1);
        }
    }
    Ok(())
}
