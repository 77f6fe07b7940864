//! Finding the objects in a reply that say something about the answer.

use std::ops::Range;

use super::literal::{Item, Reader, unquote};
use super::options::Parse;
use crate::engine::List;

/// An object with at least one of three keys. Their values are as written.
#[derive(Default)]
pub(super) struct Object<'a> {
    pub answer: Option<&'a str>,
    pub annotation: Option<&'a str>,
    pub bbox_2d: Option<&'a str>,
    /// Whether it has any key but `answer` and `annotation`.
    pub has_other_keys: bool,
    pub span: Range<usize>,
}

impl<'a> Object<'a> {
    fn new(members: &[Item<'a>], span: Range<usize>) -> Option<Self> {
        let mut object = Self {
            span,
            ..Self::default()
        };
        for member in members {
            match unquote(member.key).as_deref() {
                Some("answer") => object.answer = Some(member.value),
                Some("annotation") => object.annotation = Some(member.value),
                Some("bbox_2d") => {
                    (object.bbox_2d, object.has_other_keys) = (Some(member.value), true)
                }
                _ => object.has_other_keys = true,
            }
        }
        (object.is_payload() || object.bbox_2d.is_some()).then_some(object)
    }

    pub fn is_payload(&self) -> bool {
        self.answer.or(self.annotation).is_some()
    }
}

/// The objects that no balanced braces enclose, in order.
///
/// Quotes count only inside valid objects, so a stray one hides nothing. The time is linear: a
/// failed read is never retried from a brace that it left open, so a byte is read by at most one
/// failure for each way to take it (outside strings, or inside either kind), and by one success.
pub(super) fn find(reply: &str, parse: Parse) -> List<Object<'_>> {
    let bytes = reply.as_bytes();
    let mut reader = Reader::new(reply);
    let mut doomed = List::new();
    // For each brace that is open and starts no object: how many objects to keep if it closes.
    let mut unclosed: List<usize> = List::new();
    let mut found = List::new();
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|it| matches!(it, b'{' | b'}')) {
        let brace = at + skipped;
        at = brace + 1;
        if bytes[brace] == b'}' {
            found.truncate(unclosed.pop().unwrap_or(usize::MAX));
        } else if doomed.get(brace) == Some(&true) {
            unclosed.push(found.len());
        } else if let Some(end) = reader.read(brace) {
            if parse == Parse::Lenient || !reader.is_mixed() {
                found.extend(Object::new(&reader.items, brace..end));
            }
            at = end;
        } else {
            unclosed.push(found.len());
            for &inner in reader.open.iter().skip(1) {
                doomed.resize(bytes.len(), false);
                doomed[inner] = true;
            }
        }
    }
    found
}
