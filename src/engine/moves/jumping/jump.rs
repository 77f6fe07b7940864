//! A jump as a caller gives it.

use std::hash::{Hash, Hasher};

use crate::engine::{CellList, Error, Fault, Field, Grid, Places, Result, Source};

/// Some cells of a grid that is not yet known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// A tile, or a list.
    Cells(CellList),
    /// The open cells of a grid of the same shape.
    Mask(Grid),
}

impl<'a> From<&'a Area> for Places<'a> {
    fn from(area: &'a Area) -> Self {
        match area {
            Area::Cells(cells) => cells.into(),
            Area::Mask(mask) => Self::Mask(Source::Packed(mask)),
        }
    }
}

/// How a player who is seen from the side moves. Lengths are in tiles.
///
/// ```
/// use gridaudit::engine::{Grid, Jump, Moves, Rules, Search};
///
/// let grid: Grid = "..\n..\n.#\n.#\n##".parse()?;
/// let rules = Rules { may_jump: true, ..Rules::default() };
/// let on_the_ledge = |height| {
///     let moves = Moves::default().with_jump(Jump::new(height, 3.0))?;
///     Search::new(&grid, rules).moving(&moves)?.reachable([3, 0], &[[1, 1]], false)
/// };
/// assert_eq!((on_the_ledge(1.875)?, on_the_ledge(2.0)?), (vec![false], vec![true]));
/// # Ok::<(), gridaudit::engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// The top of a full jump.
    pub height: f64,
    /// How far a full jump carries on the flat.
    pub distance: f64,
    /// The player's width and height.
    pub body: [f64; 2],
    /// How many more times the player can jump before landing.
    pub air_jumps: u8,
    /// They are climbed any way and jumped from, and their tops can be stood on. They are open even
    /// where the grid has a wall.
    pub ladders: Option<Area>,
    /// They hold only from above.
    pub platforms: Option<Area>,
    /// Whether the player can drop down through a platform.
    pub drop_through: bool,
    /// They kill a body that overlaps them, and are never floor.
    pub deadly: Option<Area>,
}

impl Jump {
    /// The body of a player who is a little smaller than a tile.
    pub const BODY: [f64; 2] = [0.75, 0.875];
    /// The limit on [`Jump::air_jumps`].
    pub const MOST_AIR_JUMPS: u8 = 8;

    /// A search with a jump costs about as much for one cell as one without does for so many.
    pub const WORK_PER_CELL: usize = 256;

    /// A jump with the usual body, among walls alone.
    pub fn new(height: f64, distance: f64) -> Self {
        Self {
            height,
            distance,
            body: Self::BODY,
            air_jumps: 0,
            ladders: None,
            platforms: None,
            drop_through: false,
            deadly: None,
        }
    }

    /// Refuses a length that is past its limits.
    pub fn check(&self) -> Result<()> {
        for (field, length, least, most) in [
            (Field::named("height"), self.height, 0.125, 32.0),
            (Field::named("distance"), self.distance, 0.0, 64.0),
            (Field::entry("body", 0), self.body[0], 0.0, 8.0),
            (Field::entry("body", 1), self.body[1], 0.0, 8.0),
        ] {
            if !(length > 0.0 && (least..=most).contains(&length)) {
                return Err(Error::new(field, Fault::Length(length, [least, most])));
            }
        }
        Ok(())
    }
}

/// Only checked jumps are compared, and none of those has a NaN.
impl Eq for Jump {}

impl Hash for Jump {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let lengths = [self.height, self.distance, self.body[0], self.body[1]].map(f64::to_bits);
        let areas = (&self.ladders, &self.platforms, &self.deadly);
        (lengths, self.air_jumps, self.drop_through, areas).hash(state);
    }
}
