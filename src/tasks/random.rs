//! Seeded random streams that give the same values on every machine and in every release.

/// What a stream is drawn for. Each purpose has its own, so that one says nothing of another.
///
/// The numbers are mixed into the seed: changing one changes every instance.
#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Answer = 1,
    Size = 2,
    Scene = 3,
    Style = 4,
    Font = 5,
    Noise = 6,
    Prompt = 7,
    LevelInRange = 8,
    AnswerInRange = 9,
}

/// The source of all of one instance's streams.
#[derive(Clone, Copy, Debug)]
pub(super) struct Streams(u64);

impl Streams {
    pub fn new(task: &str, seed: u64, index: u64) -> Self {
        let name = task.bytes().map(u64::from);
        Self(0).branch(name.chain([seed, index]))
    }

    /// Streams that say nothing of these, nor of those that other `words` give.
    pub fn branch(self, words: impl IntoIterator<Item = u64>) -> Self {
        Self(words.into_iter().fold(self.0, absorb))
    }

    pub fn get(self, purpose: Purpose) -> Random {
        self.attempt(purpose, 0)
    }

    pub fn attempt(self, purpose: Purpose, attempt: u32) -> Random {
        Random(absorb(absorb(self.0, purpose as u64), attempt.into()))
    }
}

/// Scrambling between words keeps (seed, index + 1) unrelated to (seed + 1, index).
fn absorb(state: u64, word: u64) -> u64 {
    Random(Random(state).next() ^ word).next()
}

/// SplitMix64, spelled out because `rand` may change what its range methods return.
#[derive(Clone, Debug)]
pub(super) struct Random(u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A value in `0..count`. The bias is under `count` in 2^64.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    /// A value in `low..=high`.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// One of `items`, which is a table known to have entries.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_splitmix64_values() {
        let mut random = Random(1_234_567);
        assert_eq!(random.next(), 6_457_827_717_110_365_317);
        assert_eq!(random.next(), 3_203_168_211_198_807_973);
    }
}
