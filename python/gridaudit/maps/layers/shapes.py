"""The shapes that an editor draws, and the transforms that put them in their places."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

# (x, y), with y growing downwards.
Point = tuple[float, float]

# An ellipse drawn with this many sides is true to 1 part in 13,000 of its radius.
_CURVE_SIDES = 256
_CIRCLE = [
    (math.cos(angle), math.sin(angle))
    for angle in (math.tau * (side + 0.5) / _CURVE_SIDES for side in range(_CURVE_SIDES))
]


class Transform(NamedTuple):
    """Takes the point (u, v) to (a u + b v + x, c u + d v + y)."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    def __call__(self, u: float, v: float) -> Point:
        return self.a * u + self.b * v + self.x, self.c * u + self.d * v + self.y

    def then(self, after: "Transform") -> "Transform":
        """This transform, followed by another."""
        a, b, c, d, _, _ = after
        return Transform(
            a * self.a + b * self.c,
            a * self.b + b * self.d,
            c * self.a + d * self.c,
            c * self.b + d * self.d,
            *after(self.x, self.y),
        )

    def moved(self, x: float, y: float) -> "Transform":
        """This transform, followed by a shift."""
        return Transform(*self[:4], self.x + x, self.y + y)

    def turned(self, degrees: float) -> "Transform":
        """This transform, followed by a clockwise turn."""
        if not degrees:
            return self
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.then(Transform(cos, -sin, sin, cos))


IDENTITY = Transform()

# How a tile is flipped, as the three top bits of a Tiled gid say it. The diagonal comes first.
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 4, 2, 1


def flipping(flips: int) -> Transform:
    """What some flips do to a direction on the screen."""
    across, down = (-1 if flips & bit else 1 for bit in (FLIPPED_ACROSS, FLIPPED_DOWN))
    return (
        Transform(0, across, down, 0) if flips & FLIPPED_DIAGONALLY else Transform(across, d=down)
    )


class Shape(NamedTuple):
    """An outline in its own coordinates, which `transform` takes to those of its level."""

    kind: Literal["box", "ellipse", "capsule", "polygon", "polyline"]
    # Left, top, right and bottom.
    bounds: tuple[float, float, float, float]
    transform: Transform = IDENTITY
    points: Sequence[Point] = ()

    @property
    def centre(self) -> Point:
        """The middle of its bounds, in the level."""
        left, top, right, bottom = self.bounds
        return self.transform((left + right) / 2, (top + bottom) / 2)

    @property
    def is_point(self) -> bool:
        """Whether it has no size."""
        return self.bounds[:2] == self.bounds[2:]

    def foot(self, cell_height: float) -> Point:
        """A point of the cell that it stands on: just above the middle of its lowest edge."""
        x, middle = self.centre
        bottom = max(self.transform(u, v)[1] for u in self.bounds[::2] for v in self.bounds[1::2])
        return x, max(middle, bottom - cell_height / 4)

    def then(self, after: Transform) -> "Shape":
        """This shape, transformed further."""
        return Shape(self.kind, self.bounds, self.transform.then(after), self.points)

    def corners(self) -> Sequence[Point]:
        """The corners of its outline, in its own coordinates."""
        left, top, right, bottom = self.bounds
        if self.kind == "box":
            return (left, top), (right, top), (right, bottom), (left, bottom)
        if self.kind in ("polygon", "polyline"):
            return self.points
        across, down = (right - left) / 2, (bottom - top) / 2
        x_radius, y_radius = (across, down) if self.kind == "ellipse" else [min(across, down)] * 2
        return [
            (
                left + across + math.copysign(across - x_radius, cos) + x_radius * cos,
                top + down + math.copysign(down - y_radius, sin) + y_radius * sin,
            )
            for cos, sin in _CIRCLE
        ]
