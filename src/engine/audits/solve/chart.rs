//! A level as a small graph of rooms, and all that a player can do there without regret.

use super::doubt::Doubts;
use super::level::{Goal, Level, Mark};
use super::player::{Game, Player, ROOM, TARGETS_LEFT};
use super::states::Budget;
use crate::engine::graph::{Adjacency, Graph, Lists, Node, Rooms};
use crate::engine::{Cell, Grid, List, Result};

pub struct Chart {
    pub rooms: Rooms,
    pub graph: Adjacency,
    /// The gate of each room that is a door.
    pub gates: List<Option<u32>>,
    /// The numbers of the items in each room, in order.
    pub items: Lists,
    /// The goal's room, if there is a goal. It is no room if that is closed.
    pub goal: Option<Node>,
    /// Whether every step between rooms can be taken back.
    pub two_way: bool,
}

impl Chart {
    /// Each cell of `apart`, which holds the doors, is a room by itself.
    pub fn new(level: &Level, apart: &Grid) -> Self {
        let rooms = Rooms::new(level.ways(), Some(apart));
        let graph = rooms.graph();
        let (mut gates, mut items) = (List::filled(None, graph.len()), List::new());
        for (item, &(cell, mark)) in (0..)
            .zip(&level.marks)
            .filter(|(_, mark)| level.open.is_open(mark.0))
        {
            items.push([rooms.of(cell), item]);
            if let Mark::Door { gate } = mark {
                gates[rooms.of(cell) as usize] = Some(gate);
            }
        }
        Self {
            items: Lists::new([graph.len(), level.marks.len()], items.iter().copied()),
            goal: match level.goal {
                Goal::Anywhere => None,
                Goal::At(cell) if level.open.is_open(cell) => Some(rooms.of(cell)),
                _ => Some(Node::MAX),
            },
            two_way: graph.is_two_way(),
            rooms,
            graph,
            gates,
        }
    }

    /// Whether a player who stands in `room` has won.
    pub fn has_won(&self, player: &Player, room: Node) -> bool {
        player[TARGETS_LEFT] == 0 && self.goal.is_none_or(|goal| goal == room)
    }
}

/// A choice that a player may come to regret.
#[derive(Clone, Copy)]
pub enum Choice {
    /// Opens this gate.
    Open(u32),
    /// Goes to this room, from which there is no way back as yet.
    Leave(Node),
}

/// The rooms that a player can visit and come back from, and the choices at their edge.
pub struct Tour<'a> {
    game: Game<'a>,
    chart: &'a Chart,
    pub doubts: Doubts<'a>,
    /// A room's entry is `stamp` if it leads back to the player, one more if it is on the tour,
    /// and two more if it is at the edge.
    seen: List<u64>,
    stamp: u64,
    rooms: List<Node>,
    /// The closed gates at the edge, whatever the player holds.
    pub gates: List<u32>,
    pub exits: List<Node>,
}

impl<'a> Tour<'a> {
    pub fn new(game: Game<'a>, chart: &'a Chart) -> Self {
        let seen = List::zeros(chart.graph.len());
        Self {
            game,
            chart,
            seen,
            doubts: Doubts::new(game),
            stamp: 0,
            rooms: List::new(),
            gates: List::new(),
            exits: List::new(),
        }
    }

    /// Goes round, and leaves `player` with everything that lies on the way.
    pub fn go(&mut self, player: &mut Player, budget: &mut Budget) -> Result<()> {
        let (game, chart, home) = (self.game, self.chart, player[ROOM]);
        let shut = |player: &Player, room: Node| {
            chart.gates[room as usize].filter(|&gate| !game.is_open(player, gate))
        };
        self.stamp += 3;
        let (stamp, mut work) = (self.stamp, 0);
        self.rooms.clear();
        self.gates.clear();
        self.exits.clear();
        if !chart.two_way {
            self.rooms.push(home);
            while let Some(room) = self.rooms.pop() {
                for &from in chart.graph.before(room) {
                    if self.seen[from as usize] != stamp && shut(player, from).is_none() {
                        self.seen[from as usize] = stamp;
                        self.rooms.push(from);
                    }
                }
                work += 1 + chart.graph.before(room).len();
            }
        }
        self.rooms.push(home);
        self.seen[home as usize] = stamp + 1;
        let mut done = 0;
        while let Some(&room) = self.rooms.get(done) {
            let (items, after) = (chart.items.of(room), chart.graph.after(room));
            items
                .iter()
                .for_each(|&item| self.doubts.meet(player, item as usize));
            for &to in after {
                let seen = &mut self.seen[to as usize];
                if *seen > stamp {
                    continue;
                }
                let leads_back = chart.two_way || *seen == stamp;
                *seen = stamp + 2;
                match shut(player, to) {
                    Some(gate) => self.gates.push(gate),
                    None if leads_back => {
                        *seen = stamp + 1;
                        self.rooms.push(to);
                    }
                    None => self.exits.push(to),
                }
            }
            (done, work) = (done + 1, work + 1 + items.len() + after.len());
        }
        budget.spend(work)
    }

    /// Puts a player who made the last tour in its first room, whichever they set out from.
    pub fn gather_up(&self, toured: &mut Player) {
        toured[ROOM] = self.rooms.iter().copied().min().unwrap_or(toured[ROOM]);
    }

    /// Whether `room` was on the last tour.
    #[inline(always)]
    pub fn has(&self, room: Node) -> bool {
        self.seen.get(room as usize) == Some(&(self.stamp + 1))
    }

    /// Whether the open cell `cell` was on the last tour.
    pub fn has_cell(&self, cell: Cell) -> bool {
        self.has(self.chart.rooms.of(cell))
    }

    /// Whether the last tour, which left the player as `toured`, can end in a win.
    pub fn wins(&self, toured: &Player) -> bool {
        toured[TARGETS_LEFT] == 0 && self.chart.goal.is_none_or(|goal| self.has(goal))
    }

    /// Opens for `player` the kept locks at the edge to which `toured` holds a key, and says
    /// whether there were any. That costs nothing, so it never hurts one who wants to win.
    pub fn unlock(&self, toured: &Player, player: &mut Player) -> bool {
        let (game, level) = (self.game, self.game.level);
        let free = self
            .gates
            .iter()
            .filter(|&&gate| !level.is_spent(level.lock_of(gate)) && game.has_key(toured, gate));
        free.map(|&gate| game.open(player, gate)).count() > 0
    }

    /// The gates at the edge for which `has_key` holds, and then the exits.
    pub fn choices(
        &self,
        has_key: impl Fn(u32) -> bool,
    ) -> impl DoubleEndedIterator<Item = Choice> {
        let gates = self
            .gates
            .iter()
            .copied()
            .filter(move |&gate| has_key(gate));
        gates
            .map(Choice::Open)
            .chain(self.exits.iter().copied().map(Choice::Leave))
    }
}
