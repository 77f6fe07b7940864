//! Running out of memory without ending the process.
//!
//! A `Vec` that cannot grow aborts. Whatever grows with an input is a [`List`] instead, which
//! unwinds to [`catch`], as an interrupt does to its watcher.

use std::alloc::{Layout, alloc, alloc_zeroed};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The system refused memory that the work needed.
#[derive(Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// Runs `work`, abandoning it if a [`List`] cannot grow.
#[inline(always)]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|cause| match cause.downcast() {
        Ok(cause) => *cause,
        Err(other) => resume_unwind(other),
    })
}

/// Unwinds to [`catch`] if a collection's `try_reserve` failed.
#[inline(always)]
pub fn require<E>(reserved: Result<(), E>) {
    if reserved.is_err() {
        exhausted();
    }
}

#[cold]
pub(super) fn exhausted() -> ! {
    resume_unwind(Box::new(OutOfMemory))
}

#[inline(always)]
fn granted<T>(memory: *mut u8) -> *mut T {
    if memory.is_null() {
        exhausted()
    } else {
        memory.cast()
    }
}

/// Sets all of `out` to `value`.
#[inline(always)]
pub fn fill<T: Copy>(out: &mut [MaybeUninit<T>], value: T) -> &mut [T] {
    out.fill(MaybeUninit::new(value));
    // SAFETY: every value has just been written, and the two types have one layout.
    unsafe { &mut *(std::ptr::from_mut(out) as *mut [T]) }
}

/// A `Vec` whose every allocation may unwind with [`OutOfMemory`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct List<T>(Vec<T>);

impl<T> List<T> {
    /// An empty list, which takes no memory.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// An empty list with room for `len` values.
    #[inline]
    pub fn with_capacity(len: usize) -> Self {
        match Layout::array::<T>(len) {
            Ok(layout) if layout.size() == 0 => Self::new(),
            // SAFETY: the size is not 0, and the global allocator gives the layout of `len` values.
            Ok(layout) => unsafe { Self(Vec::from_raw_parts(granted(alloc(layout)), 0, len)) },
            Err(_) => exhausted(),
        }
    }

    /// `len` copies of `value`.
    #[inline]
    pub fn filled(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        let mut list = Self::with_capacity(len);
        list.0.resize(len, value);
        list
    }

    /// `len` zeros. A long list's pages cost nothing until they are written.
    #[inline]
    pub fn zeros(len: usize) -> Self
    where
        T: Zero,
    {
        match Layout::array::<T>(len) {
            // A short one comes sooner from `malloc`'s cache, which `calloc` passes by.
            Ok(layout) if layout.size() <= 1024 => Self::filled(T::ZERO, len),
            // SAFETY: the size is not 0. The global allocator gives the layout of `len` values,
            // and `Zero` promises that zero bytes are one.
            Ok(layout) => unsafe {
                Self(Vec::from_raw_parts(granted(alloc_zeroed(layout)), len, len))
            },
            Err(_) => exhausted(),
        }
    }

    /// Appends `value`.
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        require(self.0.try_reserve(1));
        self.0.push(value);
    }

    /// Appends `values`.
    #[inline(always)]
    pub fn extend_from_slice(&mut self, values: &[T])
    where
        T: Clone,
    {
        require(self.0.try_reserve(values.len()));
        self.0.extend_from_slice(values);
    }

    /// Drops values, or appends copies of `value`, until there are `len`.
    #[inline(always)]
    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        require(self.0.try_reserve(len.saturating_sub(self.0.len())));
        self.0.resize(len, value);
    }

    /// Takes the last value.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    /// Keeps the first `len` values.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// As [`Vec::retain`].
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Drops each value that equals the one before it.
    #[inline]
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.0.dedup();
    }

    /// Drops every value, and keeps the memory.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The same values, with no copy.
    #[inline(always)]
    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

/// A type whose zero is stored as zero bytes.
///
/// # Safety
/// Zero bytes must be the value `ZERO`.
pub unsafe trait Zero: Copy {
    /// That value.
    const ZERO: Self;
}

macro_rules! zero {
    ($($number:ty),+) => {$(
        // SAFETY: an integer of zero bytes is 0.
        unsafe impl Zero for $number {
            const ZERO: Self = 0;
        }
    )+};
}
zero!(u8, u16, u32, i32, u64);

// SAFETY: an array's bytes are those of its values.
unsafe impl<T: Zero, const N: usize> Zero for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

impl<T: Clone> From<&[T]> for List<T> {
    #[inline]
    fn from(values: &[T]) -> Self {
        let mut list = Self::with_capacity(values.len());
        list.0.extend_from_slice(values);
        list
    }
}

impl<T: Clone> Clone for List<T> {
    #[inline]
    fn clone(&self) -> Self {
        self[..].into()
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Extend<T> for List<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        let values = values.into_iter();
        let (least, most) = values.size_hint();
        require(self.0.try_reserve(least));
        if most == Some(least) {
            self.0.extend(values);
        } else {
            values.for_each(|value| self.push(value));
        }
    }
}

impl<T> FromIterator<T> for List<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = Self::new();
        list.extend(values);
        list
    }
}

impl<T> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}
