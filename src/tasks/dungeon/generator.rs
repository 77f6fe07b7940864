//! Building a dungeon, made fair by symmetry.
//!
//! A dungeon has two sides that wind round each other, and two homes. From each home a passage
//! runs to a fork that has both sides for neighbours. Three things are then left to chance:
//!
//! - A coin opens one fork to each side. The other way round, every chest would change its fate,
//!   and only the corridors at the forks would differ. So no clue that misses those tells whether
//!   a chest is reachable.
//! - A coin puts the player in one of the homes, and the twin's player in the other. So the map
//!   does not tell which side counts.
//! - Each chest lies in the rock between the two sides, and the answer picks the side from which
//!   its alcove is dug. So where the chests, the boulders and the player are tells nothing of it.
//!
//! Only the last step looks at the answer, and it cannot fail, so retries do not skew anything.

use super::lattice::{Lattice, Pair};
use super::levels::{BY_LEVEL, DungeonSpec, PROFILES};
use super::plan::Plan;
use super::scene::{Dungeon, Layout, Orientation};
use super::sides::{Passage, Sides, ordered};
use super::{masonry, picture, question};
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::random::{Purpose, Random};

pub(super) fn check(request: &Request) -> Result<(), TaskError> {
    let shapes = BY_LEVEL[request.level - 1].shapes.iter();
    Limits::new(&request.parameters).check(shapes.map(|it| it.cells).collect(), &picture::ZOOM)
}

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let (plan, outline) = (Plan::new(request), Outline::new(request));
    let (dungeon, attempts) = request.first_valid(|random| outline.build(plan, random))?;
    question::ask(request, &dungeon, attempts, outline.spec.cell_px)
}

/// What stays the same from try to try.
struct Outline {
    spec: &'static DungeonSpec,
    profile: usize,
    orientation: Orientation,
    boulders: usize,
    /// The coins: the passage whose chests the plan counts, and the side that it opens to.
    home: usize,
    side: usize,
    /// Whether the player is in the other passage.
    twin: bool,
}

impl Outline {
    fn new(request: &Request) -> Self {
        let spec = &BY_LEVEL[request.level - 1];
        let mut random = request.streams().get(Purpose::Size);
        Self {
            spec,
            profile: random.below(PROFILES.len()),
            orientation: *random.pick(&Orientation::BOTH),
            boulders: random.between(*spec.boulders.start(), *spec.boulders.end()),
            home: random.below(2),
            side: random.below(2),
            twin: request.parameters.twin,
        }
    }

    fn build(&self, plan: Plan, random: &mut Random) -> Option<Dungeon> {
        let (spec, shape) = (self.spec, &self.spec.shapes[self.profile]);
        let sides = Sides::new(Lattice::new(shape.plots), spec, self.orientation, random)?;
        let (rooms, mut alcoves) =
            masonry::rooms(shape, &sides, plan.chests, spec.junctions, random)?;
        let doors = [0, 1].map(|at| {
            let Passage { fork, exits, .. } = sides.passages[at];
            ordered([fork, exits[self.side ^ self.home ^ at]])
        });
        let (mut corridors, boulders) =
            masonry::corridors(&sides, doors, &alcoves, &rooms, self.boulders, random)?;
        let players = sides
            .passages
            .each_ref()
            .map(|it| rooms[it.home].any_cell(random));

        random.shuffle(&mut alcoves);
        let dig = |(at, site): (usize, Pair)| {
            let side = sides.plots[self.side ^ usize::from(at >= plan.answer)];
            let from = site[usize::from(side & 1 << site[0] == 0)];
            masonry::alcove(site, from, &rooms, random)
        };
        let mut dug: Vec<_> = alcoves.into_iter().enumerate().map(dig).collect();
        dug.sort_unstable_by_key(|&(chest, _)| chest);
        let chests = dug.iter().map(|&(chest, _)| chest).collect();
        corridors.extend(dug.into_iter().map(|(_, alcove)| alcove));
        let name = PROFILES[self.profile];
        Some(Dungeon {
            layout: Layout::new(name, shape.cells, self.orientation, rooms, corridors),
            player: players[self.home ^ usize::from(self.twin)],
            boulders,
            chests,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::Parameters;

    #[test]
    fn the_answer_moves_no_chest_no_boulder_and_no_player_and_fails_no_try() {
        for (level, index) in (1..=5).flat_map(|level| (0..10).map(move |index| (level, index))) {
            let parameters = Parameters {
                level: Some(level),
                ..Parameters::default()
            };
            let request = Request::new(&super::super::CONTRACT, 0, index, parameters);
            let (outline, chests) = (Outline::new(&request), Plan::new(&request).chests);
            let built = |answer| {
                let build = |random: &mut Random| outline.build(Plan { chests, answer }, random);
                let (dungeon, tries) = request.first_valid(build).unwrap();
                assert_eq!(dungeon.reached_chests().len(), answer);
                (dungeon.chests, dungeon.boulders, dungeon.player, tries)
            };
            (1..=chests).for_each(|answer| assert_eq!(built(answer), built(0)));
        }
    }
}
