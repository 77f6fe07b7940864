//! Generator version 1. Frozen: stored datasets are completed with it.
//!
//! The regions are laid out first, and the start is any cell of one that has the right size.

use super::plot::Plot;
use super::question;
use super::scene::Board;
use crate::engine::Cell;
use crate::tasks::TaskError;
use crate::tasks::instance::{Instance, Request};
use crate::tasks::parameters::count;
use crate::tasks::random::{Purpose, Random};

const MAX_ANSWER: usize = 8;
/// Further regions are added until this share of the board is light, or there is no room.
const LIGHT_PERCENT: usize = 48;

pub(super) fn generate(request: &Request) -> Result<Instance, TaskError> {
    let (given, streams) = (request.parameters, request.streams());
    let mut sizes = streams.get(Purpose::Size);
    let shape = [given.rows, given.cols].map(|side| count(side).unwrap_or(sizes.between(9, 12)));
    let answer = count(given.answer).unwrap_or(streams.get(Purpose::Answer).between(1, MAX_ANSWER));
    let (board, attempts) = request.first_valid(|random| {
        let regions = lay_out(shape, random)?;
        Board::new(shape, regions, answer, random, |region, random| {
            *random.pick(region)
        })
    })?;
    question::ask(request, board, attempts)
}

/// One region too large to be an answer, one of every answer's size that fits, then any others.
fn lay_out([rows, cols]: [usize; 2], random: &mut Random) -> Option<Vec<Vec<Cell>>> {
    let mut plot = Plot::new(rows, cols);
    let largest = MAX_ANSWER + 1 + (rows * cols / 40).min(5);
    plot.add_region(random.between(MAX_ANSWER + 1, largest), random, grow)?;
    let mut sizes: [usize; MAX_ANSWER] = std::array::from_fn(|at| MAX_ANSWER - at);
    // Large ones fit best when they come first, but then a small board would never hold the rest.
    if rows * cols < 81 {
        random.shuffle(&mut sizes);
    }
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

/// Takes `size` joined places, starting at `seed`, or none if the pocket is too small.
fn grow(plot: &mut Plot, seed: usize, size: usize, random: &mut Random) -> Option<Vec<usize>> {
    let mut places = Vec::with_capacity(size);
    let mut edge = Vec::with_capacity(4 * size);
    edge.push(seed);
    while places.len() < size && !edge.is_empty() {
        // Favouring the newest places makes winding shapes as well as blobs.
        let among = if random.percent(50) {
            edge.len().min(3)
        } else {
            edge.len()
        };
        let place = edge.remove(edge.len() - 1 - random.below(among));
        if std::mem::take(&mut plot.free[place]) {
            places.push(place);
            edge.extend(
                plot.sides(place)
                    .into_iter()
                    .filter(|&side| plot.free[side]),
            );
        }
    }
    if places.len() < size {
        places.iter().for_each(|&place| plot.free[place] = true);
        return None;
    }
    Some(places)
}
