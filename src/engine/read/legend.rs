//! Which values are open cells and which are walls.

use crate::engine::{Error, Fault, Field, List, Result, Value};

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
    pub(in crate::engine) values: List<i128>,
    /// Which of 0..=255 are among them.
    small: [u64; 4],
    pub(in crate::engine) are_open: bool,
    has_symbols: bool,
    has_numbers: bool,
}

impl Listed {
    #[inline(always)]
    pub(in crate::engine) fn is_open(&self, value: i128) -> bool {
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
            values: List::new(),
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
                let fault = Fault::LegendKind {
                    text_grid,
                    lists_open: listed.are_open,
                };
                Err(Error::new(Field::named("legend"), fault))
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
