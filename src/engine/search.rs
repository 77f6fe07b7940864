//! What every audit starts from: a grid, its blockers and its moves. It checks a caller's points.

use std::borrow::Cow;
use std::sync::Arc;

use super::graph::CellGraph;
use super::interrupt::Pace;
use super::moves::jumping::{Jump, Scenery};
use super::moves::{GridMoves, GridSteps};
use super::{
    Cell, Connectivity, Error, Fault, Field, Grid, Legend, List, Moves, OneCell, Place, Places,
    Points, Result, Role, Source, Tile,
};

pub(super) const START: Field = Field::named("start");
const GOAL: Field = Field::named("goal");

/// How a search moves and begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Whether a start on a wall or a blocker reaches nothing, rather than being an error.
    pub allow_blocked_start: bool,
    /// Whether the question has a meaning for a player with a jump. If not, such moves are refused.
    pub may_jump: bool,
    /// The same for step rules.
    pub may_step: bool,
}

/// The cells at which a way may end. One alone has quicker searches.
pub(super) enum Goals {
    One(Cell),
    Several(List<Cell>),
}

impl Goals {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Several(cells) => cells,
        }
    }
}

/// A grid with some of its cells closed for one question. The grid is copied only if any are.
#[derive(Clone, Debug)]
pub struct Search<'a> {
    pub(super) floor: &'a Grid,
    pub(super) open: Cow<'a, Grid>,
    pub(super) blocked: Option<Box<Grid>>,
    pub(super) moves: GridMoves,
    /// With a jump, this takes the place of `moves`.
    pub(super) scenery: Option<Box<Scenery>>,
    /// With step rules, this does.
    pub(super) steps: Option<Arc<GridSteps>>,
    pub(super) allow_blocked_start: bool,
    may_jump: bool,
    may_step: bool,
    /// Where tiles are looked for.
    pub(super) values: Option<&'a Source<'a>>,
}

impl<'a> Search<'a> {
    /// A search with no blockers yet.
    #[inline(always)]
    pub fn new(floor: &'a Grid, rules: Rules) -> Self {
        Self {
            floor,
            open: Cow::Borrowed(floor),
            blocked: None,
            moves: GridMoves::plain(rules.connectivity, floor.shape()),
            allow_blocked_start: rules.allow_blocked_start,
            scenery: None,
            steps: None,
            may_jump: rules.may_jump,
            may_step: rules.may_step,
            values: None,
        }
    }

    /// A search of what `legend` makes of `values`, in which [`Tile`]s can be found.
    /// It may take the memory of `spare`.
    #[inline(always)]
    pub fn read(
        values: &'a Source<'a>,
        legend: &Legend,
        rules: Rules,
        spare: &'a mut Grid,
    ) -> Result<Self> {
        let mut search = Self::new(values.pack(legend, spare)?, rules);
        search.values = Some(values);
        Ok(search)
    }

    /// The same search with `moves` in place of the rules' connectivity.
    #[inline]
    pub fn moving(mut self, moves: &Moves) -> Result<Self> {
        if moves.steps().is_some() {
            if !self.may_step {
                return Err(Error::new(Field::named("moves"), Fault::NoStepRules));
            }
            self.steps = moves.steps_on(self.floor.shape())?;
            return Ok(self);
        }
        self.moves = moves.on(self.floor.shape())?;
        if let Some(jump) = moves.jump() {
            self.set_jump(jump, moves)?;
        }
        Ok(self)
    }

    fn set_jump(&mut self, jump: &Jump, moves: &Moves) -> Result<()> {
        if !self.may_jump {
            return Err(Error::new(Field::named("moves"), Fault::NoSteps));
        }
        let scenery = Scenery::new(jump, [moves.links(), moves.cuts()], self.floor, self.values)?;
        let open = self.open.to_mut();
        open.add(&scenery.ladders);
        open.add(&scenery.deadly);
        self.blocked
            .iter()
            .for_each(|blocked| open.subtract(blocked));
        self.scenery = Some(Box::new(scenery));
        Ok(())
    }

