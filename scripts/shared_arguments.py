"""The text of each argument that calls share, and the tool that puts it in their docstrings.

An editor reads a docstring as it stands in the file, so each must be whole. Change a text here and
run `python scripts/shared_arguments.py`. It rewrites the `Args:` section of each public function
and class in `FILES`, in the order of the signature, and keeps the entries that are not listed here.
A test fails if a file is out of date.
"""

import ast
import re
import textwrap
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "python" / "gridaudit"
FILES = [
    PACKAGE / name
    for name in ("_native/__init__.pyi", "_native/batch.pyi", "testing/_assertions.py")
]

SHARED = {
    "grid": "The level: a 2-D array, nested lists, a list of strings, one string of lines, or a "
    "`Grid`.",
    "start": "Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.",
    "starts": "One cell, a list of cells, a `Tile` or a bool mask.",
    "goal": "Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.",
    "targets": "The cells to reach: a list of cells, a `Tile` or a bool mask.",
    "visits": "The cells that were visited, in any order. A repeat counts once.",
    "fraction": "The share of the open cells that must be visited, from 0 to 1.",
    "locks": "A `Lock` for each kind of key.",
    "boxes": "The boxes, on open cells: a list of cells, a `Tile` or a bool mask.",
    "cost": "What it costs to enter each cell: an array of the grid's shape, or a dict from tiles "
    "to numbers, with 1 for the rest. By default every cell costs 1.",
    "diagonal": "How many times its cell's cost a diagonal step costs. The default is √2.",
    "exact": 'With False, give PCGRL\'s "longest path", which takes two searches in each region '
    "and is sometimes too low.",
    "solid": "With True, the goal may be a wall or a blocker, such as a door or a monster, and "
    "only the last step enters it.",
    "max_states": "How many states a search may visit before it gives up with `too_complex`.",
    "passable": 'The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls. '
    "With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and any "
    "other value is an error.",
    "walls": "The values that are walls. All others are open. Give this or `passable`, not both.",
    "blocked": "Cells that are closed for this call, such as boulders: a list of cells, a `Tile` "
    "or a bool mask.",
    "connectivity": "4 for straight steps only, or 8 for diagonal ones too.",
    "moves": "A `Moves`, for ledges, stairs, wrapped edges and the like, in place of "
    "`connectivity`.",
    "allow_blocked_start": "A start on a wall or a blocker is an error, which catches swapped "
    "axes. With True it reaches nothing instead, and a start's `Tile` may match no cell, or "
    "several, of which the first is taken.",
}

# A call that has the argument on the left takes these texts instead. A later one wins.
INSTEAD = {
    "targets": {
        "solid": "With True, targets block the way, may sit on walls, and count as reached from a "
        "cell beside them.",
    },
    "grids": {
        "grids": "The N levels: an `(N, H, W)` array, or a list of grids.",
        "starts": "One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.",
        "goals": "One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.",
        "targets": "One list of cells, `Tile` or mask for all grids, or a list or mask for each.",
        "visits": "One list of cells for all grids, or a list of any length for each.",
        "fraction": "The share of the open cells to visit: one number, or one for each grid.",
        "locks": "One list of `Lock` for all grids, or a list for each.",
        "boxes": "One list of cells, `Tile` or mask for all grids, or a list or mask for each.",
        "cost": "What it costs to enter each cell: one dict from tiles to numbers or one `(H, W)` "
        "array for all grids, or one for each. By default every cell costs 1.",
        "blocked": "Cells that are closed for this call: one list of cells, `Tile` or mask for all "
        "grids, or a list or mask for each.",
        "moves": "One `Moves` for all grids, or a list with one for each, in place of "
        "`connectivity`.",
        "threads": "The most threads to use; by default, one for each CPU that the process may "
        "run on. It never changes a result.",
    },
    "boxes": {"goals": "Where the boxes must end, in the same forms as `boxes`."},
}

# The arguments that mean something else in one call, whose docstring keeps its own text.
OWN = {("batch", "distances", "starts")}


def _arguments(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    """The names of a function's arguments, or of a class's constructor's."""
    if isinstance(node, ast.ClassDef):
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        return next((_arguments(each)[1:] for each in methods if each.name == "__new__"), [])
    listed = [*node.args.args, node.args.vararg, *node.args.kwonlyargs]
    return [each.arg for each in listed if each]


def _section(written: str, names: list[str], place: tuple[str, str]) -> str:
    """The entries of an `Args:` section for `names`, given those that are `written` there now."""
    own = dict(re.findall(r"^ {8}\*?(\w+): (.*(?:\n {12}.*)*)", written, re.MULTILINE))
    shared = dict(SHARED)
    for sign, texts in INSTEAD.items():
        shared |= texts if sign in names else {}
    lines = []
    for name in names:
        text = shared[name] if name in shared and (*place, name) not in OWN else own.get(name)
        if text is None:
            raise SystemExit(f"{'.'.join(place)} does not explain its argument {name}")
        entry = " ".join([f"{name}:", *text.split()])
        lines += textwrap.wrap(entry, 100, initial_indent=" " * 8, subsequent_indent=" " * 12)
    return "".join(f"{line}\n" for line in lines)


def filled(path: Path) -> str:
    """The source of `path` with every `Args:` section up to date."""
    source = path.read_text("utf-8")
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            span = slice(node.body[0].lineno - 1, node.body[0].end_lineno)
            text = "".join(lines[span])
            if found := re.search(r"^    Args:\n((?: {8}.*\n)*)", text, re.MULTILINE):
                section = _section(found[1], _arguments(node), (path.stem, node.name))
                lines[span] = [text[: found.start(1)], section, text[found.end(1) :]]
    return "".join(lines)


if __name__ == "__main__":
    for path in FILES:
        path.write_text(filled(path), "utf-8")
