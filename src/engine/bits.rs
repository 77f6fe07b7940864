//! Words as sets of bits.

/// A word with its lowest `count` bits set, for `count` in 1..=64.
#[inline(always)]
pub const fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// Transposes a square of `N` words, each cut into `N` fields, by swapping ever smaller blocks.
#[inline(always)]
pub fn transpose<const N: usize>(square: &mut [u64; N]) {
    let (mut half, mut low) = (N / 2, low_bits(32));
    while half > 0 {
        let shift = half * (64 / N);
        for pair in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> shift) ^ *lower) & low;
                *upper ^= swapped << shift;
                *lower ^= swapped;
            }
        }
        half /= 2;
        low ^= low << (shift / 2);
    }
}
