"""Datasets of the two tasks: generate one, verify anyone's, and score a model's responses.

This needs the `datasets` extra. The examples write folders in the current directory.

Examples:
    >>> from gridaudit import datasets
    >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
    >>> made.rows, datasets.verify("boards").ok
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
