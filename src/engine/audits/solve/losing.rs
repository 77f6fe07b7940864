//! The search for a way to get stuck.
//!
//! Here a player cannot be assumed to pick up everything: one may jump off a ledge before taking
//! the key. To follow every set of things left behind is slow. So this search follows only the
//! choices, and judges after each exit the worst player of [`super::doubt`]. If even that one can
//! always win, nobody gets stuck. If not, it tries to be that careless on the real cells. Only if
//! that fails too is [`super::exact`] needed.

use super::chart::{Chart, Choice, Tour};
use super::level::Mark;
use super::player::{Game, ROOM};
use super::states::{Budget, States, Tree};
use super::walker::{Sight, Walker};
use super::winning::Judge;
use crate::engine::graph::BreadthFirst;
use crate::engine::{Cell, List, Result};

/// So many of the first states are judged at once, which finds the simplest loss.
const JUDGED: usize = 1024;

/// What the quick search came to.
pub enum Finding {
    Safe,
    /// The last step of this walk loses.
    Stuck(List<Cell>),
    Unsure,
}

pub struct Loser<'a> {
    pub game: Game<'a>,
    pub chart: &'a Chart,
    pub judge: Judge<'a>,
    pub start: Cell,
    pub budget: Budget,
}

impl<'a> Loser<'a> {
    /// Looks for a way to lose a level that can be won.
    pub fn quickly(&mut self) -> Result<Finding> {
        let (game, level, chart) = (self.game, self.game.level, self.chart);
        let (mut state, mut tour) = (
            game.newcomer(chart.rooms.of(self.start)),
            Tour::new(game, chart),
        );
        if !chart.two_way {
            for doubts in [&mut tour.doubts, &mut self.judge.tour.doubts] {
                doubts.sound(
                    &chart.graph,
                    &chart.gates,
                    &chart.items,
                    state[ROOM],
                    &mut self.budget,
                )?;
            }
        }
        let (mut toured, mut next) = (state.clone(), state.clone());
        let (mut tree, mut tours) = (Tree::new(&state, &mut self.budget)?, States::new(game.len));
        // Each try walks the cells, so they grow rarer as they fail.
        let (mut alarms, mut losses) = (0_usize, 0_usize);
        let is_worth_a_try = |count: &mut usize| {
            *count += 1;
            *count < 8 || count.is_power_of_two()
        };
        while let Some(number) = tree.next(&mut state) {
            toured.copy_from_slice(&state);
            tour.go(&mut toured, &mut self.budget)?;
            tour.gather_up(&mut toured);
            if !chart.two_way && !tours.add(&toured, (), &mut self.budget)?.1 {
                continue;
            }
            // A player with a choice is safe if all that follows is, and that has its own turn.
            let is_safe = match number {
                _ if tour.wins(&toured) => true,
                ..JUDGED => self.judge.can_win(&state, &mut self.budget)?,
                _ => tour
                    .choices(|gate| game.has_key(&toured, gate))
                    .next()
                    .is_some(),
            };
            tour.doubts.settle(&mut toured);
            if !is_safe {
                // If one who has picked up every key is lost too, the alarm is hardly false.
                if is_worth_a_try(&mut alarms)
                    || (!self.judge.can_win(&toured, &mut self.budget)?
                        && is_worth_a_try(&mut losses))
                {
                    let walker = self.careless(&tree, number)?;
                    if let Some(walk) = self.up_to_the_loss(walker)? {
                        return Ok(Finding::Stuck(walk));
                    }
                }
            }
            // With no exit anywhere, only a want of keys can lose.
            let has_plenty = |(lock, &doors): (u32, &u32)| {
                game.hand(&toured, lock) >= doors.cast_signed() + game.hand(&state, lock)
            };
            if chart.two_way
                && (tour.wins(&toured) || (0..).zip(&tour.doubts.doors).all(has_plenty))
            {
                continue;
            }
            let has_key = |gate| game.has_key(&toured, gate);
            let is_free = |&gate: &u32| {
                chart.two_way && !level.is_spent(level.lock_of(gate)) && has_key(gate)
            };
            let free = tour.gates.iter().copied().find(is_free);
            for choice in tour.choices(|gate| has_key(gate) && free.is_none_or(|free| free == gate))
            {
                next.copy_from_slice(&state);
                match choice {
                    Choice::Open(gate) => game.open(&mut next, gate),
                    Choice::Leave(room) => {
                        next.copy_from_slice(&toured);
                        tour.doubts.leave(&mut next, room);
                        self.budget.spend(level.marks.len())?;
                    }
                }
                tree.add(&next, number, choice, &mut self.budget)?;
            }
        }
        Ok(if alarms == 0 {
            Finding::Safe
        } else {
            Finding::Unsure
        })
    }

    /// Makes the choices that lead to state `number`, with as few keys and targets as it can.
    /// It pays with those keys, where it can, that it will miss the most.
    fn careless(&mut self, tree: &Tree<Choice>, number: usize) -> Result<Walker<'a>> {
        let (game, chart, last) = (self.game, self.chart, tree.states.get(number));
        let (mut walker, mut tour) = (Walker::new(game, self.start), Tour::new(game, chart));
        let mut ahead = BreadthFirst::new(&chart.graph);
        let is_open = |room| chart.gates[room as usize].is_none_or(|gate| game.is_open(last, gate));
        ahead.until(&chart.graph, [last[ROOM]], is_open, |_| false);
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
                        let is_key =
                            |cell, sight: Sight| sight.key && within(cell, sight) && has_key(cell);
                        let is_ahead = |cell| ahead.steps(chart.rooms.of(cell)).is_some();
                        if !go(&mut walker, &|cell, sight| {
                            is_key(cell, sight) && is_ahead(cell)
                        }) && !go(&mut walker, &is_key)
                        {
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
    pub fn up_to_the_loss(&mut self, walker: Walker<'_>) -> Result<Option<List<Cell>>> {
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
}