    /// The grid as it was given, with no blockers.
    pub fn floor(&self) -> &'a Grid {
        self.floor
    }

    /// Whether the grid came packed, so that nothing has been spent on each of its cells yet.
    pub(super) fn is_packed(&self) -> bool {
        matches!(self.values, None | Some(Source::Packed(_)))
    }

    /// Closes the cells at `places`.
    pub fn block<'p>(&mut self, places: impl Into<Places<'p>>) -> Result<()> {
        let places = places.into();
        if !matches!(places, Places::Points([])) {
            let mut blocked = self.set(places, "blocked")?;
            self.open.to_mut().subtract(&blocked);
            self.blocked.iter().for_each(|earlier| blocked.add(earlier));
            self.blocked = Some(Box::new(blocked));
        }
        Ok(())
    }

    /// The points that `places` names on this grid. Errors call them `name`.
    #[inline(always)]
    pub fn points<'p>(
        &self,
        places: impl Into<Places<'p>>,
        name: &'static str,
    ) -> Result<Points<'p>> {
        let places = places.into();
        places.check_mask(self.floor.shape(), name)?;
        places.points(self.values, name)
    }

    /// The cells that `places` names, as a set.
    pub(super) fn set(&self, places: Places<'_>, name: &'static str) -> Result<Grid> {
        places.to_set(self.floor.shape(), self.values, name)
    }

    /// The start's or the goal's cell; `None` if it is a missing tile and the rules allow that.
    #[inline(always)]
    pub(super) fn end(&self, place: &impl OneCell, role: Role) -> Result<Option<Cell>> {
        let field = if role == Role::Start { START } else { GOAL };
        let point = place
            .place()
            .point(self.values, field, role, self.allow_blocked_start)?;
        point
            .map(|point| self.floor.locate(point, field))
            .transpose()
    }

    /// Whether to search from `cell`. It is an error if that is closed, unless the rules allow it.
    #[inline(always)]
    pub(super) fn admit(&self, cell: Cell, field: Field) -> Result<bool> {
        match self.open.is_open(cell) {
            false if !self.allow_blocked_start => Err(Error::new(
                field,
                match self.floor.is_open(cell) {
                    true => Fault::StartOnBlocker(cell),
                    false => Fault::StartOnWall(cell),
                },
            )),
            open => Ok(open),
        }
    }

    /// The cell to search from, unless the start reaches nothing.
    #[inline(always)]
    pub(super) fn start(&self, place: &impl OneCell) -> Result<Option<Cell>> {
        Ok(match self.end(place, Role::Start)? {
            Some(cell) if self.admit(cell, START)? => Some(cell),
            _ => None,
        })
    }

    /// The start, and those of the goal's cells that are in `allowed`. It is `None` if the start
    /// reaches nothing, or no such cell is left.
    #[inline(always)]
    pub(super) fn ends(
        &self,
        start: &impl OneCell,
        goal: &impl OneCell,
        allowed: &Grid,
    ) -> Result<Option<(Cell, Goals)>> {
        let start = self.start(start)?;
        Ok(start.zip(self.goals(goal, Some(allowed))?))
    }

    /// As [`Search::ends`], for a way over the open cells. A `solid` goal is closed, if it was not,
    /// and then only the last step of a way may enter it.
    #[inline(always)]
    pub(super) fn path_ends(
        &mut self,
        start: &impl OneCell,
        goal: &impl OneCell,
        solid: bool,
    ) -> Result<Option<(Cell, Goals)>> {
        if !solid {
            return self.ends(start, goal, &self.open);
        }
        let (start, goals) = (self.start(start)?, self.goals(goal, None)?);
        for &goal in goals.iter().flat_map(Goals::cells) {
            if self.open.is_open(goal) {
                self.open.to_mut().set(goal, false);
            }
        }
        Ok(match start {
            Some(start) if self.admit(start, START)? => Some(start).zip(goals),
            _ => None,
        })
    }

    /// Visits those of `starts` that are to be searched from, each with its place in the list, and
    /// returns the length of the list.
    #[inline(always)]
    pub(super) fn for_starts(
        &self,
        starts: Places<'_>,
        mut visit: impl FnMut(usize, Cell),
    ) -> Result<usize> {
        let (points, mut pace) = (self.points(starts, "starts")?, Pace::default());
        if let Places::Tile(tile) = starts
            && points.is_empty()
            && !self.allow_blocked_start
        {
            let fault = Fault::NoMatch(Role::Start, tile.to_string());
            return Err(Error::new(Field::named("starts"), fault));
        }
        for (index, point) in points.iter().enumerate() {
            let field = match points.len() {
                1 => START,
                _ => Field::entry("starts", index),
            };
            let cell = self.floor.locate(point, field)?;
            if self.admit(cell, field)? {
                visit(index, cell);
            }
            pace.spend(1);
        }
        Ok(points.len())
    }

    #[inline(always)]
    fn goals(&self, goal: &impl OneCell, allowed: Option<&Grid>) -> Result<Option<Goals>> {
        let is_allowed = |cell: &Cell| allowed.is_none_or(|allowed| allowed.is_open(*cell));
        match goal.place() {
            Place::At(point) => {
                let cell = self.floor.locate(point, GOAL)?;
                Ok(is_allowed(&cell).then_some(Goals::One(cell)))
            }
            Place::Tile(tile) => self.goals_of(tile, &is_allowed),
        }
    }

    fn goals_of(&self, tile: &Tile, is_allowed: &dyn Fn(&Cell) -> bool) -> Result<Option<Goals>> {
        let matches = tile.find(self.values, GOAL)?;
        if matches.cells().next().is_none() && !self.allow_blocked_start {
            return Err(Error::new(
                GOAL,
                Fault::NoMatch(Role::Goal, tile.to_string()),
            ));
        }
        let mut pace = Pace::default();
        let cells = matches.cells().inspect(|_| pace.spend(1));
        let cells: List<_> = cells.filter(is_allowed).collect();
        Ok(match cells[..] {
            [] => None,
            [cell] => Some(Goals::One(cell)),
            _ => Some(Goals::Several(cells)),
        })
    }

    /// The steps between the cells that are open for this search.
    #[inline(always)]
    pub(super) fn graph(&self) -> CellGraph<'_> {
        CellGraph {
            moves: &self.moves,
            open: &self.open,
            sides: &self.open,
        }
    }

    /// As [`Search::graph`], for a question that has no meaning with one-way steps.
    pub(super) fn two_way_graph(&self) -> Result<CellGraph<'_>> {
        match self.moves.one_way() {
            Some(field) => Err(Error::new(field, Fault::OneWay)),
            None => Ok(self.graph()),
        }
    }
}
