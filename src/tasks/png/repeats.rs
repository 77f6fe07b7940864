//! Finding stretches of a row that occurred shortly before.

use super::deflate::{Block, WINDOW};

/// Rows are indexed in strips of one tile's width, so that a repeated tile is found whole.
const STRIP: usize = 16;
const TABLE_BITS: u32 = 11;
/// A copy from far back costs about as many bits as this many inks spelled out.
const MIN_COPY: usize = 4;

/// A place in the art. Sides are under 2^32, and small entries keep the tables in cache.
#[derive(Clone, Copy, Default)]
struct Place {
    y: u32,
    x: u32,
}

pub(super) struct RepeatFinder<'a> {
    inks: &'a [u8],
    width: usize,
    scale: usize,
    /// The last row that was written unfiltered. Only such rows can be copied from.
    above: u32,
    /// By hash, the last place of each strip and of each four inks that began a token.
    strips: Box<[Place; 1 << TABLE_BITS]>,
    quads: Box<[Place; 1 << TABLE_BITS]>,
    /// For each strip of the current row, where it may have been seen before.
    earlier: Vec<Place>,
}

impl<'a> RepeatFinder<'a> {
    pub fn new(inks: &'a [u8], width: usize, scale: usize) -> Self {
        Self {
            inks,
            width,
            scale,
            above: 0,
            strips: Box::new([Place::default(); _]),
            quads: Box::new([Place::default(); _]),
            earlier: vec![Place::default(); width.div_ceil(STRIP)],
        }
    }

    /// Writes row `y`, enlarged, taking the longest repeat on offer at each step.
    pub fn write_row(&mut self, y: usize, block: &mut Block) {
        let row = &self.inks[y * self.width..][..self.width];
        let place = |x: usize| Place {
            y: y as u32,
            x: x as u32,
        };
        for (at, strip) in row.as_chunks::<STRIP>().0.iter().enumerate() {
            let bits = u128::from_le_bytes(*strip);
            let slot =
                slot((bits as u64).wrapping_mul(MIXER).rotate_left(29) ^ (bits >> 64) as u64);
            self.earlier[at] = std::mem::replace(&mut self.strips[slot], place(at * STRIP));
        }

        let mut x = 0;
        while x < self.width {
            let rest = &row[x..];
            let run = 1 + shared_length(rest, &rest[1..]);
            let (mut length, mut distance) = (0, 0);
            if let Some(quad) = rest.first_chunk() {
                let slot = slot(u32::from_le_bytes(*quad).into());
                let strip = self.earlier[x / STRIP];
                let sources = [
                    Place {
                        y: strip.y,
                        x: strip.x + (x % STRIP) as u32,
                    },
                    Place {
                        y: self.above,
                        x: x as u32,
                    },
                    std::mem::replace(&mut self.quads[slot], place(x)),
                ];
                for source in sources {
                    let found = self.copy_from(source, place(x), rest);
                    if found.0 > length {
                        (length, distance) = found;
                    }
                }
            }
            if length >= MIN_COPY && length > run + 1 {
                block.copy(length * self.scale, distance);
                x += length;
            } else {
                block.run(rest[0], run * self.scale);
                x += run;
            }
        }
        self.above = y as u32;
    }

    /// How many inks of `rest` are also at `source`, and how many bytes back that is.
    #[inline]
    fn copy_from(&self, source: Place, here: Place, rest: &[u8]) -> (usize, usize) {
        let line = self.width * self.scale + 1;
        let back = (i64::from(here.y - source.y) * line as i64 + i64::from(here.x)
            - i64::from(source.x))
            * self.scale as i64;
        if !(1..=WINDOW as i64).contains(&back) {
            return (0, 0);
        }
        let row = &self.inks[source.y as usize * self.width..][..self.width];
        (
            shared_length(rest, &row[source.x as usize..]),
            back as usize,
        )
    }
}

const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

fn slot(bits: u64) -> usize {
    (bits.wrapping_mul(MIXER) >> (64 - TABLE_BITS)) as usize
}

/// The length of the common prefix.
#[inline]
fn shared_length(mut a: &[u8], mut b: &[u8]) -> usize {
    let mut length = 0;
    while let (Some(left), Some(right)) = (a.split_first_chunk(), b.split_first_chunk()) {
        let difference = u128::from_le_bytes(*left.0) ^ u128::from_le_bytes(*right.0);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        (a, b, length) = (left.1, right.1, length + 16);
    }
    length + a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
