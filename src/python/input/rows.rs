//! Reading a grid that is held as Python objects, a row at a time.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyString};

use super::array::{Array, Form, is_listed, plain};
use super::scalar::{cell_value, code_points, word};
use super::{Any, lists};
use crate::engine::{
    Cell, Element, Error, Fault, Field, Grid, Kind, Legend, List, Matrix, Source, Value,
};
use crate::python::errors::{grid_error, shown};

/// The common length of `rows`.
pub fn width(rows: &[Any<'_>], name: &str) -> PyResult<usize> {
    let mut cols = None;
    for (index, row) in rows.iter().enumerate() {
        let len = lists::len(row, format_args!("{name} row {index}"))?;
        let cols = *cols.get_or_insert(len);
        if len != cols {
            let message = format!("{name} row {index} has {len} cells, but row 0 has {cols}");
            return Err(grid_error("ragged_rows", message));
        }
    }
    Ok(cols.unwrap_or(0))
}

/// The cells' values in an array of our own, each in as few bytes as the widest needs.
pub struct Table {
    bytes: List<u8>,
    shape: (usize, usize),
    /// Bytes for each value: 1, 4 or 16.
    size: usize,
    /// The first cell decides it.
    kind: Option<Kind>,
    /// In a grid of words, the table holds indices into these.
    names: List<String>,
}

impl Table {
    pub fn read(mut rows: List<Any<'_>>, legend: &Legend) -> PyResult<Self> {
        let mut len = 0;
        for (index, row) in rows.iter_mut().enumerate() {
            if row.is_exact_instance_of::<PyList>() {
                len = index + 1;
                continue;
            }
            *row = checked_row(row, index)?;
            match without_line_end(row)? {
                Some(cells) if cells.is_empty()? => *row = cells,
                Some(cells) => (*row, len) = (cells, index + 1),
                None => len = index + 1,
            }
        }
        // The blank lines at the end of a file are no rows.
        rows.truncate(len);
        let shape = (rows.len(), width(&rows, "grid")?);
        Grid::check_shape(shape.0, shape.1)?;
        let bytes = List::with_capacity(shape.0 * shape.1);
        let table = Self {
            bytes,
            shape,
            size: 1,
            kind: None,
            names: List::new(),
        };
        let mut reader = Reader {
            table,
            legend,
            known: [const { None }; KNOWN],
            values: [0; KNOWN],
            words: rows
                .first()
                .filter(|_| legend.has_words())
                .map(|row| PyDict::new(row.py())),
        };
        for (index, row) in rows.iter().enumerate() {
            reader.push_row(row, index)?;
            if reader.table.len() != (index + 1) * shape.1 {
                return Err(lists::unsteady(
                    format_args!("grid row {index}"),
                    "ragged_rows",
                    shape.1,
                ));
            }
            if index % 64 == 63 || shape.1 >= 4096 {
                row.py().check_signals()?;
            }
        }
        Ok(reader.table)
    }

    pub fn source(&self) -> Source<'_> {
        let element = match (self.size, self.kind == Some(Kind::Characters)) {
            (1, false) => Element::U8,
            (1, true) => Element::Latin1,
            (4, false) => Element::I32,
            (4, true) => Element::Ucs4,
            _ => Element::I128,
        };
        let matrix = Matrix::dense(&self.bytes, self.shape.0, self.shape.1, element);
        let matrix = Matrix {
            swapped: cfg!(target_endian = "big"),
            ..matrix
        };
        match self.kind {
            Some(Kind::Words) => Source::Words(matrix, &self.names),
            _ => Source::Matrix(matrix),
        }
    }

    fn len(&self) -> usize {
        self.bytes.len() >> self.size.ilog2()
    }

    #[inline(always)]
    fn push(&mut self, value: i128) {
        match (self.size, u8::try_from(value), i32::try_from(value)) {
            (1, Ok(byte), _) => self.bytes.push(byte),
            (4, _, Ok(number)) => self.bytes.extend_from_slice(&number.to_le_bytes()),
            (16, ..) => self.bytes.extend_from_slice(&value.to_le_bytes()),
            _ => self.widen_for(value),
        }
    }

    #[cold]
    fn widen_for(&mut self, value: i128) {
        let (narrow, size) = (std::mem::take(&mut self.bytes), self.size);
        self.size *= 4;
        self.bytes = List::with_capacity(self.shape.0 * self.shape.1 * self.size);
        for held in narrow.chunks_exact(size) {
            self.push(
                held.try_into()
                    .map_or(held[0].into(), i32::from_le_bytes)
                    .into(),
            );
        }
        self.push(value);
    }
}

