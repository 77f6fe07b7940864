//! Step rules on whole rows, for one board or for many side by side.
//!
//! A rule's conditions never change, so they are one mask for each board: the cells that the rule
//! may enter. Taking the rule from a whole set of cells is then a shift and an AND:
//!
//! ```text
//! reached[to][row] |= shifted(reached[from][row - down], right) & entered[row]
//! ```
//!
//! There is a set for each mode. A row of a board is one word, and the same row of every board lies
//! in one array, so that each operation is a vector's. Across a joined edge a rule is two shifts,
//! one for the cells that cross it and one for those that do not.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not, Range, Shl, Shr};

use crate::engine::bits::set_bits;
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::moves::{GridSteps, Offset, Rule};
use crate::engine::{Cell, Grid, List};

/// A layer costs a pass over every row, which on a taller board is more than a queue's steps do.
const MOST_ROWS: usize = 64;
/// With more rules than this, their masks would not stay in the cache.
const MOST_RULES: usize = 512;

/// Boards of one shape under the same rules. Load each, and then ask one question of them all.
pub trait StepBoards {
    /// How many boards there is room for.
    fn capacity(&self) -> usize;

    /// Takes every board away.
    fn clear(&mut self);

    /// Sets out board number `board`: its open cells, and those of each of the rules' patterns.
    fn load(&mut self, board: usize, open: &Grid, matches: &[Grid]);

    /// Adds an open cell as a start.
    fn start_at(&mut self, board: usize, cell: Cell);

    /// Adds an open cell as a goal.
    fn end_at(&mut self, board: usize, cell: Cell);

    /// Finds all that the starts lead to, for [`StepBoards::region`].
    fn fill(&mut self);

    /// Writes the cells that count as reached on `board` to `region`.
    fn region(&self, board: usize, region: &mut Grid);

    /// Writes each board's steps to its nearest goal, or -1.
    fn path_lengths(&mut self, out: &mut [i64]);

    /// Writes the steps to each cell that is reached, one board after another.
    fn distances(&mut self, out: &mut [i32]);
}

/// Room for one board, or if `many` for several; `None` if these rules or this shape need a queue.
pub fn step_boards(steps: &GridSteps, many: bool) -> Option<Box<dyn StepBoards + '_>> {
    let fits = steps.shape.0 <= MOST_ROWS && steps.rules.steps().len() <= MOST_RULES;
    if !fits || !steps.is_uniform() {
        return None;
    }
    Some(match (steps.shape.1, many) {
        (..=16, true) => Box::new(Boards::<u16, 32>::new(steps)),
        (..=32, true) => Box::new(Boards::<u32, 16>::new(steps)),
        (..=64, true) => Box::new(Boards::<u64, 8>::new(steps)),
        (..=64, false) => Box::new(Boards::<u64, 1>::new(steps)),
        _ => return None,
    })
}

/// One row of one board, with column `c` in bit `c`.
trait Word:
    Copy
    + Eq
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;

    /// The first cells of `word`.
    fn of(word: u64) -> Self;
}

macro_rules! words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn of(word: u64) -> Self {
                word as Self
            }
        }
    )+};
}
words!(u16, u32, u64);

/// The same row of `N` boards.
#[derive(Clone, Copy)]
struct Row<W, const N: usize>([W; N]);

impl<W: Word, const N: usize> Row<W, N> {
    const NONE: Self = Self([W::NONE; N]);

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|board| self.0[board] & other.0[board]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|board| self.0[board] | other.0[board]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|board| self.0[board] & !other.0[board]))
    }

    /// The cells `right` columns on, which is less than a board's width either way.
    #[inline(always)]
    fn shifted(self, right: i32) -> Self {
        match right.is_negative() {
            true => Self(from_fn(|board| self.0[board] >> right.unsigned_abs())),
            false => Self(from_fn(|board| self.0[board] << right.unsigned_abs())),
        }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(W::NONE, |all, &word| all | word) != W::NONE
    }

    /// These cells, and all that steps of `right` lead to from them over the cells `entered`. The
    /// reach doubles each time: `entered` becomes the cells that end a run of twice as many steps.
    #[inline(always)]
    fn spread(mut self, mut entered: Self, mut right: i32, cols: usize) -> Self {
        while (right.unsigned_abs() as usize) < cols {
            self = self.or(self.shifted(right).and(entered));
            entered = entered.and(entered.shifted(right));
            right *= 2;
        }
        self
    }
}

