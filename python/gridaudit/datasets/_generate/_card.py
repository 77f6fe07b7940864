"""The dataset card, whose header tells `datasets.load_dataset` what to load."""

from gridaudit.datasets._settings import BOARD, DUNGEON, digest
from gridaudit.datasets._storage._manifest import Manifest

CARD = "README.md"

_QUESTIONS = {
    BOARD: "How many cells of a board can be reached from S?",
    DUNGEON: "How many chests of a dungeon can the player reach?",
}
_LAYOUT_COLUMNS = {
    "trl": "| `prompt` | Messages for TRL's `GRPOTrainer`, with no image token |",
    "verl": (
        "| `prompt` | Messages for verl, with a leading `<image>` |\n"
        "| `data_source`, `reward_model`, `extra_info` | What verl passes to a reward function |"
    ),
    "trace": (
        "| `prompt`, `prompt_*` | Text with a leading `<image>`, as in Trace's exports |\n"
        "| `reward_contract` | Trace's names for the rewards |"
    ),
}

# Without `data_files`, stray files load as rows. The library's cache goes by the folder's name and
# this header, so without a `description` of its own a dataset gets the rows of a namesake.
_TEXT = """\
---
pretty_name: gridaudit reachability tasks
language:
- en
task_categories:
- visual-question-answering
tags:
- synthetic
- gridaudit
configs:
- config_name: default
  description: gridaudit dataset {fingerprint}
  data_files:
  - split: train
    path: data/*.parquet
---

# gridaudit reachability tasks

{rows:,} generated pictures, each with a question, an integer answer and witness boxes.
{status}

| Task | Question | Rows |
|---|---|---|
{tasks}

| Column | Holds |
|---|---|
| `instance_id` | The key that `gridaudit score` joins responses on |
| `task` | The task's full id |
| `images` | One PNG |
| `answer_gt` | JSON text, whose `value` is the answer |
| `annotation_gt` | JSON text, whose `value` lists `[x0, y0, x1, y1]` boxes in {unit} |
| `prompt_mode` | What the prompt asks for: `{mode}` |
| `trace` | JSON text: the scene and how it was drawn |
{columns}

Load it with `datasets.load_dataset(FOLDER)`. This command makes the same rows with generator
version {generator_version}:

```sh
{command}
```
"""


def card_text(manifest: Manifest) -> str:
    """The card of a dataset that `generate` is writing, or has finished."""
    settings = manifest.settings
    flags = {
        "count": settings.count,
        "seed": settings.seed,
        **settings.parameters,
        "mode": settings.mode,
        "layout": settings.layout,
        "shard_size": settings.shard_size,
        "out": "FOLDER",
    }
    words = [f"--{name.replace('_', '-')} {value}" for name, value in flags.items()]
    in_pixels = settings.parameters["box_scale"] == "pixels"
    return _TEXT.format(
        fingerprint=digest(manifest),
        rows=settings.rows,
        status=(
            "`gridaudit verify FOLDER` checks every label against its scene and its picture."
            if manifest.shards
            else "**Unfinished:** run the command below to complete it."
        ),
        tasks="\n".join(
            f"| `{t}` | {_QUESTIONS[t]} | {settings.count:,} |" for t in settings.tasks
        ),
        unit="pixels" if in_pixels else "thousandths of the picture",
        mode=settings.mode,
        columns=_LAYOUT_COLUMNS[settings.layout],
        generator_version=settings.generator_version,
        command=" ".join(["gridaudit generate", *settings.tasks, *words]),
    )
