//! The few vector operations that the compiler does not find by itself.
//!
//! Each has a form in `portable`, which says what it does, and one for each kind of processor.

use std::ops::{BitAnd, BitOr, BitXor};

use super::portable::{Bytes, Raw, cast};
use super::{Cpu, portable, unrolled};

/// Calls the processor's own form of an operation if it may run, and else the portable one.
macro_rules! best {
    ($cpu:expr, $($call:tt)+) => {
        if $cpu.native {
            // SAFETY: `native` is only set once the instructions have been detected.
            #[allow(unused_unsafe, reason = "some processors have only the portable forms")]
            unsafe { super::native::$($call)+ }
        } else {
            portable::$($call)+
        }
    };
}

/// A set of bytes. Byte `b` is bit `b / 16 % 8` of entry `b / 128 * 16 + b % 16`, which lets a
/// vector look each byte's entry up by its low four bits.
#[derive(Clone, Copy, Debug)]
pub struct ByteSet([u8; 32]);

impl ByteSet {
    /// All bytes, or none.
    #[inline(always)]
    pub fn filled(all: bool) -> Self {
        Self([if all { u8::MAX } else { 0 }; 32])
    }

    /// Puts `byte` in, or takes it out.
    #[inline(always)]
    pub fn set(&mut self, byte: u8, member: bool) {
        let (entry, bit) = (&mut self.0[portable::entry_of(byte)], byte / 16 % 8);
        *entry = (*entry & !(1 << bit)) | (u8::from(member) << bit);
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        (self.0[portable::entry_of(byte)] >> (byte / 16 % 8)) & 1 == 1
    }
}

impl Cpu {
    /// Bit `i` is set where `block[i] == value`.
    #[inline(always)]
    pub fn matches(self, block: &[u8; 32], value: u8) -> u32 {
        best!(self, matches(*block, value))
    }

    /// Bit `i` is set where `block[i]` is in `set`.
    #[inline(always)]
    pub fn among(self, block: &[u8; 32], set: &ByteSet) -> u32 {
        best!(self, among(*block, set.0))
    }

    /// Doubles each of 32 counts, which are under 128, and adds bit `i` of `bits` to count `i`.
    #[inline(always)]
    pub fn push_bits(self, counts: [u8; 32], bits: u32) -> [u8; 32] {
        best!(self, push_bits(counts, bits))
    }

    /// `values` as one vector, with a lane for each.
    #[inline(always)]
    pub fn lanes<V: Bytes>(self, values: V) -> Lanes<V> {
        Lanes { cpu: self, values }
    }
}

/// 256 bits as lanes of 16, 32 or 64. A lane is most often a row of cells.
#[derive(Clone, Copy)]
pub struct Lanes<V> {
    cpu: Cpu,
    pub values: V,
}

macro_rules! bitwise {
    ($operator:ident, $name:ident, $form:ident) => {
        impl<V: Bytes> $operator for Lanes<V> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                self.with(best!(self.cpu, $form(self.raw(), other.raw())))
            }
        }
    };
}
bitwise!(BitAnd, bitand, and);
bitwise!(BitOr, bitor, or);
bitwise!(BitXor, bitxor, xor);

impl<V: Bytes> Lanes<V> {
    #[inline(always)]
    fn raw(self) -> Raw {
        cast(self.values)
    }

    #[inline(always)]
    fn with(self, raw: Raw) -> Self {
        self.cpu.lanes(cast(raw))
    }

    /// The same bits in lanes of another width.
    #[inline(always)]
    pub fn cast<W: Bytes>(self) -> Lanes<W> {
        self.cpu.lanes(cast(self.values))
    }

    /// These bits, without those of `other`.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.with(best!(self.cpu, without(self.raw(), other.raw())))
    }

    #[inline(always)]
    pub fn wrapping_add(self, other: Self) -> Self {
        self.with(best!(self.cpu, add(V::BITS, self.raw(), other.raw())))
    }

    /// Each lane shifted left by `bits`, which is under its width.
    #[inline(always)]
    pub fn shifted_up(self, bits: i32) -> Self {
        self.with(best!(self.cpu, shift_up(V::BITS, self.raw(), bits)))
    }

    /// Each lane shifted right by `bits`, which is under its width.
    #[inline(always)]
    pub fn shifted_down(self, bits: i32) -> Self {
        self.with(best!(self.cpu, shift_down(V::BITS, self.raw(), bits)))
    }

    /// The cells to the left and right of those in each lane.
    #[inline(always)]
    pub fn sides(self) -> Self {
        self.wrapping_add(self) | self.shifted_down(1)
    }

    /// Each lane takes the value `by` lanes before it, or 0. `by` is a power of two up to half
    /// the lanes, or all but one of them.
    #[inline(always)]
    pub fn earlier_lanes(self, by: usize) -> Self {
        self.with(best!(self.cpu, earlier(self.raw(), by * V::BITS / 8)))
    }

    /// Each lane takes the value `by` lanes after it, or 0. `by` is as for `earlier_lanes`.
    #[inline(always)]
    pub fn later_lanes(self, by: usize) -> Self {
        self.with(best!(self.cpu, later(self.raw(), by * V::BITS / 8)))
    }

    /// All ones in the lanes that are 0, and 0 in the others.
    #[inline(always)]
    pub fn empty_lanes(self) -> Self {
        self.with(best!(self.cpu, empty_lanes(V::BITS, self.raw())))
    }

    /// Whether any bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        best!(self.cpu, any(self.raw()))
    }

    /// How many bits are set.
    #[inline(always)]
    pub fn count(self) -> u32 {
        let [a, b, c, d]: [u64; 4] = cast(self.values);
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// The first lane with a bit set, or the number of lanes.
    #[inline(always)]
    pub fn first_lane(self) -> usize {
        self.cpu.matches(&cast(self.values), 0).trailing_ones() as usize * 8 / V::BITS
    }

    /// The whole runs of these bits that hold a bit of `seeds`, which are among them.
    ///
    /// ```text
    /// open      .111.1111.     with bit 0 on the left
    /// seeds     .......1..
    /// upward    .......11.     adding a seed carries through the rest of its run
    /// downward  .....111..     no carry goes this way, so the reach doubles with each step
    /// ```
    #[inline(always)]
    pub fn runs_of(self, seeds: Self) -> Self {
        let upward = self.without(self.wrapping_add(seeds));
        // `spans` marks the cells with `reach` open cells from them on.
        let (mut downward, mut spans) = (seeds, self);
        unrolled!(for reach in [1, 2, 4, 8, 16, 32] {
            if reach < V::BITS {
                downward = downward | (spans & downward.shifted_down(reach as i32));
                spans = spans & spans.shifted_down(reach as i32);
            }
        });
        let _ = spans;
        upward | downward
    }
}
