//! Borrowing a numpy array's memory.

use numpy::npyffi::NPY_TYPES;
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::Any;
use crate::engine::{Element, MAX_CELLS, Matrix, Stack};
use crate::python::errors::grid_error;

/// An `ndarray` that is of no subclass, and its descriptor.
#[inline(always)]
fn plain_array<'a, 'py>(
    value: &'a Any<'py>,
) -> Option<(
    &'a Bound<'py, PyUntypedArray>,
    Borrowed<'a, 'py, PyArrayDescr>,
)> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let ndarray = NDARRAY.get_or_init(value.py(), || {
        value.py().get_type::<PyUntypedArray>().unbind()
    });
    if value.get_type_ptr().cast() != ndarray.as_ptr() {
        return None;
    }
    // SAFETY: the type has just been checked.
    let array = unsafe { value.cast_unchecked::<PyUntypedArray>() };
    // SAFETY: an array always has a descriptor, and keeps it alive while no Python code runs.
    let dtype = unsafe {
        Borrowed::from_ptr(value.py(), (*array.as_array_ptr()).fields.descr.cast())
            .cast_unchecked::<PyArrayDescr>()
    };
    Some((array, dtype))
}

/// The shape and the elements of a plain `ndarray` that the engine can read.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    /// From 1 to 3.
    pub ndim: usize,
    /// Missing dimensions are in front, with length 1.
    pub shape: [usize; 3],
    pub element: Element,
    swapped: bool,
}

impl Form {
    #[inline(always)]
    pub fn of(value: &Any<'_>) -> Option<Self> {
        Some(Self::with_array(value)?.1)
    }

    #[inline(always)]
    fn with_array<'a, 'py>(value: &'a Any<'py>) -> Option<(&'a Bound<'py, PyUntypedArray>, Self)> {
        let (array, dtype) = plain_array(value)?;
        let ndim = array.ndim();
        let element = element(dtype.kind(), dtype.itemsize())?;
        let shape = match *array.shape() {
            [cols] => [1, 1, cols],
            [rows, cols] => [1, rows, cols],
            [len, rows, cols] => [len, rows, cols],
            _ => return None,
        };
        let swapped = dtype.is_native_byteorder() == Some(false);
        Some((
            array,
            Self {
                ndim,
                shape,
                element,
                swapped,
            },
        ))
    }

    /// Whether this is what `np.array([])` gives.
    pub fn is_hollow(&self) -> bool {
        self.ndim == 1 && self.shape[2] == 0
    }

    /// The shape as Python prints it.
    pub fn shown(&self) -> String {
        let [len, rows, cols] = self.shape;
        match self.ndim {
            1 => format!("({cols},)"),
            2 => format!("({rows}, {cols})"),
            _ => format!("({len}, {rows}, {cols})"),
        }
    }
}

/// An array that is kept alive, but whose memory is not yet borrowed.
pub struct Held<'py> {
    value: Any<'py>,
    pub form: Form,
    pub name: &'static str,
}

impl<'py> Held<'py> {
    #[inline(always)]
    pub fn of(value: &Any<'py>, name: &'static str) -> Option<Self> {
        let form = Form::of(value)?;
        Some(Self {
            value: value.clone(),
            form,
            name,
        })
    }

    /// The memory, unless the array has changed its form since it was checked.
    #[inline(always)]
    pub fn lend(&self) -> PyResult<Stack<'_>> {
        // SAFETY: an array is lent only to the engine, which runs no Python code, and only when no
        // argument is left to be read before the engine is done with it.
        match unsafe { Array::of(&self.value) } {
            Some(array) if array.form == self.form => Ok(array.stack),
            _ => Err(reshaped(self.name)),
        }
    }
}

#[cold]
pub fn reshaped(name: &str) -> PyErr {
    grid_error(
        "bad_shape",
        format!("{name} changed its shape while the arguments were read"),
    )
}

/// An array's memory, seen as a stack of matrices.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub form: Form,
    pub stack: Stack<'a>,
}

impl<'a> Array<'a> {
    /// `None` for what has no [`Form`].
    ///
    /// # Safety
    /// The array's memory must stay where it is while the result is in use. Python code can free it
    /// with `resize(refcheck=False)`, so no code of a call's arguments may run in that time: no
    /// `__index__`, no `__iter__` and no `__array__`.
    #[inline(always)]
    pub unsafe fn of(value: &'a Any<'_>) -> Option<Self> {
        let (array, form) = Form::with_array(value)?;
        let Form {
            ndim,
            shape,
            element,
            swapped,
        } = form;
        let mut strides = [0; 3];
        let (mut lowest, mut highest) = (0_isize, 0_isize);
        for (axis, (&len, &stride)) in array.shape().iter().zip(array.strides()).enumerate() {
            strides[3 - ndim + axis] = stride;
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
            // the highest does too. `value` keeps the array alive, and the caller its memory. Two things
            // are left to the program, as numpy's own loops leave them once they release the GIL.
            // - No other thread or signal handler may free the memory under a running call, as
            //   `resize(refcheck=False)` does.
            // - A write from another thread is a data race, which Rust leaves undefined. We rely
            //   on what compiled code does: each load gives some byte that was stored. The
            //   compiler may load a byte twice and assume that both agree, so no index may depend
            //   on one. Cells only pick bits of a packed copy, and coordinates pass through a
            //   volatile copy before they are checked. Such a write spoils only the answer.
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
            swapped,
        };
        let (len, stride) = (shape[0], strides[0]);
        let stack = Stack { first, len, stride };
        Some(Self { form, stack })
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
        (b'f', 2) => Element::F16,
        (b'f', 4) => Element::F32,
        (b'f', 8) => Element::F64,
        (b'S', 1) => Element::Latin1,
        (b'U', 4) => Element::Ucs4,
        _ => return None,
    })
}

/// Whether `value` has a [`Form`] of two dimensions.
#[inline(always)]
pub fn is_matrix(value: &Any<'_>) -> bool {
    const COMMON: std::ops::RangeInclusive<i32> =
        NPY_TYPES::NPY_BOOL as i32..=NPY_TYPES::NPY_DOUBLE as i32;
    plain_array(value).is_some_and(|(array, dtype)| {
        array.ndim() == 2 && (COMMON.contains(&dtype.num()) || is_array(value))
    })
}

/// Whether `value` has a [`Form`].
#[inline(always)]
pub fn is_array(value: &Any<'_>) -> bool {
    Form::of(value).is_some()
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
    if as_it_is || is_array(value) {
        return Ok(value.clone());
    }
    let Some(array) = as_array(value)? else {
        return Ok(value.clone());
    };
    if is_array(&array) {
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

/// `np.asarray(value)`, if `value` says how to make an array of it.
pub fn as_array<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    let (py, class) = (value.py(), value.get_type());
    if !class.hasattr(intern!(py, "__array__"))?
        && !class.hasattr(intern!(py, "__array_interface__"))?
    {
        return Ok(None);
    }
    if value.cast::<PyUntypedArray>().is_ok() && value.hasattr(intern!(py, "mask"))? {
        return Err(PyTypeError::new_err(
            "a masked array's hidden cells have no meaning here; give them one with .filled()",
        ));
    }
    let numpy = py.import(intern!(py, "numpy"))?;
    numpy
        .call_method1(intern!(py, "asarray"), (value,))
        .map(Some)
}
