//! What each level's dungeons are made of.

use std::ops::RangeInclusive;

use crate::tasks::parameters::LEVELS;

pub(super) struct DungeonSpec {
    /// In the order of `PROFILES`.
    pub shapes: [Shape; 4],
    /// The plots of a passage, with its home and its fork. At 1, they are the same plot.
    pub passage: usize,
    /// Whether chests keep away from the plots beside the homes and the forks.
    pub secluded: bool,
    /// How often, in percent, a plot other than a home is a bare junction.
    pub junctions: usize,
    pub boulders: RangeInclusive<usize>,
    /// The side of a cell in the picture, if the limits on its size allow.
    pub cell_px: usize,
}

/// Pairs are rows, then columns.
pub(super) struct Shape {
    pub plots: [usize; 2],
    pub cells: [usize; 2],
}

pub(super) const PROFILES: [&str; 4] = ["landscape", "portrait", "square", "wide"];

/// The landscape shape, that on its side, and the square and the wide one, as plots and cells.
const fn shapes([landscape, square, wide]: [[usize; 4]; 3]) -> [Shape; 4] {
    const fn shape([down, across, rows, cols]: [usize; 4]) -> Shape {
        Shape {
            plots: [down, across],
            cells: [rows, cols],
        }
    }
    let [down, across, rows, cols] = landscape;
    let portrait = [across, down, cols, rows];
    [
        shape(landscape),
        shape(portrait),
        shape(square),
        shape(wide),
    ]
}

/// Under Qwen's usual limit of 1,003,520 pixels, every shape up to level 3 fits in its usual
/// cells, and the others in cells of 24 pixels.
pub(super) static BY_LEVEL: [DungeonSpec; LEVELS] = [
    DungeonSpec {
        shapes: shapes([[4, 5, 18, 23], [4, 5, 20, 21], [4, 5, 16, 25]]),
        passage: 1,
        secluded: false,
        junctions: 30,
        boulders: 2..=3,
        cell_px: 48,
    },
    DungeonSpec {
        shapes: shapes([[5, 5, 23, 28], [5, 5, 26, 26], [4, 6, 21, 32]]),
        passage: 2,
        secluded: false,
        junctions: 25,
        boulders: 3..=5,
        cell_px: 32,
    },
    DungeonSpec {
        shapes: shapes([[5, 7, 27, 34], [6, 6, 30, 30], [5, 7, 25, 37]]),
        passage: 3,
        secluded: true,
        junctions: 25,
        boulders: 7..=10,
        cell_px: 32,
    },
    DungeonSpec {
        shapes: shapes([[6, 8, 31, 41], [7, 7, 36, 36], [5, 9, 27, 46]]),
        passage: 4,
        secluded: true,
        junctions: 25,
        boulders: 10..=14,
        cell_px: 32,
    },
    DungeonSpec {
        shapes: shapes([[7, 9, 35, 46], [8, 8, 40, 40], [6, 10, 31, 51]]),
        passage: 5,
        secluded: true,
        junctions: 25,
        boulders: 14..=19,
        cell_px: 32,
    },
];
