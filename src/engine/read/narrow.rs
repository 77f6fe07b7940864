//! Turning values of any width into bytes, which a vector can sort 32 at a time.

use super::matrix::widen;
use super::{Element, Legend, Matrix};
use crate::engine::cpu::{ByteSet, Cpu, tuned};
use crate::engine::{Cell, Kind, Value};

/// The byte for a whole number that is too far from the base, and the one for any other number.
const FAR: u8 = 254;
const FRACTION: u8 = 255;

/// A legend for bytes.
#[derive(Clone, Copy)]
pub(super) enum ByteRule {
    /// Two values are allowed.
    Pair { open: u8, wall: u8 },
    /// Every byte is allowed.
    Set { open: ByteSet },
    /// Some bytes are refused.
    Sets { open: ByteSet, bad: ByteSet },
}

impl ByteRule {
    /// Which of 32 cells are open, and which the legend does not cover.
    #[inline(always)]
    pub fn sort(&self, cpu: Cpu, block: &[u8; 32]) -> (u32, u32) {
        match self {
            Self::Pair { open, wall } => {
                let open = cpu.matches(block, *open);
                (open, !(open | cpu.matches(block, *wall)))
            }
            Self::Set { open } => (cpu.among(block, open), 0),
            Self::Sets { open, bad } => (cpu.among(block, open), cpu.among(block, bad)),
        }
    }
}

/// How an array's values become bytes.
#[derive(Clone, Copy)]
pub(super) enum Narrowing<'a> {
    /// Each is its distance above this number, or else [`FAR`] or [`FRACTION`]. A value of one
    /// byte stays as it is.
    Above(i32),
    /// The legend judges each: 0 is a wall, 1 is open and 2 is refused. This is the slow way.
    Judged(&'a Legend),
}

/// The way to read `element`s by `legend`.
#[inline(always)]
pub(super) fn choose(element: Element, legend: &Legend) -> (Narrowing<'_>, ByteRule) {
    const BITS: ByteRule = ByteRule::Pair { open: 1, wall: 0 };
    match (element, legend) {
        (Element::Bool, _) => {
            let is_open = |truth| legend.is_open(Value::Whole(truth)) == Some(true);
            // True is any byte but 0.
            let mut open = ByteSet::filled(is_open(1));
            open.set(0, is_open(0));
            (Narrowing::Above(0), ByteRule::Set { open })
        }
        (Element::Latin1 | Element::Ucs4, Legend::Standard) => (
            Narrowing::Above(0),
            ByteRule::Pair {
                open: b'.',
                wall: b'#',
            },
        ),
        (_, Legend::Standard) => (Narrowing::Above(0), BITS),
        (_, Legend::Listed(listed)) => by_sets(element, &listed.values, listed.are_open)
            .unwrap_or((Narrowing::Judged(legend), BITS)),
    }
}

/// `None` if the sorted `values` lie too far apart.
fn by_sets(
    element: Element,
    values: &[i128],
    are_open: bool,
) -> Option<(Narrowing<'static>, ByteRule)> {
    let (bits, is_float) = (
        8 * element.size() as u32,
        matches!(element, Element::F16 | Element::F32 | Element::F64),
    );
    let possible = match element {
        Element::I8 | Element::I16 | Element::I32 | Element::I64 | Element::I128 => {
            i128::MIN >> (128 - bits)..=i128::MAX >> (128 - bits)
        }
        _ if is_float => i128::MIN..=i128::MAX,
        _ => 0..=(1 << bits) - 1,
    };
    let values = &values[values.partition_point(|value| value < possible.start())
        ..values.partition_point(|value| value <= possible.end())];
    let has_line_ends = element.kind() == Kind::Characters && !are_open;
    let base = if bits == 8 || has_line_ends {
        0
    } else {
        values.first().copied().unwrap_or(0)
    };
    // A float's distance from a small base is exact wherever it is under 256.
    if bits > 8
        && (base.unsigned_abs() > 1 << 22
            || values
                .last()
                .is_some_and(|&last| last >= base + i128::from(FAR)))
    {
        return None;
    }
    let (mut open, mut bad) = (ByteSet::filled(!are_open), ByteSet::filled(false));
    values
        .iter()
        .for_each(|value| open.set((value - base) as u8, are_open));
    bad.set(FRACTION, is_float);
    for end in [b'\n', b'\r'] {
        bad.set(end, has_line_ends && open.contains(end));
    }
    let rule = if is_float || has_line_ends {
        ByteRule::Sets { open, bad }
    } else {
        ByteRule::Set { open }
    };
    Some((Narrowing::Above(base as i32), rule))
}

