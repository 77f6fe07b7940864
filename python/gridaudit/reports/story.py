"""A walk as a designer would tell it: the keys, doors, chests, portals and jumps on the way."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from gridaudit._typing import Event, Ints
from gridaudit.maps.cells import Cell, cells_of, steps_of
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.losses import MOST_LINES, key_noun
from gridaudit.reports.obstacles import ledge_among

_LAST_FEW = 8


class Walk(NamedTuple):
    """The engine's cells, events, and in a side view what holds the player in each cell."""

    cells: Ints
    events: Sequence[Event]
    kinds: Sequence[str] | None = None


class _Line(NamedTuple):
    # The steps of the walk at which it begins and ends.
    first: int
    last: int
    text: str
    chest: Cell | None = None


def tell_win(game: Game, walk: Walk) -> Iterator[str]:
    """How a level is won."""
    goal = game.plan.goal
    arrival = [] if goal is None else [f"reach the goal at {game.namer.at(goal)}"]
    return _told("to win", game, _lines(game, walk), arrival)


def tell_loss(game: Game, walk: Walk) -> Iterator[str]:
    """How a player gets stuck. The last line is the step that loses."""
    plan, lines, end = game.plan, _lines(game, walk), len(walk.cells) - 1
    spends = any(
        kind == "door" and step == end and plan.lock_plans[lock].is_spent
        for step, kind, lock, *_ in walk.events
    )
    last = []
    if not spends and not any(
        line.first < line.last and (walk.cells[line.last :] == walk.cells[end]).all()
        for line in lines[-_LAST_FEW:]
    ):
        ledge = ledge_among(plan, walk.cells[-2:][::-1].astype(int))
        last = [
            f"go over the ledge at {game.namer.at(ledge)}"
            if ledge
            else f"step to {game.namer.at(cells_of(walk.cells[-1:])[0])}"
        ]
    return _told("to get stuck", game, lines, last)


def _told(heading: str, game: Game, lines: Sequence[_Line], last: Sequence[str]) -> Iterator[str]:
    told: list[str] = []
    for are_chests, run in groupby(lines, lambda line: line.chest is not None):
        if are_chests:
            told.append(
                f"reach {game.namer.the('chest', [line.chest for line in run if line.chest])}"
            )
        else:
            told += (line.text for line in run)
    told += last
    if len(told) > MOST_LINES:
        half = MOST_LINES // 2
        told[half:-half] = [f"and {len(told) - 2 * half:,} more, then"]
    yield f"{heading}:"
    yield from (f"  {text}" for text in told)


def _lines(game: Game, walk: Walk) -> list[_Line]:
    cells = cells_of(walk.cells)
    lines = [*_events(game, walk, cells), *_portals(game, walk, cells), *_jumps(game, walk, cells)]
    return sorted(lines, key=lambda line: line.first)


def _events(game: Game, walk: Walk, cells: Sequence[Cell]) -> Iterator[_Line]:
    plan, at = game.plan, game.namer.at
    switches, used = dict(steps_of(plan.switches)), set()
    chests: set[Cell] = set()
    for step, kind, number, index, held in walk.events:
        if kind == "target":
            if (chest := game.targets[index]) not in chests:
                chests.add(chest)
                yield _Line(step, step, "", chest)
            continue
        lock, noun = plan.lock_plans[number], key_noun(plan, number)
        if kind == "key":
            [cell] = cells_of(lock.keys[index : index + 1])
            if lock.written:
                yield _Line(step, step, f"take the {noun} at {at(cell)}")
            elif cell in switches and switches[cell] not in used:
                used.add(switches[cell])
                yield _Line(step, step, f"use the switch at {at(switches[cell])}")
            continue
        door = cells_of(lock.doors[index])
        cell = cells[step] if cells[step] in door else door[0]
        text = f"{'open' if lock.written else 'go through'} the door at {at(cell)}"
        if lock.is_spent:
            text += (
                f" with {f'one of your {counted(held + 1, noun)}' if held else f'your only {noun}'}"
            )
        yield _Line(step, step, text + f" with the {noun}" * (not lock.is_spent and " " in noun))


def _portals(game: Game, walk: Walk, cells: Sequence[Cell]) -> Iterator[_Line]:
    entrances: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for here, there in steps_of(game.plan.passages):
        entrances[there].append(here)
    at = game.namer.at
    for step, (here, there) in enumerate(pairwise(cells) if entrances else ()):
        if there in entrances and (
            walk.kinds[step + 1] == "link" if walk.kinds else here in entrances[there]
        ):
            # In a side view, any part of the body may touch the portal.
            entrance = min(entrances[there], key=partial(math.dist, here))
            yield _Line(step, step + 1, f"take the portal from {at(entrance)} to {at(there)}")


def _jumps(game: Game, walk: Walk, cells: Sequence[Cell]) -> Iterator[_Line]:
    place, end = game.namer.place, 0
    for kind, run in groupby(walk.kinds or ()):
        first, end = end, end + len(list(run))
        if kind == "air" and first and walk.kinds:
            lands = end < len(cells) and walk.kinds[end] != "link"
            here, there = cells[first - 1], cells[end - (not lands)]
            is_a_drop = (
                there[0] > here[0]
                and abs(there[1] - here[1]) < 2
                and all(row >= here[0] for row, _ in cells[first:end])
            )
            # Within one level, its name is given once.
            is_near = game.namer.listed(here)[:-2] == game.namer.listed(there)[:-2]
            to = str(tuple(game.namer.listed(there)[-2:])) if is_near else place(there)
            text = f"{'drop' if is_a_drop else 'jump'} from {place(here)} to {to}"
            text = f"jump from {place(here)} and land there again" if here == there else text
            yield _Line(first - 1, end - (not lands), text)
