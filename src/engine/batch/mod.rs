//! One question put to many grids.

mod arguments;
mod threads;
mod word_boards;

use std::num::NonZeroUsize;

use super::{Coverage, Grid, Legend, Point, Result, Rules, Search};
pub use arguments::{Blocked, CellLists, Each, Grids, Source};
pub use threads::ItemError;
use threads::Plan;
use word_boards::WordBoards;

/// Each item is counted as this many cells more than it has, for its fixed costs.
const WORK_PER_ITEM: usize = 16;

/// Many grids and what their questions have in common.
///
/// Each method fills `out` in the order of the grids, or names the first bad item. It panics if
/// `out` or a per-grid argument has fewer than `len` items.
#[derive(Debug)]
pub struct Batch<'a> {
    /// The grids.
    pub grids: Grids<'a>,
    /// How many of them to ask.
    pub len: usize,
    /// The meaning of their values.
    pub legend: Legend,
    /// What is closed.
    pub blocked: Blocked<'a>,
    /// How searches move and begin.
    pub rules: Rules,
    /// The most threads to use; by default, as many as this process may run at once.
    pub threads: Option<NonZeroUsize>,
}

/// Memory that the items of one chunk use in turn.
#[derive(Default)]
struct Spare {
    grid: Grid,
    mask: Grid,
    blockers: Vec<Point>,
}

type Outcome = Result<(), ItemError>;

impl Batch<'_> {
    /// The size of the job in cells, which cost very roughly a nanosecond each. `lists` are the
    /// question's targets or visits.
    pub fn work(&self, lists: Option<&CellLists<'_>>) -> usize {
        let cells = match &self.grids {
            Grids::Stack(stack) => Source::Matrix(stack.first).area().saturating_mul(self.len),
            Grids::List(sources) => sources
                .iter()
                .map(Source::area)
                .fold(0, usize::saturating_add),
        };
        let blockers = match &self.blocked {
            Blocked::Cells(lists) => lists.work(self.len),
            _ => 0,
        };
        let listed = lists.map_or(0, |lists| lists.work(self.len));
        let fixed = self.len.saturating_mul(WORK_PER_ITEM);
        [cells, blockers, listed]
            .into_iter()
            .fold(fixed, usize::saturating_add)
    }

    fn plan(&self, lists: Option<&CellLists<'_>>) -> Plan {
        Plan {
            items: self.len,
            work: self.work(lists),
            threads: self.threads,
        }
    }

    /// The item at `index`, packed and with its blockers closed.
    #[inline(always)]
    fn search<'s>(&'s self, index: usize, spare: &'s mut Spare) -> Result<Search<'s>> {
        let grid = self.grids.get(index, &self.legend, &mut spare.grid)?;
        let mut search = Search::new(grid, self.rules);
        match &self.blocked {
            Blocked::Nothing => {}
            Blocked::Cells(lists) => {
                search.block(lists.get(index, "blocked", &mut spare.blockers)?)?
            }
            Blocked::Mask(mask) => search.block_mask(mask)?,
            Blocked::Masks(masks) => {
                let mask = masks.get(index, &Legend::Standard, &mut spare.mask);
                search.block_mask(mask.map_err(|error| error.renamed("blocked"))?)?;
            }
        }
        Ok(search)
    }

    /// Calls `ask` with each item's index, its search, a spare list, and its part of `out`.
    fn each<T: Send>(
        &self,
        lists: Option<&CellLists<'_>>,
        out: &mut [T],
        width: usize,
        ask: impl Fn(usize, Search<'_>, &mut Vec<Point>, &mut [T]) -> Result<()> + Sync,
    ) -> Outcome {
        self.plan(lists).run(out, width, |items, out| {
            let (mut spare, mut points) = (Spare::default(), Vec::new());
            for (at, index) in items.enumerate() {
                let out = &mut out[at * width..][..width];
                let search = self.search(index, &mut spare);
                let answer = search.and_then(|search| ask(index, search, &mut points, out));
                answer.map_err(|error| (index, error))?;
            }
            Ok(())
        })
    }

    /// As [`Batch::each`], for a question whose answer is one number.
    fn numbers(
        &self,
        out: &mut [i64],
        ask: impl Fn(usize, Search<'_>) -> Result<i64> + Sync,
    ) -> Outcome {
        self.each(None, out, 1, |index, search, _, out| {
            out[0] = ask(index, search)?;
            Ok(())
        })
    }

    /// The size of the region around each start.
    pub fn region_size(&self, starts: &Each<'_, Point>, out: &mut [i64]) -> Outcome {
        if let Some(boards) = WordBoards::new(self) {
            let sizes = |items, out: &mut [i64]| boards.region_sizes(items, starts, out);
            return self.plan(None).run(out, 1, sizes);
        }
        self.numbers(out, |index, search| {
            Ok(search.region_size(*starts.get(index))? as i64)
        })
    }

    /// Which of its `total` targets each start reaches.
    pub fn reachable(
        &self,
        starts: &Each<'_, Point>,
        targets: &CellLists<'_>,
        total: usize,
        solid: bool,
        out: &mut [bool],
    ) -> Outcome {
        self.each(Some(targets), out, total, |index, search, spare, out| {
            let targets = targets.get(index, "targets", spare)?;
            search.reachable(*starts.get(index), targets, solid, out)
        })
    }

    /// The coverage of each walk.
    pub fn coverage(
        &self,
        visits: &CellLists<'_>,
        fractions: &Each<'_, f64>,
        out: &mut [Coverage],
    ) -> Outcome {
        self.each(Some(visits), out, 1, |index, search, spare, out| {
            let visits = visits.get(index, "visits", spare)?;
            out[0] = Coverage::of(search.floor(), visits, *fractions.get(index))?;
            Ok(())
        })
    }

    /// How many regions each grid has.
    pub fn component_count(&self, out: &mut [i64]) -> Outcome {
        self.numbers(out, |_, search| Ok(search.component_count() as i64))
    }

    /// The size of each grid's largest region; 0 if nothing is open.
    pub fn largest_region_size(&self, out: &mut [i64]) -> Outcome {
        self.numbers(out, |_, search| Ok(search.largest_region_size() as i64))
    }

    /// The steps from each start to its goal, or -1.
    pub fn path_length(
        &self,
        starts: &Each<'_, Point>,
        goals: &Each<'_, Point>,
        out: &mut [i64],
    ) -> Outcome {
        self.numbers(out, |index, search| {
            let steps = search.path_length(*starts.get(index), *goals.get(index))?;
            Ok(steps.map_or(-1, i64::from))
        })
    }
}
