//! The vector operations in plain Rust. A `width` is a lane's, in bits.

use std::array::from_fn;

/// A vector's bytes, whatever its lanes.
pub type Raw = [u32; 8];

/// An array that fills a vector.
///
/// # Safety
/// It must have 32 bytes, any of which are valid.
pub unsafe trait Bytes: Copy {
    /// The width of a lane.
    const BITS: usize;
}

macro_rules! bytes {
    ($($lane:ty),+) => {$(
        // SAFETY: the length makes it 32 bytes, and any bytes are an integer.
        unsafe impl Bytes for [$lane; 32 / size_of::<$lane>()] {
            const BITS: usize = <$lane>::BITS as usize;
        }
    )+};
}
bytes!(u8, u16, u32, u64);

#[inline(always)]
pub fn cast<From: Bytes, To: Bytes>(values: From) -> To {
    // SAFETY: by `Bytes`, the sizes are equal and any bytes are a `To`.
    unsafe { std::mem::transmute_copy(&values) }
}

/// Applies an expression to each lane of `width` bits.
macro_rules! each_lane {
    ($width:expr, |$($name:ident),+| $lane:expr) => {
        match $width {
            16 => each_lane!(@[u16; 16], $($name),+; $lane),
            32 => each_lane!(@[u32; 8], $($name),+; $lane),
            _ => each_lane!(@[u64; 4], $($name),+; $lane),
        }
    };
    (@$array:ty, $($name:ident),+; $lane:expr) => {{
        $(let $name: $array = cast($name);)+
        cast::<$array, Raw>(from_fn(|at| {
            $(let $name = $name[at];)+
            $lane
        }))
    }};
}

#[inline(always)]
pub fn and(a: Raw, b: Raw) -> Raw {
    from_fn(|at| a[at] & b[at])
}

#[inline(always)]
pub fn or(a: Raw, b: Raw) -> Raw {
    from_fn(|at| a[at] | b[at])
}

#[inline(always)]
pub fn xor(a: Raw, b: Raw) -> Raw {
    from_fn(|at| a[at] ^ b[at])
}

#[inline(always)]
pub fn without(a: Raw, b: Raw) -> Raw {
    from_fn(|at| a[at] & !b[at])
}

#[inline(always)]
pub fn add(width: usize, a: Raw, b: Raw) -> Raw {
    each_lane!(width, |a, b| a.wrapping_add(b))
}

#[inline(always)]
pub fn shift_up(width: usize, a: Raw, bits: i32) -> Raw {
    each_lane!(width, |a| a << bits)
}

#[inline(always)]
pub fn shift_down(width: usize, a: Raw, bits: i32) -> Raw {
    each_lane!(width, |a| a >> bits)
}

#[inline(always)]
pub fn empty_lanes(width: usize, a: Raw) -> Raw {
    each_lane!(width, |a| if a == 0 { !0 } else { 0 })
}

/// Each byte takes the value `bytes` before it, or 0.
#[inline(always)]
pub fn earlier(a: Raw, bytes: usize) -> Raw {
    let (a, mut moved): ([u8; 32], _) = (cast(a), [0_u8; 32]);
    moved[bytes..].copy_from_slice(&a[..32 - bytes]);
    cast(moved)
}

/// Each byte takes the value `bytes` after it, or 0.
#[inline(always)]
pub fn later(a: Raw, bytes: usize) -> Raw {
    let (a, mut moved): ([u8; 32], _) = (cast(a), [0_u8; 32]);
    moved[..32 - bytes].copy_from_slice(&a[bytes..]);
    cast(moved)
}

#[inline(always)]
pub fn any(a: Raw) -> bool {
    a != [0; 8]
}

#[inline(always)]
pub fn matches(block: [u8; 32], value: u8) -> u32 {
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

/// Where a `ByteSet` keeps `byte`.
#[inline(always)]
pub fn entry_of(byte: u8) -> usize {
    usize::from(byte / 128 * 16 + byte % 16)
}

#[inline(always)]
pub fn among(block: [u8; 32], set: [u8; 32]) -> u32 {
    matches(
        from_fn(|at| (set[entry_of(block[at])] >> (block[at] / 16 % 8)) & 1),
        1,
    )
}

#[inline(always)]
pub fn push_bits(mut counts: [u8; 32], bits: u32) -> [u8; 32] {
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
    for (eight, bits) in counts.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        *eight = (2 * u64::from_le_bytes(*eight) + SPREAD[usize::from(bits)]).to_le_bytes();
    }
    counts
}
