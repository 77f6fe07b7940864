//! Recognising a JSON value or a Python literal in the middle of other text.
//!
//! A JSON library reports only that a parse failed. To try every brace of a reply in linear time,
//! the caller must also learn which inner objects failed with it, and depth must cost no stack.

use std::borrow::Cow;

use crate::engine::List;
use crate::engine::memory::require;

/// One entry of an object, a list or a tuple, as written. Only an object's have a key.
pub(super) struct Item<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// Reads bracketed values out of one text, reusing its buffers.
pub(super) struct Reader<'a> {
    text: &'a str,
    /// Where each unclosed bracket is. After a failure, no value starts at any of them.
    pub open: List<usize>,
    /// The outermost bracket's entries.
    pub items: List<Item<'a>>,
    needs_json: bool,
    needs_python: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            open: List::new(),
            items: List::new(),
            needs_json: false,
            needs_python: false,
        }
    }

    /// Whether what was read is valid in neither language alone, as `{'a': null}` is.
    pub fn is_mixed(&self) -> bool {
        self.needs_json && self.needs_python
    }

    /// The end of the value that begins at `start`, if it is valid.
    pub fn read(&mut self, start: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        self.open.clear();
        self.items.clear();
        (self.needs_json, self.needs_python) = (false, false);
        let (mut key, mut value_start) = ("", start);
        let mut at = start;
        loop {
            // `at` is where an item begins: a value, after its key if it is in an object.
            let (key_start, mut key_end) = (at, at);
            if self.open.last().is_some_and(|&open| bytes[open] == b'{') {
                self.needs_python |= bytes.get(at) != Some(&b'"');
                key_end = self.scalar_end(at)?;
                let colon = self.skip_space(key_end);
                (bytes.get(colon) == Some(&b':')).then_some(())?;
                at = self.skip_space(colon + 1);
            }
            if self.open.len() == 1 {
                (key, value_start) = (&self.text[key_start..key_end], at);
            }
            if let bracket @ (b'{' | b'[' | b'(') = *bytes.get(at)? {
                self.needs_python |= bracket == b'(';
                let inside = self.skip_space(at + 1);
                if bytes.get(inside) != Some(&closing(bracket)) {
                    self.open.push(at);
                    at = inside;
                    continue;
                }
                at = inside + 1;
            } else {
                at = self.scalar_end(at)?;
            }
            // `at` is just past a value: close brackets until a comma leads to the next item.
            loop {
                let Some(&open) = self.open.last() else {
                    return Some(at);
                };
                if self.open.len() == 1 {
                    let value = &self.text[value_start..at];
                    self.items.push(Item { key, value });
                }
                at = self.skip_space(at);
                let has_comma = bytes.get(at) == Some(&b',');
                if has_comma {
                    at = self.skip_space(at + 1);
                }
                if bytes.get(at) != Some(&closing(bytes[open])) {
                    has_comma.then_some(())?;
                    break;
                }
                self.needs_python |= has_comma;
                self.open.pop();
                at += 1;
            }
        }
    }

    /// Python's comments count as space, unless they hold a quote or a brace. Without those, two
    /// reads that disagree about what is string content can never come to agree.
    fn skip_space(&mut self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        loop {
            match bytes.get(at) {
                Some(b' ' | b'\t' | b'\n' | b'\r') => at += 1,
                Some(b'#') => {
                    let stop = bytes[at..].iter().position(|it| b"\n\r\"'{}".contains(it));
                    match stop {
                        Some(length) if bytes[at + length].is_ascii_whitespace() => at += length,
                        _ => return at,
                    }
                    self.needs_python = true;
                }
                _ => return at,
            }
        }
    }

    fn scalar_end(&mut self, at: usize) -> Option<usize> {
        // Like Python's `json`, this takes the non-finite words: they spoil a value, not the reply.
        const JSON_WORDS: [&str; 6] = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];
        let rest = &self.text.as_bytes()[at..];
        let (mut end, mut next) = (None, at);
        while let Some(&quote @ (b'"' | b'\'')) = self.text.as_bytes().get(next) {
            // Python joins strings that follow one another.
            self.needs_python |= end.is_some();
            end = Some(self.string_end(next + 1, quote)?);
            next = self.skip_space(end?);
        }
        if end.is_some() {
            return end;
        }
        if let Some((length, is_json)) = number_length(rest) {
            self.needs_python |= !is_json;
            return Some(at + length);
        }
        let mut words = JSON_WORDS.into_iter().chain(["True", "False", "None"]);
        let word = words.find(|word| rest.starts_with(word.as_bytes()))?;
        let is_json = JSON_WORDS.contains(&word);
        self.needs_json |= is_json;
        self.needs_python |= !is_json;
        Some(at + word.len())
    }

    fn string_end(&mut self, mut at: usize, quote: u8) -> Option<usize> {
        let is_hex = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
        self.needs_python |= quote == b'\'';
        loop {
            let (length, is_json) = match self.text.as_bytes().get(at..)? {
                [byte, ..] if *byte == quote => return Some(at + 1),
                [b'\\', b'u', rest @ ..] => (is_hex(rest.get(..4)?).then_some(6)?, true),
                [b'\\', escaped @ 0x20..=0xff, ..] => (2, b"\"\\/bfnrt".contains(escaped)),
                [b'\t', ..] => (1, false),
                [] | [b'\\' | 0..0x20, ..] => return None,
                _ => (1, true),
            };
            self.needs_python |= !is_json;
            at += length;
        }
    }
}

