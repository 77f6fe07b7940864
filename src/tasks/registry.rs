//! Every task, with its parameters and levels.

use std::ops::RangeInclusive;

use super::entry::Entry;
use super::instance::{Instance, Request};
use super::parameters::{LEVELS, Parameter, Parameters, Ranges};
use super::random::{Purpose, Streams};
use super::{TaskError, board, dungeon};

/// A kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// How many cells of a board can be reached from S?
    ReachableRegionSize,
    /// How many chests of a dungeon can the player reach?
    ReachableChestCount,
}

impl Task {
    /// Every task.
    pub const ALL: [Self; 2] = [Self::ReachableRegionSize, Self::ReachableChestCount];

    fn entry(self) -> &'static Entry {
        match self {
            Self::ReachableRegionSize => &board::ENTRY,
            Self::ReachableChestCount => &dungeon::ENTRY,
        }
    }

    /// The task with this short name or full id.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|task| name == task.name() || name == task.id())
    }

    /// The short name.
    pub fn name(self) -> &'static str {
        self.entry().contract.name
    }

    /// The contract's full id.
    pub fn id(self) -> &'static str {
        self.entry().contract.id
    }

    /// The parameters whose values depend on the task, `answer` first.
    pub fn parameters(self) -> &'static [Parameter] {
        self.entry().parameters
    }

    /// The levels, from the easiest.
    pub fn levels(self) -> RangeInclusive<usize> {
        1..=LEVELS
    }

    /// Instance number `index` of the series `seed`.
    ///
    /// # Errors
    /// If the parameters are impossible, or no valid scene turns up in a bounded number of tries.
    pub fn generate(
        self,
        seed: u64,
        index: u64,
        parameters: &Parameters,
    ) -> Result<Instance, TaskError> {
        self.generate_among(seed, index, parameters, &Ranges::default())
    }

    /// Draws a value from each of `ranges`, and gives what [`Task::generate`] gives for those.
    ///
    /// # Errors
    /// As [`Task::generate`], if any values of the ranges are impossible together. So whether
    /// the parameters are refused never depends on `seed` or `index`.
    pub fn generate_among(
        self,
        seed: u64,
        index: u64,
        parameters: &Parameters,
        ranges: &Ranges,
    ) -> Result<Instance, TaskError> {
        let entry = self.entry();
        let request = |parameters| Request::new(entry.contract, seed, index, parameters);
        for parameters in ranges.all(*parameters) {
            parameters.check(self.name(), entry.parameters)?;
            (entry.check)(&request(parameters))?;
        }
        // The level comes first, so that each level draws its answers for itself.
        let mut drawn = *parameters;
        let mut random = Streams::new(self.name(), seed, index).get(Purpose::LevelInRange);
        drawn.level = random.choose(&ranges.level).copied().or(drawn.level);
        let mut random = request(drawn).streams().get(Purpose::AnswerInRange);
        drawn.answer = random.choose(&ranges.answer).copied().or(drawn.answer);
        (entry.generate)(&request(drawn))
    }
}
