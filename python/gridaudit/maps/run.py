"""Taking the files of one run through every stage."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import compress
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.formats import FORMATS, format_of
from gridaudit.maps.formats.labels import LABELS
from gridaudit.maps.layers import Content
from gridaudit.maps.layers.levels import Level
from gridaudit.maps.layers.symbols import Pixels
from gridaudit.maps.legend.boards import mark_level
from gridaudit.maps.legend.colours import as_symbols
from gridaudit.maps.legend.marks import START, TARGETS, Marked, Role
from gridaudit.maps.legend.names import choose
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.references import References
from gridaudit.maps.legend.symbols import SymbolMarker
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.map.placing import Setting, place
from gridaudit.maps.map.plan import Plan
from gridaudit.maps.source.file import File, read_bytes
from gridaudit.maps.source.limits import MAX_FILE_BYTES
from gridaudit.maps.wording import Spelling, counted, quoted
from gridaudit.maps.world.choosing import LevelFilter, is_a_world
from gridaudit.maps.world.joining import join


class Input(NamedTuple):
    """A file as its user named it, what messages call it, and how to open it."""

    path: str
    source: str
    opened: Callable[[], AbstractContextManager[BinaryIO]]


class Read(NamedTuple):
    """The maps of one file, each with its index there; or the one world that begins with it."""

    input: Input
    plans: Sequence[tuple[int, Plan]]


class _Entry(NamedTuple):
    """One of the `total` maps of a file."""

    source: str
    number: int
    total: int
    content: Content

    @property
    def title(self) -> str:
        """What a world calls it."""
        own = (isinstance(self.content, Level) and self.content.stem) or self.content.name
        return own or PurePath(self.source).stem + f"[{self.number}]" * (self.total > 1)

    @property
    def label(self) -> str:
        """What a report calls it."""
        name = "" if self.content.name is None else f' "{self.content.name}"'
        return self.source + f"[{self.number}]" * (self.total > 1) + name


class Run:
    """Reads files under one set of options, which are the keywords of `read_maps`."""

    def __init__(
        self,
        options: Mapping[str, Any],
        *,
        as_flags: bool = False,
        shared: Collection[str] = (),
        needs: Collection[Role] = (START, TARGETS),
    ) -> None:
        self._legend = legend = Legend(options, Spelling(as_flags), shared, needs)
        self._labels = legend.choice("labels", options.get("labels"), tuple(LABELS), "bad_legend")
        self._format = legend.choice("format", options.get("format"), sorted(FORMATS))
        self._is_world = bool(options.get("world"))
        self._filter = LevelFilter(options)
        self._usage = Usage(legend)
        self._folders: dict[str, Any] = {}

    def read(self, inputs: Sequence[Input]) -> Iterator[Read | Exception]:
        """The maps of each file, or why it cannot be read.

        Nothing is given out while a name in the options has matched nothing, since that refuses the
        whole run unless a later file holds it.
        """
        held: list[Read | Exception] = []
        is_sound, has_maps = True, False
        for group in [inputs] if self._is_world else ([each] for each in inputs):
            try:
                held.append(read := Read(group[0], self._plans(group)))
                has_maps |= bool(read.plans)
            except (GridError, OSError, ModuleNotFoundError) as error:
                held.append(error)
                is_sound = False
            if not self._usage.is_pending:
                yield from held
                held.clear()
        if is_sound:
            self._usage.check(many_files=len(inputs) > 1)
        yield from held
        if is_sound and not has_maps:
            raise GridError("no level is left to audit", "no_map")

    def _entries(self, each: Input) -> list[_Entry]:
        with each.opened() as stream:
            data = read_bytes(stream, each.source, MAX_FILE_BYTES)
        file = File(
            data, each.source, self._legend.spelling, self._labels, self._format, self._folders
        )
        del data
        try:
            contents = list(format_of(file).read(file))
        except RecursionError:
            raise GridError(f"{each.source}: too many levels of nesting", "too_large") from None
        if not contents:
            raise GridError(f"{each.source}: no map found", "no_map")
        return [
            _Entry(each.source, n, len(contents), content) for n, content in enumerate(contents)
        ]

    def _plans(self, inputs: Sequence[Input]) -> list[tuple[int, Plan]]:
        legend, source = self._legend, inputs[0].source
        files = list(map(self._entries, inputs))
        entries = [entry for file in files for entry in file]
        names = [(entry.title, entry.content.name or entry.title) for entry in entries]
        is_kept = self._filter.keeps(names, source, self._usage)
        markers = self._markers(files)
        kept = list(compress(entries, is_kept))
        marked = [markers[id(entry.content)]() for entry in kept]
        elsewhere: dict[str, GridError | None] = dict.fromkeys(title for title, _ in names)
        if kept and (self._is_world or is_a_world(marked, legend)):
            label = source + f" and {counted(len(inputs) - 1, 'more file')}" * (len(inputs) > 1)
            setting = Setting(f"{label} ({counted(len(kept), 'level')})", "", elsewhere)
            return [(0, join(marked, [entry.title for entry in kept], setting, legend))]
        world = legend.spelling("world", True)
        if legend.start_level not in (None, *(entry.title for entry in kept[:1] if len(kept) == 1)):
            raise GridError(
                f"{source}: {legend.spelling('start_level')} needs {world}", "bad_option"
            )
        for entry in kept if legend.fields else ():
            problem = f"a portal leads to the level {quoted(entry.title)}, so give {world}"
            elsewhere[entry.title] = GridError(f"{source}: {problem}", "bad_option")
        return [
            (entry.number, place(each, Setting(entry.label, entry.title, elsewhere), legend))
            for entry, each in zip(kept, marked, strict=True)
        ]

    def _markers(self, files: Sequence[Sequence[_Entry]]) -> dict[int, Callable[[], Marked]]:
        """What marks each map, by its content's id. Even one that is left out can match a name."""
        legend, usage = self._legend, self._usage
        markers: dict[int, Callable[[], Marked]] = {}
        titles = {
            e.content: e.title for file in files for e in file if isinstance(e.content, Level)
        }
        if titles:
            chosen = choose(list(titles), files[0][0].source, legend, usage)
            references = References(titles, chosen, legend)
            markers |= {
                id(each): partial(mark_level, each, chosen, references, legend) for each in titles
            }
        for file in files:
            contents = [entry.content for entry in file if not isinstance(entry.content, Level)]
            maps = [as_symbols(c, legend, usage) if isinstance(c, Pixels) else c for c in contents]
            mark = SymbolMarker(maps, file[0].source, legend, usage).mark
            markers |= {id(c): partial(mark, map_) for c, map_ in zip(contents, maps, strict=True)}
        return markers
