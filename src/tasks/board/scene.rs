//! A board of separate light regions, with a start in one of them.

use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

const MIN_DISTRACTORS: usize = 3;

pub(super) struct Board {
    pub open: Grid,
    pub start: Cell,
    /// The sizes of the regions without the start, smallest first.
    pub distractor_sizes: Vec<usize>,
}

impl Board {
    /// The board of these regions that starts at the first cell of region number `own`.
    pub fn new(shape: [usize; 2], mut regions: Vec<Vec<Cell>>, own: usize) -> Self {
        let open = light_cells(shape, &regions);
        let start = regions.swap_remove(own)[0];
        let mut distractor_sizes: Vec<usize> = regions.iter().map(Vec::len).collect();
        distractor_sizes.sort_unstable();
        Self {
            open,
            start,
            distractor_sizes,
        }
    }
}

/// For each size up to `largest`, the number of one region of that size that may hold the start,
/// if there is any. It needs a smaller distractor, unless it is one cell, and one at a corner.
pub(super) fn starts(
    shape: [usize; 2],
    regions: &[Vec<Cell>],
    largest: usize,
    random: &mut Random,
) -> Vec<usize> {
    let open = light_cells(shape, regions);
    let may_start = |own: &[Cell]| {
        regions.len() > MIN_DISTRACTORS
            && (own.len() == 1 || regions.iter().any(|other| other.len() < own.len()))
            && open.region_size(own[0], Connectivity::Eight) > own.len()
    };
    let mut order: Vec<usize> = (0..regions.len()).collect();
    random.shuffle(&mut order);
    let of_size = |size| {
        let mut order = order.iter().copied();
        order.find(|&at| regions[at].len() == size && may_start(&regions[at]))
    };
    (1..=largest).filter_map(of_size).collect()
}

fn light_cells([rows, cols]: [usize; 2], regions: &[Vec<Cell>]) -> Grid {
    let mut open = Grid::from_fn(rows, cols, |_| false);
    for &cell in regions.iter().flatten() {
        open.set(cell, true);
    }
    open
}
