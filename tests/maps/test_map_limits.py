import io

import numpy as np
import pytest
from editor_files import tmj

import gridaudit as ga


def npy_header(shape):
    stream = io.BytesIO()
    header = {"descr": "|u1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue()


CLAIMS = {
    "rows.map": ("type octile\nheight 1000000000\nwidth 1\nmap\n.\n", "cells in a map"),
    "rows.npy": (npy_header((10**9, 1)), "cells in a map"),
    "huge.npy": (npy_header((2**70, 2**70)), "cells in a map"),
    "maps.npy": (npy_header((10**9, 1, 1)), "maps in a file"),
    "cells.npy": (npy_header((5, 2**14, 2**14)), "cells in a file"),
    "padded.txt": ("# " * 20_000 + "##\n" + "#\n" * 20_000, "cells in a map"),
    "deep.json": ("[" * 100_000, "levels of nesting"),
    "hidden.json": ("; " + "]" * 5000 + "\n" + "[" * 5000, "levels of nesting"),
    "runs.sok": ("999999999#|#@.#|5#\n", "cells in a map"),
    "groups.sok": ("9(9(9(9(9(9(9(9(9(9(#))))))))))|#@.#\n", "cells in a map"),
    "boards.sok": (
        "9999#|" * 9999 + "@#\n\n" + ("9999#|" * 9999 + "@#\n\n") * 10,
        "cells in a file",
    ),
    "tiny.txt": ("SC\n..\n\n" * (2**20 + 1), "maps in a file"),
    "titled.txt": ("; 1\nS.\n" * (2**20 + 1), "maps in a file"),
    "worded.txt": ("Cave\nS.\n" * (2**20 + 1), "maps in a file"),
    "numbered.sok": ("1\n#@#\n" * (2**20 + 1), "maps in a file"),
    "tiny.csv": ("1,0\n\n" * (2**20 + 1), "maps in a file"),
    "tiny.sok": ("###\n#@#\n\n" * (2**20 + 1), "maps in a file"),
    "printed.txt": ("[[1 0]]\n" * (2**20 + 1), "maps in a file"),
    "tiny.jsonl": ('["."]\n' * (2**20 + 1), "maps in a file"),
    "strings.json": ("[" + '["S."],' * 2**20 + '["S."]]', "maps in a file"),
    "lists.json": ("[" + "[[1]]," * 2**20 + "[[1]]]", "maps in a file"),
    "lines.txt": ("\n" * (2**24 + 1) + ".", "lines in a file"),
}


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (len(content) > 1 << 20))
        for name, (content, _) in CLAIMS.items()
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_takes_memory(refusal, name):
    content, limit = CLAIMS[name]
    message = refusal(content, name, walls="#,0")
    assert message.startswith(f"too_large: {name}")
    assert limit in message


@pytest.mark.usefixtures("little_memory")
def test_a_claim_within_the_limits_takes_no_memory_either(refusal):
    assert "too short" in refusal(npy_header((2**14, 2**14)), "map.npy")
    assert "ends after 1 row" in refusal("type octile\nheight 16384\nwidth 16384\nmap\n.\n")


@pytest.mark.usefixtures("little_memory")
def test_a_file_over_a_gibibyte_is_not_read(tmp_path):
    path = tmp_path / "sparse.txt"
    with path.open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(ga.GridError, match="1,073,741,824 bytes"):
        ga.read_maps(path)
    path.unlink()


@pytest.mark.parametrize("depth", [400, 700, 5000, 500_000])
def test_an_editors_json_is_read_or_refused_however_deep_it_nests(read, depth):
    value = '{"a": ' * depth + "1" + "}" * depth
    text = tmj({"type": "objectgroup", "name": "A", "objects": [{"properties": "HERE"}]})
    try:
        outcome = len(read(text.replace('"HERE"', value), walls="A"))
    except ga.GridError as error:
        outcome = error.code
    assert outcome in (1, "too_large")
