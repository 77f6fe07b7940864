//! Many boards of up to 16 columns at once: a board in each lane, and vectors for each row.
//!
//! A step up or down is then just the next row's vectors, and no bit ever crosses a lane.

use std::array::from_fn;

use super::plane::Square;
use crate::engine::Connectivity;
use crate::engine::cpu::{Cpu, inlined, tuned, unrolled};

/// Two vectors of boards. One row's fill is a long chain of steps, and two chains overlap.
pub const BOARDS: usize = 32;
pub const MOST_ROWS: usize = 32;

/// A number for each board.
pub type Counts = [u16; BOARDS];

/// A set of cells on each board. Row `r` of board `b` is `[r][b]`.
pub type Layer = [Counts; MOST_ROWS];

pub const EMPTY: Layer = [[0; BOARDS]; MOST_ROWS];

#[inline(always)]
fn load(cpu: Cpu, row: &Counts, half: usize) -> Square {
    cpu.lanes(row.as_chunks().0[half])
}

#[inline(always)]
fn store(row: &mut Counts, half: usize, lanes: Square) {
    row.as_chunks_mut().0[half] = lanes.values;
}

/// The cells in the next row that a row's `cells` touch.
#[inline(always)]
fn touched<const CORNERS: bool>(cells: Square) -> Square {
    if CORNERS {
        cells | cells.sides()
    } else {
        cells
    }
}

/// Goes through `rows` in order, each filling the runs that it holds or that the last one
/// touches. Returns the bits that it added to any row.
#[inline(always)]
fn sweep<'a, const CORNERS: bool>(
    cpu: Cpu,
    rows: impl Iterator<Item = (&'a Counts, &'a mut Counts)>,
) -> [Square; 2] {
    let (mut last, mut added) = ([cpu.lanes([0; 16]); 2], [cpu.lanes([0; 16]); 2]);
    for (open, reached) in rows {
        unrolled!(for half in [0, 1] {
            let (open, before) = (load(cpu, open, half), load(cpu, reached, half));
            last[half] = open.runs_of(before | (touched::<CORNERS>(last[half]) & open));
            added[half] = added[half] | (last[half] ^ before);
            store(reached, half, last[half]);
        });
    }
    added
}

macro_rules! by_connectivity {
    ($connectivity:expr, $kernel:ident($($argument:expr),*)) => {
        tuned!(|cpu| match $connectivity {
            Connectivity::Four => $kernel::<false>(cpu, $($argument),*),
            Connectivity::Eight => $kernel::<true>(cpu, $($argument),*),
        })
    };
}

/// Grows the open cells `reached` to their whole regions.
pub fn fill(open: &[Counts], reached: &mut [Counts], connectivity: Connectivity) {
    #[inline(always)]
    fn kernel<const CORNERS: bool>(cpu: Cpu, open: &[Counts], reached: &mut [Counts]) {
        let is_done = inlined(
            #[inline(always)]
            |[low, high]: [Square; 2]| !(low | high).any(),
        );
        sweep::<CORNERS>(cpu, open.iter().zip(&mut *reached));
        while !is_done(sweep::<CORNERS>(cpu, open.iter().zip(&mut *reached).rev()))
            && !is_done(sweep::<CORNERS>(cpu, open.iter().zip(&mut *reached)))
        {}
    }
    by_connectivity!(connectivity, kernel(open, reached));
}

#[inline(always)]
fn count(rows: &[Counts]) -> Counts {
    let mut counts = [0; BOARDS];
    for row in rows {
        counts = from_fn(|board| counts[board] + row[board].count_ones() as u16);
    }
    counts
}

/// How many cells each board has in `rows`.
pub fn sizes(rows: &[Counts]) -> Counts {
    tuned!(|_| count(rows))
}

/// Leaves only the first cell of each board, and says whether every board had exactly one.
pub fn keep_first(rows: &mut [Counts], boards: usize) -> bool {
    let had_one = sizes(rows)[..boards].iter().all(|&size| size == 1);
    let mut wanted = [u16::MAX; BOARDS];
    for row in rows.iter_mut().filter(|_| !had_one) {
        *row = from_fn(|board| row[board] & row[board].wrapping_neg() & wanted[board]);
        wanted = from_fn(|board| if row[board] == 0 { wanted[board] } else { 0 });
    }
    had_one
}

