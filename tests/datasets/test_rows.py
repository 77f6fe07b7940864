import pickle
import sys
from abc import ABCMeta
from itertools import islice
from types import SimpleNamespace

import pytest
from datasets import Dataset, IterableDataset, concatenate_datasets, load_dataset

from gridaudit import GridError
from gridaudit.datasets import rows

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"layout": "verl", "mode": "answer_only", "rows": 7, "level": 2, "answer": range(1, 4)},
        {"layout": "trace", "version": 3, "box_scale": 1000},
    ],
)
def test_they_are_the_rows_that_generate_stores(make, choices):
    stored = make(**choices).rows()
    some, endless = rows(BOTH, 3, 6, **choices), rows(BOTH, 3, **choices)
    assert list(some) == list(islice(endless, 12)) == stored
    assert [list(row) for row in some] == [list(row) for row in stored]
    assert (len(some), some[5], some[-1], endless[7]) == (12, stored[5], stored[-1], stored[7])
    assert list(some[9:2:-3]) == stored[9:2:-3]


def test_a_far_row_is_made_alone_in_any_process():
    for source in (rows(BOTH, count=10**9), rows(BOTH)):
        row = pickle.loads(pickle.dumps(source))[10**9 + 1]
        assert row == source[10**9 + 1]
        assert row["instance_id"].startswith(DUNGEON)
        assert row["instance_id"].endswith("-500000000")


def test_what_does_not_exist_is_refused():
    for source, at in ((rows(BOARD, count=2), 2), (rows(BOARD, count=2), -3), (rows(BOARD), -1)):
        with pytest.raises(IndexError, match=f"no row {at}"):
            source[at]
    with pytest.raises(TypeError):
        len(rows(BOARD))
    with pytest.raises(TypeError, match="'levle'"):
        rows(BOARD, levle=2)
    for wrong in ({"count": 0}, {"answer": 99}, {"layout": "jax"}, {"total_chest_count": 4}):
        with pytest.raises(GridError, match=next(iter(wrong))):
            rows(BOARD, **wrong)


def test_loader_workers_share_out_endless_rows(monkeypatch):
    """PyTorch is too large for the tests. `scripts/grpo_step.py` uses its real loader."""
    loading = SimpleNamespace(IterableDataset=ABCMeta("IterableDataset", (), {}))
    monkeypatch.setitem(sys.modules, "torch.utils.data", loading)
    endless = rows(BOARD)
    assert isinstance(endless, loading.IterableDataset)
    loading.get_worker_info = lambda: SimpleNamespace(id=1, num_workers=3)
    assert list(islice(endless, 2)) == [endless[1], endless[4]]


def test_as_a_dataset_they_are_what_load_dataset_gives(make, tmp_path):
    def plain(row):
        return row | {"images": [(picture.mode, picture.tobytes()) for picture in row["images"]]}

    loaded = load_dataset(str(make(count=2)), split="train", cache_dir=str(tmp_path / "cache"))
    some, endless = rows(BOTH, 3, 2).to_dataset(), rows(BOTH, 3).to_dataset()
    assert (type(some), type(endless)) == (Dataset, IterableDataset)
    assert list(map(plain, some)) == list(map(plain, endless.take(4))) == list(map(plain, loaded))
    assert plain(pickle.loads(pickle.dumps(some))[3]) == plain(loaded[3])


def test_their_dataset_can_be_changed_and_mixed():
    boards, dungeons = (rows(task, count=2).to_dataset() for task in BOTH)
    system = {"role": "system", "content": "Think first."}
    changed = boards.map(lambda row: {"prompt": [system, *row["prompt"]]})
    mixed = concatenate_datasets([changed, dungeons])
    assert [row["prompt"][0]["role"] for row in mixed] == ["system"] * 2 + ["user"] * 2
    assert {row["images"][0].mode for row in mixed} == {"RGB"}
