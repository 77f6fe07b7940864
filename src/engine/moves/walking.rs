//! Walking: steps to neighbours, less the cuts, and along links.
//!
//! Searches see the rules in two ways. [`GridMoves::successors`] and [`GridMoves::predecessors`]
//! are the whole truth. The quick ones leave all but the [`GridMoves::irregular`] cells to the
//! kernels.
//!
//! A diagonal step has two sides, and a way round through each:
//!
//! ```text
//! a b    From `a` to `d`, the side `b` is open if it is no wall, and neither the step from `a` to
//! c d    `b` nor that from `b` to `d` is cut. Likewise `c`.
//! ```
//!
//! The step needs `open_sides` open sides, and at least one if either way round has a cut. So a step
//! that needs a side is only a shortcut: the way round through that side reaches the same cell.

use std::sync::Arc;

use super::Stencil;
use super::layout::Layout;
use super::neighbours::{Neighbours, STRAIGHT, Wrap};
use crate::engine::{Cell, Connectivity, Field, Grid};

/// The vertical and the horizontal direction that make up each diagonal one.
const HALVES: [[usize; 2]; 4] = [[0, 1], [0, 2], [3, 1], [3, 2]];

/// The moves on a grid of one shape.
#[derive(Clone, Debug)]
pub struct GridMoves {
    neighbours: Neighbours,
    /// 0 unless there are diagonal steps.
    open_sides: u8,
    layout: Option<Arc<Layout>>,
}

impl GridMoves {
    #[inline(always)]
    pub(super) fn new(neighbours: Neighbours, open_sides: u8, layout: Option<Arc<Layout>>) -> Self {
        Self {
            neighbours,
            open_sides,
            layout,
        }
    }

    /// A step to every neighbour, and no other.
    #[inline(always)]
    pub fn plain(connectivity: Connectivity, shape: (usize, usize)) -> Self {
        let neighbours = Neighbours {
            connectivity,
            wrap: Wrap::default(),
            shape,
        };
        Self::new(neighbours, 0, None)
    }

    #[inline(always)]
    fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }

    /// The plain moves by which a regular cell reaches all that it can: its own, less shortcuts.
    #[inline(always)]
    pub fn reach(&self) -> Connectivity {
        if self.open_sides == 0 {
            self.neighbours.connectivity
        } else {
            Connectivity::Four
        }
    }

    /// The steps of a regular cell.
    #[inline(always)]
    pub fn stencil(&self) -> Stencil {
        Stencil::new(self.neighbours.connectivity, self.open_sides)
    }

    /// The stencil, if that is all that there is to these moves.
    #[inline(always)]
    pub fn as_stencil(&self) -> Option<Stencil> {
        self.layout().is_none().then(|| self.stencil())
    }

    /// Whether some step between neighbours is forbidden.
    pub fn has_cuts(&self) -> bool {
        self.layout().is_some_and(|layout| !layout.cuts.is_empty())
    }

    /// The cells for which [`GridMoves::stencil`] may not tell where the steps lead.
    #[inline(always)]
    pub fn irregular(&self) -> Option<&Grid> {
        self.layout().map(|layout| &layout.irregular)
    }

    /// The cells for which [`GridMoves::stencil`] may not tell where the steps come from.
    pub fn irregular_ends(&self) -> Option<&Grid> {
        self.layout().map(|layout| &layout.irregular_ends)
    }

    /// What a fill by [`GridMoves::reach`] must heed: the cells that need
    /// [`GridMoves::successors`], and for each straight direction those that cannot be left that way.
    #[inline(always)]
    pub fn stops_and_bars(&self) -> Option<(&Grid, Option<&[Grid; STRAIGHT]>)> {
        self.layout()
            .map(|layout| (&layout.stops, layout.bars.as_ref()))
    }

    /// The first link or cut whose reverse is not listed too.
    pub fn one_way(&self) -> Option<Field> {
        self.layout()?.one_way
    }

    /// Visits the cells from which a diagonal step may slip past the open cell `side`. They are
    /// irregular for a search to which it matters whether `side` is entered.
    pub fn passing(&self, side: Cell, mut visit: impl FnMut(Cell)) {
        if self.open_sides > 0 {
            self.neighbours.after(side, |direction, near| {
                if direction < STRAIGHT {
                    visit(near);
                }
            });
        }
    }

    /// A bit for each direction that is cut from `cell`.
    #[inline(always)]
    fn cuts(&self, cell: Cell) -> u8 {
        let at = cell.row * self.neighbours.shape.1 + cell.col;
        let cuts = self.layout().and_then(|layout| layout.cuts.get(at));
        cuts.copied().unwrap_or(0)
    }

    /// Whether the step in `direction` between these neighbours may be taken, by the open `sides`.
    #[inline(always)]
    fn allows(&self, from: Cell, direction: usize, to: Cell, sides: &Grid) -> bool {
        let is_cut = |cell, direction: usize| (self.cuts(cell) >> direction) & 1 == 1;
        if is_cut(from, direction) {
            return false;
        }
        if direction < STRAIGHT {
            return true;
        }
        let [vertical, horizontal] = HALVES[direction - STRAIGHT];
        let (one, other) = (Cell::new(to.row, from.col), Cell::new(from.row, to.col));
        let one_is_cut = is_cut(from, vertical) | is_cut(one, horizontal);
        let other_is_cut = is_cut(from, horizontal) | is_cut(other, vertical);
        let needed = self.open_sides.max(u8::from(one_is_cut | other_is_cut));
        let open = |side, is_cut: bool| u8::from(!is_cut && sides.is_open(side));
        needed == 0 || open(one, one_is_cut) + open(other, other_is_cut) >= needed
    }

    /// Visits where each step from `cell` leads, open or not, in the order that breaks ties.
    #[inline(always)]
    pub fn successors(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell)) {
        self.steps_from(
            cell,
            sides,
            #[inline(always)]
            |to, _| visit(to),
        );
    }

    /// Visits where each step to `cell` comes from, open or not.
    #[inline(always)]
    pub fn predecessors(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell)) {
        self.steps_to(
            cell,
            sides,
            #[inline(always)]
            |from, _| visit(from),
        );
    }

    /// As [`GridMoves::successors`], with whether each step is diagonal. A link is not.
    #[inline(always)]
    pub fn steps_from(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell, bool)) {
        self.neighbours.after(
            cell,
            #[inline(always)]
            |direction, to| {
                if self.allows(cell, direction, to, sides) {
                    visit(to, direction >= STRAIGHT);
                }
            },
        );
        if let Some(layout) = self.layout()
            && layout.stops.is_open(cell)
        {
            layout.links_from.at(cell, |to| visit(to, false));
        }
    }

    /// As [`GridMoves::predecessors`], with whether each step is diagonal.
    #[inline(always)]
    pub fn steps_to(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell, bool)) {
        self.neighbours.before(
            cell,
            #[inline(always)]
            |direction, from| {
                if self.allows(from, direction, cell, sides) {
                    visit(from, direction >= STRAIGHT);
                }
            },
        );
        if let Some(layout) = self.layout() {
            layout.links_to.at(cell, |from| visit(from, false));
        }
    }
}
