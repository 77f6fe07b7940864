"""Timing gridaudit and its peers in turn on the same cases."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

Contestant = Callable[..., Any]
Cases = Sequence[tuple[Any, ...]]

ROUNDS = 7


def best_times(cases: Cases, contestants: Mapping[str, Contestant]) -> dict[str, float]:
    """Each contestant's best round, in seconds per case. Rounds alternate to share any drift."""
    rounds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(ROUNDS):
        for name, contestant in contestants.items():
            began = time.perf_counter()
            for case in cases:
                contestant(*case)
            rounds[name].append(time.perf_counter() - began)
    return {name: min(times) / len(cases) for name, times in rounds.items()}


def shown(seconds: float) -> str:
    """A duration in the unit that suits it."""
    units = (("ns", 1e9), ("µs", 1e6), ("ms", 1e3), ("s ", 1))
    unit, scale = next((each for each in units if seconds * each[1] < 999.5), units[-1])
    return f"{seconds * scale:6.3g} {unit}"


def race(
    label: str,
    cases: Cases,
    ours: Contestant,
    peers: Mapping[str, Contestant],
    *,
    same: Callable[[Any, Any], bool] | None = np.array_equal,
    per: int = 1,
) -> None:
    """Check that all give the `same` answers, then print our ratio to the fastest peer.

    Each case is a tuple of arguments, and holds `per` items. `same=None` is for a peer that
    answers another question, and serves only as a measure.
    """
    for index, case in enumerate(cases):
        answer = ours(*case)
        for name, peer in peers.items():
            assert same is None or same(answer, peer(*case)), (
                f"{label}: {name} disagrees on case {index}"
            )
    times = best_times(cases, {"ours": ours, **peers})
    rival = min(peers, key=times.__getitem__)
    ratio = times[rival] / times["ours"]
    print(
        f"  {label:38}{shown(times['ours'] / per)}   {rival:12}{shown(times[rival] / per)}"
        f"{ratio:8.{1 + (ratio < 1)}f}×",
        flush=True,
    )
