//! Canonical Huffman codes of limited length.

/// Bits in the order they are sent, first one lowest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Code {
    pub bits: u64,
    pub length: u32,
}

impl Code {
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self {
            bits: self.bits | next.bits << self.length,
            length: self.length + next.length,
        }
    }
}

/// A complete code for symbols that occur `counts` times, none longer than `limit` bits.
pub(super) fn codes_for(counts: &[u32], limit: u32) -> Vec<Code> {
    let weights = counts.iter().map(|&count| u64::from(count));
    let mut leaves: Vec<(u64, usize)> = weights.zip(0..).filter(|leaf| leaf.0 > 0).collect();
    // Decoders refuse an incomplete code, and a complete one has at least two symbols.
    for (spare, &count) in counts[..2].iter().enumerate() {
        if leaves.len() < 2 && count == 0 {
            leaves.push((1, spare));
        }
    }
    leaves.sort_unstable();
    let depths = loop {
        let depths = leaf_depths(&leaves);
        if depths.iter().all(|&depth| depth <= limit) {
            break depths;
        }
        // Flatter weights give a shallower tree, and equal ones a balanced tree.
        leaves
            .iter_mut()
            .for_each(|leaf| leaf.0 = leaf.0.div_ceil(2));
    };

    let mut codes = vec![Code::default(); counts.len()];
    let mut next = [0u64; 17];
    for (&(_, symbol), depth) in leaves.iter().zip(depths) {
        codes[symbol].length = depth;
        next[depth as usize + 1] += 1;
    }
    for length in 1..next.len() {
        next[length] = (next[length - 1] + next[length]) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        let value = &mut next[code.length as usize];
        code.bits = value.reverse_bits() >> (64 - code.length);
        *value += 1;
    }
    codes
}

/// Huffman's merging for sorted leaves: merged nodes come out sorted too, so two queues suffice.
fn leaf_depths(leaves: &[(u64, usize)]) -> Vec<u32> {
    let count = leaves.len();
    let mut weights: Vec<u64> = leaves.iter().map(|leaf| leaf.0).collect();
    let mut parents = vec![0; 2 * count - 1];
    let (mut leaf, mut merged) = (0, count);
    for parent in count..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf = leaf < count && (merged == parent || weights[leaf] <= weights[merged]);
            let queue = if take_leaf { &mut leaf } else { &mut merged };
            parents[*queue] = parent;
            weight += weights[*queue];
            *queue += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(count);
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_complete_and_within_the_limit() {
        let doubling: Vec<u32> = (0..30).map(|power| 1 << power).collect();
        for counts in [&doubling[..], &[0, 0, 0], &[0, 9, 0], &[0, 0, 9], &[1; 286]] {
            let codes = codes_for(counts, 15);
            assert!(codes.iter().all(|code| code.length <= 15));
            assert!(
                codes
                    .iter()
                    .zip(counts)
                    .all(|(code, &count)| count == 0 || code.length > 0)
            );
            let used = codes.iter().filter(|code| code.length > 0);
            assert_eq!(
                used.map(|code| 1 << (15 - code.length)).sum::<u32>(),
                1 << 15
            );
        }
    }
}
