//! Choosing vector code at run time.
//!
//! A kernel is written once, and [`tuned!`] compiles it twice: with portable operations for the
//! baseline CPU, and with AVX2, popcount and BMI, or with NEON. Whatever a kernel calls in its
//! inner loop must be `#[inline(always)]`, or it is compiled for the baseline alone.

mod lanes;
#[cfg(target_arch = "x86_64")]
#[path = "avx2.rs"]
mod native;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[path = "neon.rs"]
mod native;
mod portable;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use lanes::{ByteSet, Lanes};
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
)))]
use portable as native;
pub use portable::Bytes;

/// Proof of which instructions may run. Only [`dispatch`] makes one.
#[derive(Clone, Copy)]
pub struct Cpu {
    native: bool,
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

/// A `for` loop written out in full. The compiler would keep these as loops, with their vectors in
/// memory, since it weighs them before it has dropped the portable forms.
macro_rules! unrolled {
    (for $name:ident in [$($value:expr),+] $body:block) => {
        $({
            let $name = $value;
            $body
        })+
    };
}
pub(super) use unrolled;

/// `closure` itself. Only as an argument can a closure be marked `#[inline(always)]`.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}

#[inline(always)]
pub fn dispatch<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    if has_vectors() {
        // SAFETY: `has_vectors` has detected every feature that `with_vectors` enables.
        return unsafe { with_vectors(kernel) };
    }
    portably(kernel)
}

#[inline(never)]
fn portably<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu { native: false })
}

#[cfg_attr(
    target_arch = "x86_64",
    target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")
)]
#[inline(never)]
unsafe fn with_vectors<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu { native: true })
}

#[cfg(test)]
thread_local! {
    /// Makes this thread take the portable path.
    pub static FORCE_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(target_arch = "x86_64")]
fn detect() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> bool {
    cfg!(all(
        target_arch = "aarch64",
        target_endian = "little",
        target_feature = "neon"
    ))
}

#[inline]
fn has_vectors() -> bool {
    static DETECTED: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("GRIDAUDIT_PORTABLE").is_none_or(|value| value != "1") && detect()
    });
    #[cfg(test)]
    if FORCE_PORTABLE.get() {
        return false;
    }
    *DETECTED
}

/// The code path in use: `"avx2"`, `"neon"` or `"portable"`. `GRIDAUDIT_PORTABLE=1` forces the last.
pub fn backend() -> &'static str {
    match has_vectors() {
        true if cfg!(target_arch = "x86_64") => "avx2",
        true => "neon",
        false => "portable",
    }
}

/// Starts to load the memory at `address`, which may be any address at all.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