/// A move of a whole board that crosses no edge.
#[derive(Clone, Copy)]
struct Shift {
    /// The rows that it can leave and enter, each from its first.
    first_left: usize,
    first_entered: usize,
    rows: usize,
    right: i32,
}

impl Shift {
    /// Those that make up a move by `sign` times `offset`: none if it leaves the board, and up to
    /// four across joined edges.
    fn all(steps: &GridSteps, offset: Offset, sign: i32) -> impl Iterator<Item = Self> {
        let along = move |by: i8, len: usize, wraps: bool| {
            let (by, len) = (sign * i32::from(by), len as i32);
            let both = match wraps {
                true => [by.rem_euclid(len), by.rem_euclid(len) - len],
                false => [by, len],
            };
            both.into_iter().filter(move |by| by.abs() < len)
        };
        let ((rows, cols), wrap) = (steps.shape, steps.wrap);
        along(offset[0], rows, wrap.vertical).flat_map(move |down| {
            along(offset[1], cols, wrap.horizontal).map(move |right| Self {
                first_left: (-down).max(0) as usize,
                first_entered: down.max(0) as usize,
                rows: rows - down.unsigned_abs() as usize,
                right,
            })
        })
    }

    /// Adds `from`, shifted, to `to`, where `mask` has cells.
    #[inline(always)]
    fn add<W: Word, const N: usize>(
        self,
        from: &[Row<W, N>],
        mask: &[Row<W, N>],
        to: &mut [Row<W, N>],
    ) {
        let rows = from[self.first_left..][..self.rows]
            .iter()
            .zip(&mask[self.first_entered..]);
        for ((from, mask), to) in rows.zip(&mut to[self.first_entered..]) {
            *to = to.or(from.shifted(self.right).and(*mask));
        }
    }
}

/// A shift from one mode to another, with the rules that allow it.
struct Move<'a> {
    from: usize,
    to: usize,
    shift: Shift,
    rules: &'a [Rule],
}

/// Sets of cells on every board, each of `rows` rows.
struct Sets<W, const N: usize> {
    rows: usize,
    all: List<Row<W, N>>,
}

impl<W: Word, const N: usize> Sets<W, N> {
    fn new(count: usize, rows: usize) -> Self {
        Self {
            rows,
            all: List::filled(Row::NONE, count * rows),
        }
    }

    #[inline(always)]
    fn range(&self, set: usize) -> Range<usize> {
        set * self.rows..(set + 1) * self.rows
    }

    #[inline(always)]
    fn get(&self, set: usize) -> &[Row<W, N>] {
        &self.all[self.range(set)]
    }

    #[inline(always)]
    fn get_mut(&mut self, set: usize) -> &mut [Row<W, N>] {
        let range = self.range(set);
        &mut self.all[range]
    }
}

struct Boards<'a, W, const N: usize> {
    steps: &'a GridSteps,
    moves: Vec<Move<'a>>,
    /// The open cells, and then those of each pattern.
    given: Sets<W, N>,
    goals: Sets<W, N>,
    /// For each move, the cells that it may enter.
    entered: Sets<W, N>,
    /// For each mode, the cells reached so far, and those that will be after the next step.
    reached: Sets<W, N>,
    next: Sets<W, N>,
    /// The cells that count as reached.
    counted: Sets<W, N>,
    pace: Pace,
}

impl<'a, W: Word, const N: usize> Boards<'a, W, N> {
    fn new(steps: &'a GridSteps) -> Self {
        let is_alike =
            |one: &Rule, other: &Rule| (one.from, one.offset) == (other.from, other.offset);
        let mut moves = Vec::with_capacity(steps.rules.steps().len());
        for rules in steps
            .rules
            .entering
            .iter()
            .flat_map(|rules| rules.chunk_by(is_alike))
        {
            let Rule {
                from, to, offset, ..
            } = rules[0];
            moves.extend(Shift::all(steps, offset, 1).map(|shift| Move {
                from,
                to,
                shift,
                rules,
            }));
        }
        let sets = |count| Sets::new(count, steps.shape.0);
        Self {
            steps,
            given: sets(1 + steps.rules.patterns().len()),
            goals: sets(1),
            entered: sets(moves.len()),
            reached: sets(steps.rules.modes()),
            next: sets(steps.rules.modes().max(2)),
            counted: sets(1),
            moves,
            pace: Pace::default(),
        }
    }

