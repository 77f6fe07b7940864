//! One question put to many grids.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;

use super::cpu::tuned;
use super::fill::word::Board;
use super::grid::locate;
use super::pack::ByteRule;
pub use super::threads::ItemError;
use super::threads::Plan;
use super::{Connectivity, Coverage, Field, Grid, Legend, Matrix, Point};
use super::{Result, Rules, Search, Stack};

/// Each item is counted as this many cells more than it has, for its fixed costs.
const WORK_PER_ITEM: usize = 16;
/// A listed cell, such as a visit, is counted as this many cells of a grid.
const WORK_PER_POINT: usize = 4;

/// A grid that is packed already, or an array that is packed when its turn comes.
#[derive(Debug)]
pub enum Source<'a> {
    /// Values that the legend has yet to read.
    Matrix(Matrix<'a>),
    /// A finished grid.
    Packed(Cow<'a, Grid>),
}

impl Source<'_> {
    /// How many cells there are.
    pub fn area(&self) -> usize {
        match self {
            Self::Matrix(matrix) => matrix.shape.0.saturating_mul(matrix.shape.1),
            Self::Packed(grid) => grid.area(),
        }
    }
}

/// The grids of a batch, or a mask for each.
#[derive(Debug)]
pub enum Grids<'a> {
    /// All of one shape, in one array.
    Stack(Stack<'a>),
    /// Of any shapes.
    List(Vec<Source<'a>>),
}

impl Grids<'_> {
    fn get<'s>(&'s self, index: usize, legend: &Legend, spare: &'s mut Grid) -> Result<&'s Grid> {
        match self {
            Self::Stack(stack) => spare.read_again(&stack.get(index), legend)?,
            Self::List(sources) => match &sources[index] {
                Source::Matrix(matrix) => spare.read_again(matrix, legend)?,
                Source::Packed(grid) => return Ok(grid),
            },
        }
        Ok(spare)
    }
}

/// A value for all grids, or one for each.
#[derive(Debug)]
pub enum Each<T> {
    /// The same for every grid.
    Shared(T),
    /// In the order of the grids.
    PerGrid(Vec<T>),
}

impl<T> Each<T> {
    #[inline(always)]
    fn get(&self, index: usize) -> &T {
        match self {
            Self::Shared(value) => value,
            Self::PerGrid(values) => &values[index],
        }
    }
}

/// A list of cells for each grid.
#[derive(Debug)]
pub enum CellLists<'a> {
    /// Lists that are read already.
    Read(Each<Vec<Point>>),
    /// An `(N, n, 2)` array, read one list at a time.
    Stack(Stack<'a>),
}

impl CellLists<'_> {
    fn get<'s>(
        &'s self,
        index: usize,
        name: &'static str,
        spare: &'s mut Vec<Point>,
    ) -> Result<&'s [Point]> {
        match self {
            Self::Read(lists) => Ok(lists.get(index)),
            Self::Stack(stack) => stack
                .get(index)
                .read_points(name, spare)
                .map(|()| &spare[..]),
        }
    }

    /// The work of going through the lists of `grids` grids.
    fn work(&self, grids: usize) -> usize {
        let points = match self {
            Self::Read(Each::Shared(list)) => list.len().saturating_mul(grids),
            Self::Read(Each::PerGrid(lists)) => lists.iter().map(Vec::len).sum(),
            Self::Stack(stack) => stack.first.shape.0.saturating_mul(grids),
        };
        points.saturating_mul(WORK_PER_POINT)
    }
}

