//! What it costs to enter each cell.

use std::borrow::Cow;

use super::matrix::widen;
use super::{Element, Matrix, Source, Tile};
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Error, Fault, Field, Grid, List, Result, Value};

const COST: Field = Field::named("cost");

/// The cells' costs as a caller gives them, not yet checked against any grid.
#[derive(Clone, Copy, Debug, Default)]
pub enum Costs<'a> {
    /// 1 for every cell.
    #[default]
    Uniform,
    /// A number for each cell.
    Matrix(Matrix<'a>),
    /// A number for each of some tiles, and 1 for the other cells.
    Tiles(&'a [(Tile, f64)]),
}

/// The costs of a grid's cells, whose values are not checked yet.
pub(in crate::engine) enum CellCosts<'a> {
    Uniform,
    /// In row-major order, as are the floats.
    Bytes(&'a [u8]),
    Floats(Cow<'a, [f64]>),
    /// In a form that is slower to read.
    Other(Matrix<'a>),
}

/// Whether a step may cost this much.
#[inline(always)]
pub(in crate::engine) fn is_cost(number: f64) -> bool {
    number > 0.0 && number < f64::INFINITY
}

impl<'a> Costs<'a> {
    /// The costs of the cells of `grid`. Tiles are looked for in `values`.
    pub(in crate::engine) fn on(
        self,
        grid: &Grid,
        values: Option<&Source<'_>>,
    ) -> Result<CellCosts<'a>> {
        match self {
            Self::Uniform | Self::Tiles([]) => Ok(CellCosts::Uniform),
            Self::Matrix(matrix) if matrix.shape != grid.shape() => Err(Error::new(
                COST,
                Fault::CostShape(matrix.shape, grid.shape()),
            )),
            Self::Matrix(matrix) => matrix.check("cost").map(|()| CellCosts::in_place(matrix)),
            Self::Tiles(tiles) => {
                let (mut costs, mut pace) = (List::filled(1.0, grid.area()), Pace::default());
                for (tile, cost) in tiles {
                    tile.find(values, COST)?.cells().for_each(|cell| {
                        costs[grid.index_of(cell)] = *cost;
                        pace.spend(1);
                    });
                }
                Ok(CellCosts::Floats(costs.into_vec().into()))
            }
        }
    }
}

impl<'a> CellCosts<'a> {
    fn in_place(matrix: Matrix<'a>) -> Self {
        let (rows, cols) = matrix.shape;
        if matrix.swapped
            || matrix.strides != Matrix::dense(&[], rows, cols, matrix.element).strides
        {
            return Self::Other(matrix);
        }
        let bytes = &matrix.bytes[matrix.origin..][..rows * cols * matrix.element.size()];
        // SAFETY: any bytes are valid floats, and `align_to` sees to the alignment.
        match (matrix.element, unsafe { bytes.align_to() }) {
            (Element::U8, _) => Self::Bytes(bytes),
            (Element::F64, ([], floats, [])) => Self::Floats(floats.into()),
            _ => Self::Other(matrix),
        }
    }

    /// The cost of `cell`, which is `index` in row-major order.
    #[inline(always)]
    pub fn of(&self, cell: Cell, index: usize) -> f64 {
        match self {
            Self::Uniform => 1.0,
            Self::Bytes(bytes) => bytes[index].into(),
            Self::Floats(floats) => floats[index],
            Self::Other(matrix) => {
                let mut cost = [0.0];
                read_floats(matrix, cell, &mut cost);
                cost[0]
            }
        }
    }

    /// Takes a form that is quick to read, refuses the first of the cells of `open` whose cost is not
    /// finite and above 0, and says whether none costs more than `most`.
    pub fn check(&mut self, open: &Grid, most: f64) -> Result<bool> {
        let mut pace = Pace::default();
        if let Self::Other(matrix) = self {
            let mut floats = List::filled(0.0, open.area());
            tuned!(
                |_| for (row, out) in floats.chunks_mut(open.cols()).enumerate() {
                    read_floats(matrix, Cell::new(row, 0), out);
                    pace.spend(open.stride());
                }
            );
            *self = Self::Floats(floats.into_vec().into());
        }
        let all_are_usual = match self {
            Self::Bytes(bytes) => all_open(open, bytes, |cost| cost > 0),
            Self::Floats(floats) => all_open(open, floats, |cost| (cost > 0.0) & (cost <= most)),
            _ => true,
        };
        for cell in open.cells().take_while(|_| !all_are_usual) {
            checked(cell, self.of(cell, open.index_of(cell)))?;
            pace.spend(1);
        }
        Ok(all_are_usual)
    }
}

/// `cost`, unless it cannot be that of the open cell `cell`.
#[inline(always)]
pub(in crate::engine) fn checked(cell: Cell, cost: f64) -> Result<f64> {
    match is_cost(cost) {
        true => Ok(cost),
        false => Err(Error::new(COST, Fault::Cost(cell, cost))),
    }
}

/// Whether `test` holds for those of the row-major `costs` that are open cells of `open`.
fn all_open<T: Copy>(open: &Grid, costs: &[T], test: impl Fn(T) -> bool) -> bool {
    let (mut failed, mut pace) = (0, Pace::default());
    tuned!(|cpu| for row in 0..open.rows() {
        for col in (0..open.cols()).step_by(32) {
            // A block may run on into the next row, where this row has no open cell.
            let (costs, mut passed) = (&costs[row * open.cols() + col..], [0; 32]);
            let mut test_all = |costs: &[T]| {
                for (passed, &cost) in passed.iter_mut().zip(costs) {
                    *passed = u8::from(test(cost));
                }
            };
            match costs.first_chunk::<32>() {
                Some(block) => test_all(block),
                None => test_all(costs),
            }
            failed |= cpu.matches(&passed, 0) & (open.row(row)[col / 64] >> (col % 64)) as u32;
        }
        pace.spend(open.stride());
    });
    failed == 0
}

#[cfg(feature = "python")]
impl Matrix<'_> {
    /// The numbers of the first row.
    pub(crate) fn floats(&self) -> List<f64> {
        let mut floats = List::filled(0.0, self.shape.1);
        read_floats(self, Cell::new(0, 0), &mut floats);
        floats
    }
}

/// Reads the numbers of one row, from `first` on.
#[inline(always)]
fn read_floats(matrix: &Matrix<'_>, first: Cell, out: &mut [f64]) {
    macro_rules! read {
        ($number:ty) => {
            read!(size_of::<$number>(), |raw| <$number>::from_ne_bytes(raw)
                as f64)
        };
        ($size:expr, $widen:expr) => {
            if matrix.strides.1 == $size as isize && !matrix.swapped {
                let row =
                    matrix.bytes[matrix.offset(first.row, first.col)..].as_chunks::<{ $size }>();
                for (out, &raw) in out.iter_mut().zip(row.0) {
                    *out = $widen(raw);
                }
            } else {
                for (out, col) in out.iter_mut().zip(first.col..) {
                    *out = $widen(matrix.raw::<{ $size }>(first.row, col));
                }
            }
        };
    }
    match matrix.element {
        Element::U8 => read!(u8),
        Element::I8 => read!(i8),
        Element::U16 => read!(u16),
        Element::I16 => read!(i16),
        Element::I32 => read!(i32),
        Element::I64 => read!(i64),
        Element::F16 => read!(2, |raw| f64::from(widen(raw))),
        Element::F32 => read!(f32),
        Element::F64 => read!(8, f64::from_ne_bytes),
        _ => {
            for (out, col) in out.iter_mut().zip(first.col..) {
                *out = match matrix.value(Cell::new(first.row, col)) {
                    Value::Whole(number) => number as f64,
                    _ => f64::NAN,
                };
            }
        }
    }
}
