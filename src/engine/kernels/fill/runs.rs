//! Labelling regions by union-find over the runs of open cells in each row.
//!
//! A run takes the label of the first run that it touches in the row above, or else a new one.
//! Further contacts join labels. Labels do not depend on the joins, so a second scan meets the
//! same ones, and no image of them is ever stored.
//!
//! With column 0 on the left, so that carries run to the right:
//!
//! ```text
//! above      ...1.1....     two runs, with the labels A and B
//! open       .11111.11.
//! starts     .1.....1..     open, and not open on the left
//! contacts   ...1.1....
//! loose      .11.1..11.     open without the contacts
//! stops      ...1.....1     where a carry from each start leaves the loose cells
//! ```
//!
//! The first run stops on a contact, under the first start of the row above, and takes A. Its other
//! contact joins A and B. The second run stops past its end, so it is alone and takes a new label.

use std::hint::select_unpredictable;

use crate::engine::bits::set_bits;
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Connectivity, Grid, List};

/// The first bit of each run in `word`. `before` is the word to its left.
#[inline(always)]
fn starts(word: u64, before: u64) -> u64 {
    word & !((word << 1) | (before >> 63))
}

/// How many of `starts` lie at or before `bit`.
#[inline(always)]
fn rank(starts: u64, bit: usize) -> usize {
    (starts << (63 - bit % 64)).count_ones() as usize
}

/// A bit for each run that begins at one of `starts`: at its first cell among `contacts`, or else
/// just past its end. That is where a carry from its start stops. Past bit 63 the bit is lost.
#[inline(always)]
fn stops(runs: u64, starts: u64, contacts: u64) -> u64 {
    let loose = runs & !contacts;
    loose.wrapping_add(starts) & !loose
}

/// The labels that a scan would start, or the joins that it would make, whichever are more. Runs
/// that span words are counted in each, so this is never under the true number of labels.
pub fn effort(grid: &Grid) -> usize {
    tuned!(|_| {
        let (mut runs, mut attached, mut contacts) = (0, 0, 0);
        let (top, rest) = grid.words.split_at(grid.stride());
        for &open in top {
            runs += starts(open, 0).count_ones() as usize;
        }
        for (&open, &above) in rest.iter().zip(&grid.words) {
            runs += starts(open, 0).count_ones() as usize;
            attached += (stops(open, starts(open, 0), above) & open).count_ones() as usize;
            contacts += starts(open & above, 0).count_ones() as usize;
        }
        runs.max(contacts) - attached
    })
}

/// The part of a run that lies in one word: bits `from..to` of word `word` in row `row`.
#[derive(Clone, Copy)]
struct Piece {
    row: usize,
    word: usize,
    from: usize,
    to: usize,
}

/// What a scan reports to.
trait RunVisitor {
    /// Whether [`RunVisitor::join`] is wanted.
    const JOINS: bool = false;

    /// Called before each word. Labels below `limit` may appear from now on.
    #[inline(always)]
    fn reserve(&mut self, _limit: usize) {}

    /// Called in row-major order. A piece may be empty, and its label is then arbitrary.
    fn piece(&mut self, piece: Piece, label: u32);

    #[inline(always)]
    fn join(&mut self, _upper: u32, _lower: u32) {}
}

