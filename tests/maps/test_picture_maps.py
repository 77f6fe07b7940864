import io
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

GREYS = np.array([[255, 255, 0], [0, 255, 0]], np.uint8)
RED, GREEN, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (255, 255, 255), (0, 0, 0)


def saved(pixels, kind="png", mode=None, **options):
    image = Image.fromarray(np.asarray(pixels, getattr(pixels, "dtype", np.uint8)))
    stream = io.BytesIO()
    (image.convert(mode) if mode else image).save(stream, kind, **options)
    return stream.getvalue()


def png(width, height, rows, form=(8, 0), more=()):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, *form, 0, 0, 0)
    chunks = (header, *more, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


SAVED_AS = {
    **{f"PNG {mode}": saved(GREYS, "png", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")},
    **{f"BMP {mode}": saved(GREYS, "bmp", mode) for mode in ("1", "L", "P", "RGB")},
    **{f"PNM {mode}": saved(GREYS, "ppm", mode) for mode in ("1", "L", "RGB")},
    "PNG of 16 bits": saved(GREYS * np.uint16(257)),
    "PNG of 16 bits that uses 8": saved(GREYS.astype(np.uint16)),
    "PGM of 16 bits": b"P5 3 2 65535\n" + (GREYS * np.uint16(257)).astype(">u2").tobytes(),
    "plain PGM": b"P2\n# a maze\n3 2\n15\n15 15 0\n0 15 0\n",
    "plain PBM": b"P1\r\n3 2\r\n0 0 1\r\n1 0 1\r\n",
}


@pytest.mark.parametrize("legend", [{}, {"walls": "0-127"}, {"passable": "#FFF"}], ids=str)
@pytest.mark.parametrize("way", SAVED_AS)
def test_black_and_white_reads_the_same_in_every_mode(drawn, way, legend):
    assert drawn(SAVED_AS[way], **legend) == ["..#/#.#"]


def test_deep_greys_count_from_0_to_255(drawn):
    assert drawn(saved(np.array([[300, 30000, 40000]], np.uint16)), walls="0-127") == ["##."]


@pytest.mark.parametrize("legend", [{}, {"walls": "0-127"}, {"passable": "200-255"}], ids=str)
def test_a_named_colour_is_itself_however_dark(drawn, legend):
    picture = saved([[RED, WHITE, BLACK, GREEN]])
    assert drawn(picture, start="#ff0000", targets=["#00FF00"], **legend) == ["S.#C"]


def test_any_other_colour_is_as_grey_as_it_is_bright(drawn):
    assert drawn(saved([[RED, GREEN]]), walls="0-127") == ["#."]


def test_a_transparent_pixel_is_not_the_colour_that_it_hides(drawn, refusal):
    picture = saved([[(0, 0, 0, 0), (0, 0, 0, 255), (255, 255, 255, 0)]])
    assert "transparent (2), 0 (1)" in refusal(picture)
    assert drawn(picture, walls="0") == drawn(picture, passable="transparent") == [".#."]
    assert drawn(saved(GREYS, "png", "P", transparency=0), walls="transparent") == ["..#/#.#"]


@pytest.mark.parametrize(
    ("form", "pixels", "clear"),
    [
        ((2, 0), "d0", "0001"),
        ((4, 0), "f5", "0005"),
        ((16, 2), "ffffffffffff123456789abc", "123456789abc"),
    ],
)
def test_a_transparent_colour_is_found_at_every_depth(drawn, form, pixels, clear):
    picture = png(2, 1, bytes.fromhex("00" + pixels), form, [b"tRNS" + bytes.fromhex(clear)])
    assert drawn(picture, walls="transparent") == [".#"]


@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ({}, "Its pixels are 255 (2), 10 (1), #fe0000 (1)"),
        ({"walls": "0"}, "the nearest is 10"),
        ({"walls": "10", "start": "#ff0000"}, "the nearest is #fe0000"),
        ({"walls": "#"}, "is not a grey from 0 to 255"),
        ({"walls": "black"}, "is not a grey from 0 to 255"),
    ],
)
def test_a_legend_that_does_not_fit_lists_the_colours(refusal, legend, expected):
    message = refusal(saved([[WHITE, WHITE, (10, 10, 10), (254, 0, 0)]]), **legend)
    assert message.startswith("bad_legend: map.txt: ")
    assert expected in message


def test_a_colour_that_is_nearly_black_is_not_black(refusal):
    assert "not just black and white" in refusal(saved([[WHITE, (0, 0, 1)]]))


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (png(100_000, 100_000, b""), "too_large"),
        (b"P5 100000 100000 255\n", "too_large"),
        (png(16_000, 16_000, b""), "bad_file"),
        (png(3, 2, b"\0\xff\xff\xff"), "bad_file"),
        (saved(GREYS)[:-20], "bad_file"),
        (saved(GREYS, "bmp")[:-5], "bad_file"),
        (b"P5 3 2 255\n\xff", "bad_file"),
        (saved(GREYS, "jpeg"), "bad_file"),
    ],
    ids=range(8),
)
def test_a_vast_short_or_lossy_picture_is_refused(refusal, content, expected):
    assert refusal(content).startswith(f"{expected}: map.txt: ")


def test_the_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.PngImagePlugin", None)
    with pytest.raises(ModuleNotFoundError, match="'maps' extra"):
        read(SAVED_AS["PNG L"])
