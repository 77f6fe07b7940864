//! The search for a way to get stuck: try to walk into each trap, and check the walk.
//!
//! A walk is reported only once the search for a win has failed from its end. "Nobody can get
//! stuck" is reported only if no play leads into any trap, or by the plain search.

use std::ops::ControlFlow;

use super::every_play::by_every_play;
use super::follow::{Purpose, follow, player_of};
use super::room_graph::{Player, RoomGraph};
use super::tour::Tour;
use super::trap::Trap;
use super::traps::{SmallRooms, Traps, WayIn};
use super::win_search::{Objective, Plan, WinSearch};
use crate::engine::Result;
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::items::Item;
use crate::engine::solve::walker::{Play, Walker};

/// After so many walks into traps that did not lose, the plain search takes over.
const MOST_FAILED_WALKS: usize = 32;

/// The stage that settled whether there is a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// There is no trap.
    NoTrap,
    /// There is, but no play leads into one.
    NoWayIn,
    /// A walk into a trap loses.
    WalkedIn,
    /// A play leads into a trap, but the walk that was tried did not lose. It may have had to step
    /// on a key.
    EveryPlay,
}

pub struct Finding {
    /// A play whose last move loses, if there is one.
    pub play: Option<Play>,
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "tests check that each stage is reached")
    )]
    pub stage: Stage,
}

/// Looks for a dead end in a level that can be won. `graph` has its rooms between doors.
pub fn dead_end(level: &ItemGraph<'_>, graph: &RoomGraph, budget: &mut Budget) -> Result<Finding> {
    let traps = Traps::new(level, graph);
    let mut wins = WinSearch::new(graph, level.items, Objective::win(graph));
    let (mut walk, mut stage, mut failed_walks) = (None, Stage::NoTrap, 0);
    traps.for_each(budget, |trap, budget| {
        let walk_in = |way_in, budget: &mut Budget| walk_in(&traps, trap, way_in, budget);
        let Some(mut walker) = traps.find_way_in(trap, budget, walk_in)? else {
            stage = stage.max(Stage::NoWayIn);
            return Ok(ControlFlow::Continue(()));
        };
        play_out(&mut walker, &traps, trap, budget)?;
        walk = up_to_the_loss(walker, graph, &mut wins, budget)?;
        failed_walks += usize::from(walk.is_none());
        stage = if walk.is_some() {
            Stage::WalkedIn
        } else {
            Stage::EveryPlay
        };
        Ok(match walk.is_some() || failed_walks == MOST_FAILED_WALKS {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    })?;
    if stage == Stage::EveryPlay
        && let Some(walker) = by_every_play(level, &traps.small_rooms().graph, budget)?
    {
        walk = up_to_the_loss(walker, graph, &mut wins, budget)?;
        assert!(walk.is_some(), "both searches know a lost player");
    }
    Ok(Finding { play: walk, stage })
}

/// A walker who has just entered `trap` by `way_in`, or `None` if no play can.
fn walk_in<'a>(
    traps: &Traps<'a>,
    trap: &Trap<'_>,
    way_in: WayIn,
    budget: &mut Budget,
) -> Result<Option<Walker<'a>>> {
    let (level, items) = (traps.level, traps.level.items);
    let SmallRooms { graph, within } = traps.small_rooms();
    let is_inside = |&room: &u32| trap.has(within[room as usize]);
    let ends = BitSet::of(graph.len(), graph.all().filter(is_inside));
    // A designer is told every key on the walk, so the first try keeps off those that the route
    // does not need.
    let mut off_route = way_in.avoided.clone();
    let is_kept_key = |&item: &u32| matches!(items[item], Item::Key(lock) if !items.is_spent(lock));
    let has_kept_key = |&room: &u32| graph.items_in.of(room).iter().any(is_kept_key);
    off_route.extend(
        graph
            .all()
            .filter(has_kept_key)
            .filter(|&room| !way_in.route.has(room)),
    );
    let first_try = (off_route != way_in.avoided).then_some(off_route);

    let mut walker = Walker::new(level, graph.start_node);
    for avoided in first_try.into_iter().chain([way_in.avoided]) {
        budget.spend(16 * graph.len())?;
        let objective = Objective {
            ends: ends.clone(),
            avoided,
        };
        let mut search = WinSearch::new(graph, items, objective).direct();
        if let Some(plan) = search.plan(player_of(&walker, graph, Purpose::Lose), budget)? {
            follow(
                &mut walker,
                level,
                graph,
                &plan,
                &search.objective,
                Purpose::Lose,
            );
            return Ok(Some(walker));
        }
    }
    Ok(None)
}

/// Opens the doors in `trap` with the keys in it, for as long as that can be done.
fn play_out(
    walker: &mut Walker<'_>,
    traps: &Traps<'_>,
    trap: &Trap<'_>,
    budget: &mut Budget,
) -> Result<()> {
    let (level, graph, items) = (traps.level, traps.graph, traps.level.items);
    let objective = Objective {
        ends: BitSet::of(graph.len(), trap.rooms.iter().copied()),
        avoided: BitSet::of(graph.len(), graph.all().filter(|&room| !trap.has(room))),
    };
    let mut tour = Tour::new(graph, items, &objective.avoided);
    let (mut player, mut plan) = (player_of(walker, graph, Purpose::Lose), Plan::new());
    loop {
        tour.make(&mut player);
        budget.spend(tour.work)?;
        let Some(choice) = tour.choices(&player).next() else {
            break;
        };
        plan.push(choice.room);
        player.enter(graph, items, choice.room);
    }
    if !walker.has_won() {
        follow(walker, level, graph, &plan, &objective, Purpose::Lose);
    }
    Ok(())
}

/// The play up to its first rest from which the level cannot be won, if it has one.
fn up_to_the_loss(
    mut walker: Walker<'_>,
    graph: &RoomGraph,
    wins: &mut WinSearch<'_>,
    budget: &mut Budget,
) -> Result<Option<Play>> {
    walker.come_to_rest();
    let steps = walker.resting_steps();
    let lost = first_lost(steps.len() - 1, |at| {
        let (node, inventory) = walker.after(steps[at]);
        let room = graph.room_of(node);
        Ok(wins.plan(Player { room, inventory }, budget)?.is_some())
    })?;
    Ok(lost.map(|at| walker.play_to(steps[at])))
}

/// The first of the places from 1 to `last` in a play from which nobody `can_win`, if there is one.
/// It bisects, since a lost player stays lost.
pub fn first_lost(
    last: usize,
    mut can_win: impl FnMut(usize) -> Result<bool>,
) -> Result<Option<usize>> {
    let (mut safe, mut lost) = (0, last);
    if can_win(lost)? {
        return Ok(None);
    }
    while safe + 1 < lost {
        let middle = safe.midpoint(lost);
        match can_win(middle)? {
            true => safe = middle,
            false => lost = middle,
        }
    }
    Ok(Some(lost))
}
