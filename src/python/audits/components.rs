//! `components`, and the counts that a batch gives of them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::region::Region;
use crate::engine::{self, Cell, Connectivity, Field, Grid, List, Point, Rules, Search};
use crate::python::bind::{Modules, bind};
use crate::python::input::classes::Moves;
use crate::python::input::{Any, Keywords};
use crate::python::pickles::{self, Bits, Stored};
use crate::python::results::{png, to_dict};
use crate::python::{gil, output};

pub fn register(modules: &Modules<'_, '_>) -> PyResult<()> {
    pickles::add_class::<Components>(modules.single)?;
    modules
        .single
        .add_function(wrap_pyfunction!(components, modules.single)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::component_count, modules.batch)?)?;
    modules
        .batch
        .add_function(wrap_pyfunction!(batch::largest_region_size, modules.batch)?)
}

bind! {
    components(grid) [] {} + layout => all
}

fn all<'py>(keywords: &Keywords<'_, 'py>, grid: &Any<'py>) -> PyResult<Components> {
    let input = keywords.read_grid(grid)?;
    let found = input.ask(0, |search| Ok(search.components()))?;
    Ok(Components(found, input.moves.map(Bound::unbind)))
}

mod batch {
    use super::*;

    bind! {
        component_count(grids) [] {} + layout + threads => counts
    }

    bind! {
        largest_region_size(grids) [] {} + layout + threads => largest_sizes
    }
}

fn counts<'py>(keywords: &Keywords<'_, 'py>, grids: &Any<'py>) -> PyResult<Any<'py>> {
    keywords.read_batch(grids)?.answers(
        0,
        |group, out| group.component_counts(out),
        |_, search| Ok(search.component_count() as i64),
    )
}

fn largest_sizes<'py>(keywords: &Keywords<'_, 'py>, grids: &Any<'py>) -> PyResult<Any<'py>> {
    keywords.read_batch(grids)?.answers(
        0,
        |group, out| group.largest_region_sizes(out),
        |_, search| Ok(search.largest_region_size() as i64),
    )
}

#[doc = docstring!(Components)]
#[pyclass(module = "gridaudit", frozen)]
pub struct Components(engine::Components, Option<Py<Moves>>);

#[pymethods]
impl Components {
    #[doc = docstring!(Components.count)]
    #[getter]
    fn count(&self) -> usize {
        self.0.sizes().len()
    }

    #[doc = docstring!(Components.labels)]
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.0.grid();
        output::array(py, [grid.rows(), grid.cols()], |out| {
            Ok(gil::run(py, grid.area(), || self.0.write_labels(out))??)
        })
    }

    #[doc = docstring!(Components.sizes)]
    #[getter]
    fn sizes<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        output::vector(py, self.0.sizes().map(i64::from))
    }

    #[doc = docstring!(Components.largest)]
    #[getter]
    fn largest(&self, py: Python<'_>) -> PyResult<Region> {
        gil::run(py, self.0.grid().area(), || Region(self.0.largest()))
    }

    #[doc = docstring!(Components.to_dict)]
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(this, &["count", "sizes", "labels"])
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        gil::run(py, self.0.grid().area(), || self.0 == other.0)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.grid().hash(&mut hasher);
        hasher.finish()
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        png(this)
    }

    fn __repr__(&self) -> String {
        let sizes = self.0.sizes();
        let first: Vec<_> = self
            .0
            .sizes()
            .take(8)
            .map(|size| size.to_string())
            .collect();
        let more = if sizes.len() > first.len() {
            ", ..."
        } else {
            ""
        };
        format!(
            "Components(count={}, sizes=[{}{more}])",
            sizes.len(),
            first.join(", ")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let bits = Bits::of(py, self.0.grid())?;
        match self.0.connectivity() {
            Some(plain) => pickles::reduce::<Self>(py, 1, (bits, plain == Connectivity::Eight)),
            None => pickles::reduce::<Self>(py, 3, (bits, &self.1)),
        }
    }
}

impl Stored for Components {
    const VERSIONS: RangeInclusive<i64> = 1..=3;

    fn restore(version: i64, state: &Any<'_>) -> Option<Self> {
        let (bits, moves): (Bits<'_>, Any<'_>) = state.extract().ok()?;
        let grid = bits.grid()?;
        if version == 1 {
            let connectivity = if moves.extract().ok()? {
                Connectivity::Eight
            } else {
                Connectivity::Four
            };
            return Some(Self(engine::Components::new(grid, connectivity), None));
        }
        let mut moves = moves.cast_into::<Moves>().ok()?;
        if version == 2 {
            let same_steps = from_version_2(&grid, &moves.get().0)?;
            moves = Bound::new(state.py(), Moves(same_steps)).ok()?;
        }
        let found = Search::new(&grid, Rules::default())
            .moving(&moves.get().0)
            .ok()?
            .components();
        Some(Self(found, Some(moves.unbind())))
    }
}

/// Moves that give the regions which a pickle of version 2 stands for. In that version no cut closes
/// the side of a diagonal step, so each such step beside a cut becomes a link.
fn from_version_2(grid: &Grid, moves: &engine::Moves) -> Option<engine::Moves> {
    let around = |point| {
        moves
            .neighbours(grid.shape(), point, Field::named("cuts"))
            .ok()
    };
    let (mut links, mut cuts) = (List::from(moves.links()), List::from(moves.cuts()));
    cuts.sort_unstable();
    for &[cut_from, _] in moves.cuts() {
        let beside = around(cut_from)?.into_iter().take(4).flatten();
        for from in beside.chain([grid.locate(cut_from, Field::named("cuts")).ok()?]) {
            for to in around(from.into())?.into_iter().skip(4).flatten() {
                let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
                let open = sides.into_iter().filter(|&side| grid.is_open(side)).count();
                let step = [from, to].map(Point::from);
                if open >= moves.open_sides().into() && cuts.binary_search(&step).is_err() {
                    links.push(step);
                }
            }
        }
    }
    let bare = engine::Moves::new(moves.connectivity(), moves.open_sides(), moves.wrap());
    Some(bare.with_links(links).with_cuts(cuts))
}
