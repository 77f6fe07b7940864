//! Which steps lead from cell to cell. Every movement rule is here, and nowhere else.
//!
//! [`Moves`] are the rules as a caller gives them, for a grid of any shape. [`GridMoves`] are those
//! rules checked against one shape and ready to be searched.

pub mod jumping;
mod layout;
mod neighbours;
mod stencil;
mod steps;
mod walking;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::grid::locate;
use super::interrupt::Pace;
use super::{Cell, Connectivity, Error, Fault, Field, List, Point, Result};
use jumping::Jump;
use layout::Layout;
pub use layout::PointPair;
use neighbours::Neighbours;
pub use neighbours::Wrap;
pub use stencil::Stencil;
pub use steps::{GridSteps, Offset, Pattern, Rule, Step, StepRules};
pub use walking::GridMoves;

/// How a player moves, on a grid of any shape. Nothing is checked until the shape is known.
///
/// ```
/// use gridaudit::engine::{Grid, Moves, Rules, Search};
///
/// let ledge = Moves::default().with_cuts(vec![[[0, 1], [0, 0]]].into());
/// let grid: Grid = "...".parse()?;
/// let search = Search::new(&grid, Rules::default()).moving(&ledge)?;
/// assert_eq!((search.region_size([0, 0])?, search.region_size([0, 2])?), (3, 2));
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Moves {
    connectivity: Connectivity,
    open_sides: u8,
    wrap: Wrap,
    links: List<PointPair>,
    cuts: List<PointPair>,
    jump: Option<Jump>,
    steps: Option<Arc<StepRules>>,
    one_way_link: Option<Field>,
    one_way_cut: Option<Field>,
    /// The layout for the first shape that was searched. Loops seldom have a second.
    layout: OnceLock<Arc<Layout>>,
    /// The same, where there are step rules.
    grid_steps: OnceLock<Arc<GridSteps>>,
}

impl Moves {
    /// Steps between neighbours, with no links and no cuts.
    pub fn new(connectivity: Connectivity, open_sides: u8, wrap: Wrap) -> Self {
        Self {
            connectivity,
            open_sides,
            wrap,
            ..Self::default()
        }
    }

    /// These moves with `links` as their extra steps.
    pub fn with_links(self, links: List<PointPair>) -> Self {
        Self {
            one_way_link: first_unpaired(&links, "links"),
            links,
            layout: OnceLock::new(),
            grid_steps: OnceLock::new(),
            ..self
        }
    }

    /// These moves with `cuts` as their forbidden steps.
    pub fn with_cuts(self, cuts: List<PointPair>) -> Self {
        Self {
            one_way_cut: first_unpaired(&cuts, "cuts"),
            cuts,
            layout: OnceLock::new(),
            grid_steps: OnceLock::new(),
            ..self
        }
    }

    /// These moves for a player who is seen from the side. Links still work.
    pub fn with_jump(self, jump: Jump) -> Result<Self> {
        jump.check()?;
        if self.steps.is_some() {
            return Err(Error::new(Field::named("steps"), Fault::StepsWithOthers));
        }
        if self.connectivity == Connectivity::Eight || self.wrap != Wrap::default() {
            return Err(Error::new(Field::named("jump"), Fault::JumpWithWalking));
        }
        Ok(Self {
            jump: Some(jump),
            ..self
        })
    }

    /// The jump, which takes the place of steps between neighbours.
    #[inline(always)]
    pub fn jump(&self) -> Option<&Jump> {
        self.jump.as_ref()
    }

    /// These moves with `steps` in place of those between neighbours.
    pub fn with_steps(self, steps: StepRules) -> Result<Self> {
        if self.connectivity == Connectivity::Eight || self.jump.is_some() {
            return Err(Error::new(Field::named("steps"), Fault::StepsWithOthers));
        }
        Ok(Self {
            steps: Some(Arc::new(steps)),
            grid_steps: OnceLock::new(),
            ..self
        })
    }

    /// The step rules, if there are any.
    #[inline(always)]
    pub fn steps(&self) -> Option<&StepRules> {
        self.steps.as_deref()
    }

    /// About what a search costs for each cell, where a walk costs 1.
    #[inline(always)]
    pub fn work_per_cell(&self) -> usize {
        match self.jump {
            Some(_) => Jump::WORK_PER_CELL,
            None => self.steps().map_or(1, StepRules::work_per_cell),
        }
    }

