//! Filling a large grid as 8×8 tiles, each one word, with a queue of the tiles that can grow.

use super::word::Board;
use crate::engine::bits::transpose;
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Connectivity, Grid, List};

const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Open cells that are not reached yet.
    unseen: u64,
    /// Those that a neighbour has touched. A tile is queued exactly while it has any.
    seeds: u64,
}

/// A grid's tiles, with a border of empty ones. One empty column serves both sides.
pub struct Tiles {
    tiles: List<Tile>,
    stride: usize,
    pub size: usize,
}

impl Tiles {
    /// Fills `grid` from the open cell `start`.
    pub fn fill(grid: &Grid, start: Cell, connectivity: Connectivity) -> Self {
        let stride = grid.cols().div_ceil(8) + 1;
        let mut tiles = Self {
            tiles: List::filled(Tile::default(), (grid.rows().div_ceil(8) + 2) * stride + 1),
            stride,
            size: 0,
        };
        tiles.cut(grid);
        tuned!(|_| match connectivity {
            Connectivity::Four => tiles.spread(start, Connectivity::Four),
            Connectivity::Eight => tiles.spread(start, Connectivity::Eight),
        });
        tiles
    }

    /// Where the tiles of the band of rows `8 * band..` are.
    #[inline(always)]
    fn band(&self, band: usize) -> std::ops::Range<usize> {
        (band + 1) * self.stride + 1..(band + 2) * self.stride
    }

    /// Eight words, one below the other, are eight tiles side by side with their bytes transposed.
    fn cut(&mut self, grid: &Grid) {
        let (stride, mut pace) = (grid.stride(), Pace::default());
        for (band, words) in grid.words.chunks(8 * stride).enumerate() {
            let band = self.band(band);
            for (at, tiles) in self.tiles[band].chunks_mut(8).enumerate() {
                let word = |row| words.get(row * stride + at).copied().unwrap_or(0);
                let mut square: [u64; 8] = std::array::from_fn(word);
                transpose(&mut square);
                for (tile, unseen) in tiles.iter_mut().zip(square) {
                    tile.unseen = unseen;
                }
            }
            pace.spend(stride);
        }
    }

    #[inline(always)]
    fn spread(&mut self, start: Cell, connectivity: Connectivity) {
        let first = self.band(start.row / 8).start + start.col / 8;
        let (tiles, stride) = (&mut self.tiles[..], self.stride);
        tiles[first].seeds = 1 << (start.row % 8 * 8 + start.col % 8);
        // No tile is queued twice, so the ring never fills.
        let mut ring = List::<u32>::zeros(tiles.len().next_power_of_two());
        let wrap = ring.len() - 1;
        ring[0] = first as u32;
        let (mut head, mut tail, mut size, mut pace) = (0, 1, 0, Pace::default());
        while head != tail {
            let at = ring[head & wrap] as usize;
            head += 1;
            let Tile { unseen, seeds } = std::mem::take(&mut tiles[at]);
            let [new] = Board::TILE.fill([unseen], [seeds], connectivity);
            tiles[at].unseen = unseen ^ new;
            size += new.count_ones() as usize;
            // The neighbour is always written to the ring, and kept only if it has just woken.
            let mut touch = |near: usize, cells: u64| {
                let tile = &mut tiles[near];
                let touched = cells & tile.unseen;
                ring[tail & wrap] = near as u32;
                tail += usize::from((tile.seeds == 0) & (touched != 0));
                tile.seeds |= touched;
            };
            let (left, right) = ((new & LEFT) << 7, (new & RIGHT) >> 7);
            if connectivity == Connectivity::Four {
                touch(at - stride, new << 56);
                touch(at + stride, new >> 56);
                touch(at - 1, left);
                touch(at + 1, right);
            } else {
                let wide = new | ((new & !RIGHT) << 1) | ((new & !LEFT) >> 1);
                for (near, cells) in [(at - 1, left), (at, wide), (at + 1, right)] {
                    touch(near - stride, cells << 56);
                    touch(near + stride, cells >> 56);
                }
                touch(at - 1, left | (left << 8) | (left >> 8));
                touch(at + 1, right | (right << 8) | (right >> 8));
            }
            pace.spend(1);
        }
        self.size = size;
    }

    /// Opens the reached cells of `grid` in `region`.
    pub fn paint(&self, grid: &Grid, region: &mut Grid) {
        let stride = grid.stride();
        region.words.copy_from_slice(&grid.words);
        for (band, words) in region.words.chunks_mut(8 * stride).enumerate() {
            for (at, tiles) in self.tiles[self.band(band)].chunks(8).enumerate() {
                let unseen = |across| tiles.get(across).map_or(0, |tile: &Tile| tile.unseen);
                let mut square: [u64; 8] = std::array::from_fn(unseen);
                transpose(&mut square);
                for (word, unseen) in words[at..].iter_mut().step_by(stride).zip(square) {
                    *word ^= unseen;
                }
            }
        }
    }
}
