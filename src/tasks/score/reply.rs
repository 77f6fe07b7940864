//! Finding the answer in a model's reply.

use std::borrow::Cow;

use super::Mode;
use super::json::{self, Member, ObjectReader};

/// The object that a reply offers as its result. Values are JSON text.
pub(super) struct Payload<'a> {
    pub answer: Option<&'a str>,
    pub annotation: Option<&'a str>,
    has_other_keys: bool,
    before: &'a str,
    after: &'a str,
}

impl<'a> Payload<'a> {
    /// The last object with an `answer` or an `annotation` that no balanced braces enclose.
    ///
    /// Quotes count only inside valid objects, so a stray one hides nothing. The time is linear:
    /// a failed read is never retried from a brace that it left open, so a byte is read by at most
    /// one failure that takes it for string content, one that does not, and one success.
    pub fn find(reply: &'a str) -> Option<Self> {
        let bytes = reply.as_bytes();
        let mut reader = ObjectReader::new(reply);
        let mut doomed = Vec::new();
        let mut last = None;
        // For each brace that is open and starts no object: the payload to go back to if it closes.
        let mut unclosed: Vec<Option<usize>> = Vec::new();
        let mut found = Vec::new();
        let mut at = 0;
        while let Some(skipped) = bytes[at..]
            .iter()
            .position(|byte| matches!(byte, b'{' | b'}'))
        {
            let brace = at + skipped;
            at = brace + 1;
            if bytes[brace] == b'}' {
                last = unclosed.pop().unwrap_or(last);
            } else if doomed.get(brace) == Some(&true) {
                unclosed.push(last);
            } else if let Some(end) = reader.read(brace) {
                if let Some(payload) = Self::new(&reader.members, &reply[..brace], &reply[end..]) {
                    last = Some(found.len());
                    found.push(payload);
                }
                at = end;
            } else {
                unclosed.push(last);
                for &inner in reader.open.iter().skip(1) {
                    doomed.resize(bytes.len(), false);
                    doomed[inner] = true;
                }
            }
        }
        last.map(|index| found.swap_remove(index))
    }

    fn new(members: &[Member<'a>], before: &'a str, after: &'a str) -> Option<Self> {
        let (mut answer, mut annotation, mut has_other_keys) = (None, None, false);
        for member in members {
            match unquote(member.key).as_deref() {
                Some("answer") => answer = Some(member.value),
                Some("annotation") => annotation = Some(member.value),
                _ => has_other_keys = true,
            }
        }
        answer.or(annotation)?;
        Some(Self {
            answer,
            annotation,
            has_other_keys,
            before,
            after,
        })
    }

    /// Whether it has exactly the mode's keys and ends the reply, bare or in a plain or json fence.
    pub fn is_well_formed(&self, mode: Mode) -> bool {
        let right_keys = self.answer.is_some()
            && self.annotation.is_some() == (mode == Mode::AnswerAndAnnotation)
            && !self.has_other_keys;
        right_keys
            && match self.after.trim() {
                "" => true,
                "```" => self.before.rsplit_once("```").is_some_and(|(_, language)| {
                    let language = language.trim();
                    language.is_empty() || language.eq_ignore_ascii_case("json")
                }),
                _ => false,
            }
    }
}

/// The number in a JSON value that is a number, or a string holding only a number.
pub(super) fn number_in(value: &str) -> Option<f64> {
    match unquote(value) {
        Some(text) => json::number(text.trim()),
        None => json::number(value),
    }
}

/// The content of a valid JSON value, if it is a string.
pub(super) fn unquote(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(value).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inside))
    }
}
