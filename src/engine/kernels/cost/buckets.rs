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
use crate::engine::cpu::prefetch;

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
        match self.slot(cost) {
            Some(slot) => self.link(cell, slot),
            None => self.far.push(cell, cost),
        }
    }

    /// Queues each of `cells` at what has been `paid` for it, on a grid of `cols` columns. The second
    /// number of each is spare.
    #[inline(always)]
    pub fn push_all(&mut self, cells: &mut [[u32; 2]], paid: &[f64], cols: usize) {
        for [cell, slot] in &mut *cells {
            let cost = &paid[*cell as usize];
            *slot = self.slot(*cost).unwrap_or(RING) as u32;
            prefetch(std::ptr::from_ref(cost).wrapping_sub(cols));
            prefetch(std::ptr::from_ref(cost).wrapping_add(cols));
        }
        for &mut [cell, slot] in cells {
            match slot as usize {
                slot @ ..RING => self.link(cell, slot),
                _ => self.far.push(cell, paid[cell as usize]),
            }
        }
    }

    #[inline(always)]
    fn link(&mut self, cell: u32, slot: usize) {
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

    /// Empties the bucket that [`Buckets::advance`] has found into the start of `cells`, and returns
    /// how many it had. The second number of each is spare.
    #[inline(always)]
    pub fn take(&mut self, cells: &mut List<[u32; 2]>) -> usize {
        let slot = self.current as usize % RING;
        let first = std::mem::replace(&mut self.heads[slot], END);
        self.used &= !(1 << slot);
        cells.resize(cells.len().max(self.entries.len()), [0; 2]);
        let (mut at, mut count) = (first, 0);
        loop {
            let entry = &mut self.entries[at as usize];
            (cells[count], count) = (*entry, count + 1);
            if entry[1] == END {
                entry[1] = std::mem::replace(&mut self.free, first);
                return count;
            }
            at = entry[1];
        }
    }
}
