//! Reading a reply's boxes and matching them to the true ones.

use std::collections::BTreeSet;

use pathfinding::prelude::{Matrix, kuhn_munkres};

use super::literal::{items, member, number, unquote};
use super::options::Parse;
use crate::engine::List;

const LIST: &[char] = &['[', '('];

/// A box whose corners are in order and which has area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect([f64; 4]);

impl Rect {
    pub fn new(corners: [f64; 4]) -> Option<Self> {
        let [x0, y0, x1, y1] = corners;
        let valid = corners.iter().all(|edge| edge.is_finite()) && x0 != x1 && y0 != y1;
        valid.then(|| Self([x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]))
    }

    /// The box in a list of four numbers.
    pub fn read(value: &str) -> Option<Self> {
        let [x0, y0, x1, y1] = &items(value, LIST)?[..] else {
            return None;
        };
        Self::new([x0, y0, x1, y1].map(|edge| number(edge.value).unwrap_or(f64::NAN)))
    }

    fn area(self) -> f64 {
        let [x0, y0, x1, y1] = self.0;
        (x1 - x0) * (y1 - y0)
    }

    /// Intersection over union. It is 0 where an area overflows or underflows.
    fn iou(self, other: Self) -> f64 {
        let (a, b) = (self.0, other.0);
        let span = |axis: usize| (a[axis + 2].min(b[axis + 2]) - a[axis].max(b[axis])).max(0.0);
        let shared = span(0) * span(1);
        let iou = shared / (self.area() + other.area() - shared);
        if iou > 0.0 { iou.min(1.0) } else { 0.0 }
    }
}

/// The boxes in a value: a list of boxes, one flat box, `{"bboxes": list}`, or any of those in a
/// string. Leniently, a box may also be `{"bbox_2d": box}`. `None` if there is anything else, or
/// any box has no area.
pub(super) fn read(value: &str, parse: Parse) -> Option<List<Rect>> {
    let unquoted = unquote(value);
    let value = unquoted.as_deref().map_or(value, str::trim);
    let one = |value: &str| match parse {
        Parse::Strict => Rect::read(value),
        Parse::Lenient => Rect::read(member(value, "bbox_2d").unwrap_or(value)),
    };
    let list = |value| -> Option<List<Rect>> {
        items(value, LIST)?.iter().map(|it| one(it.value)).collect()
    };
    match member(value, "bboxes") {
        Some(inside) => list(inside),
        None => list(value).or_else(|| Some(vec![one(value)?].into())),
    }
}

/// The summed IoU of the best one-to-one matching, over the larger count.
pub(super) fn reward(a: &[Rect], b: &[Rect]) -> f64 {
    // The solver takes integers. This unit is far finer than any difference that shows.
    const UNIT: f64 = (1u64 << 48) as f64;

    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if few.is_empty() {
        return f64::from(many.is_empty());
    }
    let partners = likely_partners(few, many);
    // At the limit on true boxes these take 128 MiB, which the system may refuse.
    let mut weights = List::with_capacity(few.len() * partners.len());
    for rect in few {
        weights.extend(partners.iter().map(|it| (rect.iou(*it) * UNIT) as i64));
    }
    let weights = Matrix::from_vec(few.len(), partners.len(), weights.into_vec());
    let (_, chosen) = kuhn_munkres(&weights.expect("there is a weight for each pair"));
    let overlaps = few
        .iter()
        .zip(chosen)
        .map(|(rect, at)| rect.iou(partners[at]));
    overlaps.sum::<f64>() / many.len() as f64
}

/// Enough of `many` for a best matching, so that a flood of boxes does not enlarge the matrix.
///
/// Each of `few` needs only its `few.len()` best partners: its rivals cannot take them all.
fn likely_partners(few: &[Rect], many: &[Rect]) -> Vec<Rect> {
    if many.len() <= few.len() * few.len() {
        return many.to_vec();
    }
    let mut kept = BTreeSet::new();
    for rect in few {
        let mut ranked: List<(f64, usize)> = many.iter().map(|it| rect.iou(*it)).zip(0..).collect();
        let (best, ..) = ranked.select_nth_unstable_by(few.len(), |a, b| b.0.total_cmp(&a.0));
        kept.extend(best.iter().map(|&(_, at)| at));
    }
    kept.into_iter().map(|at| many[at]).collect()
}
