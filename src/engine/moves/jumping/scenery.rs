//! A jump on one grid, with its tiles found and its links checked.

use super::jump::{Area, Jump};
use super::physics::Physics;
use crate::engine::moves::PointPair;
use crate::engine::{Cell, Connectivity, Error, Fault, Field, Grid, List, Places, Result, Source};

#[derive(Clone, Debug)]
pub struct Scenery {
    pub physics: Physics,
    pub ladders: Grid,
    pub platforms: Grid,
    pub deadly: Grid,
    pub links: List<[Cell; 2]>,
    /// The cells whose links fire as soon as they are touched.
    pub forced: List<Cell>,
}

impl Scenery {
    /// Tiles are looked for in `values`. A link is forced if every other step from its cell is cut.
    /// Any other cut is refused, since a body is in several cells at once.
    pub fn new(
        jump: &Jump,
        [links, cuts]: [&[PointPair]; 2],
        floor: &Grid,
        values: Option<&Source<'_>>,
    ) -> Result<Self> {
        let cells_of = |area: &Option<Area>, name| match area {
            Some(area) => Places::from(area).to_set(floor.shape(), values, name),
            None => Ok(Grid::walls(floor.rows(), floor.cols())),
        };
        let located = |steps: &[PointPair], name| -> Result<List<[Cell; 2]>> {
            let locate = |(index, &[from, to]): (usize, &PointPair)| {
                let field = Field::entry(name, index);
                Ok([floor.locate(from, field)?, floor.locate(to, field)?])
            };
            steps.iter().enumerate().map(locate).collect()
        };
        let (mut links, cuts) = (located(links, "links")?, located(cuts, "cuts")?);
        let mut sorted_cuts = cuts.clone();
        links.sort_unstable();
        sorted_cuts.sort_unstable();
        for (index, &[from, _]) in cuts.iter().enumerate() {
            let is_closed = |&(down, right): &(isize, isize)| {
                let row = from.row.wrapping_add_signed(down);
                let to = Cell::new(row, from.col.wrapping_add_signed(right));
                !floor.is_open(to) || sorted_cuts.binary_search(&[from, to]).is_ok()
            };
            let has_link = links.binary_search_by_key(&from, |link| link[0]).is_ok();
            if !has_link || !Connectivity::Four.steps().iter().all(is_closed) {
                return Err(Error::new(Field::entry("cuts", index), Fault::CutWithJump));
            }
        }
        let mut forced: List<Cell> = sorted_cuts.iter().map(|cut| cut[0]).collect();
        forced.dedup();
        Ok(Self {
            physics: Physics::new(jump),
            ladders: cells_of(&jump.ladders, "ladders")?,
            platforms: cells_of(&jump.platforms, "platforms")?,
            deadly: cells_of(&jump.deadly, "deadly")?,
            links,
            forced,
        })
    }
}
