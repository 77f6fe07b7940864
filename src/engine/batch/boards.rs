//! Loading a group's small grids into the lanes of vectors.

use std::ops::Range;

use super::{CellEach, Grids, Group};
use crate::engine::cpu::tuned;
use crate::engine::grid::locate;
use crate::engine::kernels::boards::{self, BOARDS, Counts, EMPTY, Layer, MOST_ROWS};
use crate::engine::search::START;
use crate::engine::{Cell, Connectivity, Grid, Legend, Matrix, Place, Search, Stack, Tile};

/// Cells that a question marks on each board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    /// A start, which is left out if it reaches nothing.
    Start(&'a CellEach<'a>),
    Goal(&'a CellEach<'a>),
    /// Every cell of a kind.
    All(&'a Tile),
}

/// Some boards' open cells, and a layer for each of `N` kinds of mark. Later lanes are empty.
pub struct Boards<'a, const N: usize> {
    pub items: Range<usize>,
    pub shape: (usize, usize),
    pub connectivity: Connectivity,
    pub open: &'a [Counts],
    pub marks: [&'a mut [Counts]; N],
}

impl Group<'_> {
    /// Gives `ask` the boards a vectorful at a time, with their `width` entries each of `out`.
    /// `None` if the grids are not a stack of small ones with plain moves, or an item is bad.
    pub(in crate::engine) fn in_lanes<T, const N: usize>(
        &self,
        marks: [Marks<'_>; N],
        (out, width): (&mut [T], usize),
        mut ask: impl FnMut(Boards<'_, N>, &mut [T]) -> Option<()>,
    ) -> Option<()> {
        let (Grids::Stack(stack), None) = (&self.batch.grids, &self.batch.moves) else {
            return None;
        };
        let shape @ (rows @ 1..=MOST_ROWS, 1..=16) = stack.first.shape else {
            return None;
        };
        let (mut open, mut layers, mut spare) = (EMPTY, [EMPTY; N], Grid::default());
        for first in self.items.clone().step_by(BOARDS) {
            let items = first..self.items.end.min(first + BOARDS);
            if items.len() < BOARDS {
                open = EMPTY;
            }
            match &self.batch.blocked {
                None => read(
                    stack,
                    items.clone(),
                    self.batch.legend,
                    &mut spare,
                    &mut open,
                )?,
                Some(_) => {
                    for (lane, index) in items.clone().enumerate() {
                        let load = |search: Search<'_>| {
                            put(&search.open, lane, &mut open);
                            Ok(())
                        };
                        self.batch.ask(index, &mut spare, load).ok()?;
                    }
                }
            }
            for (&marks, layer) in marks.iter().zip(&mut layers) {
                layer[..rows].fill([0; BOARDS]);
                self.mark(stack, items.clone(), marks, &mut spare, layer)?;
                if let Marks::Start(_) = marks {
                    let closed = layer
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(open[..rows].as_flattened())
                        .fold(0, |closed, (start, open)| {
                            closed | (std::mem::replace(start, *start & open) & !open)
                        });
                    (closed == 0 || self.batch.rules.allow_blocked_start).then_some(())?;
                }
            }
            let out = &mut out[(first - self.items.start) * width..][..items.len() * width];
            let (connectivity, marks) = (
                self.batch.rules.connectivity,
                layers.each_mut().map(|layer| &mut layer[..rows]),
            );
            ask(
                Boards {
                    items,
                    shape,
                    connectivity,
                    open: &open[..rows],
                    marks,
                },
                out,
            )?;
        }
        Some(())
    }

    fn mark(
        &self,
        stack: &Stack<'_>,
        items: Range<usize>,
        marks: Marks<'_>,
        spare: &mut Grid,
        layer: &mut Layer,
    ) -> Option<()> {
        let shape = stack.first.shape;
        match marks {
            Marks::All(tile) => read(stack, items, tile.legend(), spare, layer),
            Marks::Start(CellEach::Shared(Place::Tile(tile)))
            | Marks::Goal(CellEach::Shared(Place::Tile(tile))) => {
                read(stack, items.clone(), tile.legend(), spare, layer)?;
                (boards::keep_first(&mut layer[..shape.0], items.len())
                    || self.batch.rules.allow_blocked_start)
                    .then_some(())
            }
            Marks::Start(cells) | Marks::Goal(cells) => {
                let mut lanes = 0..BOARDS;
                cells.for_points(
                    items,
                    #[inline(always)]
                    |point| {
                        let Cell { row, col } = locate(point, shape, START).ok()?;
                        layer[row % MOST_ROWS][lanes.next()?] = 1 << col;
                        Some(())
                    },
                )
            }
        }
    }
}

fn put(grid: &Grid, lane: usize, layer: &mut Layer) {
    layer
        .iter_mut()
        .zip(&grid.words)
        .for_each(|(row, &word)| row[lane] = word as u16);
}

/// Reads what `legend` makes of `items` into `layer`.
fn read(
    stack: &Stack<'_>,
    items: Range<usize>,
    legend: &Legend,
    spare: &mut Grid,
    layer: &mut Layer,
) -> Option<()> {
    let Matrix {
        shape: (rows, cols),
        strides,
        ..
    } = stack.first;
    let (area, board) = (rows * cols, |index| stack.get(index, "grids").ok());
    let gapless = [cols, area].map(|cells| strides.1.checked_mul(cells.cast_signed()));
    if gapless != [Some(strides.0), Some(stack.stride)] {
        for (lane, index) in items.enumerate() {
            spare.read_again(&board(index)?, legend).ok()?;
            put(spare, lane, layer);
        }
        return Some(());
    }
    // The boards are packed as one long row, and then cut up.
    board(items.end - 1)?;
    spare
        .read_again(
            &Matrix {
                shape: (1, items.len() * area),
                ..board(items.start)?
            },
            legend,
        )
        .ok()?;
    let (mask, words) = (u16::MAX >> (16 - cols), &spare.words[..]);
    tuned!(
        |_| for (part, layer) in layer[..rows].chunks_mut(64 / cols).enumerate() {
            // As many of each board's rows as fit one word.
            let (mut boards, first) = ([0; BOARDS], part * (64 / cols) * cols);
            for (lane, bits) in boards[..items.len()].iter_mut().enumerate() {
                let at = lane * area + first;
                let next = words[(at / 64 + 1).min(words.len() - 1)];
                *bits = ((u128::from(next) << 64 | u128::from(words[at / 64])) >> (at % 64)) as u64;
            }
            for row in layer {
                for (cells, bits) in row.iter_mut().zip(&mut boards) {
                    *cells = *bits as u16 & mask;
                    *bits >>= cols;
                }
            }
        }
    );
    Some(())
}
