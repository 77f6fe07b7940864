//! Choosing a picture's size so that a model's processor leaves it as it is.

use super::parameters::{MAX_PIXELS, count};
use super::picture::Frame;
use super::{Parameters, TaskError};

/// Qwen2.5-VL's processor keeps a picture whose sides are multiples of this.
const DEFAULT_MULTIPLE: usize = 28;
/// The usual limit of that processor: 1,280 squares of 28 pixels.
const DEFAULT_MAX_PIXELS: usize = 1_003_520;

/// What a picture's size must satisfy.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    multiple: usize,
    least: usize,
    most: usize,
}

/// The sizes at which a task's art is crisp and legible.
pub(super) struct Zoom {
    /// The side of the smallest cell, in pixels.
    pub smallest: usize,
    /// Larger cells are multiples of this.
    pub step: usize,
    /// The room that the art needs on each side of the grid.
    pub margin: usize,
}

impl Limits {
    pub fn new(given: &Parameters) -> Self {
        let least = count(given.min_pixels).unwrap_or(0);
        let usual = if least < DEFAULT_MAX_PIXELS {
            DEFAULT_MAX_PIXELS
        } else {
            MAX_PIXELS
        };
        Self {
            multiple: count(given.image_multiple).unwrap_or(DEFAULT_MULTIPLE),
            least,
            most: count(given.max_pixels).unwrap_or(usual).min(MAX_PIXELS),
        }
    }

    /// The `usual` frame of a grid of `shape`, with margins that make up the multiples. If that is
    /// not within the limits, one with other cells.
    pub fn frame(self, shape: [usize; 2], zoom: &Zoom, usual: Frame) -> Result<Frame, TaskError> {
        let image_size @ [width, height] = self.rounded(usual.image_size);
        if !(self.least..=self.most).contains(&(width * height)) {
            return self.zoomed(shape, zoom, usual.cell_px[0]);
        }
        let margin = |axis: usize| (image_size[axis] - usual.image_size[axis]) / 2;
        Ok(Frame {
            image_size,
            origin_px: [0, 1].map(|axis| usual.origin_px[axis] + margin(axis)),
            ..usual
        })
    }

    /// A picture with a grid of `shape` in its middle, in cells as near to `usual` as fit.
    ///
    /// A grid that fits with one `usual` size fits with any larger one, since every size below is
    /// tried. So the smallest tells whether a task's every picture will fit.
    fn zoomed(self, shape: [usize; 2], zoom: &Zoom, usual: usize) -> Result<Frame, TaskError> {
        let [rows, cols] = shape;
        let content = |cell: usize| [cols, rows].map(|cells| cells * cell + 2 * zoom.margin);
        let area = |cell: usize| self.rounded(content(cell)).iter().product::<usize>();
        let mut cells = vec![zoom.smallest];
        let mut cell = zoom.smallest;
        while cell < usual || area(cell) < self.least {
            cell = (cell + 1).next_multiple_of(zoom.step);
            cells.push(cell);
        }
        let framed = |cell: usize| {
            let [width, height] = self.around(content(cell))?;
            Some(Frame {
                image_size: [width, height],
                origin_px: [(width - cols * cell) / 2, (height - rows * cell) / 2],
                cell_px: [cell; 2],
            })
        };
        let found = cells.into_iter().rev().find_map(framed);
        found.ok_or_else(|| self.refusal(shape, self.rounded(content(zoom.smallest))))
    }

    fn rounded(self, size: [usize; 2]) -> [usize; 2] {
        size.map(|side| side.next_multiple_of(self.multiple))
    }

    /// A size within the limits that holds `content`, and has about its proportions.
    fn around(self, content: [usize; 2]) -> Option<[usize; 2]> {
        let [width, height] = self.rounded(content);
        if width * height >= self.least {
            return (width * height <= self.most).then_some([width, height]);
        }
        let ideal = (self.least * width / height).isqrt() / self.multiple;
        let widths = (ideal..=2 * ideal).chain((ideal / 2..ideal).rev());
        widths
            .map(|multiples| width.max(multiples * self.multiple))
            .map(|width| self.rounded([width, height.max(self.least.div_ceil(width))]))
            .find(|[width, height]| width * height <= self.most)
    }

    fn refusal(self, [rows, cols]: [usize; 2], [width, height]: [usize; 2]) -> TaskError {
        let Self {
            multiple,
            least,
            most,
        } = self;
        TaskError::Parameter(if width * height > most {
            format!(
                "max_pixels={most} is too few: a scene of {rows} × {cols} cells is legible only \
                 from {width} × {height} = {} pixels; raise it, or ask for a smaller scene",
                width * height
            )
        } else {
            format!(
                "no picture of {rows} × {cols} cells has from min_pixels={least} to \
                 max_pixels={most} pixels with image_multiple={multiple}; widen the limits"
            )
        })
    }

    /// Refuses limits that any of `shapes` does not fit, naming the largest that does not.
    pub fn check(self, mut shapes: Vec<[usize; 2]>, zoom: &Zoom) -> Result<(), TaskError> {
        let area = |shape: &[usize; 2]| {
            let sides = shape.map(|cells| cells * zoom.smallest + 2 * zoom.margin);
            self.rounded(sides).iter().product::<usize>()
        };
        shapes.sort_by_key(area);
        let fits = |shape| self.zoomed(shape, zoom, zoom.smallest).map(drop);
        shapes.into_iter().rev().try_for_each(fits)
    }
}
