//! Reading a batch's arguments, each of which is shared or given per grid.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::engine::batch::{Batch, Blocked, CellLists, Each, Grids, ItemError};
use crate::engine::{Field, Legend, Point, Rules};
use crate::python::errors::{grid_error, reworded, wrong_kind};
use crate::python::gil;
use crate::python::input::array::{Array, is_listed, plain};
use crate::python::input::cells::{self, Nesting, check_cell_array, check_len, entries};
use crate::python::input::options::{about_the_mask, mask};
use crate::python::input::{Any, grid, scalar};
use crate::python::results::PackedGrid;

/// An argument with one entry per grid, kept alive while the engine borrows its memory.
pub enum Held<'py> {
    Stack(Any<'py>),
    List(Vec<Any<'py>>),
}

impl<'py> Held<'py> {
    fn new(values: &Any<'py>, name: &str, wanted: &str) -> PyResult<Self> {
        let values = entries(values, name, wanted)?;
        check_len(values.len()?, name)?;
        if Array::of(&values).is_some_and(|array| array.ndim == 3) {
            return Ok(Self::Stack(values));
        }
        Ok(Self::List(values.try_iter()?.collect::<PyResult<_>>()?))
    }

    /// The `grids` argument.
    pub fn grids(grids: &Any<'py>) -> PyResult<Self> {
        let one_grid = || {
            let message = "grids is one grid; give an (N, H, W) array or a list of grids, \
                           such as [grid], or use the call of the same name outside batch";
            grid_error("bad_batch", message.into())
        };
        let grids = &plain(grids)?;
        let flat = Array::of(grids).is_some_and(|array| array.ndim == 2);
        if flat || grids.is_instance_of::<PyString>() || grids.is_instance_of::<PackedGrid>() {
            return Err(one_grid());
        }
        let wanted = "an (N, H, W) array or a list of grids";
        if grids.is_instance_of::<PyDict>() {
            return Err(wrong_kind("grids", wanted, grids));
        }
        match Self::new(grids, "grids", wanted)? {
            Self::List(items) if are_rows(&items)? => Err(one_grid()),
            held => Ok(held),
        }
    }

    fn stack(&self) -> Option<Array<'_>> {
        match self {
            Self::Stack(array) => Array::of(array),
            Self::List(_) => None,
        }
    }

    fn items(&self) -> &[Any<'py>] {
        match self {
            Self::Stack(_) => &[],
            Self::List(items) => items,
        }
    }

    fn len(&self) -> usize {
        self.stack()
            .map_or(self.items().len(), |array| array.stack.len)
    }
}

/// Whether `items` look like the rows of one grid rather than like grids.
fn are_rows(items: &[Any<'_>]) -> PyResult<bool> {
    let Some(first) = items.first() else {
        return Ok(false);
    };
    let is_line = |item: &Any<'_>| {
        item.extract::<&str>()
            .is_ok_and(|text| !text.contains('\n'))
    };
    let is_symbol = |item: PyResult<Any<'_>>| item.is_ok_and(|item| item.extract::<char>().is_ok());
    let is_row_of_symbols = |item: &Any<'_>| {
        is_listed(item)
            && item.len().ok() == first.len().ok()
            && item.try_iter().is_ok_and(|mut cells| cells.all(is_symbol))
    };
    let starts_with_a_number = (is_listed(first) || Array::of(first).is_some())
        && first.get_item(0).is_ok_and(|cell| {
            scalar::is_bool(&cell) || matches!(scalar::number(&cell), Ok(Some(_)))
        });
    Ok(starts_with_a_number
        || items.iter().all(is_line)
        || (items.len() > 1 && items.iter().all(is_row_of_symbols)))
}

