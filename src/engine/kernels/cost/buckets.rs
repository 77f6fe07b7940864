//! A queue that sorts cells only into buckets of like cost (Dial 1969).
//!
//! ```text
//! width 2    costs   0 to 2   2 to 4   4 to 6   ...   126 to 128 | further
//!            cells     a      b, c               ...       d     | a heap
//! ```
//!
//! If no step costs less than the width, a cell cannot lower another in its own bucket, so the order
//! inside a bucket does not matter. If one does, the cell that it lowers is just queued again.
//!
//! The next 64 buckets are a ring, with a word that says which are in use. Dearer cells wait in a heap
//! until the ring comes round to them, so costs may be any distance apart.

use super::CostHeap;
use crate::engine::List;

const RING: usize = 64;
/// Entry 0 is never used, and ends every chain.
const END: u32 = 0;

pub struct Buckets {
    /// A cell, and the next entry of its bucket or of the free ones.
    entries: List<[u32; 2]>,
    free: u32,
    heads: [u32; RING],
    used: u64,
    /// The bucket that is being emptied, counted from the one that begins at `origin`.
    current: u64,
    origin: f64,
    per_cost: f64,
    far: CostHeap,
}

impl Buckets {
    /// No cell that is queued may cost less than `origin`.
    pub fn new(origin: f64, width: f64) -> Self {
        let mut entries = List::with_capacity(128);
        entries.push([0, END]);
        Self {
            entries,
            free: END,
            heads: [END; RING],
            used: 0,
            current: 0,
            origin,
            per_cost: (1.0 / width).min(f64::MAX),
            far: CostHeap::default(),
        }
    }

    /// The bucket of `cost` in the ring, unless it lies beyond.
    #[inline(always)]
    fn slot(&self, cost: f64) -> Option<usize> {
        let bucket = (cost - self.origin) * self.per_cost;
        // The sum is exact, and leaves the whole number nearest to `bucket` in the low bits.
        let rounded = (bucket + (1_u64 << 52) as f64).to_bits();
        let last = (1075 << 52) + self.current + RING as u64 - 1;
        (rounded <= last).then_some(rounded as usize % RING)
    }

    /// Queues `cell`, which costs no less than the cells that are being taken.
    #[inline(always)]
    pub fn push(&mut self, cell: u32, cost: f64) {
        let Some(slot) = self.slot(cost) else {
            return self.far.push(cell, cost);
        };
        if self.free == END {
            self.free = self.entries.len() as u32;
            self.entries.push([0, END]);
        }
        let (at, entry) = (self.free, [cell, self.heads[slot]]);
        self.free = std::mem::replace(&mut self.entries[at as usize], entry)[1];
        self.heads[slot] = at;
        self.used |= 1 << slot;
    }

    /// Turns the ring to the next bucket in use. It is false if there is none, or if all of its cells
    /// cost more than `limit`.
    #[inline(always)]
    pub fn advance(&mut self, limit: f64) -> bool {
        let ahead =
            |used: u64, from: u64| u64::from(used.rotate_right(from as u32).trailing_zeros());
        if self.used == 0 {
            match self.far.peek() {
                Some((_, cost)) if cost <= limit => (self.origin, self.current) = (cost, 0),
                _ => return false,
            }
        } else {
            let (before, gap) = (self.current, ahead(self.used, self.current));
            let is_passed = |slot: usize| ahead(1_u64 << slot, before) < gap;
            if self.slot(limit).is_some_and(is_passed) {
                return false;
            }
            self.current += gap;
        }
        while let Some((cell, cost)) = self.far.peek()
            && self.slot(cost).is_some()
        {
            self.far.pop();
            self.push(cell, cost);
        }
        true
    }

    /// Empties the bucket that [`Buckets::advance`] has found into `visit`.
    #[inline(always)]
    pub fn take(&mut self, mut visit: impl FnMut(u32)) {
        let slot = self.current as usize % RING;
        let first = std::mem::replace(&mut self.heads[slot], END);
        self.used &= !(1 << slot);
        let mut at = first;
        loop {
            let [cell, next] = &mut self.entries[at as usize];
            visit(*cell);
            if *next == END {
                *next = std::mem::replace(&mut self.free, first);
                return;
            }
            at = *next;
        }
    }
}
