import errno
import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import psutil
import pyarrow.parquet as pq
import pytest

from gridaudit import GridError, tasks
from gridaudit.datasets import generate, verify

BOARD = "reachable_region_size"
LONG = {"count": 2100, "seed": 3, "shard_size": 100}
LONG_COMMAND = ["generate", BOARD, "--count", "2100", "--seed", "3", "--shard-size", "100"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    path = tmp_path_factory.mktemp("undisturbed")
    generate(BOARD, out=path, **LONG)
    return {p.relative_to(path).as_posix(): p.read_bytes() for p in path.rglob("*") if p.is_file()}


# The command, with a progress bar that holds it at 200 rows until standard input closes.
PAUSING = """
import contextlib, itertools, sys
from gridaudit.cli import main
from gridaudit.datasets import _generate

def advance(rows, batches=itertools.count(1)):
    if next(batches) >= 2:
        print("paused", flush=True)
        sys.stdin.read()

_generate.progress = lambda *_: contextlib.nullcontext(advance)
sys.exit(main())
"""


@contextmanager
def midway(dataset):
    words = [sys.executable, "-c", PAUSING, *LONG_COMMAND, "--workers", "2", "--out", dataset]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, text=True, **pipes) as run:
        try:
            assert "paused" in run.stdout.readline()
            yield run
        finally:
            run.kill()


def identities(dataset):
    return {shard: (shard.stat().st_ino, shard.stat().st_mtime_ns) for shard in dataset.shards()}


def test_a_killed_run_leaves_whole_shards_and_is_completed(folder, command, undisturbed):
    dataset = folder("set")
    with midway(dataset) as run:
        run.kill()
        # The pipe closes only when the workers, which share it, have ended too.
        assert "Traceback" not in run.stderr.read()
    before = identities(dataset)
    assert {pq.read_table(shard).num_rows for shard in before} == {100}
    assert [failure.code for failure in verify(dataset, workers=1).failures] == ["unfinished"]

    outcome = command(*LONG_COMMAND, "--out", dataset)
    assert outcome.out.endswith(f"21 shards, {len(before)} kept from an earlier run\n")
    assert before.items() < identities(dataset).items()
    assert dataset.files() == undisturbed


