//! The answers about a level that is seen from above, each by the cheapest way that is exact.

use std::sync::OnceLock;

use super::answers::Answers;
use super::bit_set::BitSet;
use super::budget::cached;
use super::inventory::Inventory;
use super::level::{Level, Start};
use super::locks::{self, CellFlood, Objective, Plan, Player, RoomGraph, WinSearch};
use super::walker::{Play, Walker};
use super::{Budget, Walk};
use crate::engine::graph::{CellGraph, Node};
use crate::engine::{Cell, Grid, Result};

#[derive(Debug)]
pub struct WalkPuzzle {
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

impl WalkPuzzle {
    pub fn new(level: Level, max_states: u64) -> Self {
        let might_be_won = match level.start {
            Start::At(start) => CellFlood::new(&level, start).wins(),
            _ => false,
        };
        Self {
            flood_is_exact: level.moves.one_way().is_none() && !level.items.spends_keys(),
            level,
            might_be_won,
            rooms: OnceLock::new(),
            plan: OnceLock::new(),
            max_states,
        }
    }

    fn walk_of(&self, play: &Play) -> Walk {
        let graph = self.level.graph();
        let cells = play.nodes.iter().map(|&node| graph.cell(node));
        Walk::new(&self.level.items, cells.collect(), &play.met)
    }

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
            Ok(RoomGraph::between_doors(&self.level.item_graph(), start))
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
        let room_of = |cell| rooms.room_of(level.graph().node(cell));
        let mut wanted_rooms = BitSet::new(rooms.len());
        for cell in cells.filter(|&cell| level.open.is_open(cell)) {
            wanted.set(cell, true);
            wanted_rooms.insert(room_of(cell));
        }
        let room = room_of(from);
        let player = Player { room, inventory };
        let reached = locks::reached(
            rooms,
            &level.items,
            player,
            wanted_rooms,
            &mut self.budget(),
        )?;
        for cell in wanted.cells() {
            found.set(cell, reached.has(room_of(cell)));
        }
        Ok(found)
    }
}

impl Answers for WalkPuzzle {
    fn plainly_winnable(&self) -> Option<bool> {
        (self.flood_is_exact || !self.might_be_won).then_some(self.might_be_won)
    }

    fn winnable(&self) -> Result<bool> {
        match self.plainly_winnable() {
            Some(winnable) => Ok(winnable),
            None => Ok(self.plan()?.is_some()),
        }
    }

    fn path(&self) -> Result<Option<Walk>> {
        let found = self.plan()?;
        Ok(found.map(|(rooms, plan)| {
            self.walk_of(&locks::winning_play(&self.level.item_graph(), rooms, plan))
        }))
    }

    fn stuck(&self) -> Result<Option<Walk>> {
        let Some(start) = self.start() else {
            let cells = self.level.start.cell().into_iter().collect();
            return Ok(Some(Walk::new(&self.level.items, cells, &[])));
        };
        let level = self.level.item_graph();
        if !self.winnable()? {
            return Ok(Some(self.walk_of(&Walker::new(&level, start).play_to(0))));
        }
        if self.flood_is_exact {
            return Ok(None);
        }
        let finding = locks::dead_end(&level, self.rooms(start)?, &mut self.budget())?;
        Ok(finding.play.map(|play| self.walk_of(&play)))
    }

    fn reached(&self) -> Result<Vec<bool>> {
        let cells = self.reached_among(self.level.target_cells().map(|(_, cell)| cell))?;
        Ok(self.level.targets_on(|cell| cells.is_open(cell)).into_vec())
    }

    fn in_reach(&self) -> Result<Grid> {
        self.reached_among(self.level.open.cells())
    }

    fn in_reach_after(&self, walk: &Walk) -> Result<Grid> {
        match (self.start(), &walk.cells[..]) {
            (Some(start), &[_, .., last]) => {
                let (rooms, inventory) = (self.rooms(start)?, walk.inventory(&self.level.items));
                self.search_among(rooms, last, inventory, self.level.open.cells())
            }
            _ => self.in_reach(),
        }
    }

    fn in_reach_at_start(&self) -> Result<Grid> {
        let without_doors = CellGraph {
            open: &self.level.floor,
            ..self.level.graph()
        };
        Ok(match self.level.start {
            Start::At(start) => without_doors.region(start),
            _ => self.no_cells(),
        })
    }
}
