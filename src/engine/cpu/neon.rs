//! The vector operations for 64-bit Arm, where a vector is two registers. `portable` says what each does.
//!
//! # Safety
//! Every function needs NEON, and nothing else: none takes a pointer.
#![allow(unsafe_op_in_unsafe_fn, reason = "each body is only such instructions")]

use std::arch::aarch64::*;

use super::portable::{Bytes, Raw, cast};

macro_rules! halves {
    ($($register:ty),+) => {$(
        // SAFETY: two registers have 32 bytes, any of which are valid.
        unsafe impl Bytes for [$register; 2] {
            const BITS: usize = 128;
        }
    )+};
}
halves!(uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t);

/// Applies an expression to the low halves of some vectors, and to the high ones.
macro_rules! each_half {
    ($register:ty, |$($name:ident),+| $half:expr) => {{
        $(let $name: [$register; 2] = cast($name);)+
        cast([{ $(let $name = $name[0];)+ $half }, { $(let $name = $name[1];)+ $half }])
    }};
}

#[inline(always)]
pub unsafe fn and(a: Raw, b: Raw) -> Raw {
    each_half!(uint32x4_t, |a, b| vandq_u32(a, b))
}

#[inline(always)]
pub unsafe fn or(a: Raw, b: Raw) -> Raw {
    each_half!(uint32x4_t, |a, b| vorrq_u32(a, b))
}

#[inline(always)]
pub unsafe fn xor(a: Raw, b: Raw) -> Raw {
    each_half!(uint32x4_t, |a, b| veorq_u32(a, b))
}

#[inline(always)]
pub unsafe fn without(a: Raw, b: Raw) -> Raw {
    each_half!(uint32x4_t, |a, b| vbicq_u32(a, b))
}

#[inline(always)]
pub unsafe fn add(width: usize, a: Raw, b: Raw) -> Raw {
    match width {
        16 => each_half!(uint16x8_t, |a, b| vaddq_u16(a, b)),
        32 => each_half!(uint32x4_t, |a, b| vaddq_u32(a, b)),
        _ => each_half!(uint64x2_t, |a, b| vaddq_u64(a, b)),
    }
}

#[inline(always)]
pub unsafe fn shift_up(width: usize, a: Raw, bits: i32) -> Raw {
    match width {
        16 => each_half!(uint16x8_t, |a| vshlq_u16(a, vdupq_n_s16(bits as i16))),
        32 => each_half!(uint32x4_t, |a| vshlq_u32(a, vdupq_n_s32(bits))),
        _ => each_half!(uint64x2_t, |a| vshlq_u64(a, vdupq_n_s64(bits.into()))),
    }
}

#[inline(always)]
pub unsafe fn shift_down(width: usize, a: Raw, bits: i32) -> Raw {
    shift_up(width, a, -bits)
}

#[inline(always)]
pub unsafe fn empty_lanes(width: usize, a: Raw) -> Raw {
    match width {
        16 => each_half!(uint16x8_t, |a| vceqzq_u16(a)),
        32 => each_half!(uint32x4_t, |a| vceqzq_u32(a)),
        _ => each_half!(uint64x2_t, |a| vceqzq_u64(a)),
    }
}

/// The 16 bytes from `from` on, of `low` and then `high`.
#[inline(always)]
unsafe fn window(low: uint8x16_t, high: uint8x16_t, from: usize) -> uint8x16_t {
    match from {
        2 => vextq_u8::<2>(low, high),
        4 => vextq_u8::<4>(low, high),
        8 => vextq_u8::<8>(low, high),
        12 => vextq_u8::<12>(low, high),
        14 => vextq_u8::<14>(low, high),
        _ => unreachable!(),
    }
}

#[inline(always)]
pub unsafe fn earlier(a: Raw, bytes: usize) -> Raw {
    let ([low, high], zero) = (cast(a), vdupq_n_u8(0));
    cast(match bytes {
        ..16 => [window(zero, low, 16 - bytes), window(low, high, 16 - bytes)],
        16 => [zero, low],
        _ => [zero, window(zero, low, 32 - bytes)],
    })
}

#[inline(always)]
pub unsafe fn later(a: Raw, bytes: usize) -> Raw {
    let ([low, high], zero) = (cast(a), vdupq_n_u8(0));
    cast(match bytes {
        ..16 => [window(low, high, bytes), window(high, zero, bytes)],
        16 => [high, zero],
        _ => [window(high, zero, bytes - 16), zero],
    })
}

#[inline(always)]
pub unsafe fn any(a: Raw) -> bool {
    let [low, high] = cast(a);
    let both = vorrq_u32(low, high);
    vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(both, both))) != 0
}

/// Bit `i % 8` in byte `i`.
#[inline(always)]
unsafe fn own_bit() -> uint8x16_t {
    vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201))
}

/// A bit for each byte of all ones. Each keeps its own bit, and three pairwise sums add up eights.
#[inline(always)]
unsafe fn gather([low, high]: [uint8x16_t; 2]) -> u32 {
    let twos = vpaddq_u8(vandq_u8(low, own_bit()), vandq_u8(high, own_bit()));
    let fours = vpaddq_u8(twos, twos);
    vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
}

#[inline(always)]
pub unsafe fn matches(block: [u8; 32], value: u8) -> u32 {
    gather(each_half!(uint8x16_t, |block| vceqq_u8(
        block,
        vdupq_n_u8(value)
    )))
}

#[inline(always)]
pub unsafe fn among(block: [u8; 32], set: [u8; 32]) -> u32 {
    let [low, high] = cast(set);
    gather(each_half!(uint8x16_t, |block| {
        let entry = vsliq_n_u8::<4>(block, vshrq_n_u8::<7>(block));
        let bit = vqtbl1q_u8(own_bit(), vshrq_n_u8::<4>(block));
        vtstq_u8(vqtbl2q_u8(uint8x16x2_t(low, high), entry), bit)
    }))
}

#[inline(always)]
pub unsafe fn push_bits(counts: [u8; 32], bits: u32) -> [u8; 32] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (own_byte, bytes) = (
        [0, ONES, 2 * ONES, 3 * ONES],
        vreinterpretq_u8_u32(vdupq_n_u32(bits)),
    );
    each_half!(uint8x16_t, |counts, own_byte| {
        let minus_one = vtstq_u8(vqtbl1q_u8(bytes, own_byte), own_bit());
        vsubq_u8(vaddq_u8(counts, counts), minus_one)
    })
}
