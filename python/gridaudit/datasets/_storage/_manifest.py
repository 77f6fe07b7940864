"""`manifest.json`: the settings, and once the dataset is finished, each shard's digest."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gridaudit._errors import GridError
from gridaudit.datasets._settings import (
    FORMAT_VERSION,
    LAYOUTS,
    Recipe,
    Settings,
    flag,
    one_of,
    sharded,
    whole,
)
from gridaudit.datasets._storage._reading import (
    MAX_MANIFEST_BYTES,
    check_size,
    malformed,
    read_file,
)
from gridaudit.tasks._registry import MODES, TASKS
from gridaudit.tasks._series import TRAIN

MANIFEST = "manifest.json"
FORMAT = "gridaudit"

_LONGEST_PARAMETERS = 1000


@dataclass(frozen=True)
class Shard:
    """A finished shard. `path` is relative to the dataset's folder."""

    path: str
    rows: int
    bytes: int
    sha256: str


def parquet_files(folder: Path) -> set[str]:
    """The files that a loader could take for shards."""
    return {f"data/{path.name}" for path in folder.glob("data/[!.]*.parquet")}


def measure(file: Path) -> tuple[int, str]:
    """A file's size and SHA-256."""
    with file.open("rb") as stream:
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        return stream.tell(), sha256


@dataclass(frozen=True)
class Manifest:
    """`shards` is empty until the dataset is finished."""

    settings: Settings
    shards: tuple[Shard, ...] = ()

    def text(self) -> str:
        content = {
            "format": FORMAT,
            "format_version": self.settings.format_version,
            **self.settings.stored(),
            "complete": bool(self.shards),
            "shards": [asdict(shard) for shard in self.shards],
        }
        return json.dumps(content, indent=2) + "\n"


def read_manifest(folder: Path) -> Manifest:
    """The folder's manifest, of this or any earlier format version."""
    where = folder / MANIFEST
    try:
        content = json.loads(read_file(folder, MANIFEST, MAX_MANIFEST_BYTES))
    except GridError as error:
        raise GridError(f"{where}: {error}", error.code) from None
    except (ValueError, RecursionError) as error:
        raise GridError(f"{where}: not JSON: {error}", "bad_manifest") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise GridError(f"{where}: not the manifest of a gridaudit dataset", "not_a_dataset")
    version = content.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise GridError(
            f"{where}: the dataset has format version {version}, and this release reads up to "
            f"version {FORMAT_VERSION}; upgrade gridaudit",
            "newer_format",
        )
    try:
        with malformed("the manifest"):
            return _manifest(content)
    except GridError as error:
        raise GridError(f"{where}: {error}", "bad_manifest") from None


def _manifest(content: dict[str, Any]) -> Manifest:
    version = whole("format_version", content["format_version"], 1)
    rows = Recipe(
        whole("generator_version", content["generator_version"]),
        [one_of("a task", task, list(TASKS)) for task in content["tasks"]],
        whole("seed", content["seed"]),
        {**content["parameters"]},
        one_of("mode", content["mode"], MODES),
        one_of("layout", content["layout"], LAYOUTS),
        version >= 3 and flag("twins", content["twins"]),
    )
    if not rows.tasks or len(set(rows.tasks)) < len(rows.tasks):
        raise ValueError("it must list one or more tasks, each once")
    check_size("parameters", len(repr(rows.parameters)), _LONGEST_PARAMETERS, "characters")
    for task in rows.tasks:
        rows.keywords(task)
    if version == 1:
        splits = [(TRAIN, content["count"])]
    else:
        splits = [(split["name"], split["count"]) for split in content["splits"]]
    settings = sharded(rows, splits, content["shard_size"], version)
    if whole("count", content["count"]) != settings.count:
        raise ValueError(f"count is not the {settings.count} that its splits add up to")
    if not content["complete"]:
        return Manifest(settings)
    shards = tuple(
        Shard(
            str(shard["path"]),
            whole("a shard's rows", shard["rows"]),
            whole("a shard's bytes", shard["bytes"]),
            str(shard["sha256"]),
        )
        for shard in content["shards"]
    )
    if len(shards) != settings.shard_count:
        raise ValueError(f"it lists {len(shards)} shards, not {settings.shard_count}")
    for slot, shard in zip(settings.slots(), shards, strict=True):
        if shard.rows != (rows_due := len(slot.rows)):
            raise ValueError(f"it gives shard {slot.number} {shard.rows} rows, not {rows_due}")
    return Manifest(settings, shards)
