//! A board of separate light regions. They are laid out first and the start is chosen last, so
//! nothing but the cells around the start tells the answer.

use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

pub(super) const MAX_ANSWER: usize = 8;
const MIN_DISTRACTORS: usize = 3;
/// Further regions are added until this share of the board is light, or there is no room.
const LIGHT_PERCENT: usize = 48;
const SEEDS_PER_REGION: usize = 12;

pub(super) struct Board {
    pub open: Grid,
    pub start: Cell,
    /// What the engine reached from `start`, in row-major order.
    pub reached: Vec<Cell>,
    /// The sizes of the other regions, smallest first.
    pub distractor_sizes: Vec<usize>,
}

impl Board {
    /// One try at a board. It has a larger distractor, a smaller one unless the answer is 1, and
    /// one that touches the start's region at a corner.
    pub fn new(rows: usize, cols: usize, answer: usize, random: &mut Random) -> Option<Self> {
        let mut regions = lay_out(rows, cols, random)?;
        let mut open = Grid::from_fn(rows, cols, |_| false);
        regions
            .iter()
            .flatten()
            .for_each(|&cell| open.set(cell, true));

        random.shuffle(&mut regions);
        let own = regions.iter().position(|region| region.len() == answer)?;
        let start = *random.choose(&regions.swap_remove(own))?;
        let mut distractor_sizes: Vec<usize> = regions.iter().map(Vec::len).collect();
        distractor_sizes.sort_unstable();

        let reached: Vec<Cell> = open.region(start, Connectivity::Four).cells().collect();
        let valid = reached.len() == answer
            && distractor_sizes.len() >= MIN_DISTRACTORS
            && (answer == 1 || distractor_sizes[0] < answer)
            && distractor_sizes.last() > Some(&answer)
            && open.region(start, Connectivity::Eight).count() > answer;
        valid.then_some(Self {
            open,
            start,
            reached,
            distractor_sizes,
        })
    }
}

/// One region too large to be an answer, one of every answer's size that fits, then any others.
fn lay_out(rows: usize, cols: usize, random: &mut Random) -> Option<Vec<Vec<Cell>>> {
    let mut plot = Plot::new(rows, cols);
    let largest = MAX_ANSWER + 1 + (rows * cols / 40).min(5);
    plot.add_region(random.between(MAX_ANSWER + 1, largest), random)?;
    let mut sizes: [usize; MAX_ANSWER] = std::array::from_fn(|at| MAX_ANSWER - at);
    // Large ones fit best when they come first, but then a small board would never hold the rest.
    if rows * cols < 81 {
        random.shuffle(&mut sizes);
    }
    for size in sizes {
        plot.add_region(size, random);
    }
    for _ in 0..rows * cols / 6 {
        if plot.light * 100 >= rows * cols * LIGHT_PERCENT {
            break;
        }
        plot.add_region(random.between(1, largest), random);
    }
    Some(plot.regions)
}

/// A board being filled. Places index a copy with a border, so every cell has eight neighbours.
struct Plot {
    stride: usize,
    /// Whether a new region may use the place: it is inside and shares no edge with a region.
    free: Vec<bool>,
    /// Every free place, and some that no longer are.
    anywhere: Vec<usize>,
    /// Places diagonal to a region, likewise.
    corners: Vec<usize>,
    regions: Vec<Vec<Cell>>,
    light: usize,
}

impl Plot {
    fn new(rows: usize, cols: usize) -> Self {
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

    fn sides(&self, place: usize) -> [usize; 4] {
        [
            place - self.stride,
            place - 1,
            place + 1,
            place + self.stride,
        ]
    }

    fn add_region(&mut self, size: usize, random: &mut Random) -> Option<()> {
        let places = (0..SEEDS_PER_REGION).find_map(|_| {
            let seed = self.seed(random)?;
            self.grow(seed, size, random)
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

    /// Takes `size` joined places, starting at `seed`, or none if the pocket is too small.
    fn grow(&mut self, seed: usize, size: usize, random: &mut Random) -> Option<Vec<usize>> {
        let mut places = Vec::with_capacity(size);
        let mut edge = Vec::with_capacity(4 * size);
        edge.push(seed);
        while places.len() < size && !edge.is_empty() {
            // Favouring the newest places makes winding shapes as well as blobs.
            let among = if random.percent(50) {
                edge.len().min(3)
            } else {
                edge.len()
            };
            let place = edge.remove(edge.len() - 1 - random.below(among));
            if std::mem::take(&mut self.free[place]) {
                places.push(place);
                edge.extend(
                    self.sides(place)
                        .into_iter()
                        .filter(|&side| self.free[side]),
                );
            }
        }
        if places.len() < size {
            places.iter().for_each(|&place| self.free[place] = true);
            return None;
        }
        Some(places)
    }
}
