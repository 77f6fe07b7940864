use crate::engine::testing::{on_each_backend, on_noise};
use crate::engine::*;

#[test]
fn packing_reads_rows_and_columns_and_finds_the_bad_cell() {
    on_noise(|grid, start, _| {
        let (rows, cols) = grid.shape();
        let mut bytes = vec![0; grid.area()];
        grid.unpack(&mut bytes, cols).unwrap();
        let matrix = Matrix::dense(&bytes, rows, cols, Element::U8);
        assert_eq!(Grid::read(&matrix, &Legend::Standard).as_ref(), Ok(grid));

        let flipped = Grid::from_fn(cols, rows, |cell| {
            grid.is_open(Cell::new(cell.col, cell.row))
        });
        let walls = Legend::listing([Value::Whole(0), Value::Whole(256 + 1)], false);
        assert_eq!(Grid::read(&matrix.transposed(), &walls), Ok(flipped));
        assert_eq!(
            Grid::from_bytes(rows, cols, &grid.to_bytes()).as_ref(),
            Some(grid)
        );

        bytes[grid.index_of(start)] = 0x81;
        let refused = Grid::read(
            &Matrix::dense(&bytes, rows, cols, Element::U8),
            &Legend::Standard,
        );
        assert_eq!(
            refused.unwrap_err().fault(),
            &Fault::Value(start, Value::Whole(0x81))
        );
    });
}

#[test]
fn every_16_bit_float_is_widened_exactly() {
    for bits in 0..=u16::MAX {
        let (exponent, fraction) = (
            i32::from((bits >> 10) & 31),
            f32::from(bits & 1023) / 1024.0,
        );
        let size = match exponent {
            0 => fraction * 2_f32.powi(-14),
            31 if fraction == 0.0 => f32::INFINITY,
            31 => f32::NAN,
            _ => (1.0 + fraction) * 2_f32.powi(exponent - 15),
        };
        let (expected, found) = (
            if bits >> 15 == 1 { -size } else { size },
            super::matrix::widen(bits.to_ne_bytes()),
        );
        assert!(
            found == expected || (found.is_nan() && expected.is_nan()),
            "{bits:#x}"
        );
    }
}

#[test]
fn wide_values_are_told_apart_however_far_they_lie_from_the_legend() {
    let cells: [i64; 12] = [
        0,
        1,
        5,
        253,
        254,
        255,
        256,
        261,
        -1,
        -251,
        1 << 32,
        i64::MIN,
    ];
    let bytes = Vec::from_iter((0..5 * 700).flat_map(|at| cells[at % 12].to_ne_bytes()));
    on_each_backend(|| {
        for listed in [
            &[5][..],
            &[0, 253],
            &[254],
            &[-1, 5],
            &[256, 261],
            &[1, 261],
            &[1, 1 << 32],
        ] {
            let legend = Legend::listing(
                listed.iter().map(|&value: &i64| Value::Whole(value.into())),
                true,
            );
            for (rows, cols) in [(700, 5), (35, 100), (1, 3500)] {
                let expected = Grid::from_fn(rows, cols, |cell| {
                    listed.contains(&cells[(cell.row * cols + cell.col) % 12])
                });
                assert_eq!(
                    Grid::read(&Matrix::dense(&bytes, rows, cols, Element::I64), &legend),
                    Ok(expected)
                );
            }
        }
    });
}
