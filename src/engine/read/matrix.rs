//! Borrowed arrays of any element type, strides, alignment and byte order.
//!
//! Another thread may write to the memory. Every read is bounds-checked and copies its value
//! out before use, so that can spoil an answer and nothing more.

use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Error, Fault, Field, Point, Result, Value};

/// How one value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the numeric variants are Rust's own types")]
pub enum Element {
    /// One byte; any but 0 is true.
    Bool,
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F32,
    F64,
    /// A character in one byte.
    Latin1,
    /// A character in four bytes.
    Ucs4,
}

impl Element {
    /// Bytes per value.
    #[inline(always)]
    pub const fn size(self) -> usize {
        match self {
            Self::Bool | Self::U8 | Self::I8 | Self::Latin1 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 | Self::Ucs4 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// Whether values are characters.
    #[inline(always)]
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Latin1 | Self::Ucs4)
    }
}

/// A two-dimensional array. Reading panics if a cell would lie outside `bytes`.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a> {
    /// Memory that holds every cell.
    pub bytes: &'a [u8],
    /// Where in it the cell (0, 0) starts.
    pub origin: usize,
    /// `(rows, cols)`.
    pub shape: (usize, usize),
    /// Bytes from a cell to the one below it, and to the one on its right.
    pub strides: (isize, isize),
    /// How each cell is stored.
    pub element: Element,
    /// Whether the byte order is the opposite of this machine's.
    pub swapped: bool,
}

impl<'a> Matrix<'a> {
    /// Values in row-major order with no gaps.
    pub fn dense(bytes: &'a [u8], rows: usize, cols: usize, element: Element) -> Self {
        let size = element.size();
        Self {
            bytes,
            origin: 0,
            shape: (rows, cols),
            strides: ((cols * size).cast_signed(), size.cast_signed()),
            element,
            swapped: false,
        }
    }

    /// One-byte characters in row-major order with no line breaks.
    pub fn text(bytes: &'a [u8], rows: usize, cols: usize) -> Self {
        Self::dense(bytes, rows, cols, Element::Latin1)
    }

    pub(in crate::engine) fn transposed(&self) -> Self {
        Self {
            shape: (self.shape.1, self.shape.0),
            strides: (self.strides.1, self.strides.0),
            ..*self
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn offset(&self, row: usize, col: usize) -> usize {
        let down = row.cast_signed() * self.strides.0;
        let across = col.cast_signed() * self.strides.1;
        self.origin.wrapping_add_signed(down + across)
    }

    /// The `N` bytes of one cell, in this machine's order.
    #[inline(always)]
    pub(in crate::engine) fn raw<const N: usize>(&self, row: usize, col: usize) -> [u8; N] {
        let mut raw = [0; N];
        raw.copy_from_slice(&self.bytes[self.offset(row, col)..][..N]);
        if self.swapped {
            raw.reverse();
        }
        raw
    }

    /// What one cell holds.
    #[inline]
    pub fn value(&self, Cell { row, col }: Cell) -> Value {
        macro_rules! read {
            ($number:ty) => {
                <$number>::from_ne_bytes(self.raw(row, col)).into()
            };
        }
        match self.element {
            Element::Bool => Value::Whole((self.raw(row, col) != [0]).into()),
            Element::U8 => Value::Whole(read!(u8)),
            Element::I8 => Value::Whole(read!(i8)),
            Element::U16 => Value::Whole(read!(u16)),
            Element::I16 => Value::Whole(read!(i16)),
            Element::U32 => Value::Whole(read!(u32)),
            Element::I32 => Value::Whole(read!(i32)),
            Element::U64 => Value::Whole(read!(u64)),
            Element::I64 => Value::Whole(read!(i64)),
            Element::F32 => f64::from(f32::from_ne_bytes(self.raw(row, col))).into(),
            Element::F64 => read!(f64),
            Element::Latin1 => Value::Symbol(read!(u8)),
            Element::Ucs4 => Value::Symbol(read!(u32)),
        }
    }

    /// The rows of this `(n, 2)` array where they lie, if it is laid out as points are.
    #[inline]
    pub fn as_points(&self) -> Option<&'a [Point]> {
        if self.element != Element::I64 || self.swapped || self.strides != (16, 8) {
            return None;
        }
        // SAFETY: any bytes are valid integers, and `align_to` sees to the alignment.
        let (before, points, _) = unsafe { self.bytes[self.origin..].align_to::<Point>() };
        points.get(..self.shape.0).filter(|_| before.is_empty())
    }

    /// Replaces `points` with the rows of this `(n, 2)` array. After an error it holds the rows
    /// before the bad one.
    pub fn read_points(&self, name: &'static str, points: &mut Vec<Point>) -> Result<()> {
        points.clear();
        if let Some(rows) = self.as_points() {
            points.extend_from_slice(rows);
            return Ok(());
        }
        if self.element == Element::I64 {
            let read = |row, col| i64::from_ne_bytes(self.raw(row, col));
            points.extend((0..self.shape.0).map(|row| [read(row, 0), read(row, 1)]));
            return Ok(());
        }
        let mut pace = Pace::default();
        for row in 0..self.shape.0 {
            let read = |col| self.value(Cell::new(row, col));
            let field = Field::entry(name, row);
            points.push([read(0).coordinate(field)?, read(1).coordinate(field)?]);
            pace.spend(1);
        }
        Ok(())
    }
}

impl Value {
    /// This value as a row or a column, or an error that names `field`.
    #[inline]
    pub fn coordinate(self, field: Field) -> Result<i64> {
        match self {
            Self::Whole(number) if i64::try_from(number).is_ok() => Ok(number as i64),
            _ => Err(Error::new(field, Fault::Coordinate(self))),
        }
    }
}

/// Matrices of one shape at even steps through the same memory.
#[derive(Clone, Copy, Debug)]
pub struct Stack<'a> {
    /// The first matrix. Its `bytes` hold them all.
    pub first: Matrix<'a>,
    /// How many there are.
    pub len: usize,
    /// Bytes from each to the next.
    pub stride: isize,
}

impl<'a> Stack<'a> {
    /// The matrix at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Matrix<'a> {
        let step = index.cast_signed() * self.stride;
        let origin = self.first.origin.wrapping_add_signed(step);
        Matrix {
            origin,
            ..self.first
        }
    }
}
