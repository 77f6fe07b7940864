"""The dataset card, whose header tells `datasets.load_dataset` what to load."""

from gridaudit.datasets._settings import Settings, digest
from gridaudit.datasets._storage._manifest import Manifest
from gridaudit.tasks._registry import TASKS

CARD = "README.md"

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

_TWINS = """
Each instance is followed by its twin, whose id ends in `-twin`: the same map with another start.
"""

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
{data_files}
---

# gridaudit reachability tasks

{rows:,} generated pictures, each with a question, an integer answer and witness boxes.
{status}
{twins}
| Task | Question | Rows |
|---|---|---|
{tasks}
{splits}
| Column | Holds |
|---|---|
| `instance_id` | The key that `gridaudit score` joins responses on |
| `task` | The task's full id |
| `images` | One PNG |
| `answer_gt` | JSON text, whose `value` is the answer |
| `annotation_gt` | JSON text, whose `value` lists `[x0, y0, x1, y1]` boxes in {unit} |
| `prompt_mode` | What the prompt asks for: `{mode}` |
| `trace` | JSON text: the scene and how it was drawn |
| `level` | How hard the scene is, from 1 to 5 |
{columns}

Load it with `datasets.load_dataset(FOLDER)`. This command makes the same rows:

{command}
"""


def card_text(manifest: Manifest) -> str:
    """The card of a dataset that `generate` is writing, or has finished."""
    settings = manifest.settings
    in_pixels = settings.parameters["box_scale"] == "pixels"
    return _TEXT.format(
        fingerprint=digest({"settings": settings.stored(), "shards": manifest.shards}),
        data_files="\n".join(
            # The quotes keep YAML from reading a name such as `no` or `1` as something else.
            f'  - split: "{name}"\n    path: data/{name}-*.parquet'
            for name, _ in settings.splits
        ),
        splits="" if settings.unsplit else _splits_text(settings),
        rows=settings.rows,
        status=(
            "`gridaudit verify FOLDER` checks every label against its scene and its picture."
            if manifest.shards
            else "**Unfinished:** run the command below to complete it."
        ),
        tasks="\n".join(
            f"| `{t}` | {TASKS[t].question} | {settings.rows // len(settings.tasks):,} |"
            for t in settings.tasks
        ),
        unit="pixels" if in_pixels else "thousandths of the picture",
        mode=settings.mode,
        twins=_TWINS if settings.twins else "",
        columns=_LAYOUT_COLUMNS[settings.layout],
        command=_command(settings),
    )


def _command(settings: Settings) -> str:
    size = {"count": settings.count} if settings.unsplit else {"splits": dict(settings.splits)}
    keywords: dict[str, object] = {**size, "seed": settings.seed}
    keywords["version"] = settings.generator_version
    if settings.twins:
        keywords["twins"] = True
    for task in settings.tasks:
        keywords |= settings.keywords(task)
    keywords |= {"mode": settings.mode, "layout": settings.layout}
    keywords |= {"shard_size": settings.shard_size, "out": "FOLDER"}

    words = ["gridaudit generate", *settings.tasks]
    for name, value in keywords.items():
        if isinstance(value, range) and value.step != 1:
            # No flag can say this.
            arguments = ", ".join(f"{key}={each!r}" for key, each in keywords.items())
            return f"```python\ngridaudit.datasets.generate({settings.tasks}, {arguments})\n```"
        if isinstance(value, dict):
            words += [f"--split {split}={count}" for split, count in value.items()]
        elif value is True:
            words.append(f"--{name}")
        else:
            text = f"{value[0]}-{value[-1]}" if isinstance(value, range) else value
            words.append(f"--{name.replace('_', '-')} {text}")
    return f"```sh\n{' '.join(words)}\n```"


def _splits_text(settings: Settings) -> str:
    each = settings.rows_per_index
    lines = [f"| `{name}` | {count * each:,} |" for name, count in settings.splits]
    return "\n".join(
        ["", "| Split | Rows |", "|---|---|", *lines, "", "No two splits share a map.", ""]
    )
