//! The steps that are the same from every cell, as shifts and masks.

use std::ops::{BitAnd, BitOr};

use crate::engine::Connectivity;

/// Which neighbours a step may go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stencil {
    Four,
    Eight,
    /// A diagonal step needs one of the two cells beside it to be open.
    EightPastOne,
    /// It needs both.
    EightPastTwo,
}

impl From<Connectivity> for Stencil {
    #[inline(always)]
    fn from(connectivity: Connectivity) -> Self {
        Self::new(connectivity, 0)
    }
}

impl Stencil {
    #[inline(always)]
    pub fn new(connectivity: Connectivity, open_sides: u8) -> Self {
        match (connectivity, open_sides) {
            (Connectivity::Four, _) => Self::Four,
            (Connectivity::Eight, 0) => Self::Eight,
            (Connectivity::Eight, 1) => Self::EightPastOne,
            (Connectivity::Eight, _) => Self::EightPastTwo,
        }
    }

    /// Which cells are neighbours, whatever lies beside the way to them.
    #[inline(always)]
    pub fn connectivity(self) -> Connectivity {
        match self {
            Self::Four => Connectivity::Four,
            _ => Connectivity::Eight,
        }
    }

    /// Whether what lies beside a diagonal step matters.
    #[inline(always)]
    pub fn needs_sides(self) -> bool {
        matches!(self, Self::EightPastOne | Self::EightPastTwo)
    }

    /// The simplest stencil that reaches the same cells. A step that needs a side is only a shortcut.
    #[inline(always)]
    pub fn reach(self) -> Self {
        if self == Self::Eight {
            self
        } else {
            Self::Four
        }
    }

    /// Those of the diagonal steps `open` that may be taken, with `one` and `other` open beside them.
    #[inline(always)]
    pub fn past<T: BitAnd<Output = T> + BitOr<Output = T>>(self, open: T, one: T, other: T) -> T {
        match self {
            Self::Four | Self::Eight => open,
            Self::EightPastOne => open & (one | other),
            Self::EightPastTwo => open & one & other,
        }
    }

    /// The cells of a row, open or not, that are one step from `cells` in the row next to it.
    ///
    /// ```text
    /// there  a b    From `a`, the side `b` is open if `open_there` has the column of `d`. The side `c`
    /// here   c d    is open if `a` is left after masking with the open cells here.
    /// ```
    ///
    /// `sides` are the columns to the left and right of `cells`, and `masked` the same after that mask.
    #[inline(always)]
    pub fn touched<T>(self, cells: T, open_there: T, [sides, masked]: [T; 2]) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T>,
    {
        cells
            | match self {
                Self::Four => return cells,
                Self::Eight => sides,
                Self::EightPastOne => (sides & open_there) | masked,
                Self::EightPastTwo => masked & open_there,
            }
    }
}
