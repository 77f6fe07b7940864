//! The search for a win. A player who wants one picks up everything in reach.
//!
//! A state is a player as they arrived in a room, with the gates that they have opened since. What
//! lies on their tour is not in it, so doors opened in any order give one state before any tour is
//! made. Gates only open, and no exit leads back until one does, so no state leads to itself.

use super::chart::{Chart, Choice, Tour};
use super::level::Mark;
use super::player::{Game, Player, ROOM, TARGETS_LEFT};
use super::states::{Budget, States, Tree};
use crate::engine::graph::{BreadthFirst, Node};
use crate::engine::{List, Result};

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Unknown,
    Lost,
    /// The tour itself wins.
    Wins,
    /// The way to a win goes on from the state of this number.
    WinsBy(u32),
}

/// Makes `choice` for a state, whose tour leaves the player as `toured`.
#[inline(always)]
fn choose(game: Game<'_>, state: &mut Player, toured: &Player, choice: Choice) {
    match choice {
        Choice::Open(gate) => game.open(state, gate),
        Choice::Leave(room) => {
            state.copy_from_slice(toured);
            state[ROOM] = room;
        }
    }
}

/// Says which players can win, and remembers all that it learns.
pub struct Judge<'a> {
    game: Game<'a>,
    chart: &'a Chart,
    pub tour: Tour<'a>,
    spread: BreadthFirst,
    states: States<Verdict>,
    /// The first state to end its tour as each player. Others that do, by way of other exits, are it.
    tours: States<u32>,
    /// The states on the way down, each with how many choices were waiting before its own.
    trail: List<(usize, usize)>,
    /// The toured player of each of those.
    toured: List<u32>,
    choices: List<Choice>,
    state: List<u32>,
}

impl<'a> Judge<'a> {
    pub fn new(game: Game<'a>, chart: &'a Chart) -> Self {
        Self {
            game,
            chart,
            tour: Tour::new(game, chart),
            spread: BreadthFirst::new(&chart.graph),
            states: States::new(game.len),
            tours: States::new(game.len),
            trail: List::new(),
            toured: List::new(),
            choices: List::new(),
            state: List::zeros(game.len),
        }
    }

    pub fn can_win(&mut self, player: &Player, budget: &mut Budget) -> Result<bool> {
        let root = self.search(player, budget)?;
        Ok(self.states.notes[root] != Verdict::Lost)
    }

    /// The states on a way from `player` to a win, if there is one.
    pub fn plan(&mut self, player: &Player, budget: &mut Budget) -> Result<Option<List<&Player>>> {
        let (mut number, mut plan) = (self.search(player, budget)?, List::new());
        loop {
            plan.push(self.states.get(number));
            match self.states.notes[number] {
                Verdict::WinsBy(next) => number = next as usize,
                verdict => return Ok((verdict == Verdict::Wins).then_some(plan)),
            }
        }
    }

    /// Settles the state `player`, and returns its number.
    fn search(&mut self, player: &Player, budget: &mut Budget) -> Result<usize> {
        let len = self.game.len;
        let (root, _) = self.states.add(player, Verdict::Unknown, budget)?;
        let (mut number, mut has_left) = (root, false);
        loop {
            if self.states.notes[number] == Verdict::Unknown
                && let Some(next) = self.enter(number, has_left, budget)?
            {
                (number, has_left) = (next, false);
                continue;
            }
            if matches!(
                self.states.notes[number],
                Verdict::Wins | Verdict::WinsBy(_)
            ) {
                while let Some((parent, _)) = self.trail.pop() {
                    self.states.notes[parent] = Verdict::WinsBy(number as u32);
                    number = parent;
                }
                self.toured.clear();
                self.choices.clear();
            }
            while let Some(&(parent, waiting)) = self.trail.last()
                && waiting == self.choices.len()
            {
                self.states.notes[parent] = Verdict::Lost;
                self.trail.pop();
                self.toured.truncate(self.trail.len() * len);
            }
            let (Some(&(parent, _)), Some(choice)) = (self.trail.last(), self.choices.pop()) else {
                return Ok(root);
            };
            self.state.copy_from_slice(self.states.get(parent));
            choose(
                self.game,
                &mut self.state,
                &self.toured[self.toured.len() - len..],
                choice,
            );
            number = self.states.add(&self.state, Verdict::Unknown, budget)?.0;
            has_left = matches!(choice, Choice::Leave(_));
        }
    }

