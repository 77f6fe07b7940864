//! Which values are open cells and which are walls.

use crate::engine::{Error, Fault, Field, Kind, List, Result, Value};

/// The meaning of a grid's values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Legend {
    /// 1 and `.` are open, 0 and `#` are walls, and anything else is an error.
    #[default]
    Standard,
    /// The listed values are of one kind, and all others of the other.
    Listed(Box<Listed>),
}

/// The values that [`Legend::listing`] was given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Listed {
    /// Whole numbers or code points, sorted.
    pub(super) values: List<i128>,
    /// A bit for each number from the first value on, if they lie too far apart for a set of
    /// bytes, and near enough for this. Otherwise it is empty.
    bits: List<u64>,
    /// Names of more than one character, sorted.
    pub(super) words: List<String>,
    pub(super) are_open: bool,
    pub(super) has_symbols: bool,
    has_numbers: bool,
}

impl Listed {
    #[inline(always)]
    fn lists(&self, value: i128) -> bool {
        if self.bits.is_empty() {
            return self.values.binary_search(&value).is_ok();
        }
        let offset = usize::try_from(value.wrapping_sub(self.values[0])).unwrap_or(usize::MAX);
        self.bits
            .get(offset / 64)
            .is_some_and(|word| (word >> (offset % 64)) & 1 == 1)
    }

    fn lists_word(&self, word: &String) -> bool {
        let mut symbols = word.chars();
        match (symbols.next(), symbols.next()) {
            (Some(symbol), None) => self.lists(u32::from(symbol).into()),
            _ => self.words.binary_search(word).is_ok(),
        }
    }
}

impl Legend {
    /// A legend in which `values` are the open cells, or the walls if not `are_open`.
    pub fn listing(values: impl IntoIterator<Item = Value>, are_open: bool) -> Self {
        Self::with_words(values, List::new(), are_open)
    }

    /// As [`Legend::listing`], for a grid whose cells may also be named by `words`.
    pub fn with_words(
        values: impl IntoIterator<Item = Value>,
        words: List<String>,
        are_open: bool,
    ) -> Self {
        let values = values.into_iter();
        let mut listed = Box::new(Listed {
            values: List::with_capacity(values.size_hint().0),
            words,
            are_open,
            ..Listed::default()
        });
        for value in values {
            listed.has_symbols |= value.kind() == Kind::Characters;
            listed.has_numbers |= value.kind() == Kind::Numbers;
            value
                .key()
                .into_iter()
                .for_each(|key| listed.values.push(key));
        }
        listed.values.sort_unstable();
        listed.words.sort_unstable();
        listed.values.dedup();
        listed.words.dedup();
        if let [first, .., last] = listed.values[..]
            && let span @ 250..0x2_0000 = last.abs_diff(first)
        {
            listed.bits = List::zeros(span as usize / 64 + 1);
            for offset in listed.values.iter().map(|value| (value - first) as usize) {
                listed.bits[offset / 64] |= 1 << (offset % 64);
            }
        }
        Self::Listed(listed)
    }

    /// Whether it lists any word.
    #[inline]
    pub fn has_words(&self) -> bool {
        matches!(self, Self::Listed(listed) if !listed.words.is_empty())
    }

    /// Refuses a legend that lists what no cell of this kind could be.
    #[inline]
    pub fn check_kind(&self, grid: Kind) -> Result<()> {
        let Self::Listed(listed) = self else {
            return Ok(());
        };
        let misfit = match grid {
            Kind::Numbers => listed.has_symbols || self.has_words(),
            Kind::Characters => listed.has_numbers || self.has_words(),
            Kind::Words => listed.has_numbers,
        };
        if misfit {
            let fault = Fault::LegendKind {
                grid,
                lists_open: listed.are_open,
            };
            return Err(Error::new(Field::named("legend"), fault));
        }
        Ok(())
    }

    /// The same legend for a grid that holds indices into `names`.
    pub(super) fn numbered(&self, names: &[String]) -> Result<Self> {
        self.check_kind(Kind::Words)?;
        let Self::Listed(listed) = self else {
            let fault = Fault::LegendKind {
                grid: Kind::Words,
                lists_open: true,
            };
            return Err(Error::new(Field::named("legend"), fault));
        };
        let named = names
            .iter()
            .zip(0..)
            .filter(|(name, _)| listed.lists_word(name));
        Ok(Self::listing(
            named.map(|(_, index)| Value::Whole(index)),
            listed.are_open,
        ))
    }

    /// Whether a cell holding `value` is open; `None` if the legend does not cover it.
    ///
    /// A line end is never floor merely because the walls leave it out: it would make a corridor
    /// down the side of the map.
    #[inline(always)]
    pub fn is_open(&self, value: Value) -> Option<bool> {
        let (key, text) = (value.key()?, matches!(value, Value::Symbol(_)));
        let (open, wall) = if text {
            (b'.'.into(), b'#'.into())
        } else {
            (1, 0)
        };
        match self {
            Self::Standard => ((key == open) | (key == wall)).then_some(key == open),
            Self::Listed(listed) if listed.lists(key) => Some(listed.are_open),
            Self::Listed(listed) => {
                (listed.are_open || !value.is_line_end()).then_some(!listed.are_open)
            }
        }
    }
}
