//! The questions that are asked of a level, however its player moves.

use super::Walk;
use crate::engine::{Grid, Result};

/// Each answer is worked out when it is asked for, and is refused if it needs too many states.
pub trait Answers {
    /// Whether the level can be won, if that is known with no search.
    fn plainly_winnable(&self) -> Option<bool> {
        None
    }

    /// Whether one walk enters every target, and then ends on the goal.
    fn winnable(&self) -> Result<bool>;

    /// Such a walk, not always the shortest. It is never refused if [`Answers::winnable`] is not.
    fn path(&self) -> Result<Option<Walk>>;

    /// A walk whose last step makes the level impossible to win; the start alone if it always was.
    fn stuck(&self) -> Result<Option<Walk>>;

    /// For each target, whether some walk enters it.
    fn reached(&self) -> Result<Vec<bool>>;

    /// The cells that some play comes to, if it may go on after it has won.
    fn in_reach(&self) -> Result<Grid>;

    /// The same for the plays that go on from `walk`, which [`Answers::stuck`] gave.
    fn in_reach_after(&self, walk: &Walk) -> Result<Grid>;

    /// The cells that a player can come to without opening a door.
    fn in_reach_at_start(&self) -> Result<Grid>;

    /// The cells in reach in which a player with a jump can stand or hold on.
    fn footholds(&self) -> Result<Option<Grid>> {
        Ok(None)
    }
}
