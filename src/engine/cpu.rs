//! Choosing vector code at run time.
//!
//! A kernel is written once, in portable Rust, and [`tuned!`] compiles it twice: for the baseline
//! CPU, and for AVX2 with popcount and BMI. Whatever a kernel calls in its inner loop must be
//! `#[inline(always)]`, or it is compiled for the baseline alone.

/// Proof of which instructions may run. Only [`dispatch`] makes one.
#[derive(Clone, Copy)]
pub struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: bool,
}

/// Runs a kernel, compiled for the best instruction set that this CPU has.
macro_rules! tuned {
    (|$cpu:pat_param| $kernel:expr) => {
        $crate::engine::cpu::dispatch(
            #[inline(always)]
            |$cpu| $kernel,
        )
    };
}
pub(super) use tuned;

#[inline(always)]
pub fn dispatch<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: `has_avx2` has detected every feature that `with_avx2` enables.
        return unsafe { with_avx2(kernel) };
    }
    portably(kernel)
}

#[inline(never)]
fn portably<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu { avx2: false })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu { avx2: true })
}

#[cfg(test)]
thread_local! {
    /// Makes this thread take the portable path.
    pub static FORCE_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    static DETECTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        std::env::var_os("GRIDAUDIT_PORTABLE").is_none_or(|value| value != "1")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    #[cfg(test)]
    if FORCE_PORTABLE.get() {
        return false;
    }
    *DETECTED
}

/// The code path in use: `"avx2"` or `"portable"`. `GRIDAUDIT_PORTABLE=1` forces the second.
pub fn backend() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        return "avx2";
    }
    "portable"
}

impl Cpu {
    /// Bit `i` is set where `block[i] == value`.
    #[inline(always)]
    pub fn matches(self, block: &[u8; 32], value: u8) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            use std::arch::x86_64::*;
            // SAFETY: `avx2` is only set after detection, and the unaligned load reads exactly
            // the 32 bytes of `block`.
            return unsafe {
                let bytes = _mm256_loadu_si256(block.as_ptr().cast());
                let equal = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value.cast_signed()));
                _mm256_movemask_epi8(equal).cast_unsigned()
            };
        }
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
}
