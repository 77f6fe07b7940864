"""The formats. Each is a module that `recognises` a file and can `read` it."""

from collections.abc import Iterable
from typing import Protocol

from gridaudit._maps._file import File
from gridaudit._maps._formats import (
    json_lists,
    ldtk,
    movingai,
    npy,
    picture,
    printed,
    sokoban,
    table,
    text,
    tiled,
)
from gridaudit._maps._marks import Marked


class Format(Protocol):
    """What a format's module holds."""

    def recognises(self, file: File) -> bool:
        """Whether a file is in this format. Content comes first: standard input has no name."""

    def read(self, file: File) -> Iterable[Marked]:
        """Every map in a file."""


# A file is in the first format that recognises it. The binary ones lead.
FORMATS: dict[str, Format] = {
    "picture": picture,
    "npy": npy,
    "tiled": tiled,
    "ldtk": ldtk,
    "sokoban": sokoban,
    "python": printed,
    "json": json_lists,
    "movingai": movingai,
    "table": table,
    "text": text,
}
