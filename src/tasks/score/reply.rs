//! Reading a reply by Trace's rules.

use super::boxes::{self, Rect};
use super::literal;
use super::objects::{self, Object};
use super::options::{Mode, Parse};
use crate::engine::List;

/// What a reply says.
#[derive(Default)]
pub(super) struct Reading {
    pub answer: Option<f64>,
    pub boxes: Option<List<Rect>>,
    /// The mode whose prompt it obeys to the letter.
    pub well_formed_for: Option<Mode>,
}

/// The last object with an `answer` or an `annotation` speaks, or else a reply that is a number.
pub(super) fn read(reply: &str) -> Reading {
    let objects = objects::find(reply, Parse::Strict);
    let Some(payload) = objects.iter().rfind(|object| object.is_payload()) else {
        return Reading {
            answer: literal::json_number(reply.trim()),
            ..Reading::default()
        };
    };
    Reading {
        answer: payload.answer.and_then(number_in),
        boxes: payload
            .annotation
            .and_then(|it| boxes::read(it, Parse::Strict)),
        well_formed_for: mode_of(payload).filter(|_| ends_the_reply(payload, reply)),
    }
}

/// The mode that asks for exactly the payload's keys.
fn mode_of(payload: &Object) -> Option<Mode> {
    let mode = match payload.annotation {
        Some(_) => Mode::AnswerAndAnnotation,
        None => Mode::AnswerOnly,
    };
    (payload.answer.is_some() && !payload.has_other_keys).then_some(mode)
}

/// Whether nothing follows it but the end of a plain or json fence.
fn ends_the_reply(payload: &Object, reply: &str) -> bool {
    let (before, after) = (&reply[..payload.span.start], &reply[payload.span.end..]);
    match after.trim() {
        "" => true,
        "```" => before.rsplit_once("```").is_some_and(|(_, language)| {
            let language = language.trim();
            language.is_empty() || language.eq_ignore_ascii_case("json")
        }),
        _ => false,
    }
}

/// The number in a value that is a number, or a string holding only a number.
pub(super) fn number_in(value: &str) -> Option<f64> {
    match literal::unquote(value) {
        Some(text) => literal::json_number(text.trim()),
        None => literal::number(value),
    }
}
