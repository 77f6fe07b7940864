"""How much jump a side view needs, to a tenth of a tile. Each figure is tried on the engine.

More distance never reaches less, so it is bisected. More height at the same distance means a
steeper fall, which can reach less. So heights are tried upwards, tile by tile, and only the last
tile is bisected.
"""

import math
from collections.abc import Callable, Iterable

from gridaudit._errors import GridError
from gridaudit._native import Moves
from gridaudit.maps.cells import Cell
from gridaudit.maps.legend.options import SideView
from gridaudit.reports.game import Game, Reach

# In tenths of a tile: the least and the most that `Jump` takes.
_LOWEST, _HIGHEST, _FARTHEST = 2, 320, 640
_TILES_TRIED_ONE_BY_ONE = 8
_MOST_JUMPS_TRIED = 100


class Margins:
    """The margins of one map, whose player has the jump `own`."""

    def __init__(self, game: Game, own: SideView) -> None:
        self._game = game
        self._own = own
        self._reaches: dict[tuple[float, float], Reach] = {}

    def _moves(self, height: float, distance: float) -> Moves:
        return self._game.plan.moves_with(self._own._replace(height=height, distance=distance))

    def _has(self, cell: Cell, height: float, distance: float) -> bool:
        if (height, distance) not in self._reaches:
            self._reaches[height, distance] = self._game.reach(moves=self._moves(height, distance))
        return _or_false(lambda: self._reaches[height, distance].has(cell))

    def to_reach(self, cell: Cell) -> str:
        """The least height, and the least distance, that would each reach a cell that is missed."""
        height, distance = self._own[:2]
        if len(self._reaches) > _MOST_JUMPS_TRIED:
            return "is beyond the player's jump"
        first = math.floor(height) * 10 + 10
        tiles = range(first, min(first + 10 * _TILES_TRIED_ONE_BY_ONE, _HIGHEST), 10)
        heights = [*tiles, *range(tiles.stop + 40, _HIGHEST, 40), _HIGHEST]
        lengths = [n for n in (2 * _tenths(distance) + 1, _FARTHEST) if n <= _FARTHEST]
        high = _least(lambda h: self._has(cell, h, distance), _tenths(height), heights)
        far = _least(lambda d: self._has(cell, height, d), _tenths(distance), lengths)
        if high:
            other = f" (one {far:.1f} far would do too)" if far else ""
            return f"needs a jump {high:.1f} high; the player's is {_shown(height)}{other}"
        if far:
            return f"needs a jump {far:.1f} far; the player's is {_shown(distance)}"
        if self._has(cell, _HIGHEST / 10, _FARTHEST / 10):
            return "needs a jump that is both higher and longer"
        return "is beyond any jump: the way there is too narrow, or deadly"

    def to_win(self) -> str:
        """The least height, and the least distance, with which a level that is won still is."""
        game, (height, distance) = self._game, self._own[:2]

        def wins(height: float, distance: float) -> bool:
            moves = self._moves(height, distance)
            return _or_false(lambda: game.solve(game.targets, game.plan.goal, moves=moves).winnable)

        lowest = _least(lambda h: wins(h, distance), _LOWEST - 1, [_tenths(height)]) or height
        shortest = _least(lambda d: wins(height, d), 0, [_tenths(distance)]) or distance
        return (
            f"the least jump that wins is {_shown(lowest)} high, or {_shown(shortest)} far; the "
            f"player's is {_shown(height)} high and {_shown(distance)} far"
        )


def _least(
    suffices: Callable[[float], bool], too_little: int, tries: Iterable[int]
) -> float | None:
    """In tiles, a length that suffices where a tenth less does not. The arguments are in tenths."""
    for enough in tries:
        if enough > too_little and suffices(enough / 10):
            while enough - too_little > 1:
                middle = (enough + too_little) // 2
                too_little, enough = (
                    (too_little, middle) if suffices(middle / 10) else (middle, enough)
                )
            return enough / 10
        too_little = max(too_little, enough)
    return None


def _or_false(question: Callable[[], bool]) -> bool:
    """With another jump, the start may only fall to its death."""
    try:
        return question()
    except GridError as error:
        if error.code != "blocked_start":
            raise
        return False


def _tenths(tiles: float) -> int:
    return math.floor(tiles * 10 + 1e-9)


def _shown(tiles: float) -> str:
    return f"{tiles:.1f}" if round(tiles, 1) == tiles else f"{tiles:g}"
