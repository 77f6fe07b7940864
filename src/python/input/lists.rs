//! Going through a caller's lists and iterators, which may lie about their length or change it.

use std::fmt::Display;

use pyo3::exceptions::PyOverflowError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyBytes, PyList, PySequence, PyString, PyTuple};

use super::Any;
use super::array::{is_array, is_listed, plain};
use super::scalar::small_int;
use crate::engine::{List, MAX_CELLS, prefetch};
use crate::python::errors::{grid_error, wrong_kind};

pub fn is_string(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

pub fn is_sequence(value: &Any<'_>) -> bool {
    is_listed(value) || (!is_string(value) && value.cast::<PySequence>().is_ok())
}

/// Refuses a list or a batch whose length is past the limit.
#[inline]
pub fn check_len(len: usize, name: impl Display) -> PyResult<usize> {
    if len > MAX_CELLS {
        return Err(grid_error(
            "too_large",
            format!("{name} has over {MAX_CELLS} entries"),
        ));
    }
    Ok(len)
}

/// The length that `values` claims, which is within the limit.
#[inline]
pub fn len(values: &Any<'_>, name: impl Display) -> PyResult<usize> {
    match values.len() {
        Err(error) if error.is_instance_of::<PyOverflowError>(values.py()) => {
            check_len(usize::MAX, name)
        }
        len => check_len(len?, name),
    }
}

/// The error, with `code`, of a list that did not have the `len` entries that it claimed.
#[cold]
pub fn unsteady(name: impl Display, code: &'static str, len: usize) -> PyErr {
    grid_error(
        code,
        format!(
            "{name} changed its length while it was read, or never had the {len} entries that it claimed"
        ),
    )
}

/// Visits the entries of a list, a tuple or an array. They must be as many as it claimed.
#[inline(always)]
pub fn for_each<'py>(
    values: &Any<'py>,
    name: impl Display,
    code: &'static str,
    mut visit: impl FnMut(usize, Any<'py>) -> PyResult<()>,
) -> PyResult<()> {
    let (len, mut count) = (len(values, &name)?, 0);
    for entry in values.try_iter()? {
        if count == len {
            return Err(unsteady(name, code, len));
        }
        visit(count, entry?)?;
        count += 1;
        if count % 4096 == 0 {
            values.py().check_signals()?;
        }
    }
    if count < len {
        return Err(unsteady(name, code, len));
    }
    Ok(())
}

/// Offers `take` each entry of a plain list or tuple, until it declines one. This is the quick
/// first try: it takes no references.
///
/// # Safety
/// `take` must run no Python code. Before it enters a critical section of its own, which may let
/// other threads at this list, it must take a reference to its entry.
#[inline(always)]
pub unsafe fn try_plainly<'py>(
    values: &Any<'py>,
    mut take: impl FnMut(&Any<'py>) -> Option<()>,
) -> Option<()> {
    // A cast that fails takes a reference for its error, which costs as much as reading a pair.
    if values.is_exact_instance_of::<PyTuple>() {
        let tuple = values.cast_exact::<PyTuple>().ok()?;
        return tuple.iter_borrowed().try_for_each(|entry| take(&entry));
    }
    let list = values.cast_exact::<PyList>().ok()?;
    with_critical_section(
        list,
        #[inline(always)]
        || {
            // SAFETY: a list's size is its length, in the stable ABI too.
            let len = || unsafe { ffi::Py_SIZE(list.as_ptr()) };
            // SAFETY: the index is inside the list, which holds the entry. No Python code runs, and the
            // critical section keeps other threads out.
            let entry = |index| unsafe {
                Borrowed::from_ptr(list.py(), ffi::PyList_GetItem(list.as_ptr(), index))
            };
            let mut index = 0;
            while index < len() {
                // The entries of a long list are scattered, and in no cache.
                if index + 64 < len() {
                    prefetch(entry(index + 24).as_ptr());
                }
                take(&entry(index))?;
                index += 1;
            }
            Some(())
        },
    )
}

/// Plain integers, if that is all that `values` holds.
#[inline(always)]
pub fn try_integers(values: &Any<'_>, mut take: impl FnMut(i64) -> Option<()>) -> Option<()> {
    // SAFETY: `small_int` runs no Python code, and `take` sees only numbers.
    unsafe {
        try_plainly(
            values,
            #[inline(always)]
            |entry| take(small_int(entry)?),
        )
    }
}

/// The entries that [`for_each`] visits.
pub fn collect<'py>(
    values: &Any<'py>,
    name: impl Display,
    code: &'static str,
) -> PyResult<List<Any<'py>>> {
    let mut entries = List::with_capacity(len(values, &name)?.min(4096));
    let keep = |entry: &Any<'py>| {
        entries.push(entry.clone());
        Some(())
    };
    // SAFETY: taking a reference runs no Python code.
    if unsafe { try_plainly(values, keep) }.is_some() {
        return Ok(entries);
    }
    for_each(values, name, code, |_, entry| {
        entries.push(entry);
        Ok(())
    })?;
    Ok(entries)
}

/// An array, a list or a tuple with the entries of any iterable.
pub fn entries<'py>(values: &Any<'py>, name: &str, wanted: &str) -> PyResult<Any<'py>> {
    let values = plain(values)?;
    if is_listed(&values) || is_array(&values) {
        return Ok(values);
    }
    let iterator = values.try_iter().ok().filter(|_| !is_string(&values));
    let iterator = iterator.ok_or_else(|| wrong_kind(name, wanted, &values))?;
    if values.get_type().hasattr("__len__")? {
        len(&values, name)?;
    }
    let list = PyList::empty(values.py());
    for entry in iterator {
        list.append(entry?)?;
        check_len(list.len(), name)?;
        values.py().check_signals()?;
    }
    Ok(list.into_any())
}
