//! Reading one Python value.

use numpy::npyffi::{self, NpyTypes};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString, PyType};

use super::Any;
use super::array::{as_array, plain};
use crate::engine::memory::require;
use crate::engine::{Fraction, List, Precision, Value};
use crate::python::errors::wrong_kind;

/// A plain `int` that fits 64 bits: the case worth a path of its own.
#[inline(always)]
pub fn small_int(value: &Any<'_>) -> Option<i64> {
    if !value.is_exact_instance_of::<PyInt>() {
        return None;
    }
    let mut overflow = 0;
    // SAFETY: `value` is a live `int`, for which this call sets no exception.
    let number = unsafe { pyo3::ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut overflow) };
    (overflow == 0).then_some(number)
}

/// Whether `value` is Python's or numpy's `True` or `False`.
#[inline]
pub fn is_bool(value: &Any<'_>) -> bool {
    // SAFETY: the thread is attached, and this only looks a pointer up in numpy's table.
    let numpy_bool = unsafe { npyffi::get_type_object(value.py(), NpyTypes::PyBoolArrType_Type) };
    value.is_instance_of::<PyBool>() || value.get_type_ptr() == numpy_bool
}

/// An integer or a real number of any class, but not a bool.
#[inline]
pub fn number(value: &Any<'_>) -> PyResult<Option<Value>> {
    static REAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if let Some(number) = small_int(value) {
        return Ok(Some(Value::Whole(number.into())));
    }
    if is_bool(value) {
        return Ok(None);
    }
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(Some(float.value().into()));
    }
    if let Ok(number) = value.extract::<i64>() {
        return Ok(Some(Value::Whole(number.into())));
    }
    if let Ok(number) = value.extract::<i128>() {
        return Ok(Some(Value::Whole(number)));
    }
    if value.is_instance_of::<PyInt>() {
        return Ok(Some(Value::Whole(if value.lt(0)? {
            i128::MIN
        } else {
            i128::MAX
        })));
    }
    if !value.is_instance(REAL.import(value.py(), "numbers", "Real")?)? {
        return Ok(None);
    }
    // A wider float that only rounds to a whole number is not one.
    let float: f64 = value.extract()?;
    Ok(Some(if value.eq(float)? {
        float.into()
    } else {
        Value::Fractional(float)
    }))
}

/// What a grid's cell or a legend's entry may be: a number, a bool or one character.
#[inline]
pub fn cell_value(value: &Any<'_>) -> PyResult<Option<Value>> {
    if let Some(number) = small_int(value) {
        Ok(Some(Value::Whole(number.into())))
    } else if is_bool(value) {
        Ok(Some(Value::Whole(value.is_truthy()?.into())))
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(match text.len()? {
            1 => code_points(text)?.first().copied().map(Value::Symbol),
            _ => None,
        })
    } else {
        number(value)
    }
}

/// A string's characters, lone surrogates included.
pub fn code_points(text: &Bound<'_, PyString>) -> PyResult<List<u32>> {
    if let Ok(text) = text.to_str() {
        return Ok(text.chars().map(u32::from).collect());
    }
    let wide = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
    let points = wide.extract::<&[u8]>()?.as_chunks().0.iter();
    Ok(points.map(|&point| u32::from_le_bytes(point)).collect())
}

/// A string that names a kind of cell.
pub fn word(text: &Bound<'_, PyString>) -> PyResult<String> {
    let (text, mut word) = (text.to_str()?, String::new());
    require(word.try_reserve_exact(text.len()));
    Ok(word + text)
}

/// A real number as a float, which is infinite if the number is too large for one.
pub fn real(given: &Any<'_>, name: &str) -> PyResult<f64> {
    if let Ok(float) = given.cast::<PyFloat>() {
        return Ok(float.value());
    }
    let value = plain(given)?;
    match number(&value)? {
        Some(Value::Whole(sign)) => Ok(value.extract().unwrap_or(sign as f64 * f64::INFINITY)),
        Some(Value::Fractional(number)) => Ok(number),
        _ => Err(wrong_kind(name, "a number", given)),
    }
}

/// A real number, with the precision that it was given in. Its range is the engine's to check.
#[inline]
pub fn fraction(given: &Any<'_>) -> PyResult<Fraction> {
    if let Ok(float) = given.cast::<PyFloat>() {
        return Ok(float.value().into());
    }
    let number = match number(given)? {
        None => number(&plain(given)?)?,
        number => number,
    };
    match number {
        Some(Value::Whole(number)) => Ok((number as f64).into()),
        Some(Value::Fractional(value)) => Ok(Fraction {
            value,
            precision: precision(given)?,
        }),
        _ => Err(wrong_kind("fraction", "a number from 0 to 1", given)),
    }
}

/// The format of a float, which is narrower than Python's own only in an array or its scalar.
fn precision(float: &Any<'_>) -> PyResult<Precision> {
    let Some(array) = as_array(float)? else {
        return Ok(Precision::Double);
    };
    Ok(match array.cast::<PyUntypedArray>()?.dtype().itemsize() {
        2 => Precision::Half,
        4 => Precision::Single,
        _ => Precision::Double,
    })
}
