import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import distributed
import pytest

from gridaudit import GridError
from gridaudit.datasets import generate

pytestmark = pytest.mark.slow

BOARD = "reachable_region_size"
ANOTHER_VERSION = "from gridaudit._native import tasks; tasks.GENERATOR_VERSION += 1"
# Stalls with a shard written but not yet in place, the worst moment to be killed.
STALLING = "import os, time; os.fsync = lambda _: (os.mkdir('stalled'), time.sleep(600))"


class Cluster:
    """A real scheduler and worker processes, all on 127.0.0.1."""

    def __init__(self, stack, path, wait_until):
        self._stack, self._path, self._wait_until = stack, path, wait_until
        file = path / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    def _start(self, role, *words):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.dask_{role}", *words, *local],
            cwd=self._path,
            env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self._path)},
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def add_workers(self, count, *words):
        wanted = len(self.client.nthreads()) + count
        flags = [self.address, "--nthreads", "1", "--no-nanny", *words]
        workers = [self._start("worker", *flags) for _ in range(count)]
        self._wait_until(lambda: len(self.client.nthreads()) == wanted)
        return workers


@pytest.fixture
def cluster(tmp_path, wait_until):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path, wait_until)


def test_a_cluster_that_loses_a_worker_makes_the_same_dataset(cluster, make, folder, wait_until):
    (doomed,) = cluster.add_workers(1, "--preload", STALLING)
    cluster.add_workers(1)
    dataset = folder("shared")
    flags = f"{BOARD} --count 1500 --seed 3 --shard-size 100 --scheduler {cluster.address}"
    words = [sys.executable, "-m", "gridaudit", "generate", *flags.split(), "--out", "../shared"]
    # The workers stand in another folder, so the relative path means something else to them.
    (elsewhere := folder("elsewhere").path).mkdir()
    with subprocess.Popen(words, cwd=elsewhere) as run:
        try:
            wait_until(lambda: folder("stalled").path.exists() and len(dataset.shards()) >= 3)
        finally:
            doomed.kill()
        assert run.wait() == 0
    assert len(cluster.client.nthreads()) == 1
    assert dataset.files() == make("local", BOARD, count=1500, shard_size=100).files()


def test_a_worker_of_another_generator_version_is_refused(cluster, folder, wait_until):
    # One that joins during the run is caught by the shard function.
    flags = f"generate {BOARD} --count 5 --scheduler {cluster.address}"
    words = [sys.executable, "-m", "gridaudit", *flags.split(), "--out", folder("late")]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as run:
        assert "no workers yet" in run.stderr.readline()
        cluster.add_workers(1, "--preload", ANOTHER_VERSION)
        assert "a worker has generator version" in run.stderr.read()
        assert run.wait() == 2
    assert not folder("late").shards()

    with pytest.raises(GridError, match=r"tcp://127\.0\.0\.1:\d+: a worker has gen") as caught:
        generate(BOARD, count=5, out=folder("early"), scheduler=cluster.address)
    assert caught.value.code == "other_generator"
    assert not folder("early").path.exists()


@pytest.mark.parametrize(
    "form", ["tcp://127.0.0.1:{}", "http://127.0.0.1:{}", "tls://127.0.0.1:{}"]
)
def test_an_address_with_no_scheduler_is_one_line(folder, form):
    impatient = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.5s"}
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = form.format(silent.getsockname()[1])
        flags = f"generate {BOARD} --count 5 --scheduler {address}"
        words = [sys.executable, "-m", "gridaudit", *flags.split(), "--out", folder("set")]
        run = subprocess.run(words, env=impatient, capture_output=True, text=True)
    (line,) = run.stderr.splitlines()
    assert line.startswith(f"gridaudit: cannot reach a scheduler at {address!r}")
    assert run.returncode == 2
    assert not folder("set").path.exists()


def test_a_worker_that_sees_another_folder_is_refused(cluster, make, folder):
    other = make("other", seed=4)
    before = other.files()
    astray = (
        "import pathlib; from gridaudit.datasets._generate import _cluster; "
        f"_cluster.Path = lambda _: pathlib.Path({str(other)!r})"
    )
    cluster.add_workers(1, "--preload", astray)
    with pytest.raises(GridError, match="does not see this folder") as caught:
        make(scheduler=cluster.address)
    assert caught.value.code == "folder_not_shared"
    assert (other.files(), folder("set").shards()) == (before, [])
    assert make("other", seed=4, scheduler=cluster.address).files() == before


def test_a_scheduler_lost_between_two_splits_is_an_error(cluster, make, monkeypatch, wait_until):
    def before(maps, slot):
        if slot.split == "test":
            cluster.scheduler.kill()
            wait_until(lambda: cluster.client.status != "running")

    cluster.add_workers(1)
    monkeypatch.setattr("gridaudit.datasets._generate._Maps.before", before)
    with pytest.raises(GridError, match="lost the scheduler") as caught:
        make(count=None, splits={"train": 1, "test": 1}, scheduler=cluster.address)
    assert caught.value.code == "no_scheduler"


def test_a_worker_without_gridaudit_is_refused(cluster, make):
    cluster.add_workers(1, "--preload", "import sys; sys.modules['gridaudit'] = None")
    with pytest.raises(GridError, match="cannot run gridaudit") as caught:
        make(scheduler=cluster.address)
    assert caught.value.code == "worker_failed"


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_a_lost_scheduler_is_one_line(cluster, folder, wait_until, end):
    cluster.add_workers(1, "--preload", STALLING)
    cluster.client.close()
    flags = f"generate {BOARD} --count 5 --scheduler {cluster.address}"
    words = [sys.executable, "-m", "gridaudit", *flags.split(), "--out", folder("set")]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as run:
        try:
            wait_until(folder("stalled").path.exists)
        finally:
            getattr(cluster.scheduler, end)()
        (line,) = run.stderr.read().splitlines()
        assert line.startswith(f"gridaudit: lost the scheduler at {cluster.address!r}")
        assert run.wait() == 2
