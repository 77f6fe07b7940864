//! A PNG writer for indexed pictures.
//!
//! A general compressor has to read every enlarged pixel to rediscover that rows and runs repeat.
//! This one looks for repeats in the art before it is enlarged, and never builds the full picture.

mod deflate;
mod huffman;
mod repeats;

use std::fmt;

use crate::engine::List;
use deflate::Block;
use repeats::RepeatFinder;

/// The most pixels that [`encode`] takes; it keeps the data within one PNG chunk.
const MAX_PIXELS: usize = 1 << 29;

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

/// Why pixels, size and palette do not agree, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadPicture(pub String);

impl fmt::Display for BadPicture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for BadPicture {}

/// Encodes rows of palette indices. `palette` holds 1 to 256 colours as red, green, blue bytes.
///
/// # Errors
/// If the size, the palette and the pixels do not agree, or there are more than 2^29 pixels.
pub fn encode(
    pixels: &[u8],
    width: usize,
    height: usize,
    palette: &[u8],
) -> Result<Vec<u8>, BadPicture> {
    let refuse = |reason| Err(BadPicture(reason));
    if !(1..=MAX_PIXELS).contains(&width.saturating_mul(height)) {
        return refuse(format!(
            "a picture has 1 to {MAX_PIXELS} pixels, not {width} × {height}"
        ));
    }
    if pixels.len() != width * height {
        return refuse(format!(
            "pixels has {} bytes, not {width} × {height}",
            pixels.len()
        ));
    }
    let colors = palette.len() / 3;
    if !palette.len().is_multiple_of(3) || !(1..=256).contains(&colors) {
        let bytes = palette.len();
        return refuse(format!(
            "palette has {bytes} bytes, not 3 for each of 1 to 256 colours"
        ));
    }
    let highest = pixels.iter().copied().fold(0, u8::max);
    if usize::from(highest) >= colors {
        return refuse(format!(
            "pixels holds {highest}, but the palette has {colors} colours"
        ));
    }
    Ok(write(pixels, width, 1, palette))
}

/// Encodes `inks`, in rows of `width`, with each one enlarged to `scale` by `scale` pixels.
pub(crate) fn write(inks: &[u8], width: usize, scale: usize, palette: &[u8]) -> Vec<u8> {
    let mut header = [0, 0, 0, 0, 0, 0, 0, 0, 8, 3, 0, 0, 0]; // 8 bits a pixel, indexed
    header[..4].copy_from_slice(&big_endian(width * scale));
    header[4..8].copy_from_slice(&big_endian(inks.len() / width * scale));
    let data = compress(inks, width, scale);

    let mut png = List::with_capacity(data.len() + palette.len() + 80).into_vec();
    png.extend(b"\x89PNG\r\n\x1a\n");
    let chunks = [
        (b"IHDR", &header[..]),
        (b"PLTE", palette),
        (b"IDAT", &data[..]),
        (b"IEND", &[]),
    ];
    for (kind, body) in chunks {
        png.extend(big_endian(body.len()));
        let checked_from = png.len();
        png.extend(kind);
        png.extend(body);
        png.extend(crc32fast::hash(&png[checked_from..]).to_be_bytes());
    }
    png
}

fn big_endian(value: usize) -> [u8; 4] {
    u32::try_from(value)
        .expect("sizes are limited by MAX_PIXELS")
        .to_be_bytes()
}

/// The zlib stream of the scanlines. One that repeats the line above is filtered to zeros.
fn compress(inks: &[u8], width: usize, scale: usize) -> List<u8> {
    let mut block = Block::new();
    let mut finder = RepeatFinder::new(inks, width, scale);
    let mut checksum = Adler {
        sum: 1,
        weighted: 0,
    };
    let mut above: &[u8] = &[];
    for (y, row) in inks.chunks_exact(width).enumerate() {
        let is_new = row != above;
        if is_new {
            block.literal(FILTER_NONE);
            finder.write_row(y, &mut block);
            checksum.append(1, FILTER_NONE.into(), FILTER_NONE.into());
            checksum.append_enlarged(row, scale as u64);
        }
        for _ in usize::from(is_new)..scale {
            block.literal(FILTER_UP);
            block.run(0, width * scale);
            let length = (1 + width * scale) as u64;
            checksum.append(length, FILTER_UP.into(), length * u64::from(FILTER_UP));
        }
        above = row;
    }
    let mut data = block.finish(&[0x78, 0x01]);
    data.extend(((checksum.weighted << 16 | checksum.sum) as u32).to_be_bytes());
    data
}

/// Adler-32 of bytes that are never written out.
struct Adler {
    sum: u64,
    weighted: u64,
}

impl Adler {
    const MODULUS: u64 = 65_521;

    /// Adds `length` bytes, given their sum and their sum weighted by distance from the end.
    fn append(&mut self, length: u64, sum: u64, weighted: u64) {
        self.weighted = (self.weighted + length * self.sum + weighted) % Self::MODULUS;
        self.sum = (self.sum + sum) % Self::MODULUS;
    }

    /// A byte of weight w becomes `scale` bytes whose weights add up to
    /// scale² × w - scale × (scale - 1) / 2.
    fn append_enlarged(&mut self, row: &[u8], scale: u64) {
        let mut plain = simd_adler32::Adler32::from_checksum(0);
        plain.write(row);
        let plain = u64::from(plain.finish());
        let (sum, weighted) = (plain & 0xffff, plain >> 16);
        let excess = scale * (scale - 1) / 2 * (Self::MODULUS - sum);
        self.append(
            row.len() as u64 * scale,
            sum * scale,
            scale * scale * weighted + excess,
        );
    }
}
