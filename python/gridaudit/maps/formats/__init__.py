"""Stage 2: the formats. Each is a module that splits a file into maps, without the legend."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from gridaudit.maps.formats import (
    foreign,
    ldtk,
    lists,
    movingai,
    npy,
    picture,
    sokoban,
    table,
    text,
    tiled,
)
from gridaudit.maps.layers import Content
from gridaudit.maps.source.file import File


class Format(Protocol):
    """What a format's module holds."""

    @property
    def SUFFIXES(self) -> Sequence[str]:
        """The extensions that choose it."""

    def recognises(self, file: File) -> bool:
        """Whether the content of a file chooses it."""

    def read(self, file: File) -> Iterable[Content]:
        """Every map in a file."""


# By the names that `format=` takes, and in the order in which they are tried on a file's content.
FORMATS: dict[str, Format] = {
    "picture": picture,
    "npy": npy,
    "tiled": tiled,
    "ldtk": ldtk,
    "sokoban": sokoban,
    "json": lists,
    "python": lists,
    "movingai": movingai,
    "table": table,
    "text": text,
}


def format_of(file: File) -> Format:
    """The option chooses; or else a file's magic bytes, its extension, or its content."""
    if file.format:
        return FORMATS[file.format]
    if picture.recognises(file):
        return picture
    if npy.recognises(file) or file.suffix in npy.SUFFIXES:
        return npy
    foreign.refuse_by_suffix(file)
    if tiled.is_xml(file):
        return tiled
    named = next((each for each in FORMATS.values() if file.suffix in each.SUFFIXES), None)
    if named in (tiled, ldtk):
        return named
    # `.json` is the extension of three formats, and of many other programs' files.
    for editor in (tiled, ldtk):
        if editor.recognises(file):
            return editor
    foreign.refuse_by_content(file)
    is_a_drawing = named is table and table.is_a_drawing(file)
    if named is None or is_a_drawing or (named is sokoban and "#" not in file.text):
        return next(each for each in FORMATS.values() if each.recognises(file))
    return named
