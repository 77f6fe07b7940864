"""Checking one row: its labels against its scene, the contract and its picture."""

import io
import struct
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from PIL import Image, UnidentifiedImageError

from gridaudit._errors import GridError
from gridaudit.datasets._storage._reading import (
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
    check_size,
    raise_if_out_of_memory,
)
from gridaudit.datasets._storage._records import Labels, Record
from gridaudit.tasks._scene import Box, Scene, shown

_Value = TypeVar("_Value")

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass
class Inspection:
    """All that could be read of a row. `truth` is what its scene implies."""

    record: Record
    labels: Labels | None = None
    scene: Scene | None = None
    truth: Labels | None = None
    image: Image.Image | None = None
    faults: list[GridError] = field(default_factory=list)

    def attempt(self, read: Callable[[], _Value]) -> _Value | None:
        try:
            return read()
        except GridError as error:
            self._note(error)
            return None

    def collect(self, faults: Iterator[GridError]) -> None:
        while fault := self.attempt(lambda: next(faults, None)):
            self._note(fault)

    def _note(self, fault: GridError) -> None:
        # Several checks stumble over one broken field.
        if all(fault.args != earlier.args for earlier in self.faults):
            self.faults.append(fault)


def inspect(record: Record) -> Inspection:
    """Run every check that the row's state allows."""
    row = Inspection(record)
    labels = row.labels = row.attempt(record.labels)
    scene = row.scene = row.attempt(record.scene)
    if scene:
        truth = row.truth = row.attempt(lambda: _truth(record, scene))
        if truth:
            if labels:
                row.collect(_label_faults(labels, truth))
            if not row.faults:
                row.collect(_copy_faults(record, truth))
            row.collect(scene.contract_faults())
    row.collect(record.row_faults())
    if image := row.attempt(lambda: _decode(record.picture())):
        row.image = image
        if labels:
            size = (1000, 1000) if record.in_thousandths else image.size
            row.collect(_bounds_faults(labels.boxes, *size))
        row.collect(record.picture_faults(image))
    return row


def _truth(record: Record, scene: Scene) -> Labels:
    boxes = record.rescaled([scene.box_of(cell) for cell in scene.counted])
    return Labels(len(boxes), boxes)


def _label_faults(labels: Labels, truth: Labels) -> Iterator[GridError]:
    if labels.agrees(truth):
        return
    if labels.answer != truth.answer:
        message = f"the answer is {labels.answer}, but the scene gives {truth.answer}"
        yield GridError(message, "wrong_answer")
    given, wanted = Counter(labels.boxes), Counter(truth.boxes)
    causes = [
        f"{words} {shown(next(iter(boxes)))}" + (f" and {more} more" if more else "")
        for words, boxes in (("wrongly holds", given - wanted), ("lacks", wanted - given))
        if (more := boxes.total() - 1) >= 0
    ]
    if causes:
        yield GridError(f"the set of boxes {', and '.join(causes)}", "wrong_boxes")


def _copy_faults(record: Record, truth: Labels) -> Iterator[GridError]:
    for name, copy in record.copies():
        for fault in _label_faults(copy, truth):
            yield GridError(f"in {name}, {fault}", fault.code)


def _bounds_faults(boxes: list[Box], width: int, height: int) -> Iterator[GridError]:
    for x0, y0, x1, y1 in boxes:
        if not (0 <= x0 < x1 <= width and 0 <= y0 < y1 <= height):
            box = shown((x0, y0, x1, y1))
            message = f"the box {box} is not an area within the {width} by {height} picture"
            yield GridError(message, "box_outside")
            return


def _decode(data: bytes) -> Image.Image:
    check_size("the picture", len(data), MAX_PICTURE_BYTES)
    if not data.startswith(_PNG_START) or len(data) < len(_PNG_START) + 8:
        raise GridError("the picture is not a PNG", "bad_picture")
    width, height = struct.unpack_from(">II", data, len(_PNG_START))
    check_size("the picture", width * height, MAX_PICTURE_PIXELS, "pixels")
    try:
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.size != (width, height):
            raise ValueError("it states two sizes")
        image.load()
    # Pillow documents no list of what a damaged file can raise.
    except Exception as error:
        raise_if_out_of_memory(error)
        cause = "its header is unreadable" if type(error) is UnidentifiedImageError else error
        raise GridError(f"the picture is truncated or damaged: {cause}", "bad_picture") from None
    return image
