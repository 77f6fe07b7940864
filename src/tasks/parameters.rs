//! What a caller may fix about an instance.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::TaskError;

/// It goes up whenever the same arguments would give another scene, picture, prompt or trace.
pub const GENERATOR_VERSION: u32 = 3;

pub(super) const LEVELS: usize = 5;
/// The level that is used unless another is asked for.
pub const DEFAULT_LEVEL: usize = 3;
/// No picture is larger, whatever `max_pixels` allows.
pub(super) const MAX_PIXELS: usize = 1 << 24;

/// The unit of an instance's boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoxScale {
    /// Pixels of the picture.
    #[default]
    Pixels,
    /// Thousandths of the picture's width and height.
    Thousandths,
}

impl Serialize for BoxScale {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Pixels => serializer.serialize_str("pixels"),
            Self::Thousandths => serializer.serialize_u32(1000),
        }
    }
}

/// Values to fix. Those left out are drawn from the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Parameters {
    /// From 1 for a board; from 0 to the number of chests for a dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<i64>,
    /// A dungeon's chests, 4 to 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_chest_count: Option<i64>,
    /// A board's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<i64>,
    /// A board's width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cols: Option<i64>,
    /// The unit of the boxes.
    pub box_scale: BoxScale,
    /// How hard the scene is. The default is [`DEFAULT_LEVEL`].
    #[serde(skip_serializing_if = "is_default_level")]
    pub level: Option<i64>,
    /// The same map, with the start where other things are reached. `answer` is that of the
    /// instance whose twin this is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub twin: bool,
    /// The picture's width and height are multiples of this. The default is 28.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image_multiple: Option<i64>,
    /// The least that the picture's width times its height may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_pixels: Option<i64>,
    /// The most that the picture's width times its height may be. The default is 1,003,520.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_pixels: Option<i64>,
    /// A pin: any but [`GENERATOR_VERSION`] is refused.
    #[serde(skip)]
    pub version: Option<i64>,
}

fn is_default_level(level: &Option<i64>) -> bool {
    level.is_none_or(|level| level == DEFAULT_LEVEL as i64)
}

/// A parameter's value as a count, unless it was left out or is negative.
pub(super) fn count(value: Option<i64>) -> Option<usize> {
    usize::try_from(value?).ok()
}

/// A parameter whose values depend on the task.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in [`Parameters`].
    pub name: &'static str,
    /// What it fixes, in a few words.
    pub meaning: &'static str,
    /// The values that it may have at each level, from level 1.
    pub by_level: [RangeInclusive<usize>; LEVELS],
}

impl Parameters {
    /// Refuses a value that is out of range, or means nothing to the task called `task`.
    pub(super) fn check(&self, task: &str, known: &[Parameter]) -> Result<(), TaskError> {
        let within =
            |name: &str, value: Option<i64>, allowed: &RangeInclusive<usize>, note: &str| {
                match value {
                    Some(given) if !count(value).is_some_and(|value| allowed.contains(&value)) => {
                        let (least, most) = (allowed.start(), allowed.end());
                        Err(TaskError::Parameter(format!(
                            "{name} must be from {least} to {most} for {task}, not {given}{note}"
                        )))
                    }
                    _ => Ok(()),
                }
            };
        if let Some(other) = self
            .version
            .filter(|&it| it != i64::from(GENERATOR_VERSION))
        {
            return Err(TaskError::Parameter(format!(
                "version must be {GENERATOR_VERSION} in this release, not {other}; generator \
                 versions 1 and 2 are in gridaudit's commit 4e34d15"
            )));
        }
        within("level", self.level, &(1..=LEVELS), "")?;
        within(
            "image_multiple",
            self.image_multiple,
            &(1..=MAX_PIXELS.isqrt()),
            "",
        )?;
        within("min_pixels", self.min_pixels, &(0..=MAX_PIXELS), "")?;
        let least = self.min_pixels.unwrap_or(0).max(1);
        if let Some(most) = self.max_pixels.filter(|&most| most < least) {
            let bound = if least > 1 { "min_pixels=" } else { "" };
            let reason = format!("max_pixels must be at least {bound}{least}, not {most}");
            return Err(TaskError::Parameter(reason));
        }
        let level = count(self.level).unwrap_or(DEFAULT_LEVEL);
        for (name, value) in [
            ("answer", self.answer),
            ("total_chest_count", self.total_chest_count),
            ("rows", self.rows),
            ("cols", self.cols),
        ] {
            let Some(given) = value else { continue };
            let Some(Parameter { by_level, .. }) = known.iter().find(|it| it.name == name) else {
                let reason = format!("{name}={given} does not apply to {task}");
                return Err(TaskError::Parameter(reason));
            };
            let note = if by_level[0] == by_level[LEVELS - 1] {
                String::new()
            } else {
                format!(" (at level {level})")
            };
            within(name, value, &by_level[level - 1], &note)?;
        }
        Ok(())
    }
}

/// Values to draw from evenly, in place of those in [`Parameters`]. An empty list draws nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges {
    /// The answers.
    pub answer: Vec<i64>,
    /// The levels.
    pub level: Vec<i64>,
}

impl Ranges {
    /// Everything that can be drawn.
    pub(super) fn all(&self, fixed: Parameters) -> impl Iterator<Item = Parameters> {
        let each = |values: &[i64], fixed: Option<i64>| -> Vec<Option<i64>> {
            let otherwise = values.is_empty().then_some(fixed);
            values.iter().copied().map(Some).chain(otherwise).collect()
        };
        each(&self.level, fixed.level)
            .into_iter()
            .flat_map(move |level| {
                let answers = each(&self.answer, fixed.answer).into_iter();
                answers.map(move |answer| Parameters {
                    level,
                    answer,
                    ..fixed
                })
            })
    }
}
