"""Importing what only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a missing module inside the block into a message that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name}, which comes with gridaudit's '{extra}' extra: "
            f"run pip install '.[{extra}]' in the gridaudit folder",
            name=error.name,
        ) from error