fn checked_row<'py>(row: &Any<'py>, index: usize) -> PyResult<Any<'py>> {
    let row = plain(row)?;
    if is_listed(&row)
        || row.is_instance_of::<PyString>()
        || Form::of(&row).is_some_and(|form| form.ndim == 1)
    {
        return Ok(row);
    }
    let bytes = row.is_instance_of::<PyBytes>() || row.is_instance_of::<PyByteArray>();
    let hint = if bytes { "; decode bytes first" } else { "" };
    let message = format!(
        "grid row {index} is {}; a row is a list or a string{hint}",
        shown(&row)
    );
    Err(grid_error("bad_shape", message))
}

/// A row without the line end that `readlines` leaves on it, if it has one.
fn without_line_end<'py>(row: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    let Ok(text) = row.cast::<PyString>() else {
        return Ok(None);
    };
    if text
        .to_str()
        .is_ok_and(|text| !text.ends_with(['\n', '\r']))
    {
        return Ok(None);
    }
    let cells = row
        .call_method1("removesuffix", ("\n",))?
        .call_method1("removesuffix", ("\r",))?;
    Ok((cells.len()? < row.len()?).then_some(cells))
}

const KNOWN: usize = 32;

/// Where an object is looked for among the known ones. Small integers lie 32 bytes apart.
#[inline(always)]
fn slot(object: *mut ffi::PyObject) -> usize {
    object.addr() / 32 % KNOWN
}

struct Reader<'a, 'py> {
    table: Table,
    legend: &'a Legend,
    /// A map is mostly the same few objects over and over, which are known by their addresses.
    known: [Option<Any<'py>>; KNOWN],
    values: [i128; KNOWN],
    /// The index of each name, if the legend lists words.
    words: Option<Bound<'py, PyDict>>,
}

impl<'py> Reader<'_, 'py> {
    fn push_row(&mut self, row: &Any<'py>, index: usize) -> PyResult<()> {
        if row.is_exact_instance_of::<PyList>() {
            return with_critical_section(row, || self.push_list(row));
        }
        if let Ok(text) = row.cast::<PyString>() {
            return self.push_text(text);
        }
        // SAFETY: the row's values are copied out at once, and `push_value` runs none of the caller's
        // code.
        if let Some(array) = unsafe { Array::of(row) }.filter(|array| array.form.ndim == 1) {
            let matrix = array.stack.first;
            (0..matrix.shape.1)
                .try_for_each(|col| self.push_value(matrix.value(Cell::new(0, col))).map(drop))
        } else {
            let name = format_args!("grid row {index}");
            lists::for_each(row, name, "ragged_rows", |_, object| {
                self.push_object(object)
            })
        }
    }

    /// Reads a plain list up to its end, or one cell too many. It is the commonest form.
    #[inline(always)]
    fn push_list(&mut self, list: &Any<'py>) -> PyResult<()> {
        let (cols, mut col) = (self.table.shape.1, 0);
        // SAFETY: `list` is a list, which no other thread changes in a critical section. With an
        // index below its length, the call returns a borrowed entry.
        let item = |col: usize| unsafe { ffi::PyList_GetItem(list.as_ptr(), col.cast_signed()) };
        loop {
            // Reading an unknown object may run code that changes the list.
            let len = list.len()?.min(cols + 1);
            if self.table.size == 1 {
                let (mut bytes, mut count) = ([0; 64], 0);
                for byte in &mut bytes[..len.saturating_sub(col).min(64)] {
                    let Some(value) = self.recall(item(col + count)) else {
                        break;
                    };
                    (*byte, count) = (value as u8, count + 1);
                }
                self.table.bytes.extend_from_slice(&bytes[..count]);
                col += count;
                if count == bytes.len() {
                    continue;
                }
            }
            if col >= len {
                return Ok(());
            }
            // SAFETY: the entry is alive, as above, and this takes a reference to it.
            self.push_object(unsafe { Bound::from_borrowed_ptr(list.py(), item(col)) })?;
            col += 1;
            if col % 4096 == 0 {
                list.py().check_signals()?;
            }
        }
    }

