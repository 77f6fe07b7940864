"""Writing to a terminal or a log: colour and one-line complaints."""

import io
import os
import sys
from typing import TextIO

from gridaudit._harmless import harmless


def prepare_streams() -> None:
    """Make a closed stream discard its text, and a character that cannot be encoded an escape."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def abandon(stream: TextIO) -> None:
    """Keep Python from failing again when it flushes a stream on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and `NO_COLOR` is not set."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    # The old Windows console prints colour codes as text; newer terminals set one of these.
    return os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM"))


def complain(problem: BaseException | str) -> None:
    """Write one line on standard error, after whatever has been printed so far."""
    if isinstance(problem, OSError) and problem.filename is not None and problem.strerror:
        problem = f"{problem.filename}: {problem.strerror}"
    elif isinstance(problem, MemoryError):
        problem = "out of memory"
    sys.stdout.flush()
    try:
        print(f"gridaudit: {harmless(str(problem))}", file=sys.stderr, flush=True)
    except OSError:
        # There is nowhere left to say so, and the exit status still tells.
        abandon(sys.stderr)


def amount(count: int, noun: str) -> str:
    """`1 row`, `20,000 rows`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
