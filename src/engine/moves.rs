//! Which steps lead from cell to cell. Every movement rule is here, and nowhere else.
//!
//! Searches see the rules in two ways. [`Steps::successors`] and [`Steps::predecessors`] are the
//! whole truth. The quick ones leave all but the [`Steps::irregular`] cells to the kernels.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::bits::set_bits;
use super::grid::locate;
use super::interrupt::Pace;
use super::{Cell, Connectivity, Error, Fault, Field, Grid, List, Point, Result};

/// A step from one cell to another.
pub type Step = [Point; 2];

/// Which opposite edges of a grid are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wrap {
    /// Left and right.
    pub horizontal: bool,
    /// Top and bottom.
    pub vertical: bool,
}

/// How a player moves, on a grid of any shape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Movement {
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// How many of the two cells beside a diagonal step must be open.
    pub open_sides: u8,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// Extra steps, each in one direction.
    pub links: List<Step>,
    /// Forbidden steps between neighbours, each in one direction.
    pub cuts: List<Step>,
}

/// A [`Movement`] that is ready for many searches.
///
/// ```
/// use gridaudit::engine::{Grid, Movement, Moves, Rules, Search};
///
/// let ledge = Moves::new(Movement { cuts: vec![[[0, 1], [0, 0]]].into(), ..Movement::default() });
/// let grid: Grid = "...".parse()?;
/// let search = Search::new(&grid, Rules::default()).moving(&ledge)?;
/// assert_eq!((search.region_size([0, 0])?, search.region_size([0, 2])?), (3, 2));
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Moves {
    movement: Movement,
    one_way: Option<Field>,
    /// The layout for the first shape that was searched. Loops seldom have a second.
    layout: OnceLock<Arc<Layout>>,
}

impl Moves {
    /// Nothing is checked until a grid's shape is known.
    pub fn new(movement: Movement) -> Self {
        let one_way = first_unpaired(&movement.links, "links")
            .or_else(|| first_unpaired(&movement.cuts, "cuts"));
        Self {
            movement,
            one_way,
            layout: OnceLock::new(),
        }
    }

    /// The rules as they were given.
    pub fn movement(&self) -> &Movement {
        &self.movement
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.movement == other.movement
    }
}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.movement.hash(state);
    }
}

/// The first of `steps` whose reverse is not among them.
fn first_unpaired(steps: &[Step], name: &'static str) -> Option<Field> {
    let mut sorted = List::from(steps);
    sorted.sort_unstable();
    let mut pace = Pace::default();
    let unpaired = |&[from, to]: &Step| {
        pace.spend(1);
        sorted.binary_search(&[to, from]).is_err()
    };
    Some(Field::entry(name, steps.iter().position(unpaired)?))
}

/// Where the links, the cuts and the joined edges lie on a grid of one shape.
#[derive(Debug)]
struct Layout {
    irregular: Grid,
    irregular_ends: Grid,
    /// The irregular cells, but for those that `bars` tell all about.
    stops: Grid,
    /// With four neighbours and some cut, `barred` again as a set for each direction.
    bars: Option<[Grid; 4]>,
    one_way: Option<Field>,
    /// For each cell, a bit for each direction in which it cannot be left. Empty with no cut.
    barred: List<u8>,
    /// The links as `(from, order, to)` and as `(to, order, from)`, sorted.
    links: [List<(Cell, usize, Cell)>; 2],
}

/// The moves on a grid of one shape.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    connectivity: Connectivity,
    /// 0 unless there are diagonal steps.
    open_sides: u8,
    shortcuts: bool,
    wrap: Wrap,
    shape: (usize, usize),
    layout: Option<Arc<Layout>>,
}

impl Steps {
    #[inline(always)]
    pub fn plain(connectivity: Connectivity, shape: (usize, usize)) -> Self {
        Self {
            connectivity,
            open_sides: 0,
            shortcuts: true,
            wrap: Wrap::default(),
            shape,
            layout: None,
        }
    }

    /// Checks the links and the cuts against `shape`.
    pub fn new(moves: &Moves, shape: (usize, usize)) -> Result<Self> {
        let movement = &moves.movement;
        let mut steps = Self {
            wrap: movement.wrap,
            ..Self::plain(movement.connectivity, shape)
        };
        if movement.connectivity == Connectivity::Eight {
            steps.open_sides = movement.open_sides;
        }
        if movement.wrap != Wrap::default() || movement.links.len() + movement.cuts.len() > 0 {
            let layout = match moves.layout.get() {
                Some(layout) if layout.irregular.shape() == shape => Arc::clone(layout),
                _ => Arc::new(steps.lay_out(moves)?),
            };
            moves.layout.get_or_init(|| Arc::clone(&layout));
            steps.layout = Some(layout);
        }
        Ok(steps)
    }

