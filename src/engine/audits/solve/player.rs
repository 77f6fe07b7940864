//! Where a player is and what they have done, as words that are quick to copy and to hash.

use super::level::{Level, Mark};
use crate::engine::List;
use crate::engine::graph::Node;

/// A player's words: the room, the targets left, each lock's keys in hand, a bit for each opened
/// gate, and a bit for each item taken. [`super::doubt`] adds words of its own.
pub type Player = [u32];

pub const ROOM: usize = 0;
pub const TARGETS_LEFT: usize = 1;
const HAND: usize = 2;

/// The rules of keys, doors and targets, on a level's players.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub level: &'a Level,
    opened: usize,
    pub taken: usize,
    /// Where the words of [`super::doubt`] begin.
    pub doubts: usize,
    /// How many words a player has.
    pub len: usize,
}

#[inline(always)]
pub fn bit(words: &[u32], index: usize) -> bool {
    (words[index / 32] >> (index % 32)) & 1 == 1
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level) -> Self {
        let opened = HAND + level.spent.len();
        let taken = opened + level.gates.len().div_ceil(32);
        let doubts = taken + level.marks.len().div_ceil(32);
        // Only one-way steps leave anything in doubt.
        let more = level
            .moves
            .one_way()
            .map_or(0, |_| doubts - taken + level.spent.len());
        Self {
            level,
            opened,
            taken,
            doubts,
            len: doubts + more,
        }
    }

    /// A player in `room` who has done nothing.
    pub fn newcomer(&self, room: Node) -> List<u32> {
        let mut player = List::zeros(self.len);
        (player[ROOM], player[TARGETS_LEFT]) = (room, self.level.targets.len() as u32);
        player
    }

    #[inline(always)]
    pub fn set_hand(&self, player: &mut Player, lock: u32, keys: i32) {
        player[HAND + lock as usize] = keys.cast_unsigned();
    }

    /// The keys of `lock` in hand. One who has paid for doors with keys that they have yet to
    /// fetch has fewer than none.
    #[inline(always)]
    pub fn hand(&self, player: &Player, lock: u32) -> i32 {
        player[HAND + lock as usize].cast_signed()
    }

    #[inline(always)]
    pub fn is_open(&self, player: &Player, gate: u32) -> bool {
        bit(&player[self.opened..], gate as usize)
    }

    #[inline(always)]
    pub fn has_key(&self, player: &Player, gate: u32) -> bool {
        self.hand(player, self.level.lock_of(gate)) > 0
    }

    #[inline(always)]
    pub fn can_pass(&self, player: &Player, gate: u32) -> bool {
        self.is_open(player, gate) || self.has_key(player, gate)
    }

    /// Opens the closed `gate`, and pays for it.
    #[inline(always)]
    pub fn open(&self, player: &mut Player, gate: u32) {
        player[self.opened + gate as usize / 32] |= 1 << (gate % 32);
        let lock = self.level.lock_of(gate);
        let hand = &mut player[HAND + lock as usize];
        *hand = hand.wrapping_sub(self.level.is_spent(lock).into());
    }

    /// Whether meeting `item` would change anything: it is a target not yet entered, a key still
    /// there and of some use, or a door that costs a key.
    #[inline(always)]
    pub fn is_new(&self, player: &Player, item: usize) -> bool {
        match self.level.marks[item].1 {
            Mark::Door { gate } => {
                self.level.is_spent(self.level.lock_of(gate)) && !self.is_open(player, gate)
            }
            Mark::Key { lock } if !self.level.is_spent(lock) => self.hand(player, lock) == 0,
            _ => !bit(&player[self.taken..], item),
        }
    }

    /// Steps onto `item`. A door must be one that the player can pass.
    #[inline(always)]
    pub fn meet(&self, player: &mut Player, item: usize) {
        if !self.is_new(player, item) {
            return;
        }
        match self.level.marks[item].1 {
            Mark::Door { gate } => return self.open(player, gate),
            Mark::Key { lock } => {
                let hand = &mut player[HAND + lock as usize];
                *hand = hand.wrapping_add(1);
                // One kept key is as good as another, so it is not worth a state to know which.
                if !self.level.is_spent(lock) {
                    return;
                }
            }
            Mark::Target => player[TARGETS_LEFT] -= 1,
        }
        player[self.taken + item / 32] |= 1 << (item % 32);
    }

    /// Makes it as if the player had entered no target.
    pub fn forget_targets(&self, player: &mut Player) {
        player[TARGETS_LEFT] = self.level.targets.len() as u32;
        for (item, _) in self
            .level
            .marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| mark.1 == Mark::Target)
        {
            player[self.taken + item / 32] &= !(1 << (item % 32));
        }
    }
}
