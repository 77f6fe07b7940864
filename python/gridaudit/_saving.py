"""Saving a picture or a page without risk to the file that it replaces."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path


def save_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write `data` to `path`. If that fails, an earlier file stays, and the `OSError` names `path`.

    A link is followed, and an earlier file's mode is kept.
    """
    try:
        if _is_stream(Path(path)):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def _is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe or standard output, whose reader would miss a new file."""
    with suppress(OSError):
        return path.exists() and (not path.is_file() or os.path.samestat(path.stat(), os.fstat(1)))
    return False


def _replace(file: Path, data: bytes) -> None:
    # Renaming would go over a read-only file, which opening refuses.
    with suppress(FileNotFoundError):
        os.close(os.open(file, os.O_WRONLY))
    part = file.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with part.open("xb") as stream:
            with suppress(FileNotFoundError):
                shutil.copymode(file, part)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(part, file)
    finally:
        part.unlink(missing_ok=True)
