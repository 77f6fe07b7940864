//! Loading a group's small grids into the lanes of vectors.

use std::ops::Range;

use super::{Batch, CellEach, CellLists, Each, Grids, Group};
use crate::engine::bits::low_bits;
use crate::engine::cpu::tuned;
use crate::engine::grid::locate;
use crate::engine::kernels::Board;
use crate::engine::kernels::boards::{self, BoardMoves, Packing, Row, bits_from};
use crate::engine::search::START;
use crate::engine::{
    Cell, Connectivity, Grid, Legend, List, Matrix, Place, Places, Search, Source, Stack, Tile,
    Wrap,
};

/// See [`Group::prefers_single`].
const MOST_WIDE_ROWS: usize = 40;

/// Cells that a question marks on each board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    /// A start, which is left out if it reaches nothing.
    Start(&'a CellEach<'a>),
    /// A goal, which as a tile is every match.
    Goal(&'a CellEach<'a>),
    /// A set of cells.
    All(&'a CellLists<'a>),
}

/// Some boards' open cells, and a layer for each of `N` kinds of mark. Later lanes are empty.
pub struct Boards<'a, const N: usize> {
    pub items: Range<usize>,
    pub packing: Packing,
    pub moves: &'a BoardMoves,
    pub open: &'a mut [Row],
    pub marks: [&'a mut [Row]; N],
}

