//! Lists of cells as a caller names them.

use std::borrow::Cow;
use std::ops::Range;

use super::matrix::snapshot;
use super::{Legend, Matrix, OneCell, Place, Source, Tile};
use crate::engine::cpu::prefetch;
use crate::engine::error::check_len;
use crate::engine::interrupt::Pace;
use crate::engine::{Error, Fault, Field, Grid, List, Point, Result, Role};

/// Some cells, not yet checked against any grid.
#[derive(Clone, Copy, Debug)]
pub enum Places<'a> {
    /// Listed one by one.
    Points(&'a [Point]),
    /// The rows of an `(n, 2)` array.
    Matrix(Matrix<'a>),
    /// The true cells of a bool array of the grid's shape.
    Mask(Source<'a>),
    /// Every cell of a kind, in row-major order.
    Tile(&'a Tile),
    /// Listed one by one, with tiles among them.
    Mixed(&'a [Place<Tile>]),
}

/// [`Places`] in memory of their own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is as in `Places`")]
pub enum CellList {
    Points(List<Point>),
    Tile(Tile),
    Mixed(List<Place<Tile>>),
}

impl<'a> From<&'a CellList> for Places<'a> {
    #[inline(always)]
    fn from(list: &'a CellList) -> Self {
        match list {
            CellList::Points(points) => Self::Points(points),
            CellList::Tile(tile) => Self::Tile(tile),
            CellList::Mixed(places) => Self::Mixed(places),
        }
    }
}

impl<'a> From<&'a Tile> for Places<'a> {
    fn from(tile: &'a Tile) -> Self {
        Self::Tile(tile)
    }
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
            Self::Mixed(places) => places.len(),
            Self::Mask(_) | Self::Tile(_) => 0,
        }
    }

    /// Entry `index` of a list.
    #[inline(always)]
    pub(in crate::engine) fn get(
        &self,
        index: usize,
        name: &'static str,
    ) -> Result<Place<&'a Tile>> {
        check_len(name, self.listed(), index + 1)?;
        Ok(Place::At(match *self {
            Self::Points(points) => snapshot(&points[index]),
            Self::Matrix(ref matrix) => match matrix.as_points() {
                Some(points) => snapshot(&points[index]),
                None => check_pairs(matrix, name)?.point(index, Field::entry(name, index))?,
            },
            Self::Mixed(places) => return Ok(places[index].place()),
            Self::Mask(_) | Self::Tile(_) => unreachable!("these list no cell"),
        }))
    }

    /// The cells as a set, unless they are listed one by one. Tiles are looked for in `values`.
    fn as_set(&self, values: Option<&Source<'_>>, name: &'static str) -> Option<Result<Grid>> {
        match self {
            Self::Mask(mask) => Some(
                mask.to_grid(&Legend::Standard)
                    .map_err(|error| error.renamed(name)),
            ),
            Self::Tile(tile) => Some(tile.find(values, Field::named(name))),
            _ => None,
        }
    }

    /// All of the cells, in order. Tiles are looked for in `values`.
    #[inline(always)]
    pub fn points(self, values: Option<&Source<'_>>, name: &'static str) -> Result<Points<'a>> {
        if let Self::Matrix(matrix) = &self {
            check_pairs(matrix, name)?;
        }
        self.in_place().map_or_else(
            || Ok(Points(self.read(values, name)?.into_vec().into())),
            Ok,
        )
    }

    /// The cells where they lie, if they are laid out as points are.
    #[inline(always)]
    pub(in crate::engine) fn in_place(&self) -> Option<Points<'a>> {
        match *self {
            Self::Points(points) => Some(Points(points.into())),
            Self::Matrix(matrix) => Some(Points(matrix.as_points()?.into())),
            _ => None,
        }
    }

    fn read(self, values: Option<&Source<'_>>, name: &'static str) -> Result<List<Point>> {
        let (mut points, mut pace) = (List::with_capacity(self.listed()), Pace::default());
        if let Some(set) = self.as_set(values, name) {
            points.extend(set?.cells().map(Point::from).inspect(|_| pace.spend(1)));
        }
        for index in 0..self.listed() {
            let field = Field::entry(name, index);
            points.extend(match self {
                Self::Matrix(matrix) => Some(matrix.point(index, field)?),
                _ => self
                    .get(index, name)?
                    .point(values, field, Role::Other, false)?,
            });
            pace.spend(1);
        }
        Ok(points)
    }

    /// Refuses a mask that is not of `shape`.
    #[inline(always)]
    pub(in crate::engine) fn check_mask(
        &self,
        shape: (usize, usize),
        name: &'static str,
    ) -> Result<()> {
        match self {
            Self::Mask(mask) if mask.shape() != shape => Err(Error::new(
                Field::named(name),
                Fault::MaskShape(mask.shape(), shape),
            )),
            _ => Ok(()),
        }
    }

    /// These cells as a set in a grid of `shape`.
    pub(in crate::engine) fn to_set(
        self,
        shape: (usize, usize),
        values: Option<&Source<'_>>,
        name: &'static str,
    ) -> Result<Grid> {
        self.check_mask(shape, name)?;
        if let Some(set) = self.as_set(values, name) {
            return set;
        }
        let (mut set, mut pace) = (Grid::walls(shape.0, shape.1), Pace::default());
        for (index, point) in self.points(values, name)?.iter().enumerate() {
            set.set(set.locate(point, Field::entry(name, index))?, true);
            pace.spend(1);
        }
        Ok(set)
    }
}

#[inline(always)]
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

    /// Each of those in `range`, if there are so many.
    #[inline(always)]
    pub(in crate::engine) fn part(
        &self,
        range: Range<usize>,
    ) -> Option<impl Iterator<Item = Point>> {
        Some(self.0.get(range)?.iter().map(snapshot))
    }

    /// Whether `test` holds for each point in `range`. It is the quickest way through a long list.
    #[inline(always)]
    pub(in crate::engine) fn all(
        &self,
        range: Range<usize>,
        mut test: impl FnMut(Point) -> bool,
    ) -> bool {
        let mut test = |point| test(snapshot(point));
        let (cache_lines, rest) = self.0[range].as_chunks::<4>();
        for line @ [a, b, c, d] in cache_lines {
            // A long list is in no cache, and the CPU's own prefetch stops at each page.
            prefetch(std::ptr::from_ref(line).wrapping_add(32));
            if !(test(a) && test(b) && test(c) && test(d)) {
                return false;
            }
        }
        rest.iter().all(test)
    }
}
