//! What a caller may fix about an instance.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::{Task, TaskError};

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
    /// 1 to 8 for a board; 0 to the number of chests for a dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<i64>,
    /// A dungeon's chests, 4 to 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_chest_count: Option<i64>,
    /// A board's height, 6 to 32.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<i64>,
    /// A board's width, 6 to 32.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cols: Option<i64>,
    /// The unit of the boxes.
    pub box_scale: BoxScale,
}

impl Task {
    /// A parameter's value, if it was given and is one that this task allows.
    pub(super) fn within(
        self,
        name: &str,
        value: Option<i64>,
        allowed: RangeInclusive<usize>,
    ) -> Result<Option<usize>, TaskError> {
        let Some(value) = value else { return Ok(None) };
        match usize::try_from(value) {
            Ok(value) if allowed.contains(&value) => Ok(Some(value)),
            _ => Err(TaskError::Parameter(format!(
                "{name} must be from {} to {} for {}, not {value}",
                allowed.start(),
                allowed.end(),
                self.name()
            ))),
        }
    }

    /// Refuses a parameter that means nothing to this task.
    pub(super) fn without(self, name: &str, value: Option<i64>) -> Result<(), TaskError> {
        value.map_or(Ok(()), |value| {
            Err(TaskError::Parameter(format!(
                "{name}={value} does not apply to {}",
                self.name()
            )))
        })
    }
}
