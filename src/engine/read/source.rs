//! A grid as a caller holds it.

use std::str::FromStr;

use super::{Element, Legend, Matrix};
use crate::engine::{Error, Fault, Field, Grid, List, Result};

/// A grid that is packed already, or values that are packed when their turn comes.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// Values that a legend has yet to read.
    Matrix(Matrix<'a>),
    /// Indices into a list of names, which a legend has yet to read.
    Words(Matrix<'a>, &'a [String]),
    /// A finished grid.
    Packed(&'a Grid),
}

impl<'a> Source<'a> {
    /// `(rows, cols)`.
    #[inline(always)]
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::Matrix(matrix) | Self::Words(matrix, _) => matrix.shape,
            Self::Packed(grid) => grid.shape(),
        }
    }

    /// How many cells there are.
    #[inline(always)]
    pub fn area(&self) -> usize {
        self.shape().0.saturating_mul(self.shape().1)
    }

    /// The grid that `legend` makes of these values, in the memory of `spare` if it needs any.
    #[inline(always)]
    pub fn pack<'s>(&self, legend: &Legend, spare: &'s mut Grid) -> Result<&'s Grid>
    where
        'a: 's,
    {
        match self {
            Self::Matrix(matrix) => spare.read_again(matrix, legend)?,
            Self::Words(matrix, names) => spare.read_again(matrix, &legend.numbered(names)?)?,
            Self::Packed(grid) => return Ok(grid),
        }
        Ok(spare)
    }

    /// As [`Source::pack`], in memory of its own.
    pub fn to_grid(&self, legend: &Legend) -> Result<Grid> {
        if let Self::Packed(grid) = self {
            return Ok(Grid::clone(grid));
        }
        let mut grid = Grid::default();
        self.pack(legend, &mut grid)?;
        Ok(grid)
    }
}

impl Grid {
    /// Reads a row from each line of `text`. Empty lines at either end are dropped.
    ///
    /// ```
    /// use gridaudit::engine::{Grid, Legend, Value};
    ///
    /// let walls = Legend::listing([Value::Symbol('█'.into())], false);
    /// assert_eq!(Grid::parse("S █\n █C", &walls)?, "..#\n.#.".parse()?);
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn parse(text: &str, legend: &Legend) -> Result<Self> {
        let (mut bytes, mut rows, mut cols) = (List::new(), 0, 0);
        for line in text.trim_matches(['\r', '\n']).lines() {
            let len = line.chars().count();
            if rows > 0 && len != cols {
                return Err(Error::new(
                    Field::entry("rows", rows),
                    Fault::Ragged(len, cols),
                ));
            }
            bytes.extend(
                line.chars()
                    .flat_map(|symbol| u32::from(symbol).to_ne_bytes()),
            );
            (rows, cols) = (rows + 1, len);
        }
        Self::read(&Matrix::dense(&bytes, rows, cols, Element::Ucs4), legend)
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// [`Grid::parse`] with `.` open and `#` a wall.
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Legend::Standard)
    }
}
