"""`--png`: the pictures of one map or many, on one sheet."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native.tasks import encode_png
from gridaudit.cli._looks import DIGITS, PALETTE, PAPER, Mark
from gridaudit.cli._picture import Picture
from gridaudit.cli._pixels import Pixels, enlarge, render, shrink, stencil

MAX_PANELS = 64
MAX_SIDE = 4096

_INK = Mark.WALL
_GAP = 16
_DIGIT_SCALE = 3
_CAPTION = 7 * _DIGIT_SCALE
_PNG_MAGIC = b"\x89PNG"
_OUR_PALETTE = b"PLTE" + PALETTE[:6]
_HEAD = 64


@dataclass(frozen=True)
class _Panel:
    number: int
    failed: bool
    picture: Picture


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
        self._panels.append(_Panel(self._offered - 1, failed, shrink(picture(), MAX_SIDE)))

    def save(self) -> list[str]:
        """Write the file, if any map was audited, and return notes on what it leaves out."""
        if not self._panels:
            return []
        first = self._panels[0].picture
        pixels = _lay_out(self._panels) if self._offered > 1 else render(first, 1024)
        height, width = pixels.shape
        png = encode_png(pixels.tobytes(), width, height, PALETTE)
        with open(self._path, "wb") as file:
            file.write(png)
        notes = []
        if self._offered > len(self._panels):
            notes.append(f"shows {len(self._panels)} of {self._offered} maps, failing ones first")
        if not all(panel.picture.complete for panel in self._panels):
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
            head = file.read(_HEAD)
        # `--png maps/*` makes the first map the picture's file, and a map may be a PNG too.
        if head and not head.startswith(_PNG_MAGIC):
            problem = "would overwrite a file that is not a PNG"
        elif head and _OUR_PALETTE not in head and any(n.lower().endswith(".png") for n in inputs):
            problem = "would overwrite a PNG that may be a map; remove it, or choose another name"
        if any(os.path.exists(name) and os.path.samefile(name, path) for name in inputs):
            problem = "would overwrite an input"
    if problem:
        raise GridError(f"--png {path} {problem}", "bad_output")


def _lay_out(panels: Sequence[_Panel]) -> Pixels:
    """The maps in reading order, each under its number."""
    across = math.ceil(math.sqrt(len(panels)))
    room = (MAX_SIDE - _GAP) // across - _GAP - _CAPTION
    images = [render(shrink(panel.picture, room), min(room, 2048 // across)) for panel in panels]
    captions = [_caption(panel.number) for panel in panels]
    step_x = _GAP + max(image.shape[1] for image in images + captions)
    step_y = _GAP + _CAPTION + max(image.shape[0] for image in images)
    down = math.ceil(len(panels) / across)
    sheet = np.full((_GAP + down * step_y, _GAP + across * step_x), PAPER, np.uint8)
    for index, (caption, image) in enumerate(zip(captions, images, strict=True)):
        x, y = _GAP + index % across * step_x, _GAP + index // across * step_y
        for top, part in ((y, caption), (y + _CAPTION, image)):
            sheet[top : top + part.shape[0], x : x + part.shape[1]] = part
    return sheet


def _caption(number: int) -> Pixels:
    glyphs = [stencil(DIGITS[int(digit)], _INK, PAPER) for digit in str(number)]
    spaced = [np.pad(glyph, ((0, 0), (0, 1)), constant_values=PAPER) for glyph in glyphs]
    return enlarge(np.hstack(spaced), _DIGIT_SCALE)
