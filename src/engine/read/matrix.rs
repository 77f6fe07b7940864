//! Borrowed arrays of any element type, strides, alignment and byte order.
//!
//! A binding may lend memory that another thread writes. So a value read here either only picks
//! bits of a grid, or is a coordinate, which [`snapshot`] pins before it is checked and used.

use crate::engine::error::check_len;
use crate::engine::{Cell, Error, Fault, Field, Kind, Point, Result, Value};

/// A copy of `point` that the compiler may not replace with a second read of its source.
#[inline(always)]
pub(super) fn snapshot(point: &Point) -> Point {
    // SAFETY: a reference is aligned and readable.
    unsafe {
        [
            std::ptr::read_volatile(&point[0]),
            std::ptr::read_volatile(&point[1]),
        ]
    }
}

/// A 16-bit float as a 32-bit one.
#[inline(always)]
pub(super) fn widen(half: [u8; 2]) -> f32 {
    let bits = u32::from(u16::from_ne_bytes(half));
    let (sign, rest) = ((bits & 0x8000) << 16, (bits & 0x7fff) << 13);
    // The fields move into place, and the product makes up for the smaller bias of the exponent.
    let scaled = f32::from_bits(sign | rest) * f32::from_bits((127 + 112) << 23);
    if bits & 0x7c00 == 0x7c00 {
        f32::from_bits(sign | rest | 0x7f80_0000)
    } else {
        scaled
    }
}

/// How one value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(
    missing_docs,
    reason = "the numeric variants are named as Rust names them"
)]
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
    I128,
    F16,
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
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 | Self::Ucs4 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
            Self::I128 => 16,
        }
    }

    /// Whether values are numbers or characters.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        match self {
            Self::Latin1 | Self::Ucs4 => Kind::Characters,
            _ => Kind::Numbers,
        }
    }
}

/// A two-dimensional array. One with a cell outside `bytes` is refused when it is read.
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
    #[inline(always)]
    pub fn dense(bytes: &'a [u8], rows: usize, cols: usize, element: Element) -> Self {
        let size = element.size();
        Self {
            bytes,
            origin: 0,
            shape: (rows, cols),
            strides: (cols.saturating_mul(size).cast_signed(), size.cast_signed()),
            element,
            swapped: false,
        }
    }

    /// One-byte characters in row-major order with no line breaks.
    pub fn text(bytes: &'a [u8], rows: usize, cols: usize) -> Self {
        Self::dense(bytes, rows, cols, Element::Latin1)
    }

    /// Refuses a matrix with a cell outside its bytes.
    #[inline(always)]
    pub(in crate::engine) fn check(&self, name: &'static str) -> Result<()> {
        // Numbers this small cannot overflow, and nearly every matrix has only such.
        let parts = [
            self.shape.0.wrapping_sub(1),
            self.shape.1.wrapping_sub(1),
            self.strides.0.cast_unsigned(),
            self.strides.1.cast_unsigned(),
            self.origin,
        ];
        let [down, across, row, col, origin] = parts.map(|part| part as u64);
        if (down | across | row | col | origin) >> 31 == 0
            && origin + down * row + across * col + self.element.size() as u64
                <= self.bytes.len() as u64
        {
            return Ok(());
        }
        self.check_any(name)
    }

    fn check_any(&self, name: &'static str) -> Result<()> {
        let reach = |len: usize, stride: isize| (len as i128 - 1) * stride as i128;
        let (down, across) = (
            reach(self.shape.0, self.strides.0),
            reach(self.shape.1, self.strides.1),
        );
        let lowest = down.min(0).saturating_add(across.min(0));
        let highest = down.max(0).saturating_add(across.max(0));
        let room = self.bytes.len() as i128 - self.element.size() as i128 - self.origin as i128;
        if self.shape.0 == 0
            || self.shape.1 == 0
            || (lowest >= -(self.origin as i128) && highest <= room)
        {
            return Ok(());
        }
        Err(Error::new(Field::named(name), Fault::Unbacked(self.shape)))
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
    #[inline(always)]
    pub(crate) fn value(&self, Cell { row, col }: Cell) -> Value {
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
            Element::I128 => Value::Whole(i128::from_ne_bytes(self.raw(row, col))),
            Element::F16 => f64::from(widen(self.raw(row, col))).into(),
            Element::F32 => f64::from(f32::from_ne_bytes(self.raw(row, col))).into(),
            Element::F64 => read!(f64),
            Element::Latin1 => Value::Symbol(read!(u8)),
            Element::Ucs4 => Value::Symbol(read!(u32)),
        }
    }

    /// The rows of this `(n, 2)` array where they lie, if it is laid out as points are.
    #[inline]
    pub(super) fn as_points(&self) -> Option<&'a [Point]> {
        if self.element != Element::I64 || self.swapped || self.strides != (16, 8) {
            return None;
        }
        // SAFETY: any bytes are valid integers, and `align_to` sees to the alignment.
        let (before, points, _) = unsafe { self.bytes.get(self.origin..)?.align_to::<Point>() };
        points.get(..self.shape.0).filter(|_| before.is_empty())
    }

    /// Row `row` of this checked `(n, 2)` array.
    #[inline(always)]
    pub(super) fn point(&self, row: usize, field: Field) -> Result<Point> {
        macro_rules! read {
            ($number:ty) => {
                [0, 1].map(|col| <$number>::from_ne_bytes(self.raw(row, col)).into())
            };
        }
        let other = |col| self.value(Cell::new(row, col)).coordinate(field);
        Ok(snapshot(&match self.element {
            Element::I64 => read!(i64),
            Element::I32 => read!(i32),
            _ => [other(0)?, other(1)?],
        }))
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
    /// The matrix at `index`. An error calls the stack `name`.
    #[inline(always)]
    pub fn get(&self, index: usize, name: &'static str) -> Result<Matrix<'a>> {
        check_len(name, self.len, index + 1)?;
        let step = index.cast_signed().wrapping_mul(self.stride);
        let origin = self.first.origin.wrapping_add_signed(step);
        Ok(Matrix {
            origin,
            ..self.first
        })
    }
}
