//! Reading a reply as reasoning models write them.

use std::borrow::Cow;
use std::ops::Range;

use super::boxes::{self, Rect};
use super::objects::{self, Object};
use super::options::Parse;
use super::reply::{self, Reading};
use super::{ending, literal};
use crate::engine::List;
use crate::engine::memory::require;

/// The tags that open and close a model's reasoning.
const REASONING: [[&str; 2]; 2] = [["<think>", "</think>"], ["<thinking>", "</thinking>"]];
const LATEX_BOXES: [&str; 3] = ["\\boxed{", "\\fbox{", "\\framebox{"];
const LATEX_FONTS: [&str; 4] = ["\\text{", "\\textbf{", "\\mathbf{", "\\mathrm{"];

/// Text that is marked as an answer.
struct Wrapped {
    inside: Range<usize>,
    /// Just past the closing mark. With none, the text is an answer only as far as it reads as one.
    end: Option<usize>,
}

/// Something that a reply gives as its answer.
enum Statement<'a> {
    /// A payload's `answer`.
    Value(&'a str),
    Text(&'a str),
}

impl Statement<'_> {
    /// The answer that stands after this. Words such as `3 chests` give none, and withdraw an
    /// earlier one unless they repeat it.
    fn after(&self, earlier: Option<f64>) -> Option<f64> {
        match *self {
            Self::Value(value) => reply::number_in(value),
            Self::Text(text) => plain_number(text).or_else(|| {
                let digits = text.trim_matches(|it: char| !it.is_ascii_digit() && it != '-');
                earlier.filter(|&number| literal::json_number(digits) == Some(number))
            }),
        }
    }
}

/// In what follows the reasoning, the last statement of the answer speaks, and so does the last
/// statement of the boxes, if they end the reply. The format is judged strictly.
pub(super) fn read(reply: &str) -> Reading {
    let Some(start) = end_of_reasoning(&lowered(reply)) else {
        return Reading::default();
    };
    let text = ending::without_stop_tokens(&reply[start..]);
    let Some(reading) = read_statements(&with_plain_spaces(text)) else {
        return Reading::default();
    };
    Reading {
        well_formed_for: reply::read(text).well_formed_for,
        ..reading
    }
}

fn with_room_for(text: &str) -> String {
    let mut room = String::new();
    require(room.try_reserve_exact(text.len()));
    room
}

/// Lowering ASCII moves no byte, so a place in one text is the same place in the other.
fn lowered(text: &str) -> String {
    let mut lowered = with_room_for(text) + text;
    lowered.make_ascii_lowercase();
    lowered
}

/// JSON knows no space outside ASCII, such as the no-break one.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let is_odd_space = |it: char| it.is_whitespace() && !it.is_ascii();
    let mut plain = with_room_for(text);
    plain.extend(
        text.chars()
            .map(|it| if is_odd_space(it) { ' ' } else { it }),
    );
    plain.into()
}

/// `None` if the text goes on after the last statement.
fn read_statements(text: &str) -> Option<Reading> {
    let lowered = lowered(text);
    let mut objects = objects::find(text, Parse::Lenient);
    let mut statements = List::new();
    let mut end = None;
    for Wrapped { inside, end: after } in boxed(text)
        .chain(tagged(&lowered))
        .chain(closing_line(&lowered))
    {
        let (start, inside) = (inside.start, &text[inside]);
        let found = objects::find(inside, Parse::Lenient);
        let holds_boxes = inside.trim_start().starts_with('[');
        if found.is_empty() && !holds_boxes && !inside.trim().is_empty() {
            statements.push((start, Statement::Text(inside)));
            let number_end = plain_number(inside).map(|_| start + inside.len());
            end = end.max(number_end).max(Some(start));
        }
        objects.extend(found.into_iter().map(|object| Object {
            span: start + object.span.start..start + object.span.end,
            ..object
        }));
        end = end.max(after);
    }
    let mut objects = objects.into_vec();
    objects.sort_unstable_by_key(|object| object.span.end);
    objects.dedup_by_key(|object| object.span.end);
    let values = objects
        .iter()
        .filter_map(|it| Some((it.span.end, it.answer?)));
    statements.extend(values.map(|(at, value)| (at, Statement::Value(value))));
    statements.sort_unstable_by_key(|&(at, _)| at);
    let answer =
        (statements.iter()).fold(plain_number(text), |so_far, (_, next)| next.after(so_far));
    let boxes = match objects.iter().rev().find_map(|object| object.annotation) {
        Some(annotation) => boxes::read(annotation, Parse::Lenient),
        None => last_run_of_boxes(&objects, text),
    };
    let end = end.max(objects.last().map(|object| object.span.end));
    let is_finished = end.is_none_or(|end| ending::adds_nothing(&text[end..], answer));
    is_finished.then_some(Reading {
        answer,
        boxes,
        well_formed_for: None,
    })
}

