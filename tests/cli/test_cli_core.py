import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import gridaudit as ga

COMMAND = [sys.executable, "-m", "gridaudit"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    """A failed write shows up later when output is buffered, as it is for users."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def test_version_and_help(gridaudit):
    assert gridaudit("--version").out == f"gridaudit {ga.__version__}\n"
    outcome = gridaudit("--help")
    assert outcome.status == 0
    for command in ("carve", "region", "chests", "components"):
        assert command in outcome.out
        assert gridaudit(command, "--help").out.startswith(f"usage: gridaudit {command}")


@pytest.mark.parametrize(
    "words",
    [
        "",
        "dig",
        "region",
        "region cave.txt --start",
        "region cave.txt --js",
        "region cave.txt --connectivity 6",
        "region cave.txt --walls # --walls ~",
        "region cave.txt --\x1b[2J",
    ],
)
def test_bad_arguments_are_one_line_and_status_2(gridaudit, words):
    outcome = gridaudit(*words.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("gridaudit: ")
    assert outcome.err[:-1].isprintable()


def test_flags_may_come_between_files(gridaudit):
    assert len(gridaudit("region", "cave.txt", "--json", "dungeon.txt").objects) == 2


def test_a_dash_is_standard_input(gridaudit, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("S.#\r\n".encode("utf-16"))))
    assert gridaudit("region", "-").out.startswith("<stdin>: 2 of 2 open cells")


def test_control_characters_in_a_name_stay_text(gridaudit, save):
    name = "a\x1b[2J\x07\x9b\u202eb"
    outcome = gridaudit("chests", save(f"; {name}\nS#C\n"), "--check")
    for stream in (outcome.out, outcome.err):
        assert r'"a\x1b[2J\x07\x9b\u202eb"' in stream
    assert gridaudit("chests", "map.txt", "--json").objects[0]["name"] == name


@pytest.mark.parametrize(
    ("terminal", "environment", "coloured"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
    ],
)
def test_colour_is_only_for_a_willing_terminal(
    gridaudit, monkeypatch, terminal, environment, coloured
):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in {"TERM": "xterm", **environment}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    assert ("\x1b[" in gridaudit("chests", "dungeon.txt").out) == coloured


def test_a_terminal_that_lacks_a_character_gets_an_escape(save):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "region", save("; 洞\nS.\n")], capture_output=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(rb'map.txt "\u6d1e": 2 of 2')


@pytest.mark.parametrize("maps", [1, 3000])
def test_a_closed_pipe_ends_quietly(save, maps):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "region", save("S.\n\n" * maps)], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_ends_quietly(save):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "region", "absent.txt", "-"],
        **pipes,
    ) as process:
        # The complaint about the first file shows that the command is running.
        assert b"absent.txt" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line(save):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "region", "cave.txt"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    assert b"No space left" in line


@posix_only
@pytest.mark.parametrize(
    ("words", "status", "lines"),
    [
        ("region cave.txt --json >&-", 0, 0),
        ("chests map.txt --check >&-", 0, 0),
        ("chests map.txt absent.txt --json 2>&-", 2, 1),
        ("chests map.txt absent.txt --json 2>/dev/full", 2, 1),
        ("chests dungeon.txt --check --json 2>/dev/full", 1, 1),
    ],
)
def test_a_closed_or_full_stream_changes_no_status(save, words, status, lines):
    if "/dev/full" in words and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    save("SC")
    done = subprocess.run(
        f"{shlex.join(COMMAND)} {words}", shell=True, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (status, "")
    assert [line[:8] for line in done.stdout.splitlines()] == ['{"file":'] * lines


@posix_only
def test_a_picture_that_cannot_be_written_leaves_the_earlier_one(gridaudit):
    gridaudit("region", "dungeon.txt", "--png", "out.png")
    earlier = Path("out.png").read_bytes()
    limited = f"ulimit -f 1; {shlex.join(COMMAND)} components cave.txt cave.txt --png out.png"
    done = subprocess.run(limited, shell=True, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.startswith("gridaudit: out.png: ")) == (2, True)
    assert Path("out.png").read_bytes() == earlier