/// The cells closed for a batch's searches.
#[derive(Debug, Default)]
pub enum Blocked<'a> {
    /// None.
    #[default]
    Nothing,
    /// Listed cells.
    Cells(CellLists<'a>),
    /// One mask for all grids.
    Mask(Grid),
    /// A mask for each grid.
    Masks(Grids<'a>),
}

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
    points: Vec<Point>,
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

    /// Calls `ask` with each item's index, its search, a spare list, and its part of `out`.
    fn each<T: Send>(
        &self,
        lists: Option<&CellLists<'_>>,
        out: &mut [T],
        width: usize,
        ask: impl Fn(usize, Search<'_>, &mut Vec<Point>, &mut [T]) -> Result<()> + Sync,
    ) -> Outcome {
        self.plan(lists).run(out, width, |items, out| {
            let mut spare = Spare::default();
            for (at, index) in items.enumerate() {
                let mut item = || {
                    let grid = self.grids.get(index, &self.legend, &mut spare.grid)?;
                    let mut search = Search::new(grid, self.rules);
                    match &self.blocked {
                        Blocked::Nothing => {}
                        Blocked::Cells(lists) => {
                            search.block(lists.get(index, "blocked", &mut spare.blockers)?)?;
                        }
                        Blocked::Mask(mask) => search.block_mask(mask)?,
                        Blocked::Masks(masks) => {
                            let mask = masks.get(index, &Legend::Standard, &mut spare.mask);
                            search.block_mask(mask.map_err(|error| error.renamed("blocked"))?)?;
                        }
                    }
                    ask(
                        index,
                        search,
                        &mut spare.points,
                        &mut out[at * width..][..width],
                    )
                };
                item().map_err(|error| (index, error))?;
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
    pub fn region_size(&self, starts: &Each<Point>, out: &mut [i64]) -> Outcome {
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
        starts: &Each<Point>,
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
        fractions: &Each<f64>,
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
        self.numbers(out, |_, search| Ok(search.with_sizes(<[u32]>::len) as i64))
    }

    /// The size of each grid's largest region; 0 if nothing is open.
    pub fn largest_region_size(&self, out: &mut [i64]) -> Outcome {
        let largest = |sizes: &[u32]| sizes.iter().copied().max().unwrap_or(0);
        self.numbers(out, |_, search| Ok(search.with_sizes(largest).into()))
    }

    /// The steps from each start to its goal, or -1.
    pub fn path_length(
        &self,
        starts: &Each<Point>,
        goals: &Each<Point>,
        out: &mut [i64],
    ) -> Outcome {
        self.numbers(out, |index, search| {
            let steps = search.path_length(*starts.get(index), *goals.get(index))?;
            Ok(steps.map_or(-1, i64::from))
        })
    }
}

/// A stack of byte boards that each fit one word. They go from the array straight into the lanes
/// of a vector, with no [`Grid`] in between.
struct WordBoards<'a> {
    batch: &'a Batch<'a>,
    stack: Stack<'a>,
    rule: ByteRule,
    board: Board,
}

impl<'a> WordBoards<'a> {
    const LANES: usize = 8;

    fn new(batch: &'a Batch<'a>) -> Option<Self> {
        let (Grids::Stack(stack), Blocked::Nothing) = (&batch.grids, &batch.blocked) else {
            return None;
        };
        let first = stack.first;
        batch.legend.check_kind(first.element.is_text()).ok()?;
        let dense = first.strides == (first.shape.1.cast_signed(), 1);
        (dense && first.bytes.len() >= 32).then_some(Self {
            batch,
            stack: *stack,
            rule: ByteRule::new(first.element, &batch.legend)?,
            board: Board::new(first.shape)?,
        })
    }

    fn region_sizes(&self, items: Range<usize>, starts: &Each<Point>, out: &mut [i64]) -> Outcome {
        const START: Field = Field::named("start");
        let (shape, rules) = (self.stack.first.shape, self.batch.rules);
        tuned!(|cpu| {
            for (first, out) in items.step_by(Self::LANES).zip(out.chunks_mut(Self::LANES)) {
                let (mut open, mut seeds) = ([0; WordBoards::LANES], [0; WordBoards::LANES]);
                for lane in 0..out.len() {
                    let (index, matrix) = (first + lane, self.stack.get(first + lane));
                    let failed = |error| (index, error);
                    let area = shape.0 * shape.1;
                    let (cells, bad) = self.rule.sort(cpu, matrix.bytes, matrix.origin, area);
                    if bad != 0 {
                        Grid::read(&matrix, &self.batch.legend).map_err(failed)?;
                    }
                    let start = locate(*starts.get(index), shape, START).map_err(failed)?;
                    let seed = cells & (1 << (start.row * shape.1 + start.col));
                    if !rules.allow_blocked_start {
                        rules
                            .admit(start, START, seed == 0, false)
                            .map_err(failed)?;
                    }
                    (open[lane], seeds[lane]) = (cells, seed);
                }
                let reached = match rules.connectivity {
                    Connectivity::Four => self.board.fill(open, seeds, Connectivity::Four),
                    Connectivity::Eight => self.board.fill(open, seeds, Connectivity::Eight),
                };
                for (size, reached) in out.iter_mut().zip(reached) {
                    *size = reached.count_ones().into();
                }
            }
            Ok(())
        })
    }
}
