import hashlib
import json
import shutil
import stat
import time
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridaudit.cli import main
from gridaudit.datasets import generate

BOTH = ["reachable_region_size", "reachable_chest_count"]


class Folder:
    """A dataset of ours, with ways to look into it and to spoil it."""

    def __init__(self, path):
        self.path = path

    def __fspath__(self):
        return str(self.path)

    def __str__(self):
        return str(self.path)

    def shard(self, number):
        return self.path / "data" / f"train-{number:05}.parquet"

    def shards(self):
        return sorted(self.path.glob("data/*"))

    def rows(self):
        return [row for shard in self.shards() for row in pq.read_table(shard).to_pylist()]

    def files(self):
        found = (path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in found}

    def manifest(self):
        return json.loads((self.path / "manifest.json").read_text())

    def edit_manifest(self, change):
        manifest = self.manifest()
        change(manifest)
        (self.path / "manifest.json").write_text(json.dumps(manifest))

    def edit_rows(self, number, change, **options):
        """Rewrite a shard and its digest, so that only its content can give the change away."""
        table = pq.read_table(self.shard(number))
        rows = table.to_pylist()
        change(rows)
        pq.write_table(pa.Table.from_pylist(rows, table.schema), self.shard(number), **options)
        data = self.shard(number).read_bytes()
        entry = {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        self.edit_manifest(lambda manifest: manifest["shards"][number].update(entry))


@pytest.fixture
def folder(tmp_path):
    """A place for a dataset, by name."""
    return lambda name: Folder(tmp_path / name)


@pytest.fixture
def make(folder):
    """Generate a dataset: by default 12 rows in 3 shards, boards in the even rows."""

    def generated(name="set", tasks=BOTH, **settings):
        generate(tasks, out=folder(name), **{"count": 6, "seed": 3, "shard_size": 4, **settings})
        return folder(name)

    return generated


@pytest.fixture
def trace_build(corpus, tmp_path):
    """A writable copy of a dataset that Trace built: six dungeons, then six boards."""
    path = shutil.copytree(corpus / "trace" / "dataset", tmp_path / "trace")
    for item in [path, *path.rglob("*")]:
        item.chmod(item.stat().st_mode | stat.S_IWUSR)
    return path


@pytest.fixture
def command(capsys):
    """Run the command line in this process."""

    def run(*words):
        capsys.readouterr()
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        """The deadline only turns a hang into a failure."""
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait
