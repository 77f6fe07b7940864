//! The answers about a level with keys and doors, each by the cheapest way that is exact.

use std::sync::OnceLock;

use super::bit_set::BitSet;
use super::inventory::Inventory;
use super::level::{Level, Lock, Start};
use super::locks::{self, CellFlood, Objective, Plan, Player, RoomGraph, WinSearch};
use super::walk::Walker;
use super::{Budget, Walk};
use crate::engine::graph::{CellGraph, Node};
use crate::engine::{Cell, Grid, OneCell, Places, Result, Search};

impl Search<'_> {
    /// The level in which one walk from `start` must enter every target, and then end on `goal`.
    /// A goal that is a tile is any of its cells. `solid` targets are blockers, and count on each
    /// cell from which a step would enter them.
    ///
    /// ```
    /// use gridaudit::engine::{CellList, Doors, Grid, List, Lock, MAX_STATES, Point, Rules, Search};
    ///
    /// // `.DSkDC`, where opening a door spends the key.
    /// let cell = |col| CellList::Points(List::filled([0, col], 1));
    /// let doors = Doors::Listed([1, 4].map(cell).into_iter().collect());
    /// let (lock, grid) = (Lock { keys: cell(3), doors, spent: true }, "......".parse::<Grid>()?);
    /// let search = Search::new(&grid, Rules::default());
    /// let puzzle = search.puzzle([0, 2], &[[0, 5]], None::<Point>, &[&lock], false, MAX_STATES)?;
    /// assert!(puzzle.winnable()?);
    /// assert!(puzzle.stuck()?.unwrap().cells.iter().map(|cell| cell.col).eq([2, 3, 2, 1]));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn puzzle<'p>(
        self,
        start: impl OneCell,
        targets: impl Into<Places<'p>>,
        goal: Option<impl OneCell>,
        locks: &[&Lock],
        solid: bool,
        max_states: u64,
    ) -> Result<Puzzle> {
        let level = Level::new(self, &start, targets.into(), goal.as_ref(), locks, solid)?;
        let might_be_won = match level.start {
            Start::At(start) => CellFlood::new(&level, start).wins(),
            _ => false,
        };
        Ok(Puzzle {
            flood_is_exact: level.moves.one_way().is_none() && !level.items.spends_keys(),
            level,
            might_be_won,
            rooms: OnceLock::new(),
            plan: OnceLock::new(),
            max_states,
        })
    }
}

/// A level with keys and doors. Each answer is worked out when it is asked for, and is refused if
/// it needs more than `max_states` states.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) level: Level,
    /// Whether it could be won if no key were used up and no step were final.
    pub(super) might_be_won: bool,
    /// Whether keys are kept and moves are two-way, so that this is the whole truth.
    pub(super) flood_is_exact: bool,
    rooms: OnceLock<RoomGraph>,
    /// The choices of a player who wins, if one can.
    plan: OnceLock<Option<Plan>>,
    max_states: u64,
}

/// What `cache` holds, after working it out if need be. Nobody waits meanwhile: the work may be
/// interrupted, by a signal handler that asks for the same answer.
fn cached<T>(cache: &OnceLock<T>, work_out: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cache.get() {
        Some(known) => Ok(known),
        None => work_out().map(|found| cache.get_or_init(|| found)),
    }
}

impl Puzzle {
    /// The start, if it is free to stand on.
    fn start(&self) -> Option<Node> {
        match self.level.start {
            Start::At(cell) => Some(self.level.graph().node(cell)),
            _ => None,
        }
    }

    fn budget(&self) -> Budget {
        Budget::new(self.max_states)
    }

    pub(super) fn rooms(&self, start: Node) -> Result<&RoomGraph> {
        cached(&self.rooms, || {
            Ok(RoomGraph::between_doors(&self.level, start))
        })
    }

    /// The rooms and a plan that wins in them, if there is one.
    fn plan(&self) -> Result<Option<(&RoomGraph, &Plan)>> {
        let Some(start) = self.start().filter(|_| self.might_be_won) else {
            return Ok(None);
        };
        let (rooms, items) = (self.rooms(start)?, &self.level.items);
        let plan = cached(&self.plan, || match self.flood_is_exact {
            true => Ok(Some(Plan::new())),
            false => WinSearch::new(rooms, items, Objective::win(rooms))
                .plan(Player::new(rooms, items), &mut self.budget()),
        })?;
        Ok(plan.as_ref().map(|plan| (rooms, plan)))
    }

