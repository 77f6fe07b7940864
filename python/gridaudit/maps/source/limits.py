"""How large a file and its maps may be."""

from gridaudit._errors import GridError

MAX_FILE_BYTES = 1 << 30
# Parsed JSON or XML takes several times the room of its text.
MAX_PARSED_BYTES = 1 << 28
MAX_FILE_CELLS = 1 << 30
MAX_MAP_CELLS = 1 << 28
MAX_LINES = 1 << 24
MAX_MAPS = 1 << 20
MAX_SYMBOLS = 1 << 20
MAX_NESTING = 128
# Corners of outlines and their crossings of rows and columns, and cells that are listed one by one.
MAX_OUTLINE_POINTS = 1 << 24


def check_limit(place: str, count: float, limit: int, things: str) -> None:
    """Refuse more than `limit` of something."""
    if count > limit:
        raise GridError(f"{place}: more than the limit of {limit:,} {things}", "too_large")


def check_map_count(place: str, count: int) -> None:
    """Refuse too many maps."""
    check_limit(place, count, MAX_MAPS, "maps in a file")


def check_shape(place: str, rows: int, cols: int) -> None:
    """Refuse a shape that no map may have."""
    if rows * cols > MAX_MAP_CELLS:
        check_limit(place, rows * cols, MAX_MAP_CELLS, f"cells in a map ({rows:,} by {cols:,})")


class Allowance:
    """Counts the maps and cells of one file, to refuse too many before they take memory."""

    def __init__(self) -> None:
        self._maps = 0
        self._cells = 0
        self._tiles = 0
        self._points = 0
        self._area = 0

    def take_layer(self, place: str, rows: int, cols: int) -> None:
        """Account for one more layer of an editor's tiles, which take up to four bytes each."""
        check_shape(place, rows, cols)
        self._tiles += rows * cols
        check_limit(place, self._tiles, MAX_MAP_CELLS, "cells in all the layers of a file")

    def take_outline(self, place: str, points: int) -> None:
        """Account for more points on the outlines of shapes."""
        self._points += points
        check_limit(place, self._points, MAX_OUTLINE_POINTS, "points on the shapes that are named")

    def take_area(self, place: str, cells: int) -> None:
        """Account for more cells under shapes, or under what is painted again and again."""
        self._area += cells
        check_limit(place, self._area, MAX_MAP_CELLS, "cells under the objects that are named")

    def take(self, place: str, rows: int, cols: int, maps: int = 1) -> None:
        """Account for `maps` more maps of this shape."""
        if min(rows, cols, maps) <= 0:
            raise GridError(f"{place}: the map has no cells", "no_map")
        self._maps += maps
        self._cells += maps * rows * cols
        check_shape(place, rows, cols)
        check_map_count(place, self._maps)
        check_limit(place, self._cells, MAX_FILE_CELLS, "cells in a file")