    /// Turns each move's conditions into the cells that it may enter.
    #[inline(always)]
    fn prepare(&mut self) {
        let (open, rows) = (self.given.get(0), self.given.rows);
        let (left, matching) = self.next.all[..2 * rows].split_at_mut(rows);
        self.entered.all.fill(Row::NONE);
        for (at, step) in self.moves.iter().enumerate() {
            for rule in step.rules {
                left.copy_from_slice(open);
                for condition in &rule.conditions {
                    matching.fill(Row::NONE);
                    for back in Shift::all(self.steps, condition.offset, -1) {
                        back.add(self.given.get(1 + condition.pattern), left, matching);
                    }
                    for (left, &matching) in left.iter_mut().zip(&*matching) {
                        *left = if condition.must_match {
                            matching
                        } else {
                            left.without(matching)
                        };
                    }
                }
                step.shift.add(left, open, self.entered.get_mut(at));
                self.pace.spend(rows * (1 + rule.conditions.len()));
            }
        }
    }

    /// Takes move number `at` from all that is reached, and says whether that reaches more. It goes
    /// through the rows in the move's direction, so that one pass follows a fall to its end.
    #[inline(always)]
    fn follow(&mut self, at: usize) -> bool {
        let Move {
            from, to, shift, ..
        } = self.moves[at];
        let entered = &self.entered.get(at)[shift.first_entered..][..shift.rows];
        let first_left = self.reached.range(from).start + shift.first_left;
        let first_entered = self.reached.range(to).start + shift.first_entered;
        let (reached, mut added) = (&mut self.reached.all[..], Row::NONE);
        let stays_in_row = first_left == first_entered && shift.right != 0;
        for row in 0..shift.rows {
            let row = if shift.first_left > 0 {
                shift.rows - 1 - row
            } else {
                row
            };
            let (left, before) = (reached[first_left + row], reached[first_entered + row]);
            let mut new = left.shifted(shift.right).and(entered[row]).without(before);
            if stays_in_row && new.any() {
                new = new.spread(entered[row], shift.right, self.steps.shape.1);
            }
            (reached[first_entered + row], added) = (before.or(new), added.or(new));
        }
        added.any()
    }

    /// Adds the cells of `mode` to those that count as reached, if they do.
    #[inline(always)]
    fn count(&mut self, mode: usize) {
        if self.steps.rules.counts[mode] {
            for (counted, &reached) in self.counted.all.iter_mut().zip(self.reached.get(mode)) {
                *counted = counted.or(reached);
            }
        }
    }

    /// Breadth-first search. After each number of steps, `visit` is given that number and the cells
    /// that count as reached by then. It returns a word for each board, which is 0 once that is done.
    #[inline(always)]
    fn by_layers(&mut self, mut visit: impl FnMut(u32, &[Row<W, N>]) -> Row<W, N>) {
        self.prepare();
        let modes = self.steps.rules.modes();
        self.next.all[..self.reached.all.len()].copy_from_slice(&self.reached.all);
        // Only a mode that has just grown can lead further, and only one that it led to can grow.
        let (mut has_grown, mut may_grow) = (vec![false; modes], vec![false; modes]);
        has_grown[0] = true;
        self.count(0);
        let mut grown = Row([!W::NONE; N]);
        for steps in 0.. {
            if !visit(steps, &self.counted.all).and(grown).any() {
                return;
            }
            for (at, step) in self.moves.iter().enumerate() {
                if has_grown[step.from] {
                    let (from, to) = (self.reached.get(step.from), self.next.get_mut(step.to));
                    step.shift.add(from, self.entered.get(at), to);
                    may_grow[step.to] = true;
                }
            }
            grown = Row::NONE;
            for mode in 0..modes {
                let mut added = Row::NONE;
                if std::mem::take(&mut may_grow[mode]) {
                    for (reached, &next) in self
                        .reached
                        .get_mut(mode)
                        .iter_mut()
                        .zip(self.next.get(mode))
                    {
                        (added, *reached) = (added.or(next.without(*reached)), next);
                    }
                    self.count(mode);
                }
                (has_grown[mode], grown) = (added.any(), grown.or(added));
            }
            self.pace.spend(self.entered.all.len() / 4);
        }
    }
}

