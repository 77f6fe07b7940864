//! The searches as callers see them: unchecked points in, an answer or an error out.

use std::borrow::Cow;

use super::runs::Labels;
use super::{Cell, Components, Connectivity, Error, Fault, Field, Grid, Point, Result};
use super::{barriers, distance};

const START: Field = Field::named("start");
const GOAL: Field = Field::named("goal");

/// How a search moves and begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Whether a start on a wall or a blocker reaches nothing, rather than being an error.
    pub allow_blocked_start: bool,
}

impl Rules {
    /// Whether to search from `cell`, given what lies there.
    #[inline(always)]
    pub(super) fn admit(self, cell: Cell, field: Field, wall: bool, blocker: bool) -> Result<bool> {
        match (wall, blocker) {
            (false, false) => Ok(true),
            _ if self.allow_blocked_start => Ok(false),
            (true, _) => Err(Error::new(field, Fault::StartOnWall(cell))),
            (false, true) => Err(Error::new(field, Fault::StartOnBlocker(cell))),
        }
    }
}

/// A grid with some of its cells closed for one question. The grid is copied only if any are.
#[derive(Clone, Debug)]
pub struct Search<'a> {
    floor: &'a Grid,
    open: Cow<'a, Grid>,
    rules: Rules,
}

impl<'a> Search<'a> {
    /// A search with no blockers yet.
    #[inline]
    pub fn new(floor: &'a Grid, rules: Rules) -> Self {
        let open = Cow::Borrowed(floor);
        Self { floor, open, rules }
    }

    /// The grid as it was given, with no blockers.
    pub fn floor(&self) -> &'a Grid {
        self.floor
    }

    /// Closes the cells at `points`.
    pub fn block(&mut self, points: &[Point]) -> Result<()> {
        for (index, &point) in points.iter().enumerate() {
            let cell = self.floor.locate(point, Field::entry("blocked", index))?;
            self.open.to_mut().set(cell, false);
        }
        Ok(())
    }

    /// Closes the cells that are set in `mask`.
    pub fn block_mask(&mut self, mask: &Grid) -> Result<()> {
        if mask.shape() != self.floor.shape() {
            let fault = Fault::MaskShape(mask.shape(), self.floor.shape());
            return Err(Error::new(Field::named("blocked"), fault));
        }
        self.open.to_mut().subtract(mask);
        Ok(())
    }

    /// The cell to search from; `None` if it is closed and the rules allow that.
    #[inline(always)]
    fn start(&self, point: Point, field: Field) -> Result<Option<Cell>> {
        let cell = self.floor.locate(point, field)?;
        let (wall, blocker) = (!self.floor.is_open(cell), !self.open.is_open(cell));
        Ok(self
            .rules
            .admit(cell, field, wall, blocker)?
            .then_some(cell))
    }

    /// How many cells `start` reaches, itself included.
    #[inline]
    pub fn region_size(&self, start: Point) -> Result<usize> {
        let size = |start| self.open.region_size(start, self.rules.connectivity);
        Ok(self.start(start, START)?.map_or(0, size))
    }

    /// The cells that `start` reaches.
    pub fn region(&self, start: Point) -> Result<Grid> {
        Ok(match self.start(start, START)? {
            Some(start) => self.open.region(start, self.rules.connectivity),
            None => Grid::walls(self.floor.rows(), self.floor.cols()),
        })
    }

    /// Sets `reached[i]` to whether `start` reaches `targets[i]`. A `solid` target is a blocker,
    /// and counts when a reached cell is next to it.
    pub fn reachable(
        mut self,
        start: Point,
        targets: &[Point],
        solid: bool,
        reached: &mut [bool],
    ) -> Result<()> {
        let floor = self.floor;
        let target = |index: usize| floor.locate(targets[index], Field::entry("targets", index));
        for index in 0..targets.len() {
            let cell = target(index)?;
            if solid {
                self.open.to_mut().set(cell, false);
            }
        }
        let region = self.region(start)?;
        for (index, reached) in reached.iter_mut().enumerate() {
            let cell = target(index)?;
            *reached = if solid {
                let mut near = region.neighbours(cell, self.rules.connectivity);
                near.any(|near| region.is_open(near))
            } else {
                region.is_open(cell)
            };
        }
        Ok(())
    }

    /// Every region.
    pub fn components(self) -> Components {
        Components::new(self.open.into_owned(), self.rules.connectivity)
    }

    /// Every region's label and size, with no copy of the grid.
    pub(super) fn labels(&self) -> Labels {
        Labels::new(&self.open, self.rules.connectivity, None).0
    }

    /// Writes each cell's steps from the nearest of `starts` to the row-major `out`, or -1.
    ///
    /// # Panics
    /// If `out` does not have one entry for each cell.
    pub fn distances(&self, starts: &[Point], out: &mut [i32]) -> Result<()> {
        assert_eq!(out.len(), self.floor.area());
        let mut cells = Vec::with_capacity(starts.len());
        for (index, &point) in starts.iter().enumerate() {
            let field = match starts.len() {
                1 => START,
                _ => Field::entry("starts", index),
            };
            cells.extend(self.start(point, field)?);
        }
        distance::spread(&self.open, &cells, None, self.rules.connectivity, out);
        Ok(())
    }

    fn between<T>(
        &self,
        start: Point,
        goal: Point,
        search: impl FnOnce(Cell, Cell, Connectivity) -> Option<T>,
    ) -> Result<Option<T>> {
        let (start, goal) = (self.start(start, START)?, self.floor.locate(goal, GOAL)?);
        Ok(start.and_then(|start| search(start, goal, self.rules.connectivity)))
    }

    /// The steps from `start` to `goal`; `None` if there is no way.
    pub fn path_length(&self, start: Point, goal: Point) -> Result<Option<u32>> {
        self.between(start, goal, |start, goal, connectivity| {
            self.open.path_length(start, goal, connectivity)
        })
    }

    /// A shortest path with both ends. Among equals, each step is the first of up, left, right,
    /// down, and then the diagonals in row-major order.
    pub fn shortest_path(&self, start: Point, goal: Point) -> Result<Option<Vec<Cell>>> {
        self.between(start, goal, |start, goal, connectivity| {
            self.open.shortest_path(start, goal, connectivity)
        })
    }

    /// The fewest blockers, and with `dig` walls too, to clear between `start` and `goal`. Among
    /// equals the shortest way wins, and then the rule of [`Search::shortest_path`].
    pub fn barriers(&self, start: Point, goal: Point, dig: bool) -> Result<Option<Vec<Cell>>> {
        self.between(start, goal, |start, goal, connectivity| {
            // Fills settle the two commonest answers far sooner than the weighted search.
            if self.open.region(start, connectivity).is_open(goal) {
                return Some(Vec::new());
            }
            if !dig && !self.floor.region(start, connectivity).is_open(goal) {
                return None;
            }
            let clearable = |cell| dig || self.floor.is_open(cell);
            barriers::cheapest(&self.open, clearable, start, goal, connectivity)
        })
    }
}
