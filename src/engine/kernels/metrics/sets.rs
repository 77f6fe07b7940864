//! The sets of cells that the diameter's searches grow: in registers if they fit, and else in memory.

use crate::engine::cpu::{Cpu, tuned};
use crate::engine::interrupt::checkpoint;
use crate::engine::kernels::bands::{Bands, Vector};
use crate::engine::kernels::plane::CellSet;
use crate::engine::kernels::texture::Texture;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid, List};

/// Sets of one grid's cells, and the two-way steps between them.
pub trait Sets {
    type Set: Clone;
    /// A set is stored as one or more of these.
    type Stored;

    fn open(&self) -> Self::Set;

    fn and(&self, set: Self::Set, other: &Self::Set) -> Self::Set;

    fn without(&self, set: Self::Set, other: &Self::Set) -> Self::Set;

    fn any(&self, set: &Self::Set) -> bool;

    fn count(&self, set: &Self::Set) -> usize;

    /// The first cell in row-major order, of a set that has some.
    fn first(&self, set: &Self::Set) -> Cell;

    /// The set of just that cell.
    fn only_first(&self, set: &Self::Set) -> Self::Set;

    /// The open cells that are one step from any of `set`.
    fn neighbours(&self, set: &Self::Set) -> Self::Set;

    /// Grows `from` a step at a time until it is a whole region, and appends each stage to `balls`.
    /// Returns the steps, with the last two stages.
    fn grow(
        &self,
        from: Self::Set,
        balls: Option<&mut List<Self::Stored>>,
    ) -> (usize, [Self::Set; 2]);

    /// The cells within `radius` steps of `from`.
    fn within(&self, from: Self::Set, radius: usize) -> Self::Set;

    /// The room that so many stages take in `balls`.
    fn stored(&self, stages: usize) -> usize {
        stages
    }

    /// The stage after `radius` steps.
    fn ball(&self, balls: &[Self::Stored], radius: usize) -> Self::Set;
}

/// `SIDES` says that diagonal steps need open sides.
pub struct InRegisters<C, const SIDES: bool> {
    cpu: Cpu,
    open: C,
    stencil: Stencil,
}

impl<C: CellSet, const SIDES: bool> InRegisters<C, SIDES> {
    #[inline(always)]
    pub fn new(cpu: Cpu, grid: &Grid, stencil: Stencil) -> Self {
        let open = C::of_grid(cpu, grid);
        Self { cpu, open, stencil }
    }
}

impl<C: CellSet, const SIDES: bool> Sets for InRegisters<C, SIDES> {
    type Set = C;
    type Stored = C::Rows;

    #[inline(always)]
    fn open(&self) -> C {
        self.open
    }

    #[inline(always)]
    fn and(&self, set: C, other: &C) -> C {
        set & *other
    }

    #[inline(always)]
    fn without(&self, set: C, other: &C) -> C {
        set ^ (set & *other)
    }

    #[inline(always)]
    fn any(&self, set: &C) -> bool {
        set.any()
    }

    #[inline(always)]
    fn count(&self, set: &C) -> usize {
        set.count() as usize
    }

    #[inline(always)]
    fn first(&self, set: &C) -> Cell {
        set.first()
    }

    #[inline(always)]
    fn only_first(&self, set: &C) -> C {
        set.only_first(self.cpu)
    }

    #[inline(always)]
    fn neighbours(&self, set: &C) -> C {
        match SIDES {
            true => set.neighbours_by(self.stencil, self.open),
            false => set.neighbours(self.stencil.connectivity(), self.open),
        }
    }

    #[inline(always)]
    fn grow(&self, from: C, mut balls: Option<&mut List<C::Rows>>) -> (usize, [C; 2]) {
        let (mut steps, mut inner, mut region) = (0, C::load(self.cpu, C::Rows::default()), from);
        loop {
            if let Some(balls) = &mut balls {
                balls.push(region.rows());
            }
            let next = region | self.neighbours(&region);
            if !(next ^ region).any() {
                return (steps, [inner, region]);
            }
            (steps, inner, region) = (steps + 1, region, next);
        }
    }

