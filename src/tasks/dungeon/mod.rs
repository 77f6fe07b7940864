//! The dungeon task: how many chests can the player reach?

mod art;
mod generator;
mod lattice;
mod levels;
mod masonry;
mod picture;
mod plan;
mod question;
mod scene;
mod sides;
mod trace;
mod walls;

use std::sync::LazyLock;

use super::entry::Entry;
use super::instance::Contract;
use super::parameters::Parameter;
use super::prompt::Bundle;
use plan::{MAX_CHESTS, MIN_CHESTS};

static CONTRACT: Contract = Contract {
    name: "reachable_chest_count",
    id: "task_illustrations__rpg_dungeon__reachable_chest_count",
    domain: "illustrations",
    scene_id: "rpg_dungeon",
    prompts: LazyLock::new(|| Bundle::parse(include_str!("prompts.json"))),
};

pub(super) static ENTRY: Entry = Entry {
    contract: &CONTRACT,
    parameters: &[
        Parameter {
            name: "answer",
            meaning: "the answer",
            by_level: [const { 0..=MAX_CHESTS }; _],
        },
        Parameter {
            name: "total_chest_count",
            meaning: "a dungeon's chests",
            by_level: [const { MIN_CHESTS..=MAX_CHESTS }; _],
        },
    ],
    check: |request| plan::check(request).and_then(|()| generator::check(request)),
    generate: generator::generate,
};
