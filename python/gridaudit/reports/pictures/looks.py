"""What a picture can show in a cell, and how that looks in the terminal and in a PNG."""

from enum import IntEnum
from typing import NamedTuple

Colour = tuple[int, int, int]

# How many links, locks and regions are told apart.
LINK_KINDS = 10
LOCK_KINDS = 8
REGION_KINDS = 6


class Mark(IntEnum):
    """What a cell is. Where marks compete for a pixel, the later one wins.

    A ledge's direction, a link's number or a lock's number is added to the first of its kind.
    """

    WALL = 0
    REACHED = 1
    # Outside every level of a world, and the paper that a picture is drawn on.
    OUTSIDE = 2
    CUT_OFF = 3
    REGION = 4
    LADDER = REGION + REGION_KINDS
    PLATFORM = LADDER + 1
    DEADLY = PLATFORM + 1
    # These six are lines in a PNG.
    BORDER = DEADLY + 1
    FOOTHOLD = BORDER + 1
    THIN_WALL = FOOTHOLD + 1
    LEADS_TO = THIN_WALL + 1
    WALK = LEADS_TO + 1
    AIR = WALK + 1
    LEDGE = AIR + 1
    BLOCKER = LEDGE + 4
    LINK = BLOCKER + 1
    PORTAL = LINK + LINK_KINDS
    DOOR = PORTAL + 1
    KEY = DOOR + LOCK_KINDS
    SWITCH = KEY + LOCK_KINDS
    CHEST = SWITCH + LOCK_KINDS
    GOAL = CHEST + 1
    DIG = GOAL + 1
    IN_THE_WAY = DIG + 1
    START = IN_THE_WAY + 1
    MISSED = START + 1
    BROKEN = MISSED + 1
    STUCK = BROKEN + 1


MARKS = max(Mark) + 1
PAPER, INK = Mark.OUTSIDE, Mark.WALL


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
_LADDER = ".#....#. .######. .#....#. .#....#. .#....#. .######. .#....#. .#....#."
_PLATFORM = "######## ######## .#....#. ........ ........ ........ ........ ........"
_SPIKES = "........ .#...#.. .#...#.. ###.###. ###.###. ###.###. ######## ########"
_ARCH = "..####.. .##..##. ##....## ##.##.## ##.##.## ##....## .##..##. ..####.."
_BROKEN = "#.####.# .##..##. ###..### #..##..# #..##..# ###..### .##..##. #.####.#"
_LEVER = ".....##. .....##. ....#... ...#.... ...#.... .######. ######## ########"

# Three pixels by five, for numbering links.
_DIGITS = (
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
_REGION_COLOURS = (
    (176, 214, 240),
    (250, 206, 140),
    (176, 226, 180),
    (226, 186, 236),
    (244, 236, 150),
    (246, 176, 176),
)


def _numbered(digit: int) -> str:
    """A tile with a digit cut out of it."""
    rows = [f"###{row.translate(str.maketrans('#.', '.#'))}##" for row in _DIGITS[digit].split()]
    return " ".join([".######.", *rows, "########", ".######."])


# Blue against orange, and a shape for each mark, so that none depends on telling red from green.
LOOKS: dict[int, Look] = {
    Mark.WALL: Look("wall", "#", "2", (48, 52, 62)),
    Mark.REACHED: Look("reached", "+", "36", (176, 214, 240)),
    Mark.CUT_OFF: Look("cut off", ".", "33", (250, 206, 140)),
    Mark.OUTSIDE: Look("outside", " ", "0", (255, 255, 255)),
    Mark.LADDER: Look("ladder", "H", "33", (150, 104, 48), _LADDER),
    Mark.PLATFORM: Look("platform", "=", "33", (120, 84, 40), _PLATFORM),
    Mark.DEADLY: Look("deadly", "x", "31", (150, 20, 20), _SPIKES, PAPER),
    Mark.BORDER: Look("edge of a level", " ", "0", (128, 134, 150)),
    Mark.FOOTHOLD: Look("can stand here", "_", "32", (0, 190, 90)),
    Mark.THIN_WALL: Look("thin wall", "|", "2", (48, 52, 62)),
    Mark.LEADS_TO: Look("where a portal leads", "-", "35", (200, 60, 220)),
    Mark.AIR: Look("in the air", "'", "1;34", (20, 40, 150)),
    Mark.PORTAL: Look("portal", "@", "1;35", (170, 30, 200), _ARCH, PAPER),
    Mark.BROKEN: Look("broken portal", "&", "1;31", (214, 24, 70), _BROKEN, PAPER),
    **{Mark.REGION + n: Look("region", "+", "0", each) for n, each in enumerate(_REGION_COLOURS)},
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
        first + n: Look(
            meaning, letters[n], ansi, colour, sprite, PAPER if meaning == "switch" else None
        )
        for first, meaning, letters, sprite in (
            (Mark.KEY, "key", "kabefhjm", _KEY),
            (Mark.SWITCH, "switch", "/" * LOCK_KINDS, _LEVER),
            (Mark.DOOR, "door", "KABEFHJM", _DOOR),
        )
        for n, (ansi, colour) in enumerate(_LOCK_COLOURS)
    },
}

PALETTE = bytes(part for mark in range(MARKS) for part in LOOKS[mark].colour)
