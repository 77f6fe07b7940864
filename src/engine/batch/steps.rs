//! Loading a group's grids side by side, for step rules that they share.

use super::{Each, Group};
use crate::engine::kernels::{StepBoards, step_boards};
use crate::engine::{Grid, List, Result, Search};

/// Fewer grids than this are quicker one at a time.
const FEWEST_BOARDS: usize = 4;

impl Group<'_> {
    /// Whether all the grids have the same step rules.
    pub fn has_step_rules(&self) -> bool {
        matches!(self.batch.moves, Some(Each::Shared(moves)) if moves.steps().is_some())
    }

    /// Loads as many grids as there is room for, and lets `mark` add each one's starts and goals, given
    /// its index in the batch and its number among the boards. Then `ask` gets the boards, what `mark`
    /// returned for each, and their `width` entries each of `out`.
    ///
    /// `None` if the grids do not share step rules and a shape that the kernels take, or one is bad.
    pub(in crate::engine) fn on_step_boards<T, Note>(
        &self,
        (out, width): (&mut [T], usize),
        mark: impl Fn(usize, &Search<'_>, &mut dyn StepBoards, usize) -> Result<Note>,
        mut ask: impl FnMut(&mut dyn StepBoards, &[Note], &mut [T]) -> Option<()>,
    ) -> Option<()> {
        let (batch, mut spare) = (self.batch, Grid::default());
        if !self.has_step_rules() || self.items.len() < FEWEST_BOARDS {
            return None;
        }
        let steps = batch
            .ask(self.items.start, &mut spare, |search| Ok(search.steps))
            .ok()??;
        let (mut boards, mut notes) = (step_boards(&steps, true)?, List::new());
        for first in self.items.clone().step_by(boards.capacity()) {
            let items = first..self.items.end.min(first + boards.capacity());
            boards.clear();
            notes.clear();
            for (board, index) in items.enumerate() {
                let values = batch
                    .grids
                    .get(index)
                    .ok()
                    .filter(|values| values.shape() == steps.shape)?;
                let mut search =
                    Search::read(&values, batch.legend, batch.rules, &mut spare).ok()?;
                if let Some(blocked) = &batch.blocked {
                    search.block(blocked.get(index, "blocked").ok()?).ok()?;
                }
                boards.load(board, &search.open, &search.matches(&steps).ok()?);
                notes.push(mark(index, &search, &mut *boards, board).ok()?);
            }
            let out = &mut out[(first - self.items.start) * width..][..notes.len() * width];
            ask(&mut *boards, &notes, out)?;
        }
        Some(())
    }
}