    #[inline(always)]
    fn within(&self, mut from: C, radius: usize) -> C {
        for _ in 0..radius {
            from = from | self.neighbours(&from);
        }
        from
    }

    #[inline(always)]
    fn ball(&self, balls: &[C::Rows], radius: usize) -> C {
        C::load(self.cpu, balls[radius])
    }
}

/// A queue costs less than sets of more vectors than these. A maze takes many more steps than a room.
const MOST_VECTORS: usize = 48;
const MOST_IN_A_MAZE: usize = 12;
/// Every extra step is tried with each step of a search.
const MOST_EXTRA: usize = 512;

pub struct InMemory {
    bands: Bands,
    open: List<Vector>,
    stencil: Stencil,
    /// The vector, the lane and the bit of both ends of each extra step.
    extra: List<[(usize, usize, usize); 2]>,
}

impl InMemory {
    /// `None` if a queue would be quicker.
    pub fn new(grid: &Grid, stencil: Stencil, extra: &[[Cell; 2]]) -> Option<Self> {
        let bands = Bands::of(grid);
        let is_small = bands.used() <= MOST_IN_A_MAZE
            || (bands.used() <= MOST_VECTORS && Texture::of(grid).is_roomy());
        (is_small && extra.len() <= MOST_EXTRA).then_some(())?;
        let mut open = List::<Vector>::zeros(bands.len());
        bands.load(grid, &mut open);
        let places = |ends: &[Cell; 2]| ends.map(|cell| bands.place(cell));
        Some(Self {
            bands,
            open,
            stencil,
            extra: extra.iter().map(places).collect(),
        })
    }

    fn empty(&self) -> List<Vector> {
        List::<Vector>::zeros(self.bands.len())
    }

    #[inline(always)]
    fn combined(mut set: List<Vector>, other: &[Vector], op: fn(u64, u64) -> u64) -> List<Vector> {
        for (own, other) in set.iter_mut().zip(other) {
            *own = std::array::from_fn(|lane| op(own[lane], other[lane]));
        }
        set
    }

    /// As [`Sets::grow`], for `most` steps at most.
    fn grow_up_to(
        &self,
        from: List<Vector>,
        most: usize,
        balls: Option<&mut List<Vector>>,
    ) -> (usize, [List<Vector>; 2]) {
        checkpoint();
        // Between so few vectors, setting up a loop would cost as much as running it.
        macro_rules! by_height {
            ($($height:literal)+) => {
                match (self.stencil, self.bands) {
                    $((Stencil::Four, Bands { height: $height, strips: 1 }) => tuned!(|cpu| {
                        let bands = Bands { height: $height, strips: 1 };
                        self.grow_on(cpu, (bands, Stencil::Four), from, most, balls)
                    }),)+
                    (stencil, bands) => tuned!(|cpu| self.grow_on(cpu, (bands, stencil), from, most, balls)),
                }
            };
        }
        by_height!(3 4 9 10 11 12)
    }

    /// The same, where `bands` and `stencil` are this grid's, and may be constants.
    #[inline(always)]
    fn grow_on(
        &self,
        cpu: Cpu,
        (bands, stencil): (Bands, Stencil),
        from: List<Vector>,
        most: usize,
        mut balls: Option<&mut List<Vector>>,
    ) -> (usize, [List<Vector>; 2]) {
        let (mut steps, mut stages) = (0, [self.empty(), from, self.empty()]);
        let [mut inner, mut region, mut next] =
            stages.each_mut().map(|set| &mut set[..bands.len()]);
        let open = &self.open[..bands.len()];
        loop {
            if let Some(balls) = &mut balls {
                balls.extend_from_slice(&region[bands.height..][..bands.used()]);
            }
            let mut added = cpu.lanes([0; 4]);
            bands.step(
                cpu,
                stencil,
                [open, region],
                next,
                #[inline(always)]
                |_, before, near| {
                    added = added | near.without(before);
                    before | near
                },
            );
            if steps == most || !(self.take_extra(region, next) | added.any()) {
                break;
            }
            (steps, inner, region, next) = (steps + 1, region, next, inner);
        }
        stages.rotate_left(steps % 3);
        let [inner, region, _] = stages;
        (steps, [inner, region])
    }