    fn lay_out(
        &self,
        &Moves {
            ref movement,
            one_way,
            ..
        }: &Moves,
    ) -> Result<Layout> {
        let ((rows, cols), mut pace) = (self.shape, Pace::default());
        let mut ends = |name, index, [from, to]: Step| {
            pace.spend(1);
            let field = Field::entry(name, index);
            Ok((
                locate(from, self.shape, field)?,
                locate(to, self.shape, field)?,
            ))
        };
        let [mut irregular, mut irregular_ends] = [(); 2].map(|()| Grid::walls(rows, cols));
        let mut links = [List::new(), List::new()];
        for (index, &link) in movement.links.iter().enumerate() {
            let (from, to) = ends("links", index, link)?;
            irregular.set(from, true);
            irregular_ends.set(to, true);
            links[0].push((from, index, to));
            links[1].push((to, index, from));
        }
        links.iter_mut().for_each(|links| links.sort_unstable());
        let has_bars = self.connectivity == Connectivity::Four && !movement.cuts.is_empty();
        let mut bars = has_bars.then(|| [(); 4].map(|()| Grid::walls(rows, cols)));
        let mut barred = List::zeros(if movement.cuts.is_empty() {
            0
        } else {
            rows * cols
        });
        for (index, &cut) in movement.cuts.iter().enumerate() {
            let (from, to) = ends("cuts", index, cut)?;
            let mut bits = 0;
            self.around(from, 1, |bit, near| bits |= u8::from(near == to) << bit);
            // A diagonal step may pass this cut, where no two straight ones could.
            self.passing(from, |near| irregular.set(near, true));
            if bits == 0 {
                return Err(Error::new(
                    Field::entry("cuts", index),
                    Fault::NoNeighbours(from, to),
                ));
            }
            barred[irregular.index_of(from)] |= bits;
            irregular_ends.set(to, true);
            match &mut bars {
                Some(bars) => set_bits(bits.into()).for_each(|bit| bars[bit].set(from, true)),
                None => irregular.set(from, true),
            }
        }
        if self.wrap.horizontal && cols > 0 {
            (0..rows).for_each(|row| {
                [0, cols - 1]
                    .into_iter()
                    .for_each(|col| irregular.set(Cell::new(row, col), true))
            });
        }
        if self.wrap.vertical && rows > 0 {
            (0..cols).for_each(|col| {
                [0, rows - 1]
                    .into_iter()
                    .for_each(|row| irregular.set(Cell::new(row, col), true))
            });
        }
        let stops = irregular.clone();
        irregular_ends.add(&stops);
        bars.iter().flatten().for_each(|bars| irregular.add(bars));
        Ok(Layout {
            stops,
            bars,
            irregular,
            irregular_ends,
            one_way,
            barred,
            links,
        })
    }

