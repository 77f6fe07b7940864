//! The vector operations for x86-64. `portable` says what each does.
//!
//! # Safety
//! Every function needs AVX2, and nothing else: none takes a pointer.
#![allow(unsafe_op_in_unsafe_fn, reason = "each body is only such instructions")]

use std::arch::x86_64::*;

use super::portable::{Bytes, Raw, cast};

// SAFETY: a vector has 32 bytes, any of which are valid.
unsafe impl Bytes for __m256i {
    const BITS: usize = 256;
}

#[inline(always)]
pub unsafe fn and(a: Raw, b: Raw) -> Raw {
    cast(_mm256_and_si256(cast(a), cast(b)))
}

#[inline(always)]
pub unsafe fn or(a: Raw, b: Raw) -> Raw {
    cast(_mm256_or_si256(cast(a), cast(b)))
}

#[inline(always)]
pub unsafe fn xor(a: Raw, b: Raw) -> Raw {
    cast(_mm256_xor_si256(cast(a), cast(b)))
}

#[inline(always)]
pub unsafe fn without(a: Raw, b: Raw) -> Raw {
    cast(_mm256_andnot_si256(cast(b), cast(a)))
}

#[inline(always)]
pub unsafe fn add(width: usize, a: Raw, b: Raw) -> Raw {
    cast(match width {
        16 => _mm256_add_epi16(cast(a), cast(b)),
        32 => _mm256_add_epi32(cast(a), cast(b)),
        _ => _mm256_add_epi64(cast(a), cast(b)),
    })
}

#[inline(always)]
pub unsafe fn shift_up(width: usize, a: Raw, bits: i32) -> Raw {
    let bits = _mm_cvtsi32_si128(bits);
    cast(match width {
        16 => _mm256_sll_epi16(cast(a), bits),
        32 => _mm256_sll_epi32(cast(a), bits),
        _ => _mm256_sll_epi64(cast(a), bits),
    })
}

#[inline(always)]
pub unsafe fn shift_down(width: usize, a: Raw, bits: i32) -> Raw {
    let bits = _mm_cvtsi32_si128(bits);
    cast(match width {
        16 => _mm256_srl_epi16(cast(a), bits),
        32 => _mm256_srl_epi32(cast(a), bits),
        _ => _mm256_srl_epi64(cast(a), bits),
    })
}

#[inline(always)]
pub unsafe fn empty_lanes(width: usize, a: Raw) -> Raw {
    cast(match width {
        16 => _mm256_cmpeq_epi16(cast(a), _mm256_setzero_si256()),
        32 => _mm256_cmpeq_epi32(cast(a), _mm256_setzero_si256()),
        _ => _mm256_cmpeq_epi64(cast(a), _mm256_setzero_si256()),
    })
}

/// Bytes move only within each half of a vector, so the half that feeds the other is moved first.
#[inline(always)]
pub unsafe fn earlier(a: Raw, bytes: usize) -> Raw {
    let (a, by_half) = (cast(a), _mm256_permute2x128_si256::<0x08>(cast(a), cast(a)));
    cast(match bytes {
        2 => _mm256_alignr_epi8::<14>(a, by_half),
        4 => _mm256_alignr_epi8::<12>(a, by_half),
        8 => _mm256_alignr_epi8::<8>(a, by_half),
        16 => by_half,
        24 => _mm256_slli_si256::<8>(by_half),
        28 => _mm256_slli_si256::<12>(by_half),
        30 => _mm256_slli_si256::<14>(by_half),
        _ => unreachable!(),
    })
}

#[inline(always)]
pub unsafe fn later(a: Raw, bytes: usize) -> Raw {
    let (a, by_half) = (cast(a), _mm256_permute2x128_si256::<0x81>(cast(a), cast(a)));
    cast(match bytes {
        2 => _mm256_alignr_epi8::<2>(by_half, a),
        4 => _mm256_alignr_epi8::<4>(by_half, a),
        8 => _mm256_alignr_epi8::<8>(by_half, a),
        16 => by_half,
        24 => _mm256_srli_si256::<8>(by_half),
        28 => _mm256_srli_si256::<12>(by_half),
        30 => _mm256_srli_si256::<14>(by_half),
        _ => unreachable!(),
    })
}

#[inline(always)]
pub unsafe fn any(a: Raw) -> bool {
    _mm256_testz_si256(cast(a), cast(a)) == 0
}

#[inline(always)]
pub unsafe fn matches(block: [u8; 32], value: u8) -> u32 {
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(
        cast(block),
        _mm256_set1_epi8(value.cast_signed()),
    ))
    .cast_unsigned()
}

/// Bit `i % 8` in byte `i`.
const OWN_BIT: i64 = 0x8040_2010_0804_0201_u64.cast_signed();

#[inline(always)]
pub unsafe fn among(block: [u8; 32], set: [u8; 32]) -> u32 {
    // A shuffle looks up by the low four bits, and gives 0 where the top bit is set.
    let (low, high) = (
        _mm256_permute2x128_si256::<0x00>(cast(set), cast(set)),
        _mm256_permute2x128_si256::<0x11>(cast(set), cast(set)),
    );
    let flipped = _mm256_xor_si256(cast(block), _mm256_set1_epi8(i8::MIN));
    let entries = _mm256_or_si256(
        _mm256_shuffle_epi8(low, cast(block)),
        _mm256_shuffle_epi8(high, flipped),
    );
    let sixteens = _mm256_and_si256(_mm256_srli_epi16::<4>(cast(block)), _mm256_set1_epi8(7));
    let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(OWN_BIT), sixteens);
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(entries, bit), bit)).cast_unsigned()
}

#[inline(always)]
pub unsafe fn push_bits(counts: [u8; 32], bits: u32) -> [u8; 32] {
    const ONES: i64 = 0x0101_0101_0101_0101;
    let (own_byte, own_bit) = (
        _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES),
        _mm256_set1_epi64x(OWN_BIT),
    );
    let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits.cast_signed()), own_byte);
    let minus_one = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bit), own_bit);
    cast(_mm256_sub_epi8(
        _mm256_add_epi8(cast(counts), cast(counts)),
        minus_one,
    ))
}