/// Scans `grid`. Returns the highest label and the label of the open cell `probe`.
/// `NARROW` says that each row is one word, which removes all that passes from word to word.
#[inline(always)]
fn scan<const NARROW: bool, R: RunVisitor>(
    grid: &Grid,
    connectivity: Connectivity,
    probe: Option<Cell>,
    visitor: &mut R,
) -> (u32, u32) {
    // The labels of a row's runs, counted from 1, for this row and the one above.
    let most_runs = grid.cols().div_ceil(2) + 1;
    let mut both_rows = List::<u32>::zeros(2 * most_runs);
    let (mut upper, mut lower) = both_rows.split_at_mut(most_runs);
    let (mut highest, mut probed, mut pace) = (0, 0, Pace::default());
    let mut row_above: &[u64] = &[];
    let stride = if NARROW { 1 } else { grid.stride() };
    for (row, words) in grid.words.chunks_exact(stride).enumerate() {
        let (mut upper_count, mut lower_count, mut above_left, mut left) = (0, 0, 0, 0);
        for (word, &open) in words.iter().enumerate() {
            visitor.reserve(highest as usize + 33);
            let above = row_above.get(word).copied().unwrap_or(0);
            let (upper_starts, lower_starts) = (starts(above, above_left), starts(open, left));
            let contacts = open & above;

            // A run that comes in from the left keeps its label.
            let carried = open & !open.wrapping_add(left >> 63);
            let (from, to) = (0, carried.count_ones() as usize);
            if !NARROW {
                visitor.piece(
                    Piece {
                        row,
                        word,
                        from,
                        to,
                    },
                    lower[lower_count],
                );
            }

            // A lost bit reads as position 64, which is right for a run that ends the word.
            let (own, lower_base) = (open ^ carried, lower_count);
            let mut ends = stops(own, lower_starts, 0);
            let mut stops = stops(own, lower_starts, contacts);
            let first_contacts = stops & contacts;
            for from in set_bits(lower_starts) {
                let (to, stop) = (
                    ends.trailing_zeros() as usize,
                    stops.trailing_zeros() as usize,
                );
                (ends, stops) = (ends & ends.wrapping_sub(1), stops & stops.wrapping_sub(1));
                let alone = stop == to;
                highest += u32::from(alone);
                let inherited = upper[upper_count + rank(upper_starts, stop)];
                let label = select_unpredictable(alone, highest, inherited);
                lower_count += 1;
                lower[lower_count] = label;
                visitor.piece(
                    Piece {
                        row,
                        word,
                        from,
                        to,
                    },
                    label,
                );
            }

            if R::JOINS {
                let mut joins = starts(contacts, left & above_left) & !first_contacts;
                let mut up_right = 0;
                if connectivity == Connectivity::Eight {
                    // At a corner contact the cell above is a wall, whose rank is that of the
                    // run on its left.
                    let next = |words: &[u64]| words.get(word + 1).map_or(0, |next| next << 63);
                    let up_left = (above << 1) | (above_left >> 63);
                    joins |= lower_starts & !above & up_left;
                    let last_cells = open & !((open >> 1) | next(words));
                    up_right = last_cells & !above & ((above >> 1) | next(row_above));
                }
                for (contacts, skip) in [(joins, 0), (up_right, 1)] {
                    for bit in set_bits(contacts) {
                        visitor.join(
                            upper[upper_count + rank(upper_starts, bit) + skip],
                            lower[lower_base + rank(lower_starts, bit)],
                        );
                    }
                }
            }
            if let Some(cell) = probe
                && (cell.row, cell.col / 64) == (row, word)
            {
                probed = lower[lower_base + rank(lower_starts, cell.col)];
            }
            upper_count += upper_starts.count_ones() as usize;
            (above_left, left) = (above, open);
            pace.spend(1);
        }
        (upper, lower, row_above) = (lower, upper, words);
    }
    (highest, probed)
}

#[derive(Clone, Copy, Debug)]
struct Label {
    /// A label of the same region, never a higher one. A root is its own parent.
    parent: u32,
    cells: u32,
}

#[derive(Default)]
struct Forest(List<Label>);

impl Forest {
    #[inline(always)]
    fn parent(&self, label: u32) -> u32 {
        self.0[label as usize].parent
    }

    #[inline(always)]
    fn root(&mut self, label: u32) -> u32 {
        // Two blind steps nearly always arrive, which keeps the loop's branch predictable.
        let mut root = self.parent(self.parent(label));
        while self.parent(root) != root {
            let further = self.parent(self.parent(root));
            self.0[root as usize].parent = further;
            root = further;
        }
        root
    }

    #[cold]
    fn grow(&mut self, limit: usize) {
        let labels = self.0.len() as u32..(limit + (limit + 32).min(1024)) as u32;
        self.0
            .extend(labels.map(|parent| Label { parent, cells: 0 }));
    }
}

impl RunVisitor for Forest {
    const JOINS: bool = true;

    #[inline(always)]
    fn reserve(&mut self, limit: usize) {
        if self.0.len() < limit {
            self.grow(limit);
        }
    }

    #[inline(always)]
    fn piece(&mut self, piece: Piece, label: u32) {
        self.0[label as usize].cells += (piece.to - piece.from) as u32;
    }

    #[inline(always)]
    fn join(&mut self, upper: u32, lower: u32) {
        let roots = (self.root(upper), self.root(lower));
        let lowest = roots.0.min(roots.1);
        for label in [roots.0.max(roots.1), upper, lower] {
            self.0[label as usize].parent = lowest;
        }
    }
}

impl<F: FnMut(Piece, u32)> RunVisitor for F {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, label: u32) {
        self(piece, label);
    }
}

/// A grid's regions, numbered from 1 in the order of their first cells.
#[derive(Clone, Debug)]
pub struct Labels {
    /// Entry `i` has the region number of label `i` as `parent`, and the size of region `i`.
    numbers: List<Label>,
    count: usize,
}

impl Labels {
    /// Labels `grid`, and also returns the number of the region that holds the open cell `probe`.
    pub fn new(grid: &Grid, connectivity: Connectivity, probe: Option<Cell>) -> (Self, u32) {
        let mut forest = Forest::default();
        forest.grow(33);
        let (highest, probed) = tuned!(|_| match connectivity {
            Connectivity::Four if grid.stride() == 1 =>
                scan::<true, _>(grid, Connectivity::Four, probe, &mut forest),
            Connectivity::Four => scan::<false, _>(grid, Connectivity::Four, probe, &mut forest),
            Connectivity::Eight => scan::<false, _>(grid, Connectivity::Eight, probe, &mut forest),
        });
        let labels = Self::numbered(forest, highest);
        let probed = labels.numbers[probed as usize].parent;
        (labels, probed)
    }

