//! The exact search for a way to get stuck, which follows every set of things left behind.

use super::chart::Chart;
use super::level::{Goal, Mark};
use super::losing::Loser;
use super::player::{Player, ROOM};
use super::states::Tree;
use super::walker::Walker;
use crate::engine::graph::{BreadthFirst, Node};
use crate::engine::{Cell, List, Result};

impl Loser<'_> {
    /// Follows every player that there can be, on a chart where each mark is a room.
    pub fn exactly(mut self) -> Result<Option<List<Cell>>> {
        let (game, level) = (self.game, self.game.level);
        let mut apart = level.doors.clone();
        level.marks.iter().for_each(|mark| apart.set(mark.0, true));
        if let Goal::At(goal) = level.goal {
            apart.set(goal, true);
        }
        let fine = &Chart::new(level, &apart);
        let mut spread = BreadthFirst::new(&fine.graph);
        let mut coarse = List::zeros(fine.gates.len());
        for cell in fine.rooms.landmarks().cells() {
            coarse[fine.rooms.of(cell) as usize] = self.chart.rooms.of(cell);
        }
        let enter = |player: &mut Player, room: Node| {
            fine.items
                .of(room)
                .iter()
                .for_each(|&item| game.meet(player, item as usize));
            player[ROOM] = room;
        };
        let mut player = game.newcomer(0);
        enter(&mut player, fine.rooms.of(self.start));
        let (mut tree, mut next) = (Tree::new(&player, &mut self.budget)?, player.clone());
        let mut judged = List::filled(usize::MAX, self.chart.gates.len());
        while let Some(number) = tree.next(&mut player) {
            if fine.has_won(&player, player[ROOM]) {
                continue;
            }
            let can_enter = |room: Node| {
                fine.gates[room as usize].is_none_or(|gate| game.can_pass(&player, gate))
            };
            let is_new = |&item: &u32| game.is_new(&player, item as usize);
            let is_idle = |room| {
                can_enter(room)
                    && !fine.items.of(room).iter().any(is_new)
                    && !fine.has_won(&player, room)
            };
            spread.until(&fine.graph, [player[ROOM]], is_idle, |_| false);
            for &room in spread.order() {
                next.copy_from_slice(&player);
                next[ROOM] = coarse[room as usize];
                let is_judged =
                    std::mem::replace(&mut judged[next[ROOM] as usize], number) == number;
                if !is_judged && !self.judge.can_win(&next, &mut self.budget)? {
                    let mut walker = Walker::new(game, self.start);
                    for stop in tree.trail(number).iter().map(|step| step.1).chain([room]) {
                        walker.go(
                            |cell, _| fine.rooms.of(cell) == stop,
                            |_, sight| !sight.matters(),
                        );
                    }
                    return self.up_to_the_loss(walker);
                }
                self.budget
                    .spend(1 + game.len + 2 * fine.graph.after(room).len())?;
                let mut nook_of = None;
                for &to in fine
                    .graph
                    .after(room)
                    .iter()
                    .filter(|&&to| spread.steps(to).is_none() && can_enter(to))
                {
                    let (items, onward) = (fine.items.of(to), fine.graph.after(to));
                    let mut marks = items
                        .iter()
                        .filter(|item| is_new(item))
                        .map(|&item| level.marks[item as usize].1);
                    let only = marks.next().filter(|_| items.len() == 1);
                    // A target on the way to nowhere new only makes losing harder.
                    let is_aside = !onward.is_empty()
                        && onward.iter().all(|&room| spread.steps(room).is_some());
                    if is_aside && only == Some(Mark::Target) {
                        continue;
                    }
                    // Keys of one lock that lie loose in one room are all alike.
                    let is_loose = onward == [room]
                        && fine.graph.before(to) == [room]
                        && fine.goal != Some(to);
                    if is_loose
                        && matches!(only, Some(Mark::Key { .. }))
                        && std::mem::replace(&mut nook_of, only) == only
                    {
                        continue;
                    }
                    next.copy_from_slice(&player);
                    enter(&mut next, to);
                    tree.add(&next, number, to, &mut self.budget)?;
                }
            }
        }
        Ok(None)
    }
}
