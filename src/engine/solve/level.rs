//! A level's start, keys, doors, targets and goal, checked and laid on its grid.

use super::item_graph::{ItemGraph, Placed, Ways};
use super::items::{ItemId, Items};
use crate::engine::graph::{CellGraph, Node};
use crate::engine::interrupt::Pace;
use crate::engine::moves::GridMoves;
use crate::engine::search::START;
use crate::engine::{
    Cell, CellList, Error, Fault, Field, Grid, List, OneCell, Place, Places, Result, Role, Search,
    Tile,
};

/// Keys, and the doors that they open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    /// Standing on one picks it up.
    pub keys: CellList,
    /// None can be entered without a key.
    pub doors: Doors,
    /// Whether opening a door uses up a key. The door then stays open.
    pub spent: bool,
}

/// The doors of a lock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Doors {
    /// Each cell of this kind is a door.
    Each(Tile),
    /// Each list's cells open together.
    Listed(List<CellList>),
}

/// Where a player begins.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    At(Cell),
    /// On a wall, a blocker or a door, from where nothing is reached.
    Blocked(Cell),
    /// It is a tile that no cell holds.
    Missing,
}

impl Start {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::At(cell) | Self::Blocked(cell) => Some(cell),
            Self::Missing => None,
        }
    }
}

#[derive(Debug)]
pub struct Level {
    /// The cells that may be entered, doors among them.
    pub open: Grid,
    pub doors: Grid,
    /// The open cells that are no doors.
    pub floor: Grid,
    pub moves: GridMoves,
    pub start: Start,
    /// The open cells of the goal, if there is one.
    pub goals: Option<List<Node>>,
    pub items: Items,
    /// The items on open cells, by cell, and on each cell in the order in which they are met.
    pub placed: List<Placed>,
}

/// Visits the cells at `places`, which must lie in the grid. Errors call them `name`.
fn for_each_cell(
    search: &Search<'_>,
    places: Places<'_>,
    name: &'static str,
    pace: &mut Pace,
    mut visit: impl FnMut(Cell) -> Result<()>,
) -> Result<usize> {
    let points = search.points(places, name)?;
    for (index, point) in points.iter().enumerate() {
        visit(search.floor.locate(point, Field::entry(name, index))?)?;
        pace.spend(1);
    }
    Ok(points.len())
}

/// The open cells of `goal`, in order. A tile stands for all its matches.
fn goal_nodes(search: &Search<'_>, goal: &impl OneCell) -> Result<List<Node>> {
    let mut cells = List::new();
    if let Place::Tile(tile) = goal.place() {
        cells.extend(search.set(tile.into(), "goal")?.cells());
    }
    if cells.is_empty() {
        cells.extend(search.end(goal, Role::Goal)?);
    }
    let open = cells.into_iter().filter(|&cell| search.open.is_open(cell));
    Ok(open.map(|cell| search.graph().node(cell)).collect())
}

/// The items of a level, as they are read.
struct Placing<'a> {
    search: &'a Search<'a>,
    items: Items,
    placed: List<Placed>,
    doors: Grid,
    pace: Pace,
}

impl Placing<'_> {
    fn add_lock(&mut self, lock: &Lock) -> Result<()> {
        let (search, pace) = (self.search, &mut self.pace);
        let mut place = |cell, item: usize| {
            if search.open.is_open(cell) {
                let (node, item) = (search.graph().node(cell), item as ItemId);
                self.placed.push(Placed { node, item });
            }
        };
        let mut item = self.items.len();
        let keys = for_each_cell(search, (&lock.keys).into(), "keys", pace, |cell| {
            place(cell, item);
            item += 1;
            Ok(())
        })?;
        let mut place_door = |cell, item| {
            if self.doors.is_open(cell) {
                return Err(Error::new(Field::named("doors"), Fault::SharedDoor(cell)));
            }
            self.doors.set(cell, true);
            place(cell, item);
            Ok(())
        };
        let doors = match &lock.doors {
            Doors::Each(tile) => for_each_cell(search, tile.into(), "doors", pace, |cell| {
                item += 1;
                place_door(cell, item - 1)
            })?,
            Doors::Listed(doors) => {
                for (index, door) in doors.iter().enumerate() {
                    let place_cell = |cell| place_door(cell, item + index);
                    for_each_cell(search, door.into(), "doors", pace, place_cell)
                        .map_err(|error| error.at(Field::entry("doors", index)))?;
                }
                doors.len()
            }
        };
        self.items.add_lock(keys, doors, lock.spent);
        Ok(())
    }
}

