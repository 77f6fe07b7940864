//! Lists of cells as a caller names them.

use std::borrow::Cow;
use std::ops::Range;

use super::matrix::snapshot;
use super::{Legend, Matrix, Source};
use crate::engine::cpu::Cpu;
use crate::engine::error::check_len;
use crate::engine::interrupt::Pace;
use crate::engine::{Error, Fault, Field, Grid, List, Point, Result};

/// Some cells, not yet checked against any grid.
#[derive(Clone, Copy, Debug)]
pub enum Places<'a> {
    /// Listed one by one.
    Points(&'a [Point]),
    /// The rows of an `(n, 2)` array.
    Matrix(Matrix<'a>),
    /// The true cells of a bool array of the grid's shape.
    Mask(Source<'a>),
}

impl<'a> From<&'a [Point]> for Places<'a> {
    fn from(points: &'a [Point]) -> Self {
        Self::Points(points)
    }
}

impl<'a, const N: usize> From<&'a [Point; N]> for Places<'a> {
    fn from(points: &'a [Point; N]) -> Self {
        Self::Points(points)
    }
}

impl<'a> Places<'a> {
    /// How many cells are listed one by one.
    #[inline]
    pub fn listed(&self) -> usize {
        match self {
            Self::Points(points) => points.len(),
            Self::Matrix(matrix) => matrix.shape.0,
            Self::Mask(_) => 0,
        }
    }

    /// Entry `index` of a list.
    #[inline(always)]
    pub(in crate::engine) fn get(&self, index: usize, name: &'static str) -> Result<Point> {
        check_len(name, self.listed(), index + 1)?;
        match self {
            Self::Points(points) => Ok(snapshot(&points[index])),
            Self::Matrix(matrix) => match matrix.as_points() {
                Some(points) => Ok(snapshot(&points[index])),
                None => check_pairs(matrix, name)?.point(index, Field::entry(name, index)),
            },
            Self::Mask(_) => unreachable!("a mask lists no cell"),
        }
    }

    /// All of the cells, in order.
    #[inline]
    pub fn points(self, name: &'static str) -> Result<Points<'a>> {
        let read: List<Point> = match self {
            Self::Points(points) => return Ok(Points(points.into())),
            Self::Matrix(matrix) => {
                if let Some(points) = check_pairs(&matrix, name)?.as_points() {
                    return Ok(Points(points.into()));
                }
                let (mut points, mut pace) = (List::with_capacity(matrix.shape.0), Pace::default());
                for row in 0..matrix.shape.0 {
                    points.push(matrix.point(row, Field::entry(name, row))?);
                    pace.spend(1);
                }
                points
            }
            Self::Mask(mask) => {
                let mut spare = Grid::default();
                let mask = mask
                    .pack(&Legend::Standard, &mut spare)
                    .map_err(|error| error.renamed(name))?;
                mask.cells().map(Point::from).collect()
            }
        };
        Ok(Points(read.into_vec().into()))
    }

    /// Opens or closes these cells in `grid`.
    pub(in crate::engine) fn set(
        self,
        grid: &mut Grid,
        open: bool,
        name: &'static str,
    ) -> Result<()> {
        let Self::Mask(mask) = self else {
            let mut pace = Pace::default();
            for (index, point) in self.points(name)?.iter().enumerate() {
                grid.set(grid.locate(point, Field::entry(name, index))?, open);
                pace.spend(1);
            }
            return Ok(());
        };
        let mut spare = Grid::default();
        let mask = mask
            .pack(&Legend::Standard, &mut spare)
            .map_err(|error| error.renamed(name))?;
        if mask.shape() != grid.shape() {
            let fault = Fault::MaskShape(mask.shape(), grid.shape());
            return Err(Error::new(Field::named(name), fault));
        }
        if open {
            grid.add(mask)
        } else {
            grid.subtract(mask)
        }
        Ok(())
    }
}

#[inline]
fn check_pairs<'m, 'a>(matrix: &'m Matrix<'a>, name: &'static str) -> Result<&'m Matrix<'a>> {
    check_len(name, matrix.shape.1, 2)?;
    matrix.check(name).map(|()| matrix)
}

/// Points that may still lie in a caller's memory. They are handed out only as copies, so that
/// what is checked is what is used.
#[derive(Debug)]
pub struct Points<'a>(Cow<'a, [Point]>);

impl Points<'_> {
    /// How many there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The points in memory of their own.
    pub fn into_list(self) -> List<Point> {
        match self.0 {
            Cow::Owned(points) => points.into(),
            Cow::Borrowed(_) => {
                let (mut points, mut pace) = (List::with_capacity(self.len()), Pace::default());
                points.extend(self.iter().inspect(|_| pace.spend(1)));
                points
            }
        }
    }

    /// Each in turn.
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Point> + '_ {
        self.0.iter().map(snapshot)
    }

    /// Whether `test` holds for each point in `range`. It is the quickest way through a long list.
    #[inline(always)]
    pub(in crate::engine) fn all(
        &self,
        cpu: Cpu,
        range: Range<usize>,
        mut test: impl FnMut(Point) -> bool,
    ) -> bool {
        let mut test = |point| test(snapshot(point));
        let (cache_lines, rest) = self.0[range].as_chunks::<4>();
        for line @ [a, b, c, d] in cache_lines {
            // A long list is in no cache, and the CPU's own prefetch stops at each page.
            cpu.prefetch(std::ptr::from_ref(line).wrapping_add(32));
            if !(test(a) && test(b) && test(c) && test(d)) {
                return false;
            }
        }
        rest.iter().all(test)
    }
}
