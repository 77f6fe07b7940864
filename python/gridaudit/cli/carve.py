"""`gridaudit carve`: a carve record in, the contract's five fields out."""

import argparse
import json
from typing import Any

import gridaudit as ga
from gridaudit.cli._inputs import expand, opened, source_name
from gridaudit.cli._terminal import complain
from gridaudit.maps.source.file import decode, read_bytes
from gridaudit.maps.source.json_text import json_values
from gridaudit.maps.wording import Places, counted

HELP = "audit a random walk's visits against its carve target"

# The largest record that the contract allows is under 1 MB, however it is indented.
_MAX_BYTES = 1 << 26


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        metavar="RECORD",
        help="a JSON file with walkableCellBoard, visitedCellCoordinates and "
        "callerTargetCarveFraction; - is standard input",
    )
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is not met")
    parser.add_argument("--json", action="store_true", help="no effect: the output is always JSON")


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in expand(args.records):
        try:
            records = _read(path)
        except (ga.GridError, OSError) as error:
            complain(error)
            records, status = [], 2
        for label, record in records:
            status = max(status, _audit(label, record, args.check))
    return status


def _read(path: str) -> list[tuple[str, Any]]:
    """The records of a JSON or JSON Lines file, each with what messages call it."""
    source = source_name(path)
    with opened(path) as stream:
        text = decode(read_bytes(stream, source, _MAX_BYTES), source)
    found = list(json_values(text, source))
    if not found:
        raise ga.GridError(f"{source}: no JSON record found", "bad_json")
    places = Places(source, text)
    return [(places.at(offset) if len(found) > 1 else source, value) for value, offset in found]


def _audit(label: str, record: object, check: bool) -> int:
    if not isinstance(record, dict):
        complain(f"{label}: a carve record is a JSON object, in curly brackets")
        return 2
    try:
        result = ga.carve_percent_target(record)
    except ga.GridError as error:
        complain(f"{label}: {error}")
        return 2
    print(json.dumps(result))
    if check and not result["callerTargetMet"]:
        short = counted(int(result["additionalUniqueCellsToCallerTarget"]), "cell")
        complain(f"check failed: {label}: {short} short of the target")
        return 1
    return 0
