"""Reading the datasets that Trace builds: JSON lines, picture files and zstd sidecars of scenes."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from blake3 import blake3
from PIL import Image

from gridaudit._errors import GridError
from gridaudit.datasets._results import Failure
from gridaudit.datasets._storage._reading import (
    MAX_BROKEN_LINES,
    MAX_PICTURE_BYTES,
    MAX_RECORD_BYTES,
    inside,
    lines,
    malformed,
    parse,
    read_file,
    unreadable,
)
from gridaudit.datasets._storage._records import (
    SHORT_NAMES,
    Depth,
    Labels,
    Record,
    Source,
    failure,
    read_labels,
)
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import Scene, integer
from gridaudit.tasks._series import TRAIN

INSTANCES = "train_instances.jsonl"
_REPORT = "build_report.json"


class _Pointer(NamedTuple):
    """Where a row's scene is in its sidecar, and where the row is in its own file."""

    sidecar_line: int
    row: int
    offset: int


def open_trace_build(folder: Path) -> Source:
    """The dataset whose rows are in this folder.

    A sidecar can only be read from its start, so the rows are indexed here and then visited in
    their sidecar's order.
    """
    pointers: defaultdict[str, list[_Pointer]] = defaultdict(list)
    tasks: Counter[str] = Counter()
    seen: dict[bytes, int] = {}
    failures: list[Failure] = []
    try:
        with unreadable(), inside(folder, INSTANCES).open("rb") as stream:
            for row, line in enumerate(lines(stream)):
                if len(failures) >= MAX_BROKEN_LINES:
                    message = f"{len(failures):,} lines are broken; the rest is unread"
                    raise GridError(message, "too_large")
                if line.isspace():
                    continue
                try:
                    instance_id, task, sidecar, sidecar_line = _outline(line)
                except GridError as error:
                    failures.append(failure(error, INSTANCES, row))
                    continue
                tasks[task] += 1
                pointers[sidecar].append(_Pointer(sidecar_line, row, stream.tell() - len(line)))
                key = blake3(instance_id.encode(errors="surrogatepass")).digest(16)
                if (first := seen.setdefault(key, row)) != row:
                    again = GridError(f"line {first + 1} has the same instance_id", "wrong_row")
                    failures.append(failure(again, INSTANCES, row, instance_id))
    except GridError as error:
        failures.append(failure(error, INSTANCES))
    if not tasks and not failures:
        failures.append(failure(GridError("the file has no rows", "wrong_row_count"), INSTANCES))
    failures += _count_failures(folder, tasks)
    parts = [Sidecar(folder, f"traces/{name}", sorted(rows)) for name, rows in pointers.items()]
    return Source("trace", INSTANCES, [TRAIN], parts, failures)


def _outline(line: bytes) -> tuple[str, str, str, int]:
    fields = parse("the row", line)
    with malformed("the row"):
        texts = fields["instance_id"], fields["task"], fields["trace_ref"]["shard_id"]
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("instance_id, task and shard_id must be text")
        if (sidecar_line := integer(fields["trace_ref"]["line_index"])) < 0:
            raise ValueError("line_index is negative")
        return *texts, sidecar_line


def _count_failures(folder: Path, tasks: Counter[str]) -> Iterator[Failure]:
    """Only the build report can tell that whole lines are gone."""
    if not (folder / _REPORT).exists():
        return
    try:
        report = parse("the report", read_file(folder, _REPORT, MAX_RECORD_BYTES))
        with malformed("the report"):
            built = {task: integer(n) for task, n in report["accepted_counts_by_task"].items()}
    except GridError as error:
        yield failure(error, _REPORT)
        return
    for task, rows in built.items():
        if tasks[task] != rows:
            message = f"the file has {tasks[task]:,} rows of {task}, but {_REPORT} says {rows:,}"
            yield failure(GridError(message, "wrong_row_count"), INSTANCES)


