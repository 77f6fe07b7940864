//! The few vector operations that the compiler does not find by itself, each in two forms.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Cpu;

/// Byte `i` of `SPREAD[bits]` is bit `i` of `bits`.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = (table[bits >> 1] << 8) | (bits as u64 & 1);
        bits += 1;
    }
    table
};

/// Returns `$vector` if the CPU has AVX2, and otherwise falls through to the portable form.
macro_rules! if_avx2 {
    ($cpu:expr, $vector:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $cpu.avx2 {
            // SAFETY: `avx2` is only set after detection. Every use passes values, never pointers,
            // and only transmutes between vectors and integer arrays of the same size.
            return unsafe { $vector };
        }
    };
}

impl Cpu {
    /// Bit `i` is set where `block[i] == value`.
    #[inline(always)]
    pub fn matches(self, block: &[u8; 32], value: u8) -> u32 {
        if_avx2!(self, {
            let bytes = std::mem::transmute::<[u8; 32], __m256i>(*block);
            let equal = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value.cast_signed()));
            _mm256_movemask_epi8(equal).cast_unsigned()
        });
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let mut bits = 0;
        for (index, eight) in block.as_chunks().0.iter().enumerate() {
            let differs = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([value; 8]);
            // The sum sets a byte's top bit when any lower bit is set, and never carries out.
            let equal = !(((differs & LOW_SEVEN) + LOW_SEVEN) | differs | LOW_SEVEN);
            // The product gathers the eight top bits in the highest byte.
            bits |= (equal.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
        }
        bits as u32
    }

    /// Doubles each of 32 counts, which are under 128, and adds bit `i` of `bits` to count `i`.
    #[inline(always)]
    pub fn push_bits(self, counts: [u8; 32], bits: u32) -> [u8; 32] {
        if_avx2!(self, {
            const ONES: i64 = 0x0101_0101_0101_0101;
            let own_byte = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let own_bit = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
            let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits.cast_signed()), own_byte);
            let minus_one = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bit), own_bit);
            let counts = std::mem::transmute::<[u8; 32], __m256i>(counts);
            let pushed = _mm256_sub_epi8(_mm256_add_epi8(counts, counts), minus_one);
            std::mem::transmute::<__m256i, [u8; 32]>(pushed)
        });
        let mut counts = counts;
        for (eight, bits) in counts.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            *eight = (2 * u64::from_le_bytes(*eight) + SPREAD[usize::from(bits)]).to_le_bytes();
        }
        counts
    }

    /// Starts to load the memory at `address`, which may be any address at all.
    #[inline(always)]
    pub fn prefetch<T>(self, address: *const T) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has the instruction, and it never faults.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
        let _ = address;
    }

    /// `values` as one vector.
    #[inline(always)]
    pub fn lanes(self, values: [u32; 8]) -> Lanes {
        Lanes { cpu: self, values }
    }
}

/// Eight rows of up to 32 cells.
#[derive(Clone, Copy)]
pub struct Lanes {
    cpu: Cpu,
    pub values: [u32; 8],
}

#[cfg(target_arch = "x86_64")]
impl Lanes {
    #[inline(always)]
    fn vector(self) -> __m256i {
        // SAFETY: both types are 32 bytes, any of which are valid.
        unsafe { std::mem::transmute(self.values) }
    }

    #[inline(always)]
    fn with(self, vector: __m256i) -> Self {
        // SAFETY: both types are 32 bytes, any of which are valid.
        self.cpu
            .lanes(unsafe { std::mem::transmute::<__m256i, [u32; 8]>(vector) })
    }
}

macro_rules! each_lane {
    ($visibility:vis $name:ident, $vector:ident, $scalar:expr) => {
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            if_avx2!(self.cpu, self.with($vector(self.vector(), other.vector())));
            self.cpu.lanes(from_fn(|at| $scalar(self.values[at], other.values[at])))
        }
    };
}

impl BitAnd for Lanes {
    type Output = Self;
    each_lane!(bitand, _mm256_and_si256, u32::bitand);
}

impl BitOr for Lanes {
    type Output = Self;
    each_lane!(bitor, _mm256_or_si256, u32::bitor);
}

impl BitXor for Lanes {
    type Output = Self;
    each_lane!(bitxor, _mm256_xor_si256, u32::bitxor);
}

impl Lanes {
    each_lane!(pub wrapping_add, _mm256_add_epi32, u32::wrapping_add);

    /// Each lane shifted right by `bits`, which is under 32.
    #[inline(always)]
    pub fn shifted_down(self, bits: i32) -> Self {
        if_avx2!(
            self.cpu,
            self.with(_mm256_srl_epi32(self.vector(), _mm_cvtsi32_si128(bits)))
        );
        self.cpu.lanes(from_fn(|at| self.values[at] >> bits))
    }

    /// The cells to the left and right of those in each lane.
    #[inline(always)]
    pub fn sides(self) -> Self {
        self.wrapping_add(self) | self.shifted_down(1)
    }

    /// Each lane takes the value `by` lanes before it, or 0. `by` is 1, 2 or 4.
    #[inline(always)]
    pub fn earlier_lanes(self, by: usize) -> Self {
        if_avx2!(self.cpu, {
            let by_half = _mm256_permute2x128_si256::<0x08>(self.vector(), self.vector());
            self.with(match by {
                1 => _mm256_alignr_epi8::<12>(self.vector(), by_half),
                2 => _mm256_alignr_epi8::<8>(self.vector(), by_half),
                _ => by_half,
            })
        });
        self.cpu.lanes(from_fn(
            |at| if at >= by { self.values[at - by] } else { 0 },
        ))
    }

    /// Each lane takes the value `by` lanes after it, or 0. `by` is 1, 2 or 4.
    #[inline(always)]
    pub fn later_lanes(self, by: usize) -> Self {
        if_avx2!(self.cpu, {
            let by_half = _mm256_permute2x128_si256::<0x81>(self.vector(), self.vector());
            self.with(match by {
                1 => _mm256_alignr_epi8::<4>(by_half, self.vector()),
                2 => _mm256_alignr_epi8::<8>(by_half, self.vector()),
                _ => by_half,
            })
        });
        self.cpu.lanes(from_fn(
            |at| if at + by < 8 { self.values[at + by] } else { 0 },
        ))
    }

    /// Whether any bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        if_avx2!(
            self.cpu,
            _mm256_testz_si256(self.vector(), self.vector()) == 0
        );
        self.values != [0; 8]
    }
}
