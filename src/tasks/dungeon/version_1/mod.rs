//! Generator version 1. Frozen: stored datasets are completed with it.
//!
//! The player and the boulders are placed without knowing the answer, and only in ways that leave
//! room for any answer. The chests come last.

mod blockade;
mod chests;
mod layout;

use super::plan::Plan;
use super::question;
use super::scene::{Dungeon, Orientation};
use crate::tasks::TaskError;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::random::Purpose;
use blockade::Blockade;

const CELL_PX: usize = 48;

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let plan = Plan::new(request);
    let mut random = request.streams().get(Purpose::Size);
    let profile = random.pick(&layout::PROFILES);
    let orientation = *random.pick(&Orientation::BOTH);
    let boulders = random.between(4, 7);
    let (dungeon, attempts) = request.first_valid(|random| {
        let layout = layout::dig(profile, orientation, random);
        let blockade = Blockade::find(&layout, boulders, random)?;
        let dungeon = Dungeon {
            chests: chests::place(&layout, &blockade, plan.chests, plan.answer, random)?,
            layout,
            player: blockade.player,
            boulders: blockade.boulders,
        };
        dungeon.plainly_reaches(plan.answer).then_some(dungeon)
    })?;
    question::ask(request, &dungeon, attempts, CELL_PX)
}
