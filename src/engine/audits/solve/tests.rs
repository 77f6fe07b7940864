//! The quick search for dead ends against the exact one, on levels with too many doors for a
//! search of every cell's states. The Python tests check both against that on small levels.

use super::chart::Chart;
use super::level::Level;
use super::losing::{Finding, Loser};
use super::player::Game;
use super::states::Budget;
use super::winning::Judge;
use crate::engine::testing::Random;
use crate::engine::*;

/// A lattice of corridors with some closed, some one-way and some behind doors.
fn level(random: &mut Random) -> Level {
    let (mut grid, mut cuts) = (
        Grid::from_fn(11, 9, |cell| {
            cell.row < 7 && (cell.row % 2 == 0 || cell.col % 2 == 0)
        }),
        List::new(),
    );
    let mut locks = [true, random.below(2) == 0].map(|spent| (List::new(), List::new(), spent));
    let room = |random: &mut Random| [2 * random.below(4) as i64, 2 * random.below(5) as i64];
    for cell in grid
        .clone()
        .cells()
        .filter(|cell| (cell.row + cell.col) % 2 == 1)
    {
        let (gap @ [row, col], way) = (Point::from(cell), [-1, 1][random.below(2)]);
        match random.below(12) {
            0..3 => grid.set(cell, false),
            3 => cuts.push([gap, [row + row % 2 * way, col + col % 2 * way]]),
            4..7 => {
                let (keys, doors, _) = &mut locks[usize::from(random.below(4) == 0)];
                doors.push(CellList::Points(List::filled(gap, 1)));
                keys.extend((0..=random.below(4) / 3).map(|_| room(random)));
            }
            _ => {}
        }
    }
    // Doors in the rock below change nothing, but make too many for a bit each.
    let buried = (0..36 * random.below(2) as i64).map(|at| [7 + at / 9, at % 9]);
    locks[0]
        .1
        .extend(buried.map(|door| CellList::Points(List::filled(door, 1))));
    let locks = locks.map(|(keys, doors, spent)| Lock {
        keys: CellList::Points(keys),
        doors: Doors::Listed(doors),
        spent,
    });
    let moves = Moves::default().with_cuts(cuts);
    let search = Search::new(&grid, Rules::default()).moving(&moves).unwrap();
    let (start, targets) = (room(random), [room(random)]);
    Level::new(
        search,
        &start,
        (&targets).into(),
        Some(&room(random)),
        &locks.each_ref(),
    )
    .unwrap()
}

#[test]
fn the_quick_search_never_disagrees_with_the_exact_one() {
    let (mut random, mut safe, mut stuck) = (Random(7), 0, 0);
    for _ in 0..3000 {
        let level = level(&mut random);
        let (game, chart, start) = (
            Game::new(&level),
            &Chart::new(&level, &level.doors),
            level.first_cell().unwrap(),
        );
        let loser = || Loser {
            game,
            chart,
            judge: Judge::new(game, chart),
            start,
            budget: Budget::new(100_000),
        };
        let Loser {
            mut judge,
            mut budget,
            ..
        } = loser();
        if !judge
            .can_win(&game.newcomer(chart.rooms.of(start)), &mut budget)
            .unwrap()
        {
            continue;
        }
        let mut patient = Loser {
            budget: Budget::new(MAX_STATES),
            ..loser()
        };
        match (patient.quickly().unwrap(), loser().exactly()) {
            (Finding::Safe, Ok(None)) => safe += usize::from(!chart.two_way),
            (Finding::Stuck(_), Ok(Some(_))) => stuck += 1,
            (Finding::Unsure, _) | (_, Err(_)) => {}
            _ => panic!("the searches disagree on {level:?}"),
        }
    }
    assert!(
        safe > 100 && stuck > 100,
        "{safe} safe levels with exits, and {stuck} others"
    );
}
