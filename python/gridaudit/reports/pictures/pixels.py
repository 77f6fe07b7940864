"""One picture as pixels, each an index into the palette."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridaudit.maps.cells import NO_CELLS, NO_STEPS
from gridaudit.reports.pictures import font
from gridaudit.reports.pictures.looks import INK, LOOKS, MARKS, PAPER, Mark
from gridaudit.reports.pictures.picture import Picture

Pixels = NDArray[np.uint8]
Points = NDArray[np.float64]

SPRITE = 8
_BEACONS = range(Mark.CHEST, MARKS)
# More lines than this would hide the map.
_MOST_PORTALS_JOINED = 200


def shrink(picture: Picture, side: int) -> Picture:
    """A picture no more than `side` across. Floor and walls are sampled; all else stays visible."""
    step = math.ceil(max(picture.marks.shape) / side)
    if step == 1:
        return picture
    marks = picture.flattened()
    sampled = marks[::step, ::step]
    highest = sampled.copy()
    for row in range(min(step, marks.shape[0])):
        lines = np.maximum.reduceat(marks[row::step], np.arange(0, marks.shape[1], step), axis=1)
        np.maximum(highest[: len(lines)], lines, out=highest[: len(lines)])
    return replace(
        picture,
        marks=np.where(highest > Mark.OUTSIDE, highest, sampled),
        reached=picture.reached[::step, ::step].copy(),
        seconds={},
        walk=NO_CELLS,
        footholds=NO_CELLS,
        thin_walls=NO_STEPS,
        portals=picture.portals // step,
        levels=[
            level._replace(top=level.top // step, left=level.left // step, cols=level.cols // step)
            for level in picture.levels
        ],
    )


def render(picture: Picture, room: int) -> Pixels:
    """The pixels of a picture, with cells as large as fit in `room`: whole sprites if one does."""
    cell = max(min(room // max(picture.marks.shape), 4 * SPRITE), 1)
    cell -= cell % SPRITE if cell > SPRITE else 0
    pixels = _small(picture.flattened(), cell) if cell < SPRITE else _large(picture, cell // SPRITE)
    portals = picture.portals if len(picture.portals) <= _MOST_PORTALS_JOINED else NO_STEPS
    for here, there in (portals + 0.5) * cell:
        _draw_arrow(pixels, here, there, cell)
    for name, top, left, rows, cols, _ in picture.levels:
        level = pixels[top * cell : (top + rows) * cell, left * cell : (left + cols) * cell]
        if cell >= SPRITE // 2:
            for edge in (level[0], level[-1], level[:, 0], level[:, -1]):
                edge[edge <= Mark.CUT_OFF] = Mark.BORDER
        _draw_name(pixels[top * cell :, left * cell : (left + cols) * cell], name)
    return pixels


def shown_marks(picture: Picture, room: int) -> set[int]:
    """The marks that `render` draws."""
    marks = set(np.unique(picture.flattened()).tolist())
    marks |= {Mark.LEADS_TO} if 0 < len(picture.portals) <= _MOST_PORTALS_JOINED else set()
    if room // max(picture.marks.shape) >= SPRITE:
        marks.update(picture.seconds.values(), np.unique(picture.marks).tolist())
        lines = {
            Mark.FOOTHOLD: picture.footholds,
            Mark.THIN_WALL: picture.thin_walls,
            Mark.WALK: picture.walk[1:],
        }
        marks.update(mark for mark, cells in lines.items() if len(cells))
    return marks - {Mark.OUTSIDE}


def _large(picture: Picture, scale: int) -> Pixels:
    marks, cell = picture.marks, SPRITE * scale
    grounds = np.array([_ground(mark) for mark in range(MARKS)], np.int16)[marks]
    floor = np.where(picture.reached, Mark.REACHED, Mark.CUT_OFF)
    pixels = enlarge(np.where(grounds < 0, floor, grounds).astype(np.uint8), cell)
    alone = marks.copy()
    for each in picture.seconds:
        alone[each] = Mark.WALL
    ink = enlarge(_sprites()[alone].swapaxes(1, 2).reshape(-1, marks.shape[1] * SPRITE), scale)
    # Ladders and platforms lie under the walk, and everything else over it.
    pixels = np.where(ink, ink, pixels)
    corners = picture.footholds * cell + (cell - scale, scale)
    _draw_lines(pixels, corners, np.add(corners, (0, cell - 2 * scale)), Mark.FOOTHOLD, 2 * scale)
    middles, steps = (
        (picture.thin_walls.mean(axis=1) + 0.5) * cell,
        np.diff(picture.thin_walls, axis=1)[:, 0],
    )
    is_straight = np.abs(steps).sum(axis=1) == 1
    halves = steps[is_straight, ::-1] * cell / 2
    _draw_lines(
        pixels,
        middles[is_straight] - halves,
        middles[is_straight] + halves,
        Mark.THIN_WALL,
        2 * scale,
    )
    _draw_walk(pixels, picture, cell)
    pixels = np.where(ink >= Mark.LEDGE, ink, pixels)
    for (row, col), second in picture.seconds.items():
        _draw_both(pixels[row * cell :, col * cell :][:cell, :cell], int(marks[row, col]), second)
    if picture.is_stuck and len(picture.walk):
        top, left = (picture.walk[-1] * cell).tolist()
        _draw_frame(pixels, top, left, cell)
    return pixels


@cache
def _sprites() -> Pixels:
    blank = " ".join(["." * SPRITE] * SPRITE)
    drawings = (LOOKS[mark].sprite or blank for mark in range(MARKS))
    dots = np.array([[[dot == "#" for dot in row] for row in each.split()] for each in drawings])
    return np.where(dots, np.arange(MARKS).reshape(-1, 1, 1), 0).astype(np.uint8)


def _ground(mark: int) -> int:
    """What lies under a mark's sprite, or -1 for the floor."""
    look = LOOKS[mark]
    return mark if not look.sprite else -1 if look.ground is None else look.ground


