//! Breadth-first search with nothing prepared, for pockets and corridors.
//!
//! The other methods pay for the whole grid before they start, and earn that back on a wide front.

use super::corridor::{self, Tip};
use super::front::Front;
use crate::engine::cpu::{tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Connectivity, Grid, List};

/// A front of up to this many cells is a corridor's, which costs no patience.
const CORRIDOR: usize = 2;
/// A fork costs this much, since corridors that keep forking are a maze.
const FORK: usize = 8;
/// After so many steps with no fork, the front is taken to be in a corridor.
const CALM: usize = 2;

const STEPS: &[(isize, isize)] = Connectivity::Eight.steps();
const AT_A_START: u32 = 8;

/// As [`super::distances`], but it gives up with its front once `patience` cells are spent.
pub fn begin(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<Cell>,
    stencil: Stencil,
    mut patience: usize,
    out: &mut [i32],
) -> Option<Front> {
    let ((rows, cols), stride, mut pace) = (grid.shape(), grid.stride(), Pace::default());
    let (words, goal) = (&grid.words[..], goal.map(|goal| grid.index_of(goal)));
    let connectivity = stencil.connectivity();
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
    let is_open = |row: usize, col: usize| (words[row * stride + col / 64] >> (col % 64)) & 1 == 1;
    tuned!(|_| {
        let (mut head, mut len, mut steps, mut calm) = (0, CORRIDOR, 0, 0);
        while head < tips.len() && goal.is_none_or(|goal| out[goal] < 0) {
            let end = tips.len();
            let last_len = std::mem::replace(&mut len, end - head);
            if len > CORRIDOR || len > last_len {
                let Some(left) = patience.checked_sub(if len > CORRIDOR { len } else { FORK })
                else {
                    let cells = tips[head..].iter().map(|tip| tip.cell());
                    return Some(Front {
                        cells: cells.collect(),
                        steps,
                    });
                };
                (patience, calm) = (left, 0);
            } else if calm >= CALM {
                // A run that is taken back is wasted, so it grows with the corridor so far.
                let most = (128 + calm / 4).min(1 << 12);
                let run =
                    corridor::run_on(grid, &mut tips[head..], (steps, most), connectivity, out);
                (steps, calm) = (steps + run as i32, if run > 0 { calm + run } else { 0 });
                patience += run / 2;
                pace.spend(run);
            }
            (steps, calm) = (steps + 1, calm + 1);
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
                            && is_open(row, col)
                            && out[row * cols + col] < 0
                            && ($step < 4
                                || stencil.past(
                                    true,
                                    is_open(row, tip.col as usize),
                                    is_open(tip.row as usize, col),
                                ))
                        {
                            out[row * cols + col] = steps;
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
            head = end;
            if head > 1024 {
                tips.copy_within(head.., 0);
                tips.truncate(tips.len() - head);
                pace.spend(std::mem::take(&mut head));
            }
        }
        None
    })
}
