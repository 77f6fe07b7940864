//! Finding stretches of a row that occurred shortly before.

use std::hint::select_unpredictable;
use std::mem::replace;

use super::deflate::{Block, WINDOW};

const TABLE_BITS: u32 = 10;
/// A copy from far back costs about as many bits as this many inks spelled out.
const MIN_COPY: usize = 4;
/// Sources are compared over this many inks, and only the best is followed further.
const GLANCE: usize = 7;

/// A place in the art, or by default none. Small entries keep the table in cache.
#[derive(Clone, Copy, Default)]
struct ArtPosition {
    at: u32,
    /// The inks from here to the end of the row.
    room: u32,
    /// Where it is in the stream, which has filter bytes and the enlarged pixels.
    offset: u32,
}

impl ArtPosition {
    fn advanced(self, inks: usize, scale: usize) -> Self {
        Self {
            at: self.at + inks as u32,
            room: self.room.saturating_sub(inks as u32),
            offset: self.offset + (inks * scale) as u32,
        }
    }
}

pub(super) struct RepeatFinder<'a> {
    inks: &'a [u8],
    width: usize,
    scale: usize,
    /// The last row that was written unfiltered. Only such rows can be copied from.
    above: ArtPosition,
    /// By hash, the last place of each four inks that began a token.
    quads: Box<[ArtPosition; 1 << TABLE_BITS]>,
}

impl<'a> RepeatFinder<'a> {
    pub fn new(inks: &'a [u8], width: usize, scale: usize) -> Self {
        Self {
            inks,
            width,
            scale,
            above: ArtPosition::default(),
            quads: Box::new([ArtPosition::default(); _]),
        }
    }

    /// Writes row `y`, enlarged. Mispredicted branches are the main cost, so the choice between
    /// sources has none.
    pub fn write_row(&mut self, y: usize, block: &mut Block) {
        let (inks, width, scale) = (self.inks, self.width, self.scale);
        let first = ArtPosition {
            at: (y * width) as u32,
            room: width as u32,
            offset: (y * scale * (width * scale + 1)) as u32,
        };
        let mut x = 0;
        while x < width {
            let here = first.advanced(x, scale);
            let (at, room) = (here.at as usize, width - x);
            let ahead = word(inks, at);
            let sources = [
                self.above.advanced(x, scale),
                replace(&mut self.quads[slot(ahead << 32)], here),
            ];
            let (mut length, mut best) = (0, here);
            for source in sources {
                let in_reach = here.offset.wrapping_sub(source.offset) <= WINDOW as u32;
                let found = glance(ahead, word(inks, source.at as usize)).min(source.room as usize);
                let better = in_reach & (found > length);
                (length, best) = select_unpredictable(better, (found, source), (length, best));
            }
            let mut run = 1 + glance(ahead, ahead >> 8);
            if length == GLANCE {
                length = shared_length(inks, best.at as usize, at, room.min(best.room as usize));
            }
            if run >= GLANCE {
                run = 1 + shared_length(inks, at, at + 1, room - 1);
            }
            let (length, run) = (length.min(room), run.min(room));
            if length >= MIN_COPY.max(run + 1) {
                block.copy(length * scale, (here.offset - best.offset) as usize);
                x += length;
            } else {
                block.run(ahead as u8, run * scale);
                x += run;
            }
        }
        self.above = first;
    }
}

fn slot(bits: u64) -> usize {
    (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize
}

/// Eight inks from `at`, the first one lowest, with zeros past the end of the art.
#[inline]
fn word(inks: &[u8], at: usize) -> u64 {
    #[cold]
    fn padded(rest: &[u8]) -> u64 {
        rest.iter()
            .rfold(0, |word, &ink| word << 8 | u64::from(ink))
    }
    let rest = &inks[at..];
    rest.first_chunk()
        .map_or_else(|| padded(rest), |bytes| u64::from_le_bytes(*bytes))
}

/// How many of the first `GLANCE` inks of two words agree.
#[inline]
fn glance(a: u64, b: u64) -> usize {
    ((a ^ b) | 1 << (8 * GLANCE)).trailing_zeros() as usize / 8
}

/// How many inks, up to `most`, are the same from `earlier` on as from `later` on.
#[inline]
fn shared_length(inks: &[u8], earlier: usize, later: usize, most: usize) -> usize {
    let (a, b) = (&inks[earlier..][..most], &inks[later..][..most]);
    let mut length = 0;
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks().0) {
        if a != b {
            let difference = u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b);
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 16;
    }
    while length < most {
        let agreed = glance(word(inks, earlier + length), word(inks, later + length));
        length += agreed;
        if agreed < GLANCE {
            break;
        }
    }
    length.min(most)
}
