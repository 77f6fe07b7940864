//! Finding room on a board for regions that share no edge.

use crate::engine::Cell;
use crate::tasks::random::Random;

const SEEDS_PER_REGION: usize = 12;

/// A board being filled. Places index a copy with a border, so every cell has eight neighbours.
pub(super) struct Plot {
    stride: usize,
    /// Whether a new region may use the place: it is inside and shares no edge with a region.
    pub free: Vec<bool>,
    /// Every free place, and some that no longer are.
    anywhere: Vec<usize>,
    /// Places diagonal to a region, likewise.
    corners: Vec<usize>,
    pub regions: Vec<Vec<Cell>>,
    pub light: usize,
}

impl Plot {
    pub fn new(rows: usize, cols: usize) -> Self {
        let stride = cols + 2;
        let inside = (1..=rows).flat_map(|row| (1..=cols).map(move |col| row * stride + col));
        let anywhere: Vec<usize> = inside.collect();
        let mut free = vec![false; (rows + 2) * stride];
        anywhere.iter().for_each(|&place| free[place] = true);
        Self {
            stride,
            free,
            anywhere,
            corners: Vec::new(),
            regions: Vec::new(),
            light: 0,
        }
    }

    pub fn sides(&self, place: usize) -> [usize; 4] {
        [
            place - self.stride,
            place - 1,
            place + 1,
            place + self.stride,
        ]
    }

    /// Adds a region of `size` cells, if there is room. `grow` takes that many free places from a
    /// seed, or leaves them all free.
    pub fn add_region(
        &mut self,
        size: usize,
        random: &mut Random,
        grow: impl Fn(&mut Self, usize, usize, &mut Random) -> Option<Vec<usize>>,
    ) -> Option<()> {
        let places = (0..SEEDS_PER_REGION).find_map(|_| {
            let seed = self.seed(random)?;
            grow(self, seed, size, random)
        })?;
        for &place in &places {
            let [up, left, right, down] = self.sides(place);
            for side in [up, left, right, down] {
                self.free[side] = false;
            }
            self.corners.extend([up - 1, up + 1, down - 1, down + 1]);
        }
        let cell = |place| Cell::new(place / self.stride - 1, place % self.stride - 1);
        self.regions.push(places.into_iter().map(cell).collect());
        self.light += size;
        Some(())
    }

    /// A free place, usually at another region's corner.
    fn seed(&mut self, random: &mut Random) -> Option<usize> {
        let skip_corners = usize::from(random.percent(15));
        for places in [&mut self.corners, &mut self.anywhere]
            .into_iter()
            .skip(skip_corners)
        {
            while !places.is_empty() {
                let at = random.below(places.len());
                if self.free[places[at]] {
                    return Some(places[at]);
                }
                places.swap_remove(at);
            }
        }
        None
    }
}