def swatch(mark: int, scale: int) -> Pixels:
    """How a mark looks, for a key."""
    pixels = np.full((SPRITE, SPRITE), PAPER if _ground(mark) < 0 else _ground(mark), np.uint8)
    if Mark.FOOTHOLD <= mark <= Mark.AIR:
        pixels[:3] = pixels[5:] = PAPER
    elif mark == Mark.STUCK:
        pixels[2:-2, 2:-2] = PAPER
    return enlarge(np.where(_sprites()[mark], _sprites()[mark], pixels), scale)


def _draw_both(cell: Pixels, first: int, second: int) -> None:
    """Two sprites in opposite corners, or where there is no room for that, half of each."""
    scale = (len(cell) // SPRITE + 1) // 2
    for mark, start in ((second, len(cell) - scale * SPRITE), (first, 0)):
        sprite = enlarge(_sprites()[mark], scale)
        if len(cell) == SPRITE:
            sprite[:, slice(SPRITE // 2, None) if mark == first else slice(SPRITE // 2)] = 0
        np.copyto(cell[start:, start:][: len(sprite), : len(sprite)], sprite, where=sprite > 0)


def _draw_walk(pixels: Pixels, picture: Picture, cell: int) -> None:
    """A line through the middles of the cells, rounded in the air. It breaks off at a link."""
    walk, in_the_air = picture.walk, picture.in_the_air
    if len(walk) < 2:
        return
    is_step = np.abs(np.diff(walk, axis=0)).max(axis=1) <= 1
    points = (walk + 0.5) * cell
    is_rounded = in_the_air[1:-1] & is_step[:-1] & is_step[1:]
    for _ in range(2):
        points[1:-1][is_rounded] = ((points[:-2] + 2 * points[1:-1] + points[2:]) / 4)[is_rounded]
    flies = in_the_air[:-1] | in_the_air[1:]
    for mark, chosen in ((Mark.WALK, is_step & ~flies), (Mark.AIR, is_step & flies)):
        _draw_lines(pixels, points[:-1][chosen], points[1:][chosen], mark, cell // 4)


def _draw_lines(
    pixels: Pixels,
    starts: Points | NDArray[np.intp],
    ends: Points | NDArray[np.intp],
    mark: int,
    width: int,
) -> None:
    """Lines between points, each a (y, x), drawn as squares that overlap."""
    if len(starts):
        count = int(np.abs(ends - starts).max() / max(width / 4, 1)) + 2
        for part in np.linspace(0, 1, count):
            _draw_dots(pixels, starts + (ends - starts) * part, mark, width)


def _draw_dots(pixels: Pixels, middles: Points, mark: int, width: int) -> None:
    corners = np.floor(middles - width / 2 + 0.5).astype(np.intp)
    ys, xs = (
        (corners[:, axis, np.newaxis] + np.arange(width)).clip(0, side - 1)
        for axis, side in enumerate(pixels.shape)
    )
    pixels[ys[:, :, np.newaxis], xs[:, np.newaxis]] = mark


def _draw_arrow(pixels: Pixels, here: Points, there: Points, cell: int) -> None:
    """A dotted line from the edge of one cell, with a head at the edge of another."""
    length, width = math.dist(here, there), max(cell // 8, 2)
    if length > cell:
        along = (there - here) / length
        distances = np.arange(cell * 0.7, length - cell * 0.7, 2.5 * width)
        _draw_dots(pixels, here + distances[:, np.newaxis] * along, Mark.LEADS_TO, width)
        tip, across = there - along * cell * 0.6, along[::-1] * (1, -1)
        barbs = np.array(
            [tip - 4 * width * along + side * 2.5 * width * across for side in (-1, 1)]
        )
        _draw_lines(pixels, barbs, np.array([tip, tip]), Mark.LEADS_TO, width)


def _draw_name(level: Pixels, name: str) -> None:
    """A label in the top left corner of a level, as large as fits, and cut short if none does."""
    scale = 2 if level.shape[1] >= 2 * font.WIDTH * len(name) + 4 else 1
    letters = np.pad(font.lettering(name[:80], scale), ((scale, scale), (scale + 1, 0)))
    letters = letters[: level.shape[0], : level.shape[1]]
    if level.shape[1] > 3 * font.WIDTH:
        level[: letters.shape[0], : letters.shape[1]] = np.where(letters, PAPER, INK)


def _draw_frame(pixels: Pixels, top: int, left: int, cell: int) -> None:
    """A frame around a cell, so that what is in it still shows."""
    inside, edge = pixels[top : top + cell, left : left + cell].copy(), cell // 4
    pixels[max(top - edge, 0) : top + cell + edge, max(left - edge, 0) : left + cell + edge] = (
        Mark.STUCK
    )
    pixels[top : top + cell, left : left + cell] = inside


def _small(marks: Pixels, cell: int) -> Pixels:
    """Draw the few marks that matter larger than their cells, so that they can be found."""
    pixels = enlarge(marks, cell)
    reach = max(max(pixels.shape) // 256, 3)
    for mark in _BEACONS:
        found = marks == np.uint8(mark)
        if np.count_nonzero(found) * (2 * reach) ** 2 * 20 <= pixels.size:
            _draw_dots(pixels, (np.argwhere(found) + 0.5) * cell, mark, 2 * reach + 1)
    return pixels


def enlarge(pixels: Pixels, factor: int) -> Pixels:
    """Each pixel as a square of them."""
    return pixels.repeat(factor, axis=0).repeat(factor, axis=1)