    #[inline(always)]
    fn recall(&self, object: *mut ffi::PyObject) -> Option<i128> {
        let known = self.known[slot(object)]
            .as_ref()
            .map_or(std::ptr::null_mut(), Bound::as_ptr);
        (known == object).then_some(self.values[slot(object)])
    }

    #[inline(always)]
    fn push_object(&mut self, object: Any<'py>) -> PyResult<()> {
        if let Some(value) = self.recall(object.as_ptr()) {
            self.table.push(value);
            return Ok(());
        }
        let slot = slot(object.as_ptr());
        self.values[slot] = match (&self.words, object.cast::<PyString>()) {
            (Some(words), Ok(text)) => self.push_word(&words.clone(), text)?,
            (_, text) => match cell_value(&object)? {
                Some(value) => self.push_value(value)?,
                None if text.is_ok_and(|text| text.len().is_ok_and(|len| len > 1)) => {
                    let wanted = "one character, unless passable= or walls= is a list of words";
                    return Err(self.refuse(&shown(&object), wanted));
                }
                None if self.words.is_some() => return Err(self.refuse(&shown(&object), "a word")),
                None => return Err(self.refuse(&shown(&object), "a number or one character")),
            },
        };
        self.known[slot] = Some(object);
        Ok(())
    }

    /// Returns the number that the table holds for `text`.
    fn push_word(
        &mut self,
        words: &Bound<'py, PyDict>,
        text: &Bound<'py, PyString>,
    ) -> PyResult<i128> {
        self.table.kind = Some(Kind::Words);
        let index = match words.get_item(text)? {
            Some(index) => index.extract()?,
            None => {
                words.set_item(text, self.table.names.len())?;
                self.table.names.push(word(text)?);
                self.table.names.len() - 1
            }
        };
        self.table.push(index as i128);
        Ok(index as i128)
    }

    fn push_text(&mut self, text: &Bound<'_, PyString>) -> PyResult<()> {
        if self.table.size == 1
            && let Ok(text) = text.to_str()
            && text.is_ascii()
            && !text.is_empty()
        {
            self.check_kind(Value::Symbol(text.as_bytes()[0].into()))?;
            self.table.bytes.extend_from_slice(text.as_bytes());
            return Ok(());
        }
        code_points(text)?
            .into_iter()
            .try_for_each(|point| self.push_value(Value::Symbol(point)).map(drop))
    }

    /// Returns the number that the table holds for `value`.
    #[inline(always)]
    fn push_value(&mut self, value: Value) -> PyResult<i128> {
        self.check_kind(value)?;
        match value.key().filter(|_| self.legend.is_open(value).is_some()) {
            Some(key) => {
                self.table.push(key);
                Ok(key)
            }
            None => {
                Err(Error::new(Field::named("grid"), Fault::Value(self.next_cell(), value)).into())
            }
        }
    }

    #[inline(always)]
    fn check_kind(&mut self, value: Value) -> PyResult<()> {
        let kind = value.kind();
        let wanted = match self.table.kind.replace(kind) {
            None => return Ok(self.legend.check_kind(kind)?),
            Some(first) if first == kind => return Ok(()),
            Some(Kind::Numbers) => "a number like the first",
            Some(Kind::Characters) => "a character like the first",
            Some(Kind::Words) => "a word like the first",
        };
        Err(self.refuse(&value.to_string(), wanted))
    }

    fn next_cell(&self) -> Cell {
        let (len, cols) = (self.table.len(), self.table.shape.1);
        Cell::new(len / cols, len % cols)
    }

    fn refuse(&self, found: &str, wanted: &str) -> PyErr {
        let cell = self.next_cell();
        grid_error(
            "bad_value",
            format!("grid cell {cell} is {found}; it must be {wanted}"),
        )
    }
}
