//! Fills, regions and path lengths on every board.

use std::array::from_fn;

use super::layer::{Counts, Row};
use super::moves::{BoardMoves, DOWN, LEFT, RIGHT, UP, by_width, load, store};
use crate::engine::List;
use crate::engine::cpu::{Bytes, Cpu, Lanes, tuned, unrolled};
use crate::engine::moves::Stencil;

#[inline(always)]
fn nothing<V: Bytes>(cpu: Cpu) -> [Lanes<V>; 2] {
    [cpu.lanes([0_u64; 4]).cast(); 2]
}

#[inline(always)]
fn ones<V: Bytes>(cpu: Cpu) -> Lanes<V> {
    cpu.lanes([u64::MAX; 4]).cast()
}

impl BoardMoves {
    /// Grows the open cells `reached` to all that they lead to.
    pub fn fill(&self, open: &[Row], reached: &mut [Row]) {
        let mut spare = List::new();
        self.sweep(DOWN, open, reached);
        while self.finish_round(open, reached, &mut spare).0 != [0; 8]
            && (self.sweep(DOWN, open, reached).0 != [0; 8] || !self.is_local())
        {}
    }

    /// The number of each board's regions, and, if `with_largest`, the size of its largest. The moves
    /// must be two-way. It gives up after `most_rounds` sweeps down and up.
    pub fn regions(
        &self,
        open: &[Row],
        with_largest: bool,
        most_rounds: usize,
    ) -> Option<[Counts; 2]> {
        by_width!(self.count_regions(open, with_largest, most_rounds))
    }

    /// The steps from the open cells `reached` to `goals` plus one, or 0 if there is no way.
    pub fn path_lengths(&self, open: &[Row], reached: &mut [Row], goals: &[Row]) -> Counts {
        self.packing
            .numbers(&by_width!(self.count_steps(open, reached, goals)))
    }

    /// The cells of row `row` that `seeds` in it, and `last` in the row before, lead to inside it.
    /// `direction` is from that row to this one.
    #[inline(always)]
    fn fill_row<V: Bytes>(
        &self,
        cpu: Cpu,
        (row, half, direction): (usize, usize, usize),
        [open, seeds, last]: [Lanes<V>; 3],
    ) -> Lanes<V> {
        let Some(bars) = &self.bars else {
            let touched = if self.stencil == Stencil::Eight {
                last | last.sides()
            } else {
                last
            };
            return open.runs_of(seeds | (touched & open));
        };
        let before = if direction == DOWN {
            row.wrapping_sub(1)
        } else {
            row + 1
        };
        let barred = load(
            cpu,
            bars[direction].get(before).unwrap_or(&Row([0; 8])),
            half,
        );
        // As in `runs_of`, the reach doubles with each step, here in both directions.
        let mut cells = [seeds | (last.without(barred) & open); 2];
        let mut spans = [
            open.without(load(cpu, &bars[LEFT][row], half).shifted_down(1)),
            open.without(load(cpu, &bars[RIGHT][row], half).shifted_up(1)),
        ];
        for reach in (0..V::BITS.ilog2()).map(|power| 1 << power) {
            cells[0] = cells[0] | (spans[0] & cells[0].shifted_down(reach));
            cells[1] = cells[1] | (spans[1] & cells[1].shifted_up(reach));
            spans[0] = spans[0] & spans[0].shifted_down(reach);
            spans[1] = spans[1] & spans[1].shifted_up(reach);
        }
        cells[0] | cells[1]
    }

    /// Goes through the rows in `direction`, each filling the runs that it holds or that the last one
    /// touches. Returns the bits that it added to any row.
    fn sweep(&self, direction: usize, open: &[Row], reached: &mut [Row]) -> Row {
        by_width!(self.sweep_lanes(direction, open, reached))
    }

    #[inline(always)]
    fn sweep_lanes<V: Bytes>(
        &self,
        cpu: Cpu,
        direction: usize,
        open: &[Row],
        reached: &mut [Row],
    ) -> Row {
        let (mut last, mut added) = (nothing::<V>(cpu), nothing(cpu));
        for turn in 0..open.len() {
            let row = if direction == DOWN {
                turn
            } else {
                open.len() - 1 - turn
            };
            let (open, reached) = (&open[row], &mut reached[row]);
            unrolled!(for half in [0, 1] {
                let (open, before) = (load(cpu, open, half), load(cpu, reached, half));
                last[half] = self.fill_row(cpu, (row, half, direction), [open, before, last[half]]);
                added[half] = added[half] | (last[half] ^ before);
                store(reached, half, last[half]);
            });
        }
        let mut row = Row::default();
        store(&mut row, 0, added[0]);
        store(&mut row, 1, added[1]);
        row
    }