    /// Whether the level can be won, if that is known with no search.
    pub fn plainly_winnable(&self) -> Option<bool> {
        (self.flood_is_exact || !self.might_be_won).then_some(self.might_be_won)
    }

    /// Whether one walk enters every target, and then ends on the goal.
    pub fn winnable(&self) -> Result<bool> {
        match self.plainly_winnable() {
            Some(winnable) => Ok(winnable),
            None => Ok(self.plan()?.is_some()),
        }
    }

    /// Such a walk, not always the shortest. It is never refused if [`Puzzle::winnable`] is not.
    pub fn path(&self) -> Result<Option<Walk>> {
        let found = self.plan()?;
        Ok(found.map(|(rooms, plan)| locks::winning_walk(&self.level, rooms, plan)))
    }

    /// A walk whose last step makes the level impossible to win; the start alone if it always was.
    pub fn stuck(&self) -> Result<Option<Walk>> {
        let Some(start) = self.start() else {
            let mut walk = Walk::default();
            if let Start::Blocked(cell) = self.level.start {
                walk.cells.push(cell);
            }
            return Ok(Some(walk));
        };
        if !self.winnable()? {
            return Ok(Some(Walker::new(&self.level, start).walk_to(0)));
        }
        if self.flood_is_exact {
            return Ok(None);
        }
        let finding = locks::dead_end(&self.level, self.rooms(start)?, &mut self.budget())?;
        Ok(finding.walk)
    }

    /// For each target, whether some walk enters it.
    pub fn reached(&self) -> Result<Vec<bool>> {
        let cells = self.reached_among(self.level.target_cells().map(|(_, cell)| cell))?;
        Ok(self.level.targets_on(|cell| cells.is_open(cell)).into_vec())
    }

    /// The cells that some play can stand on, if it may go on after it has won.
    pub fn in_reach(&self) -> Result<Grid> {
        self.reached_among(self.level.open.cells())
    }

    /// The same for the plays that begin with `walk`, from its last cell on. The walk is one that
    /// this puzzle gave.
    pub fn in_reach_after(&self, walk: &Walk) -> Result<Grid> {
        match (self.start(), &walk.cells[..]) {
            (Some(start), &[_, .., last]) => {
                let (rooms, inventory) = (self.rooms(start)?, walk.inventory(&self.level));
                self.search_among(rooms, last, inventory, self.level.open.cells())
            }
            _ => self.in_reach(),
        }
    }

    /// The cells that a player can stand on without opening a door.
    pub fn in_reach_at_start(&self) -> Grid {
        let without_doors = CellGraph {
            open: &self.level.floor,
            ..self.level.graph()
        };
        match self.level.start {
            Start::At(start) => without_doors.region(start),
            _ => self.no_cells(),
        }
    }

    fn no_cells(&self) -> Grid {
        Grid::walls(self.level.open.rows(), self.level.open.cols())
    }

    /// Cells that some play can stand on. All such among `cells` are there.
    fn reached_among(&self, cells: impl Iterator<Item = Cell>) -> Result<Grid> {
        let level = &self.level;
        match level.start {
            Start::At(start) if self.flood_is_exact => Ok(CellFlood::new(level, start).cells()),
            Start::At(start) => {
                let rooms = self.rooms(level.graph().node(start))?;
                self.search_among(rooms, start, Inventory::new(&level.items), cells)
            }
            _ => Ok(self.no_cells()),
        }
    }

    /// Those of `cells` that a player on `from` with `inventory` can come to.
    fn search_among(
        &self,
        rooms: &RoomGraph,
        from: Cell,
        inventory: Inventory,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Grid> {
        let (level, mut wanted, mut found) = (&self.level, self.no_cells(), self.no_cells());
        let mut wanted_rooms = BitSet::new(rooms.len());
        for cell in cells.filter(|&cell| level.open.is_open(cell)) {
            wanted.set(cell, true);
            wanted_rooms.insert(rooms.room_of_cell(cell));
        }
        let room = rooms.room_of_cell(from);
        let player = Player { room, inventory };
        let reached = locks::reached(
            rooms,
            &level.items,
            player,
            wanted_rooms,
            &mut self.budget(),
        )?;
        for cell in wanted.cells() {
            found.set(cell, reached.has(rooms.room_of_cell(cell)));
        }
        Ok(found)
    }
}
