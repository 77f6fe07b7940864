//! Generator version 2: dungeons at five levels, made fair by symmetry.
//!
//! A dungeon has two sides that wind round each other, and two homes. From each home a passage
//! runs to a fork that has both sides for neighbours. Three things are then left to chance:
//!
//! - A coin opens one fork to each side. The other way round, every chest would change its fate,
//!   and only the corridors at the forks would differ. So no clue that misses those tells whether
//!   a chest is reachable.
//! - A coin puts the player in one of the homes. So the map does not tell which side counts.
//! - Each chest has two places, close together but on different sides, and the answer picks
//!   between them. So chests that are all on one side are spread out like any others.
//!
//! Only the last step looks at the answer, and it cannot fail, so retries do not skew anything.

mod lattice;
mod levels;
mod masonry;
mod sides;

use super::plan::Plan;
use super::scene::{Dungeon, Layout, Orientation, gap};
use super::{picture, question};
use crate::engine::Cell;
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::random::{Purpose, Random};
use lattice::{Lattice, Pair};
use levels::{BY_LEVEL, Level, PROFILES};
use sides::{Passage, Sides, ordered};

pub(super) fn check(request: &Request) -> Result<(), TaskError> {
    Limits::new(&request.parameters).map_or(Ok(()), |limits| {
        let shapes = BY_LEVEL[request.level - 1].shapes.iter();
        limits.check(shapes.map(|shape| shape.cells).collect(), &picture::ZOOM)
    })
}

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let (plan, level) = (Plan::new(request), &BY_LEVEL[request.level - 1]);
    let mut random = request.streams().get(Purpose::Size);
    let outline = Outline {
        level,
        profile: random.below(PROFILES.len()),
        orientation: *random.pick(&Orientation::BOTH),
        boulders: random.between(*level.boulders.start(), *level.boulders.end()),
        home: random.below(2),
        side: random.below(2),
    };
    let (dungeon, attempts) = request.first_valid(|random| {
        let dungeon = outline.build(plan, random)?;
        dungeon.plainly_reaches(plan.answer).then_some(dungeon)
    })?;
    question::ask(request, &dungeon, attempts, level.cell_px)
}

/// What stays the same from try to try.
struct Outline {
    level: &'static Level,
    profile: usize,
    orientation: Orientation,
    boulders: usize,
    /// The coins: the player's passage, and the side that it opens to.
    home: usize,
    side: usize,
}

impl Outline {
    fn build(&self, plan: Plan, random: &mut Random) -> Option<Dungeon> {
        let shape = &self.level.shapes[self.profile];
        let (lattice, Level { passage, hoard, .. }) = (Lattice::new(shape.plots), self.level);
        let sides = Sides::new(lattice, *passage, *hoard, self.orientation, random)?;
        let Sides {
            passages, twins, ..
        } = &sides;
        let homes = passages.each_ref().map(|passage| passage.home);
        let chambers = [twins.as_flattened(), &homes].concat();
        let rooms = masonry::rooms(shape, &chambers, self.level.junctions, random);
        let doors = [0, 1].map(|at| {
            let Passage { fork, exits, .. } = passages[at];
            ordered([fork, exits[self.side ^ self.home ^ at]])
        });
        let (corridors, boulders) =
            masonry::corridors(&sides, doors, &rooms, self.boulders, random)?;
        let name = PROFILES[self.profile];
        let layout = Layout::new(name, shape.cells, self.orientation, rooms, corridors);
        let player = layout.rooms[homes[self.home]].any_cell(random);

        let mut places = twin_places(&layout, twins, random)?;
        random.shuffle(&mut places);
        let side_of = |chest: usize| self.side ^ usize::from(chest >= plan.answer);
        let mut chests: Vec<Cell> = (0..plan.chests).map(|at| places[at][side_of(at)]).collect();
        chests.sort_unstable();
        Some(Dungeon {
            layout,
            player,
            boulders,
            chests,
        })
    }
}

/// A cell in each of the twin chambers. No two touch and none is in a doorway, so chests that are
/// taken for obstacles block nothing.
fn twin_places(layout: &Layout, twins: &[Pair], random: &mut Random) -> Option<Vec<[Cell; 2]>> {
    let mut taken: Vec<Cell> = Vec::with_capacity(2 * twins.len());
    for &room in twins.as_flattened() {
        let is_clear = |&cell: &Cell| taken.iter().all(|&other| gap(cell, other) > 1);
        let place = layout
            .spots(room)
            .filter(is_clear)
            .min_by_key(|_| random.next())?;
        taken.push(place);
    }
    Some(taken.as_chunks().0.to_vec())
}
