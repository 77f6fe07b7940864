//! Runs of places for the body's left edge, and sorted lists of them that do not overlap.

use crate::engine::List;

/// The places from `first` to `last`, in 32nds of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

impl Span {
    #[inline(always)]
    pub fn new(first: i64, last: i64) -> Self {
        Self { first, last }
    }

    #[inline(always)]
    pub fn at(x: i64) -> Self {
        Self::new(x, x)
    }

    pub fn between(one: i64, other: i64) -> Self {
        Self::new(one.min(other), one.max(other))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    #[inline(always)]
    pub fn widened(self, by: u16) -> Self {
        Self::new(self.first - i64::from(by), self.last + i64::from(by))
    }

    /// The places that are in `other` too, which may be none.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self::new(self.first.max(other.first), self.last.min(other.last))
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    /// The place that is nearest to `x`.
    pub fn nearest(self, x: i64) -> i64 {
        x.clamp(self.first, self.last)
    }
}

/// Those of the sorted `entries` whose spans share a place with `span`.
#[inline(always)]
pub fn overlapping<T>(
    entries: &[T],
    span_of: impl Fn(&T) -> Span + Copy,
    span: Span,
) -> impl Iterator<Item = &T> {
    let first = entries.partition_point(|entry| span_of(entry).last < span.first);
    (entries[first..].iter()).take_while(move |entry| span_of(entry).first <= span.last)
}

/// A set of places. No two of its spans touch.
#[derive(Clone, Debug, Default)]
pub struct Spans(List<Span>);

impl Spans {
    pub fn all(&self) -> &[Span] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The whole spans that share a place with `span`.
    #[inline(always)]
    pub fn overlapping(&self, span: Span) -> impl Iterator<Item = Span> {
        overlapping(&self.0, |&span| span, span).copied()
    }

    /// Adds `span`, and says whether any of it is new.
    #[inline]
    pub fn insert(&mut self, span: Span) -> bool {
        let at = self.0.partition_point(|own| own.last + 1 < span.first);
        let touches = |own: &&Span| own.first <= span.last + 1;
        match self.0[at..].iter().take_while(touches).count() {
            0 => {
                self.0.push(span);
                self.0[at..].rotate_right(1);
            }
            _ if self.0[at].contains(span) => return false,
            touched => {
                let first = self.0[at].first.min(span.first);
                self.0[at] = Span::new(first, self.0[at + touched - 1].last.max(span.last));
                if touched > 1 {
                    self.0.copy_within(at + touched.., at + 1);
                    self.0.truncate(self.0.len() + 1 - touched);
                }
            }
        }
        true
    }

    /// The places that are in `other` too.
    pub fn within(&self, other: &Self) -> Self {
        let shared = |&own: &Span| other.overlapping(own).map(move |span| span.within(own));
        Self(self.0.iter().flat_map(shared).collect())
    }

    /// The places that are not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        let mut left = List::new();
        for &own in &self.0 {
            let mut first = own.first;
            for gone in other.overlapping(own) {
                left.extend((first < gone.first).then_some(Span::new(first, gone.first - 1)));
                first = gone.last + 1;
            }
            left.extend((first <= own.last).then_some(Span::new(first, own.last)));
        }
        Self(left)
    }
}

impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut set = Self::default();
        for span in spans.into_iter().filter(|span| !span.is_empty()) {
            set.insert(span);
        }
        set
    }
}
