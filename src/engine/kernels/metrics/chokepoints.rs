//! Finding chokepoints from the walls around them.
//!
//! Round a cell, stretches of floor alternate with arcs of wall. Closing the cell joins its arcs.
//! If two of them were one wall already, the border included, that closes a ring, and parts the
//! floor inside it from the floor outside.
//!
//! ```text
//! # # # # #    `a` has an arc above it and an arc below, which the border joins: a chokepoint.
//! . a . b .    `b` has one above and the pillar below, which is a wall of its own. The floor goes
//! # # . # .    round the pillar, so `b` is none.
//! # # . . .
//! ```

use crate::engine::bits::set_bits;
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::kernels::fill::Atlas;
use crate::engine::{Cell, Connectivity, Grid};

/// The ring round a cell, clockwise from above, as rows and columns from its top left corner.
const RING: [(usize, usize); 8] = [
    (0, 1),
    (0, 2),
    (1, 2),
    (2, 2),
    (2, 1),
    (2, 0),
    (1, 0),
    (0, 0),
];

/// The walls of `open` inside a border of walls, so that each cell moves down and right by one.
fn bordered_walls(open: &Grid) -> Grid {
    let mut walls = Grid::blank(open.rows() + 2, open.cols() + 2);
    walls.open_all();
    let stride = walls.stride();
    for (walls, open) in walls
        .words
        .chunks_exact_mut(stride)
        .skip(1)
        .zip(open.words.chunks_exact(open.stride()))
    {
        let mut carry = 0;
        for (at, walls) in walls.iter_mut().enumerate() {
            let word = open.get(at).copied().unwrap_or(0);
            *walls ^= (word << 1) | std::mem::replace(&mut carry, word >> 63);
        }
    }
    walls
}

/// For each side of the cells whose walls round them are `ring`, whether an arc begins there.
#[inline(always)]
fn arcs(ring: [u64; 8], connectivity: Connectivity) -> [u64; 4] {
    [0, 2, 4, 6].map(|side| {
        let (before, corner, own) = (ring[(side + 6) % 8], ring[(side + 7) % 8], ring[side]);
        match connectivity {
            // A wall in the corner alone parts two sides, and floor there alone is not reached.
            Connectivity::Four => !before & (corner | own),
            Connectivity::Eight => own & !(before & corner),
        }
    })
}

/// The cells of `open` whose closing would split their region.
pub fn chokepoints(open: &Grid, connectivity: Connectivity) -> Grid {
    // Where floor does not pass a corner, wall does, and the reverse.
    let walls = Atlas::new(
        bordered_walls(open),
        match connectivity {
            Connectivity::Four => Connectivity::Eight,
            Connectivity::Eight => Connectivity::Four,
        },
    );
    let (mut found, stride, mut pace) = (
        Grid::walls(open.rows(), open.cols()),
        open.stride(),
        Pace::default(),
    );
    tuned!(|_| for row in 0..open.rows() {
        let near = [
            walls.grid().row(row),
            walls.grid().row(row + 1),
            walls.grid().row(row + 2),
        ];
        for (at, &cells) in open.row(row).iter().enumerate() {
            let mut ring = [0; 8];
            for (walls, (down, right)) in ring.iter_mut().zip(RING) {
                let next = near[down].get(at + 1).copied().unwrap_or(0);
                *walls = ((u128::from(next) << 64 | u128::from(near[down][at])) >> right) as u64;
            }
            let arcs @ [a, b, c, d] = arcs(ring, connectivity);
            for bit in set_bits(cells & ((a & b) | (c & d) | ((a | b) & (c | d)))) {
                let sides = (0..4).map(|side| ((arcs[side] >> bit) & 1) << side).sum();
                let (mut numbers, mut joined) = ([0; 4], false);
                for side in set_bits(sides) {
                    let is_corner = (ring[2 * side] >> bit) & 1 == 0;
                    let (down, right) = RING[(2 * side + 8 - usize::from(is_corner)) % 8];
                    let number = walls.number(Cell::new(row + down, at * 64 + bit + right));
                    joined |= numbers.contains(&number);
                    numbers[side] = number;
                }
                found.words[row * stride + at] |= u64::from(joined) << bit;
            }
            pace.spend(1);
        }
    });
    found
}