impl Level {
    pub fn new(
        mut search: Search<'_>,
        start: &impl OneCell,
        target_places: Places<'_>,
        goal: Option<&impl OneCell>,
        locks: &[&Lock],
        solid: bool,
    ) -> Result<Self> {
        let start = search.end(start, Role::Start)?;
        let (mut targets, mut pace) = (List::new(), Pace::default());
        for_each_cell(&search, target_places, "targets", &mut pace, |cell| {
            targets.push(cell);
            Ok(())
        })?;
        if solid {
            let open = search.open.to_mut();
            targets.iter().for_each(|&cell| open.set(cell, false));
        }
        let goals = goal.map(|goal| goal_nodes(&search, goal)).transpose()?;
        if goals.is_none() && targets.is_empty() {
            return Err(Error::new(Field::named("targets"), Fault::NothingToWin));
        }
        let mut placing = Placing {
            search: &search,
            items: Items::new(targets.len(), locks.len()),
            placed: List::with_capacity(32),
            doors: Grid::walls(search.floor.rows(), search.floor.cols()),
            pace,
        };
        for (index, lock) in locks.iter().enumerate() {
            let in_lock = |error: Error| error.within(Field::entry("locks", index));
            placing.add_lock(lock).map_err(in_lock)?;
        }
        let (items, mut placed, doors) = (placing.items, placing.placed, placing.doors);
        let mut floor = Grid::clone(&search.open);
        floor.subtract(&doors);
        let graph = CellGraph {
            sides: &floor,
            ..search.graph()
        };
        for (&target, item) in targets.iter().zip(0..) {
            let mut place = |cell| {
                let node = graph.node(cell);
                placed.push(Placed { node, item });
            };
            if solid {
                graph.before(target, place);
            } else if graph.open.is_open(target) {
                place(target);
            }
        }
        placed.sort_unstable_by_key(|placed| u64::from(placed.node) << 32 | u64::from(placed.item));
        placed.dedup();
        for on_one_cell in placed.chunk_by_mut(|one, other| one.node == other.node) {
            on_one_cell.sort_unstable_by_key(|placed| (items[placed.item], placed.item));
        }
        let start = match start {
            None => Start::Missing,
            Some(cell) if !search.admit(cell, START)? => Start::Blocked(cell),
            Some(cell) if !doors.is_open(cell) => Start::At(cell),
            Some(cell) if search.allow_blocked_start => Start::Blocked(cell),
            Some(cell) => return Err(Error::new(START, Fault::StartOnDoor(cell))),
        };
        Ok(Self {
            open: search.open.into_owned(),
            doors,
            floor,
            moves: search.moves,
            start,
            goals,
            items,
            placed,
        })
    }

    /// The steps that there are once every door may be entered. Beside a diagonal step a door
    /// always counts as closed.
    #[inline(always)]
    pub fn graph(&self) -> CellGraph<'_> {
        CellGraph {
            moves: &self.moves,
            open: &self.open,
            sides: &self.floor,
        }
    }

    #[inline(always)]
    pub fn item_graph(&self) -> ItemGraph<'_> {
        ItemGraph {
            ways: Ways::Cells(self.graph()),
            items: &self.items,
            placed: &self.placed,
            goals: self.goals.as_deref(),
        }
    }

    /// Each target with each cell on which it counts.
    pub fn target_cells(&self) -> impl Iterator<Item = (ItemId, Cell)> + '_ {
        let targets = (self.placed.iter()).filter(|placed| placed.item < self.items.targets.end);
        targets.map(|placed| (placed.item, self.graph().cell(placed.node)))
    }

    /// For each target, whether it counts on a cell that `is_entered`.
    pub fn targets_on(&self, is_entered: impl Fn(Cell) -> bool) -> List<bool> {
        let mut reached = List::filled(false, self.items.targets.len());
        for (target, cell) in self.target_cells() {
            reached[target as usize] |= is_entered(cell);
        }
        reached
    }
}
