"""Tiled's `.world`: which maps it holds, and where each is drawn, in pixels."""

import os
import re
from collections.abc import Iterator

from gridaudit.maps.formats.records import Fields, Parts, UnavailableError
from gridaudit.maps.layers.shapes import Point
from gridaudit.maps.source.limits import check_map_count
from gridaudit.maps.wording import quoted


def maps_of(root: Fields, source: str, parts: Parts) -> dict[str, Point]:
    """Each map's path and position. A map that is listed is where the list says."""
    check_map_count(source, len(root.items("maps")))
    found: dict[str, Point] = {}
    for record in root.records("maps"):
        try:
            path = os.path.normpath(parts.path(record.text("fileName"), source))
        except UnavailableError as error:
            raise root.fault(f"its map {error}") from None
        if path in found:
            raise root.fault(f"it lists {quoted(record.text('fileName'))} twice")
        found[path] = (record.number("x", 0), record.number("y", 0))
    for pattern in root.records("patterns"):
        for path, position in _matches(pattern, os.path.dirname(source)):
            found.setdefault(os.path.normpath(path), position)
    return found


def _matches(pattern: Fields, folder: str) -> Iterator[tuple[str, Point]]:
    """The files beside the world whose names hold two numbers, its column and its row."""
    written = pattern.text("regexp")
    try:
        regexp = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", written))
    except (re.error, RecursionError, OverflowError) as error:
        raise pattern.fault(f"the pattern {quoted(written)} is not valid: {error}") from None
    if regexp.groups != 2:
        raise pattern.fault(f"the pattern {quoted(written)} must capture two numbers, x and y")
    for name in sorted(os.listdir(folder or ".")):
        if (match := regexp.search(name)) and os.path.isfile(path := os.path.join(folder, name)):
            numbers = Fields(
                dict(zip("XY", match.groups(), strict=True)), f"{pattern.place}, {name}"
            )
            x, y = (
                numbers.whole(axis) * pattern.number(f"multiplier{axis}", 1)
                + pattern.number(f"offset{axis}", 0)
                for axis in "XY"
            )
            yield path, (x, y)
