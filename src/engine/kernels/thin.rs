//! Breadth-first search with nothing prepared, for pockets and corridors.
//!
//! The other methods pay for the whole grid before they start, and earn that back on a wide front.

use super::distance::Front;
use crate::engine::cpu::{tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Connectivity, Grid, List};

/// A front of up to this many cells is a corridor's, which costs no patience.
const CORRIDOR: usize = 2;
/// A fork costs this much, since corridors that keep forking are a maze.
const FORK: usize = 8;

/// A reached cell, and the number of the step that entered it.
#[derive(Clone, Copy)]
struct Tip {
    row: u32,
    col: u32,
    step: u32,
}

const STEPS: &[(isize, isize)] = Connectivity::Eight.steps();
const AT_A_START: u32 = 8;

/// As [`super::distance::spread`], but it gives up with its front once `patience` cells are spent.
pub fn spread(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<Cell>,
    connectivity: Connectivity,
    mut patience: usize,
    out: &mut [i32],
) -> Option<Front> {
    let ((rows, cols), stride, mut pace) = (grid.shape(), grid.stride(), Pace::default());
    let (words, goal) = (&grid.words[..], goal.map(|goal| grid.index_of(goal)));
    let mut tips = List::with_capacity(64);
    for start in starts
        .iter()
        .filter(|&&start| std::mem::replace(&mut out[grid.index_of(start)], 0) < 0)
    {
        tips.push(Tip {
            row: start.row as u32,
            col: start.col as u32,
            step: AT_A_START,
        });
    }
    tuned!(|_| {
        let (mut head, mut len, mut steps, mut straight) = (0, CORRIDOR, 0, false);
        while head < tips.len() && goal.is_none_or(|goal| out[goal] < 0) {
            let end = tips.len();
            let last_len = std::mem::replace(&mut len, end - head);
            if len > CORRIDOR || len > last_len {
                let Some(left) = patience.checked_sub(if len > CORRIDOR { len } else { FORK })
                else {
                    let cells = tips[head..]
                        .iter()
                        .map(|tip| Cell::new(tip.row as usize, tip.col as usize));
                    return Some(Front {
                        cells: cells.collect(),
                        steps,
                    });
                };
                patience = left;
            } else if straight {
                steps += run_on(grid, &mut tips[head..], steps, out, &mut pace);
            }
            steps += 1;
            let mut turned = false;
            for at in head..end {
                let tip = tips[at];
                macro_rules! step {
                    ($step:expr) => {
                        let (row, col) = (
                            (tip.row as usize).wrapping_add_signed(STEPS[$step].0),
                            (tip.col as usize).wrapping_add_signed(STEPS[$step].1),
                        );
                        if row < rows
                            && col < cols
                            && (words[row * stride + col / 64] >> (col % 64)) & 1 == 1
                            && out[row * cols + col] < 0
                        {
                            out[row * cols + col] = steps;
                            turned |= tip.step != $step as u32;
                            tips.push(Tip {
                                row: row as u32,
                                col: col as u32,
                                step: $step as u32,
                            });
                        }
                    };
                }
                unrolled!(for step in [0, 1, 2, 3] {
                    step!(step);
                });
                if connectivity == Connectivity::Eight {
                    unrolled!(for step in [4, 5, 6, 7] {
                        step!(step);
                    });
                }
            }
            (head, straight) = (end, !turned);
            if head > 1024 {
                tips.copy_within(head.., 0);
                tips.truncate(tips.len() - head);
                pace.spend(std::mem::take(&mut head));
            }
        }
        None
    })
}

/// How many steps, up to about `most`, `tip` can take straight on with nothing open beside it.
#[inline(always)]
fn clear_run(grid: &Grid, tip: Tip, most: usize) -> usize {
    let (row, col) = (tip.row as usize, tip.col as usize);
    // The cells of `row` in the word that begins at `first`, which may lie outside the grid.
    let word = |row: usize, first: isize| match (row < grid.rows(), first) {
        (true, 0..) => grid.word_from(Cell::new(row, first as usize)),
        (true, _) => grid.word_from(Cell::new(row, 0)) << -first,
        (false, _) => 0,
    };
    let alone =
        |first| word(row, first) & !word(row.wrapping_sub(1), first) & !word(row + 1, first);
    let upright = |down: isize| {
        let (stride, bit) = (grid.stride(), col % 64);
        let [left, right] = [col.saturating_sub(1), (col + 1).min(grid.cols() - 1)];
        let sides = [left, right].map(|side| (side / 64, u64::from(side != col) << (side % 64)));
        let rows = (0..=most).map(|step| row.wrapping_add_signed(down * step.cast_signed()));
        let is_alone = |&row: &usize| {
            let word = |at: usize| grid.words[row * stride + at];
            row < grid.rows()
                && (word(col / 64) >> bit) & 1 == 1
                && (word(sides[0].0) & sides[0].1) | (word(sides[1].0) & sides[1].1) == 0
        };
        rows.take_while(is_alone).count()
    };
    let cells = match tip.step {
        0 => upright(-1),
        1 => alone(col as isize - 63).leading_ones() as usize,
        2 => alone(col as isize).trailing_ones() as usize,
        3 => upright(1),
        _ => 0,
    };
    cells.saturating_sub(1)
}

/// Moves all of `tips`, reached in `steps`, along their straight corridors for as long as all can,
/// and returns how far that was.
#[inline(always)]
fn run_on(grid: &Grid, tips: &mut [Tip], steps: i32, out: &mut [i32], pace: &mut Pace) -> i32 {
    let mut run = 63;
    for &tip in tips.iter() {
        run = run.min(clear_run(grid, tip, run));
        // A tip that has just met another head on has reached cells before it.
        let (down, right) = STEPS[tip.step as usize];
        let ahead = || {
            Cell::new(
                (tip.row as usize).wrapping_add_signed(down),
                (tip.col as usize).wrapping_add_signed(right),
            )
        };
        if run == 0 || out[grid.index_of(ahead())] >= 0 {
            return 0;
        }
    }
    // Two tips may be closing in on each other in one corridor.
    if let [one, other] = tips
        && (one.row == other.row || one.col == other.col)
        && one.step + other.step == 3
    {
        run = run.min((one.row.abs_diff(other.row) + one.col.abs_diff(other.col) - 1) as usize / 2);
    }
    for tip in tips.iter_mut().filter(|_| run > 0) {
        let ((down, right), at) = (
            STEPS[tip.step as usize],
            tip.row as usize * grid.cols() + tip.col as usize,
        );
        match tip.step {
            1 => out[at - run..at]
                .iter_mut()
                .zip(0..)
                .for_each(|(out, back)| *out = steps + run as i32 - back),
            2 => out[at + 1..][..run]
                .iter_mut()
                .zip(steps + 1..)
                .for_each(|(out, steps)| *out = steps),
            _ => (1..=run).for_each(|step| {
                out[at.wrapping_add_signed(down * (step * grid.cols()) as isize)] =
                    steps + step as i32
            }),
        }
        tip.row = tip.row.wrapping_add_signed(down as i32 * run as i32);
        tip.col = tip.col.wrapping_add_signed(right as i32 * run as i32);
    }
    pace.spend(run / 4);
    run as i32
}
