//! One DEFLATE block with its own Huffman codes (RFC 1951), from repeats that the caller found.

use super::huffman::{Code, codes_for};
use crate::engine::List;

/// How far back a copy may reach.
pub(super) const WINDOW: usize = 32_768;

const MIN_LENGTH: usize = 3;
const MAX_LENGTH: usize = 258;
const END_OF_BLOCK: usize = 256;
const LENGTH_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
/// The distance symbol of a literal. It is written as no bits, which saves a branch per token.
const NO_DISTANCE: usize = 31;

/// From the low end: 9 bits for a literal or 256 + (length - 3), 5 for the distance symbol, and
/// the distance's extra bits.
#[derive(Clone, Copy)]
struct Token(u32);

impl Token {
    fn new(head: usize, distance_symbol: usize, extra: usize) -> Self {
        Self((head | distance_symbol << 9 | extra << 14) as u32)
    }

    fn head(self) -> usize {
        self.0 as usize & 511
    }

    fn distance_symbol(self) -> usize {
        (self.0 >> 9) as usize & 31
    }
}

pub(super) struct Block {
    tokens: List<Token>,
    heads: [u32; 512],
    distances: [u32; 32],
}

impl Block {
    pub fn new() -> Self {
        Self {
            tokens: List::with_capacity(1 << 13),
            heads: [0; _],
            distances: [0; _],
        }
    }

    #[inline]
    fn push(&mut self, token: Token) {
        self.heads[token.head()] += 1;
        self.distances[token.distance_symbol()] += 1;
        self.tokens.push(token);
    }

    #[inline]
    pub fn literal(&mut self, byte: u8) {
        self.push(Token::new(byte.into(), NO_DISTANCE, 0));
    }

    /// `byte`, `length` times.
    #[inline]
    pub fn run(&mut self, byte: u8, length: usize) {
        self.literal(byte);
        if length > MIN_LENGTH {
            self.copy(length - 1, 1);
        } else {
            (1..length).for_each(|_| self.literal(byte));
        }
    }

    /// `length` bytes, at least 3, copied from `distance` bytes back.
    #[inline]
    pub fn copy(&mut self, mut length: usize, distance: usize) {
        debug_assert!(length >= MIN_LENGTH && (1..=WINDOW).contains(&distance));
        let offset = distance - 1;
        let extra_bits = (offset | 2).ilog2() as usize - 1;
        let symbol = 2 * extra_bits + (offset >> extra_bits);
        let extra = offset & ((1 << extra_bits) - 1);
        while length > MAX_LENGTH {
            let part = MAX_LENGTH.min(length - MIN_LENGTH);
            self.push(Token::new(256 + part - MIN_LENGTH, symbol, extra));
            length -= part;
        }
        self.push(Token::new(256 + length - MIN_LENGTH, symbol, extra));
    }

    /// `prefix`, then the block, marked as the last of its stream.
    pub fn finish(self, prefix: &[u8]) -> List<u8> {
        let mut counts = [0; LENGTH_SYMBOLS];
        for (head, count) in self.heads.into_iter().enumerate() {
            counts[head_symbol(head).0] += count;
        }
        counts[END_OF_BLOCK] = 1;
        let lengths = codes_for(&counts, 15);
        let distances = codes_for(&self.distances[..DISTANCE_SYMBOLS], 15);

        let heads: [Code; 512] = std::array::from_fn(|head| {
            let (symbol, extra) = head_symbol(head);
            lengths[symbol].then(extra)
        });
        let mut tails = [(Code::default(), 0); 32];
        for (symbol, &code) in distances.iter().enumerate() {
            tails[symbol] = (code, (symbol as u32 / 2).saturating_sub(1));
        }
        let head_bits = heads
            .iter()
            .zip(self.heads)
            .map(|(code, n)| (code.length, n));
        let tail_bits = tails
            .iter()
            .zip(self.distances)
            .map(|(tail, n)| (tail.0.length + tail.1, n));
        let bits: u64 = head_bits
            .chain(tail_bits)
            .map(|(l, n)| u64::from(l) * u64::from(n))
            .sum();

        let mut out = BitWriter::new(prefix, (bits / 8) as usize + HEADER_ROOM);
        write_header(&mut out, &lengths, &distances);
        for token in self.tokens {
            let (distance, length) = tails[token.distance_symbol()];
            let extra = Code {
                bits: u64::from(token.0 >> 14),
                length,
            };
            out.write(heads[token.head()].then(distance).then(extra));
        }
        out.write(lengths[END_OF_BLOCK]);
        out.finish()
    }
}

/// The symbol and the extra bits for a token's head.
fn head_symbol(head: usize) -> (usize, Code) {
    match head.checked_sub(256) {
        None => (head, Code::default()),
        Some(255) => (285, Code::default()),
        Some(offset) => {
            let length = (offset | 4).ilog2() - 2;
            let symbol = 257 + 4 * length as usize + (offset >> length);
            (
                symbol,
                Code {
                    bits: offset as u64 & ((1 << length) - 1),
                    length,
                },
            )
        }
    }
}

/// More than the header's 316 code lengths of up to 7 bits each, and the writer's 8 spare bytes.
const HEADER_ROOM: usize = 400;

/// Sends every code length plainly. Run-length symbols would save a few dozen bytes.
fn write_header(out: &mut BitWriter, lengths: &[Code], distances: &[Code]) {
    const ORDER: [usize; 19] = [
        16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
    ];
    let sizes = || {
        lengths
            .iter()
            .chain(distances)
            .map(|code| code.length as usize)
    };
    let mut counts = [0; ORDER.len()];
    sizes().for_each(|size| counts[size] += 1);
    let size_codes = codes_for(&counts, 7);

    let field = |bits: usize, length| Code {
        bits: bits as u64,
        length,
    };
    out.write(field(0b101, 3)); // the last block, with its own codes
    out.write(field(lengths.len() - 257, 5));
    out.write(field(distances.len() - 1, 5));
    out.write(field(ORDER.len() - 4, 4));
    for size in ORDER {
        out.write(field(size_codes[size].length as usize, 3));
    }
    sizes().for_each(|size| out.write(size_codes[size]));
}

struct BitWriter {
    bytes: List<u8>,
    whole: usize,
    /// Fewer than 8 bits that do not fill a byte yet.
    pending: Code,
}

impl BitWriter {
    fn new(prefix: &[u8], room: usize) -> Self {
        let mut bytes = List::zeros(prefix.len() + room);
        bytes[..prefix.len()].copy_from_slice(prefix);
        Self {
            bytes,
            whole: prefix.len(),
            pending: Code::default(),
        }
    }

    /// Takes up to 56 bits. Storing a whole word every time is cheaper than testing for a full one.
    #[inline]
    fn write(&mut self, code: Code) {
        let Code { bits, length } = self.pending.then(code);
        self.bytes[self.whole..][..8].copy_from_slice(&bits.to_le_bytes());
        self.whole += length as usize / 8;
        self.pending = Code {
            bits: bits >> (length & !7),
            length: length & 7,
        };
    }

    fn finish(mut self) -> List<u8> {
        self.bytes
            .truncate(self.whole + usize::from(self.pending.length > 0));
        self.bytes
    }
}
