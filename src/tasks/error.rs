//! Why a task call was refused.

use std::fmt;

/// A refusal, with its reason in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TaskError {
    /// A parameter is out of range, belongs to another task, or contradicts another.
    Parameter(String),
    /// Every try at a scene broke a constraint.
    NoScene(String),
    /// The true answer given to the scorer is malformed.
    Truth(String),
    /// Pixels, size and palette do not agree.
    Picture(String),
}

impl TaskError {
    /// A stable name for the kind of fault.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Parameter(_) => "bad_parameter",
            Self::NoScene(_) => "no_scene",
            Self::Truth(_) => "bad_ground_truth",
            Self::Picture(_) => "bad_picture",
        }
    }
}

impl fmt::Display for TaskError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Parameter(reason)
        | Self::NoScene(reason)
        | Self::Truth(reason)
        | Self::Picture(reason)) = self;
        out.write_str(reason)
    }
}

impl std::error::Error for TaskError {}
