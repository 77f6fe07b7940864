import io
import pathlib

import numpy as np
import pytest

CELLS = np.array([[1, 1, 0], [0, 1, 1]])
GRID = ["..#/#.."]


def saved(*arrays):
    stream = io.BytesIO()
    for array in arrays:
        np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "<u8", "f2", ">f8", "U1", ">U3", "S1"])
def test_any_dtype_and_order_reads_the_same(drawn, dtype, order):
    assert drawn(CELLS.astype(dtype, order=order)) == GRID


def test_true_bytes_other_than_one_are_open(drawn):
    assert drawn((CELLS * 255).astype(np.uint8).view(bool)) == GRID


def test_a_stack_or_repeated_saves_are_many_maps(drawn):
    both = [*GRID, "##./.##"]
    assert drawn(np.stack([CELLS, 1 - CELLS])) == both
    assert drawn(np.asfortranarray(np.stack([CELLS, 1 - CELLS]))) == both
    assert drawn(saved(CELLS, 1 - CELLS), "MAPS.NPY") == both


def test_the_legend_takes_any_whole_numbers(drawn):
    cells = np.array([[-1, 256, 2**62], [2**62 + 1, 7, 0]])
    assert drawn(cells, walls=[256, 2**62], start=-1, targets=[7]) == ["S##/.C."]


@pytest.mark.parametrize("value", [2, 256, 257, -255, 0.5, np.nan, np.inf])
def test_a_value_outside_the_legend_is_refused_with_its_cell(refusal, value):
    message = refusal(np.array([[[1, 1], [0, 1]], [[1, 0], [value, 1]]]))
    assert message.startswith("unknown_symbol: map.npy[1], cell (1, 0): ")
    assert str(value) in message


class Trap:
    def __reduce__(self):
        return pathlib.Path.touch, (pathlib.Path("unpickled"),)


def test_objects_are_never_unpickled(refusal):
    assert "pickled objects" in refusal(np.array([[Trap()]]))
    assert not pathlib.Path("unpickled").exists()


@pytest.mark.parametrize(
    "content",
    [
        saved(np.ones(3)),
        saved(np.ones((1, 1, 1, 1))),
        saved(np.ones((2, 2), complex)),
        saved(np.ones((2, 2), "i1,i1")),
        saved(CELLS)[:-1],
        saved(CELLS)[:30],
        saved(CELLS) + b"x",
        saved(CELLS).replace(b"shape", b"shap("),
        b"1,1\n",
    ],
    ids=range(9),
)
def test_what_is_not_a_grid_or_a_stack_is_refused(refusal, content):
    assert refusal(content, "map.npy").startswith("bad_file: map.npy: ")


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (0, 2, 2)])
def test_an_empty_array_is_refused(refusal, shape):
    assert refusal(np.ones(shape)).startswith("no_map: ")
