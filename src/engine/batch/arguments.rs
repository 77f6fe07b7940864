//! What a batch is asked about: its grids, and values that are shared or given for each.

use std::ops::Range;

use crate::engine::error::check_len;
use crate::engine::{Costs, List, Place, Places, Point, Result, Source, Stack, Tile};

/// A listed cell, such as a visit, is counted as this many cells of a grid.
const WORK_PER_POINT: usize = 4;

/// The grids of a batch.
#[derive(Debug)]
pub enum Grids<'a> {
    /// All of one shape, in one array.
    Stack(Stack<'a>),
    /// Of any shapes.
    List(List<Source<'a>>),
}

impl<'a> Grids<'a> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Result<Source<'a>> {
        match self {
            Self::Stack(stack) => stack.get(index, "grids").map(Source::Matrix),
            Self::List(sources) => entry(sources, index, "grids").copied(),
        }
    }

    /// How many cells the first `len` grids have.
    pub(super) fn work(&self, len: usize) -> usize {
        match self {
            Self::Stack(stack) => Source::Matrix(stack.first).area().saturating_mul(len),
            Self::List(sources) => sources
                .iter()
                .map(Source::area)
                .fold(0, usize::saturating_add),
        }
    }
}

#[inline(always)]
fn entry<'a, T>(values: &'a [T], index: usize, name: &'static str) -> Result<&'a T> {
    check_len(name, values.len(), index + 1).map(|()| &values[index])
}

/// A value for all grids, or one for each.
#[derive(Debug)]
pub enum Each<T> {
    /// The same for every grid.
    Shared(T),
    /// In the order of the grids.
    PerGrid(List<T>),
}

impl<T> Each<T> {
    /// The value for grid `index`. An error calls the values `name`.
    #[inline(always)]
    pub fn get(&self, index: usize, name: &'static str) -> Result<&T> {
        match self {
            Self::Shared(value) => Ok(value),
            Self::PerGrid(values) => entry(values, index, name),
        }
    }

    /// What `view` makes of each value.
    pub fn try_map<'a, U, E>(
        &'a self,
        mut view: impl FnMut(&'a T) -> Result<U, E>,
    ) -> Result<Each<U>, E> {
        Ok(match self {
            Self::Shared(value) => Each::Shared(view(value)?),
            Self::PerGrid(values) => {
                Each::PerGrid(values.iter().map(view).collect::<Result<_, E>>()?)
            }
        })
    }
}

/// One cell in each grid, such as its start.
#[derive(Clone, Copy, Debug)]
pub enum CellEach<'a> {
    /// The same for every grid.
    Shared(Place<&'a Tile>),
    /// In the order of the grids.
    PerGrid(Places<'a>),
}

impl<'a> CellEach<'a> {
    /// The cell in grid `index`. An error calls the cells `name`.
    #[inline(always)]
    pub fn get(&self, index: usize, name: &'static str) -> Result<Place<&'a Tile>> {
        match self {
            Self::Shared(place) => Ok(*place),
            Self::PerGrid(places) => places.get(index, name),
        }
    }

    /// Visits the cells in the grids `items`, until one is bad, is a tile, or `visit` fails.
    #[inline(always)]
    pub(super) fn for_points(
        &self,
        mut items: Range<usize>,
        mut visit: impl FnMut(Point) -> Option<()>,
    ) -> Option<()> {
        if let Self::PerGrid(places) = self
            && let Some(points) = places.in_place()
        {
            for point in points.part(items)? {
                visit(point)?;
            }
            return Some(());
        }
        items.try_for_each(|index| match self.get(index, "").ok()? {
            Place::At(point) => visit(point),
            Place::Tile(_) => None,
        })
    }
}

/// Some cells in each grid, such as its targets.
#[derive(Debug)]
pub enum CellLists<'a> {
    /// One list for all, or one for each.
    Each(Each<Places<'a>>),
    /// An `(N, n, 2)` array.
    Stack(Stack<'a>),
    /// An `(N, H, W)` bool array.
    Masks(Stack<'a>),
}

impl<'a> CellLists<'a> {
    /// The cells in grid `index`. An error calls the lists `name`.
    #[inline(always)]
    pub fn get(&self, index: usize, name: &'static str) -> Result<Places<'a>> {
        Ok(match self {
            Self::Each(lists) => *lists.get(index, name)?,
            Self::Stack(stack) => Places::Matrix(stack.get(index, name)?),
            Self::Masks(stack) => Places::Mask(Source::Matrix(stack.get(index, name)?)),
        })
    }

    /// The work of going through the lists of `grids` grids.
    pub fn work(&self, grids: usize) -> usize {
        let points = match self {
            Self::Each(Each::Shared(list)) => list.listed().saturating_mul(grids),
            Self::Each(Each::PerGrid(lists)) => lists.iter().map(Places::listed).sum(),
            Self::Stack(stack) => stack.first.shape.0.saturating_mul(grids),
            Self::Masks(_) => 0,
        };
        points.saturating_mul(WORK_PER_POINT)
    }
}

/// The costs of each grid's cells.
#[derive(Debug)]
pub enum CostsEach<'a> {
    /// The same for all, or some for each.
    Each(Each<Costs<'a>>),
    /// An `(N, H, W)` array.
    Stack(Stack<'a>),
}

impl<'a> CostsEach<'a> {
    /// Those of grid `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Result<Costs<'a>> {
        match self {
            Self::Each(costs) => costs.get(index, "cost").copied(),
            Self::Stack(stack) => stack.get(index, "cost").map(Costs::Matrix),
        }
    }
}

/// The cells that each grid is searched from.
#[derive(Debug)]
pub enum Starts<'a> {
    /// One each, though a tile still means all its cells.
    One(CellEach<'a>),
    /// Any number.
    Several(CellLists<'a>),
}

impl Starts<'_> {
    /// What `ask` makes of those in grid `index`.
    #[inline(always)]
    pub fn with<T>(&self, index: usize, ask: impl FnOnce(Places<'_>) -> Result<T>) -> Result<T> {
        let point;
        ask(match self {
            Self::Several(lists) => lists.get(index, "starts")?,
            Self::One(cells) => match cells.get(index, "starts")? {
                Place::Tile(tile) => Places::Tile(tile),
                Place::At(at) => {
                    point = [at];
                    Places::Points(&point)
                }
            },
        })
    }
}
