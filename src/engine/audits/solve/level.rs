//! A level's keys, doors, targets and goal, checked and laid on its grid.

use crate::engine::graph::CellGraph;
use crate::engine::interrupt::Pace;
use crate::engine::moves::GridMoves;
use crate::engine::search::START;
use crate::engine::{
    Cell, CellList, Error, Fault, Field, Grid, List, OneCell, Places, Result, Role, Search, Tile,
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

/// What lies on a cell. A door comes first, since it must be opened before the rest is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A gate is what opens at once: one door of a spent lock, or all those of a kept one.
    Door {
        gate: u32,
    },
    Key {
        lock: u32,
    },
    Target,
}

/// Where a winning walk ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Anywhere,
    At(Cell),
    /// It is a tile that no cell holds.
    Missing,
}

#[derive(Debug)]
pub struct Level {
    pub open: Grid,
    pub doors: Grid,
    /// The open cells that are no doors.
    sides: Grid,
    pub moves: GridMoves,
    /// The start as it was given, and whether it is free to stand on.
    pub start: Option<(Cell, bool)>,
    pub goal: Goal,
    pub targets: List<Cell>,
    /// Sorted. An entry's index is its number as an item.
    pub marks: List<(Cell, Mark)>,
    pub spent: List<bool>,
    /// Each gate's lock.
    pub gates: List<u32>,
}

