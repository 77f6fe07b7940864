//! A share of a grid's cells, and how many cells it asks for.

/// The floating-point format that a fraction was given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// 16 bits.
    Half,
    /// 32 bits.
    Single,
    /// 64 bits.
    Double,
}

impl Precision {
    /// The nearest number in this format to `share`, which is from 0 to 1.
    fn round(self, share: f64) -> f64 {
        match self {
            Self::Double => share,
            Self::Single => f64::from(share as f32),
            Self::Half => {
                // Ten bits follow the leading one, and below 2^-14 the spacing stays the same.
                let exponent = ((share.to_bits() >> 52) as i32 - 1023).max(-14);
                let spacing = 1.0 / f64::from(1 << (10 - exponent));
                (share / spacing).round_ties_even() * spacing
            }
        }
    }
}

/// A share of some cells, not yet checked to be from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    /// The number, widened.
    pub value: f64,
    /// What it was rounded to before that.
    pub precision: Precision,
}

impl From<f64> for Fraction {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self {
            value,
            precision: Precision::Double,
        }
    }
}

impl Fraction {
    /// The ceiling of this share of `total`, as a person would work it out.
    ///
    /// A float's 0.28 is a little over 7/25, so the true ceiling for 25 cells is 8. But 7/25 rounds
    /// to that very float, so 7 is what was meant. In a narrow format many counts may round to one
    /// fraction. Only the nearest is tried, so that 1 always asks for every cell.
    #[inline(always)]
    pub(super) fn of(self, total: usize) -> usize {
        let nearest = (total as f64 * self.value + 0.5) as usize;
        let share = self.precision.round(nearest as f64 / total as f64);
        nearest + usize::from(share < self.value)
    }
}