impl Matrix<'_> {
    /// Narrows the cells from `first` on into `out`. They go past the end of a row only if no gap
    /// follows it.
    pub(super) fn narrow(&self, narrowing: Narrowing<'_>, first: Cell, out: &mut [u8]) {
        macro_rules! integers {
            ($unsigned:ty, $base:expr) => {
                self.map(first, out, |raw| {
                    <$unsigned>::from_ne_bytes(raw)
                        .wrapping_sub($base as $unsigned)
                        .min(FAR.into()) as u8
                })
            };
        }
        macro_rules! floats {
            ($float:ty, $decode:expr, $base:expr) => {
                self.map(first, out, |raw| {
                    let number: $float = $decode(raw);
                    let above = number - $base as $float;
                    let above = if above >= 0.0 && above < FAR.into() {
                        above
                    } else {
                        FAR.into()
                    };
                    // The sum leaves a small whole number in the lowest bits, with no conversion.
                    let byte = (above + 1.0 / <$float>::EPSILON).to_bits() as u8;
                    if number - number.trunc() == 0.0 {
                        byte
                    } else {
                        FRACTION
                    }
                })
            };
        }
        macro_rules! judged {
            ($legend:expr, $($element:ident),+) => {
                match self.element {
                    $(Element::$element => self.map(first, out, |raw: [u8; Element::$element.size()]| {
                        let cell = Matrix::dense(&raw, 1, 1, Element::$element).value(Cell::new(0, 0));
                        $legend.is_open(cell).map_or(2, u8::from)
                    }),)+
                    _ => unreachable!("a set of bytes holds any legend for bytes"),
                }
            };
        }
        match narrowing {
            Narrowing::Above(base) => match self.element {
                Element::Bool | Element::U8 | Element::I8 | Element::Latin1 => {
                    self.map(first, out, |[byte]| byte)
                }
                Element::U16 | Element::I16 => integers!(u16, base),
                Element::U32 | Element::I32 | Element::Ucs4 => integers!(u32, base),
                Element::U64 | Element::I64 => integers!(u64, base),
                Element::I128 => integers!(u128, base),
                Element::F16 => floats!(f32, widen, base),
                Element::F32 => floats!(f32, f32::from_ne_bytes, base),
                Element::F64 => floats!(f64, f64::from_ne_bytes, base),
            },
            Narrowing::Judged(legend) => judged!(
                legend, U16, I16, U32, I32, U64, I64, I128, F16, F32, F64, Ucs4
            ),
        }
    }

    /// The first row's small whole numbers as they are, and 254 or more for anything else.
    pub(in crate::engine) fn narrow_row(&self, out: &mut [u8]) {
        self.narrow(Narrowing::Above(0), Cell::new(0, 0), out);
    }

    #[inline(always)]
    fn map<const N: usize>(&self, first: Cell, out: &mut [u8], byte: impl Fn([u8; N]) -> u8) {
        tuned!(|_| if self.strides.1 == N.cast_signed() && !self.swapped {
            let values = &self.bytes[self.offset(first.row, first.col)..][..out.len() * N];
            for (out, raw) in out.iter_mut().zip(values.as_chunks().0) {
                *out = byte(*raw);
            }
        } else {
            let matrix = *self;
            for (col, out) in (first.col..).zip(out) {
                *out = byte(matrix.raw(first.row, col));
            }
        });
    }
}