/// The number of each board's regions, and, if `with_largest`, the size of its largest.
pub fn regions(open: &[Counts], connectivity: Connectivity, with_largest: bool) -> [Counts; 2] {
    #[inline(always)]
    fn kernel<const CORNERS: bool>(cpu: Cpu, open: &[Counts], with_largest: bool) -> [Counts; 2] {
        let (mut rest, mut reached) = (EMPTY, EMPTY);
        let (rest, reached) = (&mut rest[..open.len()], &mut reached[..open.len()]);
        // Lone cells are most of the regions in noise, and are all counted at once.
        for (row, rest) in rest.iter_mut().enumerate() {
            unrolled!(for half in [0, 1] {
                let near = inlined(
                    #[inline(always)]
                    |row| load(cpu, open.get(row).unwrap_or(&[0; BOARDS]), half),
                );
                let beside = near(row).sides()
                    | touched::<CORNERS>(near(row.wrapping_sub(1)) | near(row + 1));
                store(rest, half, near(row) & beside);
            });
        }
        let (cells, joined) = (count(open), count(rest));
        let mut counts: Counts = from_fn(|board| cells[board] - joined[board]);
        let mut largest: Counts = from_fn(|board| cells[board].min(1));
        // Each board goes at its own pace. One that has finished a region takes it out, and seeds
        // the first cell that is left, in the same sweep in which the others go on filling.
        let all = cpu.lanes([u16::MAX; 16]);
        let mut finished = [all; 2];
        loop {
            let (mut seeking, mut last) = (finished, [cpu.lanes([0; 16]); 2]);
            for (rest, reached) in rest.iter_mut().zip(&mut *reached) {
                unrolled!(for half in [0, 1] {
                    let done = load(cpu, reached, half) & finished[half];
                    let (open, before) = (
                        load(cpu, rest, half) ^ done,
                        load(cpu, reached, half) ^ done,
                    );
                    let seed = open.without(open.wrapping_add(all)) & seeking[half];
                    seeking[half] = seeking[half] & open.empty_lanes();
                    last[half] =
                        open.runs_of(before | seed | (touched::<CORNERS>(last[half]) & open));
                    store(rest, half, open);
                    store(reached, half, last[half]);
                });
            }
            if !(all ^ (seeking[0] & seeking[1])).any() {
                return [counts, largest];
            }
            let added = sweep::<CORNERS>(cpu, rest.iter().zip(&mut *reached).rev());
            unrolled!(for half in [0, 1] {
                let seeded = (finished[half] ^ seeking[half]).shifted_down(15);
                let total = load(cpu, &counts, half).wrapping_add(seeded);
                store(&mut counts, half, total);
                finished[half] = added[half].empty_lanes();
            });
            if with_largest {
                let sizes = count(reached);
                largest = from_fn(|board| largest[board].max(sizes[board]));
            }
        }
    }
    by_connectivity!(connectivity, kernel(open, with_largest))
}

/// The steps from the open cells `reached` to `goals` plus one, or 0 if there is no way.
pub fn path_lengths(
    open: &[Counts],
    reached: &mut [Counts],
    goals: &[Counts],
    connectivity: Connectivity,
) -> Counts {
    #[inline(always)]
    fn kernel<const CORNERS: bool>(
        cpu: Cpu,
        open: &[Counts],
        reached: &mut [Counts],
        goals: &[Counts],
    ) -> Counts {
        let (none, mut lengths) = (cpu.lanes([0; 16]), [0; BOARDS]);
        let (open, goals) = (&open[..reached.len()], &goals[..reached.len()]);
        for half in 0..2 {
            let (mut steps, mut searching) = (none, cpu.lanes([u16::MAX; 16]));
            loop {
                let (mut above, mut here) = (none, load(cpu, &reached[0], half));
                let (mut met, mut added) = (none, none);
                for row in 0..reached.len() {
                    let below = load(cpu, reached.get(row + 1).unwrap_or(&[0; BOARDS]), half);
                    let grown = (here | here.sides() | touched::<CORNERS>(above | below))
                        & load(cpu, &open[row], half);
                    (met, added) = (
                        met | (here & load(cpu, &goals[row], half)),
                        added | (grown ^ here),
                    );
                    store(&mut reached[row], half, grown);
                    (above, here) = (here, below);
                }
                steps = steps.wrapping_add(searching.shifted_down(15));
                searching = met.empty_lanes();
                if !(added & searching).any() {
                    break;
                }
            }
            store(&mut lengths, half, steps.without(searching));
        }
        lengths
    }
    by_connectivity!(connectivity, kernel(open, reached, goals))
}

/// Writes as many of `counts` as fit to `out`, each plus `shift`.
#[inline(always)]
pub fn write(counts: &Counts, shift: i64, out: &mut [i64]) -> Option<()> {
    out.iter_mut()
        .zip(counts)
        .for_each(|(out, &count)| *out = i64::from(count) + shift);
    Some(())
}
