//! Breadth-first search. Each size and shape of region goes to the method that is quickest on it.

mod bands;
mod corridor;
mod edges;
mod front;
mod frontier;
mod queue;
#[cfg(test)]
mod tests;
mod thin;

use front::Front;
pub use queue::Neighbourhood;

use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::kernels::plane::{CellSet, Plane, Square};
use crate::engine::kernels::texture::Texture;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid, List};

/// From this many cells on, the distances outgrow the nearest cache.
const TURN_FROM: usize = 1 << 12;

/// Writes each cell's steps from the nearest of the open cells `starts` to the row-major `out`,
/// which holds -1. With a `goal`, other cells that are no nearer may be left at any negative number.
pub fn distances(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<Cell>,
    stencil: Stencil,
    out: &mut [i32],
) {
    if Plane::fits(grid) && !stencil.needs_sides() {
        return frontier::distances(grid, starts, stencil.connectivity(), out);
    }
    let texture = Texture::of(grid);
    if goal.is_none()
        && grid.rows().min(grid.cols()) >= 16
        && grid.area() >= TURN_FROM
        && texture.is_upright()
    {
        return search_transposed(grid, starts, stencil, out);
    }
    search_in_stages(grid, &texture, starts, goal, stencil, out);
}

/// As [`distances`], for moves that are not plain.
pub fn distances_by(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<Cell>,
    neighbourhood: Neighbourhood<'_>,
    out: &mut [i32],
) {
    let goal = goal.map(|goal| grid.index_of(goal));
    queue::resume(
        grid,
        &Front::at(grid, starts, out),
        goal,
        neighbourhood,
        out,
    );
}

/// A step along a column writes to a new cache line, and one along a row seldom does.
fn search_transposed(grid: &Grid, starts: &[Cell], stencil: Stencil, out: &mut [i32]) {
    const BLOCK: usize = 16;
    let ((rows, cols), mut turned, mut pace) = (grid.shape(), Grid::default(), Pace::default());
    turned.transpose_from(grid);
    let starts: List<_> = starts
        .iter()
        .map(|cell| Cell::new(cell.col, cell.row))
        .collect();
    let mut steps = List::filled(-1, grid.area());
    search_in_stages(
        &turned,
        &Texture::of(&turned),
        &starts,
        None,
        stencil,
        &mut steps,
    );
    // The last block of each side overlaps the one before it.
    let firsts = |len: usize| {
        (0..len)
            .step_by(BLOCK)
            .map(move |first| first.min(len - BLOCK))
    };
    tuned!(|_| for top in firsts(rows) {
        for left in firsts(cols) {
            let mut block = [[0; BLOCK]; BLOCK];
            for (col, part) in (left..).zip(&mut block) {
                part.copy_from_slice(&steps[col * rows + top..][..BLOCK]);
            }
            for row in 0..BLOCK {
                for (out, part) in out[(top + row) * cols + left..][..BLOCK]
                    .iter_mut()
                    .zip(&block)
                {
                    *out = part[row];
                }
            }
            pace.spend(BLOCK);
        }
    });
}

fn search_in_stages(
    grid: &Grid,
    texture: &Texture,
    starts: &[Cell],
    goal: Option<Cell>,
    stencil: Stencil,
    out: &mut [i32],
) {
    // Each method takes over the front that the one before it leaves, if that gives up.
    let suits_bands = bands::most_steps(grid).is_some() && texture.is_roomy();
    let least = if suits_bands { 16 } else { 96 };
    let patience = (grid.area() / 192).clamp(least, 1024 + grid.area() / 1024);
    let Some(mut front) = thin::begin(grid, starts, goal, stencil, patience, out) else {
        return;
    };
    if suits_bands {
        let Some(last) = bands::begin(grid, starts, goal, stencil, out) else {
            return;
        };
        front = last;
    }
    let goal = goal.map(|goal| grid.index_of(goal));
    match stencil {
        Stencil::Four => edges::resume(grid, &front, goal, out),
        _ => queue::resume(grid, &front, goal, Neighbourhood::plain(stencil), out),
    }
}

/// The steps to a goal from the cells on the shortest paths to it from a start.
pub struct Remaining {
    /// The part of the grid that was searched.
    corner: Cell,
    cols: usize,
    steps: List<i32>,
}

impl Remaining {
    /// Both cells are open. It searches ever wider windows, so a near goal is cheap on any grid.
    pub fn new(grid: &Grid, start: Cell, goal: Cell, stencil: Stencil) -> Self {
        let (down, across) = (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col));
        // A path that goes `m` beyond the box of its ends takes at least `2 * m + direct` steps.
        let (direct, mut margin) = match stencil {
            Stencil::Four => (down + across, 8),
            _ => (0, 8 + down.max(across) / 2),
        };
        loop {
            let span = |one: usize, other: usize, len: usize| {
                one.min(other).saturating_sub(margin)..(one.max(other) + margin + 1).min(len)
            };
            let (rows, cols) = (
                span(start.row, goal.row, grid.rows()),
                span(start.col, goal.col, grid.cols()),
            );
            if rows.len() * cols.len() > grid.area() / 6 {
                return Self::within(grid, Cell::new(0, 0), goal, start, stencil);
            }
            let corner = Cell::new(rows.start, cols.start);
            let found = Self::within(
                &grid.crop(corner, rows.len(), cols.len()),
                corner,
                goal,
                start,
                stencil,
            );
            if found
                .steps(start)
                .is_some_and(|steps| (steps as usize) < 2 * (margin + 1) + direct)
            {
                return found;
            }
            margin *= 4;
        }
    }

    fn within(window: &Grid, corner: Cell, from: Cell, to: Cell, stencil: Stencil) -> Self {
        let [from, to] =
            [from, to].map(|cell| Cell::new(cell.row - corner.row, cell.col - corner.col));
        let mut steps = List::filled(-1, window.area());
        distances(window, &[from], Some(to), stencil, &mut steps);
        Self {
            corner,
            cols: window.cols(),
            steps,
        }
    }

    /// The steps from `cell`. They are known at least for the cells that are nearer than the start.
    #[inline(always)]
    pub fn steps(&self, cell: Cell) -> Option<u32> {
        let (row, col) = (
            cell.row.checked_sub(self.corner.row)?,
            cell.col.wrapping_sub(self.corner.col),
        );
        (*self
            .steps
            .get((col < self.cols).then(|| row * self.cols + col)?)?)
        .try_into()
        .ok()
    }
}

/// The steps between two open cells.
pub fn path_length(grid: &Grid, start: Cell, goal: Cell, stencil: Stencil) -> Option<u32> {
    if Square::fits(grid) {
        frontier::path_length::<Square>(grid, start, goal, stencil)
    } else if Plane::fits(grid) {
        frontier::path_length::<Plane>(grid, start, goal, stencil)
    } else {
        Remaining::new(grid, start, goal, stencil).steps(start)
    }
}

/// The most of `steps`, which has a reached cell, and where they first stand.
pub fn farthest(steps: &[i32]) -> (u32, usize) {
    tuned!(|_| {
        // The greatest of a block is found by vectors, and the place only in the one that has it.
        let (mut most, mut first) = (-1, 0);
        for (at, block) in steps.chunks(256).enumerate() {
            let mut greatest = -1;
            for &steps in block {
                greatest = greatest.max(steps);
            }
            if greatest > most {
                (most, first) = (greatest, 256 * at);
            }
        }
        (
            most.cast_unsigned(),
            first
                + steps[first..]
                    .iter()
                    .take_while(|&&steps| steps < most)
                    .count(),
        )
    })
}
