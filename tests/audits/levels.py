"""Levels with keys and doors: drawn as text or at random, and played one step at a time."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, product
from random import Random

import numpy as np
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import testing

ARROWS = {"^": (-1, 0), "<": (0, -1), ">": (0, 1), "v": (1, 0)}


@dataclass
class Level:
    grid: np.ndarray
    start: tuple
    targets: list
    goal: tuple | None = None
    # Each lock's keys, its doors as lists of cells, and whether it spends keys.
    locks: list = field(default_factory=list)
    blocked: list = field(default_factory=list)
    moves: ga.Moves = field(default_factory=ga.Moves)

    def made_locks(self):
        return [ga.Lock(keys, doors, spent=spent) for keys, doors, spent in self.locks]

    def solve(self, api, **options):
        options |= {"locks": self.made_locks(), "blocked": self.blocked, "moves": self.moves}
        return api.solve(self.grid, self.start, self.targets, goal=self.goal, **options)

    @cached_property
    def steps(self):
        """The cells that each open cell leads to, written out apart from the reference's rules."""
        moves, (rows, cols) = self.moves, self.grid.shape
        floor = set(map(tuple, np.argwhere(self.grid).tolist())) - set(self.blocked)
        sides = floor - {cell for _, doors, _ in self.locks for door in doors for cell in door}
        cuts = {(tuple(cell), tuple(near)) for cell, near in moves.cuts.tolist()}
        steps = {cell: set() for cell in floor}
        for cell, (down, right) in product(floor, product([-1, 0, 1], repeat=2)):
            row, col = cell[0] + down, cell[1] + right
            row = row % rows if moves.wrap in ("vertical", "both") else row
            col = col % cols if moves.wrap in ("horizontal", "both") else col
            uncut = [
                side
                for side in ((row, cell[1]), (cell[0], col))
                if (cell, side) not in cuts and (side, (row, col)) not in cuts
            ]
            needed = max(moves.open_sides, len(uncut) < 2)
            passed = sum(side in sides for side in uncut)
            diagonal = down and right and moves.connectivity == 8 and passed >= needed
            if diagonal or abs(down + right) == 1:
                steps[cell].add((row, col))
        for change, listed in (set.discard, moves.cuts), (set.add, moves.links):
            for cell, far in listed.tolist():
                change(steps.get(tuple(cell), set()), tuple(far))
        return {cell: near & floor for cell, near in steps.items()}

    @cached_property
    def landmarks(self):
        return {*self.targets}.union(*(chain(keys, *doors) for keys, doors, _ in self.locks))

    def allows(self, seen, cell):
        """Whether one who has been on the landmarks `seen` holds any key that `cell` needs."""
        for keys, doors, spent in self.locks:
            opened = [door for door in doors if not seen.isdisjoint(door)]
            if any(cell in door for door in doors if door not in opened):
                return sum(key in seen for key in keys) > len(opened) * spent
        return True

    def play(self, walk):
        """Check each step of `walk`, and give its end and the landmarks that it has been on."""
        walk, seen = list(map(tuple, walk.tolist())), self.landmarks & {self.start}
        assert walk[0] == self.start
        for before, cell in pairwise(walk):
            assert not self.has_won(before, seen), "the walk goes on after it has won"
            assert cell in self.steps[before], f"no step leads from {before} to {cell}"
            assert self.allows(seen, cell), f"the door at {cell} is entered without a key"
            seen |= self.landmarks & {cell}
        return walk[-1], frozenset(seen)

    def has_won(self, cell, seen):
        return seen.issuperset(self.targets) and self.goal in (None, cell)

    def can_be_won_after(self, walk):
        todo = [self.play(walk)]
        known = set(todo)
        while todo and not self.has_won(*todo[-1]):
            cell, seen = todo.pop()
            allowed = (near for near in self.steps[cell] if self.allows(seen, near))
            found = {(near, seen | (self.landmarks & {near})) for near in allowed} - known
            known |= found
            todo += found
        return bool(todo)


