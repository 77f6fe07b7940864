//! Laying out a board, made fair by symmetry.
//!
//! A board holds a region of every size that the answer could be, and the answer only picks the
//! one that S is in. So the map tells nothing of the answer. A caller may ask for a board too small
//! for that, which then holds the sizes that fit.
//!
//! Every region grows from a dead end, and S is the dead end of its region. So the four cells
//! beside S tell only whether the answer is 1.

use std::ops::RangeInclusive;

use super::plot::Plot;
use super::scene::{self, Board};
use super::{picture, question};
use crate::engine::Cell;
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::parameters::{LEVELS, count};
use crate::tasks::random::{Purpose, Random};

/// What one level's boards are like.
pub(super) struct BoardSpec {
    /// The contract's answers go up to 8. Levels 4 and 5 go past it.
    pub largest_answer: usize,
    /// Each side of the board, unless it is given. From the first on, every answer's region fits.
    sides: RangeInclusive<usize>,
    /// How often, in percent, a region grows at its tip without touching itself.
    winding: usize,
}

#[rustfmt::skip]
pub(super) const BY_LEVEL: [BoardSpec; LEVELS] = [
    BoardSpec { largest_answer: 8, sides: 10..=11, winding: 0 },
    BoardSpec { largest_answer: 8, sides: 10..=11, winding: 55 },
    BoardSpec { largest_answer: 8, sides: 10..=12, winding: 90 },
    BoardSpec { largest_answer: 16, sides: 19..=21, winding: 90 },
    BoardSpec { largest_answer: 32, sides: 36..=38, winding: 92 },
];

/// Further regions are added until this share of the board is light, or there is no room.
const LIGHT_PERCENT: usize = 48;

/// The heights and the widths that the board may have.
fn sides(request: &Request) -> [RangeInclusive<usize>; 2] {
    let usual = &BY_LEVEL[request.level - 1].sides;
    let given = [request.parameters.rows, request.parameters.cols];
    given.map(|side| count(side).map_or(usual.clone(), |side| side..=side))
}

pub(super) fn check(request: &Request) -> Result<(), TaskError> {
    let [rows, cols] = sides(request);
    let shapes = rows.flat_map(|rows| cols.clone().map(move |cols| [rows, cols]));
    Limits::new(&request.parameters).check(shapes.collect(), &picture::ZOOM)
}

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let (streams, spec) = (request.streams(), &BY_LEVEL[request.level - 1]);
    let mut random = streams.get(Purpose::Size);
    let shape = sides(request).map(|sides| random.between(*sides.start(), *sides.end()));
    let answer = count(request.parameters.answer)
        .unwrap_or(streams.get(Purpose::Answer).between(1, spec.largest_answer));
    let has_room = shape.iter().all(|side| side >= spec.sides.start());

    let (board, attempts) = request.first_valid(|random| {
        let regions = lay_out(shape, spec, has_room, random)?;
        let mut starts = scene::starts(shape, &regions, spec.largest_answer, random);
        (!has_room || starts.len() == spec.largest_answer).then_some(())?;
        let own = starts.iter().position(|&at| regions[at].len() == answer)?;
        let (own, twin) = (starts.swap_remove(own), *random.choose(&starts)?);
        let start = if request.parameters.twin { twin } else { own };
        Some(Board::new(shape, regions, start))
    })?;
    question::ask(request, board, attempts)
}

/// One region too large to be an answer, one of each smaller size, then any others. Unless the
/// board `has_room`, a size that does not fit is left out.
fn lay_out(
    [rows, cols]: [usize; 2],
    spec: &BoardSpec,
    has_room: bool,
    random: &mut Random,
) -> Option<Vec<Vec<Cell>>> {
    let largest = spec.largest_answer;
    let grow = |plot: &mut Plot, seed, size, random: &mut Random| {
        grow_from_dead_end(plot, seed, size, spec.winding, random)
    };
    let mut plot = Plot::new(rows, cols);
    let too_large = largest + 1 + random.below(1 + (rows * cols / 40).min(4));
    plot.add_region(too_large, random, grow)?;
    // In any order, so that where a region lies does not depend on its rank.
    let mut sizes: Vec<usize> = (1..=largest).collect();
    random.shuffle(&mut sizes);
    for size in sizes {
        if plot.add_region(size, random, grow).is_none() && has_room {
            return None;
        }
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
