"""A player who is seen from the side, one place and one move at a time.

`x` is the body's left edge, in 32nds of a tile. Heights are in eighths, down from the top.
The feet are in a *band*: a stretch of heights in which the body overlaps the same rows. A player's
`depth` is how far the bottom of their band is under the top of their arc, which tells their speed.
"""

import math
from collections.abc import Container, Iterator
from functools import cache
from typing import Literal, NamedTuple

from gridaudit._errors import GridError
from gridaudit._native import Jump, Moves
from gridaudit._typing import Footing
from gridaudit.reference._cells import find_area
from gridaudit.reference._graphs import spread
from gridaudit.reference._inputs import Floor, Pair
from gridaudit.reference._moves import DIRECTIONS


class Pose(NamedTuple):
    # "put" is at the start or after a link. "rise" and "fall" are at the bottom of the band.
    # "up" and "down" may first go `slide` sideways.
    motion: Literal["put", "rest", "rise", "fall", "up", "down"]
    band: int
    x: int
    depth: int = 0
    air_jumps: int = 0
    slide: int = 0


class Scenery:
    """A jump's cells and links on one grid."""

    def __init__(self, floor: Floor, moves: Moves, jump: Jump) -> None:
        self.jump, self.shape = jump, floor.shape
        self.links = [(tuple(cell), tuple(far)) for cell, far in moves.links.tolist()]
        cuts = {(tuple(cell), tuple(near)) for cell, near in moves.cuts.tolist()}
        self.forced = {cell for cell, _ in cuts}
        for row, col in self.forced:
            beside = floor.open & {(row + down, col + right) for down, right in DIRECTIONS[:4]}
            has_link = any(cell == (row, col) for cell, _ in self.links)
            if not has_link or any(((row, col), near) not in cuts for near in beside):
                raise GridError("with a jump, cuts can only make a link forced", "bad_option")
        self.ladders, self.platforms, self.deadly = (
            frozenset() if (cells := getattr(jump, name)) is None else find_area(floor, cells, name)
            for name in ("ladders", "platforms", "deadly")
        )


