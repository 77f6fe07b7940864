"""How each mark looks in the terminal and in a PNG."""

from typing import NamedTuple

from gridaudit.cli._picture import Mark


class Look(NamedTuple):
    """`sprite` is drawn in `colour` over `ground`; with none, `colour` fills the cell."""

    meaning: str
    character: str
    ansi: str
    colour: tuple[int, int, int]
    sprite: str = ""
    ground: Mark | None = None


_DISC = "........ ..####.. .######. .######. .######. .######. ..####.. ........"
_BOX = "........ .######. .######. .#....#. .##..##. .######. .######. ........"
_CROSS = "##....## ###..### .######. ..####.. ..####.. .######. ###..### ##....##"
_DIAMOND = "...##... ..####.. .######. ######## ######## .######. ..####.. ...##..."
_RING = ".######. ######## ##....## ##....## ##....## ##....## ######## .######."

# Blue against orange, and a shape for each mark, so that none depends on telling red from green.
LOOKS = {
    Mark.WALL: Look("wall", "#", "2", (48, 52, 62)),
    Mark.REACHED: Look("reached", "+", "36", (176, 214, 240)),
    Mark.CUT_OFF: Look("cut off", ".", "33", (250, 206, 140)),
    Mark.BLOCKER: Look("blocker", "O", "0", (120, 120, 126), _DISC),
    Mark.CHEST: Look("chest", "C", "1;32", (0, 128, 88), _BOX, Mark.REACHED),
    Mark.IN_THE_WAY: Look("blocker to remove", "!", "1;35", (150, 40, 190), _RING),
    Mark.START: Look("start", "S", "1;34", (16, 76, 190), _DIAMOND, Mark.REACHED),
    Mark.MISSED: Look("missed chest", "X", "1;31", (208, 24, 36), _CROSS, Mark.CUT_OFF),
}

PAPER = (255, 255, 255)

# For numbering the maps on a sheet, three pixels by five.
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
