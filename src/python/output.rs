//! Building numpy arrays.

use numpy::npyffi::PY_ARRAY_API;
use numpy::{Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use super::gil;
use crate::engine::{Cell, Grid};

/// A new array of `shape`, which `write` receives as zeros in row-major order.
///
/// rust-numpy's own constructors panic when memory runs out; this raises `MemoryError`.
#[inline]
pub fn array<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
    write: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    allocate(py, shape, true, write)
}

/// As [`array`], but with whatever the memory held before, for a `write` that sets every value.
#[inline]
pub fn overwritten<'py, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
    write: impl FnOnce(&mut [i32]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    allocate(py, shape, false, write)
}

/// Unless `zeroed`, any bytes must be a valid `T`.
#[inline(always)]
fn allocate<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
    zeroed: bool,
    write: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut dims = shape.map(usize::cast_signed);
    let (dims, dtype) = (dims.as_mut_ptr(), T::get_dtype(py).into_dtype_ptr());
    // SAFETY: `dims` has `N` entries, and numpy takes over the reference to `dtype`. It returns a
    // new, aligned, C-ordered array of `T`, to which nothing else refers yet.
    unsafe {
        let array = match zeroed {
            true => PY_ARRAY_API.PyArray_Zeros(py, N as i32, dims, dtype, 0),
            false => PY_ARRAY_API.PyArray_Empty(py, N as i32, dims, dtype, 0),
        };
        let array = Bound::from_owned_ptr_or_err(py, array)?;
        write(array.cast_unchecked::<PyArrayDyn<T>>().as_slice_mut()?)?;
        Ok(array)
    }
}

/// A one-dimensional array of `values`.
pub fn vector<T: Element + Copy>(
    py: Python<'_>,
    values: impl ExactSizeIterator<Item = T>,
) -> PyResult<Bound<'_, PyAny>> {
    array(py, [values.len()], |out| {
        out.iter_mut()
            .zip(values)
            .for_each(|(out, value)| *out = value);
        Ok(())
    })
}

/// `count` cells as a `(count, 2)` array.
pub fn cells(
    py: Python<'_>,
    count: usize,
    cells: impl Iterator<Item = Cell> + Send,
) -> PyResult<Bound<'_, PyAny>> {
    array(py, [count, 2], |out: &mut [i64]| {
        let pairs = out.as_chunks_mut().0;
        gil::run(py, count, || {
            cells
                .enumerate()
                .for_each(|(at, cell)| pairs[at] = [cell.row as i64, cell.col as i64]);
        })
    })
}

/// A grid as a bool array.
pub fn mask<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyAny>> {
    array(py, [grid.rows(), grid.cols()], |out: &mut [bool]| {
        // SAFETY: a bool is one byte, and `unpack` writes only 0 and 1.
        let bytes = unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), out.len()) };
        gil::run(py, grid.area(), || grid.unpack(bytes, grid.cols()))
    })
}
