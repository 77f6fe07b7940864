//! A queue that gives the cheapest node first, whatever the costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::memory::require;

/// Nodes with their costs, none of which is NaN.
#[derive(Default)]
pub struct CostHeap(BinaryHeap<Reverse<(i64, u32)>>);

/// A float's bits are in its order as an integer, once those of a negative one are turned round.
/// Doing it twice gives the bits back.
#[inline(always)]
fn ordered(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

#[inline(always)]
fn entry(&Reverse((key, node)): &Reverse<(i64, u32)>) -> (u32, f64) {
    (node, f64::from_bits(ordered(key).cast_unsigned()))
}

impl CostHeap {
    #[inline]
    pub fn push(&mut self, node: u32, cost: f64) {
        require(self.0.try_reserve(1));
        let key = ordered(cost.to_bits().cast_signed());
        self.0.push(Reverse((key, node)));
    }

    #[inline]
    pub fn peek(&self) -> Option<(u32, f64)> {
        self.0.peek().map(entry)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, f64)> {
        self.0.pop().as_ref().map(entry)
    }
}
