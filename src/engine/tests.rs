//! The crate as a Rust caller meets it.

use std::mem::MaybeUninit;

use super::memory::{OutOfMemory, catch};
use super::*;

#[test]
fn a_grid_parses_from_text_and_a_bad_one_names_its_fault() {
    let grid: Grid = "\n.#\r\n..\r\n".parse().unwrap();
    assert_eq!(grid, Grid::from_fn(2, 2, |cell| cell != Cell::new(0, 1)));
    for (text, message) in [
        ("..\n.", "rows[1] has 1 cells, but row 0 has 2"),
        ("", "grid has shape (0, 0); it needs at least one cell"),
        (
            ".é",
            "grid cell (0, 1) is 'é'; by default '.' is open and '#' is a wall",
        ),
    ] {
        assert_eq!(text.parse::<Grid>().unwrap_err().to_string(), message);
    }
}

#[test]
fn no_call_panics_on_an_empty_grid() {
    for grid in [
        Grid::default(),
        Grid::walls(3, 0),
        Grid::from_fn(0, 3, |_| true),
    ] {
        let (search, origin) = (Search::new(&grid, Rules::default()), Cell::new(0, 0));
        assert_eq!(
            (grid.count(), grid.cells().count(), grid.to_bytes().len()),
            (0, 0, 0)
        );
        assert_eq!(grid.region(origin, Connectivity::Four), grid);
        assert_eq!(grid.region_size(origin, Connectivity::Eight), 0);
        assert_eq!(grid.unpack(&mut [], 0), Ok(()));
        assert_eq!(search.distances(&[]), Ok(vec![]));
        let refusals = [
            search.region([0, 0]).err(),
            search.clone().shortest_path([0, 0], [0, 0], false).err(),
            search.barriers([0, 0], [0, 0], true).err(),
            search.clone().reachable([0, 0], &[], true).err(),
        ];
        assert!(
            refusals
                .iter()
                .all(|error| error.as_ref().unwrap().code() == "outside_grid")
        );
        assert_eq!(
            search.coverage(&[], 0.5).unwrap_err().code(),
            "no_open_cell"
        );
        assert_eq!(
            (search.component_count(), search.largest_region_size()),
            (0, 0)
        );
        assert_eq!(
            (search.diameter(true), search.connect(None)),
            (Ok(Diameter::default()), Ok(Some(vec![])))
        );
        let wrap = Wrap {
            horizontal: true,
            vertical: true,
        };
        let torus = search
            .clone()
            .moving(&Moves::new(Connectivity::Four, 0, wrap))
            .unwrap();
        assert_eq!(
            (torus.component_count(), torus.chokepoints()),
            (0, search.chokepoints())
        );
        let components = search.components();
        assert_eq!(
            (components.largest(), components.write_labels(&mut [])),
            (grid.clone(), Ok(()))
        );
    }
}

#[test]
fn a_short_buffer_is_refused() {
    let grid: Grid = "..\n..".parse().unwrap();
    let search = Search::new(&grid, Rules::default());
    let sources = batch::Grids::List(List::filled(Source::Packed(&grid), 4));
    let batch = batch::Batch::new(sources, 4, &Legend::Standard);
    let refusals = [
        grid.unpack(&mut [0; 3], 2),
        search
            .distances_into(&[[0, 0]], &mut [MaybeUninit::uninit(); 3])
            .map(drop),
        search.components().write_labels(&mut [0; 3]),
        batch
            .each(&mut [0; 3], |_, _| Ok(1))
            .map_err(|(_, error)| error),
    ];
    for refusal in refusals {
        assert_eq!(
            refusal.unwrap_err().to_string(),
            "out has 3 entries, but needs 4"
        );
    }
}

#[test]
fn a_matrix_with_too_few_bytes_is_refused() {
    let whole = Matrix::dense(&[1; 32], 2, 2, Element::I64);
    let grid: Grid = ".".parse().unwrap();
    for matrix in [
        Matrix {
            bytes: &[1; 31],
            ..whole
        },
        Matrix { origin: 1, ..whole },
        Matrix {
            origin: 15,
            strides: (-16, 8),
            ..whole
        },
        Matrix {
            strides: (isize::MAX, isize::MAX),
            ..whole
        },
        Matrix::text(b"...", 2, 2),
    ] {
        let as_cells = Coverage::of(&grid, Places::Matrix(matrix), 0.5).map(drop);
        for refusal in [Grid::read(&matrix, &Legend::Standard).map(drop), as_cells] {
            assert_eq!(refusal.unwrap_err().fault(), &Fault::Unbacked((2, 2)));
        }
    }
}

#[test]
fn a_list_that_cannot_be_had_unwinds() {
    let huge = std::hint::black_box(usize::MAX / 16);
    assert_eq!(catch(|| List::<u32>::zeros(huge)), Err(OutOfMemory));
    assert_eq!(catch(|| List::filled(1_u8, huge)), Err(OutOfMemory));
    assert_eq!(catch(|| (0..huge).collect::<List<_>>()), Err(OutOfMemory));
}
