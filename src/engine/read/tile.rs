//! Cells named by what they hold.

use std::fmt;
use std::sync::Arc;

use super::{Legend, Source};
use crate::engine::{Error, Fault, Field, Grid, List, Point, Result, Role, Value};

/// The cells that hold any of some values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile(Arc<Legend>);

impl Tile {
    /// The cells that hold one of `values`, or in a grid of words one of `words`.
    pub fn new(values: impl IntoIterator<Item = Value>, words: List<String>) -> Self {
        Self(Arc::new(Legend::with_words(values, words, true)))
    }

    /// The values and the words, each sorted.
    pub fn values(&self) -> (impl Iterator<Item = Value>, &[String]) {
        let Legend::Listed(listed) = &*self.0 else {
            unreachable!("a tile lists its values")
        };
        let value = |&key: &i128| {
            if listed.has_symbols {
                Value::Symbol(key as u32)
            } else {
                Value::Whole(key)
            }
        };
        (listed.values.iter().map(value), &listed.words)
    }

    /// A legend by which just these cells are open.
    pub(in crate::engine) fn legend(&self) -> &Legend {
        &self.0
    }

    /// These cells among `values`. An error names `field`.
    pub(in crate::engine) fn find(
        &self,
        values: Option<&Source<'_>>,
        field: Field,
    ) -> Result<Grid> {
        let found = match values {
            None | Some(Source::Packed(_)) => return Err(Error::new(field, Fault::NoValues)),
            Some(values) => values.to_grid(&self.0),
        };
        found.map_err(|error| match *error.fault() {
            Fault::LegendKind { grid, .. } => Error::new(field, Fault::TileKind(grid)),
            _ => error,
        })
    }
}

/// One cell, not yet checked against any grid. `T` is a [`Tile`], or a reference to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place<T> {
    /// By its row and column.
    At(Point),
    /// The only cell of this kind.
    Tile(T),
}

/// What can stand for one cell: a [`Point`], a [`Tile`] or a [`Place`].
pub trait OneCell {
    /// It as a place.
    fn place(&self) -> Place<&Tile>;
}

impl OneCell for Point {
    #[inline(always)]
    fn place(&self) -> Place<&Tile> {
        Place::At(*self)
    }
}

impl OneCell for &Tile {
    #[inline(always)]
    fn place(&self) -> Place<&Tile> {
        Place::Tile(self)
    }
}

impl OneCell for Place<&Tile> {
    #[inline(always)]
    fn place(&self) -> Place<&Tile> {
        *self
    }
}

impl OneCell for Place<Tile> {
    #[inline(always)]
    fn place(&self) -> Place<&Tile> {
        match self {
            Self::At(point) => Place::At(*point),
            Self::Tile(tile) => Place::Tile(tile),
        }
    }
}

impl Place<&Tile> {
    /// The point among `values`. If `lenient`, several matches mean the first, and none `None`.
    #[inline(always)]
    pub(in crate::engine) fn point(
        self,
        values: Option<&Source<'_>>,
        field: Field,
        role: Role,
        lenient: bool,
    ) -> Result<Option<Point>> {
        match self {
            Self::At(point) => Ok(Some(point)),
            Self::Tile(tile) => tile.only_cell(values, field, role, lenient),
        }
    }
}

impl Tile {
    fn only_cell(
        &self,
        values: Option<&Source<'_>>,
        field: Field,
        role: Role,
        lenient: bool,
    ) -> Result<Option<Point>> {
        let matches = self.find(values, field)?;
        let mut cells = matches.cells();
        let fault = match (cells.next(), cells.next()) {
            (None, _) if !lenient => Fault::NoMatch(role, self.to_string()),
            (Some(first), Some(second)) if !lenient => {
                Fault::ManyMatches(role, self.to_string(), [first, second])
            }
            (first, _) => return Ok(first.map(Point::from)),
        };
        Err(Error::new(field, fault))
    }
}

impl fmt::Display for Tile {
    /// The first few values.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (values, words) = self.values();
        let mut shown = values
            .map(|value| value.to_string())
            .chain(words.iter().map(|word| format!("{word:.40?}")));
        out.write_str(&Vec::from_iter(shown.by_ref().take(4)).join(" or "))?;
        shown.next().map_or(Ok(()), |_| out.write_str(" or more"))
    }
}
