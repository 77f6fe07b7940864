"""A picture or a page is saved whole, or the earlier one stays."""

import os
import subprocess
import sys

import pytest

from gridaudit._saving import save_whole
from gridaudit.cli import main
from gridaudit.datasets import generate

resource = pytest.importorskip("resource")


@pytest.mark.parametrize(
    ("name", "words"),
    [("a.png", "sample reachable_chest_count --out"), ("a.html", "verify set --html")],
)
def test_a_full_disk_leaves_the_earlier_file_and_names_it(
    name, words, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    generate("reachable_region_size", count=1, out="set")
    (tmp_path / name).write_bytes(b"earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        status = main([*words.split(), name])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, capsys.readouterr().err) == (2, f"gridaudit: {name}: File too large\n")
    assert (tmp_path / name).read_bytes() == b"earlier"
    assert sorted(os.listdir()) == [name, "set"]


def test_a_link_is_followed_and_the_mode_is_kept(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_bytes(b"earlier")
    file.chmod(0o640)
    link.symlink_to(file)
    save_whole(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_missing_folder_is_reported_with_the_path_that_was_given(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        save_whole(tmp_path / "absent" / "a.png", b"new")
    assert caught.value.filename == str(tmp_path / "absent" / "a.png")


def test_standard_output_may_be_a_pipe_or_a_file(tmp_path):
    script = "from gridaudit._saving import save_whole; save_whole('/dev/stdout', b'new')"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"new"
    with (tmp_path / "out").open("w+b") as out:
        subprocess.run([sys.executable, "-c", script], stdout=out, check=True)
        assert out.read() == b"new"
