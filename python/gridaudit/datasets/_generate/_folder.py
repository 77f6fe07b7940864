"""The output folder: taking it for one run, and files that appear whole or not at all."""

import filecmp
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import filelock

from gridaudit._errors import GridError
from gridaudit.datasets._settings import FORMAT_VERSION, Settings
from gridaudit.datasets._storage._manifest import (
    MANIFEST,
    Manifest,
    Shard,
    parquet_files,
    read_manifest,
)

# Holds the lock, the files being written and the receipts, and goes when the dataset is finished.
_WORKSHOP = ".gridaudit-unfinished"
# What systems put in a folder that its owner would call empty.
_CLUTTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"})


@contextmanager
def claimed(folder: Path, settings: Settings) -> Iterator[Manifest | None]:
    """Hold the folder for this run, and give the manifest of an earlier one, if any."""
    # Looking first leaves no trace in a folder that is refused. The look that counts is the second.
    _earlier_run(folder, settings)
    workshop = folder / _WORKSHOP
    workshop.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(workshop / "lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        message = f"{folder}: another run is writing there, and holds the lock {lock.lock_file}"
        raise GridError(message, "folder_in_use") from None
    try:
        _sweep(workshop)
        yield _earlier_run(folder, settings)
    finally:
        _sweep(workshop)
        lock.release()
    shutil.rmtree(workshop, ignore_errors=True)


def _sweep(workshop: Path) -> None:
    for leftover in workshop.glob("*.part"):
        with suppress(OSError):
            leftover.unlink()


def _earlier_run(folder: Path, settings: Settings) -> Manifest | None:
    if not os.path.lexists(folder):
        return None
    if not folder.is_dir():
        raise GridError(f"{folder}: not a folder", "folder_not_empty")
    for name in ("data", _WORKSHOP):
        if (folder / name).is_symlink():
            raise _holds(folder, f"a link named {name}")
    names = set(os.listdir(folder)) - _CLUTTER - {_WORKSHOP}
    if not names:
        return None
    if MANIFEST not in names:
        raise _holds(folder, min(names))
    try:
        manifest = read_manifest(folder)
    except GridError as error:
        if error.code == "newer_format":
            raise
        raise _holds(folder, f"a {MANIFEST} that gridaudit cannot use") from error

    if manifest.settings.format_version < FORMAT_VERSION:
        raise GridError(
            f"{folder}: holds a dataset of generator version "
            f"{manifest.settings.generator_version}, which only gridaudit's commit 4e34d15 can "
            "complete or mend; it can still be verified and scored, so choose another folder",
            "other_settings",
        )
    theirs, ours = _as_asked(manifest.settings), _as_asked(settings)
    if changes := [f"{k} {theirs[k]}, not {ours[k]}" for k in ours if theirs[k] != ours[k]]:
        raise GridError(
            f"{folder}: holds a dataset with other settings ({'; '.join(changes)}); "
            "repeat those, or choose another folder",
            "other_settings",
        )
    if strays := parquet_files(folder) - {slot.path for slot in settings.slots()}:
        raise _holds(folder, f"{min(strays)}, which is no shard of this dataset")
    return manifest


def _as_asked(settings: Settings) -> dict[str, object]:
    """The settings that a caller chooses, in the form that a message gives them."""
    splits = settings.splits
    sizes = settings.count if settings.unsplit else " ".join(f"{k}={n}" for k, n in splits)
    return {**settings.stored(), "count": sizes, "splits": None}


def _holds(folder: Path, what: str) -> GridError:
    return GridError(f"{folder}: holds {what}; choose a new or empty folder", "folder_not_empty")


@contextmanager
def appearing(folder: Path, relative: str) -> Iterator[BinaryIO]:
    """A file that takes its name in a claimed folder only once all of it is on the disk.

    A file that is there already, with the same content, is left alone.
    """
    # A unique name, since a cluster may run one shard twice at once.
    part = folder / _WORKSHOP / f"{uuid.uuid4().hex}.part"
    try:
        with part.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if not _same(part, folder / relative):
            os.replace(part, folder / relative)
    except OSError as error:
        if error.errno is None or isinstance(error, BrokenPipeError):
            raise
        advice = "finished shards are kept, and the same command will complete the dataset"
        raise OSError(error.errno, f"{error.strerror}; {advice}", str(folder / relative)) from error
    finally:
        with suppress(OSError):
            part.unlink()


def _same(new: Path, old: Path) -> bool:
    try:
        return filecmp.cmp(new, old, shallow=False)
    except OSError:
        return False


def leave_receipt(folder: Path, shard: Shard) -> None:
    """Note a shard's digest as it is written, since the manifest gets it only at the end."""
    # A lost or torn receipt costs only the time to make the shard again.
    with suppress(OSError):
        _receipt(folder, shard).write_bytes(shard.sha256.encode())


def has_receipt(folder: Path, shard: Shard) -> bool:
    """Whether an interrupted run wrote this very shard."""
    try:
        return _receipt(folder, shard).read_bytes() == shard.sha256.encode()
    except OSError:
        return False


def _receipt(folder: Path, shard: Shard) -> Path:
    return folder / _WORKSHOP / f"{Path(shard.path).name}.sha256"


def publish(folder: Path, relative: str, text: str) -> None:
    """Write a text file in a claimed folder."""
    with appearing(folder, relative) as stream:
        stream.write(text.encode())
