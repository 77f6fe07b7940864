//! Turning an array's values into a grid's bits. Validation rides on the same vector pass.

use crate::engine::bits::low_bits;
use crate::engine::cpu::{Cpu, tuned};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Element, Error, Fault, Field, Grid, Legend, Matrix, Result, Value};

/// For up to 64 cells: which are open, and which the legend does not cover.
type Sorted = (u64, u64);

/// A legend for one-byte values, in a form that needs only comparisons with a few bytes.
#[derive(Clone, Copy)]
pub(in crate::engine) enum ByteRule {
    /// Two values are allowed.
    Pair { open: u8, wall: u8 },
    /// The first `len` of `bytes` are walls if `flip` is all ones, and open if it is 0.
    Few {
        bytes: [u8; 8],
        len: usize,
        flip: u32,
        /// Whether an open line end is refused.
        text: bool,
    },
}

impl ByteRule {
    /// `None` for wide elements and long legends.
    #[inline]
    pub fn new(element: Element, legend: &Legend) -> Option<Self> {
        let few = |bytes, len, are_open: bool| {
            let flip = if are_open { 0 } else { u32::MAX };
            Some(Self::Few {
                bytes,
                len,
                flip,
                text: element == Element::Latin1 && !are_open,
            })
        };
        match (element, legend) {
            (Element::Bool, _) => {
                let when_false = legend.is_open(Value::Whole(0))?;
                let when_true = legend.is_open(Value::Whole(1))?;
                // True is any byte but 0, so only 0 can be listed.
                few([0; 8], usize::from(when_false != when_true), !when_true)
            }
            (Element::U8 | Element::I8, Legend::Standard) => Some(Self::Pair { open: 1, wall: 0 }),
            (Element::Latin1, Legend::Standard) => Some(Self::Pair {
                open: b'.',
                wall: b'#',
            }),
            (Element::U8 | Element::I8 | Element::Latin1, Legend::Listed(listed)) => {
                let lowest = if element == Element::I8 { -128 } else { 0 };
                let possible = |value: &&i128| (lowest..lowest + 256).contains(*value);
                let (mut bytes, mut len) = ([0; 8], 0);
                for &value in listed.values.iter().filter(possible) {
                    *bytes.get_mut(len)? = value as u8;
                    len += 1;
                }
                few(bytes, len, listed.are_open)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn sort_block(&self, cpu: Cpu, block: &[u8; 32]) -> Sorted {
        match *self {
            Self::Pair { open, wall } => {
                let open = cpu.matches(block, open);
                (open.into(), (!(open | cpu.matches(block, wall))).into())
            }
            Self::Few {
                bytes,
                len,
                flip,
                text,
            } => {
                let mut listed = 0;
                for &byte in &bytes[..len] {
                    listed |= cpu.matches(block, byte);
                }
                let ends = if text {
                    cpu.matches(block, b'\n') | cpu.matches(block, b'\r')
                } else {
                    0
                };
                ((listed ^ flip).into(), (ends & !listed).into())
            }
        }
    }

    /// Sorts the 32 bytes from `at`, or as many as there are. `bytes` has at least 32.
    #[inline(always)]
    fn sort_from(&self, cpu: Cpu, bytes: &[u8], at: usize) -> Sorted {
        // Near the end, the block starts early and the bytes before `at` are shifted out.
        let from = at.min(bytes.len() - 32);
        let block = bytes[from..].first_chunk().expect("32 bytes follow");
        let (open, bad) = self.sort_block(cpu, block);
        (open >> (at - from), bad >> (at - from))
    }

    /// Sorts the `len` bytes from `at`, for `len` in 1..=64. `bytes` has at least 32.
    #[inline(always)]
    pub fn sort(&self, cpu: Cpu, bytes: &[u8], at: usize, len: usize) -> Sorted {
        let (mut open, mut bad) = self.sort_from(cpu, bytes, at);
        if len > 32 {
            let high = self.sort_from(cpu, bytes, at + 32);
            (open, bad) = (open | (high.0 << 32), bad | (high.1 << 32));
        }
        (open & low_bits(len), bad & low_bits(len))
    }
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
        self.reset(matrix.shape.0, matrix.shape.1);
        if let (1, Some(rule)) = (matrix.strides.1, ByteRule::new(matrix.element, legend)) {
            return self.pack_bytes(matrix, rule);
        }
        macro_rules! pack {
            ($number:ty, $wall:expr, $open:expr, $value:expr) => {
                self.pack_values(
                    matrix,
                    legend,
                    <$number>::from_ne_bytes,
                    [$wall, $open],
                    $value,
                )
            };
            ($integer:ty) => {
                pack!($integer, 0, 1, |number| Value::Whole(number.into()))
            };
        }
        match matrix.element {
            Element::Bool => {
                let truth = |byte: [u8; 1]| byte != [0];
                let value = |truth: bool| Value::Whole(truth.into());
                self.pack_values(matrix, legend, truth, [false, true], value)
            }
            Element::U8 => pack!(u8),
            Element::I8 => pack!(i8),
            Element::U16 => pack!(u16),
            Element::I16 => pack!(i16),
            Element::U32 => pack!(u32),
            Element::I32 => pack!(i32),
            Element::U64 => pack!(u64),
            Element::I64 => pack!(i64),
            Element::I128 => {
                self.pack_values(matrix, legend, i128::from_ne_bytes, [0, 1], Value::Whole)
            }
            Element::F32 => pack!(f32, 0.0, 1.0, |number| f64::from(number).into()),
            Element::F64 => pack!(f64, 0.0, 1.0, Value::from),
            Element::Latin1 => pack!(u8, b'#', b'.', |byte| Value::Symbol(byte.into())),
            Element::Ucs4 => pack!(u32, '#'.into(), '.'.into(), Value::Symbol),
        }
    }

    /// Packs rows of adjacent bytes, straight from the caller's memory.
    fn pack_bytes(&mut self, matrix: &Matrix<'_>, rule: ByteRule) -> bool {
        let mut padded = [0; 32];
        let mut bytes = matrix.bytes;
        if bytes.len() < 32 {
            padded[..bytes.len()].copy_from_slice(bytes);
            bytes = &padded;
        }
        tuned!(|cpu| {
            // Copies stay in registers, where captured values would be read again for each row.
            let (rule, bytes, matrix) = ({ rule }, { bytes }, *matrix);
            let (cols, stride, mut any_bad) = (self.cols(), self.stride(), 0);
            if stride == 1 {
                for (row, word) in self.words.iter_mut().enumerate() {
                    let (open, bad) = rule.sort(cpu, bytes, matrix.offset(row, 0), cols);
                    (*word, any_bad) = (open, any_bad | bad);
                }
                return any_bad == 0;
            }
            let mut pace = Pace::default();
            for (row, words) in self.words.chunks_exact_mut(stride).enumerate() {
                let at = matrix.offset(row, 0);
                let (blocks, _) = bytes[at..][..cols].as_chunks();
                for (word, [low, high]) in words.iter_mut().zip(blocks.as_chunks().0) {
                    let (low, high) = (rule.sort_block(cpu, low), rule.sort_block(cpu, high));
                    (*word, any_bad) = (low.0 | (high.0 << 32), any_bad | low.1 | high.1);
                }
                if let rest @ 1.. = cols % 64 {
                    let (open, bad) = rule.sort(cpu, bytes, at + cols - rest, rest);
                    (words[stride - 1], any_bad) = (open, any_bad | bad);
                }
                pace.spend(stride);
            }
            any_bad == 0
        })
    }

    /// Packs `N`-byte values, comparing each at its full width. `standard` is `[wall, open]`.
    #[inline(always)]
    fn pack_values<const N: usize, T: Copy + PartialEq>(
        &mut self,
        matrix: &Matrix<'_>,
        legend: &Legend,
        decode: impl Fn([u8; N]) -> T + Copy,
        standard: [T; 2],
        value: impl Fn(T) -> Value,
    ) -> bool {
        match legend {
            Legend::Standard => self.pack_marks(matrix, |raw| {
                let cell = decode(raw);
                let (wall, open) = (cell == standard[0], cell == standard[1]);
                u8::from(open) | (u8::from(!(wall | open)) << 1)
            }),
            Legend::Listed(_) => self.pack_marks(matrix, |raw| {
                legend.is_open(value(decode(raw))).map_or(2, u8::from)
            }),
        }
    }

    /// Packs through a buffer of marks: 0 for a wall, 1 for an open cell, 2 for a bad value.
    #[inline(always)]
    fn pack_marks<const N: usize>(
        &mut self,
        matrix: &Matrix<'_>,
        mark: impl Fn([u8; N]) -> u8,
    ) -> bool {
        let (cols, stride) = (self.cols(), self.stride());
        let adjacent = matrix.strides.1 == N.cast_signed() && !matrix.swapped;
        tuned!(|cpu| {
            let (mut pace, mut any_bad, mut marks) = (Pace::default(), 0, [0; 64]);
            for (row, words) in self.words.chunks_exact_mut(stride).enumerate() {
                for (col, word) in (0..cols).step_by(64).zip(words) {
                    let len = (cols - col).min(64);
                    if adjacent {
                        let values = &matrix.bytes[matrix.offset(row, col)..][..len * N];
                        for (out, raw) in marks.iter_mut().zip(values.as_chunks().0) {
                            *out = mark(*raw);
                        }
                    } else {
                        for (at, out) in marks[..len].iter_mut().enumerate() {
                            *out = mark(matrix.raw(row, col + at));
                        }
                    }
                    let (open, bad) = ByteRule::Pair { open: 1, wall: 0 }.sort(cpu, &marks, 0, len);
                    (*word, any_bad) = (open, any_bad | bad);
                    pace.spend(1);
                }
            }
            any_bad == 0
        })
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
