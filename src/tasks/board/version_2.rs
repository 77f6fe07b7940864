//! Generator version 2: boards at five levels.
//!
//! Every region grows from a dead end, and the start is the dead end of one of them. So the four
//! cells beside the start tell only whether the answer is 1.

use std::ops::RangeInclusive;

use super::plot::Plot;
use super::scene::Board;
use super::{picture, question};
use crate::engine::Cell;
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::parameters::{LEVELS, count};
use crate::tasks::random::{Purpose, Random};

struct Level {
    /// Each side of the board, unless it is given.
    sides: RangeInclusive<usize>,
    /// How often, in percent, a region grows at its tip without touching itself.
    winding: usize,
}

#[rustfmt::skip]
const BY_LEVEL: [Level; LEVELS] = [
    Level { sides: 8..=9, winding: 0 },
    Level { sides: 9..=10, winding: 55 },
    Level { sides: 10..=12, winding: 90 },
    Level { sides: 14..=16, winding: 90 },
    Level { sides: 19..=22, winding: 92 },
];

/// The contract's answers go up to 8. Levels 4 and 5 go past it.
pub(super) const LARGEST_ANSWERS: [usize; LEVELS] = [8, 8, 8, 16, 32];
/// A board has regions of this many sizes that could each be the answer, if there is room.
const CANDIDATES: usize = 8;
/// Further regions are added until this share of the board is light, or there is no room.
const LIGHT_PERCENT: usize = 48;

/// The heights and the widths that the board may have.
fn sides(request: &Request) -> [RangeInclusive<usize>; 2] {
    let usual = &BY_LEVEL[request.level - 1].sides;
    let given = [request.parameters.rows, request.parameters.cols];
    given.map(|side| count(side).map_or(usual.clone(), |side| side..=side))
}

pub(super) fn check(request: &Request) -> Result<(), TaskError> {
    Limits::new(&request.parameters).map_or(Ok(()), |limits| {
        let [rows, cols] = sides(request);
        let shapes = rows.flat_map(|rows| cols.clone().map(move |cols| [rows, cols]));
        limits.check(shapes.collect(), &picture::ZOOM)
    })
}

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let streams = request.streams();
    let mut random = streams.get(Purpose::Size);
    let shape = sides(request).map(|sides| random.between(*sides.start(), *sides.end()));
    let largest = LARGEST_ANSWERS[request.level - 1];
    let answer = count(request.parameters.answer)
        .unwrap_or(streams.get(Purpose::Answer).between(1, largest));

    // The answer is one of the candidates, and nothing marks it out among them.
    let mut sizes: Vec<usize> = (1..=largest).filter(|&size| size != answer).collect();
    random.shuffle(&mut sizes);
    sizes.truncate(CANDIDATES - 1);
    sizes.push(answer);

    let (board, attempts) = request.first_valid(|random| {
        let regions = lay_out(shape, request.level, sizes.clone(), random)?;
        Board::new(shape, regions, answer, random, |region, _| region[0])
    })?;
    question::ask(request, board, attempts)
}

/// One region too large to be an answer, those of `sizes` that fit, then any others.
fn lay_out(
    [rows, cols]: [usize; 2],
    level: usize,
    mut sizes: Vec<usize>,
    random: &mut Random,
) -> Option<Vec<Vec<Cell>>> {
    let (largest, winding) = (LARGEST_ANSWERS[level - 1], BY_LEVEL[level - 1].winding);
    let grow = |plot: &mut Plot, seed, size, random: &mut Random| {
        grow_from_dead_end(plot, seed, size, winding, random)
    };
    let mut plot = Plot::new(rows, cols);
    let too_large = largest + 1 + random.below(1 + (rows * cols / 40).min(4));
    plot.add_region(too_large, random, grow)?;
    // In any order, so that neither where a region lies nor whether it fits depends on its rank.
    random.shuffle(&mut sizes);
    for size in sizes {
        plot.add_region(size, random, grow);
    }
    for _ in 0..rows * cols / 6 {
        if plot.light * 100 >= rows * cols * LIGHT_PERCENT {
            break;
        }
        plot.add_region(random.between(1, largest), random, grow);
    }
    Some(plot.regions)
}

/// Takes `size` joined places, of which only the second touches `seed`, or takes none.
fn grow_from_dead_end(
    plot: &mut Plot,
    seed: usize,
    size: usize,
    winding: usize,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let beside_seed = plot.sides(seed);
    let mut places = Vec::with_capacity(size);
    // Free places beside the region, oldest first, each with how many of its places it touches.
    let mut edge: Vec<(usize, usize)> = vec![(seed, 0)];
    while places.len() < size && !edge.is_empty() {
        let tip = edge.iter().rposition(|&(_, touches)| touches == 1);
        // Otherwise one of the oldest places, which keeps the region compact.
        let at = match tip.filter(|_| random.percent(winding)) {
            Some(tip) => tip,
            None => usize::from(edge.len() > 1 && random.percent(20)),
        };
        let (place, _) = edge.remove(at);
        places.push(place);
        plot.free[place] = false;
        if places.len() == 2 {
            edge.clear();
        }
        let mut sides = plot.sides(place);
        random.shuffle(&mut sides);
        for side in sides {
            if let Some((_, touches)) = edge.iter_mut().find(|(known, _)| *known == side) {
                *touches += 1;
            } else if plot.free[side] && (place == seed || !beside_seed.contains(&side)) {
                edge.push((side, 1));
            }
        }
    }
    if places.len() < size {
        places.iter().for_each(|&place| plot.free[place] = true);
        return None;
    }
    Some(places)
}
