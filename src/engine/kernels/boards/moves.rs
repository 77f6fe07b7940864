//! One step on every board, as shifts and masks.

use super::layer::{Layer, Packing, Row};
use crate::engine::cpu::{Bytes, Cpu, Lanes, inlined, tuned, unrolled};
use crate::engine::grid::locate;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Field, List, Moves, Wrap};

/// Each link costs about as much as a row with each step, so more than this go board by board.
const MOST_LINKS: usize = 256;

// The directions in the lanes, in the order of `Connectivity::steps`.
pub(super) const UP: usize = 0;
pub(super) const LEFT: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const DOWN: usize = 3;

/// Calls a kernel, compiled for the width of the lanes and for this processor.
macro_rules! by_width {
    ($moves:ident.$kernel:ident($($argument:expr),*)) => {
        match $moves.packing.width {
            16 => tuned!(|cpu| $moves.$kernel::<[u16; 16]>(cpu, $($argument),*)),
            32 => tuned!(|cpu| $moves.$kernel::<[u32; 8]>(cpu, $($argument),*)),
            _ => tuned!(|cpu| $moves.$kernel::<[u64; 4]>(cpu, $($argument),*)),
        }
    };
}
pub(super) use by_width;

#[inline(always)]
pub(super) fn load<V: Bytes>(cpu: Cpu, row: &Row, half: usize) -> Lanes<V> {
    cpu.lanes(row.0.as_chunks::<4>().0[half]).cast()
}

#[inline(always)]
pub(super) fn store<V: Bytes>(row: &mut Row, half: usize, lanes: Lanes<V>) {
    row.0.as_chunks_mut::<4>().0[half] = lanes.cast().values;
}

struct Link {
    from: Cell,
    to: Cell,
    /// The lowest bit in the lane of each board that has it.
    lanes: Row,
}

/// The moves on the boards. They share a stencil and their joined edges, but not links or cuts.
pub struct BoardMoves {
    pub(super) packing: Packing,
    pub(super) stencil: Stencil,
    /// As the caller sees a board.
    wrap: Wrap,
    links: List<Link>,
    /// For each direction in the lanes, the cells that cannot be left that way.
    pub(super) bars: Option<[Layer; 4]>,
}

impl BoardMoves {
    /// With no link and no cut.
    pub fn new(packing: Packing, stencil: Stencil, wrap: Wrap) -> Self {
        Self {
            packing,
            stencil,
            wrap,
            links: List::new(),
            bars: None,
        }
    }

    /// Gives the links and the cuts of `moves` to `boards`. `None` if `moves` are bad, differ in more
    /// than those, or cannot be followed here.
    pub fn add(&mut self, moves: &Moves, boards: std::ops::Range<usize>) -> Option<()> {
        let (packing, field) = (self.packing, Field::named("moves"));
        let stencil = moves.as_walking()?;
        let is_alike = (stencil, moves.wrap()) == (self.stencil, self.wrap);
        let fits = self.links.len() + moves.links().len() <= MOST_LINKS;
        // A cut also closes the side of a diagonal step.
        (is_alike && fits && (moves.cuts().is_empty() || stencil == Stencil::Four)).then_some(())?;
        let lanes = packing.lanes_of(boards);
        let cell = |point| locate(point, packing.shape, field).ok();
        for &[from, to] in moves.links() {
            let (from, to) = (packing.place(cell(from)?), packing.place(cell(to)?));
            self.links.push(Link { from, to, lanes });
        }
        for &[from, to] in moves.cuts() {
            let bars = (self.bars).get_or_insert_with(|| [(); 4].map(|()| packing.layer()));
            let (near, to) = (moves.neighbours(packing.shape, from, field).ok()?, cell(to));
            (to.is_some() && near.contains(&to)).then_some(())?;
            let Cell { row, col } = packing.place(cell(from)?);
            for direction in (0..4).filter(|&direction| near[direction] == to) {
                // Turning exchanges up with left, and right with down.
                let words = &mut bars[direction ^ usize::from(packing.turned)][row].0;
                (words.iter_mut().zip(lanes.0)).for_each(|(word, lanes)| *word |= lanes << col);
            }
        }
        Some(())
    }

    /// Whether every step goes to a cell that touches the one that it leaves.
    #[inline(always)]
    pub(super) fn is_local(&self) -> bool {
        self.wrap == Wrap::default() && self.links.is_empty()
    }

    /// Writes to `near` the open cells that are one step from `from`, by `stencil`.
    pub(super) fn step(&self, stencil: Stencil, sets: [&[Row]; 2], near: &mut [Row]) {
        by_width!(self.step_lanes(stencil, sets, near));
    }

    #[inline(always)]
    fn step_lanes<V: Bytes>(
        &self,
        cpu: Cpu,
        stencil: Stencil,
        [open, from]: [&[Row]; 2],
        near: &mut [Row],
    ) {
        let ((rows, cols), wrap) = (self.packing.size(), self.wrap);
        let (joins_sides, joins_ends) = match self.packing.turned {
            true => (wrap.vertical, wrap.horizontal),
            false => (wrap.horizontal, wrap.vertical),
        };
        let (open, from, across) = (&open[..rows], &from[..rows], cols as i32 - 1);
        // What this leaves past the last column is masked away with the walls.
        let sideways = inlined(
            #[inline(always)]
            |leftward: Lanes<V>, rightward: Lanes<V>| {
                let inside = leftward.shifted_down(1) | rightward.wrapping_add(rightward);
                match joins_sides {
                    true => inside | leftward.shifted_up(across) | rightward.shifted_down(across),
                    false => inside,
                }
            },
        );
        let leaving = inlined(
            #[inline(always)]
            |row: usize, half, direction: usize| {
                let cells = load::<V>(cpu, &from[row], half);
                match &self.bars {
                    Some(bars) => cells.without(load(cpu, &bars[direction][row], half)),
                    None => cells,
                }
            },
        );
        for (row, near) in near[..rows].iter_mut().enumerate() {
            let above = row.checked_sub(1).or(joins_ends.then_some(rows - 1));
            let below = (row + 1 < rows)
                .then_some(row + 1)
                .or(joins_ends.then_some(0));
            for half in 0..2 {
                let open_here = load(cpu, &open[row], half);
                let mut found = sideways(leaving(row, half, LEFT), leaving(row, half, RIGHT));
                unrolled!(for side in [(above, DOWN), (below, UP)] {
                    if let (Some(there), direction) = side {
                        let mut cells = leaving(there, half, direction);
                        if stencil != Stencil::Four {
                            let masked = cells & open_here;
                            let sides = [sideways(cells, cells), sideways(masked, masked)];
                            cells = stencil.touched(cells, load(cpu, &open[there], half), sides);
                        }
                        found = found | cells;
                    }
                });
                store(near, half, found & open_here);
            }
        }
        for link in &self.links {
            let (cells, open) = (from[link.from.row].0, open[link.to.row].0);
            for (at, near) in near[link.to.row].0.iter_mut().enumerate() {
                let moved = ((cells[at] >> link.from.col) & link.lanes.0[at]) << link.to.col;
                *near |= moved & open[at];
            }
        }
    }
}
