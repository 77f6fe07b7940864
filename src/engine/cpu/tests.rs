use crate::engine::cpu;
use crate::engine::testing::on_each_backend;

#[test]
fn byte_comparison_tells_all_pairs_of_bytes_apart() {
    on_each_backend(|| {
        for (first, wanted) in (0..=255).flat_map(|first| (0..=255).map(move |each| (first, each)))
        {
            let block: [u8; 32] = std::array::from_fn(|at| first ^ (at as u8 % 3));
            let expected: u32 = (0..32).map(|at| u32::from(block[at] == wanted) << at).sum();
            assert_eq!(cpu::dispatch(|cpu| cpu.matches(&block, wanted)), expected);
        }
    });
}
