"""The file that `--png` names."""

import os
from collections.abc import Sequence

from gridaudit._errors import GridError
from gridaudit.reports.pictures.sheet import OUR_PALETTE

_PNG_MAGIC = b"\x89PNG"
_HEAD = 64


def check_writable(path: str, inputs: Sequence[str]) -> None:
    """Refuse, before any work, a picture that would replace a map or could not be written."""
    problem = None
    if path in ("", "-") or os.path.isdir(path):
        problem = "needs the name of a file"
    elif not os.path.isdir(os.path.dirname(path) or "."):
        problem = "is in a folder that does not exist"
    elif os.path.isfile(path):
        with open(path, "rb") as file:
            head = file.read(_HEAD)
        # `--png maps/*` makes the first map the picture's file, and a map may be a PNG too.
        if head and not head.startswith(_PNG_MAGIC):
            problem = "would overwrite a file that is not a PNG"
        elif head and OUR_PALETTE not in head and any(n.lower().endswith(".png") for n in inputs):
            problem = "would overwrite a PNG that may be a map; remove it, or choose another name"
        if any(os.path.exists(name) and os.path.samefile(name, path) for name in inputs):
            problem = "would overwrite an input"
    if problem:
        raise GridError(f"--png {path} {problem}", "bad_output")
