"""Install a wheel, an sdist or a git URL in a clean environment, and use it as a newcomer would."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]

AUDITS = """
import sys, numpy, gridaudit as ga
grid = ["..#.", "#.#."]
assert ga.region_size(grid, (0, 0)) == 3
assert ga.region(numpy.array([[1, 0], [1, 1]]), (0, 0)).cells.tolist() == [[0, 0], [1, 0], [1, 1]]
assert ga.reachable(grid, (0, 0), [(1, 1), (1, 3)]).missed == (1,)
assert ga.coverage(grid, [(0, 0), (0, 0)], 0.5).remaining == 2
assert ga.batch.component_count(numpy.eye(3, dtype=bool)[None]).tolist() == [3]
assert ga.distances(grid, (0, 0)).max() == 2
print("works on Python", sys.version.split()[0], "with numpy", numpy.__version__)
"""


def oldest_numpy() -> str:
    (requirement,) = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"][
        "dependencies"
    ]
    return str(requirement.replace(">=", "=="))


def path_without_rust() -> str:
    folders = os.environ["PATH"].split(os.pathsep)
    has_rust = (
        any(shutil.which(tool, path=each) for tool in ("cargo", "rustc")) for each in folders
    )
    return os.pathsep.join(each for each, rust in zip(folders, has_rust, strict=True) if not rust)


def try_install(source: str, python: str, extra_requirements: list[str], folder: Path) -> None:
    hidden = ("PYTHONPATH", "VIRTUAL_ENV", "PYO3_PYTHON")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    if source.endswith(".whl"):
        environment["PATH"] = path_without_rust()

    def run(*command: str | Path) -> str:
        return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")

    run(python, "-m", "venv", "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", source, *extra_requirements)

    dungeon = PROJECT / "examples" / "maps" / "dungeon.txt"
    chests = json.loads(run(programs / "gridaudit", "chests", dungeon, "--json"))
    assert (chests["count"], chests["total"]) == (2, 3), chests
    for task in ("reachable_region_size", "reachable_chest_count"):
        run(
            programs / "gridaudit", "sample", task, "--seed", "1", "--boxes", "--out", f"{task}.png"
        )
        assert (folder / f"{task}.png").read_bytes().startswith(b"\x89PNG"), task
    print(run(programs / "python", "-c", AUDITS), end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to try")
    parser.add_argument("--oldest-numpy", action="store_true", help="pin the declared minimum")
    args = parser.parse_args()
    source = args.source if "://" in args.source else str(Path(args.source).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        try_install(source, args.python, [oldest_numpy()] * args.oldest_numpy, Path(scratch))
