//! Borrowing a numpy array's memory.

use numpy::npyffi::{self, NpyTypes};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::Any;
use crate::engine::{Element, MAX_CELLS, Matrix, Stack};
use crate::python::errors::grid_error;

/// An array of one to three dimensions, seen as a stack of matrices.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub ndim: usize,
    /// Missing dimensions are in front, with length 1.
    pub stack: Stack<'a>,
}

impl<'a> Array<'a> {
    /// `None` for anything but a plain `ndarray` whose elements the engine reads.
    #[inline(always)]
    pub fn of(value: &'a Any<'_>) -> Option<Self> {
        // SAFETY: the thread is attached, and this only looks a pointer up in numpy's table.
        let ndarray = unsafe { npyffi::get_type_object(value.py(), NpyTypes::PyArray_Type) };
        if value.get_type_ptr() != ndarray {
            return None;
        }
        // SAFETY: the type has just been checked.
        let array = unsafe { value.cast_unchecked::<PyUntypedArray>() };
        let (ndim, dtype) = (array.ndim(), array.dtype());
        let element = element(dtype.kind(), dtype.itemsize())?;
        if !(1..=3).contains(&ndim) {
            return None;
        }
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        let (mut lowest, mut highest) = (0_isize, 0_isize);
        for (axis, (&len, &stride)) in array.shape().iter().zip(array.strides()).enumerate() {
            (shape[3 - ndim + axis], strides[3 - ndim + axis]) = (len, stride);
            let reach = stride.checked_mul(len.saturating_sub(1).cast_signed())?;
            lowest = lowest.checked_add(reach.min(0))?;
            highest = highest.checked_add(reach.max(0))?;
        }
        let (bytes, origin) = if shape.contains(&0) {
            strides = [0; 3];
            (&[][..], 0)
        } else {
            let len = highest.abs_diff(lowest) + element.size();
            // SAFETY: an array's elements lie in one allocation, so everything from the lowest to
            // the highest does too. The reference in `value` keeps numpy from freeing or resizing
            // it. `Matrix` tolerates writes from other threads.
            let bytes = unsafe {
                let data = (*array.as_array_ptr()).fields.data.cast::<u8>();
                std::slice::from_raw_parts(data.offset(lowest), len)
            };
            (bytes, lowest.unsigned_abs())
        };
        let first = Matrix {
            bytes,
            origin,
            shape: (shape[1], shape[2]),
            strides: (strides[1], strides[2]),
            element,
            swapped: dtype.is_native_byteorder() == Some(false),
        };
        let (len, stride) = (shape[0], strides[0]);
        let stack = Stack { first, len, stride };
        Some(Self { ndim, stack })
    }

    /// The last two dimensions.
    #[inline(always)]
    pub fn matrix(&self) -> &Matrix<'a> {
        &self.stack.first
    }

    /// The shape as Python prints it.
    pub fn shape(&self) -> String {
        let (rows, cols) = self.matrix().shape;
        match self.ndim {
            1 => format!("({cols},)"),
            2 => format!("({rows}, {cols})"),
            _ => format!("({}, {rows}, {cols})", self.stack.len),
        }
    }
}

#[inline(always)]
fn element(kind: u8, size: usize) -> Option<Element> {
    Some(match (kind, size) {
        (b'b', 1) => Element::Bool,
        (b'u', 1) => Element::U8,
        (b'i', 1) => Element::I8,
        (b'u', 2) => Element::U16,
        (b'i', 2) => Element::I16,
        (b'u', 4) => Element::U32,
        (b'i', 4) => Element::I32,
        (b'u', 8) => Element::U64,
        (b'i', 8) => Element::I64,
        (b'f', 4) => Element::F32,
        (b'f', 8) => Element::F64,
        (b'S', 1) => Element::Latin1,
        (b'U', 4) => Element::Ucs4,
        _ => return None,
    })
}

/// Whether `value` is a list or a tuple.
#[inline(always)]
pub fn is_listed(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// Turns any other array-like value into an [`Array`] or else into nested lists. All else is
/// returned as it is.
pub fn plain<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    let py = value.py();
    let as_it_is = is_listed(value) || value.is_instance_of::<PyString>();
    if as_it_is || Array::of(value).is_some() || !is_array_like(value)? {
        return Ok(value.clone());
    }
    if value.cast::<PyUntypedArray>().is_ok() && value.hasattr(intern!(py, "mask"))? {
        return Err(PyTypeError::new_err(
            "a masked array's hidden cells have no meaning here; give them one with .filled()",
        ));
    }
    let array = py
        .import(intern!(py, "numpy"))?
        .call_method1(intern!(py, "asarray"), (value,))?;
    if Array::of(&array).is_some() {
        return Ok(array);
    }
    let untyped = array.cast::<PyUntypedArray>()?;
    if untyped.ndim() > 3 {
        let shape = array.getattr(intern!(py, "shape"))?;
        let message = format!("an array has shape {shape}; a grid is (H, W) and a batch (N, H, W)");
        return Err(grid_error("bad_shape", message));
    }
    if untyped.len() > MAX_CELLS {
        let message = format!(
            "the array has {} values; the limit is {MAX_CELLS}",
            untyped.len()
        );
        return Err(grid_error("too_large", message));
    }
    array.call_method0(intern!(py, "tolist"))
}

fn is_array_like(value: &Any<'_>) -> PyResult<bool> {
    let (py, class) = (value.py(), value.get_type());
    Ok(class.hasattr(intern!(py, "__array__"))?
        || class.hasattr(intern!(py, "__array_interface__"))?)
}
