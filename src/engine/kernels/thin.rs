//! Breadth-first search with nothing prepared, for pockets and corridors.
//!
//! The other methods pay for the whole grid before they start, and earn that back on a wide front.

use super::front::Front;
use crate::engine::cpu::{prefetch, tuned, unrolled};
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

/// How many steps `tip` can take straight along its row with nothing open above or below it.
#[inline(always)]
fn along_row(grid: &Grid, tip: Tip) -> usize {
    let (row, col) = (tip.row as usize, tip.col as isize);
    // The cells of `row` in the word that begins at `first`, which may lie outside the grid.
    let word = |row: usize, first: isize| match (row < grid.rows(), first) {
        (true, 0..) => grid.word_from(Cell::new(row, first as usize)),
        (true, _) => grid.word_from(Cell::new(row, 0)) << -first,
        (false, _) => 0,
    };
    let alone =
        |first| word(row, first) & !word(row.wrapping_sub(1), first) & !word(row + 1, first);
    let cells = if tip.step == 1 {
        alone(col - 63).leading_ones()
    } else {
        alone(col).trailing_ones()
    };
    cells.saturating_sub(1) as usize
}

/// How many steps, up to `most`, both `tips` can take along their columns with nothing open on
/// either side. They may be the same tip.
#[inline(always)]
fn along_columns(grid: &Grid, tips: [Tip; 2], mut most: usize) -> usize {
    let [mut one, mut other] = tips.map(|Tip { row, col, step }| {
        let (row, col, down) = (row as usize, col as usize, STEPS[step as usize].0);
        most = most.min(if down < 0 { row } else { grid.rows() - 1 - row });
        // A neighbour in another word is rare, and is left to the ordinary steps.
        if (col % 64 == 0 && col > 0) || (col % 64 == 63 && col + 1 < grid.cols()) {
            most = 0;
        }
        let (own, mut at) = (1_u64 << (col % 64), grid.word_of(Cell::new(row, col)));
        move || {
            let word = grid.words[at];
            at = at.wrapping_add_signed(down * grid.stride().cast_signed());
            word & (own | (own << 1) | (own >> 1)) == own
        }
    });
    (0..=most)
        .take_while(|_| one() & other())
        .count()
        .saturating_sub(1)
}

/// Moves all of `tips`, reached in `steps`, along their straight corridors for as long as all can,
/// and returns how far that was.
#[inline(always)]
fn run_on(grid: &Grid, tips: &mut [Tip], steps: i32, out: &mut [i32], pace: &mut Pace) -> i32 {
    let (mut run, mut upright) = (1024, None::<[Tip; 2]>);
    for &tip in tips.iter() {
        match tip.step {
            1 | 2 => run = run.min(along_row(grid, tip)),
            0 | 3 => upright = Some([upright.map_or(tip, |[first, _]| first), tip]),
            _ => return 0,
        }
    }
    run = upright.map_or(run, |tips| along_columns(grid, tips, run));
    let step = |tip: &Tip| {
        STEPS[tip.step as usize].0 * grid.cols().cast_signed() + STEPS[tip.step as usize].1
    };
    let index = |tip: &Tip| tip.row as usize * grid.cols() + tip.col as usize;
    // A tip that has just met another head on has reached cells before it.
    if run == 0
        || tips
            .iter()
            .any(|tip| out[index(tip).wrapping_add_signed(step(tip))] >= 0)
    {
        return 0;
    }
    // Two tips may be closing in on each other in one corridor.
    if let [one, other] = tips
        && (one.row == other.row || one.col == other.col)
        && one.step + other.step == 3
    {
        run = run.min((one.row.abs_diff(other.row) + one.col.abs_diff(other.col) - 1) as usize / 2);
    }
    for tip in tips.iter_mut().filter(|_| run > 0) {
        let ((down, right), mut at, step) = (STEPS[tip.step as usize], index(tip), step(tip));
        match tip.step {
            1 => out[at - run..at]
                .iter_mut()
                .zip(0..)
                .for_each(|(out, back)| *out = steps + run as i32 - back),
            2 => out[at + 1..][..run]
                .iter_mut()
                .zip(steps + 1..)
                .for_each(|(out, steps)| *out = steps),
            _ => {
                for steps in steps + 1..=steps + run as i32 {
                    at = at.wrapping_add_signed(step);
                    // Each write is to a new cache line, and stores wait for theirs one at a time.
                    prefetch(out.as_ptr().wrapping_add(at).wrapping_offset(8 * step));
                    out[at] = steps;
                }
            }
        }
        tip.row = tip.row.wrapping_add_signed(down as i32 * run as i32);
        tip.col = tip.col.wrapping_add_signed(right as i32 * run as i32);
    }
    pace.spend(run / 4);
    run as i32
}
