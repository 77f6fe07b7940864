//! Wall tiles, shaped by where the floor is around them.
//!
//! The view is from above and a little to the south. A wall with floor below it shows its face,
//! and a band of coping stones runs round every floor and face. All of it stays within the wall's
//! own cell, so a floor cell is never hidden.

use std::sync::OnceLock;

use super::art::{ART, Sprite, TILE, TileArt, ink};
use crate::engine::{Cell, Grid};

/// The width of the coping with its two edges. A face takes the rest of its tile.
const COPING: usize = 5;

/// Which of the eight cells around a wall are floor, one bit each in the order of `AROUND`.
#[derive(Clone, Copy)]
pub(super) struct Surroundings(u8);

/// Rows down and columns right.
const AROUND: [(isize, isize); 8] = [
    (1, 0),
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 1),
];

impl Surroundings {
    /// The surroundings of every cell, in row-major order. No floor lies on the map's edge.
    pub fn of_all(floor: &Grid) -> Vec<Self> {
        let mut all = vec![Self(0); floor.rows() * floor.cols()];
        for Cell { row, col } in floor.cells() {
            for (bit, (down, right)) in AROUND.into_iter().enumerate() {
                let (row, col) = (
                    row.wrapping_add_signed(-down),
                    col.wrapping_add_signed(-right),
                );
                all[row * floor.cols() + col].0 |= 1 << bit;
            }
        }
        all
    }

    pub fn shows_face(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_deep_rock(self) -> bool {
        self.0 == 0
    }

    /// The coping, to paint over rock or over a face.
    pub fn coping(self) -> &'static Sprite {
        static DRAWN: [OnceLock<Sprite>; 256] = [const { OnceLock::new() }; _];
        DRAWN[usize::from(self.0)].get_or_init(|| {
            let tile: TileArt = std::array::from_fn(|y| {
                std::array::from_fn(|x| match self.distance_to_opening(y, x) {
                    1 => ink(b'6'),
                    2..COPING => ART.wall_top.tile[y][x],
                    COPING => ink(b'0'),
                    _ => ink(b'.'),
                })
            });
            Sprite {
                tile,
                ..ART.wall_top
            }
        })
    }

    /// How many pixels, diagonals counting as one, to the nearest floor or face.
    fn distance_to_opening(self, y: usize, x: usize) -> usize {
        const SIDE: isize = TILE as isize;
        let gap = |at: usize, from: isize, to: isize| {
            (from - at as isize).max(at as isize - (to - 1)).max(0) as usize
        };
        let floors = AROUND
            .into_iter()
            .enumerate()
            .filter(|(bit, _)| self.0 >> bit & 1 == 1);
        let distances = floors.map(|(_, (down, right))| {
            let face_top = (down - 1) * SIDE + COPING as isize;
            gap(y, face_top, (down + 1) * SIDE).max(gap(x, right * SIDE, (right + 1) * SIDE))
        });
        distances.min().unwrap_or(usize::MAX)
    }
}
