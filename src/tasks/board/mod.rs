//! The board task: how many cells can be reached from S?

mod letter;
mod picture;
mod plot;
mod question;
mod scene;
mod version_1;

use std::sync::LazyLock;

use super::instance::Contract;
use super::parameters::Parameter;
use super::prompt::Bundle;
use super::registry::Entry;

static CONTRACT: Contract = Contract {
    name: "reachable_region_size",
    id: "task_puzzles__cell_board__reachable_region_size",
    domain: "puzzles",
    scene_id: "cell_board",
    prompts: LazyLock::new(|| Bundle::parse(include_str!("prompts.json"))),
};

pub(super) static ENTRY: Entry = Entry {
    contract: &CONTRACT,
    parameters: &[
        Parameter {
            name: "answer",
            meaning: "the answer",
            by_level: [1..=8, 1..=8, 1..=8, 1..=16, 1..=32],
        },
        side("rows", "a board's height"),
        side("cols", "a board's width"),
    ],
    check: |_| Ok(()),
    versions: &[version_1::generate],
};

/// The smallest board of a level holds its largest answer beside a larger distractor.
const fn side(name: &'static str, meaning: &'static str) -> Parameter {
    Parameter {
        name,
        meaning,
        by_level: [6..=32, 6..=32, 6..=32, 10..=32, 14..=32],
    }
}
