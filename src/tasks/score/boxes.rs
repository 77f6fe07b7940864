//! Reading a reply's boxes and matching them to the true ones.

use pathfinding::prelude::{Matrix, kuhn_munkres};

use super::json::ObjectReader;
use super::reply::unquote;

/// A box whose corners are in order and which has area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect([f64; 4]);

impl Rect {
    pub fn new(corners: [f64; 4]) -> Option<Self> {
        let [x0, y0, x1, y1] = corners;
        let valid = corners.iter().all(|edge| edge.is_finite()) && x0 != x1 && y0 != y1;
        valid.then(|| Self([x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]))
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

/// The boxes in a JSON value: a list of boxes, one flat box, `{"bboxes": list}`, or any of those
/// as a JSON string. `None` if there is anything else, or any box has no area.
pub(super) fn read(value: &str) -> Option<Vec<Rect>> {
    let unquoted = unquote(value);
    let value = unquoted.as_deref().map_or(value, str::trim);
    let corners: Vec<[f64; 4]> = if value.starts_with('{') {
        let mut reader = ObjectReader::new(value);
        reader.read(0).filter(|&end| end == value.len())?;
        let mut members = reader.members.iter();
        let list = members.rfind(|member| unquote(member.key).as_deref() == Some("bboxes"))?;
        serde_json::from_str(list.value).ok()?
    } else {
        let flat = |_| serde_json::from_str(value).map(|corners| vec![corners]);
        serde_json::from_str(value).or_else(flat).ok()?
    };
    corners.into_iter().map(Rect::new).collect()
}

/// The summed IoU of the best one-to-one matching, over the larger count.
pub(super) fn reward(a: &[Rect], b: &[Rect]) -> f64 {
    // The solver takes integers. This unit is far finer than any difference that shows.
    const UNIT: f64 = (1u64 << 48) as f64;

    // With the shorter list as rows, the time is linear in the longer one.
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if few.is_empty() {
        return f64::from(many.is_empty());
    }
    let weight = |(row, col): (usize, usize)| (few[row].iou(many[col]) * UNIT) as i64;
    let (_, partners) = kuhn_munkres(&Matrix::from_fn(few.len(), many.len(), weight));
    let overlaps = few
        .iter()
        .zip(partners)
        .map(|(rect, partner)| rect.iou(many[partner]));
    overlaps.sum::<f64>() / many.len() as f64
}
