//! The search for a way to get stuck.
//!
//! Here a player cannot be assumed to pick up everything: one may jump off a ledge before taking
//! the key. To follow every set of things left behind is slow. So a first search follows only the
//! choices, and judges after each exit a player who has brought nothing along. If even that one can
//! always win, nobody gets stuck. If not, it tries to be that careless on the real cells. Only if
//! that fails too does the exact search run.

use super::chart::{Chart, Choice, Tour};
use super::level::{Goal, Mark};
use super::player::{Game, Player, ROOM};
use super::states::{Budget, Tree};
use super::walker::{Sight, Walker};
use super::winning::Judge;
use crate::engine::graph::{Node, Spread};
use crate::engine::{Cell, List, Result};

/// How many of the first search's alarms are tried on the cells.
const MOST_TRIES: usize = 8;

pub struct Loser<'a> {
    pub game: Game<'a>,
    pub chart: &'a Chart,
    pub judge: Judge<'a>,
    pub start: Cell,
    pub budget: Budget,
}

impl<'a> Loser<'a> {
    /// A walk in a winnable level whose last step loses it, if there is one.
    pub fn find(mut self) -> Result<Option<List<Cell>>> {
        let (game, level, chart) = (self.game, self.game.level, self.chart);
        // The player's words, and then the keys of each lock that a careful one would have more.
        let mut state = game.newcomer(chart.rooms.of(self.start));
        state.resize(game.len + level.spent.len(), 0);
        let (mut toured, mut next) = (state.clone(), state.clone());
        let (mut tree, mut tour, mut alarms) = (
            Tree::new(&state, &mut self.budget)?,
            Tour::new(game, chart),
            0,
        );
        let mut doors = List::filled(0, level.spent.len());
        level
            .gates
            .iter()
            .for_each(|&lock| doors[lock as usize] += i32::from(level.is_spent(lock)));
        while alarms < MOST_TRIES
            && let Some(number) = tree.next(&mut state)
        {
            if !self.judge.can_win(&state[..game.len], &mut self.budget)? {
                alarms += 1;
                let walker = self.careless(&tree, number, &mut tour)?;
                if let Some(walk) = self.up_to_the_loss(walker)? {
                    return Ok(Some(walk));
                }
            }
            toured.copy_from_slice(&state);
            tour.go(&mut toured, &mut self.budget)?;
            // With no exit anywhere, only a want of keys can lose.
            let has_plenty = || {
                (0..).zip(&doors).all(|(lock, doors)| {
                    game.hand(&toured, lock) >= doors + game.hand(&state, lock)
                })
            };
            if chart.two_way && (tour.wins(&toured) || has_plenty()) {
                continue;
            }
            let has_key = |gate| {
                let lock = level.lock_of(gate);
                game.hand(&toured, lock) + toured[game.len + lock as usize].cast_signed() > 0
            };
            let is_free = |&&gate: &&u32| {
                chart.two_way && !level.is_spent(level.lock_of(gate)) && has_key(gate)
            };
            let free = tour.gates.iter().find(is_free).copied();
            for choice in tour.choices(|gate| has_key(gate) && free.is_none_or(|free| free == gate))
            {
                next.copy_from_slice(&state);
                match choice {
                    Choice::Open(gate) => game.open(&mut next, gate),
                    Choice::Leave(room) => {
                        next.copy_from_slice(&toured);
                        self.leave_empty_handed(&mut next, room)?;
                    }
                }
                tree.add(&next, number, choice, &mut self.budget)?;
            }
        }
        drop(tree);
        if alarms == 0 {
            Ok(None)
        } else {
            self.exactly()
        }
    }

    fn leave_empty_handed(&mut self, state: &mut [u32], room: Node) -> Result<()> {
        let (game, (player, carried)) = (self.game, state.split_at_mut(self.game.len));
        for ((hand, carried), &spent) in game
            .hands(player)
            .iter_mut()
            .zip(carried)
            .zip(&game.level.spent)
        {
            *carried =
                carried
                    .wrapping_add(std::mem::take(hand))
                    .min(if spent { u32::MAX } else { 1 });
        }
        game.forget_targets(player);
        player[ROOM] = room;
        self.budget.spend(game.level.marks.len())
    }