impl<W: Word, const N: usize> StepBoards for Boards<'_, W, N> {
    fn capacity(&self) -> usize {
        N
    }

    fn clear(&mut self) {
        for sets in [&mut self.reached, &mut self.goals, &mut self.counted] {
            sets.all.fill(Row::NONE);
        }
    }

    fn load(&mut self, board: usize, open: &Grid, matches: &[Grid]) {
        for (set, grid) in [open].into_iter().chain(matches).enumerate() {
            for (row, &word) in self.given.get_mut(set).iter_mut().zip(&grid.words) {
                row.0[board] = W::of(word);
            }
        }
    }

    fn start_at(&mut self, board: usize, cell: Cell) {
        let word = &mut self.reached.all[cell.row].0[board];
        *word = *word | W::of(1 << cell.col);
    }

    fn end_at(&mut self, board: usize, cell: Cell) {
        let word = &mut self.goals.all[cell.row].0[board];
        *word = *word | W::of(1 << cell.col);
    }

    fn fill(&mut self) {
        tuned!(|_| {
            self.prepare();
            // A move is taken again only if another has added to its first mode since.
            let (mut grown_at, mut taken_at) =
                (vec![0; self.steps.rules.modes()], vec![0; self.moves.len()]);
            let (mut now, mut is_done) = (1_u64, false);
            grown_at[0] = now;
            while !std::mem::replace(&mut is_done, true) {
                for (at, taken_at) in taken_at.iter_mut().enumerate() {
                    if grown_at[self.moves[at].from] > *taken_at {
                        (now, *taken_at, is_done) = (now + 1, now + 1, false);
                        if self.follow(at) {
                            grown_at[self.moves[at].to] = now;
                        }
                    }
                }
                self.pace.spend(self.entered.all.len() / 4);
            }
            (0..grown_at.len()).for_each(|mode| self.count(mode));
        });
    }

    fn region(&self, board: usize, region: &mut Grid) {
        region.reset(self.steps.shape.0, self.steps.shape.1);
        for (word, row) in region.words.iter_mut().zip(&self.counted.all) {
            *word = row.0[board].into();
        }
    }

    fn path_lengths(&mut self, out: &mut [i64]) {
        let goals = self.goals.all.clone();
        let (mut lengths, mut met) = ([0_u32; N], Row::NONE);
        tuned!(|_| {
            let wanted = goals.iter().fold(Row::NONE, |all, &row| all.or(row));
            self.by_layers(
                #[inline(always)]
                |_, counted| {
                    for (counted, &goals) in counted.iter().zip(&goals) {
                        met = met.or(counted.and(goals));
                    }
                    lengths = from_fn(|board| lengths[board] + u32::from(met.0[board] == W::NONE));
                    let goes_on =
                        |board: usize| met.0[board] == W::NONE && wanted.0[board] != W::NONE;
                    Row(from_fn(
                        |board| if goes_on(board) { !W::NONE } else { W::NONE },
                    ))
                },
            );
        });
        for (board, out) in out.iter_mut().enumerate() {
            *out = if met.0[board] == W::NONE {
                -1
            } else {
                lengths[board].into()
            };
        }
    }

    fn distances(&mut self, out: &mut [i32]) {
        let (rows, cols) = self.steps.shape;
        let mut known = List::filled(Row::NONE, rows);
        tuned!(|_| self.by_layers(
            #[inline(always)]
            |steps, counted| {
                for (row, (known, &counted)) in known.iter_mut().zip(counted).enumerate() {
                    let new = counted.without(std::mem::replace(known, counted));
                    let boards = (0..N).map(|board| u64::from(new.0[board] != W::NONE) << board);
                    for board in set_bits(boards.sum()) {
                        for col in set_bits(new.0[board].into()) {
                            out[(board * rows + row) * cols + col] = steps.cast_signed();
                        }
                    }
                }
                Row([!W::NONE; N])
            },
        ));
    }
}
