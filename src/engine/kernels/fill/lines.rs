//! Filling up to 32×32 cells by whole lines: every row's runs at once, then every column's.
//!
//! The rounds count the corners on the way, not the steps.
#![expect(unused_assignments, reason = "the last step of an unrolled loop")]

use crate::engine::cpu::{Lanes, tuned, unrolled};
use crate::engine::kernels::plane::{CellSet, Plane, Rows};
use crate::engine::{Cell, Connectivity, Grid};

type Vector = Lanes<[u32; 8]>;

/// Carries `reached` along the columns of `open`, through each band's four rows in the order
/// given. `behind(lanes, n)` is what lies `n` bands before each lane.
#[inline(always)]
fn along_columns(
    open: [Vector; 4],
    [a, b, c, d]: [Vector; 4],
    behind: impl Fn(Vector, usize) -> Vector,
) -> [Vector; 4] {
    // As in a carry-lookahead adder: what leaves each band by itself, then what passes through
    // whole bands, and last what that adds inside each.
    let b = b | (a & open[1]);
    let c = c | (b & open[2]);
    let mut leaving = d | (c & open[3]);
    let mut through = open[0] & open[1] & open[2] & open[3];
    unrolled!(for bands in [1, 2, 4] {
        leaving = leaving | (through & behind(leaving, bands));
        through = through & behind(through, bands);
    });
    let entering = behind(leaving, 1) & open[0];
    let second = entering & open[1];
    [a | entering, b | second, c | (second & open[2]), leaving]
}

#[inline(always)]
fn reversed([a, b, c, d]: [Vector; 4]) -> [Vector; 4] {
    [d, c, b, a]
}

/// The cells that the open cell `start` reaches, and how many they are.
pub fn fill(grid: &Grid, start: Cell, connectivity: Connectivity) -> (Rows, usize) {
    tuned!(|cpu| {
        let (open, mut reached) = (Plane::of_grid(cpu, grid), Plane::of_cells(cpu, &[start]));
        loop {
            let mut across = reached;
            unrolled!(for at in [0, 1, 2, 3] {
                across.0[at] = open.0[at].runs_of(reached.0[at]);
            });
            let down = along_columns(
                open.0,
                across.0,
                #[inline(always)]
                |lanes, bands| lanes.earlier_lanes(bands),
            );
            let up = along_columns(
                reversed(open.0),
                reversed(across.0),
                #[inline(always)]
                |lanes, bands| lanes.later_lanes(bands),
            );
            reached = Plane(down) | Plane(reversed(up));
            if connectivity == Connectivity::Eight {
                reached = reached | reached.neighbours(Connectivity::Eight, open);
            }
            // The rows were full, so if nothing else was added, all is.
            if !(reached ^ across).any() {
                break;
            }
        }
        let (rows, mut size) = (reached.rows(), 0);
        for row in rows.as_flattened() {
            size += row.count_ones() as usize;
        }
        (rows, size)
    })
}