    /// Tours state `number`, and either settles it or puts it on the trail with its choices.
    /// If it has no choice to make, this returns the one state that it comes to.
    fn enter(
        &mut self,
        number: usize,
        has_left: bool,
        budget: &mut Budget,
    ) -> Result<Option<usize>> {
        self.state.copy_from_slice(self.states.get(number));
        if has_left && !self.has_hope(budget)? {
            self.states.notes[number] = Verdict::Lost;
            return Ok(None);
        }
        let (game, first) = (self.game, self.toured.len());
        self.toured.extend_from_slice(&self.state);
        let toured = &mut self.toured[first..];
        self.tour.go(toured, budget)?;
        if self.tour.wins(toured) {
            self.states.notes[number] = Verdict::Wins;
            return Ok(None);
        }
        self.trail.push((number, self.choices.len()));
        if !self.chart.two_way {
            self.tour.gather_up(toured);
            if let (same, false) = self.tours.add(toured, number as u32, budget)? {
                return Ok(Some(self.tours.notes[same] as usize));
            }
        }
        if self.tour.unlock(toured, &mut self.state) {
            return Ok(Some(
                self.states.add(&self.state, Verdict::Unknown, budget)?.0,
            ));
        }
        budget.spend(4 * (game.len + 2 * (self.tour.gates.len() + self.tour.exits.len())))?;
        self.choices
            .extend(self.tour.choices(|gate| game.has_key(toured, gate)).rev());
        Ok(None)
    }

    /// Whether the current state could win if every door were open and no step were final.
    fn has_hope(&mut self, budget: &mut Budget) -> Result<bool> {
        let (game, chart, player) = (self.game, self.chart, &self.state);
        self.spread.all(&chart.graph, [player[ROOM]]);
        let (mut targets, mut goal, mut work) = (0, chart.goal.is_none(), 0);
        for &room in self.spread.order() {
            let items = chart.items.of(room).iter().map(|&item| item as usize);
            work += 1 + items.len() + chart.graph.after(room).len();
            targets += items
                .filter(|&item| {
                    game.level.marks[item].1 == Mark::Target && game.is_new(player, item)
                })
                .count();
            goal |= chart.goal == Some(room);
        }
        budget
            .spend(work)
            .map(|()| goal && targets == player[TARGETS_LEFT] as usize)
    }
}

/// Those of the `wanted` rooms that no walk from `start` enters.
pub fn unreached(
    game: Game<'_>,
    chart: &Chart,
    start: Node,
    mut wanted: List<Node>,
    budget: &mut Budget,
) -> Result<List<Node>> {
    let (mut state, mut tour) = (game.newcomer(start), Tour::new(game, chart));
    let (mut tree, mut toured, mut next) =
        (Tree::new(&state, budget)?, state.clone(), state.clone());
    while !wanted.is_empty()
        && let Some(number) = tree.next(&mut state)
    {
        toured.copy_from_slice(&state);
        tour.go(&mut toured, budget)?;
        budget.spend(wanted.len())?;
        wanted = wanted.into_iter().filter(|&room| !tour.has(room)).collect();
        if tour.unlock(&toured, &mut state) {
            tree.add(&state, number, (), budget)?;
            continue;
        }
        // Which targets were entered makes no difference to where a player can go.
        game.forget_targets(&mut toured);
        for choice in tour.choices(|gate| game.has_key(&toured, gate)) {
            next.copy_from_slice(&state);
            choose(game, &mut next, &toured, choice);
            tree.add(&next, number, (), budget)?;
        }
    }
    Ok(wanted)
}
