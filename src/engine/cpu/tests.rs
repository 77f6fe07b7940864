use std::array::from_fn;

use super::portable::{Bytes, cast};
use super::{ByteSet, dispatch};
use crate::engine::testing::{Random, on_each_backend};

#[test]
fn byte_comparison_tells_all_pairs_of_bytes_apart() {
    on_each_backend(|| {
        for (first, wanted) in (0..=255).flat_map(|first| (0..=255).map(move |each| (first, each)))
        {
            let block: [u8; 32] = from_fn(|at| first ^ (at as u8 % 3));
            let expected: u32 = (0..32).map(|at| u32::from(block[at] == wanted) << at).sum();
            let mut set = ByteSet::filled(false);
            set.set(wanted, true);
            assert_eq!(
                dispatch(|cpu| [cpu.matches(&block, wanted), cpu.among(&block, &set)]),
                [expected; 2]
            );
        }
    });
}

#[test]
fn bits_are_pushed_onto_their_own_counts() {
    on_each_backend(|| {
        let mut random = Random(3);
        for _ in 0..1000 {
            let (counts, bits): ([u8; 32], _) =
                (from_fn(|_| random.below(128) as u8), random.word() as u32);
            let expected: [u8; 32] = from_fn(|at| 2 * counts[at] + ((bits >> at) & 1) as u8);
            assert_eq!(dispatch(|cpu| cpu.push_bits(counts, bits)), expected);
        }
    });
}

/// Checks each operation on `N` lanes against arithmetic on one lane at a time.
fn check_lanes<T: Copy + Into<u64>, const N: usize>()
where
    [T; N]: Bytes,
{
    let (mut random, width) = (Random(4), 256 / N);
    let wide = |lanes: [T; N]| lanes.map(Into::<u64>::into);
    let each = |lane: &dyn Fn(usize) -> u64| {
        from_fn::<_, N, _>(|at| lane(at) & (u64::MAX >> (64 - width)))
    };
    for round in 0..2000 {
        // Some words are empty, and some nearly full.
        let mut word = |_| match random.below(3) {
            0 => random.word(),
            1 if round % 2 == 0 => random.word() | random.word() | random.word(),
            _ => 0,
        };
        let (one, other): ([T; N], [T; N]) = (
            cast::<[u64; 4], _>(from_fn(&mut word)),
            cast::<[u64; 4], _>(from_fn(word)),
        );
        let (a, b, bits) = (wide(one), wide(other), round % width);
        dispatch(|cpu| {
            let (x, y) = (cpu.lanes(one), cpu.lanes(other));
            assert_eq!(wide((x & y).values), each(&|at| a[at] & b[at]));
            assert_eq!(wide((x | y).values), each(&|at| a[at] | b[at]));
            assert_eq!(wide((x ^ y).values), each(&|at| a[at] ^ b[at]));
            assert_eq!(wide(x.without(y).values), each(&|at| a[at] & !b[at]));
            assert_eq!(
                wide(x.wrapping_add(y).values),
                each(&|at| a[at].wrapping_add(b[at]))
            );
            assert_eq!(
                wide(x.shifted_up(bits as i32).values),
                each(&|at| a[at] << bits)
            );
            assert_eq!(
                wide(x.shifted_down(bits as i32).values),
                each(&|at| a[at] >> bits)
            );
            for by in [1, 2, 4, 8].into_iter().filter(|&by| by < N).chain([N - 1]) {
                let lane = |at: usize| a.get(at).copied().unwrap_or(0);
                assert_eq!(
                    wide(x.earlier_lanes(by).values),
                    each(&|at| lane(at.wrapping_sub(by)))
                );
                assert_eq!(wide(x.later_lanes(by).values), each(&|at| lane(at + by)));
            }
            assert_eq!(x.any(), a != [0; N]);
            assert_eq!(
                x.count(),
                a.iter().map(|lane| lane.count_ones()).sum::<u32>()
            );
            assert_eq!(
                x.first_lane(),
                a.iter().take_while(|&&lane| lane == 0).count()
            );
            let grow = |at: usize| {
                (0..width).fold(a[at] & b[at], |run, _| {
                    (run | (run << 1) | (run >> 1)) & a[at]
                })
            };
            assert_eq!(wide(x.runs_of(x & y).values), each(&grow));
            assert_eq!(
                wide(x.empty_lanes().values),
                each(&|at| u64::MAX * u64::from(a[at] == 0))
            );
        });
    }
}

#[test]
fn every_operation_works_lane_by_lane_at_every_width() {
    on_each_backend(|| {
        check_lanes::<u16, 16>();
        check_lanes::<u32, 8>();
        check_lanes::<u64, 4>();
    });
}
