//! The board task: how many cells can be reached from S?

mod generator;
mod letter;
mod picture;
mod plot;
mod question;
mod scene;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::entry::Entry;
use super::instance::Contract;
use super::parameters::Parameter;
use super::prompt::Bundle;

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
            by_level: [answers(1), answers(2), answers(3), answers(4), answers(5)],
        },
        side("rows", "a board's height"),
        side("cols", "a board's width"),
    ],
    check: generator::check,
    generate: generator::generate,
};

const fn answers(level: usize) -> RangeInclusive<usize> {
    1..=generator::BY_LEVEL[level - 1].largest_answer
}

/// The smallest board of a level holds its largest answer beside a larger distractor.
const fn side(name: &'static str, meaning: &'static str) -> Parameter {
    Parameter {
        name,
        meaning,
        by_level: [6..=32, 6..=32, 6..=32, 10..=32, 14..=40],
    }
}
