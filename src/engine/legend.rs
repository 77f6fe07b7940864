//! Which values are open cells and which are walls.

use std::fmt;

use super::{Error, Fault, Field, Result};

/// What one cell of an input holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// An integer, a bool or a float holding a whole number. It saturates at 128 bits.
    Whole(i128),
    /// Any other float, NaN and the infinities included. No legend covers it.
    Fractional(f64),
    /// A character's code point.
    Symbol(u32),
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        // The 64-bit round trip is one instruction, and settles all but huge values.
        if (number as i64) as f64 == number && number.abs() < 1e18 {
            Self::Whole((number as i64).into())
        } else if number.is_finite() && number.abs() >= 1e18 {
            Self::Whole(number as i128)
        } else {
            Self::Fractional(number)
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(i128::MIN | i128::MAX) => out.write_str("a number of over 38 digits"),
            Self::Whole(number) => write!(out, "{number}"),
            Self::Fractional(number) if number.is_nan() => out.write_str("nan"),
            Self::Fractional(number) => write!(out, "{number:?}"),
            Self::Symbol(point) => match char::from_u32(point) {
                Some(symbol) => write!(out, "{symbol:?}"),
                None => write!(out, "U+{point:04X}"),
            },
        }
    }
}

/// The meaning of a grid's values.
#[derive(Clone, Debug, Default)]
pub enum Legend {
    /// 1 and `.` are open, 0 and `#` are walls, and anything else is an error.
    #[default]
    Standard,
    /// The listed values are of one kind, and all others of the other.
    Listed(Listed),
}

/// The values that [`Legend::listing`] was given.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Whole numbers or code points, sorted.
    pub(super) values: Vec<i128>,
    /// Which of 0..=255 are among them.
    small: [u64; 4],
    pub(super) are_open: bool,
    has_symbols: bool,
    has_numbers: bool,
}

impl Listed {
    #[inline(always)]
    pub(super) fn is_open(&self, value: i128) -> bool {
        let listed = match u8::try_from(value) {
            Ok(byte) => (self.small[usize::from(byte / 64)] >> (byte % 64)) & 1 == 1,
            Err(_) => self.values.binary_search(&value).is_ok(),
        };
        listed == self.are_open
    }
}

impl Legend {
    /// A legend in which `values` are the open cells, or the walls if not `are_open`.
    pub fn listing(values: impl IntoIterator<Item = Value>, are_open: bool) -> Self {
        let mut listed = Listed {
            values: Vec::new(),
            small: [0; 4],
            are_open,
            has_symbols: false,
            has_numbers: false,
        };
        for value in values {
            listed.has_symbols |= matches!(value, Value::Symbol(_));
            listed.has_numbers |= !matches!(value, Value::Symbol(_));
            let key = match value {
                Value::Whole(number) => number,
                Value::Symbol(point) => point.into(),
                Value::Fractional(_) => continue,
            };
            if let Ok(byte) = u8::try_from(key) {
                listed.small[usize::from(byte / 64)] |= 1 << (byte % 64);
            }
            listed.values.push(key);
        }
        listed.values.sort_unstable();
        Self::Listed(listed)
    }

    /// Refuses characters for a numeric grid and numbers for a text one: nothing could match.
    #[inline]
    pub fn check_kind(&self, text_grid: bool) -> Result<()> {
        match self {
            Self::Listed(listed)
                if (text_grid && listed.has_numbers) || (!text_grid && listed.has_symbols) =>
            {
                let name = if listed.are_open { "passable" } else { "walls" };
                let fault = Fault::LegendKind { text_grid };
                Err(Error::new(Field::named(name), fault))
            }
            _ => Ok(()),
        }
    }

    /// Whether a cell holding `value` is open; `None` if the legend does not cover it.
    #[inline(always)]
    pub fn is_open(&self, value: Value) -> Option<bool> {
        let (key, open, wall) = match value {
            Value::Whole(number) => (number, 1, 0),
            Value::Symbol(point) => (point.into(), b'.'.into(), b'#'.into()),
            Value::Fractional(_) => return None,
        };
        match self {
            Self::Standard => ((key == open) | (key == wall)).then_some(key == open),
            Self::Listed(listed) => Some(listed.is_open(key)),
        }
    }
}
