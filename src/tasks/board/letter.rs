//! The S on the start cell, drawn with a round pen along the strokes in `art/fonts.json`.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

/// A pixel's coverage runs from 0 to this.
pub(super) const FULL: u8 = 4;
/// Letters up to this size are drawn once and kept.
const LARGEST_KEPT: usize = 128;
/// Samples along each side of a pixel.
const SAMPLES: usize = 4;

pub(super) static FONTS: LazyLock<Vec<Font>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("art/fonts.json")).expect("the bundled fonts are valid")
});

#[derive(Deserialize)]
pub(super) struct Font {
    pub name: &'static str,
    strokes: Vec<Stroke>,
    #[serde(skip, default = "nothing_drawn")]
    drawn: [OnceLock<Vec<u8>>; LARGEST_KEPT + 1],
}

fn nothing_drawn() -> [OnceLock<Vec<u8>>; LARGEST_KEPT + 1] {
    [const { OnceLock::new() }; _]
}

#[derive(Deserialize)]
struct Stroke {
    smooth: bool,
    /// x, y and the pen's radius, in hundredths of the letter's size.
    points: Vec<[i64; 3]>,
}

impl Font {
    /// The coverage of each pixel in a square of side `size`.
    pub fn letter(&self, size: usize) -> Cow<'_, [u8]> {
        match self.drawn.get(size) {
            Some(kept) => kept.get_or_init(|| self.draw(size)).into(),
            None => self.draw(size).into(),
        }
    }

    fn draw(&self, size: usize) -> Vec<u8> {
        // Positions are in hundredths of a sample, so integers suffice and every machine agrees.
        let side = size * SAMPLES;
        let mut inked = vec![false; side * side];
        for [x, y, radius] in self
            .strokes
            .iter()
            .flat_map(|stroke| stroke.dabs(side as i64))
        {
            let near = |centre: i64| {
                ((centre - radius) / 100).max(0)..((centre + radius) / 100 + 1).min(side as i64)
            };
            for (row, col) in near(y).flat_map(|row| near(x).map(move |col| (row, col))) {
                let (down, right) = (row * 100 + 50 - y, col * 100 + 50 - x);
                inked[row as usize * side + col as usize] |=
                    down * down + right * right <= radius * radius;
            }
        }
        let mut hits = vec![0u8; size * size];
        for at in (0..inked.len()).filter(|&at| inked[at]) {
            hits[at / side / SAMPLES * size + at % side / SAMPLES] += 1;
        }
        let all = (SAMPLES * SAMPLES) as u8;
        hits.into_iter()
            .map(|hits| (hits * FULL + all / 2) / all)
            .collect()
    }
}

impl Stroke {
    /// Pen positions close enough together to leave a smooth line, all multiplied by `zoom`.
    fn dabs(&self, zoom: i64) -> Vec<[i64; 3]> {
        let mut points: Vec<_> = self
            .points
            .iter()
            .map(|point| point.map(|v| v * zoom))
            .collect();
        for _ in 0..if self.smooth { 3 } else { 0 } {
            // Chaikin's corner cutting, keeping both ends.
            let cuts = points
                .windows(2)
                .flat_map(|ends| [1, 3].map(|step| along(ends, step, 4)));
            points = [points[0]]
                .into_iter()
                .chain(cuts)
                .chain(points.last().copied())
                .collect();
        }
        let steps = if self.smooth { 2 } else { 16 };
        let line = |ends| (0..=steps).map(move |step| along(ends, step, steps));
        points.windows(2).flat_map(line).collect()
    }
}

fn along(ends: &[[i64; 3]], step: i64, steps: i64) -> [i64; 3] {
    std::array::from_fn(|axis| (ends[0][axis] * (steps - step) + ends[1][axis] * step) / steps)
}
