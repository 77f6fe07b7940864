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
    /// The board of these regions that starts in one of `size` cells, at the cell that `start_in`
    /// picks. It must have a larger distractor, a smaller one unless `size` is 1, and one that
    /// touches the start's region at a corner.
    pub fn new(
        [rows, cols]: [usize; 2],
        mut regions: Vec<Vec<Cell>>,
        size: usize,
        random: &mut Random,
        start_in: fn(&[Cell], &mut Random) -> Cell,
    ) -> Option<Self> {
        let mut open = Grid::from_fn(rows, cols, |_| false);
        for &cell in regions.iter().flatten() {
            open.set(cell, true);
        }
        random.shuffle(&mut regions);
        let own = regions.iter().position(|region| region.len() == size)?;
        let start = start_in(&regions.swap_remove(own), random);
        let mut distractor_sizes: Vec<usize> = regions.iter().map(Vec::len).collect();
        distractor_sizes.sort_unstable();

        let valid = open.region_size(start, Connectivity::Four) == size
            && distractor_sizes.len() >= MIN_DISTRACTORS
            && (size == 1 || distractor_sizes[0] < size)
            && distractor_sizes.last() > Some(&size)
            && open.region_size(start, Connectivity::Eight) > size;
        valid.then_some(Self {
            open,
            start,
            distractor_sizes,
        })
    }
}
