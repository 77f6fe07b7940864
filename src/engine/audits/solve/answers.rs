//! The answers about a level, each by the cheapest way that is exact.

use std::sync::atomic::{AtomicBool, Ordering};

use super::chart::{Chart, Tour};
use super::level::{Level, Lock};
use super::losing::{Finding, Loser};
use super::player::{Game, ROOM};
use super::states::Budget;
use super::walker::Walker;
use super::winning::{Judge, unreached};
use crate::engine::{Cell, List, OneCell, Places, Result, Search};

/// A limit on the states of one answer that keeps it within a few seconds and 1 GiB.
pub const MAX_STATES: u64 = 4_000_000;

impl Search<'_> {
    /// The level in which one walk from `start` must enter every target, and then end on `goal`.
    ///
    /// ```
    /// use gridaudit::engine::{CellList, Doors, Grid, List, Lock, MAX_STATES, Point, Rules, Search};
    ///
    /// // `.DSkDC`, where opening a door spends the key.
    /// let cell = |col| CellList::Points(List::filled([0, col], 1));
    /// let doors = Doors::Listed([1, 4].map(cell).into_iter().collect());
    /// let (lock, grid) = (Lock { keys: cell(3), doors, spent: true }, "......".parse::<Grid>()?);
    /// let search = Search::new(&grid, Rules::default());
    /// let puzzle = search.puzzle([0, 2], &[[0, 5]], None::<Point>, &[&lock], MAX_STATES)?;
    /// assert!(puzzle.winnable()?);
    /// assert!(puzzle.stuck()?.unwrap().iter().map(|cell| cell.col).eq([2, 3, 2, 1]));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn puzzle<'p>(
        self,
        start: impl OneCell,
        targets: impl Into<Places<'p>>,
        goal: Option<impl OneCell>,
        locks: &[&Lock],
        max_states: u64,
    ) -> Result<Puzzle> {
        let level = Level::new(self, &start, targets.into(), goal.as_ref(), locks)?;
        let (in_reach, goal_in_reach) = level.sweep();
        let has_hope = goal_in_reach && !in_reach.contains(&false);
        let is_simple = level.moves.one_way().is_none() && !level.spends();
        Ok(Puzzle {
            level,
            in_reach,
            has_hope,
            is_simple,
            is_lost: AtomicBool::new(false),
            max_states,
        })
    }
}

/// A level with keys and doors. Each answer is worked out when it is asked for, and is refused if
/// it needs more than `max_states` states.
#[derive(Debug)]
pub struct Puzzle {
    level: Level,
    /// What the first flood found: the targets that it reached, and whether that was all it needs.
    in_reach: List<bool>,
    has_hope: bool,
    /// Whether keys are kept and moves are two-way, so that the flood was exact.
    is_simple: bool,
    /// Set once a search has found that the level cannot be won.
    is_lost: AtomicBool,
    max_states: u64,
}

impl Puzzle {
    /// Whether the level can be won, if that is known with no search.
    pub fn plainly_winnable(&self) -> Option<bool> {
        (self.is_simple || !self.has_hope).then_some(self.has_hope)
    }

    /// The start and the chart, unless the first flood was exact.
    fn chart(&self) -> Option<(Cell, Chart)> {
        let start = self.level.first_cell().filter(|_| !self.is_simple)?;
        let chart = Chart::new(&self.level, &self.level.doors);
        // A ledge that can be walked round changes nothing.
        (!chart.two_way || self.level.spends()).then_some((start, chart))
    }

    fn hopeful_chart(&self) -> Option<(Cell, Chart)> {
        self.has_hope.then(|| self.chart())?
    }

    /// Whether one walk enters every target, and then ends on the goal.
    pub fn winnable(&self) -> Result<bool> {
        let Some((start, chart)) = self.hopeful_chart() else {
            return Ok(self.has_hope);
        };
        let game = Game::new(&self.level);
        let player = game.newcomer(chart.rooms.of(start));
        let winnable =
            Judge::new(game, &chart).can_win(&player, &mut Budget::new(self.max_states))?;
        self.is_lost.store(!winnable, Ordering::Relaxed);
        Ok(winnable)
    }

    /// Such a walk, not always the shortest.
    pub fn path(&self) -> Result<Option<Vec<Cell>>> {
        let (Some(start), true) = (self.level.first_cell(), self.has_hope) else {
            return Ok(None);
        };
        let game = Game::new(&self.level);
        let mut walker = Walker::new(game, start);
        let Some((_, chart)) = self.chart() else {
            walker.gather(true, |_| true);
            return Ok(Some(walker.walk.into_vec()));
        };
        let (mut judge, mut tour) = (Judge::new(game, &chart), Tour::new(game, &chart));
        let Some(plan) = judge.plan(
            &game.newcomer(chart.rooms.of(start)),
            &mut Budget::new(self.max_states),
        )?
        else {
            return Ok(None);
        };
        for (index, &state) in plan.iter().enumerate() {
            // After an exit, the tour before it leads to this state's room.
            if index > 0 && state[ROOM] != plan[index - 1][ROOM] {
                walker.go(
                    |cell, _| chart.rooms.of(cell) == state[ROOM],
                    |cell, _| tour.has_cell(cell),
                );
            }
            tour.go(&mut List::from(state), &mut Budget::new(u64::MAX))?;
            walker.gather(index + 1 < plan.len(), |cell| tour.has_cell(cell));
        }
        Ok(Some(walker.walk.into_vec()))
    }

    /// For each target, whether some walk enters it.
    pub fn reached(&self) -> Result<Vec<bool>> {
        let mut reached = self.in_reach.clone();
        if let Some((start, chart)) = self.chart() {
            let in_reach = || {
                self.level
                    .targets
                    .iter()
                    .zip(&self.in_reach)
                    .map(|(&cell, &near)| near.then(|| chart.rooms.of(cell)))
            };
            let (game, mut budget) = (Game::new(&self.level), Budget::new(self.max_states));
            let mut rooms = unreached(
                game,
                &chart,
                chart.rooms.of(start),
                in_reach().flatten().collect(),
                &mut budget,
            )?;
            rooms.sort_unstable();
            reached = in_reach()
                .map(|room| room.is_some_and(|room| rooms.binary_search(&room).is_err()))
                .collect();
        }
        Ok(reached.into_vec())
    }

    /// A walk whose last step makes the level impossible to win; the start alone if it always was.
    pub fn stuck(&self) -> Result<Option<Vec<Cell>>> {
        let at_once = || Some(Vec::from_iter(self.level.start.map(|start| start.0)));
        if self.is_lost.load(Ordering::Relaxed) {
            return Ok(at_once());
        }
        let Some((start, chart)) = self.hopeful_chart() else {
            return Ok(if self.has_hope { None } else { at_once() });
        };
        let (game, chart) = (Game::new(&self.level), &chart);
        let (mut judge, mut budget) = (Judge::new(game, chart), Budget::new(self.max_states));
        if !judge.can_win(&game.newcomer(chart.rooms.of(start)), &mut budget)? {
            return Ok(at_once());
        }
        let mut loser = Loser {
            game,
            chart,
            judge,
            start,
            budget,
        };
        let walk = match loser.quickly()? {
            Finding::Safe => None,
            Finding::Stuck(walk) => Some(walk),
            Finding::Unsure => loser.exactly()?,
        };
        Ok(walk.map(List::into_vec))
    }
}
