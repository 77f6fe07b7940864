//! Reading a batch's arguments, each of which is shared or given per grid.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::array::{Form, Held, is_array, is_listed, plain};
use super::cells::{self, Cells, Nesting, check_cell_array};
use super::classes::{Moves, PackedGrid};
use super::costs::{self, HeldCosts, HeldCostsEach};
use super::grid::{Values, refuse_path};
use super::{Any, lists, options, scalar};
use crate::engine::batch::{Batch, CellEach, CellLists, Each, Grids, Group, ItemError, Starts};
use crate::engine::{
    self, Field, Fraction, Grid, Legend, List, OneCell, Place, Rules, Search, Tile,
};
use crate::python::errors::{grid_error, reworded, wrong_kind};
use crate::python::{gil, output};

enum HeldGrids<'py> {
    Stack(Held<'py>),
    List(List<Values<'py>>),
}

/// One cell in each grid.
pub enum HeldCells<'py> {
    Shared(Place<Tile>),
    PerGrid(Cells<'py>),
}

impl HeldCells<'_> {
    pub fn lend(&self) -> PyResult<CellEach<'_>> {
        Ok(match self {
            Self::Shared(place) => CellEach::Shared(place.place()),
            Self::PerGrid(cells) => CellEach::PerGrid(cells.lend()?),
        })
    }
}

/// Some cells in each grid.
pub enum HeldLists<'py> {
    Each(Each<Cells<'py>>),
    Stack(Held<'py>),
    Masks(Held<'py>),
}

impl HeldLists<'_> {
    pub fn lend(&self) -> PyResult<CellLists<'_>> {
        Ok(match self {
            Self::Each(lists) => CellLists::Each(lists.try_map(Cells::lend)?),
            Self::Stack(array) => CellLists::Stack(array.lend()?),
            Self::Masks(array) => CellLists::Masks(array.lend()?),
        })
    }
}

/// One start in each grid, or several.
pub enum HeldStarts<'py> {
    One(HeldCells<'py>),
    Several(HeldLists<'py>),
}

impl HeldStarts<'_> {
    pub fn lend(&self) -> PyResult<Starts<'_>> {
        Ok(match self {
            Self::One(cells) => Starts::One(cells.lend()?),
            Self::Several(lists) => Starts::Several(lists.lend()?),
        })
    }
}

/// A batch's grids and keywords. A bad item is not raised at once: the items before it are still
/// run, since one of them may be bad in a way that only the engine sees.
pub struct BatchInput<'py> {
    py: Python<'py>,
    len: usize,
    grids: HeldGrids<'py>,
    legend: Legend,
    blocked: Option<HeldLists<'py>>,
    rules: Rules,
    moves: Option<Each<Bound<'py, Moves>>>,
    threads: Option<NonZeroUsize>,
    first_bad: Option<(usize, PyErr)>,
}

impl<'py> BatchInput<'py> {
    pub fn read(
        grids: &Any<'py>,
        legend: Legend,
        rules: Rules,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let (py, grids) = (grids.py(), &listed_grids(grids)?);
        let mut input = Self {
            py,
            len: lists::len(grids, "grids")?,
            grids: HeldGrids::List(List::new()),
            legend: Legend::Standard,
            blocked: None,
            moves: None,
            rules,
            threads,
            first_bad: None,
        };
        input.grids = match Held::of(grids, "grids").filter(|array| array.form.ndim == 3) {
            Some(stack) => HeldGrids::Stack(stack),
            None => {
                let items = input.items(grids, "grids")?;
                if are_rows(&items)? {
                    return Err(one_grid());
                }
                HeldGrids::List(input.each(&items, |_, grid| Values::read(grid, &legend))?)
            }
        };
        Ok(Self { legend, ..input })
    }

    /// How many grids there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many items are good so far.
    fn good(&self) -> usize {
        self.first_bad.as_ref().map_or(self.len, |bad| bad.0)
    }

    fn check_count(&self, count: usize, name: &str) -> PyResult<()> {
        if count != self.len {
            let len = self.len;
            let message = format!("{name} has {count} entries for {len} grids; give one for each");
            return Err(grid_error("bad_batch", message));
        }
        Ok(())
    }

