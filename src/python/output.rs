//! Building numpy arrays.

use std::mem::MaybeUninit;

use numpy::npyffi::PY_ARRAY_API;
use numpy::{Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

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
    allocate(py, shape, true, |out: &mut [MaybeUninit<T>]| {
        // SAFETY: the memory holds zero bytes, which are a value of any plain numpy type.
        write(unsafe { &mut *(std::ptr::from_mut(out) as *mut [T]) })
    })
}

/// A new array for a `write` that sets every value. It returns them to show that it has.
#[inline]
pub fn overwritten<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
    write: impl FnOnce(&mut [MaybeUninit<T>]) -> PyResult<&mut [T]>,
) -> PyResult<Bound<'py, PyAny>> {
    allocate(py, shape, false, |out| {
        // Safe code can only make a `&mut [T]` of this very memory by writing all of it.
        let whole = std::ptr::from_ref(out) as *const [T];
        assert!(
            std::ptr::eq(write(out)?, whole),
            "the array was not written"
        );
        Ok(())
    })
}

/// Unless it is `zeroed`, a `write` that succeeds has set every value.
#[inline(always)]
fn allocate<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
    zeroed: bool,
    write: impl FnOnce(&mut [MaybeUninit<T>]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut dims = shape.map(usize::cast_signed);
    let (dims, dtype) = (dims.as_mut_ptr(), T::get_dtype(py).into_dtype_ptr());
    // SAFETY: `dims` has `N` entries, and numpy takes over the reference to `dtype`. It returns a
    // new, aligned, C-ordered array of `T`, to which nothing else refers yet. Its memory is not
    // null even if it is empty, and `MaybeUninit` asks nothing of what it holds.
    unsafe {
        let array = match zeroed {
            true => PY_ARRAY_API.PyArray_Zeros(py, N as i32, dims, dtype, 0),
            false => PY_ARRAY_API.PyArray_Empty(py, N as i32, dims, dtype, 0),
        };
        let array = Bound::from_owned_ptr_or_err(py, array)?;
        let data = array.cast_unchecked::<PyArrayDyn<T>>().data();
        write(std::slice::from_raw_parts_mut(
            data.cast(),
            shape.iter().product(),
        ))?;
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

/// `list` as an `(n, 2)` array, if there is one.
pub fn cells_or_none<'py>(
    py: Python<'py>,
    list: Option<&[Cell]>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    list.map(|list| cells(py, list.len(), list.iter().copied()))
        .transpose()
}

/// The indices at which `flags` holds `wanted`, as a tuple.
pub fn indices<'py>(
    py: Python<'py>,
    flags: &[bool],
    wanted: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    // A list that is appended to raises `MemoryError`, where PyO3's constructors would panic.
    let list = PyList::empty(py);
    for index in (0..flags.len()).filter(|&index| flags[index] == wanted) {
        // SAFETY: the call returns a new reference, or null with an exception set.
        list.append(unsafe {
            Bound::from_owned_ptr_or_err(py, pyo3::ffi::PyLong_FromSize_t(index))
        }?)?;
    }
    list.as_sequence().to_tuple()
}

/// A grid as a bool array.
pub fn mask<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyAny>> {
    array(py, [grid.rows(), grid.cols()], |out: &mut [bool]| {
        // SAFETY: a bool is one byte, and `unpack` writes only 0 and 1.
        let bytes = unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), out.len()) };
        Ok(gil::run(py, grid.area(), || {
            grid.unpack(bytes, grid.cols())
        })??)
    })
}

/// A grid as the `__array__` protocol asks for it.
pub fn mask_as<'py>(
    py: Python<'py>,
    grid: &Grid,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        let message = "the cells are packed into bits, so an array of them is always a copy";
        return Err(PyValueError::new_err(message));
    }
    let mask = mask(py, grid)?;
    match dtype {
        Some(dtype) => mask.call_method1("astype", (dtype,)),
        None => Ok(mask),
    }
}