impl<'a> Group<'a> {
    /// The values of grid `index`.
    pub(in crate::engine) fn grid(&self, index: usize) -> Option<Source<'a>> {
        self.batch.grids.get(index).ok()
    }

    /// What `ask` makes of grid `index` by itself. It may take the memory of `spare`.
    pub(in crate::engine) fn alone<T>(
        &self,
        index: usize,
        spare: &mut Grid,
        ask: impl FnOnce(Search<'_>) -> T,
    ) -> Option<T> {
        self.batch.ask(index, spare, |search| Ok(ask(search))).ok()
    }

    /// Whether all these grids' links and cuts are listed with their reverses.
    pub(in crate::engine) fn is_two_way(&self) -> bool {
        self.batch.moves.as_ref().is_none_or(|moves| {
            let is_two_way = |index| moves.get(index, "").is_ok_and(|own| own.is_two_way());
            self.items.clone().all(is_two_way)
        })
    }

    /// Whether a long search of these grids is quicker one by one. In the widest lanes few
    /// boards share the work, and under plain moves a single grid has quick kernels of its own.
    pub(in crate::engine) fn prefers_single(&self) -> bool {
        let first = self.items.start;
        let is_plain = self.batch.moves.as_ref().is_none_or(|moves| {
            moves.get(first, "").is_ok_and(|own| {
                own.links().is_empty() && own.cuts().is_empty() && own.wrap() == Wrap::default()
            })
        });
        let packing = self.grid(first).and_then(|grid| Packing::new(grid.shape()));
        is_plain
            && packing
                .is_some_and(|packing| packing.width == 64 && packing.size().0 > MOST_WIDE_ROWS)
    }

    /// Gives `ask` as many boards at a time as there are lanes, with their `width` entries each of
    /// `out`. `None` if the grids are not small ones of one shape, their moves do not suit lanes, or an
    /// item is bad.
    pub(in crate::engine) fn in_lanes<T, const N: usize>(
        &self,
        marks: [Marks<'_>; N],
        (out, width): (&mut [T], usize),
        mut ask: impl FnMut(Boards<'_, N>, &mut [T]) -> Option<()>,
    ) -> Option<()> {
        let packing = Packing::new(self.grid(self.items.start)?.shape())?;
        (4 * self.items.len() > packing.boards()).then_some(())?;
        let (mut open, mut layers) = (packing.layer(), [(); N].map(|()| packing.layer()));
        let mut blocked = self
            .batch
            .blocked
            .as_ref()
            .map(|lists| (lists, packing.layer()));
        let mut loader = Loader {
            batch: self.batch,
            packing,
            items: 0..0,
            spare: Grid::default(),
            words: List::new(),
        };
        let mut moves = None;
        for first in self.items.clone().step_by(packing.boards()) {
            let items = first..self.items.end.min(first + packing.boards());
            loader.items = items.clone();
            if moves.is_none() || matches!(self.batch.moves, Some(Each::PerGrid(_))) {
                moves = Some(loader.moves()?);
            }
            loader.read(&self.batch.grids, self.batch.legend, &mut open)?;
            if let Some((lists, blocked)) = &mut blocked {
                loader.sets(lists, blocked)?;
                boards::combine(&mut open, blocked, |open, blocked| open & !blocked);
            }
            for (&marks, layer) in marks.iter().zip(&mut layers) {
                match marks {
                    Marks::Start(cells) => loader.starts(cells, &open, layer)?,
                    Marks::Goal(cells) => loader.goals(cells, layer)?,
                    Marks::All(lists) => loader.sets(lists, layer)?,
                }
            }
            let out = &mut out[(first - self.items.start) * width..][..items.len() * width];
            let boards = Boards {
                items,
                packing,
                moves: moves.as_ref()?,
                open: &mut open,
                marks: layers.each_mut().map(|layer| &mut layer[..]),
            };
            ask(boards, out)?;
        }
        Some(())
    }

    /// The sizes of the regions round `starts`, if each grid fits one word and nothing is blocked.
    /// Such grids need not even be cut into rows.
    pub(in crate::engine) fn sizes_in_words(
        &self,
        starts: &CellEach<'_>,
        out: &mut [i64],
    ) -> Option<()> {
        const LANES: usize = 8;
        let Batch {
            grids: Grids::Stack(stack),
            blocked: None,
            moves: None,
            legend,
            rules,
            ..
        } = self.batch
        else {
            return None;
        };
        let (shape, mut row, mut seeds) = (
            stack.first.shape,
            Grid::default(),
            List::zeros(self.items.len().next_multiple_of(LANES)),
        );
        let (board, area) = (
            Board::new(shape).filter(|_| is_gapless(stack))?,
            shape.0 * shape.1,
        );
        let mut each = seeds.iter_mut();
        starts.for_points(
            self.items.clone(),
            #[inline(always)]
            |point| {
                let Cell { row, col } = locate(point, shape, START).ok()?;
                *each.next()? = 1_u64 << (row * shape.1 + col);
                Some(())
            },
        )?;
        read_as_one_row(stack, self.items.clone(), legend, &mut row)?;
        tuned!(|_| {
            for (group, (out, seeds)) in out
                .chunks_mut(LANES)
                .zip(seeds.as_chunks::<LANES>().0)
                .enumerate()
            {
                let (mut open, mut reached) = ([0; LANES], [0; LANES]);
                for lane in 0..out.len() {
                    open[lane] =
                        bits_from(&row.words, (group * LANES + lane) * area) & low_bits(area);
                    reached[lane] = seeds[lane] & open[lane];
                }
                (rules.allow_blocked_start || reached == *seeds).then_some(())?;
                let reached = match rules.connectivity {
                    Connectivity::Four => board.fill_each(open, reached, Connectivity::Four),
                    Connectivity::Eight => board.fill_each(open, reached, Connectivity::Eight),
                };
                for (size, reached) in out.iter_mut().zip(reached) {
                    *size = reached.count_ones().into();
                }
            }
            Some(())
        })
    }
}

/// Reads what the `items` of a batch are given into layers. Each method is `None` if an item is bad.
struct Loader<'a> {
    batch: &'a Batch<'a>,
    packing: Packing,
    items: Range<usize>,
    spare: Grid,
    /// The words of grids that are packed one by one.
    words: List<u64>,
}

impl Loader<'_> {
    fn moves(&self) -> Option<BoardMoves> {
        let Some(each) = &self.batch.moves else {
            let stencil = self.batch.rules.connectivity.into();
            return Some(BoardMoves::new(self.packing, stencil, Wrap::default()));
        };
        let first = each.get(self.items.start, "").ok()?;
        let mut moves = BoardMoves::new(self.packing, first.as_walking()?, first.wrap());
        match each {
            Each::Shared(all) => moves.add(all, 0..self.packing.boards())?,
            Each::PerGrid(each) => {
                for (board, own) in each.get(self.items.clone())?.iter().enumerate() {
                    moves.add(own, board..board + 1)?;
                }
            }
        }
        Some(moves)
    }

    /// Reads what `legend` makes of `grids`.
    fn read(&mut self, grids: &Grids<'_>, legend: &Legend, layer: &mut [Row]) -> Option<()> {
        let (shape, items) = (self.packing.shape, self.items.clone());
        if let Grids::Stack(stack) = grids
            && stack.first.shape == shape
            && is_gapless(stack)
        {
            read_as_one_row(stack, items.clone(), legend, &mut self.spare)?;
            self.packing
                .load(&self.spare.words, shape.1, items.len(), layer);
            return Some(());
        }
        self.words.clear();
        for index in items {
            let values = grids.get(index).ok().filter(|grid| grid.shape() == shape)?;
            let grid = values.pack(legend, &mut self.spare).ok()?;
            self.words.extend_from_slice(&grid.words);
        }
        self.load_words(layer);
        Some(())
    }

    fn load_words(&self, layer: &mut [Row]) {
        let stride = self.packing.shape.1.next_multiple_of(64);
        (self.packing).load(&self.words, stride, self.items.len(), layer);
    }

    fn tile(&mut self, tile: &Tile, layer: &mut [Row]) -> Option<()> {
        // A packed grid keeps no values to look in.
        if let Grids::List(grids) = &self.batch.grids {
            let has_values = |grid: &Source<'_>| !matches!(grid, Source::Packed(_));
            grids
                .get(self.items.clone())?
                .iter()
                .all(has_values)
                .then_some(())?;
        }
        self.read(&self.batch.grids, tile.legend(), layer)
    }

    fn sets(&mut self, lists: &CellLists<'_>, layer: &mut [Row]) -> Option<()> {
        match lists {
            CellLists::Each(Each::Shared(Places::Tile(tile))) => self.tile(tile, layer),
            CellLists::Masks(stack) => self.read(&Grids::Stack(*stack), &Legend::Standard, layer),
            _ => {
                self.words.clear();
                for index in self.items.clone() {
                    let (places, values) = (lists.get(index, ""), self.batch.grids.get(index));
                    let set = (places.ok()?).to_set(self.packing.shape, Some(&values.ok()?), "");
                    self.words.extend_from_slice(&set.ok()?.words);
                }
                self.load_words(layer);
                Some(())
            }
        }
    }

    fn points(&self, cells: &CellEach<'_>, layer: &mut [Row]) -> Option<()> {
        let (packing, mut boards) = (self.packing, 0..);
        layer.fill(Row::default());
        cells.for_points(
            self.items.clone(),
            #[inline(always)]
            |point| {
                packing.add(
                    layer,
                    boards.next()?,
                    locate(point, packing.shape, START).ok()?,
                );
                Some(())
            },
        )
    }

    fn goals(&mut self, cells: &CellEach<'_>, layer: &mut [Row]) -> Option<()> {
        let CellEach::Shared(Place::Tile(tile)) = cells else {
            return self.points(cells, layer);
        };
        self.tile(tile, layer)?;
        let all_have_one = || !self.packing.sizes(layer)[..self.items.len()].contains(&0);
        (self.batch.rules.allow_blocked_start || all_have_one()).then_some(())
    }

    fn starts(&mut self, cells: &CellEach<'_>, open: &[Row], layer: &mut [Row]) -> Option<()> {
        let is_lenient = self.batch.rules.allow_blocked_start;
        if let CellEach::Shared(Place::Tile(tile)) = cells {
            self.tile(tile, layer)?;
            if self.packing.sizes(layer)[..self.items.len()]
                .iter()
                .any(|&size| size != 1)
            {
                is_lenient.then(|| self.packing.keep_first(layer))?;
            }
        } else {
            self.points(cells, layer)?;
        }
        (is_lenient || boards::is_within(layer, open)).then_some(())?;
        boards::combine(layer, open, |start, open| start & open);
        Some(())
    }
}

fn is_gapless(stack: &Stack<'_>) -> bool {
    let Matrix {
        shape: (rows, cols),
        strides,
        ..
    } = stack.first;
    [cols, rows * cols].map(|cells| strides.1.checked_mul(cells.cast_signed()))
        == [Some(strides.0), Some(stack.stride)]
}

/// Packs the grids `items` of a gapless stack end to end, as the one row of `row`.
fn read_as_one_row(
    stack: &Stack<'_>,
    items: Range<usize>,
    legend: &Legend,
    row: &mut Grid,
) -> Option<()> {
    let first = stack
        .get(items.end - 1, "grids")
        .and(stack.get(items.start, "grids"))
        .ok()?;
    let shape = (1, items.len() * first.shape.0 * first.shape.1);
    row.read_again(&Matrix { shape, ..first }, legend).ok()
}
