//! All the regions of a grid. With one-way steps, a region's cells all reach each other.

use std::cmp::Reverse;

use crate::engine::batch::Group;
use crate::engine::error::check_len;
use crate::engine::graph::{CellGraph, Rooms};
use crate::engine::interrupt::Pace;
use crate::engine::kernels::{Labels, boards};
use crate::engine::{Cell, Connectivity, Grid, List, Result, Search};

impl Search<'_> {
    /// Every region.
    #[inline]
    pub fn components(self) -> Components {
        let labelling = Labelling::new(self.graph());
        Components {
            grid: self.open.into_owned(),
            labelling,
        }
    }

    /// How many regions there are.
    pub fn component_count(&self) -> usize {
        Labelling::new(self.graph()).count()
    }

    /// The size of the largest region; 0 if nothing is open.
    pub fn largest_region_size(&self) -> usize {
        Labelling::new(self.graph()).sizes().max().unwrap_or(0) as usize
    }
}

impl Group<'_> {
    /// [`Search::component_count`] for these grids together.
    pub fn component_counts(&self, out: &mut [i64]) -> Option<()> {
        self.regions(false, out)
    }

    /// [`Search::largest_region_size`] for these grids together.
    pub fn largest_region_sizes(&self, out: &mut [i64]) -> Option<()> {
        self.regions(true, out)
    }

    fn regions(&self, largest: bool, out: &mut [i64]) -> Option<()> {
        self.is_two_way().then_some(())?;
        let (may_give_up, mut has_given_up) = (self.prefers_single(), false);
        self.in_lanes([], (out, 1), |boards, out| {
            // A board by itself costs about as much as one round for each of its columns.
            let most_rounds = if may_give_up {
                boards.packing.size().1
            } else {
                usize::MAX
            };
            if !has_given_up
                && let Some(found) = boards.moves.regions(boards.open, largest, most_rounds)
            {
                return boards::write(&found[usize::from(largest)], 0, out);
            }
            has_given_up = true;
            let mut spare = Grid::default();
            for (index, out) in boards.items.zip(out) {
                *out = self.alone(index, &mut spare, |search| match largest {
                    true => search.largest_region_size(),
                    false => search.component_count(),
                })? as i64;
            }
            Some(())
        })
    }
}

#[derive(Clone, Debug)]
enum Labelling {
    Plain(Labels, Connectivity),
    Rooms(Box<Numbered>),
}

#[derive(Clone, Debug)]
struct Numbered {
    rooms: Rooms,
    /// Each room's number as a region, and each region's size.
    numbers: List<u32>,
    sizes: List<u32>,
}

impl Labelling {
    #[inline]
    fn new(graph: CellGraph<'_>) -> Self {
        if graph.moves.irregular().is_none() {
            let connectivity = graph.moves.reach();
            return Self::Plain(Labels::new(graph.open, connectivity, None).0, connectivity);
        }
        let rooms = Rooms::new(graph, None);
        let (of_rooms, mut sizes, mut pace) = (rooms.sizes(), List::new(), Pace::default());
        let mut numbers = List::zeros(of_rooms.len());
        for cell in rooms.landmarks().cells() {
            let room = rooms.of(cell) as usize;
            if numbers[room] == 0 {
                sizes.push(of_rooms[room]);
                numbers[room] = sizes.len() as u32;
            }
            pace.spend(1);
        }
        Self::Rooms(Box::new(Numbered {
            rooms,
            numbers,
            sizes,
        }))
    }

    fn count(&self) -> usize {
        match self {
            Self::Plain(labels, _) => labels.sizes().len(),
            Self::Rooms(numbered) => numbered.sizes.len(),
        }
    }

    fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        (0..self.count()).map(move |index| match self {
            Self::Plain(labels, _) => labels.size(index as u32 + 1) as u32,
            Self::Rooms(numbered) => numbered.sizes[index],
        })
    }
}

impl Numbered {
    fn for_each(&self, grid: &Grid, mut visit: impl FnMut(Cell, u32)) {
        let mut pace = Pace::default();
        for cell in grid.cells() {
            visit(cell, self.numbers[self.rooms.of(cell) as usize]);
            pace.spend(1);
        }
    }
}

/// A grid's regions, numbered from 1 in the row-major order of their first cells.
#[derive(Clone, Debug)]
pub struct Components {
    grid: Grid,
    labelling: Labelling,
}

impl Components {
    /// Finds every region of `grid`.
    pub fn new(grid: Grid, connectivity: Connectivity) -> Self {
        let labelling = Labelling::Plain(Labels::new(&grid, connectivity, None).0, connectivity);
        Self { grid, labelling }
    }

    /// The cells that were labelled.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The plain moves that give these regions, unless links, cuts or joined edges had a part.
    pub fn connectivity(&self) -> Option<Connectivity> {
        match self.labelling {
            Labelling::Plain(_, connectivity) => Some(connectivity),
            Labelling::Rooms(_) => None,
        }
    }

    /// Each region's size, in order.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.labelling.sizes()
    }

    /// Writes each open cell's region number to the row-major `out`, which must hold zeros.
    pub fn write_labels(&self, out: &mut [i32]) -> Result<()> {
        let grid = &self.grid;
        check_len("out", out.len(), grid.area())?;
        match &self.labelling {
            Labelling::Plain(labels, _) => labels.write(grid, &mut out[..grid.area()]),
            Labelling::Rooms(numbered) => numbered.for_each(grid, |cell, number| {
                out[grid.index_of(cell)] = number.cast_signed()
            }),
        }
        Ok(())
    }

    /// The largest region, the first of equals; empty when nothing is open.
    pub fn largest(&self) -> Grid {
        let (grid, mut region) = (&self.grid, Grid::walls(self.grid.rows(), self.grid.cols()));
        if let Some((_, wanted)) = self.sizes().zip(1..).min_by_key(|&(size, _)| Reverse(size)) {
            match &self.labelling {
                Labelling::Plain(labels, _) => labels.paint(grid, wanted, &mut region),
                Labelling::Rooms(numbered) => {
                    numbered.for_each(grid, |cell, number| region.set(cell, number == wanted))
                }
            }
        }
        region
    }

    fn labels(&self) -> Result<List<i32>> {
        let mut labels = List::zeros(self.grid.area());
        self.write_labels(&mut labels).map(|()| labels)
    }
}

impl PartialEq for Components {
    /// Whether every cell has the same label.
    fn eq(&self, other: &Self) -> bool {
        // Corner contacts can only merge regions, so by plain moves equal counts are enough.
        let plain = self.connectivity().and(other.connectivity()).is_some();
        self.grid == other.grid
            && self.sizes().eq(other.sizes())
            && (plain || self.labels() == other.labels())
    }
}
