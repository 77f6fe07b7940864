"""Searches over any nodes, given what follows each. They all run forwards.

The engine runs some of its searches backwards, so a mistake about one-way steps cannot be shared.
"""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import TypeVar

from gridaudit.reference._inputs import Pair

Node = TypeVar("Node", bound=Hashable)
Successors = Callable[[Node], Iterable[Node]]


def spread(
    starts: Iterable[Node], successors: Successors[Node]
) -> Iterator[tuple[Node, Node | None]]:
    """Each node that `starts` lead to, the nearest first, with the node that it was found from."""
    queue: deque[tuple[Node, Node | None]] = deque((node, None) for node in dict.fromkeys(starts))
    seen = {node for node, _ in queue}
    while queue:
        node, before = queue.popleft()
        yield node, before
        for after in successors(node):
            if after not in seen:
                seen.add(after)
                queue.append((after, node))


def trail(found_from: Mapping[Node, Node | None], end: Node) -> list[Node]:
    """The nodes by which a search came to `end`, its start first."""
    nodes = [end]
    while (before := found_from[nodes[-1]]) is not None:
        nodes.append(before)
    return nodes[::-1]


def leading_to(
    ends: Iterable[Node], nodes: Iterable[Node], successors: Successors[Node]
) -> set[Node]:
    """The `ends`, and every one of `nodes` from which a search comes to one of them."""
    leading, lost = set(ends), set[Node]()
    for start in nodes:
        found_from: dict[Node, Node | None] = {}
        for node, before in spread([start], lambda node: () if node in lost else successors(node)):
            found_from[node] = before
            if node in leading:
                leading.update(trail(found_from, node))
                break
        else:
            lost.update(found_from)
    return leading


def cheapest_way(
    start: Pair, goals: Container[Pair], successors: Successors[Pair], free: Container[Pair]
) -> list[Pair] | None:
    """The way to a goal with the fewest cells that are not `free`, and then the fewest steps.

    Among equal ways, each step is the first that `successors` lists.
    """

    def cost_after(cost: Pair, cell: Pair) -> Pair:
        return cost[0] + (cell not in free), cost[1] + 1

    costs: dict[Pair, Pair] = {}
    least: Pair | None = None
    heap = [((0, 0), start)]
    while heap:
        cost, cell = heappop(heap)
        if least is not None and cost > least:
            break
        if cell not in costs:
            costs[cell] = cost
            if cell in goals:
                least = cost
            for near in successors(cell):
                heappush(heap, (cost_after(cost, near), near))
    if least is None:
        return None
    # Depth first over the steps that waste nothing, so the first way to arrive wins every tie.
    found_from: dict[Pair, Pair | None] = {}
    stack: list[tuple[Pair, Pair | None]] = [(start, None)]
    while True:
        cell, before = stack.pop()
        if cell not in found_from:
            found_from[cell] = before
            if cell in goals:
                return trail(found_from, cell)
            for near in reversed(list(successors(cell))):
                if costs.get(near) == cost_after(costs[cell], near):
                    stack.append((near, cell))
