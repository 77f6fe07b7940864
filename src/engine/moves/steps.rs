//! Step rules: a game's own moves, given as data.
//!
//! A [`Step`] says "from any cell whose surroundings look like this, go so far". A player has a
//! *mode* as well as a cell, such as a heading or the ticks left of a jump, and a step may ask for
//! one mode and leave another. So a search is over *states*: pairs of a cell and a mode.
//!
//! [`StepRules`] are the steps as a caller gives them, for any grid. [`GridSteps`] are those checked
//! against one shape.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layout::{Links, PointPair};
use super::neighbours::{Neighbours, STRAIGHT, Wrap};
use crate::engine::grid::locate;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Error, Fault, Field, Grid, List, MAX_CELLS, Result, Tile};

/// Rows down and columns to the right.
pub type Offset = [i8; 2];

/// The cells that a condition looks for. None of them changes during a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Those that are no wall, blocker, solid target or door.
    Open,
    /// Those that hold one of some values.
    Tile(Tile),
    /// The open cells of a grid of the same shape.
    Mask(Arc<Grid>),
}

/// One way to move. It costs one step, and must end on an open cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where it leads.
    pub offset: Offset,
    /// Cells that must all match, by their offsets from the cell that is left.
    pub when: Vec<(Offset, Pattern)>,
    /// Cells of which none may match. One outside the grid matches nothing.
    pub unless: Vec<(Offset, Pattern)>,
    /// The player's mode before and after.
    pub mode: [u8; 2],
}

/// An entry of a step's `when` or `unless`.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub offset: Offset,
    /// A place in [`StepRules::patterns`].
    pub pattern: usize,
    pub must_match: bool,
}

/// A step whose modes and patterns are numbered from 0, with no gaps. Mode 0 keeps its number.
#[derive(Clone, Debug)]
pub struct Rule {
    pub from: usize,
    pub to: usize,
    pub offset: Offset,
    pub conditions: Vec<Condition>,
}

/// All the steps of a game.
///
/// ```
/// use gridaudit::engine::{Grid, Moves, Rules, Search, Step, StepRules};
///
/// let only_right = Step { offset: [0, 1], when: vec![], unless: vec![], mode: [0, 0] };
/// let moves = Moves::default().with_steps(StepRules::new(vec![only_right], None))?;
/// let rules = Rules { may_step: true, ..Rules::default() };
/// let grid: Grid = "....".parse()?;
/// assert_eq!(Search::new(&grid, rules).moving(&moves)?.region_size([0, 1])?, 3);
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
#[derive(Debug)]
pub struct StepRules {
    steps: Vec<Step>,
    reached_in: Option<Vec<u8>>,
    /// How many conditions they have in all.
    conditions: usize,
    /// Each distinct pattern, with the first step that has it.
    patterns: Vec<(Pattern, usize)>,
    /// The place of [`Pattern::Open`] among those.
    pub(in crate::engine) open_pattern: Option<usize>,
    /// For each mode, the rules that leave it, in the caller's order, and those that enter it.
    pub(in crate::engine) leaving: Vec<Vec<Rule>>,
    pub(in crate::engine) entering: Vec<Vec<Rule>>,
    /// For each mode, whether a cell counts as reached in it.
    pub(in crate::engine) counts: Vec<bool>,
}

impl StepRules {
    /// The player starts in mode 0. A cell counts as reached in the modes `reached_in`, or in all.
    pub fn new(steps: Vec<Step>, reached_in: Option<Vec<u8>>) -> Self {
        let mut modes: Vec<u8> = steps.iter().flat_map(|step| step.mode).chain([0]).collect();
        modes.sort_unstable();
        modes.dedup();
        let (mut patterns, mut numbers) = (Vec::new(), FxHashMap::default());
        let (mut leaving, mut entering) = (vec![vec![]; modes.len()], vec![vec![]; modes.len()]);
        for (index, step) in steps.iter().enumerate() {
            let mut conditions = Vec::new();
            for (entries, must_match) in [(&step.when, true), (&step.unless, false)] {
                for (offset, pattern) in entries {
                    let pattern = *numbers.entry(pattern).or_insert_with(|| {
                        patterns.push((pattern.clone(), index));
                        patterns.len() - 1
                    });
                    conditions.push(Condition {
                        offset: *offset,
                        pattern,
                        must_match,
                    });
                }
            }
            let [from, to] = step
                .mode
                .map(|mode| modes.partition_point(|&less| less < mode));
            let rule = Rule {
                from,
                to,
                offset: step.offset,
                conditions,
            };
            leaving[from].push(rule.clone());
            entering[to].push(rule);
        }
        // Rules that differ only in their conditions lie together, so that they can be taken as one.
        for rules in &mut entering {
            rules.sort_by_key(|rule: &Rule| (rule.from, rule.offset));
        }
        let counts = |mode| {
            reached_in
                .as_ref()
                .is_none_or(|listed| listed.contains(mode))
        };
        let counts = modes.iter().map(counts).collect();
        let open_pattern = numbers.get(&Pattern::Open).copied();
        let conditions = steps
            .iter()
            .map(|step| step.when.len() + step.unless.len())
            .sum();
        Self {
            steps,
            reached_in,
            conditions,
            patterns,
            open_pattern,
            leaving,
            entering,
            counts,
        }
    }

