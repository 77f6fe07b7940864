//! All the regions of a grid.

use crate::engine::error::check_len;
use crate::engine::kernels::Labels;
use crate::engine::{Connectivity, Grid, Result, Search};

impl Search<'_> {
    /// Every region.
    pub fn components(self) -> Components {
        Components::new(self.open.into_owned(), self.steps.connectivity)
    }

    /// How many regions there are.
    pub fn component_count(&self) -> usize {
        self.labels().sizes().len()
    }

    /// The size of the largest region; 0 if nothing is open.
    pub fn largest_region_size(&self) -> usize {
        self.labels().sizes().max().unwrap_or(0) as usize
    }

    fn labels(&self) -> Labels {
        Labels::new(&self.open, self.steps.connectivity, None).0
    }
}

/// A grid's regions, numbered from 1 in the row-major order of their first cells.
#[derive(Clone, Debug)]
pub struct Components {
    grid: Grid,
    connectivity: Connectivity,
    labels: Labels,
}

impl Components {
    /// Finds every region of `grid`.
    pub fn new(grid: Grid, connectivity: Connectivity) -> Self {
        let (labels, _) = Labels::new(&grid, connectivity, None);
        Self {
            grid,
            connectivity,
            labels,
        }
    }

    /// The cells that were labelled.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Which cells counted as neighbours.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// Each region's size, in order.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.labels.sizes()
    }

    /// Writes each open cell's region number to the row-major `out`, which must hold zeros.
    pub fn write_labels(&self, out: &mut [i32]) -> Result<()> {
        check_len("out", out.len(), self.grid.area())?;
        self.labels.write(&self.grid, &mut out[..self.grid.area()]);
        Ok(())
    }

    /// The largest region, the first of equals; empty when nothing is open.
    pub fn largest(&self) -> Grid {
        let mut region = Grid::walls(self.grid.rows(), self.grid.cols());
        let numbered = self.sizes().zip(1..);
        if let Some((_, number)) = numbered.min_by_key(|&(size, _)| std::cmp::Reverse(size)) {
            self.labels.paint(&self.grid, number, &mut region);
        }
        region
    }
}

impl PartialEq for Components {
    /// Corner contacts can only merge regions, so equal counts on one grid mean equal labels.
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.sizes().len() == other.sizes().len()
    }
}
