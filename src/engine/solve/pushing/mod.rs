//! Pushing boxes onto goals, as in Sokoban.
//!
//! The player takes the four straight steps. A step into a box pushes it one cell on, if that cell
//! is free. The level is solved when every box is on a goal.
//!
//! | Question | Level | Method |
//! |---|---|---|
//! | the fewest moves | small, with few ways to place its boxes | [`layers`]: breadth first, with all the player's cells in one word |
//! | | any other | [`best_first::shortest`]: A* from push to push |
//! | any solution | any | [`best_first::any`]: greedy, with no regard to how far the player walks |
//!
//! Each leaves out only what cannot lead to a win: a box on a *dead* cell, from which no pushes
//! lead to a goal, and a box off the goals that is *frozen* by walls and other frozen boxes. So a
//! search that runs out of states has proved the level unsolvable.

mod arrangements;
mod best_first;
mod board;
mod corral;
mod layers;
mod level;
mod matching;
#[cfg(test)]
mod tests;

use super::Budget;
use crate::engine::{Cell, List, OneCell, Places, Result, Search};
use level::Level;

/// The player's cells from the start to a win, or `None` if the level cannot be solved.
pub type PushPath = Option<List<Cell>>;

impl Search<'_> {
    /// The level in which a player at `start` must push every one of `boxes` onto one of `goals`.
    /// The player takes the four straight steps, whatever this search's moves are.
    ///
    /// ```
    /// use gridaudit::engine::{Grid, MAX_STATES, Rules, Search};
    ///
    /// let grid: Grid = "....".parse()?;
    /// let search = Search::new(&grid, Rules::default());
    /// let level = search.pushing([0, 0], &[[0, 1]], &[[0, 3]], MAX_STATES)?;
    /// assert_eq!(level.fewest_moves()?, Some(2));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn pushing<'p>(
        &self,
        start: impl OneCell,
        boxes: impl Into<Places<'p>>,
        goals: impl Into<Places<'p>>,
        max_states: u64,
    ) -> Result<Pushing> {
        Ok(Pushing {
            level: Level::new(self, &start, boxes.into(), goals.into())?,
            max_states,
        })
    }
}

/// A level with boxes to push. A search that needs more than `max_states` states is refused.
///
/// Where one kind of search is refused the other is tried, since each may settle what the other
/// cannot. So the answers agree: if there is a shortest path there is some path, and if there is no
/// path there is no shortest one.
#[derive(Debug)]
pub struct Pushing {
    /// `None` if it is unsolvable on the face of it.
    level: Option<Level>,
    max_states: u64,
}

impl Pushing {
    fn budget(&self) -> Budget {
        Budget::new(self.max_states)
    }

    /// The fewest moves. The cells of that solution go to `path` if there is one.
    fn search_shortest(
        &self,
        level: &Level,
        mut path: Option<&mut List<Cell>>,
    ) -> Result<Option<usize>> {
        let budget = &mut self.budget();
        layers::shortest(level, path.as_deref_mut(), budget).unwrap_or_else(|| {
            Ok(best_first::shortest(level, budget)?.map(|cells| {
                path.into_iter()
                    .for_each(|path| path.extend_from_slice(&cells));
                cells.len() - 1
            }))
        })
    }

    /// As [`Pushing::search_shortest`], and a refusal gives way to a proof that there is no solution.
    fn shortest(&self, path: Option<&mut List<Cell>>) -> Result<Option<usize>> {
        let Some(level) = &self.level else {
            return Ok(None);
        };
        self.search_shortest(level, path).or_else(|refusal| {
            match best_first::any(level, &mut self.budget()) {
                Ok(None) => Ok(None),
                _ => Err(refusal),
            }
        })
    }

    /// The fewest moves that solve the level.
    pub fn fewest_moves(&self) -> Result<Option<usize>> {
        self.shortest(None)
    }

    /// A solution with that many moves.
    pub fn shortest_path(&self) -> Result<PushPath> {
        let mut path = List::new();
        Ok(self.shortest(Some(&mut path))?.map(|_| path))
    }

    /// Some solution. It can be found for much larger levels than the shortest can.
    pub fn any_path(&self) -> Result<PushPath> {
        let Some(level) = &self.level else {
            return Ok(None);
        };
        best_first::any(level, &mut self.budget()).or_else(|_| {
            let mut path = List::new();
            Ok(self.search_shortest(level, Some(&mut path))?.map(|_| path))
        })
    }
}
