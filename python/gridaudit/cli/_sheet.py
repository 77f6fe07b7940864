"""`--png`: the pictures of one map or many, on one sheet."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._native.tasks import encode_png
from gridaudit.cli._looks import DIGITS, LOOKS, PAPER
from gridaudit.cli._picture import Mark, Picture

MAX_PANELS = 64
MAX_SIDE = 4096

_SPRITE = 8
_PAPER = len(Mark)
_INK = Mark.WALL
_GAP = 16
_DIGIT_SCALE = 3
_CAPTION = 7 * _DIGIT_SCALE
_PNG_MAGIC = b"\x89PNG"

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class _Panel:
    number: int
    failed: bool
    marks: Pixels
    complete: bool


class Sheet:
    """Collects pictures. When there are too many, those of failing maps are kept first."""

    def __init__(self, path: str, inputs: Sequence[str]) -> None:
        _check_writable(path, inputs)
        self._path = path
        self._panels: list[_Panel] = []
        self._offered = 0

    def add(self, picture: Callable[[], Picture], failed: bool) -> None:
        """Offer the next map, whose picture is made only if there is room for it."""
        self._offered += 1
        if len(self._panels) == MAX_PANELS:
            passed = [index for index, panel in enumerate(self._panels) if not panel.failed]
            if not (failed and passed):
                return
            del self._panels[passed[-1]]
        made = picture()
        marks = _shrink(made.marks, MAX_SIDE)
        self._panels.append(_Panel(self._offered - 1, failed, marks, made.complete))

    def save(self) -> list[str]:
        """Write the file, if any map was audited, and return notes on what it leaves out."""
        if not self._panels:
            return []
        pixels = _lay_out(self._panels) if self._offered > 1 else _alone(self._panels[0].marks)
        palette = bytes(part for mark in Mark for part in LOOKS[mark].colour) + bytes(PAPER)
        height, width = pixels.shape
        png = encode_png(pixels.tobytes(), width, height, palette)
        with open(self._path, "wb") as file:
            file.write(png)
        notes = []
        if self._offered > len(self._panels):
            notes.append(f"shows {len(self._panels)} of {self._offered} maps, failing ones first")
        if not all(panel.complete for panel in self._panels):
            notes.append("marks the blockers to remove for only the first cut-off places")
        return [f"{self._path} {note}" for note in notes]


def _check_writable(path: str, inputs: Sequence[str]) -> None:
    """Refuse, before any work, a picture that would replace a map or could not be written."""
    problem = None
    if path in ("", "-") or os.path.isdir(path):
        problem = "needs the name of a file"
    elif not os.path.isdir(os.path.dirname(path) or "."):
        problem = "is in a folder that does not exist"
    elif os.path.isfile(path):
        with open(path, "rb") as file:
            # `--png maps/*.txt` makes the first map the picture's file.
            if file.read(len(_PNG_MAGIC)) not in (b"", _PNG_MAGIC):
                problem = "would overwrite a file that is not a PNG"
        if any(os.path.exists(name) and os.path.samefile(name, path) for name in inputs):
            problem = "would overwrite an input"
    if problem:
        raise GridError(f"--png {path} {problem}", "bad_output")


def _alone(marks: Pixels) -> Pixels:
    return _render(marks, _cell_pixels(max(marks.shape), 1024))


def _lay_out(panels: Sequence[_Panel]) -> Pixels:
    """The maps in reading order, each under its number."""
    across = math.ceil(math.sqrt(len(panels)))
    room = (MAX_SIDE - _GAP) // across - _GAP - _CAPTION
    images = []
    for panel in panels:
        marks = _shrink(panel.marks, room)
        images.append(_render(marks, _cell_pixels(max(marks.shape), min(room, 2048 // across))))
    captions = [_caption(panel.number) for panel in panels]
    step_x = _GAP + max(image.shape[1] for image in images + captions)
    step_y = _GAP + _CAPTION + max(image.shape[0] for image in images)
    down = math.ceil(len(panels) / across)
    sheet = np.full((_GAP + down * step_y, _GAP + across * step_x), _PAPER, np.uint8)
    for index, (caption, image) in enumerate(zip(captions, images, strict=True)):
        x, y = _GAP + index % across * step_x, _GAP + index // across * step_y
        for top, part in ((y, caption), (y + _CAPTION, image)):
            sheet[top : top + part.shape[0], x : x + part.shape[1]] = part
    return sheet


def _cell_pixels(cells: int, room: int) -> int:
    """The side of a cell: a whole number of sprites if one fits."""
    side = min(room // cells, 4 * _SPRITE)
    return side - side % _SPRITE if side >= _SPRITE else max(side, 1)


def _shrink(marks: Pixels, side: int) -> Pixels:
    """Marks no more than `side` across. Floor and walls are sampled; all else stays visible."""
    step = math.ceil(max(marks.shape) / side)
    if step == 1:
        return marks
    sampled = marks[::step, ::step]
    highest = sampled.copy()
    for row in range(min(step, marks.shape[0])):
        lines = np.maximum.reduceat(marks[row::step], np.arange(0, marks.shape[1], step), axis=1)
        np.maximum(highest[: len(lines)], lines, out=highest[: len(lines)])
    return np.where(highest > Mark.REACHED, highest, sampled)


def _render(marks: Pixels, cell: int) -> Pixels:
    if cell < _SPRITE:
        return _with_beacons(_enlarge(marks, cell), marks, cell)
    sprites = np.stack([_enlarge(_sprite(mark), cell // _SPRITE) for mark in Mark])
    return sprites[marks].swapaxes(1, 2).reshape(marks.shape[0] * cell, marks.shape[1] * cell)


def _with_beacons(pixels: Pixels, marks: Pixels, cell: int) -> Pixels:
    """Draw the few marks that matter larger than their cells, so that they can be found."""
    reach = max(max(pixels.shape) // 256, 3)
    for mark in (Mark.CHEST, Mark.IN_THE_WAY, Mark.START, Mark.MISSED):
        found = marks == np.uint8(mark)
        if np.count_nonzero(found) * (2 * reach) ** 2 * 20 > pixels.size:
            continue
        for row, col in np.argwhere(found).tolist():
            y, x = row * cell + cell // 2, col * cell + cell // 2
            pixels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = mark
    return pixels


def _enlarge(pixels: Pixels, factor: int) -> Pixels:
    return pixels.repeat(factor, axis=0).repeat(factor, axis=1)


def _stencil(drawing: str, ink: int, ground: int) -> Pixels:
    return np.array(
        [[ink if dot == "#" else ground for dot in row] for row in drawing.split()], np.uint8
    )


def _sprite(mark: Mark) -> Pixels:
    look = LOOKS[mark]
    if not look.sprite:
        return np.full((_SPRITE, _SPRITE), mark, np.uint8)
    return _stencil(look.sprite, mark, _PAPER if look.ground is None else look.ground)


def _caption(number: int) -> Pixels:
    glyphs = [_stencil(DIGITS[int(digit)], _INK, _PAPER) for digit in str(number)]
    spaced = [np.pad(glyph, ((0, 0), (0, 1)), constant_values=_PAPER) for glyph in glyphs]
    return _enlarge(np.hstack(spaced), _DIGIT_SCALE)
