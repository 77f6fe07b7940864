"""Keeping a second run out of a folder."""

import sys
import tempfile
from pathlib import Path

import filelock

from gridaudit._errors import GridError


def acquired(folder: Path, workshop: Path) -> filelock.BaseFileLock:
    """The lock on `folder`, held. Its file is in `workshop`."""
    lock: filelock.BaseFileLock
    if cause := _flock_refusal(workshop):
        # This lock is the file itself, so it can outlive a killed run.
        lock = filelock.SoftFileLock(workshop / "lock.pid")
        busy = (
            f"this filesystem has no flock ({cause}), and the lock file {lock.lock_file} exists; "
            "delete it if no other run is writing there"
        )
    else:
        # The system releases this one when its process dies.
        lock = filelock.FileLock(workshop / "lock")
        busy = f"another run is writing there, and holds the lock file {lock.lock_file}"
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise GridError(f"{folder}: {busy}", "folder_in_use") from None
    return lock


def _flock_refusal(place: Path) -> str | None:
    """Why a file here cannot be locked, if it cannot.

    filelock takes some refusals for another holder. A new file has none, so trying one tells.
    """
    if sys.platform != "win32":
        import fcntl

        with tempfile.TemporaryFile(dir=place, suffix=".part") as file:
            try:
                fcntl.flock(file.fileno(), fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                return error.strerror or repr(error)
    return None
