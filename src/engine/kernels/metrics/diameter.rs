//! The longest shortest path on a small board, by searches that grow a whole set with each step.

use crate::engine::cpu::{Cpu, tuned};
use crate::engine::kernels::plane::{CellSet, Plane, Square};
use crate::engine::{Cell, Connectivity, Grid, List};

/// The steps and the ends as `Search::diameter` defines them, if `grid` is small. It has an open
/// cell. Without `with_ends`, the ends mean nothing.
pub fn diameter(
    grid: &Grid,
    connectivity: Connectivity,
    exact: bool,
    with_ends: bool,
) -> Option<(u32, [Cell; 2])> {
    macro_rules! on {
        ($cells:ty, $corners:literal) => {
            tuned!(|cpu| Sweeps::<$cells, $corners>::run(cpu, grid, exact, with_ends))
        };
    }
    Some(match connectivity {
        Connectivity::Four if Square::fits(grid) => on!(Square, false),
        Connectivity::Eight if Square::fits(grid) => on!(Square, true),
        Connectivity::Four if Plane::fits(grid) => on!(Plane, false),
        Connectivity::Eight if Plane::fits(grid) => on!(Plane, true),
        _ => return None,
    })
}

struct Sweeps<C: CellSet, const CORNERS: bool> {
    cpu: Cpu,
    open: C,
    with_ends: bool,
    steps: usize,
    ends: [Cell; 2],
}

/// What one search found.
struct Sweep<C> {
    steps: usize,
    farthest: C,
    region: C,
}

impl<C: CellSet, const CORNERS: bool> Sweeps<C, CORNERS> {
    const MOVES: Connectivity = if CORNERS {
        Connectivity::Eight
    } else {
        Connectivity::Four
    };

    #[inline(always)]
    fn run(cpu: Cpu, grid: &Grid, exact: bool, with_ends: bool) -> (u32, [Cell; 2]) {
        let open = C::of_grid(cpu, grid);
        let mut best = Self {
            cpu,
            open,
            with_ends,
            steps: 0,
            ends: [open.first(); 2],
        };
        let (mut rest, mut balls) = (
            open & open.neighbours(Self::MOVES),
            [List::new(), List::new()],
        );
        let tie = usize::from(exact && with_ends);
        while rest.count() as usize + tie > best.steps + 1 {
            let first = best.sweep(rest.only_first(cpu), |_| {});
            rest = rest ^ first.region;
            let far = first.farthest.only_first(cpu);
            // No two cells are farther apart than by way of the first one.
            if 2 * first.steps + tie <= best.steps {
                continue;
            }
            if exact {
                best.settle(first.region, far, &mut balls);
            } else if let second = best.sweep(far, |_| {})
                && second.steps > best.steps
            {
                best.steps = second.steps;
                if with_ends {
                    best.ends = [far.first(), second.farthest.first()];
                }
            }
        }
        (best.steps as u32, best.ends)
    }

    /// Searches from `from`, and gives `keep` the cells within 0, 1, 2, ... steps of it.
    #[inline(always)]
    fn sweep(&self, from: C, mut keep: impl FnMut(C)) -> Sweep<C> {
        let mut sweep = Sweep {
            steps: 0,
            farthest: from,
            region: from,
        };
        loop {
            keep(sweep.region);
            let region = (sweep.region | sweep.region.neighbours(Self::MOVES)) & self.open;
            let farthest = region ^ sweep.region;
            if !farthest.any() {
                return sweep;
            }
            sweep = Sweep {
                steps: sweep.steps + 1,
                farthest,
                region,
            };
        }
    }

    /// Searches from `from` into `balls`, and takes from `doubtful` the cells that are now known
    /// to be no end of a better path. Returns the farthest cells.
    #[inline(always)]
    fn probe(&mut self, from: C, balls: &mut List<C::Rows>, doubtful: &mut C) -> C {
        balls.clear();
        let sweep = self.sweep(
            from,
            #[inline(always)]
            |ball| balls.push(ball.rows()),
        );
        if self.with_ends && sweep.steps >= self.steps {
            let (one, other) = (from.first(), sweep.farthest.first());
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
        *doubtful = *doubtful ^ (*doubtful & C::load(self.cpu, balls[radius]));
        sweep.farthest
    }

    /// Finds the longest path in `region` (iFUB: Crescenzi and others 2013). One end of any path
    /// is at least half its length from a central cell, so only cells that far out are tried.
    #[inline(always)]
    fn settle(&mut self, region: C, far: C, [centre, balls]: &mut [List<C::Rows>; 2]) {
        let (cpu, mut doubtful) = (self.cpu, region);
        if centre.is_empty() {
            (*centre, *balls) = (List::with_capacity(128), List::with_capacity(128));
        }
        let mut middle = self.probe(far, balls, &mut doubtful).only_first(cpu);
        for &ball in balls[balls.len() / 2..balls.len() - 1].iter().rev() {
            middle = middle.neighbours(Self::MOVES) & C::load(cpu, ball);
        }
        self.probe(middle.only_first(cpu), centre, &mut doubtful);
        let mut radius = centre.len() - 1;
        while radius > 0 && 2 * radius + usize::from(self.with_ends) > self.steps {
            let outermost = doubtful ^ (doubtful & C::load(cpu, centre[radius - 1]));
            if outermost.any() {
                self.probe(outermost.only_first(cpu), balls, &mut doubtful);
            } else {
                radius -= 1;
            }
        }
    }
}
