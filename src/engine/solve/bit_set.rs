//! A set of small numbers, such as rooms or items.

use crate::engine::List;

/// A set of the numbers under some limit, with a bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet(List<u64>);

impl BitSet {
    /// An empty set of numbers under `limit`.
    #[inline]
    pub fn new(limit: usize) -> Self {
        Self(List::zeros(limit.div_ceil(64)))
    }

    /// The set of `numbers`, which are under `limit`.
    pub fn of(limit: usize, numbers: impl IntoIterator<Item = u32>) -> Self {
        let mut set = Self::new(limit);
        set.extend(numbers);
        set
    }

    #[inline(always)]
    pub fn has(&self, number: u32) -> bool {
        (self.0[number as usize / 64] >> (number % 64)) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Adds `number`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.has(number);
        self.0[number as usize / 64] |= 1 << (number % 64);
        is_new
    }

    #[inline(always)]
    pub fn remove(&mut self, number: u32) {
        self.0[number as usize / 64] &= !(1 << (number % 64));
    }

    /// Keeps only the numbers that are in `other` too.
    pub fn intersect(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word &= other;
        }
    }

    /// The memory that the set holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl Extend<u32> for BitSet {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, numbers: I) {
        for number in numbers {
            self.insert(number);
        }
    }
}
