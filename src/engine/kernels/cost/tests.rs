//! The search over buckets, on every back end, against lowering every cell until none changes.

use super::*;
use crate::engine::moves::Stencil;
use crate::engine::testing::*;
use crate::engine::{Cell, Grid};

const DIAGONAL: f64 = 1.5;

fn naive_costs(grid: &Grid, stencil: Stencil, costs: &[f64], starts: &[(u32, f64)]) -> Vec<f64> {
    let mut paid = vec![f64::INFINITY; grid.area()];
    let mut todo = std::collections::BTreeSet::new();
    for &(at, cost) in starts {
        paid[at as usize] = paid[at as usize].min(cost);
        todo.insert(at as usize);
    }
    while !todo.is_empty() {
        for at in std::mem::take(&mut todo) {
            let from = Cell::new(at / grid.cols(), at % grid.cols());
            for (to, is_diagonal) in naive_steps(grid, from, stencil) {
                let (to, factor) = (grid.index_of(to), if is_diagonal { DIAGONAL } else { 1.0 });
                let cost = paid[at] + costs[to] * factor;
                if cost < paid[to] {
                    paid[to] = cost;
                    todo.insert(to);
                }
            }
        }
    }
    paid
}

fn run(
    exits: &Exits,
    costs: &[f64],
    cheap_step: f64,
    (starts, goals): (&[(u32, f64)], &[u32]),
) -> Option<Vec<f64>> {
    let mut paid = vec![f64::INFINITY; costs.len()];
    let search = CostSearch {
        exits,
        diagonal: DIAGONAL,
        cheap_step,
        starts,
        goals,
        onward: &mut |_, _| {},
    };
    search.run(Some(costs), &mut paid).then_some(paid)
}

#[test]
fn buckets_of_any_width_find_the_same_costs_to_the_last_bit() {
    let fits = |grid: &Grid| grid.area() <= 600;
    on_noise_where(fits, |grid, start, connectivity| {
        let mut random = Random(grid.count() as u64);
        let stencil = Stencil::new(connectivity, random.below(3) as u8);
        let spread = [1.0, 3.0, 1e20][random.below(3)];
        let mut cost =
            |_| (1.0 + random.below(800) as f64 / 100.0) * [1.0, spread][random.below(2)];
        let costs = Vec::from_iter((0..grid.area()).map(&mut cost));
        let [first, last] =
            [start, grid.cells().last().unwrap()].map(|at| grid.index_of(at) as u32);
        let mut exits = Exits::new(grid, stencil);
        let starts = [(first, 0.0), (last, -90.5), (first, 7.0)];
        let expected = naive_costs(grid, stencil, &costs, &starts);
        for width in [1e-9, 0.1, 1.0, 2.5] {
            let found = run(&exits, &costs, width, (&starts, &[]));
            assert_eq!(found.as_ref(), Some(&expected));
        }

        let expected = naive_costs(grid, stencil, &costs, &starts[..1]);
        exits.stop_at(grid.cells().last().unwrap());
        let found = run(&exits, &costs, 1.0, (&starts[..1], &[last])).unwrap();
        for (at, (&found, &least)) in found.iter().zip(&expected).enumerate() {
            let is_due = at == last as usize || least < expected[last as usize];
            assert!(found == least || (!is_due && found > least));
        }
    });
}

#[test]
fn buckets_that_are_far_too_wide_are_given_up() {
    let (grid, mut random) = (Grid::from_fn(200, 200, |_| true), Random(1));
    let costs = Vec::from_iter((0..grid.area()).map(|_| 10_f64.powi(random.below(9) as i32)));
    let exits = Exits::new(&grid, Stencil::Four);
    assert_eq!(run(&exits, &costs, 1e30, (&[(0, 0.0)], &[])), None);
}

#[test]
fn the_heap_puts_negative_and_huge_costs_in_order() {
    let (sorted, mut heap) = (
        [-1e300, -2.0, -1.0, 0.0, 5e-324, 1e300],
        CostHeap::default(),
    );
    for at in [3, 0, 5, 2, 4, 1] {
        heap.push(at, sorted[at as usize]);
    }
    assert!(std::iter::from_fn(|| heap.pop()).eq((0..).zip(sorted)));
}
