"""Reading the datasets that `generate` writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from PIL import Image

from gridaudit._errors import GridError
from gridaudit.datasets._layouts import IMAGE_TOKEN, TRACE_PROMPTS, schema_of
from gridaudit.datasets._results import Failure
from gridaudit.datasets._settings import REDRAW, Settings, Slot, instance_id
from gridaudit.datasets._storage._manifest import (
    FORMAT,
    MANIFEST,
    Shard,
    measure,
    parquet_files,
    read_manifest,
)
from gridaudit.datasets._storage._parquet import PARQUET_ERRORS, open_parquet, rows_of_group
from gridaudit.datasets._storage._reading import (
    MAX_SCENE_BOXES,
    check_size,
    inside,
    malformed,
    parse,
    unreadable,
)
from gridaudit.datasets._storage._records import (
    SHORT_NAMES,
    Depth,
    Labels,
    Pair,
    Record,
    Source,
    failure,
    read_labels,
)
from gridaudit.tasks._readback import picture_faults
from gridaudit.tasks._registry import MODES, TASKS
from gridaudit.tasks._scene import Box, Scene, box, cell, integer, level_of

_COLUMNS = {
    "labels": ["instance_id", "task", "prompt_mode", "answer_gt", "annotation_gt", "level"],
    "scenes": ["instance_id", "task", "prompt_mode", "trace"],
}


def open_stored(folder: Path) -> Source:
    """The dataset whose manifest is in this folder."""
    manifest = read_manifest(folder)
    settings, present = manifest.settings, parquet_files(folder)
    slots = settings.slots()
    parts = [
        StoredShard(folder, settings, slot, shard)
        for slot, shard in zip(slots, manifest.shards, strict=False)
    ]
    failures = []
    if not parts:
        parts = [StoredShard(folder, settings, at, None) for at in slots if at.path in present]
        message = (
            f"the dataset is unfinished, with {len(parts):,} of {settings.shard_count:,} shards; "
            "run its generate command again"
        )
        failures.append(failure(GridError(message, "unfinished"), MANIFEST))
    stray = GridError(
        "the manifest does not list this file, yet it could load as rows", "stray_file"
    )
    failures += [failure(stray, name) for name in sorted(present - {part.name for part in parts})]
    return Source(FORMAT, MANIFEST, [name for name, _ in settings.splits], parts, failures)


@dataclass(frozen=True)
class StoredShard:
    """A shard. `recorded` is its entry in the manifest, if the dataset is finished."""

    folder: Path
    settings: Settings
    slot: Slot
    recorded: Shard | None

    @property
    def name(self) -> str:
        return self.recorded.path if self.recorded else self.slot.path

    @property
    def rows(self) -> int:
        return len(self.slot.rows)

    @property
    def split(self) -> str:
        return self.slot.split

    def read(self, depth: Depth) -> Iterator[Record | Failure]:
        try:
            path = inside(self.folder, self.name)
            with unreadable(*PARQUET_ERRORS), path.open("rb") as stream:
                if error := self._digest_fault(path):
                    yield failure(error, self.name)
                yield from self._records(open_parquet(stream), depth)
        except GridError as error:
            yield failure(error, self.name)

    def _digest_fault(self, path: Path) -> GridError | None:
        if self.recorded is None:
            return None
        if (size := path.stat().st_size) != self.recorded.bytes:
            cause = f"it has {size:,} bytes, not the manifest's {self.recorded.bytes:,}"
        elif measure(path)[1] != self.recorded.sha256:
            cause = "its SHA-256 is not the manifest's"
        else:
            return None
        return GridError(f"the file has changed: {cause}", "wrong_digest")

    def _records(self, file: pq.ParquetFile, depth: Depth) -> Iterator[Record | Failure]:
        names = schema_of(self.settings).names
        columns = [name for name in _COLUMNS.get(depth, names) if name in names]
        if absent := [name for name in columns if name not in file.schema_arrow.names]:
            raise GridError(f"the file has no column {absent[0]}", "bad_file")
        if (rows := file.metadata.num_rows) != self.rows:
            error = GridError(f"the file has {rows:,} rows, not {self.rows:,}", "wrong_row_count")
            yield failure(error, self.name)

        first = 0
        for group in range(file.num_row_groups):
            end = min(first + file.metadata.row_group(group).num_rows, self.rows)
            try:
                with unreadable(*PARQUET_ERRORS):
                    rows = rows_of_group(file, group, columns)
                    for row, fields in zip(range(first, end), rows, strict=False):
                        yield self._record(row, fields)
            except GridError as error:
                named = GridError(f"rows {first} to {end - 1}: {error}", error.code)
                yield failure(named, self.name)
            first = end

    def _record(self, row: int, fields: dict[str, Any]) -> Record | Failure:
        name, task, mode = fields["instance_id"], fields["task"], fields["prompt_mode"]
        if not isinstance(name, str):
            return failure(GridError("instance_id is not text", "bad_record"), self.name, row)
        for key, value, known in (("task", task, SHORT_NAMES), ("prompt_mode", mode, MODES)):
            if not isinstance(value, str) or value not in known:
                error = GridError(f"{key} is {value!r:.80}, which is unknown", "bad_record")
                return failure(error, self.name, row, name)
        in_thousandths = self.settings.parameters.get("box_scale") == 1000
        place = self.name, row, name, self.split
        return _Row(*place, SHORT_NAMES[task], mode, in_thousandths, self, fields)


@dataclass
class _Row(Record):
    shard: StoredShard
    fields: dict[str, Any]

    @cached_property
    def _trace(self) -> Any:
        return parse("trace", self.fields["trace"])

    def labels(self) -> Labels:
        return read_labels(
            *(parse(key, self.fields[key]) for key in ("answer_gt", "annotation_gt"))
        )

    def scene(self) -> Scene:
        return self._scene

    @cached_property
    def _scene(self) -> Scene:
        trace = self._trace
        with malformed("trace"):
            return TASKS[str(self.task)].scene.from_trace(trace)

    def level(self) -> int | None:
        with malformed("level"):
            return integer(self.fields["level"]) if self.shard.settings.has_levels else None

    def pair(self) -> Pair | None:
        shard = self.shard
        return (self.split, shard.slot.rows[self.row] // 2) if shard.settings.twins else None

    def rescaled(self, boxes: list[Box]) -> list[Box]:
        if not self.in_thousandths:
            return boxes
        with malformed("trace"):
            sides = cell(self._trace["image_size"]) * 2
            return [
                tuple(
                    (at * 1000 + side // 2) // side for at, side in zip(edges, sides, strict=True)
                )
                for edges in boxes
            ]

    def picture(self) -> bytes:
        with malformed("images"):
            if len(images := self.fields["images"]) != 1:
                raise ValueError(f"it holds {len(images)} pictures, not 1")
            # A loader would follow `path` if `bytes` were null. It is never followed here.
            if not isinstance(data := images[0]["bytes"], bytes):
                raise GridError("the row holds no picture's bytes", "bad_picture")
            return data

    def prompt(self) -> str:
        with malformed("prompt"):
            return self._prompts()[0].removeprefix(IMAGE_TOKEN)

    def _prompts(self) -> list[str]:
        if self.shard.settings.layout == "trace":
            return [self.fields[name] for name in TRACE_PROMPTS]
        return ["".join(message["content"] for message in self.fields["prompt"])]

    def copies(self) -> Iterator[tuple[str, Labels]]:
        trace = self._trace
        with malformed("trace"):
            answer = integer(trace["answer"])
            yield "trace", Labels(answer, list(map(box, trace["annotation"])))
            # These are the boxes that the read-back fits to the picture.
            yield "trace", Labels(answer, self.rescaled(list(map(box, trace["annotation_px"]))))
        if self.shard.settings.layout == "verl":
            with malformed("reward_model"):
                truth = parse("ground_truth", self.fields["reward_model"]["ground_truth"])
                yield "reward_model", read_labels(truth["answer_gt"], truth["annotation_gt"])
                if truth["prompt_mode"] != self.mode:
                    raise ValueError("its prompt_mode is not the row's")

    def row_faults(self) -> Iterator[GridError]:
        yield from self._place_faults()
        tokens = int(self.shard.settings.layout != "trl")
        with malformed("prompt"):
            for text in self._prompts():
                if text.count(IMAGE_TOKEN) != tokens or not text.removeprefix(IMAGE_TOKEN):
                    raise ValueError(f"it must have words and {tokens} {IMAGE_TOKEN} tokens")

    def _place_faults(self) -> Iterator[GridError]:
        """The manifest says which instance each row is, which exposes any repeated or moved row."""
        settings, slot, trace = self.shard.settings, self.shard.slot, self._trace
        task, position, twin = settings.place(slot.rows[self.row])
        seed, first_index = settings.series(slot.split)
        index = first_index + position
        with malformed("trace"):
            if slot.split != settings.splits[0][0]:
                index += trace["index"] // REDRAW * REDRAW
            due = instance_id(settings.id_prefix(task, seed), index, twin)
            fields = (
                ("instance_id", self.instance_id, due),
                ("task", self.task, task),
                ("prompt_mode", self.mode, settings.mode),
                ("the trace's task", trace["task"], TASKS[task].id),
                ("the trace's seed", trace["seed"], seed),
                ("the trace's index", trace["index"], index),
                ("the trace's generator", trace["generator_version"], settings.generator_version),
            )
            wrong: list[tuple[str, object, object]] = [
                field for field in fields if field[1] != field[2]
            ]
            asked, recorded = settings.keywords(task) | {"twin": twin}, trace["parameters"]
            if not TASKS[task].agrees(asked, recorded):
                wrong.append(("the trace's parameters", recorded, asked))
            elif settings.has_levels:
                level = recorded.get("level", TASKS[task].default_level)
                stated = {"level": self.level(), "the trace's level": level_of(trace)}
                wrong += [(name, found, level) for name, found in stated.items() if found != level]
        for name, found, wanted in wrong[:1]:
            message = f"{name} is {found!r:.80}, where the manifest implies {wanted!r:.80}"
            yield GridError(message, "wrong_row")

    def picture_faults(self, image: Image.Image) -> Iterator[GridError]:
        # The read-back takes its geometry from the trace, which must be within the limits.
        self.scene()
        with malformed("trace"):
            lists = (self._trace.get(key, ()) for key in ("annotation_px", "chests", "blockers"))
            check_size("the scene", sum(map(len, lists)), MAX_SCENE_BOXES, "boxes")
        palette = image.getpalette() if image.mode == "P" else None
        pixels = np.asarray(image if palette else image.convert("RGB"))
        for fault in picture_faults(self._trace, pixels, palette):
            yield GridError(fault, "wrong_picture")
