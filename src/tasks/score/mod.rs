//! Rewards for a model's reply.

mod boxes;
mod ending;
mod lenient;
mod literal;
mod objects;
mod options;
mod reply;

use super::TaskError;
use boxes::Rect;
pub use options::{Formula, Mode, Parse};
use reply::Reading;

/// The most true boxes a [`Scorer`] takes. Matching costs their square for each box in a reply.
pub const MAX_TRUE_BOXES: usize = 256;

impl Parse {
    /// The number that a reply gives as its answer, if one can be read.
    pub fn answer_in(self, response: &str) -> Option<f64> {
        self.read(response).answer
    }

    fn read(self, response: &str) -> Reading {
        match self {
            Self::Strict => reply::read(response),
            Self::Lenient => lenient::read(response),
        }
    }
}

/// The rewards for one reply, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The formula's value, blended with `format`.
    pub overall: f64,
    /// 1 for the right number.
    pub answer_reward: f64,
    /// How well the boxes match, whatever the mode.
    pub annotation_reward: f64,
    /// 1 when an object with exactly the mode's keys ends the reply.
    pub format: f64,
}

/// Scores replies against one true answer.
///
/// ```
/// use gridaudit::tasks::{Formula, Mode, Scorer};
///
/// let truth = [[0.0, 0.0, 10.0, 10.0]];
/// let scorer = Scorer::new(1, &truth, Mode::AnswerAndAnnotation, Formula::Gated, 0.0)?;
/// let score = scorer.score(r#"One. {"answer": 1, "annotation": [[0, 0, 10, 5]]}"#);
/// assert_eq!((score.annotation_reward, score.overall), (0.5, 0.75));
/// # Ok::<(), gridaudit::tasks::TaskError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scorer {
    answer: u32,
    boxes: Vec<Rect>,
    mode: Mode,
    formula: Formula,
    format_weight: f64,
    parse: Parse,
}

impl Scorer {
    /// # Errors
    /// If a true box has no area, there are too many, or `format_weight` is outside 0 to 1.
    pub fn new(
        answer: u32,
        annotation: &[[f64; 4]],
        mode: Mode,
        formula: Formula,
        format_weight: f64,
    ) -> Result<Self, TaskError> {
        if !(0.0..=1.0).contains(&format_weight) {
            let reason = format!("format_weight must be from 0 to 1, not {format_weight}");
            return Err(TaskError::Parameter(reason));
        }
        if annotation.len() > MAX_TRUE_BOXES {
            return Err(TaskError::Truth(format!(
                "annotation has over {MAX_TRUE_BOXES} boxes"
            )));
        }
        let boxes = annotation.iter().enumerate().map(|(at, &corners)| {
            Rect::new(corners).ok_or_else(|| {
                TaskError::Truth(format!(
                    "annotation[{at}] is {corners:?}, not a finite box with area"
                ))
            })
        });
        Ok(Self {
            answer,
            boxes: boxes.collect::<Result<_, _>>()?,
            mode,
            formula,
            format_weight,
            parse: Parse::default(),
        })
    }

    /// The same scorer, reading replies in another way.
    #[must_use]
    pub fn parsing(self, parse: Parse) -> Self {
        Self { parse, ..self }
    }

    /// Any text has a score, found in time linear in its length.
    pub fn score(&self, response: &str) -> Score {
        let reading = self.parse.read(response);
        let answer_reward = f64::from(reading.answer == Some(self.answer.into()));
        let annotation_reward = reading
            .boxes
            .map_or(0.0, |it| boxes::reward(&it, &self.boxes));
        let format = f64::from(reading.well_formed_for == Some(self.mode));
        let task = match (self.mode, self.formula) {
            (Mode::AnswerOnly, _) => answer_reward,
            (_, Formula::Gated) => answer_reward * (1.0 + annotation_reward) / 2.0,
            (_, Formula::Additive) => (answer_reward + annotation_reward) / 2.0,
        };
        let overall = (1.0 - self.format_weight) * task + self.format_weight * format;
        Score {
            overall,
            answer_reward,
            annotation_reward,
            format,
        }
    }
}