    /// The steps as they were given.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The modes in which a cell counts as reached, if not all do.
    pub fn reached_in(&self) -> Option<&[u8]> {
        self.reached_in.as_deref()
    }

    /// Each distinct pattern, with the first step that has it.
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = (&Pattern, Field)> {
        let patterns = self.patterns.iter();
        patterns.map(|(pattern, step)| (pattern, Field::entry("steps", *step)))
    }

    /// About what a search costs for each cell, where a plain one costs 1.
    pub fn work_per_cell(&self) -> usize {
        1 + (self.steps.len() + self.conditions / 4) / 8
    }

    /// How many modes a player can be in.
    pub(in crate::engine) fn modes(&self) -> usize {
        self.counts.len()
    }
}

/// Step rules, links, cuts and joined edges on a grid of one shape.
#[derive(Debug)]
pub struct GridSteps {
    pub rules: Arc<StepRules>,
    pub shape: (usize, usize),
    pub wrap: Wrap,
    /// A link works in every mode, and keeps it.
    pub links_from: Links,
    pub links_to: Links,
    /// Sorted.
    cuts: List<(Cell, Cell)>,
}

impl GridSteps {
    /// Refuses a mask of another shape, an end outside the grid, and a cut between cells that are
    /// neither neighbours nor one step apart.
    pub fn new(
        rules: &Arc<StepRules>,
        neighbours: Neighbours,
        links: &[PointPair],
        cuts: &[PointPair],
    ) -> Result<Self> {
        let Neighbours { shape, wrap, .. } = neighbours;
        if shape.0 * shape.1 > MAX_CELLS / rules.modes() {
            let fault = Fault::TooManyModes(shape, rules.modes());
            return Err(Error::new(Field::named("grid"), fault));
        }
        for (pattern, field) in rules.patterns() {
            if let Pattern::Mask(mask) = pattern
                && mask.shape() != shape
            {
                let error = Error::new(Field::named("mask"), Fault::MaskShape(mask.shape(), shape));
                return Err(error.within(field));
            }
        }
        let [links_from, links_to] = Links::both_ways(links, shape)?;
        let mut steps = Self {
            rules: Arc::clone(rules),
            shape,
            wrap,
            links_from,
            links_to,
            cuts: List::new(),
        };
        let mut pace = Pace::default();
        for (index, &[from, to]) in cuts.iter().enumerate() {
            let field = Field::entry("cuts", index);
            let (from, to) = (locate(from, shape, field)?, locate(to, shape, field)?);
            let mut is_step = false;
            neighbours.after(from, |direction, near| {
                is_step |= direction < STRAIGHT && near == to
            });
            let leads_there = |step: &Step| steps.shifted(from, step.offset, 1) == Some(to);
            if !is_step && !rules.steps.iter().any(leads_there) {
                return Err(Error::new(field, Fault::NoNeighbours(from, to)));
            }
            steps.cuts.push((from, to));
            pace.spend(1 + rules.steps.len() / 16);
        }
        steps.cuts.sort_unstable();
        Ok(steps)
    }

    /// Whether there is no link and no cut, so that the same rules hold on every cell.
    pub fn is_uniform(&self) -> bool {
        self.links_from.is_empty() && self.cuts.is_empty()
    }

    /// The cell at `sign` times `offset` from `cell`, unless that is past an edge that is not joined.
    #[inline(always)]
    pub fn shifted(&self, cell: Cell, offset: Offset, sign: isize) -> Option<Cell> {
        let along = |at: usize, by: i8, len: usize, wraps: bool| {
            let to = at.cast_signed() + sign * isize::from(by);
            match to.cast_unsigned() < len {
                true => Some(to.cast_unsigned()),
                false => wraps.then(|| to.rem_euclid(len.cast_signed()).cast_unsigned()),
            }
        };
        Some(Cell::new(
            along(cell.row, offset[0], self.shape.0, self.wrap.vertical)?,
            along(cell.col, offset[1], self.shape.1, self.wrap.horizontal)?,
        ))
    }

    /// Whether `rule` may be taken from `from` to `to`. `matches` says whether a cell is among
    /// those of a pattern.
    #[inline(always)]
    pub fn allows(
        &self,
        rule: &Rule,
        from: Cell,
        to: Cell,
        matches: impl Fn(usize, Cell) -> bool,
    ) -> bool {
        let holds = |condition: &Condition| {
            let cell = self.shifted(from, condition.offset, 1);
            cell.is_some_and(|cell| matches(condition.pattern, cell)) == condition.must_match
        };
        rule.conditions.iter().all(holds) && self.cuts.binary_search(&(from, to)).is_err()
    }
}
