//! A level's player, boxes and goals, checked, and cut down to the part that the player is in.

use crate::engine::interrupt::Pace;
use crate::engine::search::START;
use crate::engine::{
    Cell, Connectivity, Error, Fault, Field, Grid, OneCell, Places, Result, Search,
};

/// The grids are the smallest rectangle round the floor, and cells count from its corner.
#[derive(Debug)]
pub struct Level {
    /// The cells that the player could walk to if there were no box.
    pub floor: Grid,
    /// The boxes on that floor. There may be none, if all the others stand on goals.
    pub boxes: Grid,
    /// The goals on that floor: at least as many as the boxes.
    pub goals: Grid,
    pub start: Cell,
    /// Where the rectangle lies in the caller's grid.
    corner: Cell,
}

impl Level {
    /// `None` if the level is unsolvable on the face of it.
    pub fn new(
        search: &Search<'_>,
        start: &impl OneCell,
        boxes: Places<'_>,
        goals: Places<'_>,
    ) -> Result<Option<Self>> {
        let start = search.start(start)?;
        let (mut boxes, misplaced) = read_boxes(search, boxes)?;
        let mut goals = search.set(goals, "goals")?;
        let under_a_box = start.filter(|&start| boxes.is_open(start));
        let under_a_box = under_a_box.map(|cell| Error::new(START, Fault::StartOnBox(cell)));
        if let Some(error) = misplaced.or(under_a_box) {
            return match search.allow_blocked_start {
                true => Ok(None),
                false => Err(error),
            };
        }
        if boxes.first_from(0).is_none() {
            return Err(Error::new(Field::named("boxes"), Fault::NoBox));
        }
        let Some(start) = start else {
            return Ok(None);
        };
        let floor = search.open.region(start, Connectivity::Four);
        let mut out_of_reach = 0;
        for (at, floor) in floor.words.iter().enumerate() {
            out_of_reach |= boxes.words[at] & !goals.words[at] & !floor;
            boxes.words[at] &= floor;
            goals.words[at] &= floor;
        }
        if out_of_reach != 0 || boxes.count() > goals.count() {
            return Ok(None);
        }
        let (corner, rows, cols) = bounds(&floor);
        Ok(Some(Self {
            floor: floor.crop(corner, rows, cols),
            boxes: boxes.crop(corner, rows, cols),
            goals: goals.crop(corner, rows, cols),
            start: Cell::new(start.row - corner.row, start.col - corner.col),
            corner,
        }))
    }

    /// Where `cell` is in the caller's grid.
    pub fn uncropped(&self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.corner.row, cell.col + self.corner.col)
    }
}

/// The cells of the boxes, and the fault of one that cannot stand where it is.
fn read_boxes(search: &Search<'_>, places: Places<'_>) -> Result<(Grid, Option<Error>)> {
    let (boxes, field) = (search.set(places, "boxes")?, Field::named("boxes"));
    let mut words = boxes.words.iter().zip(&search.open.words);
    let mut fault = None;
    if words.any(|(boxes, open)| boxes & !open != 0) {
        let closed = boxes.cells().find(|&cell| !search.open.is_open(cell));
        fault = closed.map(Fault::BoxOnWall);
    } else if places.listed() > boxes.count() {
        let (mut unmet, mut pace) = (boxes.clone(), Pace::default());
        for point in search.points(places, "boxes")?.iter() {
            let cell = boxes.locate(point, field)?;
            if !unmet.is_open(cell) {
                fault = Some(Fault::BoxTwice(cell));
                break;
            }
            unmet.set(cell, false);
            pace.spend(1);
        }
    }
    Ok((boxes, fault.map(|fault| Error::new(field, fault))))
}

/// The corner, the height and the width of the smallest rectangle round `cells`, which are some.
fn bounds(cells: &Grid) -> (Cell, usize, usize) {
    let (mut first, mut last) = (Cell::new(usize::MAX, usize::MAX), Cell::new(0, 0));
    for row in 0..cells.rows() {
        for (at, &word) in cells.row(row).iter().enumerate() {
            if word != 0 {
                let left = 64 * at + word.trailing_zeros() as usize;
                let right = 64 * at + word.ilog2() as usize;
                first = Cell::new(first.row.min(row), first.col.min(left));
                last = Cell::new(row, last.col.max(right));
            }
        }
    }
    (first, last.row - first.row + 1, last.col - first.col + 1)
}
