"""One picture as pixels, each an index into the palette."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gridaudit.cli._looks import LOOKS, PAPER, Mark
from gridaudit.cli._picture import Picture

Pixels = NDArray[np.uint8]

_SPRITE = 8
_BEACONS = (Mark.CHEST, Mark.GOAL, Mark.DIG, Mark.IN_THE_WAY, Mark.START, Mark.MISSED, Mark.STUCK)


def shrink(picture: Picture, side: int) -> Picture:
    """A picture no more than `side` across. Floor and walls are sampled; all else stays visible."""
    step = math.ceil(max(picture.marks.shape) / side)
    if step == 1:
        return picture
    marks = picture.flattened()
    sampled = marks[::step, ::step]
    highest = sampled.copy()
    for row in range(min(step, marks.shape[0])):
        lines = np.maximum.reduceat(marks[row::step], np.arange(0, marks.shape[1], step), axis=1)
        np.maximum(highest[: len(lines)], lines, out=highest[: len(lines)])
    marks = np.where(highest > Mark.REACHED, highest, sampled)
    return replace(picture, marks=marks, reached=picture.reached[::step, ::step].copy(), walk=None)


def render(picture: Picture, room: int) -> Pixels:
    """The pixels of a picture, with cells as large as fit in `room`: whole sprites if one does."""
    cell = min(room // max(picture.marks.shape), 4 * _SPRITE)
    if cell < _SPRITE:
        return _small(picture.flattened(), max(cell, 1))
    scale, marks = cell // _SPRITE, picture.marks
    grounds = np.array([_ground(mark) for mark in range(PAPER)])[marks]
    floor = np.where(picture.reached, Mark.REACHED, Mark.CUT_OFF)
    pixels = enlarge(np.where(grounds < 0, floor, grounds).astype(np.uint8), _SPRITE)
    walk = [] if picture.walk is None else (picture.walk * _SPRITE).tolist()
    _draw_walk(pixels, walk)
    blank = " ".join(["." * _SPRITE] * _SPRITE)
    sprites = np.stack([stencil(LOOKS[mark].sprite or blank, mark, 0) for mark in range(PAPER)])
    ink = sprites[marks].swapaxes(1, 2).reshape(pixels.shape)
    pixels = np.where(ink, ink, pixels)
    if picture.is_stuck:
        _draw_frame(pixels, *walk[-1])
    return enlarge(pixels, scale)


def _ground(mark: int) -> int:
    """What lies under a mark's sprite, or -1 for the floor."""
    look = LOOKS[mark]
    return mark if not look.sprite else -1 if look.ground is None else look.ground


def _draw_walk(pixels: Pixels, corners: list[list[int]]) -> None:
    """A line through the middles of the cells. It breaks off at a link or a wrapped edge."""
    middle = _SPRITE // 2
    for (y0, x0), (y1, x1) in pairwise(corners):
        is_step = max(abs(y1 - y0), abs(x1 - x0)) <= _SPRITE
        for part in range(0, _SPRITE + 1, 1 if is_step else _SPRITE):
            y, x = (a + (b - a) * part // _SPRITE + middle for a, b in ((y0, y1), (x0, x1)))
            pixels[y - 1 : y + 1, x - 1 : x + 1] = Mark.WALK


def _draw_frame(pixels: Pixels, top: int, left: int) -> None:
    """A frame around a cell, so that what is in it still shows."""
    inside = pixels[top : top + _SPRITE, left : left + _SPRITE].copy()
    pixels[max(top - 2, 0) : top + _SPRITE + 2, max(left - 2, 0) : left + _SPRITE + 2] = Mark.STUCK
    pixels[top : top + _SPRITE, left : left + _SPRITE] = inside


def _small(marks: Pixels, cell: int) -> Pixels:
    """Draw the few marks that matter larger than their cells, so that they can be found."""
    pixels = enlarge(marks, cell)
    reach = max(max(pixels.shape) // 256, 3)
    for mark in _BEACONS:
        found = marks == np.uint8(mark)
        if np.count_nonzero(found) * (2 * reach) ** 2 * 20 > pixels.size:
            continue
        for row, col in np.argwhere(found).tolist():
            y, x = row * cell + cell // 2, col * cell + cell // 2
            pixels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = mark
    return pixels


def enlarge(pixels: Pixels, factor: int) -> Pixels:
    """Each pixel as a square of them."""
    return pixels.repeat(factor, axis=0).repeat(factor, axis=1)


def stencil(drawing: str, ink: int, ground: int) -> Pixels:
    """The pixels of a drawing in `#` and `.`, with a space after each row."""
    return np.array(
        [[ink if dot == "#" else ground for dot in row] for row in drawing.split()], np.uint8
    )