/// `None` if the reasoning never ends. A chat template may have opened it before the reply began.
fn end_of_reasoning(lowered: &str) -> Option<usize> {
    let after = |[_, close]: &[&str; 2]| Some(lowered.rfind(close)? + close.len());
    let end = REASONING.iter().filter_map(after).max().unwrap_or(0);
    let reopened = REASONING
        .iter()
        .any(|[open, _]| lowered[end..].contains(open));
    (!reopened).then_some(end)
}

/// What follows each `mark` in `text` up to the next, and where that begins.
fn after_each<'a>(text: &'a str, mark: &'static str) -> impl Iterator<Item = (usize, &'a str)> {
    let starts = text.match_indices(mark).map(|(at, _)| at + mark.len());
    starts.zip(text.split(mark).skip(1))
}

/// The content of each `\boxed{...}`.
fn boxed(text: &str) -> impl Iterator<Item = Wrapped> {
    let contents = LATEX_BOXES.iter().flat_map(|mark| after_each(text, mark));
    contents.filter_map(|(start, rest)| {
        let mut depth = 1;
        let length = rest.bytes().position(|byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        })?;
        Some(Wrapped {
            inside: start..start + length,
            end: Some(start + length + 1),
        })
    })
}

/// Likewise for `<answer>`. Its closing tag is often a stop sequence, which servers leave out.
fn tagged(lowered: &str) -> impl Iterator<Item = Wrapped> {
    const CLOSE: &str = "</answer>";
    after_each(lowered, "<answer>").map(|(start, rest)| {
        let length = rest.find(CLOSE);
        Wrapped {
            inside: start..start + length.unwrap_or(rest.len()),
            end: length.map(|length| start + length + CLOSE.len()),
        }
    })
}

/// Likewise for a last line such as `Answer: 3` or `**Final answer:** 3.`
fn closing_line(lowered: &str) -> Option<Wrapped> {
    let lowered = lowered.trim_end();
    let (label, rest) = lowered.lines().next_back()?.split_once(':')?;
    let label = label.trim_matches([' ', '*', '#']);
    matches!(label, "answer" | "final answer").then_some(Wrapped {
        inside: lowered.len() - rest.len()..lowered.len(),
        end: None,
    })
}

/// A number alone, perhaps in bold, in quotes or in one of LaTeX's fonts, or with a full stop.
fn plain_number(text: &str) -> Option<f64> {
    let is_markup = |it: char| it.is_whitespace() || "*$\"'".contains(it);
    let text = text.trim_start_matches(is_markup);
    let text = text.trim_end_matches(|it| is_markup(it) || it == '.');
    let in_font = |font: &&str| text.strip_prefix(*font)?.strip_suffix('}');
    literal::json_number(LATEX_FONTS.iter().find_map(in_font).unwrap_or(text).trim())
}

/// Whether `text` only parts two items of a list: commas, a comment, and a bullet or a number.
fn parts_items(text: &str) -> bool {
    let is_gap = |it: char| it == ',' || it.is_whitespace();
    let text = text.trim_start_matches(is_gap);
    let rest = match text.starts_with('#') || text.starts_with("//") {
        true => text.split_once('\n').map_or(text, |(_, rest)| rest),
        false => text,
    };
    rest.chars()
        .all(|it| is_gap(it) || it.is_ascii_digit() || "-*.)".contains(it))
}

/// The last `{"bbox_2d": ...}` objects that stand together, as in a list.
fn last_run_of_boxes(objects: &[Object], text: &str) -> Option<List<Rect>> {
    let adjoin = |a: &Object, b: &Object| {
        let between = text.get(a.span.end..b.span.start);
        a.bbox_2d.and(b.bbox_2d).is_some() && between.is_some_and(parts_items)
    };
    let run = objects
        .chunk_by(adjoin)
        .rfind(|run| run[0].bbox_2d.is_some())?;
    run.iter().map(|it| Rect::read(it.bbox_2d?)).collect()
}
