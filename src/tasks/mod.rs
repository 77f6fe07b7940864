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
mod entry;
mod error;
mod fit;
mod instance;
mod parameters;
mod picture;
mod prompt;
mod random;
mod registry;
mod score;

pub use error::TaskError;
pub use instance::Instance;
pub use parameters::{BoxScale, DEFAULT_LEVEL, GENERATOR_VERSION, Parameter, Parameters, Ranges};
pub use picture::{PixelBox, encode_png};
pub use registry::Task;
pub use score::{Formula, MAX_TRUE_BOXES, Mode, Parse, Score, Scorer};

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
        let others = Task::ALL.into_iter().flat_map(|task| {
            let at = |level| Parameters {
                level: Some(level),
                twin: level % 2 == 0,
                ..Parameters::default()
            };
            (1..=5).map(at).map(move |it| (task, it))
        });
        for (task, parameters) in boards.into_iter().chain([dungeon]).chain(others) {
            for index in 0..100 {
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
