//! One flood of the cells that opens doors as it finds their keys.
//!
//! It never uses up a key and never minds a one-way step, so it reaches every cell that a real
//! player can. With kept keys and two-way moves it reaches no other.

use crate::engine::interrupt::Pace;
use crate::engine::kernels::Flood;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::items::{Item, LockId};
use crate::engine::solve::level::Level;
use crate::engine::{Cell, Grid, List};

/// The doors that a flood has come to before their keys, as a linked list for each lock.
pub struct WaitingDoors<Door> {
    last: List<Option<u32>>,
    /// Each with the one that waited for the same lock before it.
    doors: List<(Door, Option<u32>)>,
}

impl<Door: Copy> WaitingDoors<Door> {
    pub fn new(locks: usize) -> Self {
        Self {
            last: List::filled(None, locks),
            doors: List::new(),
        }
    }

    #[inline]
    pub fn add(&mut self, lock: LockId, door: Door) {
        let before = self.last[lock].replace(self.doors.len() as u32);
        self.doors.push((door, before));
    }

    /// Moves the doors of `lock` to `opened`.
    #[inline]
    pub fn release(&mut self, lock: LockId, opened: &mut List<Door>) {
        let mut last = self.last[lock].take();
        while let Some((door, before)) = last.map(|at| self.doors[at as usize]) {
            opened.push(door);
            last = before;
        }
    }
}

pub struct CellFlood<'a> {
    level: &'a Level,
    /// The cells that were entered, and the doors that were only come to.
    flood: Flood,
    /// Every key that was found.
    keys: Inventory,
}

impl<'a> CellFlood<'a> {
    pub fn new(level: &'a Level, start: Cell) -> Self {
        let (graph, items, item_graph) = (level.graph(), &level.items, level.item_graph());
        let mut stops = level.doors.clone();
        for placed in item_graph.placed {
            if let Item::Key(_) = items[placed.item] {
                stops.set(graph.cell(placed.node), true);
            }
        }
        let (mut keys, mut pace) = (Inventory::new(items), Pace::default());
        let mut waiting = WaitingDoors::new(items.locks.len());
        let flood = graph.flood(start, Some(stops), |stop, entered| {
            // A door that a key on `stop` opens may have a key on it too.
            let mut done = entered.len();
            entered.push(stop);
            while let Some(&cell) = entered.get(done) {
                for item in item_graph.items_on(graph.node(cell)) {
                    match items[item] {
                        Item::Door(lock) if !keys.can_pass(items, item) => {
                            waiting.add(lock, cell);
                            entered.pop();
                            return;
                        }
                        Item::Key(lock) if keys.collect(items, item) => {
                            waiting.release(lock, entered);
                        }
                        _ => {}
                    }
                }
                done += 1;
            }
            pace.spend(1);
        });
        Self { level, flood, keys }
    }

    fn is_shut(&self, cell: Cell) -> bool {
        let level = self.level;
        let is_locked = |door| !self.keys.can_pass(&level.items, door);
        level.doors.is_open(cell)
            && (level.item_graph().door_on(level.graph().node(cell))).is_none_or(is_locked)
    }

    /// Whether it entered every target and the goal.
    pub fn wins(&self) -> bool {
        let level = self.level;
        let entered =
            |cell| level.open.is_open(cell) && self.flood.has(cell) && !self.is_shut(cell);
        !level.targets_on(entered).contains(&false)
            && (level.goals.as_ref())
                .is_none_or(|goals| goals.iter().any(|&node| entered(level.graph().cell(node))))
    }

    /// The cells that it entered.
    pub fn cells(self) -> Grid {
        let level = self.level;
        let shut: List<Cell> = (level.doors.cells().filter(|&door| self.is_shut(door))).collect();
        let mut cells = Grid::walls(level.open.rows(), level.open.cols());
        self.flood.paint(&level.open, &mut cells);
        shut.iter().for_each(|&door| cells.set(door, false));
        cells
    }
}