    #[inline(always)]
    fn numbered(forest: Forest, highest: u32) -> Self {
        let mut numbers = forest.0;
        let (mut count, mut pace) = (0, Pace::default());
        // A parent is never a higher label, so its number is already known. Nor is a number ever
        // higher than its label, so the entry that takes the size has already been emptied.
        for label in 1..=highest {
            let Label { parent, cells } = numbers[label as usize];
            count += u32::from(parent == label);
            let inherited = numbers[parent as usize].parent;
            let number = select_unpredictable(parent == label, count, inherited);
            numbers[label as usize] = Label {
                parent: number,
                cells: 0,
            };
            numbers[number as usize].cells += cells;
            pace.spend(1);
        }
        let count = count as usize;
        Self { numbers, count }
    }

    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.numbers[1..=self.count].iter().map(|node| node.cells)
    }

    pub fn size(&self, number: u32) -> usize {
        self.numbers[number as usize].cells as usize
    }

    /// Scans the labelled `grid` again, reporting each piece with its region's number.
    #[inline(always)]
    fn rescan(&self, grid: &Grid, mut report: impl FnMut(Piece, u32)) {
        tuned!(|_| {
            let mut visitor =
                |piece, label: u32| report(piece, self.numbers[label as usize].parent);
            scan::<false, _>(grid, Connectivity::Four, None, &mut visitor)
        });
    }

    /// Opens the cells of region `wanted` in `region`.
    pub fn paint(&self, grid: &Grid, wanted: u32, region: &mut Grid) {
        if self.count == 1 {
            return region.words.copy_from_slice(&grid.words);
        }
        let stride = grid.stride();
        self.rescan(grid, |piece, number| {
            let bits = ((1_u128 << piece.to) - (1 << piece.from)) as u64;
            region.words[piece.row * stride + piece.word] |=
                select_unpredictable(number == wanted, bits, 0);
        });
    }

    /// Writes each open cell's region number to the row-major `out`, which holds zeros.
    pub fn write(&self, grid: &Grid, out: &mut [i32]) {
        let cols = grid.cols();
        self.rescan(grid, |piece, number| {
            let first = piece.row * cols + piece.word * 64;
            let (out, len) = (&mut out[first + piece.from..], piece.to - piece.from);
            if len <= 8 && out.len() >= 16 {
                // Two fixed-size writes beat one of unpredictable length. The second rubs out
                // the first's excess, over cells that later pieces have yet to write.
                out[..8].fill(number.cast_signed());
                out[len..][..8].fill(0);
            } else {
                out[..len].fill(number.cast_signed());
            }
        });
    }
}

/// A forest that also keeps each piece's label.
struct Surveyor {
    forest: Forest,
    pieces: List<u32>,
    firsts: List<u32>,
}

impl RunVisitor for Surveyor {
    const JOINS: bool = true;

    #[inline(always)]
    fn reserve(&mut self, limit: usize) {
        self.forest.reserve(limit);
        self.firsts.push(self.pieces.len() as u32);
    }

    #[inline(always)]
    fn piece(&mut self, piece: Piece, label: u32) {
        self.forest.piece(piece, label);
        self.pieces.push(label);
    }

    #[inline(always)]
    fn join(&mut self, upper: u32, lower: u32) {
        self.forest.join(upper, lower);
    }
}

/// A grid's regions, in a form that tells any cell's at once.
#[derive(Clone, Debug)]
pub struct Atlas {
    grid: Grid,
    labels: Labels,
    /// For each word, the label of a run that comes in from the left, and then those of its own.
    pieces: List<u32>,
    /// Where each word's labels begin.
    firsts: List<u32>,
}

impl Atlas {
    pub fn new(grid: Grid, connectivity: Connectivity) -> Self {
        let words = grid.words.len();
        let mut surveyor = Surveyor {
            forest: Forest::default(),
            pieces: List::with_capacity(6 * words),
            firsts: List::with_capacity(words),
        };
        surveyor.forest.grow(33);
        let (highest, _) = tuned!(|_| scan::<false, _>(&grid, connectivity, None, &mut surveyor));
        let Surveyor {
            forest,
            pieces,
            firsts,
        } = surveyor;
        Self {
            grid,
            labels: Labels::numbered(forest, highest),
            pieces,
            firsts,
        }
    }

    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.labels.sizes()
    }

    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number, from 1, of the region of the open cell `cell`.
    #[inline(always)]
    pub fn number(&self, cell: Cell) -> u32 {
        let at = self.grid.word_of(cell);
        let left = if cell.col < 64 {
            0
        } else {
            self.grid.words[at - 1]
        };
        let piece = self.firsts[at] as usize + rank(starts(self.grid.words[at], left), cell.col);
        self.labels.numbers[self.pieces[piece] as usize].parent
    }

    /// The first cell of each run in each word.
    pub fn run_starts(&self) -> Grid {
        let mut cells = self.grid.clone();
        cells
            .words
            .iter_mut()
            .for_each(|word| *word = starts(*word, 0));
        cells
    }
}
