"""The PNG writer, judged by zlib and Pillow."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridaudit import GridError, tasks
from gridaudit._native.tasks import encode_png

PALETTE = np.random.default_rng(0).bytes(768)


def check_sums(png):
    """Pillow stops reading at the last pixel, so it checks neither sum of the pixel data."""
    at = 8
    while at < len(png):
        (length,) = struct.unpack_from(">I", png, at)
        chunk = png[at + 4 : at + 8 + length]
        assert struct.unpack_from(">I", png, at + 8 + length) == (zlib.crc32(chunk),)
        if chunk[:4] == b"IDAT":
            width, height = struct.unpack_from(">II", png, 16)
            assert len(zlib.decompress(chunk[4:])) == (width + 1) * height
        at += length + 12
    assert chunk == b"IEND"


def check_round_trip(pixels):
    png = encode_png(pixels.astype(np.uint8).tobytes(), *pixels.shape[::-1], PALETTE)
    check_sums(png)
    image = Image.open(io.BytesIO(png))
    assert np.array_equal(image, pixels)
    assert bytes(image.getpalette()) == PALETTE


@given(
    rows=st.integers(1, 40),
    cols=st.integers(1, 90),
    colors=st.sampled_from([1, 2, 3, 256]),
    zoom=st.tuples(st.integers(1, 3), st.integers(1, 9)),
    seed=st.integers(0, 999),
)
def test_any_picture_round_trips(rows, cols, colors, zoom, seed):
    pixels = np.random.default_rng(seed).integers(colors, size=(rows, cols))
    check_round_trip(pixels.repeat(zoom[0], axis=0).repeat(zoom[1], axis=1))


def test_runs_of_every_length_round_trip():
    for width in range(1, 530):
        check_round_trip(np.full((2, width), 7))


@pytest.mark.parametrize("width", [32_766, 32_767, 32_768, 70_000])
def test_rows_about_as_long_as_the_window_round_trip(width):
    pixels = np.tile(np.random.default_rng(1).integers(256, size=width), (3, 1))
    pixels[1, width // 2] ^= 1
    check_round_trip(pixels)


def test_very_uneven_colour_counts_round_trip():
    check_round_trip(np.random.default_rng(2).geometric(0.5, size=(1000, 1000)))


@pytest.mark.parametrize("task", ["reachable_region_size", "reachable_chest_count"])
def test_task_pictures_have_the_right_sums(task):
    for index in range(100):
        check_sums(tasks.generate(task, 0, index).png)


@pytest.mark.parametrize(
    ("pixels", "width", "height", "palette", "reason"),
    [
        (b"", 0, 5, b"abc", "not 0 × 5"),
        (b"\0", 2**40, 2**40, b"abc", "a picture has 1 to"),
        (b"\0", -1, -1, b"abc", "width must be"),
        (b"\0\0\0", 2, 2, b"abc", "pixels has 3 bytes"),
        (b"\0", 1, 1, b"abcd", "palette has 4 bytes"),
        (b"\0", 1, 1, b"abc" * 257, "palette has 771 bytes"),
        (b"\1", 1, 1, b"abc", "pixels holds 1"),
    ],
)
def test_a_picture_that_does_not_add_up_is_refused(pixels, width, height, palette, reason):
    with pytest.raises(GridError, match=reason):
        encode_png(pixels, width, height, palette)
