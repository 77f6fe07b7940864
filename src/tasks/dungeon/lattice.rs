//! A lattice of up to 64 plots, numbered in row-major order.

use crate::tasks::random::Random;

/// Two plots.
pub(super) type Pair = [usize; 2];
/// A set of plots, in which plot `n` is bit `n`.
pub(super) type Plots = u64;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    across: usize,
    pub count: usize,
    /// The plots that have a neighbour to their left.
    past_first_column: Plots,
}

impl Lattice {
    pub fn new([down, across]: [usize; 2]) -> Self {
        let count = down * across;
        Self {
            across,
            count,
            past_first_column: set_of((0..count).filter(|plot| plot % across > 0)),
        }
    }

    pub fn all(self) -> Plots {
        Plots::MAX >> (Plots::BITS as usize - self.count)
    }

    /// `plots` moved up, left, right and down. Three across, `0b000_110` moves right to
    /// `0b000_100`: the mask drops the plot that would have wrapped into the next row.
    fn moved(self, plots: Plots) -> [Plots; 4] {
        [
            plots >> self.across,
            (plots & self.past_first_column) >> 1,
            (plots << 1) & self.past_first_column,
            (plots << self.across) & self.all(),
        ]
    }

    /// The neighbours of any of `plots`.
    pub fn beside(self, plots: Plots) -> Plots {
        self.moved(plots).into_iter().fold(0, |all, it| all | it)
    }

    /// How many pairs of neighbours have a plot in each of the sets: those one above the other,
    /// and those side by side.
    pub fn border(self, [first, second]: [Plots; 2]) -> [u32; 2] {
        let [up, left, right, down] = self.moved(first).map(|it| (it & second).count_ones());
        [up + down, left + right]
    }

    /// Whether there are any `plots`, and all are joined through one another.
    pub fn is_connected(self, plots: Plots) -> bool {
        let (mut reached, mut before) = (plots & plots.wrapping_neg(), 0);
        while reached != before {
            (before, reached) = (reached, reached | self.beside(reached) & plots);
        }
        plots != 0 && reached == plots
    }

    /// Every two neighbours, the upper or left one first.
    pub fn pairs(self) -> impl Iterator<Item = Pair> {
        let around = move |plot: usize| members(self.beside(1 << plot)).map(move |it| [plot, it]);
        (0..self.count).flat_map(around).filter(|[a, b]| a < b)
    }

    /// How many half plots lie between the middles of two pairs, with nothing in the way.
    pub fn distance(self, a: Pair, b: Pair) -> usize {
        let row = |[one, other]: Pair| one / self.across + other / self.across;
        let col = |[one, other]: Pair| one % self.across + other % self.across;
        row(a).abs_diff(row(b)) + col(a).abs_diff(col(b))
    }
}

pub(super) fn set_of(plots: impl IntoIterator<Item = usize>) -> Plots {
    plots.into_iter().fold(0, |set, plot| set | 1 << plot)
}

pub(super) fn members(mut plots: Plots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let plot = (plots != 0).then(|| plots.trailing_zeros() as usize)?;
        plots &= plots - 1;
        Some(plot)
    })
}

pub(super) fn any_of(plots: Plots, random: &mut Random) -> Option<usize> {
    members(plots).nth(random.below(plots.count_ones() as usize))
}
