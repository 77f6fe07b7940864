"""`--config FILE`: a TOML table of flags, so that a game states its legend once."""

import argparse
import difflib
import tomllib
from collections.abc import Collection, Mapping
from typing import Any

from gridaudit._errors import GridError
from gridaudit.maps.source.file import decode, read_bytes
from gridaudit.maps.wording import quoted

_MAX_BYTES = 1 << 20


def apply_config(args: argparse.Namespace, flags: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """Set and list each flag that the command line left out. `flags` holds argparse's settings."""
    applied = []
    for key, value in _table(args.config, flags).items():
        name = key.replace("_", "-")
        if name not in flags:
            nearest = difflib.get_close_matches(name[:80], flags, 1, 0)[0]
            problem = f"{quoted(key)} is not a flag of a map command; the nearest is {nearest!r}"
            raise GridError(f"{args.config}: {problem}", "bad_config")
        if wanted := _wanted(value, flags[name]):
            raise GridError(f"{args.config}: {key} must be {wanted}", "bad_config")
        # `links = 12` is `--links 12`, which in a drawing is two symbols.
        if type(value) is int and "type" not in flags[name]:
            value = str(value)
        if getattr(args, name.replace("-", "_"), None) is None:
            setattr(args, name.replace("-", "_"), value)
            applied.append(name.replace("-", "_"))
    return applied


def _table(path: str, flags: Collection[str]) -> dict[str, Any]:
    """`[tool.gridaudit]` or `[gridaudit]` if the file has one, and else all of it."""
    with open(path, "rb") as stream:
        text = decode(read_bytes(stream, path, _MAX_BYTES), path)
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise GridError(f"{path}: not valid TOML: {error}", "bad_config") from None
    for holder in (table.get("tool"), table):
        if isinstance(holder, dict) and isinstance(own := holder.pop("gridaudit", None), dict):
            for key, value in table.items():
                if key == "gridaudit" or (
                    key.replace("_", "-") in flags and type(value) is not dict
                ):
                    problem = f"{key} stands apart from the other flags; put them all in one table"
                    raise GridError(f"{path}: {problem}", "bad_config")
            return own
    return table


def _wanted(value: object, settings: Mapping[str, Any]) -> str | None:
    """What a flag takes, unless the value is that."""
    if settings.get("action") == "store_true":
        return None if isinstance(value, bool) else "true or false"
    if choices := settings.get("choices"):
        is_choice = type(value) in (str, int) and value in choices
        return None if is_choice else f"one of {', '.join(map(repr, choices))}"
    if settings.get("type") is int:
        return None if type(value) is int else "a whole number"
    if settings["metavar"] == "FILE":
        return None if isinstance(value, str) and "\0" not in value else "a string that is a path"
    if settings["metavar"] == "NAME":
        return None if type(value) in (str, int) else "a string"
    if "HEIGHT" in settings["metavar"]:
        are_numbers = isinstance(value, list) and all(type(item) in (int, float) for item in value)
        return None if are_numbers or isinstance(value, str) else "two numbers, as in [3.5, 6]"
    items = value if isinstance(value, list) else [value]
    is_symbols = all(type(item) in (str, int) for item in items)
    return None if is_symbols else "a string, a whole number, or a list of them"
