//! A level to be solved, by the searches that suit its moves.

use std::ops::Deref;

use super::answers::Answers;
use super::jumping::JumpPuzzle;
use super::level::{Level, Lock};
use super::steps::StepPuzzle;
use super::walking::WalkPuzzle;
use crate::engine::{List, OneCell, Places, Point, Result, Search};

impl Search<'_> {
    /// The level in which one walk from `start` must enter every target, and then end on `goal`.
    /// A goal that is a tile is any of its cells. `solid` targets are blockers, and count on each
    /// cell from which a step would enter them.
    ///
    /// ```
    /// use gridaudit::engine::{CellList, Doors, Grid, List, Lock, MAX_STATES, Point, Rules, Search};
    ///
    /// // `.DSkDC`, where opening a door spends the key.
    /// let cell = |col| CellList::Points(List::filled([0, col], 1));
    /// let doors = Doors::Listed([1, 4].map(cell).into_iter().collect());
    /// let (lock, grid) = (Lock { keys: cell(3), doors, spent: true }, "......".parse::<Grid>()?);
    /// let search = Search::new(&grid, Rules::default());
    /// let puzzle = search.puzzle([0, 2], &[[0, 5]], None::<Point>, &[&lock], false, MAX_STATES)?;
    /// assert!(puzzle.winnable()?);
    /// assert!(puzzle.stuck()?.unwrap().cells.iter().map(|cell| cell.col).eq([2, 3, 2, 1]));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn puzzle<'p>(
        mut self,
        start: impl OneCell,
        targets: impl Into<Places<'p>>,
        goal: Option<impl OneCell>,
        locks: &[&Lock],
        solid: bool,
        max_states: u64,
    ) -> Result<Puzzle> {
        if let Some(steps) = self.steps.take() {
            // They are read once, since a caller's array may change.
            let targets = self.points(targets, "targets")?;
            let (cells, matches) = (self.located(&targets)?, self.matches(&steps)?);
            let targets: List<Point> = cells.iter().map(|&cell| cell.into()).collect();
            let level = Level::new(
                self,
                &start,
                targets[..].into(),
                goal.as_ref(),
                locks,
                solid,
            )?;
            let solid_targets = if solid { &cells[..] } else { &[] };
            let puzzle = StepPuzzle::new(level, &steps, matches, solid_targets, max_states)?;
            return Ok(Puzzle(Kind::Stepping(Box::new(puzzle))));
        }
        let (scenery, allow_blocked_start) = (self.scenery.take(), self.allow_blocked_start);
        let level = Level::new(self, &start, targets.into(), goal.as_ref(), locks, solid)?;
        Ok(Puzzle(match scenery {
            None => Kind::Walking(WalkPuzzle::new(level, max_states)),
            Some(scenery) => Kind::Jumping(JumpPuzzle::new(
                level,
                scenery,
                allow_blocked_start,
                max_states,
            )?),
        }))
    }
}

/// A level with keys and doors. It gives [`Answers`], each within `max_states` states.
#[derive(Debug)]
pub struct Puzzle(Kind);

#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a box would slow the smallest levels"
)]
enum Kind {
    Walking(WalkPuzzle),
    Jumping(JumpPuzzle),
    Stepping(Box<StepPuzzle>),
}

impl Deref for Puzzle {
    type Target = dyn Answers;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        match &self.0 {
            Kind::Walking(puzzle) => puzzle,
            Kind::Jumping(puzzle) => puzzle,
            Kind::Stepping(puzzle) => &**puzzle,
        }
    }
}
