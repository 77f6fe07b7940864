//! What a cell of an input holds.

use std::fmt;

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

/// What all the cells of a grid hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Numbers or bools.
    Numbers,
    /// One character each.
    Characters,
    /// Names, such as `empty`.
    Words,
}

impl Value {
    /// Whether this is a number or a character.
    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self {
            Self::Symbol(_) => Kind::Characters,
            _ => Kind::Numbers,
        }
    }

    /// Whether this is a line feed or a carriage return.
    #[inline(always)]
    pub fn is_line_end(self) -> bool {
        matches!(self, Self::Symbol(10 | 13))
    }

    /// The whole number or the code point, by which legends know a value.
    #[inline(always)]
    pub fn key(self) -> Option<i128> {
        match self {
            Self::Whole(number) => Some(number),
            Self::Symbol(point) => Some(point.into()),
            Self::Fractional(_) => None,
        }
    }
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
