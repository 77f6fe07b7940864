//! The longest shortest path, by searches that grow a whole set of cells with each step.

use super::sets::{InMemory, InRegisters, Sets};
use crate::engine::cpu::tuned;
use crate::engine::kernels::plane::{CellSet, Plane, Square};
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid, List};

/// The steps and the ends as `Search::diameter` defines them, unless `grid` is too large for this
/// method. It has an open cell. `extra` are two-way steps between open cells beyond those of `stencil`.
/// Without `with_ends`, the ends mean nothing.
pub fn diameter(
    grid: &Grid,
    (stencil, extra): (Stencil, &[[Cell; 2]]),
    exact: bool,
    with_ends: bool,
) -> Option<(u32, [Cell; 2])> {
    macro_rules! on {
        ($cells:ty, $stencil:expr, $sides:literal) => {
            tuned!(|cpu| {
                let sets = InRegisters::<$cells, $sides>::new(cpu, grid, $stencil);
                Sweeps::run(sets, exact, with_ends)
            })
        };
    }
    Some(match (stencil, extra) {
        (Stencil::Four, []) if Square::fits(grid) => on!(Square, Stencil::Four, false),
        (Stencil::Eight, []) if Square::fits(grid) => on!(Square, Stencil::Eight, false),
        (_, []) if Square::fits(grid) => on!(Square, stencil, true),
        (Stencil::Four, []) if Plane::fits(grid) => on!(Plane, Stencil::Four, false),
        (Stencil::Eight, []) if Plane::fits(grid) => on!(Plane, Stencil::Eight, false),
        _ => Sweeps::run(InMemory::new(grid, stencil, extra)?, exact, with_ends),
    })
}

struct Sweeps<S: Sets> {
    sets: S,
    with_ends: bool,
    steps: usize,
    ends: [Cell; 2],
}

/// What one search found.
struct Sweep<Set> {
    steps: usize,
    farthest: Set,
    region: Set,
}

impl<S: Sets> Sweeps<S> {
    #[inline(always)]
    fn run(sets: S, exact: bool, with_ends: bool) -> (u32, [Cell; 2]) {
        let open = sets.open();
        let (mut rest, mut balls) = (sets.neighbours(&open), List::new());
        let mut best = Self {
            ends: [sets.first(&open); 2],
            sets,
            with_ends,
            steps: 0,
        };
        let tie = usize::from(exact && with_ends);
        while best.sets.count(&rest) + tie > best.steps + 1 {
            let first = best.sweep(best.sets.only_first(&rest), None);
            rest = best.sets.without(rest, &first.region);
            // No two cells are farther apart than by way of the first one.
            if 2 * first.steps + tie <= best.steps {
                continue;
            }
            let far = best.sets.only_first(&first.farthest);
            if exact {
                best.settle(first.region, far, &mut balls);
            } else if let second = best.sweep(far, None)
                && second.steps > best.steps
            {
                best.steps = second.steps;
                if with_ends {
                    let sets = &best.sets;
                    best.ends = [sets.first(&first.farthest), sets.first(&second.farthest)];
                }
            }
        }
        (best.steps as u32, best.ends)
    }

    /// Searches from `from`, and keeps in `balls` the cells within 0, 1, 2, ... steps of it.
    #[inline(always)]
    fn sweep(&self, from: S::Set, balls: Option<&mut List<S::Stored>>) -> Sweep<S::Set> {
        let (steps, [inner, region]) = self.sets.grow(from, balls);
        Sweep {
            steps,
            farthest: self.sets.without(region.clone(), &inner),
            region,
        }
    }

    /// Searches from `from`, and takes from `doubtful` the cells that are now known to be
    /// no end of a better path.
    #[inline(always)]
    fn probe(
        &mut self,
        from: S::Set,
        balls: Option<&mut List<S::Stored>>,
        doubtful: &mut S::Set,
    ) -> Sweep<S::Set> {
        let sweep = self.sweep(from.clone(), balls);
        if self.with_ends && sweep.steps >= self.steps {
            let (one, other) = (self.sets.first(&from), self.sets.first(&sweep.farthest));
            let ends = [one.min(other), one.max(other)];
            self.ends = if sweep.steps > self.steps {
                ends
            } else {
                ends.min(self.ends)
            };
        }
        self.steps = self.steps.max(sweep.steps);
        let radius = (self.steps - sweep.steps)
            .saturating_sub(self.with_ends.into())
            .min(sweep.steps);
        let near = self.sets.within(from, radius);
        *doubtful = self.sets.without(doubtful.clone(), &near);
        sweep
    }

    /// Finds the longest path in `region` (iFUB: Crescenzi and others 2013). One end of any path
    /// is at least half its length from a central cell, so only cells that far out are tried.
    #[inline(always)]
    fn settle(&mut self, region: S::Set, far: S::Set, balls: &mut List<S::Stored>) {
        if balls.is_empty() {
            *balls = List::with_capacity(self.sets.stored(128));
        }
        balls.clear();
        let mut doubtful = region;
        let sweep = self.probe(far, Some(balls), &mut doubtful);
        let mut middle = self.sets.only_first(&sweep.farthest);
        for radius in (sweep.steps.div_ceil(2)..sweep.steps).rev() {
            let sets = &self.sets;
            middle = sets.and(sets.neighbours(&middle), &sets.ball(balls, radius));
        }
        let middle = self.sets.only_first(&middle);
        balls.clear();
        let mut radius = self.probe(middle, Some(balls), &mut doubtful).steps;
        while radius > 0 && 2 * radius + usize::from(self.with_ends) > self.steps {
            let sets = &self.sets;
            let outermost = sets.without(doubtful.clone(), &sets.ball(balls, radius - 1));
            if sets.any(&outermost) {
                self.probe(sets.only_first(&outermost), None, &mut doubtful);
            } else {
                radius -= 1;
            }
        }
    }
}
