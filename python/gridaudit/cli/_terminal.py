"""Writing to a terminal or a log: colour and one-line complaints."""

import io
import os
import sys

from gridaudit._harmless import harmless


def tolerate_any_character() -> None:
    """Make a character that the terminal cannot encode print as an escape, not raise."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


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
    print(f"gridaudit: {harmless(str(problem))}", file=sys.stderr)


def amount(count: int, noun: str) -> str:
    """`1 row`, `20,000 rows`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
