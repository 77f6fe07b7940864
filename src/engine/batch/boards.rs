//! Loading a group's small grids into the lanes of vectors.

use std::ops::Range;

use super::{Batch, CellEach, Grids, Group};
use crate::engine::bits::low_bits;
use crate::engine::cpu::tuned;
use crate::engine::grid::locate;
use crate::engine::kernels::Board;
use crate::engine::kernels::boards::{self, BOARDS, Counts, EMPTY, Layer, MOST_ROWS};
use crate::engine::search::START;
use crate::engine::{Cell, Connectivity, Grid, Legend, List, Matrix, Place, Search, Stack, Tile};

/// Cells that a question marks on each board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    /// A start, which is left out if it reaches nothing.
    Start(&'a CellEach<'a>),
    /// A goal, which as a tile is every match.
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

    /// The sizes of the regions round `starts`, if each grid fits one word and nothing is blocked.
    /// Such grids need not even be cut into rows.
    pub(in crate::engine) fn sizes_in_words(
        &self,
        starts: &CellEach<'_>,
        out: &mut [i64],
    ) -> Option<()> {
        const LANES: usize = 8;
        let Batch {
            grids: Grids::Stack(stack),
            blocked: None,
            moves: None,
            legend,
            rules,
            ..
        } = self.batch
        else {
            return None;
        };
        let (shape, mut row, mut seeds) = (
            stack.first.shape,
            Grid::default(),
            List::zeros(self.items.len().next_multiple_of(LANES)),
        );
        let (board, area) = (
            Board::new(shape).filter(|_| is_gapless(stack))?,
            shape.0 * shape.1,
        );
        let mut each = seeds.iter_mut();
        starts.for_points(
            self.items.clone(),
            #[inline(always)]
            |point| {
                let Cell { row, col } = locate(point, shape, START).ok()?;
                *each.next()? = 1_u64 << (row * shape.1 + col);
                Some(())
            },
        )?;
        read_as_one_row(stack, self.items.clone(), legend, &mut row)?;
        tuned!(|_| {
            for (group, (out, seeds)) in out
                .chunks_mut(LANES)
                .zip(seeds.as_chunks::<LANES>().0)
                .enumerate()
            {
                let (mut open, mut reached) = ([0; LANES], [0; LANES]);
                for lane in 0..out.len() {
                    open[lane] =
                        bits_from(&row.words, (group * LANES + lane) * area) & low_bits(area);
                    reached[lane] = seeds[lane] & open[lane];
                }
                (rules.allow_blocked_start || reached == *seeds).then_some(())?;
                let reached = match rules.connectivity {
                    Connectivity::Four => board.fill_each(open, reached, Connectivity::Four),
                    Connectivity::Eight => board.fill_each(open, reached, Connectivity::Eight),
                };
                for (size, reached) in out.iter_mut().zip(reached) {
                    *size = reached.count_ones().into();
                }
            }
            Some(())
        })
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
            Marks::Goal(CellEach::Shared(Place::Tile(tile))) => {
                read(stack, items.clone(), tile.legend(), spare, layer)?;
                (self.batch.rules.allow_blocked_start
                    || !boards::sizes(&layer[..shape.0])[..items.len()].contains(&0))
                .then_some(())
            }
            Marks::Start(CellEach::Shared(Place::Tile(tile))) => {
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

fn is_gapless(stack: &Stack<'_>) -> bool {
    let Matrix {
        shape: (rows, cols),
        strides,
        ..
    } = stack.first;
    [cols, rows * cols].map(|cells| strides.1.checked_mul(cells.cast_signed()))
        == [Some(strides.0), Some(stack.stride)]
}

/// Packs the grids `items` of a gapless stack end to end, as the one row of `row`.
fn read_as_one_row(
    stack: &Stack<'_>,
    items: Range<usize>,
    legend: &Legend,
    row: &mut Grid,
) -> Option<()> {
    let first = stack
        .get(items.end - 1, "grids")
        .and(stack.get(items.start, "grids"))
        .ok()?;
    let shape = (1, items.len() * first.shape.0 * first.shape.1);
    row.read_again(&Matrix { shape, ..first }, legend).ok()
}

/// The 64 bits from bit `at` of `words`. Those past the end are arbitrary.
#[inline(always)]
fn bits_from(words: &[u64], at: usize) -> u64 {
    let next = words[(at / 64 + 1).min(words.len() - 1)];
    ((u128::from(next) << 64 | u128::from(words[at / 64])) >> (at % 64)) as u64
}

/// Reads what `legend` makes of `items` into `layer`.
fn read(
    stack: &Stack<'_>,
    items: Range<usize>,
    legend: &Legend,
    spare: &mut Grid,
    layer: &mut Layer,
) -> Option<()> {
    let (rows, cols) = stack.first.shape;
    if !is_gapless(stack) {
        for (lane, index) in items.enumerate() {
            spare
                .read_again(&stack.get(index, "grids").ok()?, legend)
                .ok()?;
            put(spare, lane, layer);
        }
        return Some(());
    }
    read_as_one_row(stack, items.clone(), legend, spare)?;
    let (mask, words) = (u16::MAX >> (16 - cols), &spare.words[..]);
    tuned!(
        |_| for (part, layer) in layer[..rows].chunks_mut(64 / cols).enumerate() {
            // As many of each board's rows as fit one word.
            let (mut boards, first) = ([0; BOARDS], part * (64 / cols) * cols);
            for (lane, bits) in boards[..items.len()].iter_mut().enumerate() {
                *bits = bits_from(words, lane * rows * cols + first);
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