@dataclass(frozen=True)
class Sidecar:
    """The rows whose scenes are in the file `name`."""

    folder: Path
    name: str
    pointers: list[_Pointer]

    @property
    def rows(self) -> int:
        return len(self.pointers)

    @property
    def split(self) -> str:
        return TRAIN

    def read(self, depth: Depth) -> Iterator[Record | Failure]:
        scenes = enumerate(() if depth == "labels" else self._lines())
        at, line, broken = -1, b"", False
        with inside(self.folder, INSTANCES).open("rb") as stream:
            for pointer in self.pointers:
                try:
                    while at < pointer.sidecar_line and (entry := next(scenes, None)):
                        at, line = entry
                except GridError as error:
                    broken = True
                    yield failure(error, self.name)
                scene: bytes | GridError = line
                if at != pointer.sidecar_line:
                    cause = "cannot be read" if broken else "is past the end of the file"
                    where = f"line_index {pointer.sidecar_line} of {self.name}"
                    scene = GridError(f"its scene, at {where}, {cause}", "missing_scene")
                stream.seek(pointer.offset)
                fields = parse("the row", stream.readline(MAX_RECORD_BYTES))
                task = SHORT_NAMES.get(fields["task"])
                # A build holds both prompts, and this is the one under `prompt`.
                mode = "answer_and_annotation"
                place = INSTANCES, pointer.row, fields["instance_id"], TRAIN
                yield _Row(*place, task, mode, False, self.folder, fields, scene)
        # A cut in the last frame's tail shows only on reading to the end.
        try:
            next(scenes, None)
        except GridError as error:
            yield failure(error, self.name)

    def _lines(self) -> Iterator[bytes]:
        with (
            unreadable(ValueError, pa.ArrowException),
            inside(self.folder, self.name).open("rb") as packed,
        ):
            yield from lines(io.BufferedReader(pa.CompressedInputStream(packed, "zstd")))


@dataclass
class _Row(Record):
    folder: Path
    fields: dict[str, Any]
    sidecar_line: bytes | GridError

    @cached_property
    def _sidecar(self) -> Any:
        if isinstance(self.sidecar_line, GridError):
            raise self.sidecar_line
        return parse("the sidecar's record", self.sidecar_line)

    def labels(self) -> Labels:
        with malformed("the row"):
            return read_labels(self.fields["answer_gt"], self.fields["annotation_gt"])

    def scene(self) -> Scene:
        with malformed("the sidecar's record"):
            return TASKS[str(self.task)].scene.from_sidecar(self._sidecar)

    @cached_property
    def _picture(self) -> bytes:
        with malformed("the row"):
            if len(images := self.fields["images"]) != 1:
                raise ValueError(f"it has {len(images)} pictures, not 1")
            path = images[0]["path"]
            try:
                return read_file(self.folder, path, MAX_PICTURE_BYTES)
            except GridError as error:
                raise GridError(f"{path:.200}: {error}", error.code) from None

    def picture(self) -> bytes:
        return self._picture

    def prompt(self) -> str:
        with malformed("the row"):
            return str.strip(self.fields["prompt"])

    def copies(self) -> Iterator[tuple[str, Labels]]:
        with malformed("the sidecar's record"):
            sidecar = self._sidecar
            yield "the sidecar", read_labels(sidecar["answer_gt"], sidecar["annotation_gt"])

    def row_faults(self) -> Iterator[GridError]:
        with malformed("the sidecar's record"):
            if (owner := self._sidecar["instance_id"]) != self.instance_id:
                yield GridError(f"trace_ref points to the scene of {owner!r:.80}", "wrong_row")

    def picture_faults(self, image: Image.Image) -> Iterator[GridError]:
        with malformed("the row"):
            entry = self.fields["images"][0]
            if entry["image_hash"] != f"blake3:{blake3(self._picture).hexdigest()}":
                message = f"{entry['path']:.200} is not the picture that image_hash records"
                yield GridError(message, "wrong_picture")
