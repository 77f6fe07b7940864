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
    let mut answers = vec![];
    for (start, inside) in [last_boxed(text), last_tagged(text, lowered)]
        .into_iter()
        .flatten()
    {
        answers.extend(plain_number(inside).map(|number| (start, Some(number))));
        objects.extend(
            objects::find(inside, Parse::Lenient)
                .into_iter()
                .map(|object| Object {
                    span: start + object.span.start..start + object.span.end,
                    ..object
                }),
        );
    }
    let mut objects = objects.into_vec();
    objects.sort_unstable_by_key(|object| object.span.end);
    objects.dedup_by_key(|object| object.span.end);
    if let Some(object) = objects.iter().rfind(|object| object.answer.is_some()) {
        answers.push((object.span.end, object.answer.and_then(reply::number_in)));
    }
    answers.extend(closing_line(lowered).map(|number| (text.len(), Some(number))));
    let last = answers.into_iter().max_by_key(|&(at, _)| at);
    Reading {
        answer: last.map_or_else(|| plain_number(text), |(_, number)| number),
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

/// Where the content of the last `\boxed{...}` begins, and that content.
fn last_boxed(text: &str) -> Option<(usize, &str)> {
    const OPEN: &str = "\\boxed{";
    let start = text.rfind(OPEN)? + OPEN.len();
    let mut depth = 1;
    let length = text[start..].bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })?;
    Some((start, &text[start..start + length]))
}

/// Likewise for `<answer>`. Its closing tag is often a stop sequence, which servers leave out.
fn last_tagged<'a>(text: &'a str, lowered: &str) -> Option<(usize, &'a str)> {
    const OPEN: &str = "<answer>";
    let start = lowered.rfind(OPEN)? + OPEN.len();
    let length = lowered[start..].find("</answer>");
    Some((
        start,
        &text[start..length.map_or(text.len(), |it| start + it)],
    ))
}

/// The number in a last line such as `Answer: 3` or `**Final answer:** 3.`
fn closing_line(lowered: &str) -> Option<f64> {
    let (label, number) = lowered.trim_end().lines().next_back()?.split_once(':')?;
    let label = label.trim_matches([' ', '*', '#']);
    matches!(label, "answer" | "final answer").then_some(())?;
    plain_number(number)
}

/// A number alone, perhaps in bold, in quotes or in one of LaTeX's fonts, or with a full stop.
fn plain_number(text: &str) -> Option<f64> {
    let is_markup = |it: char| it.is_whitespace() || "*$\"'".contains(it);
    let text = text.trim_start_matches(is_markup);
    let text = text.trim_end_matches(|it| is_markup(it) || it == '.');
    let in_font = |font: &&str| text.strip_prefix(*font)?.strip_suffix('}');
    literal::json_number(LATEX_FONTS.iter().find_map(in_font).unwrap_or(text).trim())
}

/// The last `{"bbox_2d": ...}` objects that have only commas between them, as in a list.
fn last_run_of_boxes(objects: &[Object], text: &str) -> Option<List<Rect>> {
    let adjoin = |a: &Object, b: &Object| {
        let between = text.get(a.span.end..b.span.start);
        let is_comma = |it: &str| it.chars().all(|it| it == ',' || it.is_whitespace());
        a.bbox_2d.and(b.bbox_2d).is_some() && between.is_some_and(is_comma)
    };
    let run = objects
        .chunk_by(adjoin)
        .rfind(|run| run[0].bbox_2d.is_some())?;
    run.iter().map(|it| Rect::read(it.bbox_2d?)).collect()
}