    #[inline(always)]
    fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }

    /// The connectivity, if that is all that there is to these moves.
    #[inline(always)]
    pub fn as_plain(&self) -> Option<Connectivity> {
        (self.open_sides == 0 && self.layout().is_none()).then_some(self.connectivity)
    }

    /// The plain moves by which a regular cell reaches all that it can. A diagonal step with an
    /// open side only shortens a way through that side.
    #[inline(always)]
    pub fn reach(&self) -> Connectivity {
        if self.open_sides == 0 {
            self.connectivity
        } else {
            Connectivity::Four
        }
    }

    /// The cells from which [`Steps::reach`] does not tell where the steps lead.
    #[inline(always)]
    pub fn irregular(&self) -> Option<&Grid> {
        self.layout().map(|layout| &layout.irregular)
    }

    /// The cells for which [`Steps::regular`] may not tell where the steps come from.
    pub fn irregular_ends(&self) -> Option<&Grid> {
        self.layout().map(|layout| &layout.irregular_ends)
    }

    /// The connectivity and the open sides, which tell all the steps of a regular cell.
    pub fn regular(&self) -> (Connectivity, u8) {
        (self.connectivity, self.open_sides)
    }

    /// The irregular cells in two kinds: those that need [`Steps::successors`], and, for each
    /// straight direction, those that differ from plain ones only in not being left that way.
    #[inline(always)]
    pub fn stops_and_bars(&self) -> Option<(&Grid, Option<&[Grid; 4]>)> {
        self.layout()
            .map(|layout| (&layout.stops, layout.bars.as_ref()))
    }

    /// These two-way moves without the diagonal steps that only shorten a way through an open
    /// side. Closing a cell takes no other step away than its own, unless it [`Steps::is_fragile`].
    pub fn without_shortcuts(&self) -> Self {
        Self {
            shortcuts: false,
            ..self.clone()
        }
    }

    /// Whether `cell` could be a side of a diagonal step that is the only way past a cut.
    pub fn is_fragile(&self, cell: Cell) -> bool {
        let mut near_a_cut = false;
        if self.open_sides > 0 {
            self.around(cell, 1, |_, near| near_a_cut |= self.barred(near) != 0);
        }
        near_a_cut
    }

    /// Visits the cells from which a diagonal step may slip past the open cell `side`. They are
    /// irregular for a search to which it matters whether `side` is entered.
    pub fn passing(&self, side: Cell, mut visit: impl FnMut(Cell)) {
        if self.open_sides > 0 {
            self.around(side, 1, |bit, near| {
                if bit < 4 {
                    visit(near)
                }
            });
        }
    }

    /// The first link or cut whose reverse is not listed too.
    pub fn one_way(&self) -> Option<Field> {
        self.layout()?.one_way
    }

    /// Visits the neighbours of `cell` with the number of the step that leads to each, or, with a
    /// `sign` of -1, from each.
    #[inline(always)]
    pub fn around(&self, cell: Cell, sign: isize, mut visit: impl FnMut(usize, Cell)) {
        // Nearly every cell is away from the edges.
        if cell.row.wrapping_sub(1) < self.shape.0.saturating_sub(2)
            && cell.col.wrapping_sub(1) < self.shape.1.saturating_sub(2)
            && self.connectivity == Connectivity::Four
        {
            for (bit, &(down, right)) in Connectivity::Four.steps().iter().enumerate() {
                visit(
                    bit,
                    Cell::new(
                        cell.row.wrapping_add_signed(sign * down),
                        cell.col.wrapping_add_signed(sign * right),
                    ),
                );
            }
            return;
        }
        let beside = |at: usize, len: usize, wraps: bool| {
            let before = if at > 0 {
                Some(at - 1)
            } else {
                wraps.then_some(len - 1)
            };
            let after = if at + 1 < len {
                Some(at + 1)
            } else {
                wraps.then_some(0)
            };
            [before, Some(at), after]
        };
        let rows = beside(cell.row, self.shape.0, self.wrap.vertical);
        let cols = beside(cell.col, self.shape.1, self.wrap.horizontal);
        for (bit, &(down, right)) in Connectivity::Eight.steps().iter().enumerate() {
            if bit == 4 && self.connectivity == Connectivity::Four {
                break;
            }
            if let (Some(row), Some(col)) = (
                rows[(1 + sign * down) as usize],
                cols[(1 + sign * right) as usize],
            ) {
                visit(bit, Cell::new(row, col));
            }
        }
    }

    /// A bit for each step that is cut from `cell`.
    #[inline(always)]
    fn barred(&self, cell: Cell) -> u8 {
        let barred = |layout: &Layout| {
            layout
                .barred
                .get(cell.row * self.shape.1 + cell.col)
                .copied()
        };
        self.layout().and_then(barred).unwrap_or(0)
    }

    /// Whether step number `bit` between these neighbours may be taken, by the open `sides`.
    #[inline(always)]
    fn allows(&self, from: Cell, bit: usize, to: Cell, sides: &Grid) -> bool {
        let uncut = (self.barred(from) >> bit) & 1 == 0;
        if bit < 4 || self.open_sides == 0 {
            return uncut;
        }
        let (one, other) = (Cell::new(from.row, to.col), Cell::new(to.row, from.col));
        uncut
            && u8::from(sides.is_open(one)) + u8::from(sides.is_open(other)) >= self.open_sides
            && (self.shortcuts || self.barred(one) | self.barred(other) != 0)
    }

    /// Visits the far ends of the links that leave `cell` if `way` is 0, or enter it if it is 1.
    #[inline(always)]
    fn linked(&self, way: usize, cell: Cell, visit: impl FnMut(Cell)) {
        if let Some(links) = self.layout().map(|layout| &layout.links[way])
            && !links.is_empty()
        {
            let from_first = links[links.partition_point(|link| link.0 < cell)..].iter();
            from_first
                .take_while(|link| link.0 == cell)
                .map(|link| link.2)
                .for_each(visit);
        }
    }

    /// Visits where each step from `cell` leads, open or not, in the order that breaks ties.
    #[inline(always)]
    pub fn successors(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell)) {
        self.around(
            cell,
            1,
            #[inline(always)]
            |bit, to| {
                if self.allows(cell, bit, to, sides) {
                    visit(to);
                }
            },
        );
        if self
            .irregular()
            .is_some_and(|irregular| irregular.is_open(cell))
        {
            self.linked(0, cell, visit);
        }
    }

    /// Visits where each step to `cell` comes from, open or not.
    #[inline(always)]
    pub fn predecessors(&self, cell: Cell, sides: &Grid, mut visit: impl FnMut(Cell)) {
        self.around(
            cell,
            -1,
            #[inline(always)]
            |bit, from| {
                if self.allows(from, bit, cell, sides) {
                    visit(from);
                }
            },
        );
        self.linked(1, cell, visit);
    }
}

impl Moves {
    /// The neighbours of `point` on a grid of `shape` in the order of the steps, open or not, and
    /// `None` past an edge that is not joined. Links and cuts play no part.
    pub fn neighbours(
        &self,
        shape: (usize, usize),
        point: Point,
        field: Field,
    ) -> Result<[Option<Cell>; 8]> {
        let steps = Steps {
            wrap: self.movement.wrap,
            ..Steps::plain(self.movement.connectivity, shape)
        };
        let mut near = [None; 8];
        steps.around(locate(point, shape, field)?, 1, |bit, cell| {
            near[bit] = Some(cell)
        });
        Ok(near)
    }
}
