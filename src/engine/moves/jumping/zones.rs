//! Which numbered things the body overlaps, at each place.

use std::ops::Range;

use super::physics::{Band, Physics};
use super::span::{Span, overlapping};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, List};

/// A span in which the body overlaps the same things throughout, and at least one.
#[derive(Debug)]
struct Zone {
    span: Span,
    things: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Zones {
    /// Band `i` has `zones[firsts[i]..firsts[i + 1]]`. Those past the last zone are left out.
    firsts: List<usize>,
    zones: List<Zone>,
    things: List<u32>,
    /// Each thing with the lowest band in which the body overlaps it, sorted.
    bottoms: List<(u32, Band)>,
}

impl Zones {
    /// The zones of things on cells. One thing may be on several.
    pub fn new(physics: &Physics, things: impl Iterator<Item = (Cell, u32)>) -> Self {
        // Each is where the body comes onto a cell, or leaves it.
        let (mut edges, mut all, mut pace) = (List::new(), Self::default(), Pace::default());
        for (cell, thing) in things {
            let span = physics.span_over(cell.col..=cell.col);
            for band in physics.bands_over(cell.row) {
                edges.push((band, span.first, thing, true));
                edges.push((band, span.last + 1, thing, false));
            }
            all.bottoms
                .push((thing, *physics.bands_over(cell.row).end()));
            pace.spend(8);
        }
        edges.sort_unstable();
        all.bottoms.sort_unstable();
        let (mut overlapped, mut distinct) = (List::new(), List::new());
        for pair in edges.windows(2) {
            let ((band, first, thing, begins), end) = (pair[0], pair[1].1);
            match overlapped.iter().position(|&own| own == thing) {
                Some(at) if !begins => {
                    overlapped[at..].rotate_left(1);
                    overlapped.pop();
                }
                _ => overlapped.push(thing),
            }
            if first < end && !overlapped.is_empty() {
                distinct.clear();
                distinct.extend_from_slice(&overlapped);
                distinct.sort_unstable();
                distinct.dedup();
                all.add(band, Span::new(first, end - 1), &distinct);
            }
            pace.spend(1);
        }
        all.firsts.push(all.zones.len());
        all
    }

    fn add(&mut self, band: Band, span: Span, things: &[u32]) {
        self.firsts.resize(band as usize + 1, self.zones.len());
        if let Some(last) = self.zones[self.firsts[band as usize]..].last_mut()
            && last.span.last + 1 == span.first
            && self.things[last.things.clone()] == *things
        {
            last.span.last = span.last;
            return;
        }
        let first = self.things.len();
        self.things.extend_from_slice(things);
        let things = first..self.things.len();
        self.zones.push(Zone { span, things });
    }

    #[inline(always)]
    fn of(&self, band: Band) -> &[Zone] {
        match self.firsts.get(band as usize..band as usize + 2) {
            Some(&[first, end]) => &self.zones[first..end],
            _ => &[],
        }
    }

    /// The whole zones that share a place with `span`, each with its things, which are sorted.
    #[inline(always)]
    pub fn overlapping(&self, band: Band, span: Span) -> impl Iterator<Item = (Span, &[u32])> {
        let zones = overlapping(self.of(band), |zone| zone.span, span);
        zones.map(|zone| (zone.span, &self.things[zone.things.clone()]))
    }

    /// The things that the body overlaps at `x`.
    pub fn at(&self, band: Band, x: i64) -> &[u32] {
        let zone = self.overlapping(band, Span::at(x)).next();
        zone.map_or(&[], |(_, things)| things)
    }

    /// Whether the body can overlap `thing` in `band` or a lower one.
    pub fn reaches_down_to(&self, thing: u32, band: Band) -> bool {
        let end = self.bottoms.partition_point(|bottom| bottom.0 <= thing);
        self.bottoms[end - 1].1 >= band
    }

    /// The part of `span` round `x` in which the body overlaps the same things.
    pub fn alike(&self, band: Band, x: i64, mut span: Span) -> Span {
        for (zone, _) in self.overlapping(band, span) {
            if zone.last < x {
                span.first = zone.last + 1;
            } else if zone.first <= x {
                return span.within(zone);
            } else {
                return Span::new(span.first, zone.first - 1);
            }
        }
        span
    }
}
