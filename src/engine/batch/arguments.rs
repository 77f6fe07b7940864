//! What a batch is asked about: its grids, and values that are shared or given for each.

use std::borrow::Cow;

use crate::engine::{Grid, Legend, Matrix, Point, Result, Stack};

/// A listed cell, such as a visit, is counted as this many cells of a grid.
const WORK_PER_POINT: usize = 4;

/// A grid that is packed already, or an array that is packed when its turn comes.
#[derive(Debug)]
pub enum Source<'a> {
    /// Values that the legend has yet to read.
    Matrix(Matrix<'a>),
    /// A finished grid.
    Packed(Cow<'a, Grid>),
}

impl Source<'_> {
    /// How many cells there are.
    #[inline]
    pub fn area(&self) -> usize {
        match self {
            Self::Matrix(matrix) => matrix.shape.0.saturating_mul(matrix.shape.1),
            Self::Packed(grid) => grid.area(),
        }
    }
}

/// The grids of a batch, or a mask for each.
#[derive(Debug)]
pub enum Grids<'a> {
    /// All of one shape, in one array.
    Stack(Stack<'a>),
    /// Of any shapes.
    List(Vec<Source<'a>>),
}

impl Grids<'_> {
    pub(super) fn get<'s>(
        &'s self,
        index: usize,
        legend: &Legend,
        spare: &'s mut Grid,
    ) -> Result<&'s Grid> {
        match self {
            Self::Stack(stack) => spare.read_again(&stack.get(index), legend)?,
            Self::List(sources) => match &sources[index] {
                Source::Matrix(matrix) => spare.read_again(matrix, legend)?,
                Source::Packed(grid) => return Ok(grid),
            },
        }
        Ok(spare)
    }
}

/// A value for all grids, or one for each.
#[derive(Debug)]
pub enum Each<'a, T: Clone> {
    /// The same for every grid.
    Shared(T),
    /// In the order of the grids.
    PerGrid(Cow<'a, [T]>),
}

impl<T: Clone> Each<'_, T> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &T {
        match self {
            Self::Shared(value) => value,
            Self::PerGrid(values) => &values[index],
        }
    }
}

/// A list of cells for each grid.
#[derive(Debug)]
pub enum CellLists<'a> {
    /// Lists that are read already.
    Read(Each<'a, Vec<Point>>),
    /// An `(N, n, 2)` array, read one list at a time.
    Stack(Stack<'a>),
}

impl CellLists<'_> {
    pub(super) fn get<'s>(
        &'s self,
        index: usize,
        name: &'static str,
        spare: &'s mut Vec<Point>,
    ) -> Result<&'s [Point]> {
        match self {
            Self::Read(lists) => Ok(lists.get(index)),
            Self::Stack(stack) => match stack.get(index).as_points() {
                Some(points) => Ok(points),
                None => stack
                    .get(index)
                    .read_points(name, spare)
                    .map(|()| &spare[..]),
            },
        }
    }

    /// The work of going through the lists of `grids` grids.
    pub(super) fn work(&self, grids: usize) -> usize {
        let points = match self {
            Self::Read(Each::Shared(list)) => list.len().saturating_mul(grids),
            Self::Read(Each::PerGrid(lists)) => lists.iter().map(Vec::len).sum(),
            Self::Stack(stack) => stack.first.shape.0.saturating_mul(grids),
        };
        points.saturating_mul(WORK_PER_POINT)
    }
}

/// The cells closed for a batch's searches.
#[derive(Debug, Default)]
pub enum Blocked<'a> {
    /// None.
    #[default]
    Nothing,
    /// Listed cells.
    Cells(CellLists<'a>),
    /// One mask for all grids.
    Mask(Grid),
    /// A mask for each grid.
    Masks(Grids<'a>),
}
