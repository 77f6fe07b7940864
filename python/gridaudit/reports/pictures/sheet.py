"""The pictures of one map or many as one PNG, with a key to their marks."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gridaudit._native.tasks import encode_png
from gridaudit.reports.pictures import font
from gridaudit.reports.pictures.looks import INK, PALETTE, PAPER, Mark
from gridaudit.reports.pictures.picture import Picture
from gridaudit.reports.pictures.pixels import SPRITE, Pixels, render, shown_marks, shrink, swatch

MAX_PANELS = 64
MAX_SIDE = 4096
# How a PNG that was drawn here begins its palette.
OUR_PALETTE = b"PLTE" + PALETTE[:6]

_GAP = 16
_SCALE = 2
_LINE = SPRITE * _SCALE + _GAP // 2
_NARROWEST = 400
# What a picture leaves of the largest side, for its key.
_KEY_ROOM = 8 * _LINE


class _Panel(NamedTuple):
    number: int
    failed: bool
    picture: Picture


class Sheet:
    """Collects pictures. When there are too many, those of failing maps are kept first."""

    def __init__(self) -> None:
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
        self._panels.append(
            _Panel(self._offered - 1, failed, shrink(picture(), MAX_SIDE - _KEY_ROOM))
        )

    def png(self) -> bytes | None:
        """The file, if any map was offered."""
        if self._offered <= 1:
            return png_of(self._panels[0].picture) if self._panels else None
        across = math.ceil(math.sqrt(len(self._panels)))
        most = (MAX_SIDE - _KEY_ROOM - _GAP) // across - _GAP - _LINE
        pictures, room = (
            [shrink(panel.picture, most) for panel in self._panels],
            min(most, 2048 // across),
        )
        images = [render(picture, room) for picture in pictures]
        captions = [_text(str(panel.number)) for panel in self._panels]
        return _encoded(_laid_out(images, captions, across), pictures, room)

    def notes(self) -> list[str]:
        """What the file leaves out."""
        notes = []
        if self._offered > len(self._panels):
            notes.append(f"shows {len(self._panels)} of {self._offered} maps, failing ones first")
        if not all(panel.picture.is_complete for panel in self._panels):
            notes.append("marks the blockers to remove for only the first cut-off places")
        return notes


def png_of(picture: Picture, room: int = 1024) -> bytes:
    """One picture, about `room` pixels across. A world or a side view is given room for sprites."""
    picture = shrink(picture, MAX_SIDE - _KEY_ROOM)
    if picture.levels or len(picture.footholds):
        room = min(max(2 * room, SPRITE * max(picture.marks.shape)), MAX_SIDE - _KEY_ROOM)
    return _encoded(render(picture, room), [picture], room)


def _encoded(image: Pixels, pictures: Sequence[Picture], room: int) -> bytes:
    meanings: dict[str, int] = {}
    for picture in pictures:
        for mark in sorted(shown_marks(picture, room)):
            meanings.setdefault(picture.look(mark).meaning, mark)
    width = max(image.shape[1], _NARROWEST if max(image.shape) < MAX_SIDE // 2 else MAX_SIDE // 4)
    key = _key(meanings, width)
    pixels = np.full((len(image) + len(key), width), PAPER, np.uint8)
    pixels[: len(image), : image.shape[1]], pixels[len(image) :] = image, key
    return encode_png(pixels.tobytes(), width, len(pixels), PALETTE)


def _key(meanings: dict[str, int], width: int) -> Pixels:
    """Each mark and its meaning, in lines no wider than the picture."""
    lines, left = [np.full((_GAP // 2, width), PAPER, np.uint8)], width
    for meaning, mark in sorted(meanings.items(), key=lambda pair: (pair[1] == Mark.WALL, pair[1])):
        sample, text = swatch(mark, _SCALE), _text(meaning)
        if left + len(sample) + _GAP // 2 + text.shape[1] > width:
            lines.append(np.full((_LINE, width), PAPER, np.uint8))
            left = _GAP // 2
        for top, part, space in ((0, sample, _GAP // 2), (1, text, _GAP)):
            lines[-1][top : top + len(part), left : left + part.shape[1]] = part
            left += part.shape[1] + space
    return np.concatenate(lines)


def _laid_out(images: Sequence[Pixels], captions: Sequence[Pixels], across: int) -> Pixels:
    """The maps in reading order, each under its caption."""
    step_x = _GAP + max(image.shape[1] for image in (*images, *captions))
    step_y = _GAP + _LINE + max(map(len, images))
    down = math.ceil(len(images) / across)
    sheet = np.full((_GAP + down * step_y, _GAP + across * step_x), PAPER, np.uint8)
    for index, (caption, image) in enumerate(zip(captions, images, strict=True)):
        x, y = _GAP + index % across * step_x, _GAP + index // across * step_y
        for top, part in ((y, caption), (y + _LINE, image)):
            sheet[top : top + part.shape[0], x : x + part.shape[1]] = part
    return sheet


def _text(text: str) -> Pixels:
    return np.where(font.lettering(text, _SCALE), INK, PAPER).astype(np.uint8)