    /// Makes the choices that lead to state `number`, with as few keys and targets as it can.
    fn careless(
        &mut self,
        tree: &Tree<Choice>,
        number: usize,
        tour: &mut Tour<'_>,
    ) -> Result<Walker<'a>> {
        let (game, chart) = (self.game, self.chart);
        let mut walker = Walker::new(game, self.start);
        for (from, choice) in tree.trail(number) {
            tour.go(&mut List::from(tree.states.get(from)), &mut self.budget)?;
            let within = |cell, sight: Sight| !sight.costs && tour.has_cell(cell);
            let go = |walker: &mut Walker<'_>, wanted: &dyn Fn(Cell, Sight) -> bool| {
                walker.go(wanted, |cell, sight| {
                    within(cell, sight) && !sight.matters()
                }) || walker.go(wanted, within)
            };
            let arrived = match choice {
                Choice::Leave(room) => go(&mut walker, &|cell, _| chart.rooms.of(cell) == room),
                Choice::Open(gate) => {
                    let key = Mark::Key {
                        lock: game.level.lock_of(gate),
                    };
                    while !game.can_pass(&walker.player, gate) && !walker.has_won() {
                        let player = walker.player.clone();
                        let has_key = |cell| {
                            game.level
                                .marks_on(cell)
                                .any(|(item, mark)| mark == key && game.is_new(&player, item))
                        };
                        if !go(&mut walker, &|cell, sight| {
                            sight.key && within(cell, sight) && has_key(cell)
                        }) {
                            break;
                        }
                    }
                    go(&mut walker, &|_, sight| sight.gate == Some(gate))
                }
            };
            if !arrived {
                break;
            }
        }
        Ok(walker)
    }

    /// The walk up to its first step after which the level cannot be won, if it has one.
    fn up_to_the_loss(&mut self, walker: Walker<'_>) -> Result<Option<List<Cell>>> {
        let (game, mut walk) = (self.game, walker.walk);
        let mut can_win_after = |len: usize| {
            let mut player = game.newcomer(self.chart.rooms.of(walk[len - 1]));
            let items = walk[..len]
                .iter()
                .flat_map(|&cell| game.level.marks_on(cell));
            items.for_each(|(item, _)| game.meet(&mut player, item));
            self.judge.can_win(&player, &mut self.budget)
        };
        let (mut safe, mut lost) = (1, walk.len());
        if can_win_after(lost)? {
            return Ok(None);
        }
        while safe + 1 < lost {
            let middle = safe.midpoint(lost);
            *if can_win_after(middle)? {
                &mut safe
            } else {
                &mut lost
            } = middle;
        }
        walk.truncate(lost);
        Ok(Some(walk))
    }

    /// Follows every player that there can be, on a chart where each mark is a room.
    fn exactly(mut self) -> Result<Option<List<Cell>>> {
        let (game, level) = (self.game, self.game.level);
        let mut apart = level.doors.clone();
        level.marks.iter().for_each(|mark| apart.set(mark.0, true));
        if let Goal::At(goal) = level.goal {
            apart.set(goal, true);
        }
        let fine = &Chart::new(level, &apart);
        let mut spread = Spread::new(&fine.graph);
        let mut coarse = List::zeros(fine.gates.len());
        for cell in fine.rooms.landmarks().cells() {
            coarse[fine.rooms.of(cell) as usize] = self.chart.rooms.of(cell);
        }
        let enter = |player: &mut Player, room: Node| {
            fine.items
                .of(room)
                .iter()
                .for_each(|&item| game.meet(player, item as usize));
            player[ROOM] = room;
        };
        let mut player = game.newcomer(0);
        enter(&mut player, fine.rooms.of(self.start));
        let (mut tree, mut next) = (Tree::new(&player, &mut self.budget)?, player.clone());
        let mut judged = List::filled(usize::MAX, self.chart.gates.len());
        while let Some(number) = tree.next(&mut player) {
            if fine.has_won(&player, player[ROOM]) {
                continue;
            }
            let can_enter = |room: Node| {
                fine.gates[room as usize].is_none_or(|gate| game.can_pass(&player, gate))
            };
            let is_new = |&item: &u32| game.is_new(&player, item as usize);
            let is_idle = |room| {
                can_enter(room)
                    && !fine.items.of(room).iter().any(is_new)
                    && !fine.has_won(&player, room)
            };
            spread.until(&fine.graph, [player[ROOM]], is_idle, |_| false);
            for &room in spread.order() {
                next.copy_from_slice(&player);
                next[ROOM] = coarse[room as usize];
                let is_judged =
                    std::mem::replace(&mut judged[next[ROOM] as usize], number) == number;
                if !is_judged && !self.judge.can_win(&next, &mut self.budget)? {
                    let mut walker = Walker::new(game, self.start);
                    for stop in tree.trail(number).iter().map(|step| step.1).chain([room]) {
                        walker.go(
                            |cell, _| fine.rooms.of(cell) == stop,
                            |_, sight| !sight.matters(),
                        );
                    }
                    return self.up_to_the_loss(walker);
                }
                self.budget
                    .spend(1 + game.len + 2 * fine.graph.after(room).len())?;
                let mut nook_of = None;
                for &to in fine
                    .graph
                    .after(room)
                    .iter()
                    .filter(|&&to| spread.steps(to).is_none() && can_enter(to))
                {
                    let (items, onward) = (fine.items.of(to), fine.graph.after(to));
                    let mut marks = items
                        .iter()
                        .filter(|item| is_new(item))
                        .map(|&item| level.marks[item as usize].1);
                    let only = marks.next().filter(|_| items.len() == 1);
                    // A target on the way to nowhere new only makes losing harder.
                    let is_aside = !onward.is_empty()
                        && onward.iter().all(|&room| spread.steps(room).is_some());
                    if is_aside && only == Some(Mark::Target) {
                        continue;
                    }
                    // Keys of one lock that lie loose in one room are all alike.
                    let is_loose = onward == [room]
                        && fine.graph.before(to) == [room]
                        && fine.goal != Some(to);
                    if is_loose
                        && matches!(only, Some(Mark::Key { .. }))
                        && std::mem::replace(&mut nook_of, only) == only
                    {
                        continue;
                    }
                    next.copy_from_slice(&player);
                    enter(&mut next, to);
                    tree.add(&next, number, to, &mut self.budget)?;
                }
            }
        }
        Ok(None)
    }
}
