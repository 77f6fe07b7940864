//! Where in each band the body fits, can rest, and can fall on.

use std::ops::RangeInclusive;

use super::physics::{Band, Physics, is_lower};
use super::scenery::Scenery;
use super::span::{Span, Spans};
use crate::engine::bits::set_bits;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Grid, List};

/// The places of one band.
#[derive(Debug, Default)]
pub struct BandPlaces {
    /// Where the living body fits.
    pub free: Spans,
    /// Where it overlaps a ladder.
    pub holds: Spans,
    /// Where it can stand or hold on.
    pub rests: Spans,
    /// Where it can go down into the next band, each with the free span that it comes into.
    pub holes: List<(Span, Span)>,
}

#[derive(Debug)]
pub struct Terrain {
    pub physics: Physics,
    pub bands: List<BandPlaces>,
    ladders: Grid,
    /// The cells whose tops can be stood on.
    floors: Grid,
}

/// The places at which the body overlaps one of `cells` in `rows`.
fn over(physics: &Physics, cells: &Grid, rows: RangeInclusive<usize>) -> Spans {
    let mut spans = Spans::default();
    for at in 0..cells.stride() {
        let word = (rows.clone()).fold(0, |word, row| word | cells.row(row)[at]);
        // Of the run `01110`, these are `00010` and `01000`.
        let (firsts, lasts) = (word & !(word << 1), word & !(word >> 1));
        for (first, last) in set_bits(firsts).zip(set_bits(lasts)) {
            spans.insert(physics.span_over(64 * at + first..=64 * at + last));
        }
    }
    spans
}

impl Terrain {
    /// The terrain of the `open` cells. A player may stand on `door_tops`, or drop through them.
    pub fn new(scenery: &Scenery, open: &Grid, door_tops: &[Cell]) -> Self {
        let physics = scenery.physics.clone();
        let mut walls = open.all_open();
        walls.subtract(open);
        let [mut closed, mut hard, mut floors] = [(); 3].map(|()| walls.clone());
        closed.add(&scenery.deadly);
        if !physics.drop_through {
            hard.add(&scenery.platforms);
            hard.subtract(&scenery.ladders);
            hard.add(&walls);
        }
        let mut ladders = scenery.ladders.clone();
        ladders.subtract(&closed);
        floors.add(&scenery.platforms);
        floors.add(&ladders);
        door_tops.iter().for_each(|&cell| floors.set(cell, true));

        let inside = Spans::from_iter([physics.span_inside(open.cols())]);
        let mut bands = List::<BandPlaces>::with_capacity(2 * open.rows());
        let mut pace = Pace::default();
        for band in 0..2 * open.rows() as Band {
            pace.spend(open.cols());
            let Some(rows) = physics.rows(band) else {
                bands.push(BandPlaces::default());
                continue;
            };
            let row = *rows.end();
            let free = inside.without(&over(&physics, &closed, rows.clone()));
            let holds = free.within(&over(&physics, &ladders, rows));
            let mut rests = holds.clone();
            if is_lower(band) && row + 1 < open.rows() {
                let stands = free.within(&over(&physics, &floors, row + 1..=row + 1));
                stands.all().iter().for_each(|&span| _ = rests.insert(span));
            }
            if let Some(above) = bands.last_mut() {
                let mut holes = above.free.within(&free);
                if !is_lower(band) {
                    holes = holes.without(&over(&physics, &hard, row..=row));
                }
                let with_free = |&hole: &Span| free.overlapping(hole).map(move |free| (hole, free));
                above.holes = holes.all().iter().flat_map(with_free).collect();
            }
            bands.push(BandPlaces {
                free,
                holds,
                rests,
                holes: List::new(),
            });
        }
        Self {
            physics,
            bands,
            ladders,
            floors,
        }
    }

    #[inline(always)]
    pub fn band(&self, band: Band) -> &BandPlaces {
        &self.bands[band as usize]
    }

    /// Where a body is put with its feet in `cell`: as near to the middle as it fits.
    pub fn place_on(&self, cell: Cell) -> Option<(Band, i64)> {
        let (band, (middle, span)) = (2 * cell.row as Band + 1, self.physics.span_on(cell.col));
        let free = self.band(band).free.overlapping(span).next()?;
        Some((band, free.nearest(middle)))
    }

    /// Adds the cells that the body overlaps from somewhere in `span` to `cells`.
    pub fn paint(&self, band: Band, span: Span, cells: &mut Grid) {
        for row in self.physics.rows(band).into_iter().flatten() {
            cells.open_run(row, self.physics.cols(span));
        }
    }

    /// The cells that a body in `span` stands in, and then the ladders that it holds. Each comes
    /// with whether it is stood in.
    pub fn footholds(&self, band: Band, span: Span) -> impl Iterator<Item = (Cell, bool)> {
        let in_row = move |row| self.physics.cols(span).map(move |col| Cell::new(row, col));
        let stands = in_row(band as usize / 2).filter(move |cell| {
            let under = Cell::new(cell.row + 1, cell.col);
            let is_on_a_rung = self.ladders.is_open(*cell) && self.ladders.is_open(under);
            is_lower(band) && self.floors.is_open(under) && !is_on_a_rung
        });
        let overlapped = self
            .physics
            .rows(band)
            .into_iter()
            .flatten()
            .flat_map(in_row);
        let holds = overlapped.filter(|&cell| self.ladders.is_open(cell));
        (stands.map(|cell| (cell, true))).chain(holds.map(|cell| (cell, false)))
    }
}
