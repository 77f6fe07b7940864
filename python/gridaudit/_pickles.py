"""The stored form of the results that are dataclasses."""

from dataclasses import fields
from typing import Any

from gridaudit._errors import GridError

_VERSION = 1


class Versioned:
    """Pickles a dataclass as a format version and its fields in order.

    A change to any subclass's fields needs a new version, and a migration in `__setstate__`.
    """

    def __getstate__(self: Any) -> tuple[Any, ...]:
        return (_VERSION, *(getattr(self, field.name) for field in fields(self)))

    def __setstate__(self: Any, state: tuple[Any, ...]) -> None:
        version, *values = state
        if version != _VERSION:
            message = f"this {type(self).__name__} was pickled in format {version}"
            raise GridError(f"{message}; upgrade gridaudit", "newer_format")
        self.__init__(*values)
