//! Two visual-reasoning tasks: seeded scenes, their pictures and traces, and a scorer for replies.
//!
//! ```
//! use gridaudit::tasks::{Parameters, Task};
//!
//! let parameters = Parameters { answer: Some(3), ..Parameters::default() };
//! let instance = Task::ReachableChestCount.generate(7, 0, &parameters)?;
//! assert_eq!((instance.answer, instance.annotation.len()), (3, 3));
//! # Ok::<(), gridaudit::tasks::TaskError>(())
//! ```

mod board;
mod dungeon;
mod error;
mod instance;
mod parameters;
mod picture;
mod random;
mod score;

pub use error::TaskError;
pub use instance::Instance;
pub use parameters::{BoxScale, Parameters};
pub use picture::{PixelBox, encode_png};
pub use score::{Formula, MAX_TRUE_BOXES, Mode, Score, Scorer};

use instance::Request;

/// Goes up whenever the same arguments would give another scene, picture, prompt or trace.
pub const GENERATOR_VERSION: u32 = 1;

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

    /// The task with this short name or full id.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|task| name == task.name() || name == task.id())
    }

    /// The short name.
    pub fn name(self) -> &'static str {
        self.contract().name
    }

    /// The contract's full id.
    pub fn id(self) -> &'static str {
        self.contract().id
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
        let request = Request {
            task: self,
            seed,
            index,
            parameters: *parameters,
        };
        match self {
            Self::ReachableRegionSize => board::generate(&request),
            Self::ReachableChestCount => dungeon::generate(&request),
        }
    }

    fn contract(self) -> &'static Contract {
        match self {
            Self::ReachableRegionSize => &board::CONTRACT,
            Self::ReachableChestCount => &dungeon::CONTRACT,
        }
    }
}

/// The names that a task's contract gives it.
struct Contract {
    name: &'static str,
    id: &'static str,
    domain: &'static str,
    scene_id: &'static str,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The Python tests judge the scenes. Here overflow checks and debug assertions are on.
    #[test]
    fn every_answer_has_its_boxes_inside_the_picture() {
        let sized = |rows, cols| Parameters {
            rows: Some(rows),
            cols: Some(cols),
            ..Parameters::default()
        };
        let boards = [
            sized(6, 6),
            sized(6, 32),
            sized(32, 32),
            Parameters::default(),
        ];
        let boards = boards.map(|parameters| (Task::ReachableRegionSize, parameters));
        let dungeon = (Task::ReachableChestCount, Parameters::default());
        for (task, parameters) in boards.into_iter().chain([dungeon]) {
            for index in 0..300 {
                let instance = task.generate(u64::MAX, index, &parameters).unwrap();
                let [width, height] = instance.image_size;
                assert_eq!(instance.annotation.len(), instance.answer);
                for [x0, y0, x1, y1] in instance.annotation {
                    assert!(x0 < x1 && x1 <= width && y0 < y1 && y1 <= height);
                }
            }
        }
    }
}
