//! Indexed pictures, and the one place where cells become pixels.

use serde::{Deserialize, Serialize, Serializer};

use super::TaskError;
use crate::engine::Cell;
use crate::png;

/// `[x0, y0, x1, y1]`, far edges exclusive.
pub type PixelBox = [usize; 4];

/// Where the grid lies in its picture. Pairs are `[x, y]`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Frame {
    pub image_size: [usize; 2],
    pub origin_px: [usize; 2],
    pub cell_px: [usize; 2],
}

impl Frame {
    pub fn cell_box(&self, cell: Cell) -> PixelBox {
        let [width, height] = self.cell_px;
        let x = self.origin_px[0] + cell.col * width;
        let y = self.origin_px[1] + cell.row * height;
        [x, y, x + width, y + height]
    }

    /// The box in thousandths of the picture, each edge rounded to the nearest.
    pub fn thousandths(&self, pixels: PixelBox) -> PixelBox {
        std::array::from_fn(|edge| {
            let size = self.image_size[edge % 2];
            (pixels[edge] * 1000 + size / 2) / size
        })
    }
}

/// Red, green and blue; `"#rrggbb"` in art files and traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "&str")]
pub(super) struct Color(pub [u8; 3]);

impl Color {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// This colour moved `percent` of the way to `other`.
    pub fn towards(self, other: Self, percent: usize) -> Self {
        Self(std::array::from_fn(|at| {
            let (from, to) = (usize::from(self.0[at]), usize::from(other.0[at]));
            ((from * (100 - percent) + to * percent + 50) / 100) as u8
        }))
    }
}

impl TryFrom<&str> for Color {
    type Error = String;

    fn try_from(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = value
            .ok_or_else(|| format!("{text} is not #rrggbb"))?
            .to_be_bytes();
        Ok(Self(rgb))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = *b"#000000";
        for (pair, channel) in text[1..].chunks_exact_mut(2).zip(self.0) {
            pair[0] = b"0123456789abcdef"[usize::from(channel >> 4)];
            pair[1] = b"0123456789abcdef"[usize::from(channel & 15)];
        }
        serializer.serialize_str(str::from_utf8(&text).expect("hex digits are ASCII"))
    }
}

/// The colours that each kind of cell is drawn in. No colour has two roles, so a reader that has
/// only the trace can tell the kinds apart whatever the art looks like.
#[derive(Debug, Default, Serialize)]
pub(super) struct KeyColors {
    pub wall: Vec<Color>,
    pub floor: Vec<Color>,
    pub start: Vec<Color>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boulder: Vec<Color>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chest: Vec<Color>,
}

/// Rows of palette indices, each to be shown as `scale` by `scale` pixels.
pub(super) struct Canvas {
    pub width: usize,
    pub scale: usize,
    pub inks: Vec<u8>,
    pub palette: Vec<Color>,
}

impl Canvas {
    pub fn fill(&mut self, [x0, y0, x1, y1]: PixelBox, ink: u8) {
        for y in y0..y1 {
            self.inks[y * self.width..][x0..x1].fill(ink);
        }
    }

    /// This art, in cells of `tile` inks a side, as `frame` places it on a ground of `margin`.
    /// Every pixel takes one ink, so edges stay sharp.
    pub fn enlarged(self, tile: usize, frame: &Frame, margin: u8) -> Self {
        let ([width, height], [left, top]) = (frame.image_size, frame.origin_px);
        let cell = frame.cell_px[0];
        // Where it can, the encoder does the enlarging, which is several times as fast.
        let scale = cell / tile;
        let divides = |length: &usize| length.is_multiple_of(scale);
        let is_whole = cell.is_multiple_of(tile) && [width, height, left, top].iter().all(divides);
        let scale = if is_whole { scale } else { 1 };
        // The inks of the grid along an axis, each as the place in the art that it shows.
        let sources =
            |inks: usize| (0..inks * cell / tile / scale).map(|at| at * scale * tile / cell);
        let columns: Vec<usize> = sources(self.width).collect();
        let stride = width / scale;
        let mut inks = vec![margin; stride * (height / scale)];
        let mut start = top / scale * stride + left / scale;
        let mut above = None;
        for row in sources(self.inks.len() / self.width) {
            let art = &self.inks[row * self.width..][..self.width];
            if above == Some(row) {
                inks.copy_within(start - stride..start - stride + columns.len(), start);
            } else if is_whole {
                inks[start..][..art.len()].copy_from_slice(art);
            } else {
                let line = inks[start..].iter_mut().zip(&columns);
                line.for_each(|(ink, &column)| *ink = art[column]);
            }
            (above, start) = (Some(row), start + stride);
        }
        Self {
            width: stride,
            scale,
            inks,
            palette: self.palette,
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let palette: Vec<u8> = self.palette.iter().flat_map(|color| color.0).collect();
        png::write(&self.inks, self.width, self.scale, &palette)
    }
}

/// [`png::encode`], with its refusal as a [`TaskError`].
///
/// # Errors
/// As [`png::encode`].
pub fn encode_png(
    pixels: &[u8],
    width: usize,
    height: usize,
    palette: &[u8],
) -> Result<Vec<u8>, TaskError> {
    png::encode(pixels, width, height, palette).map_err(|fault| TaskError::Picture(fault.0))
}