/// `blocked=` or a list of cells for each grid, before it is read.
pub enum Lists<'py> {
    Shared(Any<'py>, Nesting),
    PerGrid(Held<'py>, Nesting),
}

impl<'py> Lists<'py> {
    pub fn new(values: &Any<'py>, name: &str) -> PyResult<Self> {
        let wanted = "a list of cells, or one for each grid";
        let values = entries(values, name, wanted)?;
        let nesting = Nesting::of(&values)?;
        // No cell is empty, so an empty first entry is the first grid's list.
        Ok(if nesting.depth + usize::from(nesting.hollow) > 2 {
            Self::PerGrid(Held::new(&values, name, wanted)?, nesting)
        } else {
            Self::Shared(values, nesting)
        })
    }
}

/// Reads one call's arguments. A bad item is not raised at once: the items before it are still
/// run, since one of them may be bad in a way that only the engine sees.
pub struct Reader<'py> {
    py: Python<'py>,
    /// How many grids there are.
    pub len: usize,
    first_bad: Option<(usize, PyErr)>,
}

impl<'py> Reader<'py> {
    pub fn new(py: Python<'py>, grids: &Held<'py>) -> Self {
        Self {
            py,
            len: grids.len(),
            first_bad: None,
        }
    }

    /// How many items are good so far.
    fn good(&self) -> usize {
        self.first_bad.as_ref().map_or(self.len, |bad| bad.0)
    }

    fn note(&mut self, index: usize, error: PyErr) -> PyResult<()> {
        if !error.is_instance_of::<PyException>(self.py) {
            return Err(error);
        }
        if index < self.good() {
            self.first_bad = Some((index, error));
        }
        Ok(())
    }

    fn check_count(&self, count: usize, name: &str) -> PyResult<()> {
        if count != self.len {
            let len = self.len;
            let message = format!("{name} has {count} entries for {len} grids; give one for each");
            return Err(grid_error("bad_batch", message));
        }
        Ok(())
    }

