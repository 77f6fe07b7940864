//! Choosing vector code at run time.
//!
//! A kernel is written once, in portable Rust, and [`tuned!`] compiles it twice: for the baseline
//! CPU, and for AVX2 with popcount and BMI. Whatever a kernel calls in its inner loop must be
//! `#[inline(always)]`, or it is compiled for the baseline alone.

mod lanes;
#[cfg(test)]
mod tests;

pub use lanes::Lanes;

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
