"""The stored form of the results that are dataclasses."""

from dataclasses import fields
from typing import Any, ClassVar

from gridaudit._errors import GridError


class Versioned:
    """Pickles a dataclass as a format version and its fields in order.

    To change a subclass, add fields at its end, with the defaults that an older pickle should get,
    and add its former number of fields to `_FIELDS_IN_OLDER_FORMATS`. That makes a new version.
    """

    _FIELDS_IN_OLDER_FORMATS: ClassVar[tuple[int, ...]] = ()

    def __getstate__(self: Any) -> tuple[Any, ...]:
        version = len(self._FIELDS_IN_OLDER_FORMATS) + 1
        return (version, *(getattr(self, field.name) for field in fields(self)))

    def __setstate__(self: Any, state: tuple[Any, ...]) -> None:
        version, *values = state
        known = enumerate((*self._FIELDS_IN_OLDER_FORMATS, len(fields(self))), 1)
        if (version, len(values)) not in known:
            message = f"this {type(self).__name__} was pickled in format {version}"
            raise GridError(f"{message}; upgrade gridaudit", "newer_format")
        self.__init__(*values)
