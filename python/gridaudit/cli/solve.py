"""`gridaudit solve`: whether a level can be won, and whether a player can get stuck."""

import argparse
from dataclasses import replace
from functools import cache

import numpy as np

import gridaudit as ga
from gridaudit.cli._cells import Cells, at_cell, missed_fields
from gridaudit.cli._looks import LOCK_KINDS, LOOKS, Look, Mark
from gridaudit.cli._map_command import Finding, audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.cli._picture import Picture, picture
from gridaudit.cli._play import Rules
from gridaudit.cli._story import Story

HELP = "say whether a level with keys and doors can be won, and whether a player can get stuck"

_NOTHING_TO_WIN = "the map has no chest and no goal; name them with --targets or --goal"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    own = ("goal", "lock", "spent-lock", "max-states")
    add_map_arguments(parser, *own, check="a level cannot be won, or a player can get stuck")


def run(args: argparse.Namespace) -> int:
    return audit_maps(
        args, _audit, "{won} can be won, and in {trap} of those a player can get stuck"
    )


def _audit(level: ga.Map, args: argparse.Namespace) -> Finding:
    start = level.start
    if level.goal is None and not len(level.targets):
        raise ga.GridError(_NOTHING_TO_WIN, "nothing_to_win")
    rules = Rules(level, {} if args.max_states is None else {"max_states": args.max_states})
    solution = None
    try:
        solution = rules.solve(start, level.targets, level.goal, level.locks)
        missed, stuck = level.targets[list(solution.missed)], solution.stuck
    except ga.GridError as error:
        if error.code != "too_complex":
            raise
        known = "" if solution is None else f"it {_can(solution)} be won, but beyond that "
        raise ga.GridError(
            f"{known}{error._reason}; --max-states allows more", error.code
        ) from None

    story = cache(lambda: Story(rules, solution, args))
    answer = f"{_can(solution)} be won from {at_cell(start, level.objects)}"
    if solution.winnable:
        answer += ", and nobody can get stuck" if stuck is None else ", but a player can get stuck"
    answers = {"winnable": solution.winnable, "can_get_stuck": stuck is not None}
    return Finding(
        fields=lambda: {"start": start, **answers, **missed_fields(missed, level.objects)},
        answer=answer,
        totals={"won": int(solution.winnable), "trap": int(all(answers.values()))},
        failed=stuck is not None,
        picture=lambda: _picture(level, solution, story()),
        details=lambda: story().lines(),
    )


def _can(solution: ga.Solution) -> str:
    return "can" if solution.winnable else "cannot"


def _picture(level: ga.Map, solution: ga.Solution, story: Story) -> Picture:
    """The walk that gets stuck and what it leaves in reach, or else a walk that wins."""
    try:
        reached, lost = story.play.in_reach, story.play.lost(list(story.play.targets))
    except ga.GridError:
        # Too complex to say which doors stay shut, so none is taken to.
        reached = ga.region(level.grid, level.start, blocked=level.blocked, moves=level.moves).mask
        lost = level.targets[list(solution.missed)]
    made = picture(level, reached, story.ways, level.start, lost)
    marks = made.marks

    def put(cells: Cells, mark: int) -> None:
        marks[tuple(cells.T)] = np.maximum(marks[tuple(cells.T)], mark)

    for number, (_, _, keys, doors) in enumerate(level._locks):
        put(keys, Mark.KEY + min(number, LOCK_KINDS - 1))
        for door in doors:
            put(door, Mark.DOOR + min(number, LOCK_KINDS - 1))
    if level.goal is not None:
        put(np.array([level.goal]), Mark.GOAL)
    is_stuck = solution.winnable and solution.stuck is not None
    walk = solution.stuck if is_stuck else solution.path
    return replace(made, walk=walk, is_stuck=is_stuck, looks=_looks(level, is_stuck))


def _looks(level: ga.Map, is_stuck: bool) -> dict[int, Look]:
    """Keys and doors keep the map's own letters, if those mean nothing else in a drawing."""
    looks: dict[int, Look] = {}
    if is_stuck:
        looks[Mark.REACHED] = LOOKS[Mark.REACHED]._replace(meaning="still in reach")
    written = [lock[0] for lock in level._locks]
    letters = "".join(lock[::2] for lock in written)
    is_drawable = letters.isascii() and letters.isalpha() and set(letters).isdisjoint("SCOXGv")
    if is_drawable and all(len(lock) == 3 for lock in written) and len(written) <= LOCK_KINDS:
        for number, (key, _, door) in enumerate(map(tuple, written)):
            for mark, letter in ((Mark.KEY + number, key), (Mark.DOOR + number, door)):
                looks[mark] = LOOKS[mark]._replace(character=letter)
    return looks
