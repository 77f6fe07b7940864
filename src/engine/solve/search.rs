//! The plain search, for any rules: visit every state, then mark those from which a win follows.

use std::hash::Hash;

use super::Budget;
use super::numbered::Numbered;
use crate::engine::graph::Lists;
use crate::engine::{List, Result};

/// The rules of a game for one player. A state may lead back to itself.
pub trait Game {
    /// All that decides what can happen next.
    type State: Clone + Eq + Hash;
    /// What happens between one state and the next.
    type Event: Copy;

    /// Where play begins.
    fn start(&self) -> Self::State;

    /// Visits each state that can follow `state`, with the event that leads to it.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Event, Self::State));

    /// Whether play ends here in a win.
    fn has_won(&self, state: &Self::State) -> bool;

    /// Whether a player can be stuck here. One who is falling to their death is not.
    fn can_rest(&self, _: &Self::State) -> bool {
        true
    }

    /// What a state costs beyond its own size, in bytes or in steps. It counts against the limit.
    fn state_cost(&self) -> usize {
        0
    }
}

/// Two plays from the start, each with as few events as there can be.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome<Event> {
    /// One that wins.
    pub win: Option<Vec<Event>>,
    /// One after which no play wins. It is empty if that is so from the start.
    pub dead_end: Option<Vec<Event>>,
}

/// Whether `game` can be won, and whether it has a dead end.
///
/// ```
/// use gridaudit::engine::solve::{Budget, Game, search};
///
/// /// Add 2 or 3 at a time, to make exactly 5.
/// struct Five;
///
/// impl Game for Five {
///     type State = u8;
///     type Event = u8;
///
///     fn start(&self) -> u8 {
///         0
///     }
///
///     fn successors(&self, &sum: &u8, mut visit: impl FnMut(u8, u8)) {
///         for add in [2, 3].into_iter().filter(|add| sum + add <= 5) {
///             visit(add, sum + add);
///         }
///     }
///
///     fn has_won(&self, &sum: &u8) -> bool {
///         sum == 5
///     }
/// }
///
/// let outcome = search(&Five, &mut Budget::new(100))?;
/// assert_eq!((outcome.win, outcome.dead_end), (Some(vec![2, 3]), Some(vec![2, 2])));
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
pub fn search<G: Game>(game: &G, budget: &mut Budget) -> Result<Outcome<G::Event>> {
    // Forwards, breadth first. The states are numbered in that order, so they are the queue too.
    let mut states = Numbered::new(game.state_cost());
    states.add(&game.start(), budget)?;
    let mut found_from = List::filled(None, 1);
    let (mut wins, mut steps_back, mut next) = (List::new(), List::new(), List::new());
    let mut from = 0;
    while let Some(state) = states.get(from) {
        if game.has_won(state) {
            wins.push(from);
        } else {
            game.successors(state, |event, state| next.push((event, state)));
        }
        for (event, state) in &next {
            let (to, is_new) = states.add(state, budget)?;
            if is_new {
                found_from.push(Some((from, *event)));
            }
            steps_back.push([to, from]);
        }
        next.clear();
        from += 1;
    }

    // Backwards from the wins.
    let predecessors = Lists::new([found_from.len(); 2], steps_back.iter().copied());
    let (mut can_win, mut waiting) = (List::filled(false, found_from.len()), wins.clone());
    while let Some(state) = waiting.pop() {
        if !std::mem::replace(&mut can_win[state as usize], true) {
            waiting.extend_from_slice(predecessors.of(state));
        }
        budget.spend(1)?;
    }

    let play_to = |mut state: usize| {
        let mut events = List::new();
        while let Some((from, event)) = found_from[state] {
            events.push(event);
            state = from as usize;
        }
        events.reverse();
        events.into_vec()
    };
    let is_dead_end = |&state: &usize| !can_win[state] && game.can_rest(&states.all()[state]);
    Ok(Outcome {
        win: wins.first().map(|&state| play_to(state as usize)),
        dead_end: (0..can_win.len()).find(is_dead_end).map(play_to),
    })
}
