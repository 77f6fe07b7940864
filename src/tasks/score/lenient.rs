//! Reading a reply as reasoning models write them.

use super::boxes::{self, Rect};
use super::literal;
use super::objects::{self, Object};
use super::options::Parse;
use super::reply::{self, Reading};
use crate::engine::List;
use crate::engine::memory::require;

/// The tags that open and close a model's reasoning.
const REASONING: [[&str; 2]; 2] = [["<think>", "</think>"], ["<thinking>", "</thinking>"]];
const LATEX_FONTS: [&str; 4] = ["\\text{", "\\textbf{", "\\mathbf{", "\\mathrm{"];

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
/// statement of the boxes. The format is judged strictly.
pub(super) fn read(reply: &str) -> Reading {
    // Lowering ASCII moves no byte, so a place in one text is the same place in the other.
    let mut lowered = String::new();
    require(lowered.try_reserve_exact(reply.len()));
    lowered.push_str(reply);
    lowered.make_ascii_lowercase();
    let Some(start) = end_of_reasoning(&lowered) else {
        return Reading::default();
    };
    let (text, lowered) = (&reply[start..], &lowered[start..]);

    let mut objects = objects::find(text, Parse::Lenient);
    let mut statements = List::new();
    for (start, inside) in boxed(text)
        .chain(tagged(text, lowered))
        .chain(closing_line(lowered))
    {
        let found = objects::find(&text[start..][..inside.len()], Parse::Lenient);
        let holds_boxes = inside.trim_start().starts_with('[');
        if found.is_empty() && !holds_boxes && !inside.trim().is_empty() {
            statements.push((start, Statement::Text(inside)));
        }
        objects.extend(found.into_iter().map(|object| Object {
            span: start + object.span.start..start + object.span.end,
            ..object
        }));
    }
    let mut objects = objects.into_vec();
    objects.sort_unstable_by_key(|object| object.span.end);
    objects.dedup_by_key(|object| object.span.end);
    let values = objects
        .iter()
        .filter_map(|it| Some((it.span.end, it.answer?)));
    statements.extend(values.map(|(at, value)| (at, Statement::Value(value))));
    statements.sort_unstable_by_key(|&(at, _)| at);
    Reading {
        answer: (statements.iter())
            .fold(plain_number(text), |so_far, (_, next)| next.after(so_far)),
        boxes: match objects.iter().rev().find_map(|object| object.annotation) {
            Some(annotation) => boxes::read(annotation, Parse::Lenient),
            None => last_run_of_boxes(&objects, text),
        },
        well_formed_for: reply::read(text).well_formed_for,
    }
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

/// Where the content of each `\boxed{...}` begins, and that content.
fn boxed(text: &str) -> impl Iterator<Item = (usize, &str)> {
    after_each(text, "\\boxed{").filter_map(|(start, rest)| {
        let mut depth = 1;
        let length = rest.bytes().position(|byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        })?;
        Some((start, &rest[..length]))
    })
}

/// Likewise for `<answer>`. Its closing tag is often a stop sequence, which servers leave out.
fn tagged<'a>(text: &'a str, lowered: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    after_each(lowered, "<answer>").map(|(start, rest)| {
        let length = rest.find("</answer>").unwrap_or(rest.len());
        (start, &text[start..][..length])
    })
}

/// Likewise for a last line such as `Answer: 3` or `**Final answer:** 3.`
fn closing_line(lowered: &str) -> Option<(usize, &str)> {
    let lowered = lowered.trim_end();
    let (label, rest) = lowered.lines().next_back()?.split_once(':')?;
    let label = label.trim_matches([' ', '*', '#']);
    matches!(label, "answer" | "final answer").then_some((lowered.len() - rest.len(), rest))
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
