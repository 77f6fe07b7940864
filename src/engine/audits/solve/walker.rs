//! Turning a plan into a walk from cell to cell.

use super::level::{Goal, Mark};
use super::player::{Game, Player, TARGETS_LEFT};
use crate::engine::graph::{self, BreadthFirst, Node, Reversed};
use crate::engine::{Cell, Grid, List};

pub struct Walker<'a> {
    game: Game<'a>,
    /// The cells that have a mark.
    marked: Grid,
    spread: BreadthFirst,
    pub player: List<u32>,
    pub walk: List<Cell>,
}

/// A cell, as a player would find it.
#[derive(Clone, Copy, Default)]
pub struct Sight {
    pub gate: Option<u32>,
    /// Whether it is a door that would take a key.
    pub costs: bool,
    /// Whether it has a key of some use, or a target not yet entered.
    pub key: bool,
    pub target: bool,
    /// Whether entering it would win.
    pub wins: bool,
}

impl Sight {
    /// Whether entering it would change anything.
    pub fn matters(self) -> bool {
        self.costs || self.key || self.target || self.wins
    }
}

fn look(game: Game<'_>, marked: &Grid, player: &Player, cell: Cell) -> Sight {
    let (mut sight, mut left) = (Sight::default(), player[TARGETS_LEFT]);
    if marked.is_open(cell) {
        for (item, mark) in game.level.marks_on(cell) {
            let new = game.is_new(player, item);
            match mark {
                Mark::Door { gate } => (sight.gate, sight.costs) = (Some(gate), new),
                Mark::Key { .. } => sight.key |= new,
                Mark::Target => (sight.target, left) = (new, left - u32::from(new)),
            }
        }
    }
    sight.wins = left == 0 && [Goal::Anywhere, Goal::At(cell)].contains(&game.level.goal);
    sight
}

impl<'a> Walker<'a> {
    pub fn new(game: Game<'a>, start: Cell) -> Self {
        let level = game.level;
        let mut marked = level.doors.clone();
        level.marks.iter().for_each(|mark| marked.set(mark.0, true));
        let mut walker = Self {
            game,
            marked,
            spread: BreadthFirst::new(&level.ways()),
            player: game.newcomer(0),
            walk: List::new(),
        };
        walker.enter(start);
        walker
    }

    fn enter(&mut self, cell: Cell) {
        if self.marked.is_open(cell) {
            self.game
                .level
                .marks_on(cell)
                .for_each(|(item, _)| self.game.meet(&mut self.player, item));
        }
        self.walk.push(cell);
    }

    pub fn cell(&self) -> Cell {
        self.walk[self.walk.len() - 1]
    }

    pub fn has_won(&self) -> bool {
        look(self.game, &self.marked, &self.player, self.cell()).wins
    }

    /// Walks to the nearest cell that is `wanted`, over cells that are `allowed` and not locked.
    /// It stops early if it wins, and says whether there was such a cell.
    ///
    /// If `allowed` lets it through several doors that cost a key, it must have enough for all.
    pub fn go(
        &mut self,
        wanted: impl Fn(Cell, Sight) -> bool,
        allowed: impl Fn(Cell, Sight) -> bool,
    ) -> bool {
        let (game, ways, player) = (self.game, self.game.level.ways(), &self.player);
        let seen = |node: Node| {
            let cell = ways.cell(node);
            (cell, look(game, &self.marked, player, cell))
        };
        let may_enter = |node| {
            let (cell, sight) = seen(node);
            sight.gate.is_none_or(|gate| game.can_pass(player, gate))
                && (allowed(cell, sight) || wanted(cell, sight))
        };
        let is_wanted = |node| {
            let (cell, sight) = seen(node);
            wanted(cell, sight)
        };
        let first = ways.node(self.cell());
        let Some(last) = self.spread.until(&ways, [first], may_enter, is_wanted) else {
            return false;
        };
        let back = graph::descend(&Reversed(&ways), last, |node| self.spread.cost(node));
        for node in back.into_iter().flatten().rev().skip(1) {
            if self.has_won() {
                break;
            }
            self.enter(ways.cell(node));
        }
        true
    }

    /// Fetches every key and target among the cells that are `allowed`, the nearest first, unless
    /// it can win before that.
    pub fn gather(&mut self, keys: bool, allowed: impl Fn(Cell) -> bool) {
        let wanted = |cell, sight: Sight| {
            (sight.wins || sight.target || (keys && sight.key)) && allowed(cell)
        };
        while !self.has_won() && self.go(wanted, |cell, _| allowed(cell)) {}
    }
}
