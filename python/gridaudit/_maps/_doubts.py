"""Warnings about a reading that may not be the one that was meant."""

from collections.abc import Hashable


class Doubts:
    """Collects warnings over one file or many, each kind of them once."""

    def __init__(self) -> None:
        self._raised: set[Hashable] = set()
        self._pending: list[str] = []
        # None for a name that some map has held.
        self._absent: dict[Hashable, str | None] = {}

    def warn(self, message: str, kind: Hashable = None) -> None:
        """Add a warning, unless one of this `kind`, or else of these words, came before."""
        if (kind or message) not in self._raised:
            self._raised.add(kind or message)
            self._pending.append(message)

    def look_for(self, name: Hashable, held: bool, message: str) -> None:
        """Note whether a file holds a name. `message` is the warning if no file ever does."""
        if held:
            self._absent[name] = None
        else:
            self._absent.setdefault(name, message)

    def take(self, *, last: bool) -> list[str]:
        """The warnings since the previous call. `last` says that no more files will be read."""
        messages, self._pending = self._pending, []
        if last:
            messages += dict.fromkeys(filter(None, self._absent.values()))
            self._absent.clear()
        return messages
