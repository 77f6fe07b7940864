import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from gridaudit.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "maps"


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Work in a folder that holds the example maps, and save more maps there."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")

    def write(text, name="map.txt"):
        Path(name).write_bytes(text.encode())
        return name

    return write


@pytest.fixture
def gridaudit(save, capsys):
    """Run the command line in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run
