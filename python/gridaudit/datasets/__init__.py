"""Datasets of the two tasks: generate one, verify anyone's, and score a model's responses.

This needs the `datasets` extra.

>>> import tempfile
>>> from gridaudit import datasets
>>> with tempfile.TemporaryDirectory() as folder:
...     made = datasets.generate("reachable_region_size", count=5, seed=7, out=folder)
...     made.rows, datasets.verify(folder).ok
(5, True)
"""

from gridaudit._extras import needs_extra

with needs_extra("datasets"):
    from gridaudit.datasets._generate import generate
    from gridaudit.datasets._results import (
        Failure,
        Findings,
        Generation,
        GroupScore,
        Scorecard,
        Verification,
    )
    from gridaudit.datasets._rows import rows
    from gridaudit.datasets._score import score
    from gridaudit.datasets._verify import verify

__all__ = [
    "Failure",
    "Findings",
    "Generation",
    "GroupScore",
    "Scorecard",
    "Verification",
    "generate",
    "rows",
    "score",
    "verify",
]
