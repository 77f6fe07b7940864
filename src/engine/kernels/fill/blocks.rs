//! Filling a grid as 16×16 blocks, each one vector, with a queue of the blocks that can grow.

use crate::engine::bits::set_bits;
use crate::engine::cpu::{Cpu, inlined, tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::kernels::plane::Square;
use crate::engine::{Cell, Connectivity, Grid, List};

type BlockRows = [u16; 16];

/// A block's open cells that are not reached yet, and those of them that something has touched.
/// A block is queued exactly while it has any of the second.
type Block = [BlockRows; 2];
const UP: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
const DOWN: usize = 3;
const UNSEEN: usize = 0;
const SEEDS: usize = 1;

/// A fill that can be stopped at some cells, and taken up again from any.
pub struct Flood {
    /// With a border of empty blocks. One empty column serves both sides.
    blocks: List<Block>,
    /// The cells that are reached but not passed. Empty if there are none.
    stops: List<BlockRows>,
    /// The cells that cannot be left in each direction. Empty if there are none.
    bars: List<[BlockRows; 4]>,
    stride: usize,
    queued: List<bool>,
    /// No block is queued twice, so the ring never fills.
    ring: List<u32>,
    head: usize,
    tail: usize,
    connectivity: Connectivity,
}

/// Writes each block of `grid` to the `part` of its entry in `blocks`.
#[inline(always)]
fn cut<T>(grid: &Grid, stride: usize, blocks: &mut [T], part: impl Fn(&mut T) -> &mut BlockRows) {
    let (width, mut pace) = (grid.stride(), Pace::default());
    for (band, blocks) in grid
        .words
        .chunks(16 * width)
        .zip(blocks[stride + 1..].chunks_mut(stride))
    {
        for (at, blocks) in blocks[..stride - 1].chunks_mut(4).enumerate() {
            // Sixteen words, one below the other, are four blocks side by side.
            let mut words = [0; 16];
            words
                .iter_mut()
                .zip(band[at..].iter().step_by(width))
                .for_each(|(word, cells)| *word = *cells);
            for (across, block) in blocks.iter_mut().enumerate() {
                *part(block) = words.map(|word| (word >> (16 * across)) as u16);
            }
        }
        pace.spend(band.len());
    }
}

/// Moves cells `by` places up, left, right or down. `by` is 1, 2, 4 or 8.
#[inline(always)]
fn moved(cells: Square, direction: usize, by: usize) -> Square {
    match direction {
        UP => cells.later_lanes(by),
        LEFT => cells.shifted_down(by as i32),
        RIGHT => cells.shifted_up(by as i32),
        _ => cells.earlier_lanes(by),
    }
}

/// `reached`, and all that it leads to straight on in `direction` by entering cells of `open`.
/// The reach doubles with each step, as `open` comes to mean that so many cells behind are too.
#[inline(always)]
fn along(mut open: Square, mut reached: Square, direction: usize) -> Square {
    unrolled!(for by in [1, 2, 4, 8] {
        reached = reached | (open & moved(reached, direction, by));
        open = open & moved(open, direction, by);
    });
    let _ = open;
    reached
}

impl Flood {
    /// `bars` count only beside `stops`, and with four neighbours.
    pub fn new(
        open: &Grid,
        stops: Option<&Grid>,
        bars: Option<&[Grid; 4]>,
        connectivity: Connectivity,
    ) -> Self {
        let stride = open.cols().div_ceil(16) + 1;
        let len = (open.rows().div_ceil(16) + 2) * stride + 1;
        let mut flood = Self {
            blocks: List::zeros(len),
            stops: List::zeros(stops.map_or(0, |_| len)),
            bars: List::zeros(bars.map_or(0, |_| len)),
            stride,
            ring: List::zeros(len.next_power_of_two()),
            queued: List::filled(false, len),
            head: 0,
            tail: 0,
            connectivity,
        };
        tuned!(|_| {
            cut(open, stride, &mut flood.blocks, |block| &mut block[UNSEEN]);
            if let Some(stops) = stops {
                cut(stops, stride, &mut flood.stops, |rows| rows);
            }
            for (direction, bars) in bars.into_iter().flatten().enumerate() {
                cut(bars, stride, &mut flood.bars, |block| &mut block[direction]);
            }
        });
        flood
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, usize, u16) {
        (
            (cell.row / 16 + 1) * self.stride + 1 + cell.col / 16,
            cell.row % 16,
            1 << (cell.col % 16),
        )
    }

    /// Enters `cell` with the next run, if it is open and new.
    #[inline(always)]
    pub fn seed(&mut self, cell: Cell) {
        let (at, row, bit) = self.place(cell);
        let (block, wrap) = (&mut self.blocks[at], self.ring.len() - 1);
        let touched = block[UNSEEN][row] & bit;
        self.ring[self.tail & wrap] = at as u32;
        self.tail += usize::from(!self.queued[at] & (touched != 0));
        self.queued[at] |= touched != 0;
        block[SEEDS][row] |= touched;
    }

    /// Whether the open cell `cell` has been reached.
    pub fn has(&self, cell: Cell) -> bool {
        let (at, row, bit) = self.place(cell);
        self.blocks[at][UNSEEN][row] & bit == 0
    }

    /// Spreads from the seeds as far as it can, and appends the stops that it meets to `met`.
    pub fn run(&mut self, met: &mut List<Cell>) {
        tuned!(|cpu| match (self.connectivity, self.stops.is_empty()) {
            (Connectivity::Four, true) => self.grow::<false, false>(cpu, met),
            (Connectivity::Four, false) => self.grow::<false, true>(cpu, met),
            (Connectivity::Eight, true) => self.grow::<true, false>(cpu, met),
            (Connectivity::Eight, false) => self.grow::<true, true>(cpu, met),
        });
    }

    #[inline(always)]
    fn grow<const CORNERS: bool, const STOPS: bool>(&mut self, cpu: Cpu, met: &mut List<Cell>) {
        let (blocks, ring, stride) = (&mut self.blocks[..], &mut self.ring[..], self.stride);
        let (mut head, mut tail, wrap, mut pace) =
            (self.head, self.tail, ring.len() - 1, Pace::default());
        let queued = &mut self.queued[..blocks.len()];
        while head != tail {
            let at = ring[head & wrap] as usize;
            head += 1;
            queued[at] = false;
            let [unseen, seeds] = [cpu.lanes(blocks[at][UNSEEN]), cpu.lanes(blocks[at][SEEDS])];
            let stops = cpu.lanes(if STOPS { self.stops[at] } else { [0; 16] });
            let (open, from) = (unseen.without(stops), seeds.without(stops));
            let bars = self
                .bars
                .get(at)
                .filter(|_| STOPS && !CORNERS)
                .unwrap_or(&[[0; 16]; 4]);
            let line = inlined(
                #[inline(always)]
                |from: Square, direction: usize| {
                    along(
                        open.without(moved(cpu.lanes(bars[direction]), direction, 1)),
                        from,
                        direction,
                    )
                },
            );
            let across = if STOPS && !CORNERS {
                line(from, LEFT) | line(from, RIGHT)
            } else {
                open.runs_of(from)
            };
            let mut new = line(across, UP) | line(across, DOWN);
            if !STOPS && !CORNERS {
                // One more bend costs less than the round that it saves.
                new = open.runs_of(new);
                new = new | (open & (moved(new, UP, 1) | moved(new, DOWN, 1)));
            }
            let stopped = seeds & stops;
            blocks[at] = [unseen.without(new | stopped).values, [0; 16]];
            if STOPS && stopped.any() {
                let corner = Cell::new((at / stride - 1) * 16, (at % stride - 1) * 16);
                for (band, rows) in stopped.values.as_chunks::<4>().0.iter().enumerate() {
                    let word = rows
                        .iter()
                        .rev()
                        .fold(0, |word, &row| (word << 16) | u64::from(row));
                    set_bits(word).for_each(|bit| {
                        met.push(Cell::new(
                            corner.row + 4 * band + bit / 16,
                            corner.col + bit % 16,
                        ))
                    });
                }
            }
            // A block takes one round at a time, and queues itself if it can still grow. With no
            // branch to guess, the rounds of several blocks overlap in the processor.
            macro_rules! touch {
                ($near:expr, $cells:expr) => {{
                    let block = &mut blocks[$near];
                    let (touched, seeds) =
                        ($cells & cpu.lanes(block[UNSEEN]), cpu.lanes(block[SEEDS]));
                    ring[tail & wrap] = $near as u32;
                    tail += usize::from(!queued[$near] & touched.any());
                    queued[$near] |= touched.any();
                    block[SEEDS] = (seeds | touched).values;
                }};
            }
            if CORNERS {
                let (left, right) = (new.shifted_up(15), new.shifted_down(15));
                unrolled!(
                    for side in [(at, new | new.sides()), (at - 1, left), (at + 1, right)] {
                        let (near, cells) = side;
                        touch!(near, cells | cells.earlier_lanes(1) | cells.later_lanes(1));
                        touch!(near - stride, cells.earlier_lanes(15));
                        touch!(near + stride, cells.later_lanes(15));
                    }
                );
            } else {
                let leaving = inlined(
                    #[inline(always)]
                    |direction: usize| new.without(cpu.lanes(bars[direction])),
                );
                let own = moved(leaving(LEFT), LEFT, 1)
                    | moved(leaving(RIGHT), RIGHT, 1)
                    | moved(leaving(UP), UP, 1)
                    | moved(leaving(DOWN), DOWN, 1);
                touch!(at - stride, leaving(UP).earlier_lanes(15));
                touch!(at + stride, leaving(DOWN).later_lanes(15));
                touch!(at - 1, leaving(LEFT).shifted_up(15));
                touch!(at + 1, leaving(RIGHT).shifted_down(15));
                touch!(at, own);
            }
            pace.spend(1);
        }
        (self.head, self.tail) = (head, tail);
    }

    /// How many cells of `open`, the grid that this was made from, have been reached.
    pub fn size(&self, open: &Grid) -> usize {
        open.count()
            - tuned!(|cpu| {
                let mut unseen = 0;
                for block in &self.blocks {
                    unseen += cpu.lanes(block[UNSEEN]).count() as usize;
                }
                unseen
            })
    }

    /// Opens the reached cells of `open`, the grid that this was made from, in `region`.
    pub fn paint(&self, open: &Grid, region: &mut Grid) {
        region.words.copy_from_slice(&open.words);
        for (row, words) in region.words.chunks_exact_mut(open.stride()).enumerate() {
            let band = &self.blocks[(row / 16 + 1) * self.stride + 1..][..self.stride - 1];
            for (word, blocks) in words.iter_mut().zip(band.chunks(4)) {
                *word ^= blocks.iter().rev().fold(0, |word, block| {
                    (word << 16) | u64::from(block[UNSEEN][row % 16])
                });
            }
        }
    }

    /// Fills `open` from the open cell `start`.
    pub fn fill(open: &Grid, start: Cell, connectivity: Connectivity) -> Self {
        let mut flood = Self::new(open, None, None, connectivity);
        flood.seed(start);
        flood.run(&mut List::new());
        flood
    }
}
