//! Where the links, the cuts and the joined edges lie on a grid of one shape.

use super::neighbours::{Neighbours, STRAIGHT};
use crate::engine::bits::set_bits;
use crate::engine::grid::locate;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Connectivity, Error, Fault, Field, Grid, List, Point, Result};

/// A link or a cut: the point that it leaves, and the one that it enters.
pub type PointPair = [Point; 2];

/// Links as `(near end, place in the caller's list, far end)`, sorted.
#[derive(Debug, Default)]
pub struct Links(List<(Cell, usize, Cell)>);

impl Links {
    /// `links` by the cells that they leave, and by those that they enter. Refuses an end outside
    /// a grid of `shape`.
    pub fn both_ways(links: &[PointPair], shape: (usize, usize)) -> Result<[Self; 2]> {
        let (mut leaving, mut entering, mut pace) = (List::new(), List::new(), Pace::default());
        for (index, &[from, to]) in links.iter().enumerate() {
            let field = Field::entry("links", index);
            let (from, to) = (locate(from, shape, field)?, locate(to, shape, field)?);
            leaving.push((from, index, to));
            entering.push((to, index, from));
            pace.spend(1);
        }
        leaving.sort_unstable();
        entering.sort_unstable();
        Ok([Self(leaving), Self(entering)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Visits the far ends of the links at `cell`, in the caller's order.
    #[inline(always)]
    pub fn at(&self, cell: Cell, visit: impl FnMut(Cell)) {
        if !self.0.is_empty() {
            let from_first = self.0[self.0.partition_point(|link| link.0 < cell)..].iter();
            from_first
                .take_while(|link| link.0 == cell)
                .map(|link| link.2)
                .for_each(visit);
        }
    }
}

/// The links, the cuts and the joined edges, in the forms that searches read.
#[derive(Debug)]
pub struct Layout {
    /// The cells whose steps are changed by a link, a cut or a joined edge.
    pub irregular: Grid,
    /// The cells at which such a changed step ends.
    pub irregular_ends: Grid,
    /// The cells at which a fill must stop and ask for the steps.
    pub stops: Grid,
    /// For each straight direction, the cells that cannot be left that way. It is there if fills go
    /// by straight steps, so that they pass cuts without stopping.
    pub bars: Option<[Grid; STRAIGHT]>,
    /// For each cell, a bit for each direction that is cut. Empty with no cut.
    pub cuts: List<u8>,
    pub links_from: Links,
    pub links_to: Links,
    /// The first link or cut whose reverse is not listed too.
    pub one_way: Option<Field>,
}

impl Layout {
    /// Refuses an end outside the grid, and a cut between cells that are no neighbours.
    pub fn new(
        neighbours: Neighbours,
        open_sides: u8,
        links: &[PointPair],
        cuts: &[PointPair],
        one_way: Option<Field>,
    ) -> Result<Self> {
        let (shape @ (rows, cols), mut pace) = (neighbours.shape, Pace::default());
        let mut ends = |field, [from, to]: PointPair| -> Result<_> {
            pace.spend(1);
            Ok((locate(from, shape, field)?, locate(to, shape, field)?))
        };
        let no_cells = || Grid::walls(rows, cols);
        let mut irregular = no_cells();
        for cell in neighbours.joined_edges() {
            irregular.set(cell, true);
        }
        let mut irregular_ends = irregular.clone();

        let [links_from, links_to] = Links::both_ways(links, shape)?;
        for &(from, _, to) in &links_from.0 {
            irregular.set(from, true);
            irregular_ends.set(to, true);
        }

        let has_diagonals = neighbours.connectivity == Connectivity::Eight;
        let has_bars = !cuts.is_empty() && (!has_diagonals || open_sides > 0);
        let mut bars = has_bars.then(|| [(); STRAIGHT].map(|()| no_cells()));
        let stops = has_bars.then(|| irregular.clone());
        let mut cut_directions = List::zeros(if cuts.is_empty() { 0 } else { rows * cols });
        for (index, &cut) in cuts.iter().enumerate() {
            let field = Field::entry("cuts", index);
            let (from, to) = ends(field, cut)?;
            // Across a joined edge of a narrow grid, several directions lead to one cell.
            let mut directions = 0;
            neighbours.after(from, |direction, near| {
                directions |= u8::from(near == to) << direction;
            });
            if directions == 0 {
                return Err(Error::new(field, Fault::NoNeighbours(from, to)));
            }
            cut_directions[irregular.index_of(from)] |= directions;
            irregular.set(from, true);
            irregular_ends.set(to, true);
            for direction in set_bits(directions.into()).filter(|&bit| bit < STRAIGHT) {
                if let Some(bars) = &mut bars {
                    bars[direction].set(from, true);
                }
                // The cut is the second or the first half of a way round a diagonal step.
                if has_diagonals {
                    neighbours.across(from, direction, |near| irregular.set(near, true));
                    neighbours.across(to, direction, |near| irregular_ends.set(near, true));
                }
            }
        }
        Ok(Self {
            stops: stops.unwrap_or_else(|| irregular.clone()),
            irregular,
            irregular_ends,
            bars,
            cuts: cut_directions,
            links_from,
            links_to,
            one_way,
        })
    }
}
