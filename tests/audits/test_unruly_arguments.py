"""Arguments that lie, change or never end, and calls that run out of memory."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from forms import refusal
from test_processes_and_threads import linux_only, posix_only, printed

import gridaudit as ga

OPEN = np.ones((3, 3), bool)


def lying(entries, claimed):
    return type("Liar", (list,), {"__len__": lambda _: claimed})(entries)


CELLS = [(0, 0), (0, 1)]
CALLS_WITH_A_LIST = {
    "rows": ([[1, 1], [1, 1]], ga.Grid),
    "row": ([1, 1], lambda row: ga.Grid([row])),
    "targets": (CELLS, lambda cells: ga.reachable(OPEN, (0, 0), cells)),
    "blocked": (CELLS, lambda cells: ga.components(OPEN, blocked=cells)),
    "visits": (CELLS, lambda cells: ga.Ledger(OPEN, 1).extend(cells)),
    "directions": ([2, 3], lambda steps: ga.Ledger(OPEN, 1).walk((0, 0), steps)),
    "links": ([CELLS, CELLS], lambda steps: ga.Moves(links=steps)),
    "doors": (CELLS, lambda cells: ga.Lock([], cells)),
    "grids": ([OPEN, OPEN], ga.batch.component_count),
    "starts": (CELLS, lambda cells: ga.batch.region_size([OPEN, OPEN], cells)),
    "fractions": ([0, 1], lambda shares: ga.batch.coverage([OPEN, OPEN], [], shares)),
}


@pytest.mark.parametrize("claimed", [1, 3, 2**27, 2**40, 2**70])
@pytest.mark.parametrize("name", CALLS_WITH_A_LIST)
def test_a_list_that_lies_about_its_length_is_refused(name, claimed):
    entries, call = CALLS_WITH_A_LIST[name]
    call(lying(entries, 2))
    with pytest.raises(ga.GridError):
        call(lying(entries, claimed))


class Meddler:
    """The number 0, which runs `meddle` when it is read."""

    def __init__(self, meddle):
        self.meddle = meddle

    def __index__(self):
        self.meddle()
        return 0


@pytest.mark.parametrize("name", ["targets", "visits", "doors", "starts"])
def test_a_list_that_shrinks_while_it_is_read_is_refused(name):
    cells = list(CELLS)
    cells[0] = (Meddler(lambda: cells.__delitem__(slice(1, None))), 0)
    with pytest.raises(ga.GridError, match="changed its length"):
        CALLS_WITH_A_LIST[name][1](cells)


def test_a_row_that_shrinks_while_it_is_read_is_refused():
    row = [1, 1, 1]
    row[1] = Meddler(row.clear)
    assert "row 0" in refusal("ragged_rows", ga.Grid, [row])


@pytest.mark.parametrize("values", [range(1, 2**31), range(2**70), lying([1], 2**40)], ids=type)
def test_a_vast_legend_is_refused(values):
    assert "passable" in refusal("too_large", ga.Grid, [[1]], passable=values)


def test_arguments_that_resize_an_array_cannot_crash_a_call():
    script = """
        def attempt(shape, call):
            array = np.ones(shape, np.int64)

            def meddling(cells):
                array.resize((1,) * len(shape), refcheck=False)
                yield from cells

            try:
                return str(call(array, meddling))
            except ga.GridError as error:
                return error.code

        class Late:
            def __init__(self, cells):
                self.cells = cells

            def __array__(self, *_, **__):
                return np.array(list(self.cells))

        many, big, one = [(0, 0)] * 4000, (2000, 2000), [[1, 1], [1, 1]]
        print(
            attempt((4000, 32, 32), lambda a, m: ga.batch.region_size(a, m(many))),
            attempt(big, lambda a, m: ga.batch.component_count([a, Late(m(one))]).tolist()),
            attempt(big, lambda a, m: ga.reachable(a, (0, 0), m(many)).count),
            attempt((10**6, 2), lambda a, m: ga.solve(one, (0, 0), a, locks=m([]))),
        )
    """
    assert printed(script) == "bad_shape [1, 1] 4000 bad_shape"


def test_a_ledger_is_free_while_it_reads_an_argument():
    ledger, results = ga.Ledger(OPEN, 1), []

    def visit_from_another_thread():
        thread = threading.Thread(target=lambda: results.append(ledger.visit((0, 0))))
        thread.start()
        thread.join()

    assert (Meddler(visit_from_another_thread), 0) in ledger
    assert results == [True]


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "ga.coverage(floor, visits, 1)",
        "ga.Ledger(floor, 1).extend(visits)",
        "ga.reachable(floor, (0, 0), visits)",
        "ga.components(floor, blocked=visits)",
        "ga.diameter(np.ones((500, 500)), moves=ga.Moves(wrap='both'))",
        "ga.solve(hall, (0, 0), chests, locks=[lock], max_states=10**12)",
        "ga.batch.winnable([hall], (0, 0), chests, locks=[lock], max_states=10**12)",
    ],
)
def test_long_work_stops_on_ctrl_c(call):
    # The timer is a Python thread, and nothing makes this one give way: only a call that releases
    # the GIL to watch for signals lets it run.
    script = f"""
        import sys
        floor, visits = np.ones((4, 4), bool), np.broadcast_to(np.float16(1), (2**25, 2))
        hall = np.ones((2, 120), bool)
        hall[1, 1::2] = False
        chests = np.argwhere(hall)[120:]
        lock = ga.Lock([(0, 1)] * 30, chests, spent=True)
        sys.setswitchinterval(1000)
        try:
            threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
            print("finished")
        except KeyboardInterrupt:
            print("stopped")
    """
    assert printed(script) == "stopped"


@linux_only
def test_every_call_raises_memory_error_under_a_cap():
    script = """
        import pickle, resource
        side, wrap = 8192, ga.Moves(wrap="both")
        far, grid = (side - 1, side - 1), np.ones((side, side), bool)
        grid[side // 2, 1:] = False
        specks = np.zeros((side, side), bool)
        specks[::2, ::2] = specks[1::2, 1::2] = True
        cells, found = np.broadcast_to(np.int32(0), (2**27, 2)), ga.components(grid)
        lock = ga.Lock([(0, 1)], [(0, 2)], spent=True)
        calls = [
            lambda: ga.shortest_path(grid, (0, 0), far),
            lambda: ga.path_length(grid, (0, 0), far, moves=wrap),
            lambda: ga.distances(grid, (0, 0)),
            lambda: ga.barriers(grid, (0, 0), far, blocked=[(side // 2, 0)]),
            lambda: ga.components(specks),
            lambda: found.labels,
            lambda: found.largest.cells,
            lambda: ga.coverage(grid, cells, 1),
            lambda: ga.Lock(cells, []),
            lambda: ga.diameter(grid),
            lambda: ga.chokepoints(grid, moves=wrap),
            lambda: ga.connect(grid, blocked=[(side // 2, 0)]),
            lambda: ga.solve(grid, (0, 0), [far], locks=[lock]).path,
            lambda: ga.reachable(grid, (0, 0), ga.Tile(1)),
            lambda: ga.Grid([[1] * 16384] * 16384),
            lambda: ga.batch.path_length([grid] * 4, (0, 0), far, threads=2),
        ]
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + 100 * 2**20, resource.RLIM_INFINITY))
        for index, call in enumerate(calls):
            try:
                call()
                print(index)
            except MemoryError:
                pass
        print(ga.region_size(grid, (0, 0)) == grid.sum())
    """
    assert printed(script) == "True"


def test_many_threads_share_a_ledger_moves_and_a_solution():
    grid, moves = np.ones((40, 40), bool), ga.Moves(cuts=[((0, 1), (0, 0)), ((1, 0), (0, 0))])
    ledger, solution = (
        ga.Ledger(grid, 1),
        ga.solve(grid, (0, 0), [(9, 9)], goal=(0, 0), moves=moves),
    )
    rows = grid.tolist()

    def work(_):
        new = sum(ledger.visit(cell) for cell in np.ndindex(grid.shape))
        return new, ga.region_size(rows, (5, 5), moves=moves), pickle.dumps(solution)

    with ThreadPoolExecutor(8) as pool:
        new, sizes, stored = zip(*pool.map(work, range(32)), strict=True)
    assert (sum(new), set(sizes), len(set(stored))) == (1600, {1599}, 1)


def test_a_bad_option_is_named():
    assert "threads" in refusal("bad_option", ga.batch.component_count, [OPEN], threads=10**30)
    assert "connectivity" in refusal("bad_option", ga.components, OPEN, connectivity=10**30)
    with pytest.raises(TypeError, match=r"^dig must be True or False"):
        ga.barriers(OPEN, (0, 0), (0, 1), dig=OPEN)
    with pytest.raises(TypeError, match="read_maps"):
        ga.components(Path("level.txt"), walls="#")