def drawn_level(*rows, spent=False):
    """S start, C target, E goal, k key, D door, and arrows that can be left only that way."""
    symbols = np.array([list(row) for row in rows])

    def cells(symbol):
        return list(map(tuple, np.argwhere(symbols == symbol).tolist()))

    cuts = []
    for arrow, way in ARROWS.items():
        for cell in cells(arrow):
            for step in ARROWS.values():
                near = (cell[0] + step[0], cell[1] + step[1])
                if near in np.ndindex(symbols.shape):
                    cuts.append((near, cell) if step == way else (cell, near))
    locks = [(cells("k"), [[cell] for cell in cells("D")], spent)]
    goal = cells("E")[0] if cells("E") else None
    return Level(symbols != "#", cells("S")[0], cells("C"), goal, locks, [], ga.Moves(cuts=cuts))


@st.composite
def any_levels(draw):
    """Anything on anything: keys on doors, doors on walls, targets twice, and any moves."""
    grid = draw(testing.grids(max_rows=5, max_cols=6))
    doors = iter(draw(st.permutations(list(np.ndindex(grid.shape)))))
    locks = []
    for _ in range(draw(st.integers(0, 3))):
        sizes = draw(st.lists(st.sampled_from([1, 1, 2, 3]), max_size=3))
        own = [[cell for _, cell in zip(range(size), doors, strict=False)] for size in sizes]
        keys = draw(testing.targets(grid, max_size=2))
        locks.append((keys, [door for door in own if door], draw(st.booleans())))
    targets, goals, blocked = (draw(testing.targets(grid, max_size=size)) for size in (3, 1, 2))
    start, moves = draw(testing.starts(grid)), draw(testing.moves(grid))
    return Level(grid, start, targets, goals[0] if goals else None, locks, blocked, moves)


def _dungeon(chance, rows, cols):
    """A maze with a few loops, whose corridors hold the doors and ledges."""
    grid = np.zeros((rows, cols), bool)
    todo, passages = [((0, 0), (0, 0))], []
    while todo:
        cell, via = todo.pop(chance.choice([-1, chance.randrange(len(todo))]))
        inside = 0 <= cell[0] < rows and 0 <= cell[1] < cols
        if inside and not grid[via] and (not grid[cell] or chance.random() < 0.1):
            passages += [(via, cell)] * (via != cell)
            grid[cell] = grid[via] = True
            for down, right in ARROWS.values():
                beyond = (cell[0] + 2 * down, cell[1] + 2 * right)
                todo.append((beyond, (cell[0] + down, cell[1] + right)))
    rooms = [(row, col) for row in range(0, rows, 2) for col in range(0, cols, 2)]
    chance.shuffle(passages)
    locks = []
    for _ in range(chance.randint(1, 3)):
        spent = chance.random() < 0.6
        doors = [[passages.pop()[0]] for _ in range(min(chance.randint(1, 3), len(passages)))]
        if len(doors) > 1 and chance.random() < 0.2:
            doors[0] += doors.pop()
        locks.append((chance.choices(rooms, k=chance.randint(1, 1 + spent)), doors, spent))
    cuts = [step[:: chance.choice([1, -1])] for step in passages[: chance.choice([0, 0, 1, 2, 4])]]
    links = [chance.choices(rooms, k=2) for _ in range(chance.choice([0, 0, 1, 2]))]
    rule = chance.choice([{}, {}, {"wrap": "both"}, {"connectivity": 8, "open_sides": 1}])
    start, goal, blocker, *targets = chance.choices(rooms, k=chance.randint(4, 6))
    goal, blocked = (
        chance.choice([goal, None]),
        [blocker] * (blocker != start) * chance.randint(0, 1),
    )
    moves = ga.Moves(links=links, cuts=cuts, **rule)
    return Level(grid, start, targets, goal, locks, blocked, moves)


@st.composite
def dungeons(draw):
    """Mostly levels that can be won and yet can be lost, which chance alone seldom makes.

    The engine picks them, since it is quick. A third are not picked at all, so that a dead end
    which it overlooks is still tried.
    """
    chance = Random(draw(st.integers(0, 2**32)))
    shape = draw(st.sampled_from([(1, 13), (3, 7), (5, 5), (7, 7), (5, 9), (9, 9), (3, 17)]))
    for _ in range(draw(st.sampled_from([12, 12, 1]))):
        level = _dungeon(chance, *shape)
        result = level.solve(ga)
        if result.winnable and result.stuck is not None:
            break
    return level
