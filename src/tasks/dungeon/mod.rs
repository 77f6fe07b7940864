//! The dungeon task: how many chests can the player reach?

mod art;
mod blockade;
mod chests;
mod layout;
mod picture;
mod scene;
mod trace;
mod walls;

use super::instance::{Drawn, Instance, Request, grid_text};
use super::random::Purpose;
use super::{Contract, TaskError};
use crate::engine::Cell;
use layout::{Orientation, PROFILES};
use scene::{Dungeon, Plan};

pub(super) const CONTRACT: Contract = Contract {
    name: "reachable_chest_count",
    id: "task_illustrations__rpg_dungeon__reachable_chest_count",
    domain: "illustrations",
    scene_id: "rpg_dungeon",
};

const MIN_CHESTS: usize = 4;
const MAX_CHESTS: usize = 6;
const MIN_BOULDERS: usize = 4;
const MAX_BOULDERS: usize = 7;

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let plan = plan(request)?;
    let (dungeon, attempts) = request.first_valid(|random| Dungeon::new(&plan, random))?;
    let picture = picture::draw(&dungeon, request.streams());

    let reachable = dungeon.chests.iter().filter(|chest| chest.reachable);
    let witnesses: Vec<_> = reachable
        .map(|chest| picture.chest_box(chest.cell))
        .collect();
    let boulders: Vec<Cell> = dungeon
        .boulders
        .iter()
        .map(|boulder| boulder.cell)
        .collect();
    Ok(request.finish(Drawn {
        attempts,
        grid: grid_text(&dungeon.layout.floor, &boulders),
        start: dungeon.player,
        answer: witnesses.len(),
        witnesses,
        details: trace::details(&plan, &dungeon, &picture),
        frame: picture.frame,
        canvas: picture.canvas,
        key_colors: picture.key_colors,
    }))
}

/// Everything that stays the same from try to try, so that retries cannot skew its spread.
fn plan(request: &Request) -> Result<Plan, TaskError> {
    let (task, given, streams) = (request.task, request.parameters, request.streams());
    task.without("rows", given.rows)?;
    task.without("cols", given.cols)?;
    let chests = task.within(
        "total_chest_count",
        given.total_chest_count,
        MIN_CHESTS..=MAX_CHESTS,
    )?;
    let answer = task.within("answer", given.answer, 0..=MAX_CHESTS)?;

    let mut random = streams.get(Purpose::Answer);
    let chests = chests.unwrap_or(random.between(answer.unwrap_or(0).max(MIN_CHESTS), MAX_CHESTS));
    let answer = answer.unwrap_or(random.between(0, chests));
    if answer > chests {
        return Err(TaskError::Parameter(format!(
            "answer={answer} is impossible with total_chest_count={chests}: \
             there would be more reachable chests than chests"
        )));
    }
    let mut random = streams.get(Purpose::Size);
    Ok(Plan {
        profile: random.pick(&PROFILES),
        orientation: *random.pick(&[Orientation::LeftRight, Orientation::TopBottom]),
        boulders: random.between(MIN_BOULDERS, MAX_BOULDERS),
        chests,
        answer,
    })
}
