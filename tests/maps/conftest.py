import io
import tracemalloc

import numpy as np
import pytest

import gridaudit as ga


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64 << 20


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save text, bytes or an array under a name, and read the maps back."""
    monkeypatch.chdir(tmp_path)

    def save_and_read(content, name="map.txt", **options):
        if isinstance(content, np.ndarray):
            stream = io.BytesIO()
            np.save(stream, content)
            content, name = stream.getvalue(), "map.npy"
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return ga.read_maps(name, **options)

    return save_and_read


@pytest.fixture
def drawn(read):
    """The maps of a file, redrawn in the default legend with `/` between the rows."""

    def redraw(level):
        cells = np.where(level.grid, ".", "#")
        cells[level.blocked] = "O"
        cells[tuple(level.targets.T)] = "C"
        if (start := level.to_dict()["start"]) is not None:
            cells[tuple(start)] = "S"
        return "/".join(map("".join, cells))

    return lambda *args, **options: [redraw(level) for level in read(*args, **options)]


@pytest.fixture
def refusal(read):
    """The code and message of the error that reading a file raises."""

    def refuse(*args, **options):
        with pytest.raises(ga.GridError) as caught:
            read(*args, **options)
        return f"{caught.value.code}: {caught.value}"

    return refuse