class Jumper:
    """The moves through the `open` cells. A slide is broken off on coming to one of `landmarks`."""

    def __init__(
        self,
        scenery: Scenery,
        open: frozenset[Pair],
        landmarks: frozenset[Pair] = frozenset(),
        door_tops: frozenset[Pair] = frozenset(),
    ) -> None:
        self._scenery, self._jump, self._open = scenery, scenery.jump, open
        self._landmarks, self._door_tops = landmarks | scenery.forced, door_tops
        self._width = 2 * math.ceil(16 * self._jump.body[0])
        self._tall = math.ceil(8 * self._jump.body[1])
        self._height = math.floor(8 * self._jump.height)
        self._deepest = math.ceil(2.25 * self._jump.height * 8) + 8
        self._body, self._fits = cache(self._find_body), cache(self._find_fits)
        self._touched = cache(lambda band, x: self._body(band, x) & self._landmarks)

    def _line(self, band: int) -> int:
        """The height of the top of `band`. In the middle of a row, the head crosses a line."""
        return 8 * (band // 2) + band % 2 * ((self._tall - 1) % 8 + 1)

    def _thickness(self, band: int) -> int:
        return self._line(band + 1) - self._line(band)

    def _cols(self, x: int) -> range:
        return range(x // 32, (x + self._width - 1) // 32 + 1)

    def _find_body(self, band: int, x: int) -> frozenset[Pair]:
        rows = range((self._line(band) - self._tall) // 8, band // 2 + 1)
        return frozenset((row, col) for row in rows for col in self._cols(x))

    def _find_fits(self, band: int, x: int) -> bool:
        body = self._body(band, x)
        return body <= self._open and body.isdisjoint(self._scenery.deadly)

    def _under(self, band: int, x: int) -> list[Pair]:
        """The cells whose tops are at the bottom of `band`."""
        is_on_a_line = band % 2 == 1 and band // 2 + 1 < self._scenery.shape[0]
        return [(band // 2 + 1, col) for col in self._cols(x) if is_on_a_line]

    def _is_floor(self, cell: Pair) -> bool:
        scenery = self._scenery
        is_ladder = cell in scenery.ladders and cell not in scenery.deadly
        return cell not in self._open or is_ladder or cell in scenery.platforms | self._door_tops

    def _carry(self, depth: int) -> float:
        """How far the player can steer while falling to `depth`, at no more than 1.5 take-offs."""
        heights = max(depth, 0) / 8 / self._jump.height
        rises = math.sqrt(heights) if heights < 2.25 else (heights + 2.25) / 3
        return rises * self._jump.distance / 2 * 32

    def _slide(self, band: int, depth: int) -> int:
        exact = self._carry(depth) - self._carry(depth - self._thickness(band))
        return max(math.floor(exact + 0.5), band % 2)

    def cells(self, pose: Pose) -> frozenset[Pair]:
        """The cells that the body overlaps."""
        return self._body(pose.band, pose.x)

    def can_rest(self, pose: Pose) -> bool:
        return pose.motion == "rest"

    def footholds(self, band: int, x: int) -> dict[Pair, Footing]:
        """The cells in which a body there stands, and the ladders that it holds."""
        ladders = self._scenery.ladders
        holds: dict[Pair, Footing] = dict.fromkeys(self._body(band, x) & ladders, "ladder")
        for row, col in filter(self._is_floor, self._under(band, x)):
            if not {(row - 1, col), (row, col)} <= ladders:
                holds[row - 1, col] = "ground"
        return holds

    def feet(self, before: Pose, pose: Pose) -> Iterator[tuple[Pair, Footing]]:
        """The cell of the feet and its kind, at each place on the move from `before` to `pose`."""
        is_link = pose.motion == "put" and pose is not before
        way = 1 if before.x < pose.x else -1
        for x in [pose.x] if is_link else range(before.x, pose.x + way, way):
            band, middle = pose.band if x == pose.x else before.band, (x + self._width // 2) // 32
            holds = self.footholds(band, x)
            if is_link or not holds:
                yield (band // 2, middle), "link" if is_link else "air"
            else:
                _, _, cell = min((kind, abs(at[1] - middle), at) for at, kind in holds.items())
                yield (band // 2, cell[1]), holds[cell]

    def put(self, cell: Pair) -> list[Pose]:
        """A player with their feet in `cell`, as near its middle as they fit, if they do."""
        band, slack = 2 * cell[0] + 1, abs(32 - self._width) // 2
        middle = 32 * cell[1] + (32 - self._width) // 2
        places = (middle + shift for shift in sorted(range(-slack, slack + 1), key=abs))
        return [Pose("put", band, x) for x in places if self._fits(band, x)][:1]

    def admitted(self, start: Pair, doors: Container[Pair], *, lenient: bool) -> list[Pose]:
        """The pose at `start`. Unless `lenient`, it must fit, and be able to live."""
        poses = [
            pose for pose in self.put(start) if not any(cell in doors for cell in self.cells(pose))
        ]
        if not lenient and not any(self.can_rest(pose) for pose, _ in spread(poses, self.steps)):
            fault = "can only fall to its death" if poses else "has no room for the body"
            raise GridError(f"start {start} {fault}", "blocked_start")
        return poses

    def steps(self, pose: Pose) -> Iterator[Pose]:
        body = self.cells(pose)
        for cell, far in self._scenery.links:
            if cell in body:
                yield from self.put(far)
        if body.isdisjoint(self._scenery.forced):
            yield from (after for after in self._moves(pose) if self._fits(after.band, after.x))

    def _moves(self, pose: Pose) -> Iterator[Pose]:
        motion, band, x, depth, air_jumps, _ = pose
        if motion == "put":
            yield Pose("fall", band, x)
        elif motion == "rest":
            yield Pose("down", band, x, 0, air_jumps, slide=1)
            yield Pose("rise", band, x, self._height, air_jumps)
            if not self.cells(pose).isdisjoint(self._scenery.ladders):
                yield Pose("rise", band - 1, x, self._height, air_jumps)
        elif motion == "rise":
            yield from self._rising(pose)
        elif motion == "fall":
            if self.footholds(band, x):
                yield Pose("rest", band, x, 0, self._jump.air_jumps)
            if air_jumps:
                yield Pose("rise", band, x, self._height, air_jumps - 1)
            platforms = self._scenery.platforms - self._scenery.ladders
            if self._jump.drop_through or platforms.isdisjoint(self._under(band, x)):
                depth = min(depth + self._thickness(band + 1), self._deepest)
                yield Pose("down", band + 1, x, depth, air_jumps, self._slide(band + 1, depth))
        else:
            yield from self._sliding(pose)

    def _rising(self, pose: Pose) -> Iterator[Pose]:
        _, band, x, depth, air_jumps, _ = pose
        slide, thickness = self._slide(band, depth), self._thickness(band)
        # A head that only touches a row is not in it, so an upper band takes an eighth to get into.
        if depth > 1 - band % 2:
            yield pose._replace(depth=depth - 1)
        rises = [(depth, air_jumps)]
        if depth <= thickness:
            yield Pose("down", band, x, depth, air_jumps, 2 * slide)
            rises += [(depth + self._height, air_jumps - 1)] * (air_jumps > 0)
        for rise, left in rises:
            if rise >= thickness + band % 2:
                yield Pose("up", band, x, rise - thickness, left, slide)

    def _sliding(self, pose: Pose) -> Iterator[Pose]:
        motion, band, x, depth, air_jumps, slide = pose
        for way in (-1, 1):
            for gone in range(slide + 1):
                there = x + way * gone
                if not self._fits(band, there):
                    break
                if self._touched(band, there) != self._touched(band, x):
                    yield pose._replace(x=there, slide=slide - gone)
                    break
                if motion == "up":
                    yield Pose("rise", band - 1, there, depth, air_jumps)
                else:
                    yield Pose("fall", band, there, depth, air_jumps)
