//! A jump's lengths on the lattice: the cells that the body overlaps, and how far it can slide.
//!
//! A player's speed up or down follows from their *depth*: how far the bottom line of their band
//! lies under the top of their arc, in eighths of a tile.

use std::ops::RangeInclusive;

use super::jump::Jump;
use super::span::Span;
use crate::engine::{Cell, List};

/// A band's number: twice its row, and one more for the lower of the two.
pub type Band = u32;

/// The places across a tile.
pub const ACROSS: i64 = 32;
/// The depths down a tile.
const DOWN: u16 = 8;
/// A fall is at most so many times as fast as the take-off.
const FASTEST_FALL: f64 = 1.5;

#[inline(always)]
pub fn is_lower(band: Band) -> bool {
    band % 2 == 1
}

#[derive(Clone, Debug)]
pub struct Physics {
    /// It is even, so that the body can be in the middle of a cell.
    width: i64,
    /// How many rows above its feet a standing body overlaps.
    rows_above: usize,
    /// Of an upper band and a lower one.
    thickness: [u16; 2],
    /// The depth of a take-off.
    pub height: u16,
    /// The depth past which a fall gains no speed.
    pub deepest: u16,
    pub air_jumps: u8,
    pub drop_through: bool,
    /// At each depth, how far the body can go sideways in an upper band and in a lower one.
    slides: List<[u16; 2]>,
}

impl Physics {
    pub fn new(jump: &Jump) -> Self {
        let tall = (jump.body[1] * f64::from(DOWN)).ceil() as u16;
        let upper = (tall - 1) % DOWN + 1;
        let thickness = [upper, DOWN - upper];
        let at_full_speed = FASTEST_FALL * FASTEST_FALL;
        // How far the player can go sideways in the time that it takes to fall to `depth`.
        let carry = |depth: u16| {
            let heights = f64::from(depth) / f64::from(DOWN) / jump.height;
            let rises = match heights < at_full_speed {
                true => heights.sqrt(),
                false => (heights + at_full_speed) / (2.0 * FASTEST_FALL),
            };
            rises * jump.distance / 2.0 * ACROSS as f64
        };
        let slide = |depth: u16, thickness| {
            (carry(depth) - carry(depth.saturating_sub(thickness)) + 0.5) as u16
        };
        let deepest = (at_full_speed * jump.height * f64::from(DOWN)).ceil() as u16 + DOWN;
        // However brief a lower band is, it leaves time to step onto a ledge or into a gap.
        let slides = |depth| [slide(depth, upper), slide(depth, thickness[1]).max(1)];
        Self {
            width: 2 * (jump.body[0] * (ACROSS / 2) as f64).ceil() as i64,
            rows_above: usize::from((tall - 1) / DOWN),
            thickness,
            height: (jump.height * f64::from(DOWN)) as u16,
            deepest,
            air_jumps: jump.air_jumps,
            drop_through: jump.drop_through,
            slides: (0..=deepest).map(slides).collect(),
        }
    }

    #[inline(always)]
    pub fn thickness(&self, band: Band) -> u16 {
        self.thickness[band as usize % 2]
    }

    /// The least depth at which a rising player gets into `band`. The line between a row's two
    /// bands is part of the lower one, as a head that only touches a cell is not in it.
    #[inline(always)]
    pub fn least_depth(&self, band: Band) -> u16 {
        u16::from(!is_lower(band))
    }

    /// How far the body can go sideways as it passes `band` once.
    #[inline(always)]
    pub fn slide(&self, band: Band, depth: u16) -> u16 {
        self.slides[usize::from(depth)][band as usize % 2]
    }

    /// The rows that the body overlaps, unless its head is above the grid.
    #[inline]
    pub fn rows(&self, band: Band) -> Option<RangeInclusive<usize>> {
        let row = band as usize / 2;
        Some(row.checked_sub(self.rows_above + usize::from(!is_lower(band)))?..=row)
    }

    /// The columns that the body overlaps from somewhere in `span`.
    #[inline]
    pub fn cols(&self, span: Span) -> RangeInclusive<usize> {
        (span.first / ACROSS) as usize..=((span.last + self.width - 1) / ACROSS) as usize
    }

    /// The bands in which the body overlaps `row`.
    pub fn bands_over(&self, row: usize) -> RangeInclusive<Band> {
        2 * row as Band..=2 * (row + self.rows_above + 1) as Band
    }

    /// The places at which the body overlaps any of `cols`.
    #[inline]
    pub fn span_over(&self, cols: RangeInclusive<usize>) -> Span {
        let (first, last) = (*cols.start() as i64, *cols.end() as i64);
        Span::new(first * ACROSS - self.width + 1, (last + 1) * ACROSS - 1)
    }

    /// The places at which the body is inside a grid of so many columns.
    pub fn span_inside(&self, cols: usize) -> Span {
        Span::new(0, cols as i64 * ACROSS - self.width)
    }

    /// The place at which the body is in the middle of `col`, and those at which it is as much in
    /// that column as it can be.
    pub fn span_on(&self, col: usize) -> (i64, Span) {
        let middle = col as i64 * ACROSS + (ACROSS - self.width) / 2;
        let slack = (ACROSS - self.width).unsigned_abs() / 2;
        (middle, Span::at(middle).widened(slack as u16))
    }

    /// The cell of the middle of the feet.
    pub fn feet(&self, band: Band, x: i64) -> Cell {
        Cell::new(band as usize / 2, ((x + self.width / 2) / ACROSS) as usize)
    }
}