    /// Sweeps up, and then takes the steps that no sweep does: across joined edges, and along links.
    /// After a sweep down, a board to which this adds nothing is full.
    #[inline(always)]
    fn finish_round(&self, open: &[Row], reached: &mut [Row], near: &mut List<Row>) -> Row {
        let Row(mut added) = self.sweep(UP, open, reached);
        if !self.is_local() {
            near.resize(open.len(), Row::default());
            self.step(self.stencil.reach(), [open, reached], near);
            tuned!(
                |_| for (Row(reached), Row(near)) in reached.iter_mut().zip(&*near) {
                    added = from_fn(|at| added[at] | (near[at] & !reached[at]));
                    *reached = from_fn(|at| reached[at] | near[at]);
                }
            );
        }
        Row(added)
    }

    #[inline(always)]
    fn count_regions<V: Bytes>(
        &self,
        cpu: Cpu,
        open: &[Row],
        with_largest: bool,
        most_rounds: usize,
    ) -> Option<[Counts; 2]> {
        let packing = self.packing;
        let (mut rest, mut reached, mut spare) = (packing.layer(), packing.layer(), List::new());
        // Lone cells are most of the regions in noise, and are all counted at once.
        self.step(self.stencil.reach(), [open, open], &mut rest);
        let (cells, joined) = (packing.sizes(open), packing.sizes(&rest));
        let (mut seeded, mut largest) = (Row::default(), cells.map(|cells| cells.min(1)));
        // Each board goes at its own pace. One that has finished a region takes it out, and seeds
        // the first cell that is left, in the same sweep in which the others go on filling.
        let all = ones::<V>(cpu);
        let mut finished = [all; 2];
        for _ in 0..most_rounds {
            let (mut seeking, mut last) = (finished, nothing(cpu));
            for (row, (rest, reached)) in rest.iter_mut().zip(&mut reached).enumerate() {
                unrolled!(for half in [0, 1] {
                    let done = load(cpu, reached, half) & finished[half];
                    let open = load(cpu, rest, half) ^ done;
                    let seed = open.without(open.wrapping_add(all)) & seeking[half];
                    let seeds = (load(cpu, reached, half) ^ done) | seed;
                    seeking[half] = seeking[half] & open.empty_lanes();
                    last[half] = self.fill_row(cpu, (row, half, DOWN), [open, seeds, last[half]]);
                    store(rest, half, open);
                    store(reached, half, last[half]);
                });
            }
            if !(all ^ (seeking[0] & seeking[1])).any() {
                let seeded = packing.numbers(&seeded);
                let counts = from_fn(|at| seeded[at] + cells[at] - joined[at]);
                return Some([counts, largest]);
            }
            let added = self.finish_round(&rest, &mut reached, &mut spare);
            unrolled!(for half in [0, 1] {
                let one_more = (finished[half] ^ seeking[half]).shifted_down(V::BITS as i32 - 1);
                let total = load(cpu, &seeded, half).wrapping_add(one_more);
                store(&mut seeded, half, total);
                finished[half] = load::<V>(cpu, &added, half).empty_lanes();
            });
            if with_largest {
                let sizes = packing.sizes(&reached);
                largest = from_fn(|at| largest[at].max(sizes[at]));
            }
        }
        None
    }

    #[inline(always)]
    fn count_steps<V: Bytes>(
        &self,
        cpu: Cpu,
        open: &[Row],
        reached: &mut [Row],
        goals: &[Row],
    ) -> Row {
        // The commonest moves take their step in the same pass that looks for the goals.
        let is_plain = self.stencil == Stencil::Four && self.is_local() && self.bars.is_none();
        let (open, goals) = (&open[..reached.len()], &goals[..reached.len()]);
        let (mut stepped, mut lengths) = (List::new(), Row::default());
        let (mut steps, mut searching) = (nothing::<V>(cpu), [ones(cpu); 2]);
        loop {
            if !is_plain {
                stepped.resize(open.len(), Row::default());
                self.step(self.stencil, [open, reached], &mut stepped);
            }
            let mut goes_on = false;
            for half in 0..2 {
                let [mut met, mut added] = nothing::<V>(cpu);
                let (mut above, mut here) = (met, load(cpu, &reached[0], half));
                for row in 0..reached.len() {
                    let below = load(cpu, reached.get(row + 1).unwrap_or(&Row([0; 8])), half);
                    let near = match is_plain {
                        true => (here.sides() | above | below) & load(cpu, &open[row], half),
                        false => load(cpu, &stepped[row], half),
                    };
                    met = met | (here & load(cpu, &goals[row], half));
                    added = added | near.without(here);
                    store(&mut reached[row], half, here | near);
                    (above, here) = (here, below);
                }
                let one_more = searching[half].shifted_down(V::BITS as i32 - 1);
                steps[half] = steps[half].wrapping_add(one_more);
                searching[half] = met.empty_lanes();
                store(&mut lengths, half, steps[half].without(searching[half]));
                goes_on |= (added & searching[half]).any();
            }
            if !goes_on {
                return lengths;
            }
        }
    }
}