    /// Adds to `into` where the extra steps from `from` lead, and says whether `from` lacks any.
    #[inline(always)]
    fn take_extra(&self, from: &[Vector], into: &mut [Vector]) -> bool {
        let mut added = 0;
        for &[(near, near_lane, near_bit), (far, lane, bit)] in &self.extra {
            let moved = ((from[near][near_lane % 4] >> near_bit) & 1) << bit;
            if moved & !from[far][lane % 4] != 0 {
                into[far][lane % 4] |= moved;
                added += 1;
            }
        }
        added > 0
    }
}

impl Sets for InMemory {
    type Set = List<Vector>;
    type Stored = Vector;

    fn open(&self) -> Self::Set {
        self.open.clone()
    }

    fn and(&self, set: Self::Set, other: &Self::Set) -> Self::Set {
        Self::combined(set, other, |own, other| own & other)
    }

    fn without(&self, set: Self::Set, other: &Self::Set) -> Self::Set {
        Self::combined(set, other, |own, other| own & !other)
    }

    fn any(&self, set: &Self::Set) -> bool {
        set.iter().any(|&vector| vector != Vector::default())
    }

    fn count(&self, set: &Self::Set) -> usize {
        let mut count = 0;
        tuned!(|cpu| for vector in set {
            count += cpu.lanes(*vector).count() as usize;
        });
        count
    }

    fn first(&self, set: &Self::Set) -> Cell {
        let Bands { height, strips } = self.bands;
        let has_cell = |lane: &usize| set.iter().fold(0, |all, vector| all | vector[*lane]) != 0;
        let lane = (0..4).find(has_cell).unwrap_or(0);
        let mut words = (0..height).flat_map(|at| (0..strips).map(move |strip| (at, strip)));
        let first = words.find_map(|(at, strip)| {
            let word = set[(strip + 1) * height + at][lane];
            let col = 64 * strip + word.trailing_zeros() as usize;
            (word != 0).then_some(Cell::new(lane * height + at, col))
        });
        first.expect("the set has a cell")
    }

    fn only_first(&self, set: &Self::Set) -> Self::Set {
        let ((at, lane, bit), mut only) = (self.bands.place(self.first(set)), self.empty());
        only[at][lane] = 1 << bit;
        only
    }

    fn neighbours(&self, set: &Self::Set) -> Self::Set {
        let mut near = self.empty();
        tuned!(|cpu| self.bands.step(
            cpu,
            self.stencil,
            [&self.open, set],
            &mut near,
            #[inline(always)]
            |_, _, near| near
        ));
        for &[(at, lane, bit), (far, far_lane, far_bit)] in &self.extra {
            near[far][far_lane] |= ((set[at][lane] >> bit) & 1) << far_bit;
        }
        near
    }

    fn grow(&self, from: Self::Set, balls: Option<&mut List<Vector>>) -> (usize, [Self::Set; 2]) {
        self.grow_up_to(from, usize::MAX, balls)
    }

    fn within(&self, from: Self::Set, radius: usize) -> Self::Set {
        let (_, [_, near]) = self.grow_up_to(from, radius, None);
        near
    }

    fn stored(&self, stages: usize) -> usize {
        stages * self.bands.used()
    }

    fn ball(&self, balls: &[Vector], radius: usize) -> Self::Set {
        let (mut ball, used) = (self.empty(), self.bands.used());
        ball[self.bands.height..][..used].copy_from_slice(&balls[radius * used..][..used]);
        ball
    }
}
