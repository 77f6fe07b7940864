//! Turning values of any width into bytes, which a vector can sort 32 at a time.

use std::borrow::Cow;

use super::matrix::widen;
use super::{Element, Legend, Matrix};
use crate::engine::cpu::{ByteSet, Cpu, tuned};
use crate::engine::{Cell, Kind, List, Value};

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
    let are_small = values.first().is_none_or(|&first| first >= 0)
        && values.last().is_none_or(|&last| last < FAR.into());
    let base = if bits == 8 || has_line_ends || are_small {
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

impl<'a> Matrix<'a> {
    /// Narrows the cells from `first` on into `out`. They go past the end of a row only if no gap
    /// follows it.
    pub(super) fn narrow(&self, narrowing: Narrowing<'_>, first: Cell, out: &mut [u8]) {
        macro_rules! integers {
            ($unsigned:ty, $base:expr) => {{
                // Nearly always every value is small, and then dropping the high bytes is enough.
                let all = self.fold(first, out, 0, move |all, raw| {
                    let number = <$unsigned>::from_ne_bytes(raw).wrapping_sub($base as $unsigned);
                    (all | number, number as u8)
                });
                if all > FAR.into() {
                    self.map(first, out, move |raw| {
                        let number =
                            <$unsigned>::from_ne_bytes(raw).wrapping_sub($base as $unsigned);
                        number.min(FAR.into()) as u8
                    })
                }
            }};
        }
        macro_rules! floats {
            ($float:ty, $decode:expr, $base:expr) => {
                self.map(first, out, move |raw| {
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

    /// The first row's small whole numbers as they are, and 128 or more for any other number.
    pub(in crate::engine) fn narrow_row(&self) -> Cow<'a, [u8]> {
        let len = self.shape.1 * self.shape.0.min(1);
        if len == 0 {
            return Cow::default();
        }
        if self.element.size() == 1 && self.strides.1 == 1 {
            return self.bytes[self.origin..][..len].into();
        }
        let mut bytes = List::zeros(len);
        self.narrow(Narrowing::Above(0), Cell::new(0, 0), &mut bytes);
        bytes.into_vec().into()
    }

    #[inline(always)]
    fn map<const N: usize>(&self, first: Cell, out: &mut [u8], byte: impl Fn([u8; N]) -> u8) {
        self.fold(first, out, (), move |(), raw| ((), byte(raw)));
    }

    /// Writes the byte that `step` makes of each cell from `first` on, and threads `state` through.
    #[inline(always)]
    fn fold<const N: usize, S>(
        &self,
        first: Cell,
        out: &mut [u8],
        state: S,
        step: impl Fn(S, [u8; N]) -> (S, u8),
    ) -> S {
        if self.strides.1 != N.cast_signed() || self.swapped {
            let (matrix, mut state) = (*self, state);
            for (col, out) in (first.col..).zip(out) {
                (state, *out) = step(state, matrix.raw(first.row, col));
            }
            return state;
        }
        let values = &self.bytes[self.offset(first.row, first.col)..][..out.len() * N];
        tuned!(|_| {
            // Moved in, these stay in registers.
            let (mut state, step) = ({ state }, { step });
            let ((blocks, rest), (whole, last)) = (
                out.as_chunks_mut::<32>(),
                values.as_chunks().0.as_chunks::<32>(),
            );
            for (out, values) in blocks.iter_mut().zip(whole) {
                let mut bytes = [0; 32];
                for (byte, raw) in bytes.iter_mut().zip(values) {
                    (state, *byte) = step(state, *raw);
                }
                *out = bytes;
            }
            for (out, raw) in rest.iter_mut().zip(last) {
                (state, *out) = step(state, *raw);
            }
            state
        })
    }
}
