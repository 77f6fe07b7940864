//! Asking each grid of a batch, whatever the question.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::threads::{ItemError, Plan};
use super::{CellLists, Each, Grids};
use crate::engine::error::check_len;
use crate::engine::{Grid, Legend, Moves, Result, Rules, Search};

/// Each item is counted as this many cells more than it has, for its fixed costs.
const WORK_PER_ITEM: usize = 16;

/// Many grids and what their questions have in common.
///
/// ```
/// use gridaudit::engine::batch::{Batch, Grids};
/// use gridaudit::engine::{Grid, Legend, Source};
///
/// let grids: [Grid; 2] = ["..#.".parse()?, ".#.#".parse()?];
/// let sources = Grids::List(grids.iter().map(Source::Packed).collect());
/// let mut sizes = [0; 2];
/// let batch = Batch::new(sources, 2, &Legend::Standard);
/// batch.each(&mut sizes, |_, search| search.region_size([0, 0])).map_err(|(_, error)| error)?;
/// assert_eq!(sizes, [2, 1]);
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    /// The grids.
    pub grids: Grids<'a>,
    /// How many of them to ask.
    pub len: usize,
    /// The meaning of their values.
    pub legend: &'a Legend,
    /// What is closed.
    pub blocked: Option<CellLists<'a>>,
    /// How searches move and begin.
    pub rules: Rules,
    /// Moves in place of the rules' connectivity.
    pub moves: Option<Each<&'a Moves>>,
    /// The most threads to use; by default, as many as this process may run at once.
    pub threads: Option<NonZeroUsize>,
    /// What the question costs beyond a pass over each grid, in cells.
    pub extra_work: usize,
}

/// Consecutive items of a batch, which a question may answer together.
pub struct Group<'a> {
    pub(super) batch: &'a Batch<'a>,
    pub(super) items: Range<usize>,
}

impl<'a> Batch<'a> {
    /// The first `len` of `grids`, with nothing blocked and the default rules.
    pub fn new(grids: Grids<'a>, len: usize, legend: &'a Legend) -> Self {
        Self {
            grids,
            len,
            legend,
            blocked: None,
            rules: Rules::default(),
            moves: None,
            threads: None,
            extra_work: 0,
        }
    }

    /// The size of the job in cells, which cost very roughly a nanosecond each.
    pub fn work(&self) -> usize {
        let blockers = self
            .blocked
            .as_ref()
            .map_or(0, |lists| lists.work(self.len));
        let fixed = self.len.saturating_mul(WORK_PER_ITEM);
        let per_cell = match &self.moves {
            None => 1,
            Some(Each::Shared(moves)) => moves.work_per_cell(),
            Some(Each::PerGrid(each)) => each
                .iter()
                .map(|own| own.work_per_cell())
                .fold(1, usize::max),
        };
        [
            self.grids.work(self.len).saturating_mul(per_cell),
            blockers,
            self.extra_work,
        ]
        .into_iter()
        .fold(fixed, usize::saturating_add)
    }

    /// Puts `question` to the item at `index`, packed and with its blockers closed. It may take the memory of `spare`.
    #[inline(always)]
    pub fn ask<T>(
        &self,
        index: usize,
        spare: &mut Grid,
        question: impl FnOnce(Search<'_>) -> Result<T>,
    ) -> Result<T> {
        let values = self.grids.get(index)?;
        let mut search = Search::read(&values, self.legend, self.rules, spare)?;
        if let Some(moves) = &self.moves {
            search = search.moving(moves.get(index, "moves")?)?;
        }
        if let Some(blocked) = &self.blocked {
            search.block(blocked.get(index, "blocked")?)?;
        }
        question(search)
    }

    /// Sets each item's entry of `out` to what `ask` makes of its index and its search, or names
    /// the first bad item.
    pub fn each<T: Send>(
        &self,
        out: &mut [T],
        ask: impl Fn(usize, Search<'_>) -> Result<T> + Sync,
    ) -> Result<(), ItemError> {
        self.run(
            out,
            1,
            |_, _| None,
            |index, search, out| ask(index, search).map(|answer| out[0] = answer),
        )
    }

    /// As [`Batch::each`], with `width` entries for each item. Each group of items is first
    /// offered to `together`. It declines with `None`, as it must if an item is bad.
    pub fn run<T: Send>(
        &self,
        out: &mut [T],
        width: usize,
        together: impl Fn(&Group<'_>, &mut [T]) -> Option<()> + Sync,
        ask: impl Fn(usize, Search<'_>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<(), ItemError> {
        check_len("out", out.len(), self.len.saturating_mul(width)).map_err(|error| (0, error))?;
        let plan = Plan {
            items: self.len,
            work: self.work(),
            threads: self.threads,
        };
        plan.run(out, width, |items, out| {
            if together(
                &Group {
                    batch: self,
                    items: items.clone(),
                },
                out,
            )
            .is_some()
            {
                return Ok(());
            }
            let mut spare = Grid::default();
            for (at, index) in items.enumerate() {
                let out = &mut out[at * width..][..width];
                let answer = self.ask(index, &mut spare, |search| ask(index, search, out));
                answer.map_err(|error| (index, error))?;
            }
            Ok(())
        })
    }
}
