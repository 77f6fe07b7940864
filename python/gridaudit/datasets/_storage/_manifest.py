"""`manifest.json`: the settings, and once the dataset is finished, each shard's digest."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gridaudit._errors import GridError
from gridaudit.datasets._settings import (
    BOARD,
    DUNGEON,
    LAYOUTS,
    MAX_COUNT,
    MAX_SHARD_SIZE,
    MAX_SHARDS,
    Settings,
    one_of,
    whole,
)
from gridaudit.datasets._storage._reading import (
    MAX_MANIFEST_BYTES,
    check_size,
    malformed,
    read_file,
)
from gridaudit.tasks._prompts import MODES

MANIFEST = "manifest.json"
FORMAT = "gridaudit"
FORMAT_VERSION = 1

_LONGEST_PARAMETERS = 1000


@dataclass(frozen=True)
class Shard:
    """A finished shard. `path` is relative to the dataset's folder."""

    path: str
    rows: int
    bytes: int
    sha256: str


def parquet_files(folder: Path) -> set[str]:
    """The files that the card's `data/*.parquet` matches."""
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
            "format_version": FORMAT_VERSION,
            **asdict(self.settings),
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
            return _version_1(content)
    except GridError as error:
        raise GridError(f"{where}: {error}", "bad_manifest") from None


def _version_1(content: dict[str, Any]) -> Manifest:
    whole("format_version", content["format_version"], 1)
    settings = Settings(
        whole("generator_version", content["generator_version"]),
        [one_of("a task", task, (BOARD, DUNGEON)) for task in content["tasks"]],
        whole("count", content["count"], 1, MAX_COUNT),
        whole("seed", content["seed"]),
        {**content["parameters"]},
        one_of("mode", content["mode"], MODES),
        one_of("layout", content["layout"], LAYOUTS),
        whole("shard_size", content["shard_size"], 1, MAX_SHARD_SIZE),
    )
    if len(set(settings.tasks)) < len(settings.tasks):
        raise ValueError("it lists a task twice")
    check_size("parameters", len(repr(settings.parameters)), _LONGEST_PARAMETERS, "characters")
    whole("the number of shards", settings.shard_count, 1, MAX_SHARDS)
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
    for number, shard in enumerate(shards):
        if shard.rows != (rows := len(settings.rows_of(number))):
            raise ValueError(f"it gives shard {number} {shard.rows} rows, not {rows}")
    return Manifest(settings, shards)
