//! Placing the chests, the only step that knows the answer.

use super::blockade::{Blockade, boulders_between, nearest_boulder};
use crate::engine::Cell;
use crate::tasks::dungeon::scene::{Layout, gap, steps};
use crate::tasks::random::Random;

/// Arrangements with the right answer, from which the most misleading is kept.
const CANDIDATES: usize = 16;
/// Draws allowed for a small choice that usually works at once.
const DRAWS: usize = 40;

/// `count` cells in row-major order, `answer` of them in open chambers and the rest in shut ones.
///
/// Chests that are all reachable, or all cut off, tend to lie in a telling pattern. So every
/// arrangement is chosen to look like one of those two, at random, whatever its own answer is.
pub(super) fn place(
    layout: &Layout,
    blockade: &Blockade,
    count: usize,
    answer: usize,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    let spots = |chambers: &[usize]| -> Vec<Vec<Cell>> {
        let clear = |&room: &usize| layout.spots(room).collect();
        chambers.iter().map(clear).collect()
    };
    let mut spots = [spots(&blockade.open), spots(&blockade.shut)];
    let all_or_none = if random.percent(50) { count } else { 0 };
    let decoy = look(&arrange(&mut spots, count, all_or_none, random)?, blockade);
    let candidates = (0..CANDIDATES).filter_map(|_| arrange(&mut spots, count, answer, random));
    let mut chests = candidates.min_by_key(|chests| {
        let look = look(chests, blockade);
        look.iter()
            .zip(&decoy)
            .map(|(a, b)| a.abs_diff(*b).pow(2))
            .sum::<usize>()
    })?;
    chests.sort_unstable();
    Some(chests)
}

/// One arrangement, given the free spots of each open chamber and of each shut one.
fn arrange(
    spots: &mut [Vec<Vec<Cell>>; 2],
    count: usize,
    answer: usize,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    // As many chambers hold chests as either side could offer alone. If chests shared a chamber
    // only when a side ran short, a shared chamber would mean "all" or "none".
    let used = count.min(spots[0].len()).min(spots[1].len());
    let mut hoards = vec![1; used];
    hoards[..count - used].fill(2);
    let open = (0..DRAWS).find_map(|_| {
        random.shuffle(&mut hoards);
        (0..=used).find(|&open| hoards[..open].iter().sum::<usize>() == answer)
    })?;

    let mut chests = Vec::with_capacity(count);
    for (chambers, hoards) in spots.iter_mut().zip([&hoards[..open], &hoards[open..]]) {
        for (free, &hoard) in random.split(chambers, hoards.len()).0.iter().zip(hoards) {
            let pair = (0..DRAWS).find_map(|_| {
                let pair = [*random.choose(free)?, *random.choose(free)?];
                (hoard == 1 || gap(pair[0], pair[1]) > 1).then_some(pair)
            })?;
            chests.extend(&pair[..hoard]);
        }
    }
    Some(chests)
}

/// What a glance takes from an arrangement, as sorted measures weighted to vary about equally.
fn look(chests: &[Cell], blockade: &Blockade) -> Vec<usize> {
    let (player, boulders) = (blockade.player, &blockade.boulders[..]);
    let mut look = Vec::with_capacity(32);
    let mut add = |measures: &mut dyn Iterator<Item = usize>| {
        let from = look.len();
        look.extend(measures);
        look[from..].sort_unstable();
    };
    let cells = || chests.iter().copied();
    add(&mut cells().map(|chest| 2 * steps(chest, player)));
    add(&mut cells().map(|chest| 8 * boulders_between(chest, player, boulders)));
    add(&mut cells().map(|chest| 6 * nearest_boulder(chest, player, boulders)));
    add(&mut (0..chests.len()).flat_map(|a| (0..a).map(move |b| 2 * steps(chests[a], chests[b]))));
    look
}
