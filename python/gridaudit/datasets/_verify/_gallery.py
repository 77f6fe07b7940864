"""A row as the report's gallery shows it."""

import io
from dataclasses import dataclass

from PIL import Image

from gridaudit.datasets._results import Failure
from gridaudit.datasets._verify._checks import Inspection
from gridaudit.tasks._scene import Box

# A larger file is shown as a thumbnail, so that the page stays small.
_EMBEDDED_BYTES = 150_000
_THUMBNAIL = (640, 640)


@dataclass(frozen=True)
class Exhibit:
    """`boxes` are the row's own, and `missing` those that only its scene gives.

    Both are in units of `frame`. `png` is empty if the picture could not be read.
    """

    instance_id: str
    answer: int | None
    failures: list[Failure]
    png: bytes
    frame: tuple[int, int]
    boxes: list[Box]
    missing: list[Box]


def exhibit(row: Inspection) -> Exhibit:
    """The row, reduced to what a page needs."""
    record, image = row.record, row.image
    png, frame = b"", (1000, 1000)
    if image:
        png = record.picture()
        if len(png) > _EMBEDDED_BYTES:
            png = _thumbnail(image)
        if not record.in_thousandths:
            frame = image.size
    boxes = row.labels.boxes[:100] if row.labels else []
    return Exhibit(
        record.instance_id[:200],
        row.labels.answer if row.labels else None,
        [record.failure(fault) for fault in row.faults],
        png,
        frame,
        boxes,
        [box for box in row.truth.boxes[:100] if box not in boxes] if row.truth else [],
    )


def _thumbnail(image: Image.Image) -> bytes:
    small = image.convert("RGB")
    small.thumbnail(_THUMBNAIL)
    small.quantize().save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
