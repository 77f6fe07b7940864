//! Telling a reply that has finished from one that was cut off.
//!
//! Tags cannot tell them apart: a chat template may open the reasoning in the prompt, and every
//! model has tags of its own. But a model that is still thinking writes on after its guess. So
//! there is one rule: **the reply must end with its answer**, or with plain words that run from
//! the answer to a full stop, as in `\boxed{3} chests.`

use super::literal::json_number;

/// What closes Markdown, LaTeX, a quotation or a list.
const CLOSING_MARKS: &str = "*_`$\\)]}\"'";
const FULL_STOPS: [char; 4] = ['.', '!', '。', '！'];

/// Whether `rest`, which follows a reply's `answer` and boxes, adds nothing to them. A comma,
/// another number or a further sentence is how a second thought begins, so none is plain.
pub(super) fn adds_nothing(rest: &str, answer: Option<f64>) -> bool {
    let is_markup = |it: char| it.is_whitespace() || CLOSING_MARKS.contains(it);
    let rest = without_last_tags(rest, |_| true).trim_end_matches(is_markup);
    let is_plain = |word: &str| match json_number(word) {
        Some(number) => Some(number) == answer,
        None => word
            .chars()
            .all(|it| it.is_alphabetic() || "'’-".contains(it)),
    };
    let is_remark = |words: &str| words.split(is_markup).all(is_plain);
    rest.is_empty() || rest.strip_suffix(FULL_STOPS).is_some_and(is_remark)
}

/// `reply` without the tokens that a server may leave after it, such as `<|im_end|>` or `</s>`.
pub(super) fn without_stop_tokens(reply: &str) -> &str {
    without_last_tags(reply, |name| name == "/s" || !name.starts_with('/'))
}

/// `text` without the tags at its end whose names are `unwanted`. An `<answer>` always stays.
fn without_last_tags(mut text: &str, unwanted: impl Fn(&str) -> bool) -> &str {
    while let Some((before, name)) = last_tag(text)
        && unwanted(name)
        && !name.eq_ignore_ascii_case("answer")
    {
        text = before;
    }
    text
}

/// What comes before the tag that ends `text`, and the tag's name.
fn last_tag(text: &str) -> Option<(&str, &str)> {
    let (before, name) = text.trim_end().strip_suffix('>')?.rsplit_once('<')?;
    (!name.contains(char::is_whitespace)).then_some((before, name))
}