    /// The entries of a list that has one for each grid.
    fn items(&self, values: &Any<'py>, name: &str) -> PyResult<List<Any<'py>>> {
        self.check_count(lists::len(values, name)?, name)?;
        let items = lists::collect(values, name, "bad_batch")?;
        self.check_count(items.len(), name).map(|()| items)
    }

    /// Reads `items` up to the first bad one.
    fn each<T>(
        &mut self,
        items: &[Any<'py>],
        mut read: impl FnMut(usize, &Any<'py>) -> PyResult<T>,
    ) -> PyResult<List<T>> {
        let mut values = List::with_capacity(items.len());
        for (index, item) in items.iter().enumerate().take(self.good()) {
            self.py.check_signals()?;
            match read(index, item) {
                Ok(value) => values.push(value),
                Err(error) if error.is_instance_of::<PyException>(self.py) => {
                    self.first_bad = Some((index, error));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(values)
    }

    /// What `read` makes of each entry of a list that has one for each grid.
    pub fn per_grid<T>(
        &mut self,
        values: &Any<'py>,
        name: &str,
        read: impl FnMut(usize, &Any<'py>) -> PyResult<T>,
    ) -> PyResult<List<T>> {
        let read = self.each(&self.items(values, name)?, read)?;
        match lists::len(values, name)? == self.len {
            true => Ok(read),
            false => Err(lists::unsteady(name, "bad_batch", self.len)),
        }
    }

    /// A start or a goal.
    pub fn cell_each(&mut self, given: &Any<'py>, name: &'static str) -> PyResult<HeldCells<'py>> {
        if let Some(tile) = cells::tile(given) {
            return Ok(HeldCells::Shared(Place::Tile(tile)));
        }
        let values = &lists::entries(given, name, "a cell, or one for each grid")?;
        if Nesting::of(values)?.is_one_cell() {
            return Ok(HeldCells::Shared(cells::place(values, Field::named(name))?));
        }
        if is_array(values) {
            let cells = Cells::read(values, name)?;
            return self
                .check_count(values.len()?, name)
                .map(|()| HeldCells::PerGrid(cells));
        }
        cells::check_not_where(values, name)?;
        let read = |index, cell: &Any<'py>| cells::place(cell, Field::entry(name, index));
        let places = self.per_grid(values, name, read)?;
        Ok(HeldCells::PerGrid(Cells::List(cells::cell_list(places))))
    }

    pub fn fractions(&mut self, values: &Any<'py>) -> PyResult<Each<Fraction>> {
        if Nesting::of(values)?.depth == 0 {
            return Ok(Each::Shared(scalar::fraction(values)?));
        }
        let values = lists::entries(values, "fraction", "a number, or one for each grid")?;
        self.per_grid(&values, "fraction", |_, value| scalar::fraction(value))
            .map(Each::PerGrid)
    }

    /// Lists of cells or masks, such as targets.
    pub fn lists(&mut self, values: &Any<'py>, name: &'static str) -> PyResult<HeldLists<'py>> {
        self.lists_or_masks(values, name, true)
    }

    /// Lists of cells that may repeat, so that no mask could stand for one.
    pub fn visits(&mut self, values: &Any<'py>) -> PyResult<HeldLists<'py>> {
        self.lists_or_masks(values, "visits", false)
    }

    /// One start or several in each grid. An `(N, 2)` array has one for each.
    pub fn starts(&mut self, given: &Any<'py>) -> PyResult<HeldStarts<'py>> {
        if cells::tile(given).is_some() {
            return self.lists(given, "starts").map(HeldStarts::Several);
        }
        let values = &lists::entries(given, "starts", "a cell, or one or more for each grid")?;
        let first = Nesting::of(values)?;
        match first.depth + usize::from(first.hollow) > 2 || (first.bools && first.depth == 2) {
            true => self.lists(values, "starts").map(HeldStarts::Several),
            false => self.cell_each(values, "starts").map(HeldStarts::One),
        }
    }

    /// The `cost` keyword.
    pub fn costs(&mut self, cost: Option<&Any<'py>>) -> PyResult<HeldCostsEach<'py>> {
        let given = cost.map(plain).transpose()?;
        let Some(cost) = given.as_ref().filter(|cost| !costs::is_mapping(cost)) else {
            return Ok(HeldCostsEach::Each(Each::Shared(HeldCosts::read(cost)?)));
        };
        // A dict counts as two levels, as an array does.
        Ok(if Nesting::of(cost)?.depth <= 2 {
            HeldCostsEach::Each(Each::Shared(HeldCosts::read(Some(cost))?))
        } else if is_array(cost) {
            self.check_count(cost.len()?, "cost")?;
            HeldCostsEach::Stack(costs::numbers(cost, "cost", "an array of numbers")?)
        } else {
            let each = self.per_grid(cost, "cost", |_, own| HeldCosts::read(Some(own)))?;
            HeldCostsEach::Each(Each::PerGrid(each))
        })
    }

    /// The shape of the first grid, or `(0, 0)` if there is none or it is past the limit.
    pub fn first_shape(&self) -> PyResult<(usize, usize)> {
        let (rows, cols) = match &self.grids {
            HeldGrids::Stack(stack) => (stack.form.shape[1], stack.form.shape[2]),
            HeldGrids::List(grids) if grids.is_empty() => (0, 0),
            HeldGrids::List(grids) => grids[0].lend()?.shape(),
        };
        let is_past_limit = rows.saturating_mul(cols) > engine::MAX_CELLS;
        Ok(if is_past_limit { (0, 0) } else { (rows, cols) })
    }

    /// About how many cells the grids have in all.
    pub fn cells(&self) -> PyResult<usize> {
        let (rows, cols) = self.first_shape()?;
        Ok(self.len.saturating_mul(rows * cols))
    }

    pub fn set_moves(&mut self, moves: &Any<'py>) -> PyResult<()> {
        self.moves = Some(match is_listed(moves) {
            true => Each::PerGrid(self.per_grid(moves, "moves", |_, own| options::moves(own))?),
            false => Each::Shared(options::moves(moves)?),
        });
        Ok(())
    }

    pub fn block(&mut self, blocked: &Any<'py>) -> PyResult<()> {
        self.blocked = Some(self.lists_or_masks(blocked, "blocked", true)?);
        Ok(())
    }

    /// As [`BatchInput::lists`], or if `masks` is set, bool masks too.
    pub fn lists_or_masks(
        &mut self,
        values: &Any<'py>,
        name: &'static str,
        masks: bool,
    ) -> PyResult<HeldLists<'py>> {
        if cells::tile(values).is_some() {
            return Ok(HeldLists::Each(Each::Shared(Cells::read(values, name)?)));
        }
        let values = &lists::entries(values, name, "a list of cells, or one for each grid")?;
        let first = Nesting::of(values)?;
        let read = if masks {
            Cells::list_or_mask
        } else {
            Cells::read
        };
        // No cell is empty, so an empty first entry is the first grid's list.
        if first.depth + usize::from(first.hollow) <= 2 {
            return Ok(HeldLists::Each(Each::Shared(read(values, name)?)));
        }
        if let Some(stack) = Held::of(values, name) {
            self.check_count(stack.form.shape[0], name)?;
            return match masks && first.bools {
                true => Ok(HeldLists::Masks(stack)),
                false => check_cell_array(stack.form, 3, name).map(|()| HeldLists::Stack(stack)),
            };
        }
        let each = self.per_grid(values, name, |_, item| {
            if masks && Nesting::of(item)?.bools != first.bools {
                return Err(grid_error(
                    "bad_batch",
                    format!("{name} mixes masks and lists of cells"),
                ));
            }
            read(item, name)
        });
        Ok(HeldLists::Each(Each::PerGrid(each?)))
    }

    fn lend(&self, extra_work: usize) -> PyResult<Batch<'_>> {
        let grids = match &self.grids {
            HeldGrids::Stack(stack) => Grids::Stack(stack.lend()?),
            HeldGrids::List(grids) => {
                Grids::List(grids.iter().map(Values::lend).collect::<PyResult<_>>()?)
            }
        };
        Ok(Batch {
            blocked: self.blocked.as_ref().map(HeldLists::lend).transpose()?,
            rules: self.rules,
            moves: self
                .moves
                .as_ref()
                .map(|each| each.try_map(|moves| PyResult::Ok(&moves.get().0)))
                .transpose()?,
            threads: self.threads,
            extra_work,
            ..Batch::new(grids, self.good(), &self.legend)
        })
    }

    /// What `ask` makes of the first grid, unless there is none or it is bad.
    pub fn peek<T: Send>(
        &self,
        ask: impl FnOnce(Search<'_>) -> engine::Result<T> + Send,
    ) -> PyResult<Option<T>> {
        let batch = Batch {
            len: 1,
            ..self.lend(0)?
        };
        gil::run(self.py, batch.work(), || {
            batch.ask(0, &mut Grid::default(), ask).ok()
        })
    }

    /// Runs `job` on the good items, and raises the first bad item's error if there is one.
    pub fn run(
        &self,
        extra_work: usize,
        job: impl FnOnce(&Batch<'_>) -> Result<(), ItemError> + Send,
    ) -> PyResult<()> {
        let batch = self.lend(extra_work)?;
        let found = gil::run(self.py, batch.work(), || job(&batch))?;
        let (index, error) = match (found, &self.first_bad) {
            (Err((index, error)), _) => (index, error.into()),
            (Ok(()), Some((index, error))) => (*index, error.clone_ref(self.py)),
            (Ok(()), None) => return Ok(()),
        };
        Err(reworded(self.py, error, |text| {
            format!("item {index} of the batch: {text}")
        }))
    }

    /// An `(N,)` array of what `ask` makes of each item, or `together` of a group of them.
    pub fn answers<T: numpy::Element + Copy>(
        &self,
        extra_work: usize,
        together: impl Fn(&Group<'_>, &mut [T]) -> Option<()> + Send + Sync,
        ask: impl Fn(usize, Search<'_>) -> engine::Result<T> + Send + Sync,
    ) -> PyResult<Any<'py>> {
        output::array(self.py, [self.len], |out| {
            self.run(extra_work, |batch| {
                batch.run(out, 1, together, |index, search, out| {
                    ask(index, search).map(|answer| out[0] = answer)
                })
            })
        })
    }
}

fn one_grid() -> PyErr {
    let message = "grids is one grid; give an (N, H, W) array or a list of grids, \
                   such as [grid], or use the call of the same name outside batch";
    grid_error("bad_batch", message.into())
}

/// The `grids` argument as an array, a list or a tuple.
fn listed_grids<'py>(grids: &Any<'py>) -> PyResult<Any<'py>> {
    refuse_path(grids, "grids")?;
    let grids = &plain(grids)?;
    let flat = Form::of(grids).is_some_and(|form| form.ndim == 2);
    if flat || grids.is_instance_of::<PyString>() || grids.is_instance_of::<PackedGrid>() {
        return Err(one_grid());
    }
    let wanted = "an (N, H, W) array or a list of grids";
    if grids.is_instance_of::<PyDict>() {
        return Err(wrong_kind("grids", wanted, grids));
    }
    lists::entries(grids, "grids", wanted)
}

/// Whether `items` look like the rows of one grid rather than like grids.
fn are_rows(items: &[Any<'_>]) -> PyResult<bool> {
    let Some(first) = items.first() else {
        return Ok(false);
    };
    let is_line = |item: &Any<'_>| {
        // Several strings that end in their only line end come from `readlines`.
        let end = if items.len() > 1 { "\n" } else { "" };
        item.extract::<&str>()
            .is_ok_and(|text| !text.strip_suffix(end).unwrap_or(text).contains('\n'))
    };
    let is_symbol = |item: PyResult<Any<'_>>| item.is_ok_and(|item| item.extract::<char>().is_ok());
    let is_row_of_symbols = |item: &Any<'_>| {
        is_listed(item)
            && item.len().ok() == first.len().ok()
            && item.try_iter().is_ok_and(|mut cells| cells.all(is_symbol))
    };
    let starts_with_a_number = (is_listed(first) || is_array(first))
        && first.get_item(0).is_ok_and(|cell| {
            scalar::is_bool(&cell) || matches!(scalar::number(&cell), Ok(Some(_)))
        });
    Ok(starts_with_a_number
        || items.iter().all(is_line)
        || (items.len() > 1 && items.iter().all(is_row_of_symbols)))
}