    /// Reads `items` up to the first bad one.
    fn each<'a, T>(
        &mut self,
        items: &'a [Any<'py>],
        mut read: impl FnMut(&'a Any<'py>) -> PyResult<T>,
    ) -> PyResult<Vec<T>> {
        let mut values = Vec::with_capacity(items.len());
        for item in items.iter().take(self.good()) {
            self.py.check_signals()?;
            match read(item) {
                Ok(value) => values.push(value),
                Err(error) => return self.note(values.len(), error).map(|()| values),
            }
        }
        Ok(values)
    }

    fn grids<'a>(
        &mut self,
        held: &'a Held<'py>,
        legend: &Legend,
        reword: impl Fn(PyErr) -> PyErr,
    ) -> PyResult<Grids<'a>> {
        Ok(match held.stack() {
            Some(array) => Grids::Stack(array.stack),
            None => {
                let read = |item| grid::source(item, legend).map_err(&reword);
                Grids::List(self.each(held.items(), read)?)
            }
        })
    }

    /// A start or a goal.
    pub fn points<'a>(
        &mut self,
        given: &'a Any<'py>,
        name: &'static str,
    ) -> PyResult<Each<'a, Point>> {
        let values = &entries(given, name, "a cell, or one for each grid")?;
        if Nesting::of(values)?.is_one_cell() {
            return Ok(Each::Shared(cells::point(values, Field::named(name))?));
        }
        cells::check_list(values, name)?;
        self.check_count(values.len()?, name)?;
        if let Some(points) = Array::of(given).and_then(|array| array.matrix().as_points()) {
            return Ok(Each::PerGrid(points.into()));
        }
        let mut points = Vec::new();
        if let Err(error) = cells::read_points(values, name, &mut points) {
            self.note(points.len(), error)?;
        }
        Ok(Each::PerGrid(points.into()))
    }

    pub fn fractions(&mut self, values: &Any<'py>) -> PyResult<Each<'static, f64>> {
        if Nesting::of(values)?.depth == 0 {
            return Ok(Each::Shared(scalar::fraction(&plain(values)?)?));
        }
        let held = Held::new(values, "fraction", "a number, or one for each grid")?;
        self.check_count(held.len(), "fraction")?;
        if let Held::Stack(array) = &held {
            scalar::fraction(array)?;
        }
        Ok(Each::PerGrid(
            self.each(held.items(), scalar::fraction)?.into(),
        ))
    }

    pub fn lists<'a>(
        &mut self,
        lists: &'a Lists<'py>,
        name: &'static str,
    ) -> PyResult<CellLists<'a>> {
        let held = match lists {
            Lists::Shared(list, _) => {
                return Ok(CellLists::Read(Each::Shared(cells::points(list, name)?)));
            }
            Lists::PerGrid(held, _) => held,
        };
        self.check_count(held.len(), name)?;
        if let Some(array) = held.stack() {
            check_cell_array(&array, 3, name)?;
            return Ok(CellLists::Stack(array.stack));
        }
        let lists = self.each(held.items(), |list| cells::points(list, name))?;
        Ok(CellLists::Read(Each::PerGrid(lists.into())))
    }

    /// How many targets every grid has.
    pub fn common_len(&mut self, targets: &CellLists<'_>) -> PyResult<usize> {
        let lists = match targets {
            CellLists::Stack(stack) => return Ok(stack.first.shape.0),
            CellLists::Read(Each::Shared(list)) => return Ok(list.len()),
            CellLists::Read(Each::PerGrid(lists)) => lists,
        };
        let total = lists.first().map_or(0, Vec::len);
        if let Some(index) = lists.iter().position(|list| list.len() != total) {
            let count = lists[index].len();
            let message = format!("it has {count} targets, but every grid must have {total}");
            self.note(index, grid_error("bad_batch", message))?;
        }
        Ok(total)
    }

    fn blocked<'a>(&mut self, blocked: Option<&'a Lists<'py>>) -> PyResult<Blocked<'a>> {
        let py = self.py;
        if let Some(Lists::PerGrid(held, first)) = blocked {
            self.each(held.items(), |item| {
                match Nesting::of(item)?.bools == first.bools {
                    true => Ok(()),
                    false => Err(grid_error(
                        "bad_batch",
                        "blocked mixes masks and lists of cells".into(),
                    )),
                }
            })?;
        }
        Ok(match blocked {
            None => Blocked::Nothing,
            Some(Lists::Shared(values, nesting)) if nesting.bools => Blocked::Mask(mask(values)?),
            Some(Lists::PerGrid(held, nesting)) if nesting.bools => {
                self.check_count(held.len(), "blocked")?;
                let reword = |error| about_the_mask(py, error);
                Blocked::Masks(self.grids(held, &Legend::Standard, reword)?)
            }
            Some(lists) => Blocked::Cells(self.lists(lists, "blocked")?),
        })
    }

    pub fn batch<'a>(
        &mut self,
        grids: &'a Held<'py>,
        legend: Legend,
        blocked: Option<&'a Lists<'py>>,
        rules: Rules,
        threads: Option<i64>,
    ) -> PyResult<Batch<'a>> {
        let positive = |count: i64| {
            let message = || format!("threads is {count}; it must be at least 1, or None");
            let count = usize::try_from(count).ok().and_then(NonZeroUsize::new);
            count.ok_or_else(|| grid_error("bad_option", message()))
        };
        Ok(Batch {
            threads: threads.map(positive).transpose()?,
            grids: self.grids(grids, &legend, |error| error)?,
            blocked: self.blocked(blocked)?,
            len: self.len,
            legend,
            rules,
        })
    }

    /// Runs `job` on the good items, and raises the first bad item's error if there is one.
    pub fn run(
        self,
        mut batch: Batch<'_>,
        lists: Option<&CellLists<'_>>,
        job: impl FnOnce(&Batch<'_>) -> Result<(), ItemError> + Send,
    ) -> PyResult<()> {
        batch.len = self.good();
        let found = gil::run(self.py, batch.work(lists), || job(&batch))?;
        let found = found.err().map(|(index, error)| (index, error.into()));
        match found.or(self.first_bad) {
            None => Ok(()),
            Some((index, error)) => Err(reworded(self.py, error, |text| {
                format!("item {index} of the batch: {text}")
            })),
        }
    }
}