fn closing(bracket: u8) -> u8 {
    match bracket {
        b'{' => b'}',
        b'[' => b']',
        _ => b')',
    }
}

/// The length of the number that `bytes` begins with, and whether JSON allows it. Python also has
/// `+2`, `2.` and `.5`.
fn number_length(bytes: &[u8]) -> Option<(usize, bool)> {
    let digits = |from: usize| {
        let rest = bytes.iter().skip(from);
        rest.take_while(|byte| byte.is_ascii_digit()).count()
    };
    let sign = |at: usize| usize::from(matches!(bytes.get(at), Some(b'+' | b'-')));
    let mut at = sign(0);
    let whole = if bytes.get(at) == Some(&b'0') {
        1
    } else {
        digits(at)
    };
    at += whole;
    let fraction = (bytes.get(at) == Some(&b'.')).then(|| digits(at + 1));
    (whole + fraction.unwrap_or(0) > 0).then_some(())?;
    at += fraction.map_or(0, |digits| 1 + digits);
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at += 1 + sign(at + 1);
        at += Some(digits(at)).filter(|&count| count > 0)?;
    }
    Some((at, bytes[0] != b'+' && whole > 0 && fraction != Some(0)))
}

/// The value of `text` if all of it is one JSON number.
pub(super) fn json_number(text: &str) -> Option<f64> {
    (number_length(text.as_bytes())? == (text.len(), true)).then(|| text.parse().ok())?
}

/// The number that a valid value is, in any parentheses.
pub(super) fn number(value: &str) -> Option<f64> {
    let bare = value.trim_matches(|it: char| it == '(' || it == ')' || it.is_ascii_whitespace());
    number_length(bare.as_bytes())?;
    bare.parse().ok()
}

/// The entries of `text`, if all of it is one value in one of the `brackets`.
pub(super) fn items<'a>(text: &'a str, brackets: &[char]) -> Option<List<Item<'a>>> {
    let mut reader = Reader::new(text);
    (text.starts_with(brackets) && reader.read(0)? == text.len()).then_some(reader.items)
}

/// The value under the last `key` of `text`, if that is an object.
pub(super) fn member<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut members = items(text, &['{'])?.into_iter();
    Some(
        members
            .rfind(|it| unquote(it.key).as_deref() == Some(key))?
            .value,
    )
}

/// The content of a valid value, if it is a string whose escapes are JSON's or `\'`.
pub(super) fn unquote(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    if !inside.contains('\\') {
        return Some(Cow::Borrowed(inside));
    }
    let mut text = String::new();
    require(text.try_reserve_exact(inside.len()));
    let mut letters = inside.chars();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '\\' => match letters.next()? {
                'u' => {
                    let (digits, rest) = letters.as_str().split_at_checked(4)?;
                    letters = rest.chars();
                    // Half of a surrogate pair is part of no key, number or box.
                    char::from_u32(u32::from_str_radix(digits, 16).ok()?).unwrap_or('?')
                }
                'b' => '\x08',
                'f' => '\x0c',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                plain @ ('"' | '\'' | '\\' | '/') => plain,
                _ => return None,
            },
            _ => letter,
        });
    }
    Some(Cow::Owned(text))
}
