use crate::engine::testing::on_noise;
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
