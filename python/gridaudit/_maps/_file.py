"""A map file as a format's reader sees it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePath

from gridaudit._errors import GridError
from gridaudit._maps._legend import Legend
from gridaudit._maps._marks import Marked
from gridaudit._maps._meanings import Meanings, meanings_of
from gridaudit._maps._source import Allowance, decode
from gridaudit._maps._symbols import mark_tiles
from gridaudit._maps._tiles import CHARACTERS, Notation, Tiles

# How much of a file is looked at to tell its format.
HEAD = 4096


class File:
    """The content, and the options to read it with. `named` says that the user chose its format."""

    def __init__(
        self, data: bytes, source: str, legend: Legend, labels: str | None, *, named: bool
    ) -> None:
        self.data = data
        self.source = source
        self.suffix = PurePath(source).suffix.lower()
        self.legend = legend
        self.labels = labels
        self.named = named
        self.allowance = Allowance()
        self._meanings: dict[Notation, Meanings] = {}

    @cached_property
    def text(self) -> str:
        """The content as text, which takes the place of `data`."""
        text = decode(self.data, self.source, fenced="`" not in self.meanings(CHARACTERS).named)
        self.data = b""
        if not text or text.isspace():
            raise GridError(f"{self.source}: the file is empty", "no_map")
        return text

    @cached_property
    def lines(self) -> list[str]:
        """The lines of `text`."""
        return self.text.split("\n")

    @property
    def head(self) -> Iterator[str]:
        """The lines that are not empty, without the memory that all of `lines` takes."""
        return (line[0] for line in re.finditer(".+", self.text))

    def meanings(self, notation: Notation) -> Meanings:
        """The legend for maps in one notation."""
        if notation not in self._meanings:
            self._meanings[notation] = meanings_of(self.legend, notation)
        return self._meanings[notation]

    def marked(self, maps: Iterable[Tiles]) -> Iterator[Marked]:
        """Apply the legend to maps of symbols."""
        return mark_tiles(maps, self.source, self.legend)
