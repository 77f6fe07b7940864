//! What holds for all the kernels.

use super::{Flood, Labels, distances};
use crate::engine::interrupt::{Interrupted, watch};
use crate::engine::testing::*;
use crate::engine::*;

#[test]
fn every_long_kernel_can_be_interrupted() {
    let mut random = Random(2);
    let noise = Grid::from_fn(1500, 1500, |cell| cell.row == 0 || random.below(100) < 70);
    let (first, last, four) = (
        Cell::new(0, 0),
        noise.cells().last().unwrap(),
        Connectivity::Four,
    );
    let bytes = vec![0; noise.area()];
    let read = |element| {
        Grid::read(
            &Matrix::dense(&bytes, 1500, 750, element),
            &Legend::Standard,
        )
    };
    let (search, everywhere) = (Search::new(&noise, Rules::default()), noise.all_open());
    let graph = graph::CellGraph {
        open: &everywhere,
        ..search.graph()
    };
    let kernels: [&dyn Fn(); 7] = [
        &|| drop(read(Element::U8)),
        &|| drop(read(Element::U16)),
        &|| drop(Flood::fill(&noise, first, four)),
        &|| drop(Labels::new(&noise, four, None)),
        &|| {
            distances(
                &noise,
                &[first],
                None,
                four.into(),
                &mut vec![-1; noise.area()],
            )
        },
        &|| {
            distances(
                &noise,
                &[first],
                None,
                Connectivity::Eight.into(),
                &mut vec![-1; noise.area()],
            )
        },
        &|| {
            drop(graph::cheapest(
                &graph,
                |_| true,
                graph.node(first),
                [graph.node(last)],
            ))
        },
    ];
    for kernel in kernels {
        assert_eq!(watch(|| true, kernel), Err(Interrupted));
        assert_eq!(watch(|| false, kernel), Ok(()));
    }
}
