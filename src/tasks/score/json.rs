//! Recognising a JSON object in the middle of other text.
//!
//! A JSON library reports only that a parse failed. To try every brace of a reply in linear time,
//! the caller must also learn which inner objects failed with it, and depth must cost no stack.

/// One key and value of an object, both as written.
pub(super) struct Member<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// Reads objects out of one text, reusing its buffers.
pub(super) struct ObjectReader<'a> {
    text: &'a str,
    /// Where each unclosed bracket is. After a failure, no value starts at any of them.
    pub open: Vec<usize>,
    /// The outermost object's members.
    pub members: Vec<Member<'a>>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            open: Vec::new(),
            members: Vec::new(),
        }
    }

    /// The end of the object whose brace is at `start`, if it is valid JSON.
    pub fn read(&mut self, start: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        self.open.clear();
        self.members.clear();
        let (mut key, mut value_start) = ("", start);
        let mut at = start;
        loop {
            // `at` is where an item begins: a value, after its key if it is in an object.
            if self.open.last().is_some_and(|&open| bytes[open] == b'{') {
                let key_end = string_end(bytes, at)?;
                let colon = skip_space(bytes, key_end);
                (bytes.get(colon) == Some(&b':')).then_some(())?;
                let value = skip_space(bytes, colon + 1);
                if self.open.len() == 1 {
                    (key, value_start) = (&self.text[at..key_end], value);
                }
                at = value;
            }
            match *bytes.get(at)? {
                bracket @ (b'{' | b'[') => {
                    let inside = skip_space(bytes, at + 1);
                    if bytes.get(inside) != Some(&closing(bracket)) {
                        self.open.push(at);
                        at = inside;
                        continue;
                    }
                    at = inside + 1;
                }
                b'"' => at = string_end(bytes, at)?,
                _ => at = number_end(bytes, at).or_else(|| word_end(bytes, at))?,
            }
            // `at` is just past a value: close brackets until a comma leads to the next item.
            loop {
                let Some(&open) = self.open.last() else {
                    return Some(at);
                };
                if self.open.len() == 1 {
                    self.members.push(Member {
                        key,
                        value: &self.text[value_start..at],
                    });
                }
                at = skip_space(bytes, at);
                if bytes.get(at) == Some(&b',') {
                    at = skip_space(bytes, at + 1);
                    break;
                }
                (bytes.get(at) == Some(&closing(bytes[open]))).then_some(())?;
                self.open.pop();
                at += 1;
            }
        }
    }
}

/// The value of `text` if all of it is one JSON number.
pub(super) fn number(text: &str) -> Option<f64> {
    (number_end(text.as_bytes(), 0)? == text.len()).then(|| text.parse().ok())?
}

fn closing(bracket: u8) -> u8 {
    if bracket == b'{' { b'}' } else { b']' }
}

fn skip_space(bytes: &[u8], mut at: usize) -> usize {
    while matches!(bytes.get(at), Some(b' ' | b'\t' | b'\n' | b'\r')) {
        at += 1;
    }
    at
}

fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    (bytes.get(at) == Some(&b'"')).then_some(())?;
    at += 1;
    loop {
        at += match bytes.get(at..)? {
            [b'"', ..] => return Some(at + 1),
            [
                b'\\',
                b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't',
                ..,
            ] => 2,
            [b'\\', b'u', rest @ ..] if rest.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
            [] | [b'\\' | 0..0x20, ..] => return None,
            _ => 1,
        };
    }
}

fn number_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let digits_end = |from: usize| {
        let count = bytes
            .get(from..)?
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (count > 0).then_some(from + count)
    };
    at += usize::from(bytes.get(at) == Some(&b'-'));
    at = if bytes.get(at) == Some(&b'0') {
        at + 1
    } else {
        digits_end(at)?
    };
    if bytes.get(at) == Some(&b'.') {
        at = digits_end(at + 1)?;
    }
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at = digits_end(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Some(at)
}

/// Like Python's `json`, this takes the non-finite words: they spoil a value, not the whole reply.
fn word_end(bytes: &[u8], at: usize) -> Option<usize> {
    let words = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];
    let word = words
        .iter()
        .find(|word| bytes[at..].starts_with(word.as_bytes()))?;
    Some(at + word.len())
}