def zero_some(shard):
    with shard.open("r+b") as stream:
        stream.seek(shard.stat().st_size // 3)
        stream.write(bytes(4096))


@pytest.mark.slow
@pytest.mark.parametrize("receipts", [True, False])
def test_a_shard_damaged_after_a_kill_is_replaced(folder, undisturbed, receipts):
    dataset = folder("set")
    with midway(dataset) as run:
        run.kill()
        run.stderr.read()
    if not receipts:
        shutil.rmtree(dataset.path / ".gridaudit-unfinished")
    shards = dataset.shards()
    zero_some(shards[0])
    assert generate(BOARD, out=dataset, **LONG).kept == len(shards) - 1
    assert dataset.files() == undisturbed


def test_a_rerun_draws_only_the_rows_that_it_lacks(make, folder, monkeypatch):
    drawn, draw = [], tasks.generate

    def counted(task, seed, index=None, **keywords):
        drawn.append(index)
        if drawn == [None, *range(5)]:
            raise KeyboardInterrupt
        return draw(task, seed, index or 0, **keywords)

    monkeypatch.setattr(tasks, "generate", counted)
    with pytest.raises(KeyboardInterrupt):
        make(tasks=BOARD, workers=1)
    assert verify(make(tasks=BOARD, workers=1)).ok
    assert drawn[6:] == [None, 4, 5]


@posix_only
@pytest.mark.filterwarnings("ignore:flock")
def test_a_filesystem_without_flock_works_and_still_keeps_a_second_run_out(
    make, folder, command, monkeypatch
):
    def flock(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    def second_run(*_):
        outcomes.append(command("generate", BOARD, "--count", 2, "--out", dataset))
        return nullcontext(lambda _: None)

    whole = make("whole", BOARD, count=2, seed=0, shard_size=1000).files()
    dataset, outcomes = folder("set"), []
    monkeypatch.setattr("fcntl.flock", flock)
    monkeypatch.setattr("gridaudit.datasets._generate.progress", second_run)
    generate(BOARD, count=2, out=dataset)
    assert dataset.files() == whole
    (outcome,) = outcomes
    assert outcome.status == 2
    assert str(dataset.path / ".gridaudit-unfinished" / "lock") in outcome.err


@pytest.mark.slow
def test_a_folder_in_use_is_refused(folder, command, undisturbed):
    dataset = folder("set")
    with midway(dataset) as run:
        outcome = command(*LONG_COMMAND, "--out", dataset)
        run.stdin.close()
        assert run.wait() == 0
    assert outcome.status == 2
    assert "another run" in outcome.err
    assert dataset.files() == undisturbed


@posix_only
@pytest.mark.slow
def test_an_interrupt_ends_the_workers_quietly(folder):
    with midway(folder("set")) as run:
        run.send_signal(signal.SIGINT)
        run.stdin.close()
        assert (run.stderr.read(), run.wait()) == ("", 130)
    assert not list(folder("set").path.rglob("*.part"))


@posix_only
@pytest.mark.slow
def test_a_dead_worker_is_an_error_and_not_a_hang(folder):
    with midway(folder("set")) as run:
        children = psutil.Process(run.pid).children()
        next(it for it in children if "--process-name" in it.cmdline()).kill()
        run.stdin.close()
        (line,) = run.stderr.read().splitlines()
        assert "a worker process died" in line
        assert run.wait() == 2


@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.slow
def test_a_disk_that_takes_no_more_loses_nothing(folder, command, undisturbed, workers):
    dataset = folder("set")
    (dataset.path / "data").mkdir(parents=True)
    for name in ("manifest.json", "data/train-00000.parquet", "data/train-00001.parquet"):
        (dataset.path / name).write_bytes(undisturbed[name])
    dataset.edit_manifest(lambda manifest: manifest.update(complete=False, shards=[]))
    # The system refuses to write past this size, just as it does on a full disk.
    limit = 20_000
    program = (
        f"import resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); "
        "from gridaudit.cli import main; sys.exit(main())"
    )
    words = [sys.executable, "-B", "-c", program, *LONG_COMMAND, "--workers", workers]
    run = subprocess.run([*words, "--out", dataset], capture_output=True, text=True)
    assert run.returncode == 2
    (line,) = run.stderr.splitlines()
    assert ".parquet: File too large; finished shards are kept" in line
    assert not list(dataset.path.rglob("*.part"))
    before = identities(dataset)

    assert "2 kept" in command(*LONG_COMMAND, "--out", dataset).out
    assert before.items() < identities(dataset).items()
    assert dataset.files() == undisturbed


def test_a_finished_dataset_is_left_as_it_is(make):
    dataset = make()
    (dataset.path / "README.md").write_text("My own card")
    (dataset.path / "responses.jsonl").write_text("{}")
    before = dataset.files(), identities(dataset)
    make()
    assert (dataset.files(), identities(dataset)) == before


@pytest.mark.parametrize("finished", [True, False])
def test_missing_truncated_foreign_and_damaged_shards_are_made_again(make, finished):
    dataset = make(count=10)
    whole = dataset.files()
    if not finished:
        dataset.edit_manifest(lambda manifest: manifest.update(complete=False, shards=[]))
    dataset.shard(0).unlink()
    dataset.shard(1).write_bytes(dataset.shard(1).read_bytes()[:-10])
    dataset.shard(2).write_bytes(dataset.shard(3).read_bytes())
    zero_some(dataset.shard(4))
    assert make(count=10).files() == whole


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 4}, "seed 3, not 4"),
        ({"count": 7}, "count 6, not 7"),
        ({"count": None, "splits": {"train": 4, "test": 2}}, "count 6, not train=4 test=2"),
        ({"layout": "verl"}, "layout trl, not verl"),
        ({"mode": "answer_only"}, "mode"),
        ({"shard_size": 5}, "shard_size 4, not 5"),
        ({"answer": 2}, "parameters"),
        ({"twins": True}, "twins False, not True"),
        ({"tasks": BOARD}, "tasks"),
    ],
)
def test_other_settings_are_refused(make, change, words):
    before = make().files()
    with pytest.raises(GridError, match=words) as caught:
        make(**change)
    assert caught.value.code == "other_settings"
    assert make().files() == before


def test_another_generator_version_is_refused(make):
    make().edit_manifest(lambda manifest: manifest.update(generator_version=0))
    with pytest.raises(GridError, match="generator_version 0, not"):
        make()


@pytest.mark.parametrize("name", ["README.md", "manifest.json", "data/train-00000.parquet", ".env"])
def test_a_folder_holding_something_else_is_refused(make, folder, name):
    path = folder("set").path / name
    path.parent.mkdir(parents=True)
    path.write_text("{}")
    with pytest.raises(GridError) as caught:
        make()
    assert caught.value.code == "folder_not_empty"
    assert folder("set").files() == {name: b"{}"}


def test_a_stray_shard_or_a_file_in_the_folders_place_is_refused(make, tmp_path):
    make().shard(9).write_text("mine")
    with pytest.raises(GridError, match=r"train-00009\.parquet"):
        make()
    (tmp_path / "file").write_text("mine")
    with pytest.raises(GridError, match="not a folder"):
        make("file")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(make, monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    make()
    assert "/12" in stream.getvalue() if terminal else stream.getvalue() == ""