impl Level {
    pub fn new(
        search: Search<'_>,
        start: &impl OneCell,
        targets: Places<'_>,
        goal: Option<&impl OneCell>,
        locks: &[&Lock],
    ) -> Result<Self> {
        let (floor, mut pace) = (search.floor, Pace::default());
        let mut for_each = |places: Places<'_>, name, visit: &mut dyn FnMut(Cell) -> Result<()>| {
            for (index, point) in search.points(places, name)?.iter().enumerate() {
                visit(floor.locate(point, Field::entry(name, index))?)?;
                pace.spend(1);
            }
            Ok(())
        };
        let start = search.end(start, Role::Start)?;
        let (mut marks, mut cells) = (List::with_capacity(32), List::new());
        for_each(targets, "targets", &mut |cell| {
            cells.push(cell);
            marks.push((cell, Mark::Target));
            Ok(())
        })?;
        let goal = match goal {
            Some(goal) => search
                .end(goal, Role::Goal)?
                .map_or(Goal::Missing, Goal::At),
            None if cells.is_empty() => {
                return Err(Error::new(Field::named("targets"), Fault::NothingToWin));
            }
            None => Goal::Anywhere,
        };
        let (mut doors, mut gates) = (
            Grid::walls(floor.rows(), floor.cols()),
            List::with_capacity(locks.len()),
        );
        for (lock, given) in (0..).zip(locks) {
            let in_lock = |error: Error| error.within(Field::entry("locks", lock as usize));
            for_each((&given.keys).into(), "keys", &mut |cell| {
                marks.push((cell, Mark::Key { lock }));
                Ok(())
            })
            .map_err(in_lock)?;
            let mut add = |cell, new_door: bool| {
                if doors.is_open(cell) {
                    return Err(Error::new(Field::named("doors"), Fault::SharedDoor(cell)));
                }
                if gates.last() != Some(&lock) || (given.spent && new_door) {
                    gates.push(lock);
                }
                doors.set(cell, true);
                marks.push((
                    cell,
                    Mark::Door {
                        gate: gates.len() as u32 - 1,
                    },
                ));
                Ok(())
            };
            match &given.doors {
                Doors::Each(tile) => for_each(tile.into(), "doors", &mut |cell| add(cell, true)),
                Doors::Listed(lists) => lists.iter().enumerate().try_for_each(|(index, door)| {
                    let mut first = true;
                    let added = for_each(door.into(), "doors", &mut |cell| {
                        add(cell, std::mem::take(&mut first))
                    });
                    added.map_err(|error| error.at(Field::entry("doors", index)))
                }),
            }
            .map_err(in_lock)?;
        }
        let start = match start {
            Some(cell) if !search.admit(cell, START)? => Some((cell, false)),
            Some(cell) if doors.is_open(cell) && !search.allow_blocked_start => {
                return Err(Error::new(START, Fault::StartOnDoor(cell)));
            }
            start => start.map(|cell| (cell, !doors.is_open(cell))),
        };
        marks.sort_unstable();
        let (open, spent) = (
            search.open.into_owned(),
            locks.iter().map(|lock| lock.spent).collect(),
        );
        let mut sides = open.clone();
        sides.subtract(&doors);
        Ok(Self {
            open,
            doors,
            sides,
            moves: search.moves,
            start,
            goal,
            targets: cells,
            marks,
            spent,
            gates,
        })
    }

    /// The steps that there are once every door may be entered.
    #[inline(always)]
    pub fn ways(&self) -> CellGraph<'_> {
        CellGraph {
            moves: &self.moves,
            open: &self.open,
            sides: &self.sides,
        }
    }

    /// The start, if it is free to stand on.
    pub fn first_cell(&self) -> Option<Cell> {
        self.start.filter(|start| start.1).map(|start| start.0)
    }

    /// The marks on `cell`, each with its number as an item.
    #[inline]
    pub fn marks_on(&self, cell: Cell) -> impl Iterator<Item = (usize, Mark)> + '_ {
        let first = self.marks.partition_point(|mark| mark.0 < cell);
        (first..)
            .zip(&self.marks[first..])
            .map_while(move |(item, mark)| (mark.0 == cell).then_some((item, mark.1)))
    }

    #[inline(always)]
    pub fn lock_of(&self, gate: u32) -> u32 {
        self.gates[gate as usize]
    }

    #[inline(always)]
    pub fn is_spent(&self, lock: u32) -> bool {
        self.spent[lock as usize]
    }

    /// Whether opening any door uses up a key.
    pub fn spends(&self) -> bool {
        self.gates.iter().any(|&lock| self.is_spent(lock))
    }

    /// Whether each target, and then the goal, could be reached if no key were ever used up and no
    /// step were final. With kept keys and two-way moves that is the whole truth.
    pub fn sweep(&self) -> (List<bool>, bool) {
        let Some(start) = self.first_cell() else {
            return (List::filled(false, self.targets.len()), false);
        };
        let mut stops = self.doors.clone();
        for &(cell, _) in self.marks.iter().filter(|mark| mark.1 != Mark::Target) {
            stops.set(cell, true);
        }
        // For each lock, whether a key is held, and the last door cell that waits for one. Each
        // waiting cell names the one before it.
        let (mut locks, mut waiting) = (
            List::filled((false, None), self.spent.len()),
            List::<(Cell, Option<usize>)>::new(),
        );
        let mut pace = Pace::default();
        let flood = self.ways().flood(start, Some(stops), |stop, admitted| {
            let mut done = admitted.len();
            admitted.push(stop);
            while let Some(&cell) = admitted.get(done) {
                for (_, mark) in self.marks_on(cell) {
                    match mark {
                        Mark::Door { gate } => {
                            if let (false, last) = &mut locks[self.lock_of(gate) as usize] {
                                waiting.push((cell, last.replace(waiting.len())));
                                admitted.pop();
                                return;
                            }
                        }
                        Mark::Key { lock } => {
                            let (_, mut last) =
                                std::mem::replace(&mut locks[lock as usize], (true, None));
                            while let Some((door, before)) = last.map(|at| waiting[at]) {
                                admitted.push(door);
                                last = before;
                            }
                        }
                        Mark::Target => break,
                    }
                }
                done += 1;
            }
            pace.spend(1);
        });
        let entered = |cell| {
            let shut = || matches!(self.marks_on(cell).next(), Some((_, Mark::Door { gate })) if !locks[self.lock_of(gate) as usize].0);
            self.open.is_open(cell) && flood.has(cell) && !(self.doors.is_open(cell) && shut())
        };
        let goal = match self.goal {
            Goal::At(cell) => entered(cell),
            goal => goal == Goal::Anywhere,
        };
        (self.targets.iter().copied().map(entered).collect(), goal)
    }
}
