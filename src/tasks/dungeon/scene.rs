//! Putting the player, the boulders and the chests into a layout.
//!
//! The player and the boulders are placed without knowing the answer, and only in ways that leave
//! room for any answer. The chests come last, so counting or locating things tells little.

use super::blockade::{Blockade, Boulder};
use super::chests;
use super::layout::{Layout, Orientation, Profile};
use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

pub(super) struct Chest {
    pub cell: Cell,
    /// What the engine found on the finished scene.
    pub reachable: bool,
}

pub(super) struct Dungeon {
    pub layout: Layout,
    pub player: Cell,
    /// In row-major order, as are the chests.
    pub boulders: Vec<Boulder>,
    pub chests: Vec<Chest>,
}

/// What a dungeon must be like.
pub(super) struct Plan {
    pub profile: &'static Profile,
    pub orientation: Orientation,
    pub boulders: usize,
    pub chests: usize,
    pub answer: usize,
}

impl Dungeon {
    /// One try at a dungeon.
    pub fn new(plan: &Plan, random: &mut Random) -> Option<Self> {
        let layout = Layout::new(plan.profile, plan.orientation, random);
        let blockade = Blockade::find(&layout, plan.boulders, random)?;
        let cells = chests::place(&layout, &blockade, plan.chests, plan.answer, random)?;
        let Blockade {
            player, boulders, ..
        } = blockade;
        let chests = measure(&layout.floor, player, &boulders, &cells)?;
        let answer = chests.iter().filter(|chest| chest.reachable).count();
        (answer == plan.answer).then_some(Self {
            layout,
            player,
            boulders,
            chests,
        })
    }
}

/// The four neighbours of a floor cell, which is never on the map's edge.
pub(super) fn sides(Cell { row, col }: Cell) -> [Cell; 4] {
    [
        (row - 1, col),
        (row, col - 1),
        (row, col + 1),
        (row + 1, col),
    ]
    .map(|(r, c)| Cell::new(r, c))
}

/// Asks the engine which chests are reachable, unless that depends on whether chests are solid.
fn measure(
    floor: &Grid,
    player: Cell,
    boulders: &[Boulder],
    chests: &[Cell],
) -> Option<Vec<Chest>> {
    let mut open = floor.clone();
    boulders
        .iter()
        .for_each(|boulder| open.set(boulder.cell, false));
    let walking_over = open.region(player, Connectivity::Four);
    chests.iter().for_each(|&chest| open.set(chest, false));
    let walking_round = open.region(player, Connectivity::Four);
    let chest = |&cell: &Cell| {
        let reachable = walking_over.is_open(cell);
        let touched = sides(cell)
            .into_iter()
            .any(|side| walking_round.is_open(side));
        (reachable == touched).then_some(Chest { cell, reachable })
    };
    chests.iter().map(chest).collect()
}
