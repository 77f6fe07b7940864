//! The one reader of the keywords that calls share, for a grid or for a batch.

use std::num::NonZeroUsize;

use pyo3::prelude::*;

use super::batch::BatchInput;
use super::cells::Cells;
use super::classes::Moves;
use super::grid::Values;
use super::{Any, legend, options};
use crate::engine::{self, Connectivity, Grid, Legend, Rules, Search};
use crate::python::errors::grid_error;
use crate::python::gil;

/// The shared keywords as they were given. A call that lacks one has its default.
pub struct Keywords<'a, 'py> {
    pub passable: Option<&'a Any<'py>>,
    pub walls: Option<&'a Any<'py>>,
    pub blocked: Option<&'a Any<'py>>,
    pub moves: Option<&'a Any<'py>>,
    pub threads: Option<&'a Any<'py>>,
    pub connectivity: i64,
    pub allow_blocked_start: bool,
    /// Whether the call takes moves with a jump.
    pub may_jump: bool,
    /// Whether it takes step rules.
    pub may_step: bool,
}

impl<'py> Keywords<'_, 'py> {
    pub const DEFAULT: Self = Self {
        passable: None,
        walls: None,
        blocked: None,
        moves: None,
        threads: None,
        connectivity: 4,
        allow_blocked_start: false,
        may_jump: false,
        may_step: false,
    };

    /// The same keywords, for a call that takes step rules.
    #[inline(always)]
    pub fn or_steps(&self) -> Self {
        Self {
            may_step: true,
            ..*self
        }
    }

    /// The same, for one that takes those and also moves with a jump.
    #[inline(always)]
    pub fn or_jump(&self) -> Self {
        Self {
            may_jump: true,
            ..self.or_steps()
        }
    }

    #[inline(always)]
    fn shared(&self) -> PyResult<(Legend, Rules)> {
        let connectivity = if self.connectivity == 8 {
            if self.moves.is_some() {
                let message =
                    "give connectivity=8 or moves=, not both; write Moves(connectivity=8, ...)";
                return Err(grid_error("bad_option", message.into()));
            }
            Connectivity::Eight
        } else {
            Connectivity::Four
        };
        let rules = Rules {
            connectivity,
            allow_blocked_start: self.allow_blocked_start,
            may_jump: self.may_jump,
            may_step: self.may_step,
        };
        Ok((legend::read(self.passable, self.walls)?, rules))
    }

    /// Reads these keywords and one grid.
    #[inline(always)]
    pub fn read_grid(&self, grid: &Any<'py>) -> PyResult<GridInput<'py>> {
        let (legend, rules) = self.shared()?;
        Ok(GridInput {
            py: grid.py(),
            values: Values::read(grid, &legend)?,
            blocked: self
                .blocked
                .map(|cells| Cells::list_or_mask(cells, "blocked").map(Box::new))
                .transpose()?,
            moves: self.moves.map(options::moves).transpose()?,
            legend,
            rules,
        })
    }

    /// Reads these keywords and a batch's grids.
    pub fn read_batch(&self, grids: &Any<'py>) -> PyResult<BatchInput<'py>> {
        let (legend, rules) = self.shared()?;
        let threads = self.threads.map(options::threads).transpose()?;
        let threads =
            threads.and_then(|count| NonZeroUsize::new(count.try_into().unwrap_or(usize::MAX)));
        let mut input = BatchInput::read(grids, legend, rules, threads)?;
        if let Some(moves) = self.moves {
            input.set_moves(moves)?;
        }
        if let Some(blocked) = self.blocked {
            input.block(blocked)?;
        }
        Ok(input)
    }
}

/// A grid and its keywords, read but not yet lent to the engine.
pub struct GridInput<'py> {
    py: Python<'py>,
    values: Values<'py>,
    legend: Legend,
    blocked: Option<Box<Cells<'py>>>,
    pub moves: Option<Bound<'py, Moves>>,
    rules: Rules,
}

impl GridInput<'_> {
    /// The grid's shape, which is within the limit.
    #[inline]
    pub fn shape(&self) -> PyResult<(usize, usize)> {
        let (rows, cols) = self.values.lend()?.shape();
        Ok(Grid::check_shape(rows, cols).map(|()| (rows, cols))?)
    }

    /// How many cells the grid has.
    #[inline]
    pub fn area(&self) -> PyResult<usize> {
        self.shape().map(|(rows, cols)| rows * cols)
    }

    /// Packs the grid and puts `question` to it. That costs `extra_work` beyond a pass over it.
    #[inline(always)]
    pub fn ask<T: Send>(
        &self,
        extra_work: usize,
        question: impl FnOnce(Search<'_>) -> engine::Result<T> + Send,
    ) -> PyResult<T> {
        let (source, legend, rules) = (self.values.lend()?, &self.legend, self.rules);
        let blocked = self
            .blocked
            .as_deref()
            .map(|cells| cells.lend().map(Box::new))
            .transpose()?;
        let listed = extra_work.saturating_add(blocked.as_ref().map_or(0, |cells| cells.listed()));
        let (source, blocked, moves) = (
            &source,
            &blocked,
            self.moves.as_ref().map(|moves| &moves.get().0),
        );
        let per_cell = moves.map_or(1, engine::Moves::work_per_cell);
        Ok(gil::run_guarded(
            self.py,
            source
                .area()
                .saturating_mul(per_cell)
                .saturating_add(listed),
            #[inline(always)]
            || {
                let mut spare = Grid::default();
                let mut search = Search::read(source, legend, rules, &mut spare)?;
                if let Some(moves) = moves {
                    search = search.moving(moves)?;
                }
                if let Some(blocked) = blocked {
                    search.block(**blocked)?;
                }
                question(search)
            },
        )??)
    }
}
