//! What every audit starts from: a grid, its blockers and its moves. It checks a caller's points.

use std::borrow::Cow;

use super::graph::Ways;
use super::moves::Steps;
use super::{Cell, Connectivity, Error, Fault, Field, Grid, Moves, Places, Point, Points, Result};

pub(super) const START: Field = Field::named("start");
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
    pub(super) floor: &'a Grid,
    pub(super) open: Cow<'a, Grid>,
    pub(super) steps: Steps,
    rules: Rules,
}

impl<'a> Search<'a> {
    /// A search with no blockers yet.
    #[inline]
    pub fn new(floor: &'a Grid, rules: Rules) -> Self {
        let open = Cow::Borrowed(floor);
        let steps = Steps::plain(rules.connectivity, floor.shape());
        Self {
            floor,
            open,
            steps,
            rules,
        }
    }

    /// The same search with `moves` in place of the rules' connectivity.
    pub fn moving(self, moves: &Moves) -> Result<Self> {
        let steps = Steps::new(moves, self.floor.shape())?;
        Ok(Self { steps, ..self })
    }

    /// The grid as it was given, with no blockers.
    pub fn floor(&self) -> &'a Grid {
        self.floor
    }

    /// Closes the cells at `places`.
    pub fn block<'p>(&mut self, places: impl Into<Places<'p>>) -> Result<()> {
        match places.into() {
            Places::Points([]) => Ok(()),
            places => places.set(self.open.to_mut(), false, "blocked"),
        }
    }

    /// The points that `places` names on this grid. Errors call them `name`.
    #[inline]
    pub fn points<'p>(
        &self,
        places: impl Into<Places<'p>>,
        name: &'static str,
    ) -> Result<Points<'p>> {
        places.into().points(name)
    }

    /// The cell to search from; `None` if it is closed and the rules allow that.
    #[inline(always)]
    pub(super) fn start(&self, point: Point, field: Field) -> Result<Option<Cell>> {
        let cell = self.floor.locate(point, field)?;
        let (wall, blocker) = (!self.floor.is_open(cell), !self.open.is_open(cell));
        Ok(self
            .rules
            .admit(cell, field, wall, blocker)?
            .then_some(cell))
    }

    /// The start and the goal, unless the start reaches nothing.
    pub(super) fn ends(&self, start: Point, goal: Point) -> Result<Option<(Cell, Cell)>> {
        let (start, goal) = (self.start(start, START)?, self.floor.locate(goal, GOAL)?);
        Ok(start.map(|start| (start, goal)))
    }

    /// The steps between the cells that are open for this search.
    #[inline(always)]
    pub(super) fn ways(&self) -> Ways<'_> {
        Ways {
            steps: &self.steps,
            open: &self.open,
            sides: &self.open,
        }
    }
}