    /// Which cells are neighbours.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// How many of the two sides of a diagonal step must be open.
    pub fn open_sides(&self) -> u8 {
        self.open_sides
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Extra steps, each in one direction.
    pub fn links(&self) -> &[PointPair] {
        &self.links
    }

    /// Forbidden steps between neighbours, each in one direction.
    pub fn cuts(&self) -> &[PointPair] {
        &self.cuts
    }

    /// The neighbours of `point` on a grid of `shape` in the order of the steps, open or not, and
    /// `None` past an edge that is not joined. Links and cuts play no part.
    pub fn neighbours(
        &self,
        shape: (usize, usize),
        point: Point,
        field: Field,
    ) -> Result<[Option<Cell>; 8]> {
        let (cell, mut near) = (locate(point, shape, field)?, [None; 8]);
        self.neighbours_on(shape)
            .after(cell, |direction, cell| near[direction] = Some(cell));
        Ok(near)
    }

    /// The steps of a cell with no link, cut or joined edge, if the moves are made of just those.
    pub(super) fn as_walking(&self) -> Option<Stencil> {
        // Every field is named, so that a new kind of move cannot be overlooked here.
        let Self {
            connectivity,
            open_sides,
            wrap: _,
            links: _,
            cuts: _,
            jump,
            steps,
            grid_steps: _,
            one_way_link: _,
            one_way_cut: _,
            layout: _,
        } = self;
        (jump.is_none() && steps.is_none()).then(|| Stencil::new(*connectivity, *open_sides))
    }

    /// Whether every link and cut is listed with its reverse.
    pub(super) fn is_two_way(&self) -> bool {
        self.one_way_link.or(self.one_way_cut).is_none()
    }

    /// Checks the links and the cuts against `shape`.
    pub(super) fn on(&self, shape: (usize, usize)) -> Result<GridMoves> {
        let neighbours = self.neighbours_on(shape);
        let open_sides = match self.connectivity {
            Connectivity::Four => 0,
            Connectivity::Eight => self.open_sides,
        };
        if self.wrap == Wrap::default() && self.links.is_empty() && self.cuts.is_empty() {
            return Ok(GridMoves::new(neighbours, open_sides, None));
        }
        let layout = match self.layout.get() {
            Some(layout) if layout.irregular.shape() == shape => Arc::clone(layout),
            _ => Arc::new(Layout::new(
                neighbours,
                open_sides,
                &self.links,
                &self.cuts,
                self.one_way_link.or(self.one_way_cut),
            )?),
        };
        self.layout.get_or_init(|| Arc::clone(&layout));
        Ok(GridMoves::new(neighbours, open_sides, Some(layout)))
    }

    /// Checks the step rules, if there are any, and the links and the cuts against `shape`.
    pub(super) fn steps_on(&self, shape: (usize, usize)) -> Result<Option<Arc<GridSteps>>> {
        let Some(rules) = &self.steps else {
            return Ok(None);
        };
        let steps = match self.grid_steps.get() {
            Some(steps) if steps.shape == shape => Arc::clone(steps),
            _ => Arc::new(GridSteps::new(
                rules,
                self.neighbours_on(shape),
                &self.links,
                &self.cuts,
            )?),
        };
        self.grid_steps.get_or_init(|| Arc::clone(&steps));
        Ok(Some(steps))
    }

    fn neighbours_on(&self, shape: (usize, usize)) -> Neighbours {
        Neighbours {
            connectivity: self.connectivity,
            wrap: self.wrap,
            shape,
        }
    }

    /// All that the caller gave, and nothing that is derived from it.
    fn given(&self) -> impl Eq + Hash {
        let rules = self
            .steps()
            .map(|rules| (rules.steps(), rules.reached_in()));
        let steps = (self.links(), self.cuts(), self.jump(), rules);
        (self.connectivity, self.open_sides, self.wrap, steps)
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.given() == other.given()
    }
}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.given().hash(state);
    }
}

/// The first of `steps` whose reverse is not among them.
fn first_unpaired(steps: &[PointPair], name: &'static str) -> Option<Field> {
    let mut sorted = List::from(steps);
    sorted.sort_unstable();
    let mut pace = Pace::default();
    let unpaired = |&[from, to]: &PointPair| {
        pace.spend(1);
        sorted.binary_search(&[to, from]).is_err()
    };
    Some(Field::entry(name, steps.iter().position(unpaired)?))
}
