//! A player who has taken an exit, and who is no better off than any real one could be.
//!
//! They entered no target on the way, and hold no key. They did pay for the doors that are open, so
//! some of the keys that they passed are gone. Which ones is left in doubt: a passed key turns out
//! to be gone whenever they come back to it, as long as some door is left that it could have paid
//! for. A key that lies behind `n` doors can only have paid for the `n + 1`th or a later one.
//!
//! Their further words have a bit for each passed key, and for each lock its debts: a bit for each
//! door that no key is known to have paid for, or just a count if there are too many for a word.
//! For a kept lock, that word says whether a key was passed.

use super::level::Mark;
use super::player::{Game, Player, ROOM, bit};
use super::states::Budget;
use crate::engine::graph::{Adjacency, Graph, Lists, Node};
use crate::engine::{List, Result};

pub struct Doubts<'a> {
    game: Game<'a>,
    /// For each key, how many doors of its lock must be paid for before it is reached, at least.
    depths: List<u32>,
    /// Each spent lock's doors.
    pub doors: List<u32>,
}

impl<'a> Doubts<'a> {
    /// With every depth taken as 0.
    pub fn new(game: Game<'a>) -> Self {
        let (level, mut doors) = (game.level, List::zeros(game.level.spent.len()));
        level
            .gates
            .iter()
            .for_each(|&lock| doors[lock as usize] += u32::from(level.is_spent(lock)));
        Self {
            game,
            depths: List::zeros(level.marks.len()),
            doors,
        }
    }

    /// Finds the depths on a chart of these rooms, with their `gates` and `items`.
    pub fn sound(
        &mut self,
        graph: &Adjacency,
        gates: &[Option<u32>],
        items: &Lists,
        start: Node,
        budget: &mut Budget,
    ) -> Result<()> {
        let level = self.game.level;
        // A door of several cells may be passed twice for one key, so it is not counted at all.
        let mut cells = List::<u32>::zeros(level.gates.len());
        gates
            .iter()
            .flatten()
            .for_each(|&gate| cells[gate as usize] += 1);
        for (lock, _) in (0..)
            .zip(&self.doors)
            .filter(|(_, doors)| (1..=32).contains(*doors))
        {
            let costs = |room: Node| {
                gates[room as usize]
                    .is_some_and(|gate| level.lock_of(gate) == lock && cells[gate as usize] == 1)
            };
            let (mut seen, mut rooms, mut deeper, mut depth) = (
                List::filled(false, graph.len()),
                List::filled(start, 1),
                List::new(),
                0,
            );
            while let Some(room) = rooms.pop() {
                for &item in items
                    .of(room)
                    .iter()
                    .filter(|&&item| level.marks[item as usize].1 == Mark::Key { lock })
                {
                    self.depths[item as usize] = depth;
                }
                for &to in graph
                    .after(room)
                    .iter()
                    .filter(|&&to| to != start && !std::mem::replace(&mut seen[to as usize], true))
                {
                    if costs(to) { &mut deeper } else { &mut rooms }.push(to);
                }
                budget.spend(1 + items.of(room).len() + graph.after(room).len())?;
                if rooms.is_empty() {
                    (rooms, deeper, depth) = (deeper, rooms, depth + 1);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn debts(&self, lock: u32) -> usize {
        self.game.len - self.doors.len() + lock as usize
    }

    /// Steps onto `item`.
    #[inline(always)]
    pub fn meet(&self, player: &mut Player, item: usize) {
        let game = self.game;
        game.meet(player, item);
        if game.len > game.doubts
            && bit(&player[game.doubts..], item)
            && let Mark::Key { lock } = game.level.marks[item].1
        {
            player[game.doubts + item / 32] ^= 1 << (item % 32);
            let debts = player[self.debts(lock)];
            let left = match self.doors[lock as usize] {
                33.. => debts.saturating_sub(1),
                _ => {
                    let possible = debts & u32::MAX.unbounded_shl(self.depths[item]);
                    debts ^ (possible & possible.wrapping_neg())
                }
            };
            player[self.debts(lock)] = left;
            game.set_hand(
                player,
                lock,
                game.hand(player, lock) - i32::from(left != debts),
            );
        }
    }

    /// Makes `player` one who picked up everything that they passed.
    pub fn settle(&self, player: &mut Player) {
        let game = self.game;
        if player[game.doubts..].iter().all(|&word| word == 0) {
            return;
        }
        for item in 0..game.level.marks.len() {
            if bit(&player[game.doubts..], item) {
                game.meet(player, item);
            }
        }
        for (lock, &doors) in (0..).zip(&self.doors) {
            let (debts, hand) = (player[self.debts(lock)], game.hand(player, lock));
            game.set_hand(
                player,
                lock,
                match doors {
                    _ if !game.level.is_spent(lock) => hand.max(debts.cast_signed()),
                    33.. => hand - debts.cast_signed(),
                    _ => hand - debts.count_ones().cast_signed(),
                },
            );
        }
        player[game.doubts..].fill(0);
    }

    /// Takes the settled `player` through an exit to `room`.
    pub fn leave(&self, player: &mut Player, room: Node) {
        let (game, level) = (self.game, self.game.level);
        game.forget_targets(player);
        player[ROOM] = room;
        player.copy_within(game.taken..game.doubts, game.doubts);
        player[game.taken..game.doubts].fill(0);
        for lock in 0..self.doors.len() as u32 {
            player[self.debts(lock)] = if level.is_spent(lock) {
                0
            } else {
                game.hand(player, lock).cast_unsigned()
            };
            game.set_hand(player, lock, 0);
        }
        for (gate, &lock) in (0..).zip(&level.gates) {
            if level.is_spent(lock) && game.is_open(player, gate) {
                let debts = &mut player[self.debts(lock)];
                *debts = if self.doors[lock as usize] > 32 {
                    *debts + 1
                } else {
                    (*debts << 1) | 1
                };
            }
        }
    }
}
