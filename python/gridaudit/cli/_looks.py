"""What a picture can show in a cell, and how that looks in the terminal and in a PNG."""

from enum import IntEnum
from typing import NamedTuple

Colour = tuple[int, int, int]

# How many links and locks are told apart. Any further ones look like the last.
LINK_KINDS = 10
LOCK_KINDS = 8


class Mark(IntEnum):
    """What a cell is. Where marks compete for a pixel, the later one wins.

    A ledge's direction, a link's number or a lock's number is added to the first of its kind.
    """

    WALL = 0
    REACHED = 1
    CUT_OFF = 2
    WALK = 3
    LEDGE = 4
    BLOCKER = LEDGE + 4
    LINK = BLOCKER + 1
    DOOR = LINK + LINK_KINDS
    KEY = DOOR + LOCK_KINDS
    CHEST = KEY + LOCK_KINDS
    GOAL = CHEST + 1
    DIG = GOAL + 1
    IN_THE_WAY = DIG + 1
    START = IN_THE_WAY + 1
    MISSED = START + 1
    STUCK = MISSED + 1


PAPER = max(Mark) + 1


class Look(NamedTuple):
    """`sprite` is drawn in `colour` over `ground`, or else over the cell's own floor."""

    meaning: str
    character: str
    ansi: str
    colour: Colour
    sprite: str = ""
    ground: int | None = None


_DISC = "........ ..####.. .######. .######. .######. .######. ..####.. ........"
_BOX = "........ .######. .######. .#....#. .##..##. .######. .######. ........"
_CROSS = "##....## ###..### .######. ..####.. ..####.. .######. ###..### ##....##"
_DIAMOND = "...##... ..####.. .######. ######## ######## .######. ..####.. ...##..."
_RING = ".######. ######## ##....## ##....## ##....## ##....## ######## .######."
_HATCH = "######## #..##..# #...#..# ##...#.# #.#...## #..#...# #..##..# ########"
_KEY = "........ ........ ###..... #.###### ###..#.# .....#.# ........ ........"
_DOOR = "..####.. .######. ######## ###..### ###..### ######## ######## ########"
_FLAG = ".#...... .####... .######. .######. .####... .#...... .#...... ###....."
_UP = "........ ...##... ..####.. .######. ...##... ...##... ...##... ........"
_LEFT = "........ ...#.... ..##.... .######. .######. ..##.... ...#.... ........"

# Three pixels by five, for numbering links and the maps on a sheet.
DIGITS = (
    "### #.# #.# #.# ###",
    ".#. ##. .#. .#. ###",
    "### ..# ### #.. ###",
    "### ..# ### ..# ###",
    "#.# #.# ### ..# ..#",
    "### #.. ### ..# ###",
    "### #.. ### #.# ###",
    "### ..# ..# ..# ..#",
    "### #.# ### #.# ###",
    "### #.# ### ..# ###",
)

_LOCK_COLOURS: tuple[tuple[str, Colour], ...] = (
    ("1;33", (168, 112, 0)),
    ("1;35", (186, 40, 140)),
    ("1;36", (0, 122, 140)),
    ("1;32", (84, 128, 0)),
    ("1;34", (84, 60, 200)),
    ("1;31", (140, 60, 40)),
    ("1", (20, 20, 20)),
    ("0", (110, 104, 130)),
)


def _numbered(digit: int) -> str:
    """A tile with a digit cut out of it."""
    rows = [f"###{row.translate(str.maketrans('#.', '.#'))}##" for row in DIGITS[digit].split()]
    return " ".join([".######.", *rows, "########", ".######."])


# Blue against orange, and a shape for each mark, so that none depends on telling red from green.
LOOKS: dict[int, Look] = {
    Mark.WALL: Look("wall", "#", "2", (48, 52, 62)),
    Mark.REACHED: Look("reached", "+", "36", (176, 214, 240)),
    Mark.CUT_OFF: Look("cut off", ".", "33", (250, 206, 140)),
    Mark.WALK: Look("walk", "*", "1;34", (70, 130, 220)),
    Mark.BLOCKER: Look("blocker", "O", "0", (120, 120, 126), _DISC, PAPER),
    Mark.CHEST: Look("chest", "C", "1;32", (0, 128, 88), _BOX, Mark.REACHED),
    Mark.GOAL: Look("goal", "G", "1;32", (0, 104, 60), _FLAG),
    Mark.DIG: Look("wall to dig", "%", "1;35", (214, 110, 240), _HATCH, Mark.WALL),
    Mark.IN_THE_WAY: Look("blocker to remove", "!", "1;35", (150, 40, 190), _RING, PAPER),
    Mark.START: Look("start", "S", "1;34", (16, 76, 190), _DIAMOND),
    Mark.MISSED: Look("missed chest", "X", "1;31", (208, 24, 36), _CROSS, Mark.CUT_OFF),
    Mark.STUCK: Look("stuck here", "?", "1;31", (228, 20, 60)),
    **{
        Mark.LEDGE + direction: Look("ledge", arrow, "1", (70, 60, 50), sprite)
        for direction, (arrow, sprite) in enumerate(
            zip("^<>v", (_UP, _LEFT, _LEFT[::-1], _UP[::-1]), strict=True)
        )
    },
    **{
        Mark.LINK + n: Look(
            "link", str((n + 1) % 10), "1;36", (0, 96, 120), _numbered((n + 1) % 10)
        )
        for n in range(LINK_KINDS)
    },
    **{
        first + n: Look(meaning, letters[n], ansi, colour, sprite)
        for first, meaning, letters, sprite in (
            (Mark.KEY, "key", "kabefhjm", _KEY),
            (Mark.DOOR, "door", "KABEFHJM", _DOOR),
        )
        for n, (ansi, colour) in enumerate(_LOCK_COLOURS)
    },
}

PALETTE = bytes(part for mark in range(PAPER) for part in LOOKS[mark].colour) + b"\xff\xff\xff"
