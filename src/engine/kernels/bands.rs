//! Sets of cells on a grid of middling size, as vectors in memory.
//!
//! A set has a strip of vectors for each word of a row. Each lane of a strip is a band of a quarter of
//! the rows, so the rows above and below those of one vector are the vectors before and after it. An
//! empty strip lies on either side.
//!
//! ```text
//!            lane 0   lane 1   lane 2   lane 3      of a grid with 12 rows
//! vector 0   row 0    row 3    row 6    row 9
//! vector 1   row 1    row 4    row 7    row 10
//! vector 2   row 2    row 5    row 8    row 11
//! ```

use crate::engine::cpu::{Cpu, Lanes, inlined, tuned};
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid};

pub type Vector = [u64; 4];

/// Where the cells of a grid of one shape lie.
#[derive(Clone, Copy)]
pub struct Bands {
    /// The vectors in a strip.
    pub height: usize,
    pub strips: usize,
}

type Words = Lanes<[u64; 4]>;

impl Bands {
    pub fn of(grid: &Grid) -> Self {
        Self {
            height: grid.rows().div_ceil(4),
            strips: grid.stride(),
        }
    }

    /// The vectors that hold cells.
    #[inline(always)]
    pub fn used(self) -> usize {
        self.strips * self.height
    }

    /// The vectors of a set, with its empty strips.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.used() + 2 * self.height
    }

    /// The vector, the lane and the bit of `cell`.
    #[inline(always)]
    pub fn place(self, cell: Cell) -> (usize, usize, usize) {
        let (lane, at) = (cell.row / self.height, cell.row % self.height);
        ((cell.col / 64 + 1) * self.height + at, lane, cell.col % 64)
    }

    /// Puts the open cells of `grid` in the empty `set`.
    pub fn load(self, grid: &Grid, set: &mut [Vector]) {
        for (lane, band) in grid.words.chunks(self.used()).enumerate() {
            for (at, words) in band.chunks_exact(self.strips).enumerate() {
                for (strip, &word) in (1..).zip(words) {
                    set[strip * self.height + at][lane % 4] = word;
                }
            }
        }
    }

    /// Writes to `into` what `keep` makes of each vector: its place among the used ones, its cells in
    /// `from`, and the open cells that are one step from any of `from`.
    #[inline(always)]
    pub fn step(
        self,
        cpu: Cpu,
        stencil: Stencil,
        sets @ [_, from]: [&[Vector]; 2],
        into: &mut [Vector],
        mut keep: impl FnMut(usize, Words, Words) -> Words,
    ) {
        match (stencil, self.strips) {
            (Stencil::Four, 1) => self.plain::<false, false>(cpu, sets, into, keep),
            (Stencil::Four, _) => self.plain::<false, true>(cpu, sets, into, keep),
            (Stencil::Eight, _) => self.plain::<true, true>(cpu, sets, into, keep),
            _ => {
                self.past_sides(stencil, sets, into);
                let pairs = into[self.height..][..self.used()]
                    .iter_mut()
                    .zip(&from[self.height..]);
                for (at, (near, before)) in pairs.enumerate() {
                    *near = keep(at, cpu.lanes(*before), cpu.lanes(*near)).values;
                }
            }
        }
    }

    /// The strip `strip` of `set`, between those to its left and right.
    #[inline(always)]
    fn three_strips(self, set: &[Vector], strip: usize) -> [&[Vector]; 3] {
        let set = &set[strip * self.height..];
        let strip = |at: usize| &set[at * self.height..][..self.height];
        [strip(0), strip(1), strip(2)]
    }

    /// `CORNERS` says that there are diagonal steps, and `WIDE` that there may be several strips.
    #[inline(always)]
    fn plain<const CORNERS: bool, const WIDE: bool>(
        self,
        cpu: Cpu,
        [open, from]: [&[Vector]; 2],
        into: &mut [Vector],
        mut keep: impl FnMut(usize, Words, Words) -> Words,
    ) {
        let height = self.height;
        for strip in 0..if WIDE { self.strips } else { 1 } {
            let [left, own, right] = self.three_strips(from, strip);
            let open = &open[(strip + 1) * height..][..height];
            let into = &mut into[(strip + 1) * height..][..height];
            let beside = inlined(
                #[inline(always)]
                |at: usize| match WIDE {
                    true => sides([
                        cpu.lanes(left[at]),
                        cpu.lanes(own[at]),
                        cpu.lanes(right[at]),
                    ]),
                    false => cpu.lanes(own[at]).sides(),
                },
            );
            // The columns of the next row that a vector's cells touch.
            let touched = inlined(
                #[inline(always)]
                |at: usize| match CORNERS {
                    true => cpu.lanes(own[at]) | beside(at),
                    false => cpu.lanes(own[at]),
                },
            );
            let (mut above, mut here) = (touched(height - 1).earlier_lanes(1), touched(0));
            let last = here.later_lanes(1);
            let mut grow = inlined(
                #[inline(always)]
                |at: usize, below: Words| {
                    let near = (above | below | beside(at)) & cpu.lanes(open[at]);
                    into[at] = keep(strip * height + at, cpu.lanes(own[at]), near).values;
                    (above, here) = (here, below);
                },
            );
            for below in 1..height {
                grow(below - 1, touched(below));
            }
            grow(height - 1, last);
        }
    }

    /// Writes the open cells that are one step from any of `from`, where diagonal steps need sides.
    fn past_sides(self, stencil: Stencil, [open, from]: [&[Vector]; 2], into: &mut [Vector]) {
        let height = self.height;
        macro_rules! three {
            (|$at:ident| $words:expr) => {
                [
                    {
                        let $at = 0;
                        $words
                    },
                    {
                        let $at = 1;
                        $words
                    },
                    {
                        let $at = 2;
                        $words
                    },
                ]
            };
        }
        tuned!(|cpu| for strip in 0..self.strips {
            let (cells, open) = (
                self.three_strips(from, strip),
                self.three_strips(open, strip),
            );
            // A vector of each of the three strips of `from`, and the middle one's open cells.
            macro_rules! row {
                ($row:expr $(, $moved:ident)?) => {(
                    three!(|at| cpu.lanes(cells[at][$row])$(.$moved(1))?),
                    cpu.lanes(open[1][$row])$(.$moved(1))?,
                )};
            }
            let (mut above, mut here) = (row!(height - 1, earlier_lanes), row!(0));
            let last = row!(0, later_lanes);
            for (row, into) in into[(strip + 1) * height..][..height]
                .iter_mut()
                .enumerate()
            {
                let below = if row + 1 < height {
                    row!(row + 1)
                } else {
                    last
                };
                let mut near = sides(here.0);
                for (cells, open_there) in [above, below] {
                    let masked = sides(three!(|at| cells[at] & cpu.lanes(open[at][row])));
                    near = near | stencil.touched(cells[1], open_there, [sides(cells), masked]);
                }
                *into = (near & here.1).values;
                (above, here) = (here, below);
            }
        });
    }
}

/// The cells to the left and right of those in three strips that lie in the middle one.
#[inline(always)]
fn sides([left, own, right]: [Words; 3]) -> Words {
    own.sides() | left.shifted_down(63) | right.shifted_up(63)
}
